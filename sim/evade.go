package sim

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file takes a unit out of a range that it cannot answer.

const (
	// safetyMargin is how far beyond an enemy's range a unit goes.
	safetyMargin = 2 * fixed.Cell
	// longestEvasion is how far it looks for room, with its back to a wall.
	longestEvasion = 20 * fixed.Cell
	// From a gun with an inescapable range it can only dodge.
	inescapable = 40 * fixed.Cell
	dodge       = 8 * fixed.Cell
	// evasionLeash is how far from its post a unit lets itself be driven.
	evasionLeash = 40 * fixed.Cell
	// calmTime is how long it waits for the danger to pass. After that it stays where it is, or a guard goes back.
	calmTime = 20 * fixed.Second
)

// dangerRange returns how near to an enemy of a type, which stands at a height, a unit can be hit.
func dangerRange(def *rules.Unit, height fixed.Dist, u *unit) fixed.Dist {
	reach := def.RangeAgainst(u.def.Layer)
	if reach > 0 && !def.Flies() {
		reach = rules.ReachFrom(reach, height, u.z)
	}
	return reach + u.def.Radius
}

// safeDistance returns how far from its threat a unit must wait. A plane needs room to circle.
func (w *World) safeDistance(u *unit, t threat) fixed.Dist {
	def := w.rules.Type(t.foe)
	if !def.Hits(u.def.Layer) {
		return 0
	}
	strays := def.MainWeapon().Splash + def.MainWeapon().Spread.Scale(1, 2) + fixed.Cell/2
	return dangerRange(def, w.terrain.HeightAt(t.mark), u) + strays + w.turningRoom(u)*3/4
}

// beginEvading has a unit step out of a threat's range, if it or its post is in it. Nothing gets away from a plane.
func (w *World) beginEvading(u *unit, t threat, attacker order.UnitID) {
	s := &u.sortie
	switch safe := w.safeDistance(u, t); {
	case w.rules.Type(t.foe).IsPlane():
	case s.mode == evading && s.hasSpot(): // between two threats it would only turn to and fro
	case s.mode == evading && u.pos.Within(t.mark, safe):
		u.quarry, s.threat = attacker, t
	case u.pos.Within(t.mark, safe) || s.mode == returning && s.post.Within(t.mark, safe):
		u.beginSortie(evading)
		u.quarry, s.threat = attacker, t
	}
}

// evade carries on with getting and staying out of range, and reports whether that lasts.
func (w *World) evade(u *unit) bool {
	s := &u.sortie
	post := s.post
	if u.task.kind == order.Guard && w.followWard(u) {
		post = u.task.pos
	}
	enemy := w.knownUnit(u.quarry, u.team)
	if enemy != nil {
		s.mark = enemy.pos
	}
	if s.foe == rules.NoType || !u.takesInitiative() {
		u.endFight()
		return false
	}
	w.keepWatch(u)
	u.conduct = view.Evading
	safe := w.safeDistance(u, s.threat)
	exposed := u.pos.Within(s.mark, safe)
	if u.def.IsPlane() {
		exposed = u.course.goal.Within(s.mark, safe) // the middle of its circle
	}
	s.retry = max(s.retry-1, 0)
	if exposed {
		w.seekSafety(u, enemy, safe)
	}
	if s.hasSpot() {
		if !w.travel(u, trip{goal: s.spot, place: place{spread: safetyMargin}}) {
			return true
		}
		s.spot = fixed.Vec{}
		if safe > inescapable { // it has dodged, which is all that it can do
			*s = sortie{}
			return false
		}
	}
	threatLeft := !exposed && !post.Within(s.mark, safe+safetyMargin)
	wardLeft := u.task.kind == order.Guard && !post.Within(s.mark, 2*safe)
	return u.waitOut(threatLeft || wardLeft, enemy != nil)
}

// seekSafety gives a unit that is in range a place to go to, unless it has one that will still do.
func (w *World) seekSafety(u, enemy *unit, safe fixed.Dist) {
	s := &u.sortie
	overtaken := enemy != nil && enemy.velocity != fixed.Vec{} && s.spot.Within(s.mark, safe)
	if s.retry > 0 || s.hasSpot() && !overtaken && !u.boxedIn() {
		return
	}
	s.spot, s.retry = w.safePlace(u, safe), fixed.Second
	u.course.stalled = 0
	s.steps = min(s.steps+1, math.MaxInt8)
	if s.hasSpot() {
		s.waited = 0
	}
}

// waitOut has a unit that has stepped back wait until its post is safe, and reports whether it still does.
func (u *unit) waitOut(postSafe, threatKnown bool) bool {
	u.sortie.waited++
	switch {
	case postSafe:
		u.endFight()
	case u.sortie.waited <= calmTime || threatKnown && u.task.kind == order.Guard:
		return true
	case u.idle():
		u.quarry, u.sortie = 0, sortie{}
	default:
		u.endFight()
	}
	u.conduct = view.Obeying
	return false
}

// safePlace returns a place at a distance from a unit's threat, or zero if it can get to none.
// It prefers the way straight back, and one that needs no route.
func (w *World) safePlace(u *unit, safe fixed.Dist) (best fixed.Vec) {
	const rings, spokes = 3, 24
	away := u.pos.Sub(u.sortie.mark)
	// Those that stood farther off go farther, and so make room for the others.
	centre, radius := u.sortie.mark, safe+safetyMargin+min(away.Len(), safe)/8
	radius += fixed.Dist(min(u.sortie.steps, 4)) * safetyMargin // from one that follows, small steps gain nothing
	if safe > inescapable {
		centre, radius = u.pos, dodge
	}
	bearing, bestCost := away.Angle(), int64(math.MaxInt64)
	for i := range int32(rings * spokes) {
		spoke := i % spokes
		turn := (spoke + 1) / 2 * (1 - spoke%2*2) * (1 << 16 / spokes) // 0, -1, 1, -2, ...
		p := centre.Add((bearing + fixed.Angle(turn)).Vec(radius + fixed.Dist(i/spokes)*2*safetyMargin))
		if cost := p.Sub(u.pos).LenSquared(); cost < bestCost {
			if cost, ok := w.evasionCost(u, p, cost); ok && cost < bestCost {
				best, bestCost = p, cost
			}
		}
	}
	if bestCost == math.MaxInt64 {
		return w.farthestCorner(u)
	}
	return best
}

// farthestCorner returns the place in plain view that is farthest from a unit's threat, or zero if it is there.
// With its back to a wall that may still be out of range.
func (w *World) farthestCorner(u *unit) (best fixed.Vec) {
	const spokes = 32
	away := u.pos.Sub(u.sortie.mark)
	bearing, farthest := away.Angle(), (away.Len() + fixed.Cell/2).Squared()
	for spoke := range fixed.Angle(spokes) {
		p := w.terrain.Clamp(u.pos.Add((bearing + spoke*(fixed.Half/(spokes/2))).Vec(longestEvasion)))
		if u.def.Drives() {
			p = w.spaceOf(u).InView(u.pos, u.pos, p)
		}
		if distance := p.Sub(u.sortie.mark).LenSquared(); distance > farthest && p.Within(u.sortie.post, evasionLeash) {
			best, farthest = p, distance
		}
	}
	return best
}

// evasionCost returns what a squared distance to p counts as, and whether a unit can step back there at all.
func (w *World) evasionCost(u *unit, p fixed.Vec, distance int64) (cost int64, possible bool) {
	if p != w.terrain.Clamp(p) || !p.Within(u.sortie.post, evasionLeash) && u.task.kind != order.Guard {
		return 0, false
	}
	cost = distance
	if space := w.spaceOf(u); u.def.Drives() && !space.Clear(u.pos, p) {
		if !space.Connected(u.pos, p) {
			return 0, false
		}
		cost *= 4
	}
	if w.underGuns(u, p) || u.boxedIn() && u.heading.Apart(p.Sub(u.pos).Angle()) < fixed.Quarter {
		cost *= 64
	}
	return cost, true
}

// boxedIn reports whether others have long barred the way that a unit faces.
func (u *unit) boxedIn() bool { return u.course.stalled > squeezeAfter+fixed.Second/2 }

// underGuns reports whether an enemy building in sight could hit a unit at p.
func (w *World) underGuns(u *unit, p fixed.Vec) bool {
	w.found = w.buildings.gather(w.found[:0], p, postLeash, ^u.team)
	return slices.ContainsFunc(w.found, func(b body) bool {
		gun := &w.units[b.slot]
		return gun.seenBy&u.team != 0 && gun.def.Hits(u.def.Layer) && p.Within(b.pos, dangerRange(gun.def, gun.z, u))
	})
}
