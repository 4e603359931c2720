// Package ground draws a map: its relief, water and scenery, the fog over it, and its mass spots.
//
// What stands still is painted by a costly shader, once, into tiles at the level
// of detail that the zoom needs. A frame only stretches those over the screen,
// moves the water and lays the fog on, so it is cheap on a software renderer too.
package ground

import (
	"errors"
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
	m      *grid.Map
	whole  area
	fields *terrain.Fields
	fog    *fog
	cache  *cache

	paint, showDry, showWet   *ebiten.Shader
	paintOptions, showOptions ebiten.DrawTrianglesShaderOptions
	seconds, blend            []float32 // the uniforms of showOptions
	store, minimap            *ebiten.Image
	fogBefore, fogNow         *ebiten.Image
	fogMoving, fogUploaded    bool
	scenery                   *sheet.Sheet

	batch sheet.Batch
	props []terrain.Prop
	calls int
	still bool
}

// New uploads the baked ground of a map.
func New(m *grid.Map, baked terrain.Ground) (*Ground, error) {
	g := &Ground{
		m: m, whole: area{high: camera.PlaceOf(m.Size())}, fog: newFog(m.Width, m.Height), cache: newCache(),
		seconds: []float32{0}, blend: []float32{1},
	}
	var errs [3]error
	g.paint, errs[0] = compile(paintSource+patternsSource+landSource+waterSource, m.Palette, true)
	g.showDry, errs[1] = compile(showSource, m.Palette, false)
	g.showWet, errs[2] = compile(showSource, m.Palette, true)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	g.paintOptions = ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy, Uniforms: paintUniforms(m.Palette)}
	g.showOptions = ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy, Uniforms: map[string]any{
		"Seconds": g.seconds, "Blend": g.blend, "Void": []float32{float32(void.R) / 255, float32(void.G) / 255, float32(void.B) / 255},
	}}

	lattice, f := sheet.Upload(baked.Lattice), baked.Fields
	g.paintOptions.Images = [4]*ebiten.Image{sheet.Upload(f.Shape), sheet.Upload(f.Cover), sheet.Upload(f.Tone), lattice}
	g.showOptions.Images[3] = lattice
	g.fields = f
	g.scenery = sheet.New(baked.Scenery)
	g.store = newTexture(storeSide, storeSide)
	g.fogBefore, g.fogNow = newTexture(g.fog.width, g.fog.height), newTexture(g.fog.width, g.fog.height)
	return g, nil
}

func newTexture(width, height int) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rect(0, 0, width, height), &ebiten.NewImageOptions{Unmanaged: true})
}

// Advance takes the fog and the time from the next frame.
func (g *Ground) Advance(frame *view.Frame) {
	changed, jumped := g.fog.advance(frame)
	// Blending needs the last tick's fog on the card, and it is not there if that tick was never drawn.
	g.fogMoving = changed && !jumped && g.fogUploaded
	g.fogUploaded = g.fogUploaded && !changed
}

// SetStill says whether water stands still, which spares its pixels a third of their lookups.
func (g *Ground) SetStill(still bool) { g.still = still }

// Light returns how well a place is seen: from 0 in the fog to 1 in plain sight.
func (g *Ground) Light(p camera.Place) float32 { return g.fog.at(p) }

// Draw covers dst with the ground as it is a fraction of a tick after the frame before the last.
func (g *Ground) Draw(dst *ebiten.Image, v camera.View, fraction float64) {
	low, high := v.Bounds()
	visible := area{low, high}.intersect(g.whole)
	if visible != (area{low, high}) {
		dst.Fill(void)
		g.calls++
	}
	g.cache.plan(visible, v.Scale)
	g.paintTiles()

	g.seconds[0] = float32(math.Mod((float64(g.fog.tick)+fraction)/float64(fixed.Second), period))
	g.useFog(g.store, fraction)
	for _, shader := range [...]*ebiten.Shader{g.showDry, g.showWet} {
		for _, p := range g.cache.show {
			if (p.from.wet && !g.still) == (shader == g.showWet) {
				addArea(&g.batch, p.area, v, p.source())
			}
			if shader == g.showDry {
				g.addReflections(p, v)
			}
		}
		g.calls += g.batch.Shade(dst, shader, &g.showOptions)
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
	g.showOptions.Images[0], g.showOptions.Images[1], g.showOptions.Images[2] = painted, g.fogBefore, g.fogNow
}

// Calls returns the number of draw calls made since it was last asked.
func (g *Ground) Calls() int {
	calls := g.calls
	g.calls = 0
	return calls
}

// Close frees the textures and shaders.
func (g *Ground) Close() {
	for _, img := range append(g.paintOptions.Images[:], g.scenery.Image, g.store, g.minimap, g.fogBefore, g.fogNow) {
		if img != nil {
			img.Deallocate()
		}
	}
	g.paint.Deallocate()
	g.showDry.Deallocate()
	g.showWet.Deallocate()
}
