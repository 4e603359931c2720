package render

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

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
			s.leaving = append(s.leaving, art.VecOf(f.Units[i].Pos))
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
		now := snapshot{pos: art.VecOf(blip.Pos)}
		s.blips[i] = actor{id: blip.ID, locomotion: blip.Locomotion, owner: blip.Owner, before: now, now: now}
		if last := earlier.seek(blip.ID); last != nil {
			s.blips[i].before = last.now
		}
	}
	for i := range f.Events {
		if e := &f.Events[i]; e.Kind == view.Fired {
			if a := s.unit(e.Unit); a != nil {
				a.firedAt[e.Weapon][a.shots[e.Weapon]%2] = f.Tick
				a.shots[e.Weapon]++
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
		*a = actor{id: u.ID, hurtAt: never}
		for i := range a.firedAt {
			a.firedAt[i] = [2]fixed.Tick{never, never}
		}
		a.now = snapshot{pos: art.VecOf(u.Pos), heading: u.Heading, aims: u.Turrets, powered: offset, travelled: offset}
	}
	health := float32(u.Health) / float32(kind.Health)
	if health < a.health && u.Type == a.typeID {
		a.hurtAt = f.Tick
	}
	a.typeID, a.locomotion = u.Type, kind.Locomotion
	a.owner = u.Owner
	a.flags, a.countdown = u.Flags, u.Countdown
	a.health, a.shield = health, float32(u.Shield)/float32(max(kind.Shield.Strength, 1))
	a.turrets = uint8(max(len(kind.Weapons), 1))
	a.making = rules.NoType
	if queue := f.QueueOf(u); len(queue) > 0 {
		a.making = queue[0].Type
	}

	a.before = a.now
	a.now.step(u, kind)
	if kind.IsFactory() {
		a.before.heading = a.now.heading // a door is moved, not swung round
		a.now.open = max(0, min(a.now.open+s.doorSpeed(a, kind), 1))
	}
	if last == nil {
		a.before = a.now
	}
	a.before.progress = f32.Clamp(a.before.progress, 0, a.now.progress)
	a.unfinished = u.Built < view.Full
	a.damaged = u.Health < kind.Health
	if a.unfinished { // its health grows with it, and both are rounded
		a.damaged = a.health < a.now.built-.02
	}
	a.hasBar = a.damaged || a.countdown > 0 || a.busy()
}

// doorSpeed opens a factory for a unit that is nearly done or on its way out.
func (s *scene) doorSpeed(factory *actor, kind *rules.Unit) float32 {
	const opening, closing = .25, -.12
	if factory.now.progress > .95 && factory.making != kind.Upgrade {
		return opening
	}
	reach := art.Cells(kind.Radius) + 1
	for _, p := range s.leaving {
		if d := p.Sub(factory.now.pos); max(d.X, -d.X, d.Y, -d.Y) < reach {
			return opening
		}
	}
	return closing
}

// snapshot is what is blended between two ticks.
type snapshot struct {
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
	id                 order.UnitID
	typeID             rules.TypeID // none for a blip
	locomotion         rules.Locomotion
	owner              order.Seat
	flags              view.Flags
	making             rules.TypeID
	turrets            uint8 // one for each weapon, and one at least
	shots              [rules.MaxWeapons]uint8
	unfinished, hasBar bool // the latter has something for a bar to show
	damaged            bool
	before, now        snapshot

	health, shield float32 // shares of the most
	countdown      fixed.Tick
	hurtAt         fixed.Tick
	firedAt        [rules.MaxWeapons][2]fixed.Tick // by weapon: the last even and odd shot
}

// never is the tick of what never happened.
const never fixed.Tick = -1000

func (m *snapshot) step(u *view.Unit, kind *rules.Unit) {
	turned := float32(m.heading.To(u.Heading)) / float32(max(kind.Turn, 1))
	// Tracks also run while a tank turns on the spot.
	effort := f32.AtLeast(f32.Abs(turned)*art.Cells(kind.Speed)/2, art.Cells(fixed.Abs(u.Speed)))
	m.travelled += effort
	m.throttle = f32.Mix(m.throttle, f32.Ramp(effort, 0, art.Cells(max(kind.Speed, 1))), .5)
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
	m.pos, m.altitude = art.VecOf(u.Pos), art.Cells(u.Altitude)
	m.heading = u.Heading
	m.built, m.progress = share(u.Built), share(u.Progress)
}

// pos returns where the actor is, a fraction of the way from the last tick to this one.
func (a *actor) pos(fraction float32) art.Vec { return a.before.pos.Mix(a.now.pos, fraction) }

// heading returns the way that it faces then.
func (a *actor) heading(fraction float32) art.Vec {
	return mixDirection(a.before.heading, a.now.heading, fraction)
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
		pose.Aims[weapon] = mixDirection(from.aims[weapon], to.aims[weapon], fraction)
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

const tickSeconds = 1 / float32(fixed.Second)

func share(s view.Share) float32 { return float32(s) / float32(view.Full) }

func placeOf(v art.Vec) camera.Place { return camera.Place{X: float64(v.X), Y: float64(v.Y)} }

// directions has the directions of the angles whose low byte is zero.
var directions = func() (all [256]art.Vec) {
	for i := range all {
		const length = 1 << 14
		v := fixed.Angle(i << 8).Vec(length)
		all[i] = art.Vec{X: float32(v.X) / length, Y: float32(v.Y) / length}
	}
	return all
}()

// direction returns the unit vector of an angle, right to a part in 2,000.
func direction(a fixed.Angle) art.Vec {
	v, rest := directions[a>>8], float32(a&0xff)*(2*math.Pi/(1<<16))
	return art.Vec{X: v.X - v.Y*rest, Y: v.Y + v.X*rest}
}

// mixDirection returns the direction a fraction of the short way from one angle to another.
func mixDirection(from, to fixed.Angle, fraction float32) art.Vec {
	return direction(from + fixed.Angle(int32(float32(from.To(to))*fraction)))
}
