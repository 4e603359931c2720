package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// shot is a projectile. A beam is one that covers its whole way in its first tick.
type shot struct {
	id       uint32
	typ      rules.TypeID // of the shooter
	weapon   uint8        // of the shooter's
	owner    order.Seat
	shooter  order.UnitID
	target   order.UnitID
	promise  int32 // the damage that its target can count on
	life     fixed.Tick
	from     fixed.Vec3 // where it was a tick ago
	pos      fixed.Vec3
	velocity fixed.Vec3
	aim      fixed.Vec3 // where a missile last saw its target
}

func (w *World) weaponOf(s *shot) *rules.Weapon { return &w.rules.Type(s.typ).Weapons[s.weapon] }

// flyShots moves each shot by a tick's flight, or up to the first thing in its way.
func (w *World) flyShots() {
	flying := w.shots[:0]
	for i := range w.shots {
		s := &w.shots[i]
		weapon := w.weaponOf(s)
		if weapon.Kind == rules.Missile {
			w.home(s, weapon)
		}
		hit := w.trace(s, weapon)
		s.from = s.pos
		s.pos = s.pos.Add(s.velocity.Scale(int64(min(hit.when, wholeTick)), int64(wholeTick)))
		s.life--
		if hit.when != noContact || s.life <= 0 {
			w.strike(s, weapon, hit)
			continue
		}
		w.fall(s, weapon)
		flying = append(flying, *s)
	}
	w.shots = flying
}

// countIncoming tells each unit how much damage is on its way.
func (w *World) countIncoming() {
	for t := w.teamsInMatch(); t != 0; t = t.rest() {
		promised := &w.promised[t.first()]
		*promised = slices.Grow((*promised)[:0], cap(w.units))[:len(w.units)]
		clear(*promised)
	}
	for i := range w.shots {
		if u := w.unit(w.shots[i].target); u != nil {
			w.expect(&w.shots[i], u)
		}
	}
}

// home steers a missile at its target, for as long as its team knows where that is.
func (w *World) home(s *shot, weapon *rules.Weapon) {
	team := only(w.seats[s.owner].team)
	if enemy := w.knownUnit(s.target, team); enemy != nil {
		t := enemy.asTargetOf(team)
		ticks := min(t.pos.Sub(s.pos).Len()/weapon.Speed, fixed.Dist(fixed.Second))
		s.aim = t.pos.Add(t.velocity.Scale(int64(ticks), 1).At(0))
	}
	s.steer(weapon)
}

// strike ends a shot where it is.
func (w *World) strike(s *shot, weapon *rules.Weapon, hit contact) {
	event := view.Event{
		Kind: view.Hit, Struck: hit.struck, Type: s.typ, Weapon: s.weapon, Owner: s.owner,
		Pos: s.pos, From: s.from, Heading: s.velocity.Flat().Angle(),
	}
	by := source{s.owner, actor{s.shooter, s.typ}, s.id, s.velocity.Flat()}
	if hit.unit == nil {
		w.note(Flow{kind: flowMissed, by: by.unit, number: s.id})
	}
	switch hit.struck {
	case view.StruckShield:
		event.Unit = hit.unit.id
		w.absorb(hit.unit, weapon.Damage, by)
	case view.StruckUnit:
		w.hurt(hit.unit, weapon.Damage, by)
	case view.StruckGround:
		if t := w.terrain.At(grid.CellAt(s.pos.Flat())); t == grid.Water || t == grid.Shallows {
			event.Struck = view.StruckWater
		}
	default:
	}
	w.events = append(w.events, event)
	if weapon.Splash > 0 && hit.struck != view.StruckShield {
		w.splash(s, hit.unit, by)
	}
}

// moment is a time within a tick. Shots are tested along their whole flight in
// it, against targets that move too, so that no speed lets one pass through.
type moment int64

const (
	wholeTick moment = 1 << 16
	noContact        = wholeTick + 1
)

// period is the moments from first to last. It is empty if first is the later.
type period struct{ first, last moment }

func (a period) and(b period) period { return period{max(a.first, b.first), min(a.last, b.last)} }

// start returns the period's first moment in this tick, or noContact.
func (a period) start() moment {
	a = a.and(period{0, wholeTick})
	if a.first <= a.last {
		return a.first
	}
	return noContact
}

// between returns when something that moves by speed is from low to high ahead of where it starts.
func between(low, high, speed fixed.Dist) period {
	switch {
	case speed < 0:
		return between(-high, -low, -speed)
	case speed > 0:
		return period{moment(low) * wholeTick / moment(speed), moment(high) * wholeTick / moment(speed)}
	case low <= 0 && high >= 0:
		return period{0, wholeTick}
	default:
		return period{noContact, 0}
	}
}

// withinBall returns when something that moves by way is within radius of a point ahead of where it starts.
func withinBall(point, way fixed.Vec3, radius fixed.Dist) period {
	speed := way.Len()
	along := point.Dot(way) / int64(max(speed, 1))
	inside := radius.Squared() - (point.LenSquared() - along*along)
	if inside < 0 {
		return period{noContact, 0}
	}
	half := fixed.Dist(fixed.Sqrt(inside))
	return between(fixed.Dist(along)-half, fixed.Dist(along)+half, speed)
}

// contact is the first thing in a shot's way.
type contact struct {
	when   moment
	struck view.Struck
	unit   *unit // that was struck, or whose shield was
}

// longestStep bounds how far a unit moves in a tick, by layer, to know how far around a shot to look.
func (w *World) longestStep(layers rules.Layers) fixed.Dist {
	if layers&w.air.layers != 0 {
		return max(w.air.fastest, w.land.fastest)
	}
	return w.land.fastest
}

// trace returns what a shot meets first in this tick. It passes over friends and their shields.
func (w *World) trace(s *shot, weapon *rules.Weapon) contact {
	hit := contact{when: w.groundContact(s.pos, s.pos.Add(s.velocity)), struck: view.StruckGround}
	if hit.when == noContact {
		hit.struck = view.StruckAir
	}
	team := only(w.seats[s.owner].team)
	var fuse fixed.Dist
	if weapon.Kind == rules.Flak {
		fuse = weapon.Splash / 4
	}
	// A building's corners reach half as far again as its radius.
	way := s.velocity.Flat()
	reach := (fixed.Abs(way.X)+fixed.Abs(way.Y))/2 + fuse + max(w.longestStep(weapon.Targets), w.buildings.widest/2)
	for _, b := range w.near(s.pos.Flat().Add(way.Scale(1, 2)), reach, ^team, weapon.Targets) {
		u := &w.units[b.slot]
		if when := u.contact(s, fuse, weapon.Kind == rules.Beam); when < hit.when {
			hit = contact{when, view.StruckUnit, u}
		}
	}
	if w.shields.teams&^team == 0 {
		return hit
	}
	return w.shieldContact(s, ^team, hit)
}

// contact returns when a shot enters a unit's body, grown by fuse: a box for a building, else a cylinder.
func (u *unit) contact(s *shot, fuse fixed.Dist, instant bool) moment {
	point, way, radius := u.pos.Sub(s.pos.Flat()), s.velocity.Flat(), u.def.Radius+fuse
	if !instant {
		way = way.Sub(u.velocity)
	}
	level := between(u.z-fuse-s.pos.Z, u.z+u.def.Height+fuse-s.pos.Z, s.velocity.Z)
	switch {
	case level.start() == noContact:
		return noContact
	case u.def.IsBuilding():
		alongX := between(point.X-radius, point.X+radius, way.X)
		alongY := between(point.Y-radius, point.Y+radius, way.Y)
		return level.and(alongX).and(alongY).start()
	default:
		return level.and(withinBall(point.At(0), way.At(0), radius)).start()
	}
}
