package game

import (
	"context"
	"errors"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/bench/figures"
)

// wholePixels rounds as Ebitengine does for its canvas. One pixel more would have it scale and blur the picture.
func wholePixels(length float64) int { return int(length) }

// followDisplay keeps text sharp when the page is zoomed, or moved to another monitor.
// Ebitengine asks the browser for the scale only while its monitor has none.
func followDisplay() {
	window, monitor := js.Global(), ebiten.Monitor()
	if ratio := window.Get("devicePixelRatio").Float(); ratio > 0 && ratio != monitor.DeviceScaleFactor() {
		*monitor = ebiten.MonitorType{}
		window.Call("dispatchEvent", window.Get("Event").New("resize"))
	}
}

// benchFrames would bring the simulation into the page's program. No link asks for it.
func benchFrames(context.Context, *figures.FrameBench) error { return errors.ErrUnsupported }
