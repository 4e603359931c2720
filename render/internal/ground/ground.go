// Package ground draws a map: its relief, water and scenery, the fog over it, and its mass spots.
//
// What stands still is painted by a costly shader, once, into tiles at the level
// of detail that the zoom needs. A frame only stretches those over the screen,
// moves the water and lays the fog on, so it is cheap on a software renderer too.
package ground

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/view"
)

var void = &color.RGBA{9, 12, 16, 255} // a pointer becomes a color.Color without allocating

// Ground draws one map.
type Ground struct {
	Still bool // water stands still, which spares its pixels a third of their lookups

	m      *grid.Map
	whole  area
	fields *terrain.Fields
	fog    *fog
	cache  *cache

	paint, showDry, showWet   *ebiten.Shader
	paintOptions, showOptions ebiten.DrawTrianglesShaderOptions
	seconds, blend            []float32 // the uniforms of showOptions
	tileAtlas, minimap        *ebiten.Image
	fogBefore, fogNow         *ebiten.Image
	fogMoving, fogUploaded    bool
	scenery                   *sheet.Sheet

	batch sheet.Batch
	props []terrain.Prop
}

// New uploads the baked ground of a map.
func New(m *grid.Map, baked terrain.Ground) *Ground {
	g := &Ground{
		m: m, whole: area{high: camera.PlaceOf(m.Size())}, fog: newFog(m.Width, m.Height), cache: newCache(),
		fields: baked.Fields, scenery: sheet.New(baked.Scenery), tileAtlas: sheet.NewTexture(atlasSide, atlasSide),
		seconds: []float32{0}, blend: []float32{1},
		paint:   compile(m.Palette, true, "paint", "patterns", "land", "water"),
		showDry: compile(m.Palette, false, "show"),
		showWet: compile(m.Palette, true, "show"),
	}
	g.paintOptions = ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy, Uniforms: paintUniforms(m.Palette)}
	g.showOptions = ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy, Uniforms: map[string]any{
		"Seconds": g.seconds, "Blend": g.blend,
		"Void": []float32{float32(void.R) / 255, float32(void.G) / 255, float32(void.B) / 255},
	}}
	for i, field := range [...]*image.RGBA{g.fields.Shape, g.fields.Cover, g.fields.Tone, baked.Lattice} {
		g.paintOptions.Images[i] = sheet.Upload(field)
	}
	g.showOptions.Images[3] = g.paintOptions.Images[3]
	g.fogBefore, g.fogNow = sheet.NewTexture(g.fog.width, g.fog.height), sheet.NewTexture(g.fog.width, g.fog.height)
	return g
}

// Advance takes the fog and the time from the next frame.
func (g *Ground) Advance(frame *view.Frame) {
	changed, jumped := g.fog.advance(frame)
	// Blending needs the last tick's fog on the card, and it is not there if that tick was never drawn.
	g.fogMoving = changed && !jumped && g.fogUploaded
	g.fogUploaded = g.fogUploaded && !changed
}

// Light returns how well a place is seen: from 0 in the fog to 1 in plain sight.
func (g *Ground) Light(p camera.Place) float32 { return g.fog.at(p) }

// Draw covers dst with the ground as it is a fraction of a tick after the frame before the last.
func (g *Ground) Draw(dst *ebiten.Image, v camera.View, fraction float64) {
	low, high := v.Bounds()
	visible := area{low, high}.intersect(g.whole)
	if visible != (area{low, high}) {
		dst.Fill(void)
		g.batch.Calls++
	}
	g.cache.plan(visible, v.Scale)
	g.paintTiles()

	g.seconds[0] = float32(math.Mod((float64(g.fog.tick)+fraction)/float64(fixed.Second), period))
	g.useFog(g.tileAtlas, fraction)
	for _, shader := range [...]*ebiten.Shader{g.showDry, g.showWet} {
		for _, p := range g.cache.show {
			if (p.from.wet && !g.Still) == (shader == g.showWet) {
				addArea(&g.batch, p.area, v, p.source())
			}
			if shader == g.showDry {
				g.addReflections(p, v)
			}
		}
		g.batch.Shade(dst, shader, &g.showOptions)
	}
}

// useFog readies showOptions to show a painted image under the fog.
func (g *Ground) useFog(painted *ebiten.Image, fraction float64) {
	if !g.fogUploaded {
		g.fogBefore, g.fogNow = g.fogNow, g.fogBefore
		g.fogNow.WritePixels(g.fog.corners)
		g.fogUploaded = true
	}
	g.blend[0] = 1
	if g.fogMoving {
		g.blend[0] = float32(fraction)
	}
	copy(g.showOptions.Images[:], []*ebiten.Image{painted, g.fogBefore, g.fogNow})
}

// Calls returns the number of draw calls made since it was last asked.
func (g *Ground) Calls() int { return g.batch.TakeCalls() }

// Close frees the textures and shaders.
func (g *Ground) Close() {
	sheet.Free(append(g.paintOptions.Images[:], g.scenery.Image, g.tileAtlas, g.minimap, g.fogBefore, g.fogNow)...)
	g.paint.Deallocate()
	g.showDry.Deallocate()
	g.showWet.Deallocate()
}

// addReflections adds the dim mirror images of a piece beyond the map's edges and corners, so
// that the land goes on to the sides of the screen. They need no tile that is not shown anyway.
func (g *Ground) addReflections(p piece, v camera.View) {
	low, high := v.Bounds()
	for side := 1; side < 9; side++ {
		reflect := func(at camera.Place) camera.Place {
			x := [...]float64{at.X, -at.X, 2*g.whole.high.X - at.X}
			y := [...]float64{at.Y, -at.Y, 2*g.whole.high.Y - at.Y}
			return camera.Place{X: x[side%3], Y: y[side/3]}
		}
		a, b := reflect(p.area.low), reflect(p.area.high)
		if rect(min(a.X, b.X), min(a.Y, b.Y), max(a.X, b.X), max(a.Y, b.Y)).intersect(area{low, high}).empty() {
			continue
		}
		corners := addArea(&g.batch, p.area, v, p.source())
		for i, place := range p.area.corners() {
			mirrored := reflect(place)
			at := v.Pixel(mirrored)
			beyond := (math.Abs(mirrored.X-place.X) + math.Abs(mirrored.Y-place.Y)) / 2
			corners[i].DstX, corners[i].DstY = float32(at.X), float32(at.Y)
			corners[i].ColorA = float32(1 + beyond*v.Zoom())
		}
	}
}

// DrawSpots draws the mass spots: as they are from near, and as marks of a constant size from afar.
func (g *Ground) DrawSpots(dst *ebiten.Image, v camera.View) {
	far := float32(max(0, min((11-v.Zoom())/3, 1)))
	mark := float32(v.Density * max(3.4, min(2.2+v.Zoom()*1.3, 7)))
	for _, spot := range g.m.Spots {
		place := camera.PlaceOf(spot)
		if !v.Shows(place, grid.SpotSize+float64(mark)/v.Scale) {
			continue
		}
		light := 0.82 + 0.18*g.Light(place)
		tint := sheet.Tint{light, light, light, 1}
		g.addScenery(terrain.Deposit.Frame(0), v.Pixel(place), float32(v.Scale)*grid.SpotSize/2, 1, tint.Times(1-far))
		g.addScenery(terrain.Marker.Frame(0), v.Pixel(place), mark, 1, tint.Times(far))
	}
	g.batch.Draw(dst, g.scenery)
}

// Minimap draws the whole map, with its fog and mass spots, over dst, which has the map's proportions.
func (g *Ground) Minimap(dst *ebiten.Image) {
	size := dst.Bounds().Size()
	v := camera.View{Width: float64(size.X), Height: float64(size.Y)}
	v.Scale = max(v.Width/g.whole.high.X, v.Height/g.whole.high.Y)
	v.Density = max(v.Width, v.Height) / 210
	// Painted at twice the size, so that each pixel is the mean of four.
	fine := camera.View{Scale: 2 * v.Scale}
	if g.minimap == nil || g.minimap.Bounds().Size() != size.Mul(2) {
		sheet.Free(g.minimap)
		g.minimap = sheet.NewTexture(2*size.X, 2*size.Y)
		addArea(&g.batch, g.whole, fine, sheet.Source{})
		g.batch.Shade(g.minimap, g.paint, &g.paintOptions)
		if fine.Scale >= propScale {
			g.addProps(g.whole.squares(1), fine)
			g.batch.Draw(g.minimap, g.scenery)
		}
	}
	g.useFog(g.minimap, 1)
	corner := fine.Pixel(g.whole.high)
	addArea(&g.batch, g.whole, v, sheet.Source{Right: float32(corner.X), Bottom: float32(corner.Y)})
	g.batch.Shade(dst, g.showDry, &g.showOptions)
	g.DrawSpots(dst, v)
}
