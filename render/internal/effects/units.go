package effects

import (
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// body is what the effects need to know of a type, apart from its weapon.
type body struct {
	locomotion rules.Locomotion
	radius     float32
	smokesAt   int32 // health
	walks      bool
	contrails  bool
	shielded   bool
}

func bodyOf(u *rules.Unit, walks bool) body {
	return body{
		locomotion: u.Locomotion, radius: cells(u.Radius), smokesAt: u.Health / 2, shielded: u.Shield.Strength > 0,
		walks:     walks,
		contrails: u.Flies() && !u.Hovers,
	}
}

// followUnits makes what units give off by being there: tracks, smoke, beams of work and shields.
func (e *Effects) followUnits(frame *view.Frame) {
	for i := range frame.Units {
		u := &frame.Units[i]
		b := &e.bodies[u.Type]
		if u.Built < view.Full {
			e.sites[u.Pos] = b.radius
			continue
		}
		if b.shielded && u.Shield > 0 {
			e.keepBubble(u)
		}
		if u.Flags&(view.Building|view.Reclaiming) != 0 && b.locomotion != rules.Static {
			e.work(u)
		}
		if u.Speed == 0 && u.Health >= b.smokesAt || !e.detailed(vecOf(u.Pos)) {
			continue
		}
		// Each unit has its own beat, which spreads the work over the ticks.
		beat := int(frame.Tick) + int(u.ID.Slot())
		if u.Health < b.smokesAt {
			e.smoulder(u, b)
		}
		switch {
		case u.Speed == 0:
		case b.contrails:
			e.contrail(u, b)
		case b.locomotion == rules.Driving:
			e.tread(u, b, beat)
		}
	}
	e.sparkAtWork()
}

// smoulder lets a damaged unit smoke, and one near its end burn.
func (e *Effects) smoulder(u *view.Unit, b *body) {
	d, harm := &e.dice, 1-float32(u.Health)/float32(b.smokesAt)
	step, share := towards(u.Heading).times(cells(u.Speed)), d.Between(0, 1)
	at := vecOf(u.Pos).sub(step.times(1 - share))
	// Always from the same few wounds.
	at = at.add(polar(float32(u.ID.Slot()+int32(d.Between(0, 1+b.radius)))*2.4, 0.45*b.radius))
	grey := f32.Mix(0.42, 0.15, harm)
	if d.chance(0.2 + 0.25*harm + 0.2*b.radius + step.length()) {
		e.add(particle{
			kind: smoke, born: e.start + share*tick, life: d.Between(1.2, 1.8) + 0.4*b.radius, at: at,
			travel: wind.times(1.3 + 0.7*b.radius).add(d.step(0, 0.25)), size: 0.3 + 0.35*b.radius, tint: paint(grey, grey, grey, 0.6),
		})
	}
	if harm > 0.5 && d.chance(0.3+0.3*b.radius) {
		e.flicker(at, 0.16+0.14*b.radius)
	}
}

// flicker adds one tongue of a fire.
func (e *Effects) flicker(at vec, size float32) {
	e.add(particle{
		kind: fireball, born: e.start + e.dice.Between(0, tick), life: e.dice.Between(0.5, 0.8), at: at,
		travel: wind.times(size).add(e.dice.step(0, 0.5*size)), size: size * e.dice.Between(0.8, 1.2), tint: sootColour.Times(0.5),
	})
}

func (e *Effects) contrail(u *view.Unit, b *body) {
	ahead := towards(u.Heading)
	step := ahead.times(cells(u.Speed))
	for _, side := range [...]float32{-0.8, 0.8} {
		tip := vecOf(u.Pos).add(ahead.right().times(side * b.radius)).sub(ahead.times(0.5 * b.radius))
		e.add(particle{kind: trail, born: e.start, life: 0.6, at: tip.sub(step), travel: step, size: 0.09, tint: paint(0.95, 0.97, 1, 0.3)})
	}
}

// track is where a unit's track marks end.
type track struct {
	id   order.UnitID
	at   vec
	tick fixed.Tick
}

// trackEnd returns where a unit's marks ended just now, or else the guess, and moves that end up
// to the unit. A unit that is jostled does not move the way it faces, so the guess alone leaves gaps.
func (e *Effects) trackEnd(u *view.Unit, guess vec) vec {
	slot := int(u.ID.Slot())
	if slot >= len(e.tracks) {
		e.tracks = append(e.tracks, make([]track, slot+1-len(e.tracks))...)
	}
	last := e.tracks[slot]
	e.tracks[slot] = track{u.ID, vecOf(u.Pos), e.tick}
	if last.id != u.ID || last.tick != e.tick-treadPeriod {
		return guess
	}
	return last.at
}

// treadPeriod is the number of ticks in one stretch of track marks.
const treadPeriod = 2

// tread leaves the marks of tracks or feet, and raises dust; in water it leaves a wake.
func (e *Effects) tread(u *view.Unit, b *body, beat int) {
	period := treadPeriod
	if b.walks {
		period = int(2 + 2*b.radius)
	}
	// Where there are too many, some units leave no marks at all. Gaps in every track would show more.
	if beat%period != 0 || float32(u.ID.Slot()%16)/16 > 3.2*(0.9-e.fill(trackLayer)) {
		return
	}
	ahead, at := towards(u.Heading), vecOf(u.Pos)
	step, born := ahead.times(cells(u.Speed)*float32(period)), e.start+tick
	switch {
	case e.splashes(u.Pos):
		e.add(particle{kind: ripple, born: born, life: 1.2, at: at, size: 2.3 * b.radius, tint: paint(0.8, 0.9, 0.9, 0.4)})
		return
	case b.walks:
		side := float32(beat/period%2*2-1) * b.radius
		at = at.add(ahead.right().times(side * f32.Mix(0.5, 1, f32.Ease(b.radius, 0.8, 1.8))))
		e.add(particle{kind: footprint, born: born, life: 6 + 8*b.radius, at: at, travel: ahead, size: 0.02 + 0.16*b.radius, tint: e.rut.Times(1.1 + 0.5*b.radius)})
	default:
		from := e.trackEnd(u, at.sub(step))
		e.add(particle{kind: tread, born: born, life: 9, at: from, travel: at.sub(from), size: 0.85 * b.radius, tint: e.rut})
	}
	if e.m.Palette != grid.Temperate && e.fill(floorLayer) < 0.2 && e.dice.chance(2*cells(u.Speed)) {
		e.add(particle{
			kind: haze, born: born, life: 1.2, at: at.sub(ahead.times(b.radius)), travel: wind.times(0.5), size: 1.2 * b.radius, tint: e.dust.Times(0.5),
		})
	}
}
