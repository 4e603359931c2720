package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// iconSize returns the width of a type's icon in pixels. Icons shrink a little from
// afar, where an army would be one blot, and from near, where they would hide the sprites.
func (r *renderer) iconSize(kind *rules.Unit, commander bool) float32 {
	size := 11 + 1.5*float32(kind.Tier) + min(2.2*max(art.Cells(kind.Radius)-.6, 0), 4)
	switch {
	case commander:
		size = 21
	case !kind.IsBuilding():
		size++
	}
	size *= .8 + .2*f32.Ramp(r.zoom, 2.5, 9) - .12*f32.Ramp(r.zoom, 10, iconsFrom)
	if kind.IsBuilding() && !kind.OnSpot {
		// Buildings stand side by side, so their icons keep to their footprints while they can still be made out.
		size = min(1.2*size, max(2*art.Cells(kind.Radius)*r.zoom, 7))
	}
	return size * r.density
}

// drawIcons draws the strategic icons, the most urgent on top, and the blips at any zoom.
func (r *renderer) drawIcons() {
	r.drawBlips()
	opacity := f32.Ramp(r.zoom, iconsFrom, iconsFull)
	if opacity == 0 {
		return
	}
	for _, g := range r.scene.ghosts {
		if t, at := &r.types[g.Type], r.pixel(art.VecOf(g.Pos)); r.shows(at, t.iconSize) {
			tint := faded(greyed(r.tints[g.Owner], .35), opacity*.8)
			r.sprites.icon(&t.icon, at, t.iconSize, &tint, r.highlight.to(g.ID).border())
		}
	}
	var finished, unfinished [order.MaxSeats]sheet.Tint
	for seat, tint := range r.tints {
		finished[seat], unfinished[seat] = faded(tint, opacity), faded(greyed(tint, .55), opacity)
	}
	commander := r.scene.rules.Commander
	draw := func(locomotion rules.Locomotion, commanders bool) {
		for i := range r.visible[locomotion] {
			if f := &r.visible[locomotion][i]; (f.typeID == commander) == commanders {
				t, tint := &r.types[f.typeID], &finished[f.owner]
				if f.unfinished {
					tint = &unfinished[f.owner]
				}
				r.sprites.icon(&t.icon, f.at, t.iconSize, tint, f.highlight.border())
			}
		}
	}
	draw(rules.Static, false)
	draw(rules.Driving, false)
	draw(rules.Flying, false)
	draw(r.scene.rules.Type(commander).Locomotion, true)
}

func (r *renderer) drawBlips() {
	size := r.density * (8.5 + 4*f32.Ramp(r.zoom, 3, 30))
	for i := range r.scene.blips {
		a := &r.scene.blips[i]
		if at := r.pixel(a.pos(r.fraction)); r.shows(at, size) {
			frame, tint := regionOf(r.sprites.source.atlas.Blips[a.locomotion], size), faded(greyed(r.tints[a.owner], .15), .85)
			r.sprites.icon(&frame, at, size, &tint, r.highlight.to(a.id).border())
		}
	}
}

const (
	hurtShows   = 2 * fixed.Second // for how long a hit shows a unit's bar
	hurtZoom    = 22               // from which it does
	fewSelected = 12               // up to which even the unhurt show theirs
)

func (r *renderer) drawBars(all bool) {
	unhurtToo := all || r.highlight.count <= fewSelected
	for _, visible := range r.visible {
		for i := range visible {
			f := &visible[i]
			if !f.hasBar && !unhurtToo && f.highlight&hovered == 0 {
				continue
			}
			if f.countdown > 0 {
				r.drawCountdown(f)
			}
			if health := r.showsHealth(f, all); health || r.zoom >= iconsFrom && f.busy() {
				r.drawBarsOf(f, health)
			}
		}
	}
}

// showsHealth keeps bars few, so that they do not hide the battle.
func (r *renderer) showsHealth(f *visibleUnit, all bool) bool {
	switch {
	case f.highlight&hovered != 0:
		return true
	case f.health == 1:
		return r.zoom >= iconsFrom && (all || f.highlight != 0 && r.highlight.count <= fewSelected)
	}
	return all || f.highlight != 0 || r.zoom >= hurtZoom && r.scene.tick-f.hurtAt < hurtShows
}

func round(x float32) float32 { return float32(math.Floor(float64(x) + .5)) }

func (r *renderer) drawBarsOf(f *visibleUnit, health bool) {
	t := &r.types[f.typeID]
	half, above := t.radius*.8, t.radius*1.2+r.scale*.14
	if f.locomotion == rules.Static {
		half, above = t.radius*.62, t.radius
	}
	if r.zoom < iconsFrom {
		above = max(above*t.opacity, t.iconSize*.56)
	}
	// Bars this thin are only sharp on whole pixels.
	half, thickness := round(max(half, 6*r.density)), round(r.density*(2+2*f32.Ramp(r.zoom, 18, 56)))
	at := art.Vec{X: round(f.at.X), Y: round(f.at.Y-above) - 1 - thickness/2}
	bar := func(filled float32, tint sheet.Tint) {
		r.marks.box(at, east, art.Vec{X: half + .5, Y: thickness/2 + .5}, 0, 0, sheet.Tint{.05, .06, .07, .8})
		middle := art.Vec{X: at.X - half*(1-filled), Y: at.Y}
		r.marks.box(middle, east, art.Vec{X: half * filled, Y: thickness / 2}, 0, 0, tint)
		at.Y -= thickness + 2
	}
	if f.now.built < 1 {
		bar(f.now.built, toneTints[ToneBuild])
		return
	}
	if health {
		bar(f.health, healthTint(f.health))
	}
	if t.kind.Shield.Strength > 0 {
		bar(f.shield, toneTints[ToneShield])
	}
	if f.now.progress > 0 {
		bar(f32.Mix(f.before.progress, f.now.progress, r.fraction), toneTints[ToneBuild])
	}
}

// healthTint runs from green through yellow to red.
func healthTint(health float32) sheet.Tint {
	good := f32.Ramp(health, .5, .85)
	return sheet.Tint{f32.Mix(1, .36, good), f32.Mix(.24, .9, f32.Ramp(health, .15, .55)), f32.Mix(.18, .42, good), 1}
}

// drawCountdown closes a ring on a unit once a second, until it destroys itself.
func (r *renderer) drawCountdown(f *visibleUnit) {
	left := (float32(f.countdown%fixed.Second) + 1 - r.fraction) * tickSeconds
	radius := max(r.types[f.typeID].radius*1.3, 9*r.density)
	r.marks.ring(f.at, radius*(1+left), 2*r.density, toneTints[ToneAttack].Times(1-left*.7))
}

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

// drawDots draws all that is known, at so many pixels per cell and with dots of at least the given radius.
func (r *renderer) drawDots(scale, least float32) {
	type dotShape struct{ half, corner float32 }
	var shapes [rules.MaxTypes + 1]dotShape
	for i := range r.scene.rules.Units {
		radius := max(art.Cells(r.scene.rules.Units[i].Radius)*scale, least*1.15)
		shapes[i+1] = dotShape{radius, radius}
		if r.scene.rules.Units[i].IsBuilding() {
			shapes[i+1] = dotShape{max(radius, least*1.5), 0}
		}
	}
	dot := func(pos art.Vec, kind rules.TypeID, tint sheet.Tint) {
		shape := shapes[kind]
		r.marks.box(pos.Times(scale), east, art.Square(shape.half), shape.corner, 0, tint)
	}
	for _, g := range r.scene.ghosts {
		dot(art.VecOf(g.Pos), g.Type, greyed(r.tints[g.Owner], .3))
	}
	for i := range r.scene.blips {
		a := &r.scene.blips[i]
		r.marks.disc(a.now.pos.Times(scale), least, greyed(r.tints[a.owner], .15))
	}
	for i := range r.scene.units {
		a := &r.scene.units[i]
		dot(a.now.pos, a.typeID, r.tints[a.owner])
	}
	for i := range r.scene.units {
		if a := &r.scene.units[i]; a.typeID == r.scene.rules.Commander {
			r.marks.disc(a.now.pos.Times(scale), least*3.4, toneTints[ToneNeutral])
			r.marks.disc(a.now.pos.Times(scale), least*2.2, r.tints[a.owner])
		}
	}
}
