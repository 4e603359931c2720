package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
)

// This file brings a unit to where it can shoot at a target, whoever chose that.

// footing is how a unit stands with getting a shot at its target.
type footing uint8

const (
	closing  footing = iota // it is on its way
	shooting                // it has a shot
	balked                  // it knows of no place that it can get to with a shot
)

const (
	// positionRange is how far beyond its range a unit begins to look for a firing position.
	positionRange = 16 * fixed.Cell
	// positionBudget is the shots that a seat's units may try out in thought, after which no new search begins in a tick.
	positionBudget = 400
	searchCost     = 16 // of that, for a search itself
	// positionRetry is how long a unit waits after a search that found nothing.
	positionRetry = 2 * fixed.Second
)

// engage takes a unit a tick's way to where it can shoot at a target.
func (w *World) engage(u *unit, aim target) footing {
	m, s, at := u.mountFor(aim.layer), &u.sortie, aim.pos.Flat()
	// It closes in a little, so that a small step does not take the target out of range, unless it can get no nearer.
	margin := m.weapon.Range / 16
	if u.course.phase == arrived {
		margin = 0
	}
	switch {
	case u.def.IsPlane():
		w.makePass(m, aim)
		return shooting
	case u.def.IsBuilding() && m.inRange(aim, 0) && w.lineOfFire(m, aim):
		return shooting
	case u.def.IsBuilding():
		return balked
	case m.inRange(aim, margin) && w.lineOfFire(m, aim):
		s.spot, s.retry = fixed.Vec{}, 0
		w.standAndShoot(m, aim)
		return shooting
	case u.def.Drives():
		return w.takePosition(m, aim)
	case u.pos.Within(at, m.weapon.MinRange):
		w.backOff(u, at)
	case w.travel(u, trip{goal: at}):
		return balked
	}
	return closing
}

// takePosition drives a unit at its target. Where that will not do, because the ground hides the target, is in
// the way, or the target is too near, it drives to a firing position instead.
func (w *World) takePosition(m mount, aim target) footing {
	u, s, at := m.unit, &m.unit.sortie, aim.pos.Flat()
	s.retry = max(s.retry-1, 0)
	if s.hasSpot() && w.every(fixed.Second, u) && (u.course.stalled > squeezeAfter || !w.hasShotFrom(m, s.spot, aim)) {
		s.spot = fixed.Vec{}
	}
	if !s.hasSpot() && s.retry == 0 && w.every(3, u) && w.seats[u.owner].triedShots < positionBudget {
		w.considerPosition(m, aim)
	}
	if s.hasSpot() {
		if w.travel(u, trip{goal: s.spot}) {
			s.spot = fixed.Vec{}
		}
		return closing
	}
	nearest := w.travel(u, trip{goal: at, reach: m.weapon.Range * 3 / 4})
	if s.retry > 0 && (nearest || s.mode == engaging) {
		return balked
	}
	return closing
}

// considerPosition gives a unit a firing position to drive to, if it has cause to look for one.
func (w *World) considerPosition(m mount, aim target) {
	u, s, at := m.unit, &m.unit.sortie, aim.pos.Flat()
	inRange := u.pos.Within(at, m.reach(aim.base)+aim.radius-m.weapon.Range/16)
	mustMove := inRange || u.course.phase == arrived
	detour := u.course.phase != straight && u.course.phase != parked
	switch {
	case mustMove || detour && u.pos.Within(at, m.weapon.Range+aim.radius+positionRange):
		// It goes round obstacles for an order or an attacker, but not for what it merely met.
		s.spot = w.firingPosition(m, aim, s.foe != rules.NoType || mustMove && s.mode != engaging)
		if !s.hasSpot() {
			s.retry = positionRetry
		}
	case detour: // straight ahead there may be a shot across whatever is in the way
		if edge := w.spaceOf(u).InView(u.pos, u.pos, at); w.hasShotFrom(m, edge, aim) {
			s.spot = edge
		}
	}
}

// hasShotFrom reports whether a weapon would have a shot at a target, if its unit stood at p.
func (w *World) hasShotFrom(m mount, p fixed.Vec, aim target) bool {
	ground, distance := w.terrain.HeightAt(p), aim.pos.Flat().Sub(p).Len()
	inRange := distance <= rules.ReachFrom(m.weapon.Range, ground, aim.base)+aim.radius && distance >= m.weapon.MinRange
	return inRange && w.clearShot(m.weapon, p.At(ground+muzzleHeight(m.unit.def)), aim)
}

// firingPosition returns the handiest place with a shot at a target, or zero. One that the unit can drive
// straight to counts as half as far, and one that another unit stands on is the last resort.
func (w *World) firingPosition(m mount, aim target, detours bool) (best fixed.Vec) {
	u, space := m.unit, w.spaceOf(m.unit)
	bestCost := int64(math.MaxInt64)
	w.seats[u.owner].triedShots += searchCost
	for _, p := range w.placesAround(m, aim) {
		cost := p.Sub(u.pos).LenSquared()
		if cost >= bestCost {
			break
		}
		if !space.Clear(u.pos, p) {
			if !detours || !space.Fits(p) || !space.Connected(u.pos, p) {
				continue
			}
			cost = 4*cost + (4 * fixed.Cell).Squared()
		}
		if w.standsOn(p, u) {
			cost += positionRange.Squared()
		}
		if cost >= bestCost || u.sortie.mode == engaging && !w.onLeash(u, p, 0) {
			continue
		}
		w.seats[u.owner].triedShots++
		if w.hasShotFrom(m, p, aim) {
			best, bestCost = p, cost
		}
	}
	return best
}

// placesAround returns places on rings round a target, within a weapon's range, the nearest to its unit first.
func (w *World) placesAround(m mount, aim target) []fixed.Vec {
	const rings, spokes = 7, 32
	u, at := m.unit, aim.pos.Flat()
	outer := m.weapon.Range + aim.radius - 2*closeEnough
	inner := min(max(m.weapon.MinRange, aim.radius+u.def.Radius)+fixed.Cell, outer)
	bearing := u.pos.Sub(at).Angle()
	w.places = w.places[:0]
	for ring := range int64(rings) {
		radius := outer - (outer-inner).Scale(ring, rings-1)
		for spoke := range fixed.Angle(spokes) {
			if p := at.Add((bearing + spoke*(fixed.Half/(spokes/2))).Vec(radius)); !p.Within(u.pos, fixed.Cell/2) {
				w.places = append(w.places, p)
			}
		}
	}
	slices.SortStableFunc(w.places, func(a, b fixed.Vec) int {
		return cmp.Compare(a.Sub(u.pos).LenSquared(), b.Sub(u.pos).LenSquared())
	})
	return w.places
}

// standsOn reports whether a friend of u's has stopped at p.
func (w *World) standsOn(p fixed.Vec, u *unit) bool {
	w.found = w.land.gather(w.found[:0], p, u.def.Radius, u.team)
	return slices.ContainsFunc(w.found, func(b body) bool { return w.units[b.slot].speed == 0 })
}

// standAndShoot holds a unit's ground, unless friends behind it need the room to get into range.
func (w *World) standAndShoot(m mount, aim target) {
	u, weapon := m.unit, m.weapon
	at := aim.pos.Flat()
	u.course.stalled = 0
	switch {
	case u.course.urged > 0 && w.canCloseIn(m, aim):
		u.steer(at, 0, false)
	case u.def.Flies() || weapon.Turn == 0:
		u.heading = u.heading.Toward(at.Sub(u.pos).Angle(), u.def.Turn)
	}
}

// canCloseIn reports whether a unit that has a shot would still have it a cell nearer.
func (w *World) canCloseIn(m mount, aim target) bool {
	u, way := m.unit, aim.pos.Flat().Sub(m.unit.pos)
	if way.LenSquared() <= (aim.radius + max(m.weapon.Range/4, m.weapon.MinRange+fixed.Cell)).Squared() {
		return false
	}
	return w.peaks.below(m.muzzle(), aim.pos) || w.hasShotFrom(m, u.pos.Add(way.WithLen(fixed.Cell)), aim)
}

func (w *World) backOff(u *unit, from fixed.Vec) {
	to := u.pos.Add(u.pos.Sub(from).Angle().Vec(3 * fixed.Cell))
	if u.def.Flies() {
		w.hover(u, trip{goal: w.terrain.Clamp(to)})
		return
	}
	u.course.park()
	u.steer(to, 0, false)
}
