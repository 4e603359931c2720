package render

import (
	_ "embed" // for the shaders
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/rules"
)

var (
	//go:embed machine.kage
	machineSource []byte
	//go:embed marks.kage
	marksSource []byte
)

// maxTexture is the side of the largest texture that every graphics card takes.
const maxTexture = 4096

// Sprites are the pictures of all units in a set of rules. Any number of battlefields can share them.
type Sprites struct {
	rules *rules.Rules
	baker *art.Baker // nil once baked
	atlas *art.Atlas

	machineShader, marksShader *ebiten.Shader
	options                    ebiten.DrawTrianglesShaderOptions

	pictures map[pictureKey]*ebiten.Image
}

// NewSprites returns sprites that are yet to be baked.
func NewSprites(r *rules.Rules) (*Sprites, error) {
	s := &Sprites{rules: r, baker: art.NewBaker(r), pictures: map[pictureKey]*ebiten.Image{}}
	var err error
	if s.machineShader, err = ebiten.NewShader(machineSource); err != nil {
		return nil, fmt.Errorf("the shader for machines: %w", err)
	}
	if s.marksShader, err = ebiten.NewShader(marksSource); err != nil {
		return nil, fmt.Errorf("the shader for marks: %w", err)
	}
	return s, nil
}

// Bake works for about the given time, and returns how much is done: 1 once the sprites can be drawn.
func (s *Sprites) Bake(budget time.Duration) float64 {
	for start := time.Now(); s.baker != nil; {
		if s.atlas = s.baker.Step(); s.atlas != nil {
			for i, pixels := range s.atlas.Sheets {
				s.options.Images[i], s.atlas.Sheets[i] = sheet.Upload(pixels), nil
			}
			s.baker = nil
		} else if time.Since(start) >= budget {
			return s.baker.Progress()
		}
	}
	return 1
}

// Close frees the textures and shaders. Close the battlefields that use them first.
func (s *Sprites) Close() {
	s.forgetPictures()
	for _, img := range s.options.Images {
		if img != nil {
			img.Deallocate()
		}
	}
	s.machineShader.Deallocate()
	s.marksShader.Deallocate()
}
