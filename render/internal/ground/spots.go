package ground

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/grid"
)

// DrawSpots draws the mass spots: as they are from near, and as marks of a constant size from afar.
func (g *Ground) DrawSpots(dst *ebiten.Image, v camera.View) {
	far := float32(max(0, min((11-v.Zoom())/3, 1)))
	mark := float32(v.Density * max(3.4, min(2.2+v.Zoom()*1.3, 7)))
	for _, spot := range g.m.Spots {
		place := camera.PlaceOf(spot)
		if !v.Shows(place, grid.SpotSize+float64(mark)/v.Scale) {
			continue
		}
		at := v.Pixel(place)
		add := func(kind terrain.Kind, radius, light, alpha float32) {
			if alpha > 0 {
				tint := sheet.Tint{light, light, light, 1}.Times(alpha)
				g.batch.Add(sheet.Box(float32(at.X), float32(at.Y), radius, radius), g.scenery.Source(kind.Frame(0), 2*radius), tint)
			}
		}
		light := 0.82 + 0.18*g.Light(place)
		add(terrain.Deposit, float32(v.Scale)*grid.SpotSize/2, light, 1-far)
		add(terrain.Marker, mark, light, far)
	}
	g.calls += g.batch.Draw(dst, g.scenery)
}
