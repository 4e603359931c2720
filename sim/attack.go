package sim

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file carries out the order to attack. It knows no more of the target than the unit's team does.

// How long a unit bears with an order that it makes no headway on.
const (
	// searchTime runs once the target's last known place is in sight. With other orders waiting it is a quarter.
	searchTime = 60 * fixed.Second
	// balkTime is for a target that no place has a shot at.
	balkTime = 16 * fixed.Second
	// blindTime is the longest that a remembered building is shelled before the unit goes to look.
	blindTime = 40 * fixed.Second
)

func (w *World) attack(u *unit) (done bool) {
	t := &u.task
	u.quarry = 0
	switch enemy := w.knownUnit(t.target, u.team); {
	case !u.def.Armed(): // an upgrade has taken its weapon
		return true
	case t.radius > 0:
		return w.attackArea(u)
	case enemy != nil:
		u.quarry = enemy.id
		t.waited = 0
		return w.leavesArea(u, enemy) || w.press(u, enemy.asTargetOf(u.team), enemy.def.IsBuilding())
	case t.target == 0:
		return w.press(u, w.placeTarget(t), true)
	case t.typ == rules.NoType:
		return w.search(u)
	case w.knowsGone(u.team.first(), t):
		return true
	default:
		return w.shellGhost(u)
	}
}

// knowsGone reports whether a team would know of a remembered building, if it stood.
func (w *World) knowsGone(team order.Team, t *task) bool {
	return w.seesSite(team, t.typ, t.pos) || w.knowledge[team].radar.Covers(t.pos)
}

// press engages an ordered target, and gives up on one that stays out of all reach.
func (w *World) press(u *unit, aim target, static bool) (done bool) {
	s := &u.sortie
	switch w.engage(u, aim) {
	case shooting:
		s.waited = 0
	case balked:
		if u.conduct == view.Blocked { // by buildings, which may fall, or be made to
			w.skirmish(u)
			return false
		}
		s.waited++
		if s.waited > u.patience(static) {
			return w.giveUpAttack(u, view.NoLineOfFire)
		}
	case closing:
	}
	return false
}

// patience returns how long a unit bears with having no shot at its target.
func (u *unit) patience(static bool) fixed.Tick {
	switch {
	case static: // it will not come out
		return balkTime / 4
	case u.def.IsBuilding() && len(u.queue) == 0: // it may yet come into range, and nothing is lost by waiting
		return searchTime
	default:
		return balkTime
	}
}

// giveUpAttack also drops the area that the target was picked from, or it would be picked again.
func (w *World) giveUpAttack(u *unit, why view.Reason) (done bool) {
	if u.area() != nil {
		u.queue = slices.Delete(u.queue, 0, 1)
	}
	return w.giveUp(u, why)
}

// search goes to where the target was last known to be, and waits there for it to show again.
func (w *World) search(u *unit) (done bool) {
	t := &u.task
	place := w.terrain.Clamp(t.pos)
	there := u.def.IsBuilding() || u.pos.Within(place, u.def.Sight/3)
	switch {
	case u.def.IsPlane():
		w.makePass(u.mount(0), w.placeTarget(t))
		there = t.waited > 0 || u.pos.Within(place, u.def.Sight)
	case !there:
		there = w.travel(u, trip{goal: place}) || u.course.stalled > squeezeAfter && u.pos.Within(place, 2*u.def.Sight)
	}
	u.conduct = view.Searching
	if !there {
		return false
	}
	w.keepWatch(u)
	t.waited++
	switch {
	case u.area() != nil:
		return true
	case t.waited > searchTime || len(u.queue) > 0 && t.waited > searchTime/4:
		return w.giveUp(u, view.TargetLost)
	default:
		return false
	}
}

// shellGhost fires at a remembered building. Once that should have been enough, the unit moves up to see.
func (w *World) shellGhost(u *unit) (done bool) {
	t, def := &u.task, w.rules.Type(u.task.typ)
	weapon := u.mountFor(def.Layer).weapon
	enough := fixed.Tick(min(int64(2+def.Health/max(weapon.Damage, 1))*int64(weapon.Reload), int64(maxFlight)))
	switch {
	case u.def.IsBuilding() && t.waited > 4*enough && len(u.queue) > 0:
		return w.giveUp(u, view.TargetLost)
	case u.def.IsBuilding() || u.def.IsPlane() || t.waited <= min(enough, blindTime):
		done = w.press(u, w.placeTarget(t), true)
		if u.guns[0].reload > 0 {
			t.waited++
		}
		return done
	default:
		u.conduct = view.Searching
		return w.travel(u, trip{goal: t.pos}) && w.giveUpAttack(u, view.TargetLost)
	}
}

// attackArea picks the next enemy in a circle, and puts an attack on it before the task. Without
// one it goes there, and is done once it sees for itself that there is none.
func (w *World) attackArea(u *unit) (done bool) {
	t := &u.task
	looks := t.target != 0 || w.every(fixed.Second/2, u)
	t.target = 0
	if looks {
		if victim, ok := w.attackTask(u.team, w.victimIn(u, t)); ok && len(u.queue) < maxTasks {
			t.target = victim.target
			victim.id = t.id
			u.interrupt(victim)
			return false
		}
	}
	crowded := u.course.stalled >= maxStall/2 && u.pos.Within(t.pos, max(t.radius, u.def.Sight))
	switch {
	case u.def.IsBuilding() || crowded || u.pos.Within(t.pos, max(u.def.Sight-t.radius, u.def.Sight/3)):
		return looks
	case !w.travel(u, trip{goal: t.pos, place: place{spread: t.radius}}) || !looks:
		return false
	case u.course.access == cutOff || w.blockedTooLong(u):
		return w.giveUp(u, view.NoWay)
	default:
		return u.course.access == accessible
	}
}

// victimIn returns the enemy in an area that a unit should attack next: one that is known, or else a remembered one.
func (w *World) victimIn(u *unit, area *task) (victim order.UnitID) {
	within := func(p fixed.Vec, layer rules.Layers) bool {
		reach := u.def.RangeAgainst(layer)
		switch {
		case !p.Within(area.pos, area.radius) || reach == 0:
			return false
		case u.def.IsBuilding():
			return p.Within(u.pos, reach)
		default:
			return u.def.Flies() || w.canGetWithin(u, p, reach)
		}
	}
	reach := area.pos.Sub(u.pos).Len() + area.radius
	inside := func(enemy *unit) bool { return within(enemy.pos, enemy.def.Layer) }
	if enemy := w.bestEnemy(u, reach, rules.AllLayers, inside); enemy != nil {
		return enemy.id
	}
	nearest := int64(math.MaxInt64)
	for i := range w.ghosts {
		g := &w.ghosts[i]
		distance := g.Pos.Sub(u.pos).LenSquared()
		if only(g.team) == u.team && distance < nearest && within(g.Pos, w.rules.Type(g.Type).Layer) {
			victim, nearest = g.ID, distance
		}
	}
	return victim
}

// canGetWithin reports whether the terrain lets a unit get within reach of a place. Buildings can be shot away.
func (w *World) canGetWithin(u *unit, p fixed.Vec, reach fixed.Dist) bool {
	_, found := w.spaceOf(u).Bare().ReachableWithin(u.pos, p, reach)
	return found
}

// area returns the task that the unit's target was picked for, if it was picked from a circle.
func (u *unit) area() *task {
	if len(u.queue) > 0 && u.queue[0].kind == order.Attack && u.queue[0].radius > 0 && u.queue[0].target == u.task.target {
		return &u.queue[0]
	}
	return nil
}

// leavesArea reports whether a unit drops the enemy that it picked from a circle, as that has
// got away, or a better one has come into range.
func (w *World) leavesArea(u, enemy *unit) bool {
	area := u.area()
	if area == nil || !w.every(2*fixed.Second, u) {
		return false
	}
	if !enemy.pos.Within(area.pos, area.radius+wayLeash) {
		return true
	}
	other := w.unit(u.guns[0].target)
	return other != nil && other != enemy && other.pos.Within(area.pos, area.radius) && w.victimIn(u, area) != enemy.id
}
