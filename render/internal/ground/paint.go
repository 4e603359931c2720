package ground

import (
	"cmp"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/grid"
)

// propScale is the fewest pixels to a cell at which trees and boulders are drawn one by one.
const propScale = 4.0

// addArea adds a quad that the ground's shaders can place on the map: its colour holds the place and the size of a pixel.
func addArea(b *sheet.Batch, a area, v camera.View, source sheet.Source) []ebiten.Vertex {
	corners := b.Add(sheet.Quad{}, source, sheet.Tint{2: float32(1 / v.Scale)})
	for i, p := range a.corners() {
		// Neighbours must get the very same corners, or a seam shows.
		at := v.Pixel(p)
		corners[i].DstX, corners[i].DstY = float32(at.X), float32(at.Y)
		corners[i].ColorR, corners[i].ColorG = float32(p.X), float32(p.Y)
	}
	return corners
}

// view returns the view in which the store shows the slot's tile.
func (s *slot) view() camera.View {
	low, scale := s.tile.area().low, s.tile.scale()
	return camera.View{
		Corner: camera.Place{X: low.X - float64(s.bounds.Min.X+1)/scale, Y: low.Y - float64(s.bounds.Min.Y+1)/scale},
		Scale:  scale,
	}
}

// source returns where the store holds a piece.
func (p piece) source() sheet.Source {
	low, high := p.from.view().Pixel(p.area.low), p.from.view().Pixel(p.area.high)
	return sheet.Source{Left: float32(low.X), Top: float32(low.Y), Right: float32(high.X), Bottom: float32(high.Y)}
}

// paintTiles paints the tiles of the plan: the ground of all in one call, then the scenery of each.
func (g *Ground) paintTiles() {
	for _, s := range g.cache.paint {
		a := s.tile.area().grow(1 / s.tile.scale()).intersect(g.whole.grow(terrain.Margin - 2))
		s.wet = g.fields.Wet(a.squares(1))
		addArea(&g.batch, a, s.view(), sheet.Source{})
	}
	g.calls += g.batch.Shade(g.store, g.paint, &g.paintOptions)
	for _, s := range g.cache.paint {
		if s.tile.scale() >= propScale {
			g.addProps(s.tile.area().squares(1).Inset(-terrain.PropReach), s.view())
			g.calls += g.batch.Draw(g.store.SubImage(s.bounds).(*ebiten.Image), g.scenery)
		}
	}
}

// addProps adds the scenery of some cells, the lowest first, each over its shadow.
func (g *Ground) addProps(cells image.Rectangle, v camera.View) {
	g.props = g.props[:0]
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			g.props = g.fields.Props(g.props, grid.Cell{X: int32(x), Y: int32(y)}, float32(2.5/v.Scale))
		}
	}
	// Stable, so that two tiles agree on what they share.
	slices.SortStableFunc(g.props, func(a, b terrain.Prop) int { return cmp.Compare(a.Height, b.Height) })
	add := func(p terrain.Prop, slant, blur float32, tint sheet.Tint) {
		at := v.Pixel(camera.Place{X: float64(p.X + slant*p.Height), Y: float64(p.Y + slant*p.Height)})
		radius := p.Radius * float32(v.Scale)
		g.batch.Add(sheet.Box(float32(at.X), float32(at.Y), radius, radius), g.scenery.Source(p.Kind.Frame(p.Variant), 2*radius/blur), tint)
	}
	for _, p := range g.props {
		add(p, 1.2*art.ShadowSlant, 3, sheet.Tint{3: 0.34})
	}
	for _, p := range g.props {
		add(p, 0.45*art.ShadowSlant, 4, sheet.Tint{3: 0.25})
		add(p, 0, 1, sheet.Tint{p.Tint[0], p.Tint[1], p.Tint[2], 1})
	}
}
