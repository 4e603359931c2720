package roster

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/grid"
)

// mapPictures keeps the pictures of the last few maps, the latest first.
type mapPictures struct {
	kept    []mapPicture
	drawing app.Job[*image.RGBA]
	drawn   mapID // by that job
}

type mapPicture struct {
	id    mapID
	image *ebiten.Image
}

// of returns a map's picture, and true. Until that is drawn, it returns the last one shown, or nil.
func (p *mapPictures) of(id mapID, m *grid.Map, side int) (*ebiten.Image, bool) {
	const mostKept = 12
	if picture, done := p.drawing.Poll(); done {
		p.kept = slices.DeleteFunc(p.kept, func(k mapPicture) bool { return k.id == p.drawn })
		p.kept = slices.Insert(p.kept[:min(len(p.kept), mostKept-1)], 0, mapPicture{p.drawn, ebiten.NewImageFromImage(picture)})
	}
	i := slices.IndexFunc(p.kept, func(k mapPicture) bool { return k.id == id })
	if i > 0 {
		p.kept[0], p.kept[i] = p.kept[i], p.kept[0]
	}
	// While the window is dragged larger, a picture that is nearly large enough will do.
	if (i < 0 || max(p.kept[0].image.Bounds().Dx(), p.kept[0].image.Bounds().Dy()) < side*9/10) && !p.drawing.Running() {
		p.drawn = id
		p.drawing.Start(func() *image.RGBA { return terrain.Picture(m, side) })
	}
	if len(p.kept) == 0 {
		return nil, false
	}
	return p.kept[0].image, i >= 0
}

// show paints a map's picture in a frame, and returns where the picture lies.
func (s *Shelf) show(a *app.App, m *grid.Map, frame widget.Rect) widget.Rect {
	s.see(m)
	area := frame.Inset(1, 1).Fitted(float64(m.Width), float64(m.Height))
	picture, ready := s.pictures.of(s.current, m, a.Pixels(max(area.W, area.H)))
	stale := !ready || s.Busy()
	a.UI.Fill(area, 0, widget.Well)
	if picture != nil {
		a.UI.Picture(area, picture, widget.White.Fade(kit.If(stale, 0.4, 1)))
	}
	frame = area.Inset(-1, -1)
	a.UI.Outline(frame, 0, 1, widget.Edge)
	if stale {
		kit.BusyBar(a.UI, frame.CutBottom(4, 0))
	}
	return area
}
