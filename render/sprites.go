package render

import (
	_ "embed" // for the shaders
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/rules"
)

var (
	//go:embed machine.kage
	machineSource string
	//go:embed marks.kage
	marksSource string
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
func NewSprites(r *rules.Rules, atlas *art.Atlas) *Sprites {
	s := &Sprites{rules: r, atlas: atlas, pictures: map[pictureKey]*ebiten.Image{}}
	s.machineShader, s.marksShader = sheet.Compile(machineSource), sheet.Compile(marksSource)
	for i, pixels := range atlas.Sheets {
		s.options.Images[i] = sheet.Upload(pixels)
	}
	clear(atlas.Sheets[:])
	return s
}

// Close frees the textures and shaders. Close the battlefields that use them first.
func (s *Sprites) Close() {
	s.forgetPictures()
	sheet.Free(s.options.Images[:]...)
	s.machineShader.Deallocate()
	s.marksShader.Deallocate()
}

type pictureKey struct {
	of     rules.TypeID
	colour color.RGBA
	side   int
	icon   bool
}

// maxPictures bounds the cache, which resizing a window would otherwise fill without end.
const maxPictures = 512

// Portrait returns a unit's picture for a menu, so many pixels square. Ask again for each frame: it is cached.
func (s *Sprites) Portrait(t rules.TypeID, colour color.RGBA, side int) *ebiten.Image {
	return s.picture(pictureKey{t, colour, side, false})
}

// Icon returns a unit's strategic icon, as Portrait does its picture.
func (s *Sprites) Icon(t rules.TypeID, colour color.RGBA, side int) *ebiten.Image {
	return s.picture(pictureKey{t, colour, side, true})
}

func (s *Sprites) picture(key pictureKey) *ebiten.Image {
	key.side = max(1, min(key.side, maxTexture))
	if img := s.pictures[key]; img != nil {
		return img
	}
	if len(s.pictures) >= maxPictures {
		s.forgetPictures()
	}
	img := ebiten.NewImage(key.side, key.side)
	s.pictures[key] = img

	b := spriteBatch{source: s}
	unit := &s.atlas.Looks[key.of]
	side, middle := float32(key.side), art.Square(float32(key.side)/2)
	st := style{tint: tintOf(key.colour), power: 1}
	b.begin(img)
	if key.icon {
		at := placeAt(middle, east, side*.76)
		st.mode = icon
		b.sprite(unit.Icon, &at, &st)
	} else {
		b.portrait(unit.Model, s.rules.Type(key.of).Locomotion, middle, side, &st)
	}
	b.Flush()
	return img
}

// portrait draws a machine as large as fits. Small ones stay a little smaller.
func (b *spriteBatch) portrait(m *art.Model, locomotion rules.Locomotion, middle art.Vec, side float32, st *style) {
	f := m.Portrait
	scale := side * .92 / (f.Width + .12)
	at := placeAt(middle.Add(f.Middle.Times(-scale)), f.Facing, scale)
	if locomotion != rules.Static {
		b.shadow(m.Shadow, at.elevated(side*.07), 1)
	}
	pose := art.Resting(f.Facing, f.Facing)
	b.machine(m.Parts, &pose, &at, st, allParts)
}

func (s *Sprites) forgetPictures() {
	for _, img := range s.pictures {
		img.Deallocate()
	}
	clear(s.pictures)
}
