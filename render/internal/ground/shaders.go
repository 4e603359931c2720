package ground

import (
	_ "embed" // for the shaders
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/view"
)

var (
	//go:embed noise.kage
	noiseSource string
	//go:embed patterns.kage
	patternsSource string
	//go:embed land.kage
	landSource string
	//go:embed water.kage
	waterSource string
	//go:embed paint.kage
	paintSource string
	//go:embed show.kage
	showSource string
)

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

func styleOf(p grid.Palette) style {
	switch p {
	case grid.Desert:
		return style{cracks: 1, overgrown: 0.5, damp: 0.22, dryPlates: 2.3, wetPlates: 1.7, warp: 0.14, drifts: true}
	case grid.Ice:
		return style{overgrown: 0.95, wetPlates: 0.42, warp: 0.06, drifts: true}
	case grid.Volcanic:
		return style{cracks: 1, overgrown: 0.3, dryPlates: 1.3, wetPlates: 0.7, warp: 0.12}
	default:
		return style{overgrown: 0.55, damp: 0.22, wetPlates: 1.7, warp: 0.16}
	}
}

// compile builds a shader for one palette. Constants, unlike uniforms, let the
// driver drop what the palette does not use, which matters on software renderers.
func compile(source string, p grid.Palette, wet bool) (*ebiten.Shader, error) {
	s := styleOf(p)
	header := fmt.Sprintf(`//kage:unit pixels
package main
const Margin, Reach, RampScale, SightTile, Period, PropPixel = %d.0, %d.0, %d.0, %f, %d.0, %f
const Cracks, Overgrown, Damp, DryPlates, WetPlates, Warp = %f, %f, %f, %f, %f, %f
const Drifts, Frozen, Molten, Wet = %t, %t, %t, %t
`,
		terrain.Margin, terrain.Reach, terrain.RampScale, camera.Cells(view.Tile), period, 1/propScale,
		s.cracks, s.overgrown, s.damp, s.dryPlates, s.wetPlates, s.warp,
		s.drifts, p == grid.Ice, p == grid.Volcanic, wet)
	shader, err := ebiten.NewShader([]byte(header + noiseSource + source))
	if err != nil {
		return nil, fmt.Errorf("compiling a shader for the ground: %w", err)
	}
	return shader, nil
}

func paintUniforms(p grid.Palette) map[string]any {
	k := terrain.ColoursOf(p)
	return map[string]any{
		"Low": k.Low, "High": k.High, "Bare": k.Bare, "Shore": k.Shore, "Stone": k.Stone, "Vein": k.Vein,
		"Shallow": k.Shallow, "Deep": k.Deep, "Leaf": k.Leaf, "Sprig": k.Sprig, "Shade": k.Shade,
	}
}
