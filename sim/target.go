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
	return mark{foe.middle(), foe.velocity, foe.kind.Radius, foe.z, foe.id, foe.kind.Layer(), foe.seenBy&u.team == 0}
}

func (w *World) groundMark(p fixed.Vec) mark {
	ground := w.terrain.HeightAt(p)
	return mark{pos: p.At(ground + fixed.Cell/16), base: ground, layer: rules.Surface}
}

// reach returns a unit's range against something that stands at a height.
func (u *unit) reach(base fixed.Dist) fixed.Dist {
	reach := u.kind.Weapon.Range
	if u.kind.Class != rules.Air && u.z > base {
		reach += min((u.z-base)*rangePerHeight, reach/3)
	}
	return reach
}

// inRange reports whether a mark's edge is in range, with a margin to spare.
func (w *World) inRange(u *unit, m mark, margin fixed.Dist) bool {
	distance := m.pos.Flat().Sub(u.pos).LenSquared()
	return distance <= (u.reach(m.base)+m.radius-margin).Squared() && distance >= u.kind.Weapon.MinRange.Squared()
}

// lineOfFire reports whether the ground lets a unit's shots through to a mark.
func (w *World) lineOfFire(u *unit, m mark) bool {
	switch u.kind.Weapon.Kind {
	case rules.Artillery, rules.Missile, rules.Bomb:
		return true
	default:
		return w.groundContact(u.muzzle(), m.pos) == noContact
	}
}

// doomed reports whether the shots on their way to a unit will be enough, shields included.
func (w *World) doomed(u *unit) bool {
	if u.incoming < u.health {
		return false
	}
	left := int64(u.health) - int64(u.incoming)
	for _, slot := range w.shields {
		if s := &w.units[slot]; s.team == u.team && w.shieldUp(s) && s.encloses(u.middle()) {
			left += int64(s.shield.strength)
		}
	}
	return left <= 0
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
	for _, x := range w.indexesOf(layers) {
		for b := range x.outwards(u.pos, reach, ^u.team, &bestRank) {
			foe := &w.units[b.slot]
			if !foe.knownTo(u.team) {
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
	if w.doomed(foe) {
		rank += 4 * step
	}
	return rank
}

// pickMark settles what a unit's weapon points at in this tick.
func (w *World) pickMark(u *unit) (mark, bool) {
	g := &u.gun
	if ordered := u.task.kind == order.Attack && !u.kind.IsFactory(); ordered || u.isPlane() {
		if m, ok := w.orderedMark(u, ordered); ok || u.isPlane() {
			g.target = m.id
			return m, ok
		}
	}
	if u.is(holdingFire) {
		g.target = 0
		return mark{}, false
	}
	foe := w.unit(g.target)
	if foe != nil && (!foe.knownTo(u.team) || !w.inRange(u, w.markOf(u, foe), 0)) {
		foe = nil
	}
	lostIt := foe == nil && g.target != 0
	if lostIt || w.every(2*fixed.Second, u) || (foe == nil || w.doomed(foe)) && w.every(3, u) {
		foe = w.bestFoe(u, u.reach(0), u.kind.Weapon.Targets, func(foe *unit) bool {
			m := w.markOf(u, foe)
			return w.inRange(u, m, 0) && w.lineOfFire(u, m)
		})
	}
	if g.target = 0; foe == nil {
		return mark{}, false
	}
	g.target = foe.id
	return w.markOf(u, foe), true
}

// orderedMark returns what a unit's task wants shot, if that is in range and still needs it.
func (w *World) orderedMark(u *unit, ordered bool) (mark, bool) {
	var m mark
	switch foe := w.unit(u.gun.quarry); {
	case foe != nil && foe.knownTo(u.team) && u.kind.Weapon.Targets&foe.kind.Layer() != 0 && !w.doomed(foe):
		m = w.markOf(u, foe)
	case ordered && u.gun.quarry == 0 && (u.task.target == 0 || u.task.typ != rules.NoType):
		m = w.groundMark(u.task.pos)
	default:
		return mark{}, false
	}
	if u.kind.Weapon.Kind != rules.Bomb && !w.inRange(u, m, 0) {
		return mark{}, false
	}
	return m, true
}
