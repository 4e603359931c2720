package sim

import (
	"math"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// rangePerHeight is how many cells farther a gun reaches for each cell that it stands above its mark.
const rangePerHeight = 1

// mark is something to shoot at: a unit, or a place on the ground.
type mark struct {
	pos      fixed.Vec3
	velocity fixed.Vec
	radius   fixed.Dist
	base     fixed.Dist // the height on which it stands
	id       order.UnitID
	layer    rules.Layers
	blip     bool
}

func (w *World) markOf(u, foe *unit) mark {
	return mark{foe.middle(), foe.velocity, foe.kind.Radius, foe.z, foe.id, foe.kind.Layer, foe.seenBy&u.team == 0}
}

func (w *World) groundMark(p fixed.Vec) mark {
	ground := w.terrain.HeightAt(p)
	return mark{pos: p.At(ground + fixed.Cell/16), base: ground, layer: rules.Surface}
}

// reach returns the weapon's range against something that stands at a height.
func (a mount) reach(base fixed.Dist) fixed.Dist {
	reach := a.weapon.Range
	if u := a.unit; u.z > base && !u.kind.Flies() {
		reach += min((u.z-base)*rangePerHeight, reach/3)
	}
	return reach
}

// inRange reports whether a mark's edge is in range, with a margin to spare.
func (a mount) inRange(m mark, margin fixed.Dist) bool {
	distance := m.pos.Flat().Sub(a.unit.pos).LenSquared()
	return distance <= (a.reach(m.base)+m.radius-margin).Squared() && distance >= a.weapon.MinRange.Squared()
}

// lineOfFire reports whether the ground lets a weapon's shots through to a mark.
func (w *World) lineOfFire(a mount, m mark) bool {
	switch a.weapon.Kind {
	case rules.Artillery, rules.Missile, rules.Bomb:
		return true
	default:
		return w.groundContact(a.muzzle(), m.pos) == noContact
	}
}

// overkill reports whether the shots on their way to a unit are enough, shields included, so that more would be wasted.
func (w *World) overkill(u *unit) bool {
	return u.incoming >= u.health && int64(u.incoming)-int64(u.health) >= w.shieldingOf(u)
}

// bestFoe returns the known enemy within reach that most deserves a unit's fire, of those that pass a test.
func (w *World) bestFoe(u *unit, reach fixed.Dist, layers rules.Layers, suits func(*unit) bool) *unit {
	// The test is dear, and the best of all nearly always passes it.
	if best := w.rankFoes(u, reach, layers, nil); best == nil || suits(best) {
		return best
	}
	return w.rankFoes(u, reach, layers, suits)
}

// rankFoes is bestFoe, with a test that may be nil, and runs only on those that would lead.
func (w *World) rankFoes(u *unit, reach fixed.Dist, layers rules.Layers, suits func(*unit) bool) (best *unit) {
	bestRank := int64(math.MaxInt64)
	for _, x := range w.indexes {
		if x.layers&layers == 0 {
			continue
		}
		for b := range x.outwards(u.pos, reach, ^u.team, &bestRank) {
			foe := &w.units[b.slot]
			if b.layer&layers == 0 || !foe.knownTo(u.team) {
				continue
			}
			rank := b.pos.Sub(u.pos).LenSquared() + w.disregard(u, foe)
			if (rank < bestRank || rank == bestRank && foe.id < best.id) && (suits == nil || suits(foe)) {
				best, bestRank = foe, rank
			}
		}
	}
	return best
}

// disregard is what a foe adds to its squared distance when ranked. Each step outweighs any distance.
func (w *World) disregard(u, foe *unit) (rank int64) {
	const step = 1 << 44
	switch {
	case foe.seenBy&u.team == 0:
		rank = step
	case !foe.finished() || !foe.kind.Armed() && !foe.kind.IsBuilder():
		rank = 2 * step
	case !foe.kind.Armed():
		rank = step
	}
	if w.overkill(foe) {
		rank += 4 * step
	}
	return rank
}

// pickMark settles what a weapon points at in this tick.
func (w *World) pickMark(a mount) (mark, bool) {
	u, g := a.unit, a.gun()
	ordered := u.task.kind == order.Attack && !u.kind.IsFactory()
	if ordered || u.kind.IsPlane() {
		// A plane must line up for its main weapon, which therefore has no other target than its quarry.
		if m, ok := w.orderedMark(a, ordered); ok || u.kind.IsPlane() && a.index == 0 {
			g.target = m.id
			return m, ok
		}
	}
	if u.switches.Has(order.HoldingFire) {
		g.target = 0
		return mark{}, false
	}
	foe := w.unit(g.target)
	if foe != nil && (!foe.knownTo(u.team) || !a.inRange(w.markOf(u, foe), 0)) {
		foe = nil
	}
	lostIt := foe == nil && g.target != 0
	if lostIt || w.every(2*fixed.Second, u) || (foe == nil || w.overkill(foe)) && w.every(3, u) {
		foe = w.bestFoe(u, a.reach(0), a.weapon.Targets, func(foe *unit) bool {
			m := w.markOf(u, foe)
			return a.inRange(m, 0) && w.lineOfFire(a, m)
		})
	}
	if foe == nil {
		g.target = 0
		return mark{}, false
	}
	g.target = foe.id
	return w.markOf(u, foe), true
}

// orderedMark returns what a unit's task wants shot, if a weapon can hit that and it still needs it.
func (w *World) orderedMark(a mount, ordered bool) (mark, bool) {
	u := a.unit
	var m mark
	switch foe := w.unit(u.quarry); {
	case foe != nil && foe.knownTo(u.team) && !w.overkill(foe):
		m = w.markOf(u, foe)
	case ordered && u.quarry == 0 && (u.task.target == 0 || u.task.typ != rules.NoType):
		m = w.groundMark(u.task.pos)
	}
	if a.weapon.Targets&m.layer == 0 || a.weapon.Kind != rules.Bomb && !a.inRange(m, 0) {
		return mark{}, false
	}
	return m, true
}
