package sim

import (
	"math"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// This file picks the enemy that a unit goes after of its own accord. Its guns pick theirs in target.go.

// updateQuarry returns the known enemy that a unit is after, if any. It stays with a threat while that lives.
func (w *World) updateQuarry(u *unit) *unit {
	s := &u.sortie
	enemy := w.knownUnit(u.quarry, u.team)
	keeps := enemy != nil && s.foe != rules.NoType && !w.overkill(u.team, enemy)
	lostIt := enemy == nil && u.quarry != 0 && s.foe == rules.NoType
	turning := enemy == nil && u.quarry != 0 && s.foe != rules.NoType && u.def.IsPlane()
	if !keeps && !turning && (lostIt || w.every(lookPeriod, u)) {
		if next := w.findQuarry(u); next != nil || s.foe == rules.NoType {
			enemy = next
			u.quarry = 0
		}
	}
	if enemy == nil {
		return nil
	}
	u.quarry = enemy.id
	if u.def.IsPlane() && enemy.seenBy&u.team != 0 {
		s.foe = enemy.typ // it loses sight of its quarry on every turn
	}
	if s.foe != rules.NoType {
		s.mark = enemy.pos
	}
	return enemy
}

// findQuarry returns the enemy in sight that is most worth leaving the post or the way for.
func (w *World) findQuarry(u *unit) *unit {
	weapon, s := &u.def.Weapons[0], &u.sortie
	answers := s.foe != rules.NoType && !u.def.IsPlane()
	if !u.hunts() && !answers {
		return w.reasonToHangBack(u)
	}
	// A plane that holds its position cannot shoot without a pass, so it makes those at what comes into range.
	reach := max(u.def.Sight, weapon.Range)
	if u.doctrine.Stance == order.HoldPosition {
		if !u.def.IsPlane() {
			return nil
		}
		reach = weapon.Range
	}
	// One that has only left its post to answer fire starts nothing new.
	defends := answers || u.idle() && u.doctrine.Stance != order.Roam && weapon.Targets != rules.Sky
	suits := func(enemy *unit) bool {
		switch {
		case !w.onLeash(u, enemy.pos, weapon.Range/2):
			return false
		case defends && (enemy.harmlessTo(u.team) || enemy.def.IsBuilding() && !w.mayBeFoe(u, enemy)):
			return false
		case defends && !answers && !w.threatens(enemy, u):
			return false
		case !answers && (u.task.kind == order.Guard || u.task.kind == order.Patrol) && u.outgunnedBy(enemy):
			return false // if that fires, the alarm weighs the odds
		case u.def.Flies() || answers:
			return true
		}
		// What lies across a cliff or a lake is not worth a detour.
		space := w.spaceOf(u)
		short := (enemy.asTargetOf(u.team).radius + space.Clearance()) * 3 / 2
		return !enemy.def.Flies() && space.Clear(u.pos, enemy.pos.Add(u.pos.Sub(enemy.pos).Limit(short)))
	}
	for i := range u.targets {
		enemy := w.knownUnit(u.targets[i].target, u.team)
		if enemy != nil && enemy.def.Layer&weapon.Targets != 0 && enemy.pos.Within(u.pos, reach) && suits(enemy) {
			return enemy
		}
	}
	if best := w.rankEnemies(u, reach, weapon.Targets, nil); best == nil || suits(best) {
		return best
	}
	if enemy := w.rankEnemies(u, reach, weapon.Targets, suits); enemy != nil || !u.def.Drives() || defends {
		return enemy
	}
	// What is in range behind a cliff may need only a few steps aside.
	leashed := func(enemy *unit) bool { return w.onLeash(u, enemy.pos, weapon.Range) && !u.outgunnedBy(enemy) }
	return w.bestEnemy(u, weapon.Range, weapon.Targets, leashed)
}

// threatens reports whether an enemy is seen to have a unit in range.
func (w *World) threatens(enemy, u *unit) bool {
	return enemy.seenBy&u.team != 0 && enemy.def.Hits(u.def.Layer) &&
		u.pos.Within(enemy.pos, dangerRange(enemy.def, enemy.z, u))
}

// outgunnedBy reports whether an enemy is seen to be a turret that a unit cannot attack without coming into its range.
func (u *unit) outgunnedBy(enemy *unit) bool {
	return enemy.seenBy&u.team != 0 && enemy.def.IsBuilding() && enemy.finished() &&
		enemy.def.RangeAgainst(u.def.Layer) >= u.def.Weapons[0].Range
}

// mayBeFoe reports whether a building could be the threat that a unit is after, by what its team knows.
func (w *World) mayBeFoe(u, building *unit) bool {
	if foe := u.sortie.foe; foe == rules.NoType || !w.rules.Type(foe).IsBuilding() {
		return false
	}
	return building.seenBy&u.team == 0 || building.typ == u.sortie.foe
}

// reasonToHangBack returns an enemy in sight that could hurt anti-air on its way, if friends are there to fight it.
// Alone, it goes on as it was told.
func (w *World) reasonToHangBack(u *unit) *unit {
	if !u.onTheWay() || u.doctrine.Stance == order.HoldPosition {
		return nil
	}
	enemy := w.bestEnemy(u, u.def.Sight, rules.Surface, func(enemy *unit) bool {
		return enemy.seenBy&u.team != 0 && enemy.finished() && enemy.def.Hits(u.def.Layer) &&
			u.pos.Within(enemy.pos, max(dangerRange(enemy.def, enemy.z, u)+fixed.Cell, u.def.Weapons[0].Range*3/4))
	})
	if enemy == nil {
		return nil
	}
	everywhere := int64(math.MaxInt64)
	for b := range w.land.outwards(u.pos, u.def.Sight, u.team, &everywhere) {
		if friend := &w.units[b.slot]; friend.sortie.mode == engaging && friend.def.Hits(rules.Surface) {
			return enemy
		}
	}
	return nil
}
