package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/render/danger"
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
	m := b.renderer.terrain
	scale := float32(max(1, min(side, maxTexture/2))) / float32(max(m.Width, m.Height))
	width, height := max(1, int(float32(m.Width)*scale+.5)), max(1, int(float32(m.Height)*scale+.5))
	mini := &b.minimap
	due := mini.due()
	if mini.image == nil || mini.image.Bounds().Size() != image.Pt(width, height) {
		sheet.Free(mini.image)
		mini.image = sheet.NewTexture(width, height)
		due = true
	}
	if due {
		b.ground.Minimap(mini.image)
		b.renderer.marks.begin(mini.image)
		b.renderer.drawDots(scale, max(float32(side)/200, 1))
		b.renderer.marks.Flush()
		mini.stale = false
	}
	return mini.image
}

// minimapDimming is how much darker than armies their bases are. Dots have nothing else to tell them apart.
const minimapDimming = .52

// drawDots draws all that is known, at so many pixels per cell and with dots of at least the given radius.
func (r *renderer) drawDots(scale, least float32) {
	type dotShape struct{ half, corner float32 }
	var shapes [rules.MaxTypes + 1]dotShape
	var fights [rules.MaxTypes + 1]bool
	for i := range r.scene.rules.Units {
		fights[i+1] = r.scene.rules.Units[i].Armed() && !r.scene.rules.Units[i].IsBuilding()
		radius := max(art.Cells(r.scene.rules.Units[i].Radius)*scale, least*1.15)
		shapes[i+1] = dotShape{radius, radius}
		if r.scene.rules.Units[i].IsBuilding() {
			shapes[i+1] = dotShape{max(radius, least*1.15), 0}
		}
	}
	dot := func(pos art.Vec, kind rules.TypeID, tint sheet.Tint) {
		shape := shapes[kind]
		r.marks.box(pos.Times(scale), east, art.Square(shape.half), shape.corner, 0, tint)
	}
	for _, g := range r.scene.ghosts {
		dot(art.VecOf(g.Pos), g.Type, dimmed(greyed(r.tints[g.Owner], .3), minimapDimming/2))
	}
	for i := range r.scene.blips {
		a := &r.scene.blips[i]
		r.marks.disc(a.now.pos.Times(scale), least, greyed(r.tints[a.owner], .15))
	}
	// Armies lie bright on top of their bases.
	for _, fighters := range [...]bool{false, true} {
		tints := r.tints
		if !fighters {
			tints = r.baseTints(minimapDimming)
		}
		for i := range r.scene.units {
			if a := &r.scene.units[i]; fights[a.typeID] == fighters {
				dot(a.now.pos, a.typeID, tints[a.owner])
			}
		}
	}
	for i := range r.scene.units {
		if a := &r.scene.units[i]; a.typeID == r.scene.rules.Commander {
			if r.danger[a.owner] >= danger.Endangered {
				r.drawHazardRing(a.now.pos.Times(scale), least*8, least*2.4)
			}
			r.marks.disc(a.now.pos.Times(scale), least*3.4, toneTints[ToneNeutral])
			r.marks.disc(a.now.pos.Times(scale), least*2.2, r.tints[a.owner])
		}
	}
}
