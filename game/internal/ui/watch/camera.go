package watch

import (
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/watch/director"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/view"
)

// actionCamera has the camera follow a director, until anything else moves it.
type actionCamera struct {
	*board.Board
	director *director.Director // nil while it is off, when it costs nothing
	glide    director.Glide     // whose radius is half the height of the camera's view
	left     camera.View        // as it left the camera in the last frame
	open     widget.Rect        // of the window, which the panels leave in view
}

func (c *actionCamera) on() bool { return c.director != nil }

func (c *actionCamera) toggle(a *app.App, f *view.Frame) {
	if c.on() {
		c.director = nil
		return
	}
	c.Control.StopTracking()
	c.director, c.left = director.New(c.Setup.Rules, c.Setup.Map), c.View.Camera.View()
	c.glide = director.Glide{Shot: director.Shot{Centre: c.left.Centre(), Radius: c.left.Height / c.left.Scale / 2}}
	c.observe(a, f) // also in a pause
}

func (c *actionCamera) forget() {
	if c.on() {
		c.director.Reset()
	}
}

func (c *actionCamera) observe(a *app.App, f *view.Frame) {
	if c.on() {
		c.director.Observe(f, c.Alerts.Commander, a.Now)
	}
}

// move comes before the frame's input, so that the next frame finds whatever that does to the camera.
func (c *actionCamera) move(a *app.App) {
	cam := c.View.Camera
	now := cam.View()
	resized := now.Width != c.left.Width || now.Height != c.left.Height || now.Density != c.left.Density
	if now != c.left && !resized || c.Tracking() {
		c.director = nil
	}
	if !c.on() {
		return
	}
	if shot, subject := c.director.Shot(); subject != director.Nothing {
		height := now.Height / now.Density
		c.glide.Advance(c.framing(a.UI.Window(), height, shot), a.Elapsed)
		cam.SetZoom(height / 2 / c.glide.Radius)
		cam.LookAt(c.glide.Centre)
	}
	c.left = cam.View()
}

// framing returns where a camera of a height, in points, has a shot in the middle of the open room.
func (c *actionCamera) framing(window widget.Rect, height float64, shot director.Shot) director.Shot {
	const leastRoom = 0.6 // of the height; a phone's panels must not drive the camera out to the whole map
	zoom := max(leastRoom*height, min(c.open.W, c.open.H)) / 2 / shot.Radius
	shot.Centre.X += (window.Middle().X - c.open.Middle().X) / zoom
	shot.Centre.Y += (c.View.Top + height/2 - c.open.Middle().Y) / zoom
	shot.Radius = height / 2 / zoom
	return shot
}
