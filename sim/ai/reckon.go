package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
)

// cells returns a distance of n cells.
func cells(n int32) fixed.Dist { return fixed.Dist(n) * fixed.Cell }

// apart returns the cells between two places, to within 4%, without taking a root.
func apart(a, b fixed.Vec) int32 {
	x, y := fixed.Abs(int32(a.X-b.X)), fixed.Abs(int32(a.Y-b.Y))
	return (max(x, y)*123 + min(x, y)*51) >> (7 + fixed.CellBits)
}

// percent returns p percent of n.
func percent[T ~int32 | ~int64](n T, p int32) T { return T(int64(n) * int64(p) / 100) }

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

// nearness is worth, halved at the distance half, a third at twice that, and so on.
func nearness(worth, distance, half int32) int64 {
	return int64(worth) * int64(half) << 10 / int64(max(distance, 0)+half)
}

func all[T any](list []T, good func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !good(item) })
}

// those returns the units that pass a test, as a new list.
func those(units []*unit, test func(*unit) bool) []*unit {
	var passed []*unit
	for _, u := range units {
		if test(u) {
			passed = append(passed, u)
		}
	}
	return passed
}

// filled returns n copies of value, in the memory of list if that is large enough.
func filled[T any](list []T, n int, value T) []T {
	if cap(list) < n {
		list = make([]T, n)
	}
	if list = list[:n]; n > 0 {
		list[0] = value
	}
	for done := 1; done < n; done *= 2 {
		copy(list[done:], list[:done])
	}
	return list
}
