package render

import (
	"slices"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/danger"
	"github.com/ackack-rts/ackack/render/internal/effects"
	"github.com/ackack-rts/ackack/render/internal/ground"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// renderer turns a scene into quads, for one view at one moment. It makes no draw call itself.
type renderer struct {
	scene   *scene
	terrain *grid.Map
	tints   [order.MaxSeats]sheet.Tint
	earth   sheet.Tint // of the ground around buildings
	ground  *ground.Ground
	sprites spriteBatch
	marks   markBatch

	corner, size         art.Vec // of the view, in cells and in pixels
	scale, density, zoom float32
	fraction, seconds    float32

	types      []typeView                       // by type id
	visible    [rules.Locomotions][]visibleUnit // the units on the screen, by locomotion
	commanders []visibleUnit                    // of those
	highlight  highlights
	danger     [order.MaxSeats]danger.Level // of each commander
}

// typeView is how a type of unit shows at the current zoom.
type typeView struct {
	*art.Look
	kind          *rules.Unit
	scale         float32 // pixels per cell of its drawing
	radius, reach float32 // pixels: of its body, and of all that is drawn for it
	opacity       float32 // of its sprite
	shade         float32 // the opacity of its shadow, if it is on land
	iconSize      float32
	wash          wash
	whole, icon   region
	parts         []art.Part // nil when it is too small for any to be seen moving
}

// visibleUnit is a unit on the screen. It repeats what most passes ask of the actor, which then need not be fetched.
type visibleUnit struct {
	*actor
	at                 art.Vec // pixels
	highlight          highlight
	typeID             rules.TypeID
	owner              order.Seat
	unfinished, hasBar bool
	damaged            bool
}

// Scales in pixels per cell, from which turrets turn, and from which all parts move and cast shadows.
const coarseScale, fineScale = 18, 26

// Zooms, in interface pixels per cell, between which icons fade in. Half-faded
// ones are hard to read, so the range is short.
const iconsFrom, iconsFull = 12.25, 12

// Widths on the screen, in interface pixels, between which a sprite fades out.
const spriteFull, spriteGone = 9, 7

// Zooms between which sprites come to be washed in their owner's colour, and wrecks to recede.
const washFrom, washFull = 27, 15

// look readies the renderer to measure things in a view.
func (r *renderer) look(v camera.View) {
	r.corner = art.Vec{X: float32(v.Corner.X), Y: float32(v.Corner.Y)}
	r.size = art.Vec{X: float32(v.Width), Y: float32(v.Height)}
	r.scale, r.zoom = float32(v.Scale), float32(v.Zoom())
	r.density = float32(v.Density)
	r.sizeTypes()
}

// set readies the renderer for a drawn frame.
func (r *renderer) set(v camera.View, fraction float32, overlay *Overlay) {
	r.look(v)
	r.fraction, r.seconds = fraction, (float32(r.scene.tick)+fraction)*tickSeconds
	r.highlight.set(overlay)
	r.danger = overlay.Danger

	r.commanders = r.commanders[:0]
	for locomotion := range r.visible {
		r.visible[locomotion] = r.visible[locomotion][:0]
	}
	for i := range r.scene.units {
		a := &r.scene.units[i]
		if at := r.pixel(a.pos(fraction)); r.shows(at, r.types[a.typeID].reach) {
			unit := visibleUnit{a, at, r.highlight.to(a.id), a.typeID, a.owner, a.unfinished, a.hasBar, a.damaged}
			r.visible[a.locomotion] = append(r.visible[a.locomotion], unit)
			if a.typeID == r.scene.rules.Commander {
				r.commanders = append(r.commanders, unit)
			}
		}
	}
}

func (r *renderer) sizeTypes() {
	looks := r.sprites.source.atlas.Looks
	r.types = append(r.types[:0], typeView{})
	for i := range r.scene.rules.Units {
		kind, look := &r.scene.rules.Units[i], &looks[i+1]
		t := typeView{Look: look, kind: kind, scale: r.scale * look.Scale, radius: r.scale * art.Cells(kind.Radius)}
		// What is large shows enough of its livery, and has more to lose.
		faintness := f32.Mix(.3, 1, f32.Ramp(t.radius/r.density, 16, 9)) * f32.Ramp(r.zoom, washFrom, washFull)
		t.wash = wash(fullWash * faintness)
		if kind.Drives() {
			t.scale *= 1 + .22*faintness // for what its rim takes away
		}
		t.iconSize = r.iconSize(kind, rules.TypeID(i+1) == r.scene.rules.Commander)
		t.reach = max(t.scale*look.Reach*1.5+r.scale*(1+art.Cells(kind.Altitude+kind.Height)*art.ShadowSlant), t.iconSize)
		if kind.Drives() { // they come in thousands, so a wide margin would be costly
			t.reach = max(t.scale*(look.Reach*1.2+look.Top*art.ShadowSlant)+r.scale*.25, t.iconSize)
		}
		if rules.TypeID(i+1) == r.scene.rules.Commander {
			t.reach = max(t.reach, r.alarmRadius(&t)*alarmSpread)
		}
		switch {
		case r.scale < coarseScale || r.zoom < iconsFull && !kind.IsBuilding():
		case r.scale < fineScale:
			t.parts = look.Coarse
		default:
			t.parts = look.Parts
		}
		// No sprite goes before its icon has come.
		t.opacity = max(f32.Ramp(2*t.radius/r.density, spriteGone, spriteFull), f32.Ramp(r.zoom, iconsFull-2.5, iconsFull-1))
		if kind.Drives() && r.zoom <= iconsFull && 2*t.radius <= t.iconSize {
			t.opacity = 0 // its icon hides it
		}
		t.shade = f32.Ramp(t.radius/r.density, 8.5, 10.5)
		t.whole, t.icon = regionOf(look.Whole, t.scale), regionOf(look.Icon, t.iconSize)
		r.types = append(r.types, t)
	}
}

// pixel returns where a place, in cells, is drawn.
func (r *renderer) pixel(p art.Vec) art.Vec { return p.Sub(r.corner).Times(r.scale) }

// shows reports whether anything within reach pixels of at is on the screen.
func (r *renderer) shows(at art.Vec, reach float32) bool {
	return at.X > -reach && at.Y > -reach && at.X < r.size.X+reach && at.Y < r.size.Y+reach
}

// mayCross reports whether a line may come within reach pixels of the screen.
func (r *renderer) mayCross(from, to art.Vec, reach float32) bool {
	return (from.X > -reach || to.X > -reach) && (from.Y > -reach || to.Y > -reach) &&
		(from.X < r.size.X+reach || to.X < r.size.X+reach) && (from.Y < r.size.Y+reach || to.Y < r.size.Y+reach)
}

// fogDimming is how much darker a remembered thing is than one in sight.
const fogDimming = .45

// skyLight and skyHaze brighten and pale the team colour of aircraft.
const skyLight, skyHaze = 1.15, .16

// sunkOpacity lets the water show over a wreck that lies in it.
const sunkOpacity = .62

// drawWrecks leaves out those of aircraft that are still falling.
func (r *renderer) drawWrecks(falling []effects.Fall) {
	// From afar their pale specks would drown the living.
	strength := 1 - .45*f32.Ramp(r.zoom, washFrom, washFull)
	for i := range r.scene.wrecks {
		w := &r.scene.wrecks[i]
		t, pos := &r.types[w.Type], art.VecOf(w.Pos)
		// With no icon to replace them, wrecks stay until they are specks.
		opacity := strength * f32.Ramp(t.radius/r.density, 2, 3.5)
		if t.kind.OnSpot {
			opacity *= f32.Ramp(r.zoom, 8, 11) // it would hide the mark of a free spot
		}
		if at := r.pixel(pos); opacity > 0 && r.shows(at, t.reach) {
			if t.kind.Flies() && slices.ContainsFunc(falling, func(f effects.Fall) bool { return f.Wreck == w.ID }) {
				continue
			}
			whole := float32(t.kind.Cost.Mass) * float32(r.scene.rules.WreckPercent) / 100
			opacity *= .45 + .55*f32.Ramp(float32(w.Mass), 0, max(whole*.6, 1))
			if under := r.terrain.At(grid.CellAt(w.Pos)); under == grid.Shallows || under == grid.Water {
				opacity *= sunkOpacity
			}
			here := placeAt(at, direction(w.Heading), t.scale)
			dim := (r.ground.Light(placeOf(pos)) - 1) * fogDimming
			r.sprites.sprite(t.Wreck, &here, &style{tint: sheet.Tint{3: opacity}, power: dim})
		}
	}
}

// drawShadows draws those that fall on the ground from what stands on it, and the earth that buildings have bared.
func (r *renderer) drawShadows() {
	for _, f := range r.visible[rules.Static] {
		if t := &r.types[f.typeID]; t.parts != nil {
			// A building's shadow lies to its south-east, so this is moved back.
			here := placeAt(f.at, east, t.scale*(1.08+.24/t.Radius)).elevated(-.5 * t.scale)
			r.sprites.sprite(t.GroundShadow(f.heading(1)), &here, &style{tint: r.earth, mode: apron})
		}
	}
	for _, f := range r.visible[rules.Static] {
		if t := &r.types[f.typeID]; t.opacity > 0 {
			r.sprites.shadow(t.GroundShadow(f.heading(1)), placeAt(f.at, east, t.scale), t.opacity*f.now.built*f.now.built)
		}
	}
	for i := range r.visible[rules.Driving] {
		f := &r.visible[rules.Driving][i]
		if t := &r.types[f.typeID]; t.shade > 0 {
			// Larger than the hull, so that it also darkens the ground on the sunny side.
			here := placeAt(f.at.Shadow(t.Top*.6*t.scale), f.heading(r.fraction), t.scale*1.1)
			r.sprites.shadow(t.Shadow, here, t.shade*f.now.built)
		}
	}
}

// drawSurface draws buildings and land units.
func (r *renderer) drawSurface() {
	r.drawGhosts()
	for _, f := range r.visible[rules.Static] {
		r.drawUnit(&f, lowParts)
		r.drawProduct(f)
	}
	// Tall units stand over small ones.
	for _, tall := range [...]bool{false, true} {
		for i := range r.visible[rules.Driving] {
			if f := &r.visible[rules.Driving][i]; (r.types[f.typeID].Top > 1) == tall {
				r.drawUnit(f, allParts)
			}
		}
	}
	for _, f := range r.visible[rules.Static] {
		if r.types[f.typeID].kind.IsFactory() {
			r.drawUnit(&f, overheadParts)
		}
	}
}

func (r *renderer) drawUnit(f *visibleUnit, which layer) {
	t := &r.types[f.typeID]
	if t.opacity == 0 {
		return
	}
	var st style
	r.styleUnit(&st, f.actor)
	st.tint[3], st.wash = t.opacity, t.wash
	if t.parts == nil && f.locomotion == rules.Driving { // what a screen can hold most of
		here := transform{f.at, f.heading(r.fraction), t.scale, 1, east}
		r.sprites.region(&t.whole, &here, &st)
		return
	}
	var pose art.Pose
	if t.parts == nil {
		pose.Heading = f.heading(r.fraction)
	} else {
		pose = f.pose(r.scene.tick, r.fraction)
		if f.locomotion == rules.Static {
			st.power *= 1 + .14*art.Facing(pose.Powered*2.6).Y
		}
	}
	here := placeAt(f.at, pose.Heading, t.scale)
	if f.locomotion == rules.Flying {
		here = r.inFlight(*f, here)
		near := 1 - float32(t.wash)/fullWash // from afar, whose it is matters more
		for i := range 3 {
			st.tint[i] = f32.Mix(st.tint[i], st.tint[i]*skyLight+skyHaze, near)
		}
	}
	r.drawModel(t, &pose, &here, &st, which)
}

// drawModel draws a type in as much detail as can be seen.
func (r *renderer) drawModel(t *typeView, pose *art.Pose, here *transform, st *style, which layer) {
	if t.parts != nil {
		r.sprites.machine(t.parts, pose, here, st, which)
	} else if which&lowParts != 0 {
		r.sprites.region(&t.whole, here, st)
		r.sprites.shade(t.Shades, *here, st)
	}
}

// nearestAircraft is the most by which one is enlarged.
const nearestAircraft = 1.24

// inFlight banks an aircraft, and enlarges it for being nearer to the eye.
func (r *renderer) inFlight(f visibleUnit, here transform) transform {
	here.roll = art.Facing(f32.Mix(f.before.bank, f.now.bank, r.fraction))
	here.scale *= min(1+.04*f32.Mix(f.before.altitude, f.now.altitude, r.fraction), nearestAircraft)
	return here
}

// styleUnit gives a zero style the look of an actor.
func (r *renderer) styleUnit(st *style, a *actor) {
	st.tint, st.power = r.tints[a.owner], 1
	if a.now.built < 1 {
		st.mode, st.amount = unbuilt, f32.Mix(a.before.built, a.now.built, r.fraction)
		return
	}
	if a.health < .8 {
		st.amount = 1 - a.health/.8
	}
	if a.flags&view.Unpowered != 0 {
		st.power = 0
	}
	if a.hurtAt == r.scene.tick {
		// Large things are hit all the time, and would flicker.
		flash := (1 - r.fraction) * min(.25/art.Cells(r.types[a.typeID].kind.Radius), .5)
		st.tint = whitened(st.tint, flash)
	}
}

// drawProduct draws the unit that grows in a factory, or the upgrade that grows over a building.
func (r *renderer) drawProduct(f visibleUnit) {
	if f.making == rules.NoType || f.now.progress == 0 || r.types[f.making].opacity == 0 {
		return
	}
	t := &r.types[f.making]
	door := f.heading(1).Right()
	pose := art.Resting(door, door)
	if t.kind.IsBuilding() {
		pose = f.pose(r.scene.tick, r.fraction)
	}
	built := f32.Mix(f.before.progress, f.now.progress, r.fraction)
	st := style{tint: faded(r.tints[f.owner], t.opacity), mode: unbuilt, amount: built, power: 1}
	here := placeAt(f.at, pose.Heading, t.scale)
	r.drawModel(t, &pose, &here, &st, allParts)
}

// drawGhosts draws the enemy's buildings as they were last seen: still, and with their lamps out.
func (r *renderer) drawGhosts() {
	for _, g := range r.scene.ghosts {
		t, at := &r.types[g.Type], r.pixel(art.VecOf(g.Pos))
		if t.opacity == 0 || !r.shows(at, t.reach) {
			continue
		}
		st := style{tint: faded(greyed(r.tints[g.Owner], .3), t.opacity), power: -fogDimming, wash: t.wash}
		if g.Built < view.Full {
			st.mode, st.amount = unbuilt, share(g.Built)
		}
		pose := art.Resting(direction(g.Heading), south)
		here := placeAt(at, pose.Heading, t.scale)
		r.drawModel(t, &pose, &here, &st, allParts)
	}
}

// drawSky draws aircraft, flying or falling, above their shadows.
func (r *renderer) drawSky(falling []effects.Fall) {
	for _, f := range r.visible[rules.Flying] {
		if t := &r.types[f.typeID]; t.opacity > 0 {
			here := r.inFlight(f, placeAt(f.at, f.heading(r.fraction), t.scale))
			here.scale = t.scale * .95
			here = here.elevated((.2 + f32.Mix(f.before.altitude, f.now.altitude, r.fraction)) * r.scale)
			r.sprites.shadow(t.Shadow, here, t.opacity*.8)
		}
	}
	for _, fall := range falling {
		t, at := &r.types[fall.Type], r.pixel(fall.At)
		if t.opacity == 0 || !r.shows(at, t.reach) {
			continue
		}
		heading := art.Facing(fall.Heading)
		here := placeAt(at, heading, t.scale)
		r.sprites.shadow(t.Shadow, here.elevated(fall.Altitude*r.scale), t.opacity*.8)
		st := style{tint: faded(greyed(r.tints[fall.Owner], .4), t.opacity), amount: 1, power: -.25}
		pose := art.Resting(heading, heading)
		r.drawModel(t, &pose, &here, &st, allParts)
	}
	for _, f := range r.visible[rules.Flying] {
		r.drawAircraftHalo(f)
		r.drawUnit(&f, allParts)
	}
}

// drawAircraftHalo darkens what lies close under an aircraft, to set it off from the units that it flies over.
func (r *renderer) drawAircraftHalo(f visibleUnit) {
	if t := &r.types[f.typeID]; t.parts != nil {
		const spread, depth = 1.1, .55 // any more, and it runs together with the shadow on the ground
		here := r.inFlight(f, placeAt(f.at, f.heading(r.fraction), t.scale*spread)).elevated(.12 * r.scale)
		r.sprites.shadow(t.Shadow, here, depth*f.now.built)
	}
}
