package board

import (
	"testing"

	"github.com/ackack-rts/ackack/render/widget"
)

func TestNumbersThatWouldOverlapAreStacked(t *testing.T) {
	var placed tags
	for _, c := range []struct{ x, y, wantY float64 }{{100, 100, 100}, {110, 104, 84}, {105, 98, 68}, {130, 100, 100}} {
		if got := placed.place(widget.Rect{X: c.x, Y: c.y, W: 20, H: 15}); got.X != c.x || got.Y != c.wantY {
			t.Errorf("a tag for %v, %v is at %v, %v; want it at y = %v", c.x, c.y, got.X, got.Y, c.wantY)
		}
	}
}
