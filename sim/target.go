package sim

import (
	"math"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// target is something to shoot at: a unit, or a place on the ground.
type target struct {
	pos      fixed.Vec3
	velocity fixed.Vec
	radius   fixed.Dist
	base     fixed.Dist // the height on which it stands
	id       order.UnitID
	layer    rules.Layers
	blip     bool
}

// blipSize is the radius and the half height that a gunner assumes, where radar does not tell what a unit is.
const blipSize = fixed.Cell / 4

func (u *unit) asTargetOf(team teams) target {
	middle, radius := u.middle(), u.def.Radius
	if (u.seenBy|u.remembered)&team == 0 {
		middle.Z, radius = u.z+blipSize, blipSize
	}
	return target{middle, u.velocity, radius, u.z, u.id, u.def.Layer, u.seenBy&team == 0}
}

// placeTarget returns the place that a task names, with the building that is remembered there, if any.
func (w *World) placeTarget(of *task) target {
	t := w.groundTarget(of.pos)
	if of.typ != rules.NoType {
		def := w.rules.Type(of.typ)
		t.pos.Z, t.radius = t.base+def.Height/2, def.Radius
		t.layer = def.Layer
	}
	return t
}

func (w *World) groundTarget(p fixed.Vec) target {
	ground := w.terrain.HeightAt(p)
	return target{pos: p.At(ground + fixed.Cell/16), base: ground, layer: rules.Surface}
}

// reach returns the weapon's range against something that stands at a height.
func (m mount) reach(base fixed.Dist) fixed.Dist {
	if m.unit.def.Flies() {
		return m.weapon.Range
	}
	return rules.ReachFrom(m.weapon.Range, m.unit.z, base)
}

// inRange reports whether a target's edge is in range, with a margin to spare.
func (m mount) inRange(t target, margin fixed.Dist) bool {
	distance := t.pos.Flat().Sub(m.unit.pos).LenSquared()
	return distance <= (m.reach(t.base)+t.radius-margin).Squared() && distance >= m.weapon.MinRange.Squared()
}

// overkill reports whether a team's shots on their way to a unit are enough, shields
// included, so that more would be wasted. Of a blip it cannot tell.
func (w *World) overkill(team teams, enemy *unit) bool {
	excess := int64(*w.incoming(team.first(), enemy)) - int64(enemy.health)
	return excess >= 0 && enemy.seenBy&team != 0 && excess >= w.shieldingOf(enemy, team)
}

// bestEnemy returns the known enemy within reach that most deserves a unit's fire, of those that pass a test.
func (w *World) bestEnemy(u *unit, reach fixed.Dist, layers rules.Layers, suits func(*unit) bool) *unit {
	// The test is dear, and the best of all nearly always passes it.
	if best := w.rankEnemies(u, reach, layers, nil); best == nil || suits(best) {
		return best
	}
	return w.rankEnemies(u, reach, layers, suits)
}

// rankEnemies is bestEnemy, with a test that may be nil, and runs only on those that would lead.
func (w *World) rankEnemies(u *unit, reach fixed.Dist, layers rules.Layers, suits func(*unit) bool) (best *unit) {
	bestRank := int64(math.MaxInt64)
	for _, x := range w.indexes {
		if x.layers&layers == 0 {
			continue
		}
		for b := range x.outwards(u.pos, reach, ^u.team, &bestRank) {
			enemy := &w.units[b.slot]
			if b.layer&layers == 0 || !enemy.knownTo(u.team) {
				continue
			}
			if enemy.seenBy&u.team == 0 && !b.pos.Within(u.pos, reach+enemy.asTargetOf(u.team).radius) {
				continue // the index knows a blip's true size
			}
			rank := b.pos.Sub(u.pos).LenSquared() + w.rankPenalty(u, enemy)
			if (rank < bestRank || rank == bestRank && enemy.id < best.id) && (suits == nil || suits(enemy)) {
				best, bestRank = enemy, rank
			}
		}
	}
	return best
}

// rankPenalty is what an enemy adds to its squared distance when ranked. Each step outweighs any distance.
func (w *World) rankPenalty(u, enemy *unit) (rank int64) {
	const step = 1 << 44
	switch {
	case enemy.seenBy&u.team == 0:
		rank = step
	case !enemy.finished() || !enemy.def.Armed() && !enemy.def.IsBuilder():
		rank = 2 * step
	case !enemy.def.Armed():
		rank = step
	}
	if c := u.doctrine.Prefers; c != order.AnyClass && (enemy.seenBy&u.team == 0 || !c.Includes(enemy.def)) {
		rank += 3 * step
	}
	if w.overkill(u.team, enemy) {
		rank += 6 * step
	}
	if weapon := &u.def.Weapons[0]; weapon.Reload >= slowReload {
		rank += w.unhurtPenalty(u.team, enemy, weapon)
	}
	return rank
}

// slowReload is from when a gun fires so seldom that it must not spread its damage.
const slowReload = 4 * fixed.Second

// unhurtPenalty makes a slow gun finish what others have begun, among enemies that are about as near.
func (w *World) unhurtPenalty(team teams, enemy *unit, weapon *rules.Weapon) int64 {
	whole := (weapon.Range / 2).Squared()
	if enemy.seenBy&team == 0 {
		return whole
	}
	return whole * int64(max(enemy.health-*w.incoming(team.first(), enemy), 0)) / int64(enemy.def.Health)
}

// pickTarget settles what a weapon points at in this tick: what it was ordered to, else what was set, else the best.
func (w *World) pickTarget(m mount) (target, bool) {
	u, g := m.unit, m.gun()
	ordered := u.task.kind == order.Attack && !u.def.IsFactory() && !u.retreats()
	// A plane must line up for its main weapon, which therefore has no other target than its quarry.
	linesUp := u.def.IsPlane() && m.index == 0
	if ordered || u.def.IsPlane() {
		if t, ok := w.orderedTarget(m, ordered); ok || linesUp && (ordered || u.quarry != 0) {
			g.target = t.id
			return t, ok
		}
	}
	for i := range u.targets {
		if enemy := w.knownUnit(u.targets[i].target, u.team); enemy != nil && !w.overkill(u.team, enemy) {
			if t := enemy.asTargetOf(u.team); w.canShoot(m, t) {
				g.target = t.id
				return t, true
			}
		}
	}
	if linesUp || u.switches.Has(order.HoldingFire) {
		g.target = 0
		return target{}, false
	}
	enemy := w.bestTarget(m)
	if enemy == nil {
		g.target = 0
		return target{}, false
	}
	g.target = enemy.id
	return enemy.asTargetOf(u.team), true
}

// bestTarget returns the enemy that a weapon is on, if any. Now and then it looks for a better one.
func (w *World) bestTarget(m mount) *unit {
	u, g := m.unit, m.gun()
	enemy := w.knownUnit(g.target, u.team)
	if enemy != nil && !m.inRange(enemy.asTargetOf(u.team), 0) {
		enemy = nil
	}
	lostIt := enemy == nil && g.target != 0
	if lostIt || w.every(2*fixed.Second, u) || w.every(3, u) && (enemy == nil || w.overkill(u.team, enemy)) {
		enemy = w.bestInRange(m)
	}
	return enemy
}

// bestInRange returns the best enemy that a weapon has a shot at. Where the ground hides a crowd, it tries
// ever fewer of them, and others at each look, since each line of fire costs a flight in thought.
func (w *World) bestInRange(m mount) *unit {
	const triesPerHalving, mostHalvings = 3, 7
	u, hidden := m.unit, 0
	return w.bestEnemy(u, m.reach(0), m.weapon.Targets, func(enemy *unit) bool {
		t, oneIn := enemy.asTargetOf(u.team), 1<<min(hidden/triesPerHalving, mostHalvings)
		itsTurn := enemy.id == m.gun().target || (int(enemy.beat)+int(w.tick)/3)%oneIn == 0
		if !itsTurn || !m.inRange(t, 0) {
			return false
		}
		if w.lineOfFire(m, t) {
			return true
		}
		hidden++
		return false
	})
}

// orderedTarget returns what a unit's task wants shot, if a weapon has a shot at that and it still needs it.
func (w *World) orderedTarget(m mount, ordered bool) (target, bool) {
	u := m.unit
	var t target
	switch enemy := w.knownUnit(u.quarry, u.team); {
	case enemy != nil && !w.overkill(u.team, enemy):
		t = enemy.asTargetOf(u.team)
	case ordered && u.quarry == 0 && u.task.aimsAtPlace():
		t = w.placeTarget(&u.task)
	}
	if !w.canShoot(m, t) {
		return target{}, false
	}
	return t, true
}

// canShoot reports whether a weapon has a shot at a target. A bomb has one wherever its plane gets to.
func (w *World) canShoot(m mount, t target) bool {
	if m.weapon.Targets&t.layer == 0 || m.weapon.Kind == rules.Bomb {
		return m.weapon.Targets&t.layer != 0
	}
	// A gun that is on its target looks at the ground again when it fires.
	return m.inRange(t, 0) && (t.id != 0 && m.gun().target == t.id || w.lineOfFire(m, t))
}
