package ai

import (
	"iter"
	"slices"
)

// best keeps the choice with the highest score above zero; of equals, the first.
type best[T any] struct {
	choice T
	score  int64
}

func (b *best[T]) offer(choice T, score int64) {
	if score > b.score {
		b.choice, b.score = choice, score
	}
}

func (b *best[T]) found() bool { return b.score > 0 }

// each visits the items in place.
func each[T any](list []T) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := range list {
			if !yield(&list[i]) {
				return
			}
		}
	}
}

func all[T any](list []T, good func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !good(item) })
}

// first returns the first item that passes a test, or nil.
func first[T any](list []*T, test func(*T) bool) *T {
	if i := slices.IndexFunc(list, test); i >= 0 {
		return list[i]
	}
	return nil
}

func count[T any](list []T, test func(T) bool) (n int32) {
	for _, item := range list {
		if test(item) {
			n++
		}
	}
	return n
}

func filter(units []*unit, test func(*unit) bool) (passed []*unit) {
	for _, u := range units {
		if test(u) {
			passed = append(passed, u)
		}
	}
	return passed
}

// filled returns n copies of value, in the memory of list if that is large enough.
func filled[T any](list []T, n int, value T) []T {
	list = append(slices.Grow(list[:0], n), value)[:n]
	for done := 1; done < n; done *= 2 {
		copy(list[done:], list[:done])
	}
	return list
}
