package fixed

import (
	"math"
	"testing"
)

func TestSqrtRoundsDown(t *testing.T) {
	random := Rand(1)
	for i := range int64(20_000) {
		root := int64(random.Next() >> (33 + i%31))
		for _, n := range []int64{i, root*root - 1, root * root, math.MaxInt64 - i} {
			if got := uint64(Sqrt(n)); n >= 0 && (got*got > uint64(n) || (got+1)*(got+1) <= uint64(n)) {
				t.Fatalf("Sqrt(%d) = %d", n, got)
			}
		}
	}
}

func TestDirectionsAgreeWithRealTrigonometry(t *testing.T) {
	const long = 1000 * Cell
	for i := range 1 << 16 {
		a := Angle(i)
		sin, cos := math.Sincos(float64(i) * 2 * math.Pi / (1 << 16))
		exact := Vec{Dist(cos * float64(long)), Dist(sin * float64(long))}
		if got := a.Vec(long); !got.Within(exact, long/4000) {
			t.Fatalf("Angle(%d).Vec = %v, want %v", a, got, exact)
		}
		if got := exact.Angle(); got.Apart(a) > Degree/10 {
			t.Fatalf("the angle of %v is %d, want %d", exact, got, a)
		}
		if got, mirrored := a.Vec(long), (-a).Vec(long); got != (Vec{mirrored.X, -mirrored.Y}) {
			t.Fatalf("angle %d gives %v, and its mirror image %v", a, got, mirrored)
		}
	}
	if got := Quarter.Vec(Cell); got != (Vec{0, Cell}) {
		t.Errorf("south is %v", got)
	}
}

func TestAnglesTurnTheShortWay(t *testing.T) {
	for _, c := range []struct{ from, to, step, want Angle }{
		{100, 65000, 200, 65436}, {65000, 100, 200, 65200}, {100, 150, 200, 150}, {0, Quarter, 0, 0},
	} {
		if got := c.from.Toward(c.to, c.step); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestRandIsSplitMix64AndEven(t *testing.T) {
	var random Rand
	if got := random.Next(); got != 0xe220a8397b1dcdaf {
		t.Errorf("the first number of seed 0 is %#x", got)
	}
	var counts [6]int
	for range 60_000 {
		counts[random.Below(6)]++
	}
	for face, n := range counts {
		if Abs(n-10_000) > 400 {
			t.Errorf("%d came up %d times in 60,000", face, n)
		}
	}
}
