package render

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/internal/effects"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// fogDimming is how much darker a remembered thing is than one in sight.
const fogDimming = .45

// skyLight and skyHaze brighten and pale the team colour of aircraft.
const skyLight, skyHaze = 1.15, .16

// sunkOpacity lets the water show over a wreck that lies in it.
const sunkOpacity = .62

// drawWrecks leaves out those of aircraft that are still falling.
func (s *stage) drawWrecks(falling []effects.Fall) {
	for i := range s.scene.wrecks {
		w := &s.scene.wrecks[i]
		t, pos := &s.types[w.Type], vecOf(w.Pos)
		// With no icon to replace them, wrecks stay until they are specks.
		opacity := f32.Ramp(t.radius/s.density, 2, 3.5)
		if t.kind.OnSpot {
			opacity *= f32.Ramp(s.zoom, 8, 11) // it would hide the mark of a free spot
		}
		if at := s.pixel(pos); opacity > 0 && s.shows(at, t.reach) {
			if t.kind.Flies() && slices.ContainsFunc(falling, func(f effects.Fall) bool { return f.Wreck == w.ID }) {
				continue
			}
			whole := float32(t.kind.Cost.Mass) * float32(s.scene.rules.WreckPercent) / 100
			opacity *= .45 + .55*f32.Ramp(float32(w.Mass), 0, max(whole*.6, 1))
			if under := s.terrain.At(grid.CellAt(w.Pos)); under == grid.Shallows || under == grid.Water {
				opacity *= sunkOpacity
			}
			here := stand(at, direction(w.Heading), t.scale)
			s.brush.sprite(t.Wreck, &here, &style{tint: sheet.Tint{3: opacity}, power: (s.light(placeOf(pos)) - 1) * fogDimming})
		}
	}
}

// drawShadows draws those that fall on the ground from what stands on it, and the earth that buildings have bared.
func (s *stage) drawShadows() {
	for _, f := range s.cast[rules.Static] {
		if t := &s.types[f.typeID]; t.parts != nil {
			// A building's shadow lies to its south-east, so this is moved back.
			here := stand(f.at, east, t.scale*(1.08+.24/t.Radius)).moved(-.5 * t.scale)
			s.brush.sprite(t.Shadow, &here, &style{tint: s.earth, look: apron})
		}
	}
	for _, f := range s.cast[rules.Static] {
		if t := &s.types[f.typeID]; t.opacity > 0 {
			here, shade := stand(f.at, east, t.scale), shadowStyle(t.opacity*f.now.built*f.now.built)
			s.brush.sprite(t.Shadow, &here, &shade)
		}
	}
	for i := range s.cast[rules.Driving] {
		f := &s.cast[rules.Driving][i]
		if t := &s.types[f.typeID]; t.shade > 0 {
			// Larger than the hull, so that it also darkens the ground on the sunny side.
			here := stand(shadowAt(f.at, t.Top*.6*t.scale), f.heading(s.fraction), t.scale*1.1)
			shade := shadowStyle(t.shade * f.now.built)
			s.brush.sprite(t.Shadow, &here, &shade)
		}
	}
}

// drawSurface draws buildings and land units.
func (s *stage) drawSurface() {
	s.drawGhosts()
	for _, f := range s.cast[rules.Static] {
		s.drawFigure(&f, lowParts)
		s.drawProduct(f)
	}
	// Tall units stand over small ones.
	for _, tall := range [...]bool{false, true} {
		for i := range s.cast[rules.Driving] {
			if f := &s.cast[rules.Driving][i]; (s.types[f.typeID].Top > 1) == tall {
				s.drawFigure(f, allParts)
			}
		}
	}
	for _, f := range s.cast[rules.Static] {
		if s.types[f.typeID].kind.IsFactory() {
			s.drawFigure(&f, overheadParts)
		}
	}
}

func (s *stage) drawFigure(f *figure, which layer) {
	t := &s.types[f.typeID]
	if t.opacity == 0 {
		return
	}
	var st style
	s.dress(&st, f.actor)
	st.tint[3] = t.opacity
	if t.parts == nil && f.locomotion == rules.Driving { // what a screen can hold most of
		here := stance{f.at, f.heading(s.fraction), t.scale, 1, east}
		s.brush.cutout(&t.whole, &here, &st)
		return
	}
	var pose art.Pose
	if t.parts == nil {
		pose.Heading = f.heading(s.fraction)
	} else {
		pose = f.pose(s.scene.tick, s.fraction)
		if f.locomotion == rules.Static {
			st.power *= 1 + .14*art.Facing(pose.Powered*2.6).Y
		}
	}
	here := stand(f.at, pose.Heading, t.scale)
	if f.locomotion == rules.Flying {
		here = s.inFlight(*f, here)
		st.tint[0], st.tint[1], st.tint[2] = st.tint[0]*skyLight+skyHaze, st.tint[1]*skyLight+skyHaze, st.tint[2]*skyLight+skyHaze
	}
	s.drawModel(t, &pose, &here, &st, which)
}

// drawModel draws a type in as much detail as can be seen.
func (s *stage) drawModel(t *typeView, pose *art.Pose, here *stance, st *style, which layer) {
	if t.parts != nil {
		s.brush.machine(t.parts, pose, here, st, which)
	} else if which&lowParts != 0 {
		s.brush.cutout(&t.whole, here, st)
	}
}

// inFlight banks an aircraft, and enlarges it for being nearer to the eye.
func (s *stage) inFlight(f figure, here stance) stance {
	here.roll = art.Facing(f32.Mix(f.before.bank, f.now.bank, s.fraction))
	here.scale *= 1 + .04*min(f32.Mix(f.before.altitude, f.now.altitude, s.fraction), 6)
	return here
}

// dress gives a zero style the look of an actor.
func (s *stage) dress(st *style, a *actor) {
	st.tint, st.power = s.tints[a.owner], 1
	if a.now.built < 1 {
		st.look, st.amount = rising, f32.Mix(a.before.built, a.now.built, s.fraction)
		return
	}
	if a.health < .8 {
		st.amount = 1 - a.health/.8
	}
	if a.flags&view.Unpowered != 0 {
		st.power = 0
	}
	if a.hurtAt == s.scene.tick {
		// Large things are hit all the time, and would flicker.
		flash := (1 - s.fraction) * min(.25/cells(s.types[a.typeID].kind.Radius), .5)
		st.tint = whitened(st.tint, flash)
	}
}

// drawProduct draws the unit that grows in a factory, or the upgrade that grows over a building.
func (s *stage) drawProduct(f figure) {
	if f.making == rules.NoType || f.now.progress == 0 || s.types[f.making].opacity == 0 {
		return
	}
	t := &s.types[f.making]
	pose := art.Resting(south, south)
	if t.kind.IsBuilding() {
		pose = f.pose(s.scene.tick, s.fraction)
	}
	st := style{tint: s.tints[f.owner], look: rising, amount: f32.Mix(f.before.progress, f.now.progress, s.fraction), power: 1}
	st.tint[3] = t.opacity
	here := stand(f.at, pose.Heading, t.scale)
	s.drawModel(t, &pose, &here, &st, allParts)
}

// drawGhosts draws the enemy's buildings as they were last seen: still, and with their lamps out.
func (s *stage) drawGhosts() {
	pose := art.Resting(east, south)
	for _, g := range s.scene.ghosts {
		t, at := &s.types[g.Type], s.pixel(vecOf(g.Pos))
		if t.opacity == 0 || !s.shows(at, t.reach) {
			continue
		}
		st := style{tint: greyed(s.tints[g.Owner], .3), power: -fogDimming}
		st.tint[3] = t.opacity
		if g.Built < view.Full {
			st.look, st.amount = rising, share(g.Built)
		}
		here := stand(at, east, t.scale)
		s.drawModel(t, &pose, &here, &st, allParts)
	}
}

// drawSky draws aircraft, flying or falling, above their shadows.
func (s *stage) drawSky(falling []effects.Fall) {
	for _, f := range s.cast[rules.Flying] {
		if t := &s.types[f.typeID]; t.opacity > 0 {
			here := s.inFlight(f, stand(f.at, f.heading(s.fraction), t.scale))
			here.scale = t.scale * .95
			here = here.moved((.2 + f32.Mix(f.before.altitude, f.now.altitude, s.fraction)) * s.scale)
			shade := shadowStyle(t.opacity * .8)
			s.brush.sprite(t.Shadow, &here, &shade)
		}
	}
	for _, fall := range falling {
		t, at := &s.types[fall.Type], s.pixel(art.Vec{X: float32(fall.At.X), Y: float32(fall.At.Y)})
		if t.opacity == 0 || !s.shows(at, t.reach) {
			continue
		}
		heading := art.Facing(float32(math.Mod(fall.Heading, 2*math.Pi)))
		here := stand(at, heading, t.scale)
		cast, shade := here.moved(float32(fall.Altitude)*s.scale), shadowStyle(t.opacity*.8)
		s.brush.sprite(t.Shadow, &cast, &shade)
		st := style{tint: greyed(s.tints[fall.Owner], .4), amount: 1, power: -.25}
		st.tint[3] = t.opacity
		pose := art.Resting(heading, heading)
		s.drawModel(t, &pose, &here, &st, allParts)
	}
	for _, f := range s.cast[rules.Flying] {
		s.drawSurround(f)
		s.drawFigure(&f, allParts)
	}
}

// drawSurround darkens what lies close under an aircraft, which would otherwise be lost among the units that it flies over.
func (s *stage) drawSurround(f figure) {
	if t := &s.types[f.typeID]; t.parts != nil {
		spread, depth := float32(1.2), float32(1.1)
		if t.kind.Hovers { // it has no speed to catch the eye
			spread, depth = 1.45, 1.7
		}
		here := s.inFlight(f, stand(f.at, f.heading(s.fraction), t.scale*spread)).moved(.25 * s.scale)
		shade := shadowStyle(depth * f.now.built)
		s.brush.sprite(t.Shadow, &here, &shade)
	}
}
