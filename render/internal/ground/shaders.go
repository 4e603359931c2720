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
	//go:embed paint.kage
	paintSource string
	//go:embed show.kage
	showSource string
)

// period is the time, in seconds, after which the water repeats itself.
// Shaders get the time modulo this, since they lose precision on large numbers.
const period = 1024

// compile builds a shader for one palette. Constants, unlike uniforms, let the
// driver drop what the palette does not use, which matters on software renderers.
func compile(source string, p grid.Palette, wet bool) (*ebiten.Shader, error) {
	cracks := [...]float32{grid.Desert: 1, grid.Ice: 0.3, grid.Volcanic: 1}[p]
	overgrown := [...]float32{grid.Temperate: 0.45, grid.Desert: 0.4, grid.Ice: 0.9, grid.Volcanic: 0.3}[p]
	header := fmt.Sprintf(`//kage:unit pixels
package main
const Margin, Reach, SightTile, Period, PropPixel = %d.0, %d.0, %f, %d.0, %f
const Cracks, Overgrown = %f, %f
const Drifts, Frozen, Molten, Wet = %t, %t, %t, %t
`,
		terrain.Margin, terrain.Reach, camera.Cells(view.Tile), period, 1/propScale,
		cracks, overgrown,
		p == grid.Desert || p == grid.Ice, p == grid.Ice, p == grid.Volcanic, wet)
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
