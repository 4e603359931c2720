//go:build !js

package widget

import (
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
)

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
