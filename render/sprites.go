package render

import (
	_ "embed" // for the shaders
	"fmt"
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/internal/art"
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

type pictureKey struct {
	of     rules.TypeID
	colour art.Team
	side   int
	icon   bool
}

// maxPictures bounds the cache, which resizing a window would otherwise fill without end.
const maxPictures = 512

// Portrait returns a unit's picture for a menu, so many pixels square. Ask again for each frame: it is cached.
func (s *Sprites) Portrait(t rules.TypeID, colour Team, side int) *ebiten.Image {
	return s.picture(pictureKey{t, colour, side, false})
}

// Icon returns a unit's strategic icon, as Portrait does its picture.
func (s *Sprites) Icon(t rules.TypeID, colour Team, side int) *ebiten.Image {
	return s.picture(pictureKey{t, colour, side, true})
}

func (s *Sprites) picture(key pictureKey) *ebiten.Image {
	key.side = max(1, min(key.side, maxTexture))
	if img := s.pictures[key]; img != nil {
		return img
	}
	s.Bake(time.Hour)
	if len(s.pictures) >= maxPictures {
		s.forgetPictures()
	}
	img := ebiten.NewImageWithOptions(image.Rect(0, 0, key.side, key.side), nil)
	s.pictures[key] = img

	b, side, unit := brush{sprites: s}, float32(key.side), &s.atlas.Looks[key.of]
	middle, st := art.Vec{X: side / 2, Y: side / 2}, style{tint: tintOf(key.colour.Colour()), power: 1}
	b.aim(img)
	if key.icon {
		at := stand(middle, east, side*.76)
		st.look = icon
		b.sprite(unit.Icon, &at, &st)
	} else {
		b.portrait(unit.Model, s.rules.Type(key.of).Class, middle, side, &st)
	}
	b.flush()
	return img
}

// portrait draws a machine as large as fits. Small ones stay a little smaller.
func (b *brush) portrait(m *art.Model, class rules.Class, middle art.Vec, side float32, st *style) {
	f := m.Portrait
	scale := side * .92 / (f.Width + .12)
	at := stand(middle.Add(f.Middle.Times(-scale)), f.Facing, scale)
	if class != rules.Building {
		cast, shade := at.moved(side*.07), shadowStyle(1)
		b.sprite(m.Shadow, &cast, &shade)
	}
	b.machine(m.Parts, &art.Pose{Heading: f.Facing, Aim: f.Facing}, &at, st, allParts)
}

func (s *Sprites) forgetPictures() {
	for _, img := range s.pictures {
		img.Deallocate()
	}
	clear(s.pictures)
}
