package render

import (
	_ "embed" // for the shaders
	"fmt"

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
	atlas *art.Atlas

	machineShader, marksShader *ebiten.Shader
	options                    ebiten.DrawTrianglesShaderOptions

	pictures map[pictureKey]*ebiten.Image
}

// NewSprites uploads the atlas of a set of rules. It takes the sheets out of it, so that their memory can be freed.
func NewSprites(r *rules.Rules, atlas *art.Atlas) (*Sprites, error) {
	s := &Sprites{rules: r, atlas: atlas, pictures: map[pictureKey]*ebiten.Image{}}
	var err error
	if s.machineShader, err = ebiten.NewShader(machineSource); err != nil {
		return nil, fmt.Errorf("the shader for machines: %w", err)
	}
	if s.marksShader, err = ebiten.NewShader(marksSource); err != nil {
		return nil, fmt.Errorf("the shader for marks: %w", err)
	}
	for i, pixels := range atlas.Sheets {
		s.options.Images[i] = sheet.Upload(pixels)
	}
	clear(atlas.Sheets[:])
	return s, nil
}

// Close frees the textures and shaders. Close the battlefields that use them first.
func (s *Sprites) Close() {
	s.forgetPictures()
	for _, img := range s.options.Images[:len(s.atlas.Sheets)] {
		img.Deallocate()
	}
	s.machineShader.Deallocate()
	s.marksShader.Deallocate()
}
