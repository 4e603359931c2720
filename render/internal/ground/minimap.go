package ground

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/internal/sheet"
)

// Minimap draws the whole map, with its fog and mass spots, over dst, which has the map's proportions.
func (g *Ground) Minimap(dst *ebiten.Image) {
	size := dst.Bounds().Size()
	v := camera.View{Width: float64(size.X), Height: float64(size.Y)}
	v.Scale, v.Density = max(v.Width/g.whole.high.X, v.Height/g.whole.high.Y), max(v.Width, v.Height)/210
	// Painted at twice the size, so that each pixel is the mean of four.
	fine := camera.View{Scale: 2 * v.Scale}
	if g.minimap == nil || g.minimap.Bounds().Size() != size.Mul(2) {
		if g.minimap != nil {
			g.minimap.Deallocate()
		}
		g.minimap = newTexture(2*size.X, 2*size.Y)
		addArea(&g.batch, g.whole, fine, sheet.Source{})
		g.calls += g.batch.Shade(g.minimap, g.paint, &g.paintOptions)
		if fine.Scale >= propScale {
			g.addProps(g.whole.squares(1), fine)
			g.calls += g.batch.Draw(g.minimap, g.scenery)
		}
	}
	g.useFog(g.minimap, 1)
	corner := fine.Pixel(g.whole.high)
	addArea(&g.batch, g.whole, v, sheet.Source{Right: float32(corner.X), Bottom: float32(corner.Y)})
	g.calls += g.batch.Shade(dst, g.showDry, &g.showOptions)
	g.DrawSpots(dst, v)
}
