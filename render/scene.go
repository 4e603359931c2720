package render

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/internal/art"
	"github.com/ackack-rts/ackack/internal/f32"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const tickSeconds = 1 / float32(fixed.Second)

// moment is what is blended between two ticks.
type moment struct {
	pos             art.Vec // cells
	heading, aim    fixed.Angle
	altitude        float32
	bank            float32 // radians
	built, progress float32

	travelled, throttle, powered, worked, open float32 // as in art.Pose
}

// actor is a unit or a blip, with the memory that frames lack.
type actor struct {
	id                  order.UnitID
	typeID              rules.TypeID // none for a blip
	class               rules.Class
	owner               order.Seat
	flags               view.Flags
	making              rules.TypeID
	shots               uint8
	unfinished, notable bool // the latter has something for a bar to show
	before, now         moment

	health, shield float32 // shares of the most
	countdown      fixed.Tick
	firedAt        [2]fixed.Tick // the last even and odd shot
	hurtAt         fixed.Tick
}

// longAgo is the tick of what never happened.
const longAgo fixed.Tick = -1000

// scene is the last two frames, reduced to what drawing needs. It uses no graphics.
type scene struct {
	rules  *rules.Rules
	tick   fixed.Tick
	seat   order.Seat
	units  []actor // by rising slot, as are blips
	blips  []actor
	places []int32 // in units, by slot; those of the dead are left over
	ghosts []view.Ghost
	wrecks []view.Wreck

	spareUnits, spareBlips []actor
	leaving                []art.Vec // where units are rolling out of factories
}

func cells(d fixed.Dist) float32 { return float32(d) / float32(fixed.Cell) }
func vecOf(v fixed.Vec) art.Vec  { return art.Vec{X: cells(v.X), Y: cells(v.Y)} }
func share(s view.Share) float32 { return float32(s) / float32(view.Full) }

func placeOf(v art.Vec) camera.Place { return camera.Place{X: float64(v.X), Y: float64(v.Y)} }

// compass has the directions of the angles whose low byte is zero.
var compass = func() (all [256]art.Vec) {
	for i := range all {
		const length = 1 << 14
		v := fixed.Angle(i << 8).Vec(length)
		all[i] = art.Vec{X: float32(v.X) / length, Y: float32(v.Y) / length}
	}
	return all
}()

// direction returns the unit vector of an angle, right to a part in 2,000.
func direction(a fixed.Angle) art.Vec {
	v, rest := compass[a>>8], float32(a&0xff)*(2*math.Pi/(1<<16))
	return art.Vec{X: v.X - v.Y*rest, Y: v.Y + v.X*rest}
}

// maxGap is how many ticks may be missing between two frames before nothing is blended across the gap.
const maxGap = 5

func (s *scene) advance(f *view.Frame) {
	if f.Tick < s.tick || f.Tick > s.tick+maxGap {
		s.units, s.blips = s.units[:0], s.blips[:0]
	}
	s.tick, s.seat = f.Tick, f.Seat
	s.ghosts, s.wrecks = append(s.ghosts[:0], f.Ghosts...), append(s.wrecks[:0], f.Wrecks...)
	s.leaving = s.leaving[:0]
	for i := range f.Units {
		if f.Units[i].Flags&view.RollingOut != 0 {
			s.leaving = append(s.leaving, vecOf(f.Units[i].Pos))
		}
	}

	earlier := cursor(s.units)
	s.units, s.spareUnits = resized(s.spareUnits, len(f.Units)), s.units
	if n := len(f.Units); n > 0 {
		slots := int(f.Units[n-1].ID.Slot()) + 1
		s.places = slices.Grow(s.places[:0], slots)[:slots]
	}
	for i := range f.Units {
		s.places[f.Units[i].ID.Slot()] = int32(i)
		s.follow(&s.units[i], earlier.seek(f.Units[i].ID), &f.Units[i], f)
	}
	earlier = s.blips
	s.blips, s.spareBlips = resized(s.spareBlips, len(f.Blips)), s.blips
	for i, blip := range f.Blips {
		now := moment{pos: vecOf(blip.Pos)}
		s.blips[i] = actor{id: blip.ID, class: blip.Class, owner: blip.Owner, before: now, now: now}
		if last := earlier.seek(blip.ID); last != nil {
			s.blips[i].before = last.now
		}
	}
	for i := range f.Events {
		if e := &f.Events[i]; e.Kind == view.Fired {
			if a := s.unit(e.Unit); a != nil {
				a.firedAt[a.shots%2] = f.Tick
				a.shots++
			}
		}
	}
}

func resized(list []actor, n int) []actor { return slices.Grow(list[:0], n)[:n] }

// cursor walks a list of actors once, for ids that are asked for by rising slot.
type cursor []actor

func (c *cursor) seek(id order.UnitID) *actor {
	for len(*c) > 0 && (*c)[0].id.Slot() < id.Slot() {
		*c = (*c)[1:]
	}
	if len(*c) > 0 && (*c)[0].id == id {
		return &(*c)[0]
	}
	return nil
}

// unit returns the actor of a unit in sight, or nil.
func (s *scene) unit(id order.UnitID) *actor {
	if slot := int(id.Slot()); slot < len(s.places) {
		if i := int(s.places[slot]); i < len(s.units) && s.units[i].id == id {
			return &s.units[i]
		}
	}
	return nil
}

// follow makes a the actor of u, carrying on from last if it was seen a tick ago.
func (s *scene) follow(a, last *actor, u *view.Unit, f *view.Frame) {
	kind := s.rules.Type(u.Type)
	if last != nil {
		*a = *last
	} else {
		// Starting the clocks apart keeps a row of buildings from moving in step.
		offset := float32(u.ID%61) * 1.37
		*a = actor{id: u.ID, firedAt: [2]fixed.Tick{longAgo, longAgo}, hurtAt: longAgo}
		a.now = moment{pos: vecOf(u.Pos), heading: u.Heading, aim: u.Turret, powered: offset, travelled: offset}
	}
	health := float32(u.Health) / float32(kind.Health)
	if health < a.health && u.Type == a.typeID {
		a.hurtAt = f.Tick
	}
	a.typeID, a.class, a.owner, a.flags, a.countdown = u.Type, kind.Class, u.Owner, u.Flags, u.Countdown
	a.health, a.shield = health, float32(u.Shield)/float32(max(kind.Shield.Strength, 1))
	a.making = rules.NoType
	if queue := f.QueueOf(u); len(queue) > 0 {
		a.making = queue[0].Type
	}

	a.before = a.now
	a.now.step(u, kind)
	if kind.IsFactory() {
		a.now.open = max(0, min(a.now.open+s.doorSpeed(a, kind), 1))
	}
	if last == nil {
		a.before = a.now
	}
	if a.now.progress < a.before.progress {
		a.before.progress = a.now.progress
	}
	a.unfinished, a.notable = u.Built < view.Full, a.health < 1 || a.countdown > 0 || a.busy()
}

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
	if kind.Class == rules.Air {
		const fullBank = .75
		m.bank = f32.Mix(m.bank, max(-1, min(turned, 1))*fullBank*m.throttle, .3)
	}
	switch {
	case u.Flags&(view.Building|view.Reclaiming) != 0 && kind.IsBuilder() && !kind.Armed():
		m.aim = m.aim.Toward(u.WorkAt.Sub(u.Pos).Angle(), 40*fixed.Degree)
	case kind.IsBuilder() && !kind.Armed():
		m.aim = m.aim.Toward(u.Heading, 30*fixed.Degree)
	default:
		m.aim = u.Turret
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

// doorSpeed opens a factory for a unit that is nearly done or on its way out.
func (s *scene) doorSpeed(factory *actor, kind *rules.Unit) float32 {
	const opening, closing = .25, -.12
	if factory.now.progress > .95 && factory.making != kind.Upgrade {
		return opening
	}
	reach := cells(kind.Radius) + 1
	for _, p := range s.leaving {
		if d := p.Sub(factory.now.pos); max(d.X, -d.X, d.Y, -d.Y) < reach {
			return opening
		}
	}
	return closing
}

// pos returns where the actor is, a fraction of the way from the last tick to this one.
func (a *actor) pos(fraction float32) art.Vec {
	return art.Vec{X: f32.Mix(a.before.pos.X, a.now.pos.X, fraction), Y: f32.Mix(a.before.pos.Y, a.now.pos.Y, fraction)}
}

// heading returns the way that it faces then.
func (a *actor) heading(fraction float32) art.Vec {
	return turning(a.before.heading, a.now.heading, fraction)
}

func turning(from, to fixed.Angle, fraction float32) art.Vec {
	return direction(from + fixed.Angle(int32(float32(from.To(to))*fraction)))
}

// pose returns the state of the actor's parts, a fraction of the way to the given tick.
func (a *actor) pose(tick fixed.Tick, fraction float32) art.Pose {
	from, to := &a.before, &a.now
	pose := art.Pose{
		Heading: a.heading(fraction), Aim: turning(from.aim, to.aim, fraction),
		Travelled: f32.Mix(from.travelled, to.travelled, fraction), Throttle: f32.Mix(from.throttle, to.throttle, fraction),
		Powered: f32.Mix(from.powered, to.powered, fraction), Worked: f32.Mix(from.worked, to.worked, fraction),
		Open: f32.Mix(from.open, to.open, fraction), Working: to.worked > from.worked,
	}
	const recoilTicks = 4.5
	for i, at := range a.firedAt {
		if age := float32(tick-at) + fraction; age < recoilTicks {
			pose.Recoil[i] = (1 - age/recoilTicks) * (1 - age/recoilTicks)
		}
	}
	return pose
}
