package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/sim/rules"
)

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
		b.portrait(unit.Model, s.rules.Type(key.of).Locomotion, middle, side, &st)
	}
	b.flush()
	return img
}

// portrait draws a machine as large as fits. Small ones stay a little smaller.
func (b *brush) portrait(m *art.Model, locomotion rules.Locomotion, middle art.Vec, side float32, st *style) {
	f := m.Portrait
	scale := side * .92 / (f.Width + .12)
	at := stand(middle.Add(f.Middle.Times(-scale)), f.Facing, scale)
	if locomotion != rules.Static {
		cast, shade := at.moved(side*.07), shadowStyle(1)
		b.sprite(m.Shadow, &cast, &shade)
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
