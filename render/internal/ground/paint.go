package ground

import (
	"cmp"
	"embed"
	"fmt"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/view"
)

// propScale is the fewest pixels to a cell at which trees and boulders are drawn one by one.
const propScale = 4.0

// addArea adds a quad that the ground's shaders can place on the map:
// its colour holds the place and the size of a pixel.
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

// view returns the view in which the tile atlas shows the slot's tile.
func (s *slot) view() camera.View {
	low, scale := s.tile.area().low, s.tile.scale()
	return camera.View{
		Corner: camera.Place{X: low.X - float64(s.bounds.Min.X+1)/scale, Y: low.Y - float64(s.bounds.Min.Y+1)/scale},
		Scale:  scale,
	}
}

// source returns where the tile atlas holds a piece.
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
	g.batch.Shade(g.tileAtlas, g.paint, &g.paintOptions)
	for _, s := range g.cache.paint {
		if s.tile.scale() >= propScale {
			g.addProps(s.tile.area().squares(1).Inset(-terrain.PropReach), s.view())
			g.batch.Draw(g.tileAtlas.SubImage(s.bounds).(*ebiten.Image), g.scenery)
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
		g.addScenery(p.Kind.Frame(p.Variant), at, p.Radius*float32(v.Scale), blur, tint)
	}
	for _, p := range g.props {
		add(p, 1.2*art.ShadowSlant, 3, sheet.Tint{3: 0.34})
	}
	for _, p := range g.props {
		add(p, 0.45*art.ShadowSlant, 4, sheet.Tint{3: 0.25})
		add(p, 0, 1, sheet.Tint{p.Tint[0], p.Tint[1], p.Tint[2], 1})
	}
}

// addScenery adds a picture of the scenery's sheet, from a copy that is blur times too small.
func (g *Ground) addScenery(frame image.Rectangle, at camera.Pixel, radius, blur float32, tint sheet.Tint) {
	if tint[3] > 0 {
		g.batch.Add(sheet.Box(float32(at.X), float32(at.Y), radius, radius), g.scenery.Source(frame, 2*radius/blur), tint)
	}
}

//go:embed *.kage
var sources embed.FS

// period is the time, in seconds, after which the water repeats itself.
// Shaders get the time modulo this, since they lose precision on large numbers.
const period = 1024

// style is how the shaders differ between palettes, apart from colour.
type style struct {
	cracks    float32 // how much bare ground is cracked
	overgrown float32 // how much of the ledges of cliffs is covered
	damp      float32 // how much darker the shore is near the water
	dryPlates float32 // plates of cracked ground to a cell
	wetPlates float32 // plates of ice, slag or sunlight on the bed, to a cell
	warp      float32 // how crooked cracks are
	drifts    bool    // the wind shapes the ground
}

var styles = [...]style{
	grid.Temperate: {overgrown: 0.55, damp: 0.22, wetPlates: 1.7, warp: 0.16},
	grid.Desert:    {cracks: 1, overgrown: 0.5, damp: 0.22, dryPlates: 2.3, wetPlates: 1.7, warp: 0.14, drifts: true},
	grid.Ice:       {overgrown: 0.95, wetPlates: 0.42, warp: 0.06, drifts: true},
	grid.Volcanic:  {cracks: 1, overgrown: 0.3, dryPlates: 1.3, wetPlates: 0.7, warp: 0.12},
}

// compile builds a shader for one palette. Constants, unlike uniforms, let the
// driver drop what the palette does not use, which matters on software renderers.
func compile(p grid.Palette, wet bool, files ...string) *ebiten.Shader {
	s := styles[p]
	source := fmt.Sprintf(`//kage:unit pixels
package main
const Margin, Reach, RampScale, SightTile, Period, PropPixel = %d.0, %d.0, %d.0, %f, %d.0, %f
const Cracks, Overgrown, Damp, DryPlates, WetPlates, Warp = %f, %f, %f, %f, %f, %f
const Drifts, Frozen, Molten, Wet = %t, %t, %t, %t
`,
		terrain.Margin, terrain.Reach, terrain.RampScale, camera.Cells(view.Tile), period, 1/propScale,
		s.cracks, s.overgrown, s.damp, s.dryPlates, s.wetPlates, s.warp,
		s.drifts, p == grid.Ice, p == grid.Volcanic, wet)
	for _, name := range append([]string{"noise"}, files...) {
		text, _ := sources.ReadFile(name + ".kage") // without it, the shader does not compile
		source += string(text)
	}
	return sheet.Compile(source)
}

func paintUniforms(p grid.Palette) map[string]any {
	k := terrain.ColoursOf(p)
	return map[string]any{
		"Low": k.Low, "High": k.High, "Bare": k.Bare, "Shore": k.Shore, "Stone": k.Stone, "Vein": k.Vein,
		"Shallow": k.Shallow, "Deep": k.Deep, "Leaf": k.Leaf, "Sprig": k.Sprig, "Shade": k.Shade,
	}
}
