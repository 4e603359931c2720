package battle

import (
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
)

const (
	homeRadius = 12 * fixed.Cell // the mass spots within it are those of a start
	spotMargin = 1.25            // cells around a spot's middle that must show
)

// framing keeps the hint off the places that it speaks of, by moving the camera.
type framing struct {
	panel widget.Rect // the hint's, when the spots were last brought into the open; zero before that
	view  camera.View // that came of it
}

// frameSpots brings the mass spots of the start into the open, when a hint about them comes or changes its size.
// It leaves the camera to a player who has moved it since.
func (b *Battle) frameSpots(a *app.App) {
	f, cam, start := &b.tutors.framing, b.View.Camera, b.Setup.Map.Starts[b.followed(b.Frame())]
	if !b.Hint.Spots {
		*f = framing{}
		return
	}
	moved := f.panel != widget.Rect{} && cam.View().Centre() != f.view.Centre() && cam.View().Width == f.view.Width
	if moved || b.tutors.panel == f.panel || b.tutors.panel == (widget.Rect{}) {
		return
	}
	if cam.View().Shows(camera.PlaceOf(start), 0) {
		b.reveal(a, b.homeArea(start))
	}
	f.panel, f.view = b.tutors.panel, cam.View()
}

// homeArea returns the cells around a start and its mass spots.
func (b *Battle) homeArea(start fixed.Vec) widget.Rect {
	low, high := start, start
	for _, spot := range b.Setup.Map.Spots {
		if spot.Within(start, homeRadius) {
			low = fixed.Vec{X: min(low.X, spot.X), Y: min(low.Y, spot.Y)}
			high = fixed.Vec{X: max(high.X, spot.X), Y: max(high.Y, spot.Y)}
		}
	}
	corner, size := camera.PlaceOf(low), camera.PlaceOf(high.Sub(low))
	return widget.Rect{X: corner.X, Y: corner.Y, W: size.X, H: size.Y}.Inset(-spotMargin, -spotMargin)
}

// showMark goes to the hint's mark.
func (b *Battle) showMark(a *app.App) {
	const around = 2 // cells
	b.Visit(b.Hint.Mark)
	b.reveal(a, widget.Point(camera.PlaceOf(b.Hint.Mark)).Around(2*around))
}

// reveal zooms out and pans as little as it takes for an area of the map, in cells, to lie in the open.
func (b *Battle) reveal(a *app.App, area widget.Rect) {
	open, cam := b.openGround(a.UI), b.View.Camera
	if fit := min(open.W/area.W, open.H/area.H); fit < cam.View().Zoom() {
		cam.SetZoom(fit)
	}
	low := b.OnScreen(camera.Place{X: area.X, Y: area.Y}.Vec())
	high := b.OnScreen(camera.Place{X: area.Right(), Y: area.Bottom()}.Vec())
	east := max(high.X-open.Right(), 0) + min(low.X-open.X, 0)
	south := max(high.Y-open.Bottom(), 0) + min(low.Y-open.Y, 0)
	cam.Pan(east*a.UI.Pixels(), south*a.UI.Pixels())
}

// openGround returns the part of the window that neither the HUD nor the hint hides.
func (b *Battle) openGround(u *widget.UI) widget.Rect {
	if u.Touch() {
		return b.tutors.beside
	}
	open := u.Window().Inset(board.Margin, board.Margin)
	open.CutLeft(board.SideWidth, 0)
	open.CutTop(board.EconomyHeight, 0)
	open.CutBottom(board.ConsoleHeight, 0)
	return open
}
