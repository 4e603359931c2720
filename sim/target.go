package sim

import (
	"math"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// rangePerHeight is how many cells farther a gun reaches for each cell that it stands above its target.
const rangePerHeight = 1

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

func (w *World) targetOf(u, enemy *unit) target {
	blip := enemy.seenBy&u.team == 0
	return target{enemy.middle(), enemy.velocity, enemy.def.Radius, enemy.z, enemy.id, enemy.def.Layer, blip}
}

func (w *World) groundTarget(p fixed.Vec) target {
	ground := w.terrain.HeightAt(p)
	return target{pos: p.At(ground + fixed.Cell/16), base: ground, layer: rules.Surface}
}

// reach returns the weapon's range against something that stands at a height.
func (m mount) reach(base fixed.Dist) fixed.Dist {
	reach := m.weapon.Range
	if u := m.unit; u.z > base && !u.def.Flies() {
		reach += min((u.z-base)*rangePerHeight, reach/3)
	}
	return reach
}

// inRange reports whether a target's edge is in range, with a margin to spare.
func (m mount) inRange(t target, margin fixed.Dist) bool {
	distance := t.pos.Flat().Sub(m.unit.pos).LenSquared()
	return distance <= (m.reach(t.base)+t.radius-margin).Squared() && distance >= m.weapon.MinRange.Squared()
}

// lineOfFire reports whether the ground lets a weapon's shots through to a target.
func (w *World) lineOfFire(m mount, t target) bool {
	switch m.weapon.Kind {
	case rules.Artillery, rules.Missile, rules.Bomb:
		return true
	default:
		return w.groundContact(m.muzzle(), t.pos) == noContact
	}
}

// overkill reports whether the shots on their way to a unit are enough, shields included, so that more would be wasted.
func (w *World) overkill(u *unit) bool {
	return u.incoming >= u.health && int64(u.incoming)-int64(u.health) >= w.shieldingOf(u)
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
	if w.overkill(enemy) {
		rank += 4 * step
	}
	return rank
}

// pickTarget settles what a weapon points at in this tick.
func (w *World) pickTarget(m mount) (target, bool) {
	u, g := m.unit, m.gun()
	ordered := u.task.kind == order.Attack && !u.def.IsFactory()
	if ordered || u.def.IsPlane() {
		// A plane must line up for its main weapon, which therefore has no other target than its quarry.
		if t, ok := w.orderedTarget(m, ordered); ok || u.def.IsPlane() && m.index == 0 {
			g.target = t.id
			return t, ok
		}
	}
	if u.switches.Has(order.HoldingFire) {
		g.target = 0
		return target{}, false
	}
	enemy := w.unit(g.target)
	if enemy != nil && (!enemy.knownTo(u.team) || !m.inRange(w.targetOf(u, enemy), 0)) {
		enemy = nil
	}
	lostIt := enemy == nil && g.target != 0
	if lostIt || w.every(2*fixed.Second, u) || (enemy == nil || w.overkill(enemy)) && w.every(3, u) {
		enemy = w.bestEnemy(u, m.reach(0), m.weapon.Targets, func(enemy *unit) bool {
			t := w.targetOf(u, enemy)
			return m.inRange(t, 0) && w.lineOfFire(m, t)
		})
	}
	if enemy == nil {
		g.target = 0
		return target{}, false
	}
	g.target = enemy.id
	return w.targetOf(u, enemy), true
}

// orderedTarget returns what a unit's task wants shot, if a weapon can hit that and it still needs it.
func (w *World) orderedTarget(m mount, ordered bool) (target, bool) {
	u := m.unit
	var t target
	switch enemy := w.unit(u.quarry); {
	case enemy != nil && enemy.knownTo(u.team) && !w.overkill(enemy):
		t = w.targetOf(u, enemy)
	case ordered && u.quarry == 0 && (u.task.target == 0 || u.task.typ != rules.NoType):
		t = w.groundTarget(u.task.pos)
	}
	if m.weapon.Targets&t.layer == 0 || m.weapon.Kind != rules.Bomb && !m.inRange(t, 0) {
		return target{}, false
	}
	return t, true
}
