package ai

import (
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
)

const (
	second = fixed.Second
	minute = 60 * second
)

func cells(n int32) fixed.Dist { return fixed.Dist(n) * fixed.Cell }

// distance returns the cells between two places in a straight line, to within 4%, without taking a root.
func distance(a, b fixed.Vec) int32 {
	x, y := fixed.Abs(int32(a.X-b.X)), fixed.Abs(int32(a.Y-b.Y))
	return (max(x, y)*123 + min(x, y)*51) >> (7 + fixed.CellBits)
}

// toward and awayFrom return the place d from p, on the line through another.
func toward(p, goal fixed.Vec, d fixed.Dist) fixed.Vec    { return p.Add(goal.Sub(p).WithLen(d)) }
func awayFrom(p, other fixed.Vec, d fixed.Dist) fixed.Vec { return p.Add(p.Sub(other).WithLen(d)) }

// medoid returns the place of the item that is nearest to the weighted mean of them all.
func medoid[T any](items []T, measure func(T) (place fixed.Vec, weight int32)) fixed.Vec {
	var x, y, total int64
	for _, item := range items {
		p, weight := measure(item)
		x, y = x+int64(weight)*int64(p.X), y+int64(weight)*int64(p.Y)
		total += int64(weight)
	}
	mean := fixed.Vec{X: fixed.Dist(x / max(total, 1)), Y: fixed.Dist(y / max(total, 1))}
	var nearest best[fixed.Vec]
	for _, item := range items {
		p, _ := measure(item)
		nearest.offer(p, 1<<50-p.Sub(mean).LenSquared())
	}
	return nearest.choice
}

func percent[T ~int32 | ~int64](n T, p int32) T { return T(int64(n) * int64(p) / 100) }

// falloff returns a score for a value: halved at the distance half, a third at twice that, and so on.
func falloff(value, distance, half int32) int64 {
	return int64(value) * int64(half) << 10 / int64(max(distance, 0)+half)
}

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

func each[T any](list []T) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := 0; i < len(list) && yield(&list[i]); i++ {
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
