package render

import (
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// moment is what is blended between two ticks.
type moment struct {
	pos             art.Vec // cells
	heading         fixed.Angle
	aims            [rules.MaxWeapons]fixed.Angle
	altitude        float32
	bank            float32 // radians
	built, progress float32

	travelled, throttle, powered, worked, open float32 // as in art.Pose
}

// actor is a unit or a blip, with the memory that frames lack.
type actor struct {
	id                  order.UnitID
	typeID              rules.TypeID // none for a blip
	locomotion          rules.Locomotion
	owner               order.Seat
	flags               view.Flags
	making              rules.TypeID
	turrets             uint8 // one for each weapon, and one at least
	shots               [rules.MaxWeapons]uint8
	unfinished, notable bool // the latter has something for a bar to show
	before, now         moment

	health, shield float32 // shares of the most
	countdown      fixed.Tick
	hurtAt         fixed.Tick
	firedAt        [rules.MaxWeapons][2]fixed.Tick // by weapon: the last even and odd shot
}

// longAgo is the tick of what never happened.
const longAgo fixed.Tick = -1000

func (m *moment) step(u *view.Unit, kind *rules.Unit) {
	pos := vecOf(u.Pos)
	moved := cells(fixed.Abs(u.Speed))
	turned := float32(m.heading.To(u.Heading)) / float32(max(kind.Turn, 1))
	// Tracks also run while a tank turns on the spot.
	effort := f32.Abs(turned) * cells(kind.Speed) / 2
	if effort < moved {
		effort = moved
	}
	m.travelled += effort
	m.throttle = f32.Mix(m.throttle, f32.Ramp(effort, 0, cells(max(kind.Speed, 1))), .5)
	if kind.Flies() {
		const fullBank = .75
		m.bank = f32.Mix(m.bank, max(-1, min(turned, 1))*fullBank*m.throttle, .3)
	}
	switch {
	case u.Flags&(view.Building|view.Reclaiming) != 0 && kind.IsBuilder() && !kind.Armed():
		m.aims[0] = m.aims[0].Toward(u.WorkAt.Sub(u.Pos).Angle(), 40*fixed.Degree)
	case kind.IsBuilder() && !kind.Armed():
		m.aims[0] = m.aims[0].Toward(u.Heading, 30*fixed.Degree)
	default:
		m.aims = u.Turrets
	}
	if u.Built == view.Full && u.Flags&view.Unpowered == 0 {
		m.powered += tickSeconds
	}
	if u.Flags&view.Building != 0 {
		m.worked += tickSeconds
	}
	m.pos, m.heading, m.altitude = pos, u.Heading, cells(u.Altitude)
	m.built, m.progress = share(u.Built), share(u.Progress)
}

// pos returns where the actor is, a fraction of the way from the last tick to this one.
func (a *actor) pos(fraction float32) art.Vec {
	return art.Vec{X: f32.Mix(a.before.pos.X, a.now.pos.X, fraction), Y: f32.Mix(a.before.pos.Y, a.now.pos.Y, fraction)}
}

// heading returns the way that it faces then.
func (a *actor) heading(fraction float32) art.Vec {
	return turning(a.before.heading, a.now.heading, fraction)
}

// pose returns the state of the actor's parts, a fraction of the way to the given tick.
func (a *actor) pose(tick fixed.Tick, fraction float32) art.Pose {
	from, to := &a.before, &a.now
	pose := art.Pose{
		Heading:   a.heading(fraction),
		Travelled: f32.Mix(from.travelled, to.travelled, fraction), Throttle: f32.Mix(from.throttle, to.throttle, fraction),
		Powered: f32.Mix(from.powered, to.powered, fraction), Worked: f32.Mix(from.worked, to.worked, fraction),
		Open: f32.Mix(from.open, to.open, fraction), Working: to.worked > from.worked,
	}
	const recoilTicks = 4.5
	for weapon := range a.turrets {
		pose.Aims[weapon] = turning(from.aims[weapon], to.aims[weapon], fraction)
		for i, at := range a.firedAt[weapon] {
			if age := float32(tick-at) + fraction; age < recoilTicks {
				pose.Recoil[weapon][i] = (1 - age/recoilTicks) * (1 - age/recoilTicks)
			}
		}
	}
	return pose
}

// busy reports whether it has a bar to show besides that of its health.
func (a *actor) busy() bool {
	return a.now.built < 1 || a.now.progress > 0 || a.shield > 0 && a.shield < 1
}
