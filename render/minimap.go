package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/rules"
)

// minimap is redrawn once a tick at most.
type minimap struct {
	image *ebiten.Image
	stale bool
	// Whether this drawn frame, and the one before, took in a tick.
	ticked, tickedBefore bool
}

func (m *minimap) advance() { m.stale, m.ticked = true, true }

// due is asked in each drawn frame. One that takes in a tick has the most to do,
// so it leaves the minimap to the next, unless frames are so slow that each takes one in.
func (m *minimap) due() bool {
	busy := m.ticked && !m.tickedBefore
	m.ticked, m.tickedBefore = false, m.ticked
	return m.stale && !busy
}

// Minimap returns the map with its fog and units, its longer side so many pixels.
// Call it once in each drawn frame. It is valid until the next call.
func (b *Battlefield) Minimap(side int) *ebiten.Image {
	m := b.stage.terrain
	scale := float32(max(1, min(side, maxTexture/2))) / float32(max(m.Width, m.Height))
	bounds := image.Rect(0, 0, max(1, int(float32(m.Width)*scale+.5)), max(1, int(float32(m.Height)*scale+.5)))
	mini := &b.minimap
	due := mini.due()
	if mini.image == nil || mini.image.Bounds() != bounds {
		if mini.image != nil {
			mini.image.Deallocate()
		}
		mini.image, mini.stale, due = ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true}), true, true
	}
	if due {
		b.ground.Minimap(mini.image)
		b.stage.marks.aim(mini.image)
		b.stage.drawDots(scale, max(float32(side)/200, 1))
		b.calls += b.stage.marks.flush()
		mini.stale = false
	}
	return mini.image
}

// drawDots draws all that is known, at so many pixels per cell and with dots of at least the given radius.
func (s *stage) drawDots(scale, least float32) {
	r := s.scene.rules
	var shapes [rules.MaxTypes + 1]struct{ half, corner float32 }
	for i := range r.Units {
		shape, radius := &shapes[i+1], max(cells(r.Units[i].Radius)*scale, least*1.15)
		if shape.half, shape.corner = radius, radius; r.Units[i].IsBuilding() {
			shape.half, shape.corner = max(radius, least*1.5), 0
		}
	}
	dot := func(pos art.Vec, kind rules.TypeID, tint sheet.Tint) {
		shape := shapes[kind]
		s.marks.box(pos.Times(scale), east, art.Vec{X: shape.half, Y: shape.half}, shape.corner, 0, tint)
	}
	for _, g := range s.scene.ghosts {
		dot(vecOf(g.Pos), g.Type, greyed(s.tints[g.Owner], .3))
	}
	for i := range s.scene.blips {
		a := &s.scene.blips[i]
		s.marks.disc(a.now.pos.Times(scale), least, greyed(s.tints[a.owner], .15))
	}
	for i := range s.scene.units {
		a := &s.scene.units[i]
		dot(a.now.pos, a.typeID, s.tints[a.owner])
	}
	for i := range s.scene.units {
		if a := &s.scene.units[i]; a.typeID == r.Commander {
			s.marks.disc(a.now.pos.Times(scale), least*3.4, ToneNeutral.tint())
			s.marks.disc(a.now.pos.Times(scale), least*2.2, s.tints[a.owner])
		}
	}
}
