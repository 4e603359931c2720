package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file is the fight that a unit takes up by itself: it shoots, chases, keeps its distance or hangs back.

// skirmish starts a fight with what a unit meets, and reports whether there is anything.
func (w *World) skirmish(u *unit) bool {
	if !u.def.Armed() || u.switches.Has(order.HoldingFire) {
		return false
	}
	if w.inSights(u) == nil {
		if u.sortie.wary > 0 || !w.every(lookPeriod, u) {
			return false
		}
		enemy := w.findQuarry(u)
		if enemy == nil {
			return false
		}
		u.quarry = enemy.id
	}
	u.beginSortie(engaging)
	return w.fight(u)
}

// hunts reports whether a unit goes after enemies. Anti-air on the ground would never catch its own.
func (u *unit) hunts() bool { return u.def.Flies() || u.def.Weapons[0].Targets&rules.Surface != 0 }

// inSights returns the enemy that a unit has a shot at, if it is one to stop for.
func (w *World) inSights(u *unit) *unit {
	if !u.fighting() || u.def.IsPlane() || !u.hunts() {
		return nil
	}
	enemy := w.knownUnit(u.guns[0].target, u.team)
	switch {
	case enemy == nil || enemy.id == u.quarry:
	case u.task.kind == order.Guard && !w.onLeash(u, u.pos, 0):
		return nil
	case u.sortie.mode == engaging && u.sortie.foe != rules.NoType && enemy.harmlessTo(u.team):
		return nil
	}
	return enemy
}

// harmlessTo reports whether a team sees that the unit cannot shoot.
func (u *unit) harmlessTo(team teams) bool {
	return u.seenBy&team != 0 && (!u.def.Armed() || !u.finished())
}

// fight carries on with a fight that a unit took up by itself, and reports whether it lasts.
func (w *World) fight(u *unit) bool {
	s := &u.sortie
	if u.task.kind == order.Guard && !w.followWard(u) {
		u.avenge()
	}
	if u.switches.Has(order.HoldingFire) || !u.def.Armed() || s.mode != engaging {
		u.endFight()
		return false
	}
	u.conduct = view.Engaging
	if enemy := w.inSights(u); enemy != nil {
		w.exchangeFire(u, enemy)
		return true
	}
	enemy := w.updateQuarry(u)
	switch {
	case enemy == nil && s.foe == rules.NoType:
		u.conduct = view.Obeying
		u.endFight()
		return false
	case !u.hunts() && s.foe == rules.NoType:
		w.hangBack(u, enemy)
		return true
	case !w.onLeash(u, u.pos, w.turningRoom(u)) || s.waited > u.chaseLimit() || !w.chase(u, enemy):
		u.conduct = view.Obeying
		w.breakOff(u)
		return s.mode == evading
	}
	return true
}

func (u *unit) chaseLimit() fixed.Tick {
	return chaseTime + fixed.Tick(u.sortie.aid.Len()/max(u.def.Speed, 1))
}

func (w *World) exchangeFire(u, enemy *unit) {
	s := &u.sortie
	s.waited, s.position = 0, position{}
	switch {
	case u.doctrine.Stance != order.HoldPosition && u.shouldKeepAway(enemy):
		w.backOff(u, enemy.pos)
		if u.onTheWay() {
			s.post = u.pos // being driven back is no chase
		}
	case enemy.harmlessTo(u.team):
		w.keepWatch(u)
		fallthrough
	default:
		w.standAndShoot(u.mount(0), enemy.asTargetOf(u.team))
	}
}

// chase takes a unit towards its quarry, or to where its threat should be, and reports whether there is still hope.
func (w *World) chase(u, enemy *unit) bool {
	s := &u.sortie
	if u.course.stalled == 0 {
		s.waited++
	}
	if u.def.IsPlane() && u.guns[0].reload > 0 {
		s.waited = 0
	}
	switch {
	case enemy != nil:
		return w.engage(u, enemy.asTargetOf(u.team)) != balked
	case u.def.IsPlane():
		w.makePass(u.mount(0), w.groundTarget(s.mark))
		if u.course.phase != extending && u.pos.Within(s.mark, u.def.Sight/2) && s.waited > fixed.Second {
			s.foe = rules.NoType
		}
	case w.travel(u, trip{goal: w.terrain.Clamp(s.mark)}) || u.pos.Within(s.mark, u.def.Sight/2):
		if !u.pos.Within(s.mark, u.def.Sight) {
			return false
		}
		s.foe = rules.NoType
	}
	return true
}

// hangBack keeps anti-air out of the range of an enemy that it cannot shoot at, behind the army that it came with.
func (w *World) hangBack(u, enemy *unit) {
	if enemy.seenBy&u.team != 0 && u.pos.Within(enemy.pos, dangerRange(enemy.def, enemy.z, u)) {
		w.backOff(u, enemy.pos)
	}
}

// shouldKeepAway reports whether a unit that far outranges and outruns an enemy has let it come too near.
func (u *unit) shouldKeepAway(enemy *unit) bool {
	if !u.def.Drives() || !enemy.def.Drives() || u.def.Speed <= enemy.def.Speed || enemy.seenBy&u.team == 0 {
		return false
	}
	theirs := enemy.def.RangeAgainst(u.def.Layer)
	return theirs > 0 && u.def.Weapons[0].Range*5 >= theirs*8 && u.pos.Within(enemy.pos, theirs+keepAway)
}
