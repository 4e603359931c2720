package render

import (
	"slices"

	"github.com/ackack-rts/ackack/assets/art"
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
		*a = actor{id: u.ID, hurtAt: longAgo}
		for i := range a.firedAt {
			a.firedAt[i] = [2]fixed.Tick{longAgo, longAgo}
		}
		a.now = moment{pos: vecOf(u.Pos), heading: u.Heading, aims: u.Turrets, powered: offset, travelled: offset}
	}
	health := float32(u.Health) / float32(kind.Health)
	if health < a.health && u.Type == a.typeID {
		a.hurtAt = f.Tick
	}
	a.typeID, a.locomotion, a.owner, a.flags, a.countdown = u.Type, kind.Locomotion, u.Owner, u.Flags, u.Countdown
	a.health, a.shield = health, float32(u.Shield)/float32(max(kind.Shield.Strength, 1))
	a.turrets = uint8(max(len(kind.Weapons), 1))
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
