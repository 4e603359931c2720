//go:build !js

package widget

import (
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
)

// KeepsShiftRightClick reports whether the browser opens its own menu on that, whatever the page does.
func KeepsShiftRightClick() bool { return false }

// mouse has nothing to add: a desktop follows the pointer and its buttons beyond the window.
type mouse struct{}

func (*mouse) read(*Input) {}

// touchscreen has nothing to read: on a desktop Ebitengine reports no touches, and the system makes clicks of them.
type touchscreen struct{}

func (*touchscreen) read(*Input) {}
func (*touchscreen) serve(*UI)   {}

// wheel reads the wheel and the trackpad.
type wheel struct{}

func (wheel) read(in *Input) {
	points := 60.0 // in a notch
	if runtime.GOOS == "darwin" {
		points = 10 // there the window system counts ten points of a trackpad as one
	}
	x, y := ebiten.Wheel()
	in.Wheel, in.Swipe = y, Point{-x * points, -y * points}
}
