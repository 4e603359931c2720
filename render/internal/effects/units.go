package effects

import (
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// traits is what the effects need to know of a type, apart from its weapon.
type traits struct {
	locomotion rules.Locomotion
	radius     float32
	smokesAt   int32 // health
	walks      bool
	contrails  bool
	shielded   bool
}

// followUnits makes what units give off by being there: tracks, smoke, beams of work and shields.
func (e *Effects) followUnits(frame *view.Frame) {
	for i := range frame.Units {
		u := &frame.Units[i]
		b := &e.traits[u.Type]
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
		if u.Speed == 0 && u.Health >= b.smokesAt || !e.detailed(art.VecOf(u.Pos)) {
			continue
		}
		// Each unit has its own phase, which spreads the work over the ticks.
		phase := int(frame.Tick) + int(u.ID.Slot())
		if u.Health < b.smokesAt {
			e.smoulder(u, b)
		}
		switch {
		case u.Speed == 0:
		case b.contrails:
			e.contrail(u, b)
		case b.locomotion == rules.Driving:
			e.tread(u, b, phase)
		}
	}
	e.sparkAtWork()
}

// smoulder lets a damaged unit smoke, and one near its end burn.
func (e *Effects) smoulder(u *view.Unit, b *traits) {
	harm := 1 - float32(u.Health)/float32(b.smokesAt)
	step := towards(u.Heading).Times(art.Cells(u.Speed))
	share := e.roll(0, 1)
	at := art.VecOf(u.Pos).Sub(step.Times(1 - share))
	// Always from the same few wounds.
	at = at.Add(art.Polar(float32(u.ID.Slot()+int32(e.roll(0, 1+b.radius)))*2.4, 0.45*b.radius))
	grey := f32.Mix(0.42, 0.15, harm)
	if e.chance(0.2 + 0.25*harm + 0.2*b.radius + step.Len()) {
		e.emit(smoke, e.start+share*tick, e.roll(1.2, 1.8)+0.4*b.radius, at,
			wind.Times(1.3+0.7*b.radius).Add(e.scatter(0, 0.25)), 0.3+0.35*b.radius, paint(grey, grey, grey, 0.6))
	}
	if harm > 0.5 && e.chance(0.3+0.3*b.radius) {
		e.flicker(at, 0.16+0.14*b.radius)
	}
}

// flicker adds one tongue of a fire.
func (e *Effects) flicker(at vec, size float32) {
	e.emit(fireball, e.start+e.roll(0, tick), e.roll(0.5, 0.8), at,
		wind.Times(size).Add(e.scatter(0, 0.5*size)), size*e.roll(0.8, 1.2), sootColour.Times(0.5))
}

func (e *Effects) contrail(u *view.Unit, b *traits) {
	ahead := towards(u.Heading)
	step := ahead.Times(art.Cells(u.Speed))
	for _, side := range [...]float32{-0.8, 0.8} {
		tip := art.VecOf(u.Pos).Add(ahead.Right().Times(side * b.radius)).Sub(ahead.Times(0.5 * b.radius))
		e.emit(trail, e.start, 0.6, tip.Sub(step), step, 0.09, paint(0.95, 0.97, 1, 0.3))
	}
}

// track is where a unit's track marks end.
type track struct {
	id   order.UnitID
	at   vec
	tick fixed.Tick
}

// trackEnd returns where a unit's marks ended just now, or else the guess, and moves that end up
// to the unit. A unit that is pushed aside does not move the way it faces, so the guess alone leaves gaps.
func (e *Effects) trackEnd(u *view.Unit, guess vec) vec {
	slot := int(u.ID.Slot())
	if slot >= len(e.tracks) {
		e.tracks = append(e.tracks, make([]track, slot+1-len(e.tracks))...)
	}
	last := e.tracks[slot]
	e.tracks[slot] = track{u.ID, art.VecOf(u.Pos), e.tick}
	if last.id != u.ID || last.tick != e.tick-treadPeriod {
		return guess
	}
	return last.at
}

// treadPeriod is the number of ticks in one stretch of track marks.
const treadPeriod = 2

// tread leaves the marks of tracks or feet, and raises dust; in water it leaves a wake.
func (e *Effects) tread(u *view.Unit, b *traits, phase int) {
	period := treadPeriod
	if b.walks {
		period = int(2 + 2*b.radius)
	}
	// Where there are too many, some units leave no marks at all. Gaps in every track would show more.
	if phase%period != 0 || float32(u.ID.Slot()%16)/16 > 3.2*(0.9-e.fill(trackLayer)) {
		return
	}
	ahead, at := towards(u.Heading), art.VecOf(u.Pos)
	step, born := ahead.Times(art.Cells(u.Speed)*float32(period)), e.start+tick
	switch {
	case e.splashes(u.Pos):
		e.emit(ripple, born, 1.2, at, still, 2.3*b.radius, paint(0.8, 0.9, 0.9, 0.4))
		return
	case b.walks:
		side := float32(phase/period%2*2-1) * b.radius
		at = at.Add(ahead.Right().Times(side * f32.Mix(0.5, 1, f32.Ease(b.radius, 0.8, 1.8))))
		e.emit(footprint, born, 6+8*b.radius, at, ahead, 0.02+0.16*b.radius, e.rut.Times(1.1+0.5*b.radius))
	default:
		from := e.trackEnd(u, at.Sub(step))
		e.emit(tread, born, 9, from, at.Sub(from), 0.85*b.radius, e.rut)
	}
	if e.m.Palette != grid.Temperate && e.fill(floorLayer) < 0.2 && e.chance(2*art.Cells(u.Speed)) {
		e.emit(haze, born, 1.2, at.Sub(ahead.Times(b.radius)), wind.Times(0.5), 1.2*b.radius, e.dust.Times(0.5))
	}
}
