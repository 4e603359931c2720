package shapes

import (
	"testing"

	"github.com/ackack-rts/ackack/assets/art"
)

func TestEveryShapeIsDrawnAndFadesOutInsideItsFrame(t *testing.T) {
	for s := range count {
		at, densest := s.drawing(), float32(0)
		for i := range 41 {
			x := float32(i)/20 - 1
			densest = max(densest, at(art.Vec{X: x}).density, at(art.Vec{Y: x}).density)
			if got := max(at(art.Vec{X: x, Y: -1}).density, at(art.Vec{X: x, Y: 1}).density); got > 0.02 {
				t.Fatalf("shape %d has a density of %.2f at its edge", s, got)
			}
		}
		if densest < 0.4 {
			t.Errorf("shape %d is no denser than %.2f", s, densest)
		}
	}
}
