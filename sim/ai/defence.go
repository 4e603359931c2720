package ai

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// defendTurf answers the worst intrusion that nobody answers yet, with the nearest units that suffice.
func (m *Mind) defendTurf() {
	waiting := &m.troops[0]
	var worst best[fixed.Vec]
	for i := range m.intel.foes {
		if e := &m.intel.foes[i]; m.intrudes(e) && m.worthTheWay(e.pos) {
			score := nearness(e.kind.mass+m.threatAt(e.pos), m.land.walk(e.pos), baseRadius)
			if score > worst.score && m.lacking(e.pos) > 0 && m.canDefend(e.pos, waiting.strength+m.recallable(e.pos)) {
				worst.offer(e.pos, score)
			}
		}
	}
	if !worst.found() {
		return
	}
	at := worst.choice
	for i := 1; i < len(m.troops) && m.lacking(at) > waiting.strength; i++ {
		if t := &m.troops[i]; m.comesBack(t, at) {
			t.mission, t.goal, t.orderedAt = defend, at, 0
		}
	}
	units := those(waiting.units, (*unit).armed)
	slices.SortStableFunc(units, func(a, b *unit) int { return cmp.Compare(arrival(a, at), arrival(b, at)) })
	count := 0
	for need := m.lacking(at); need > 0 && count < len(units); count++ {
		need -= units[count].strength()
	}
	for i := 1; i < len(m.troops) && count > 0; i++ {
		if t := &m.troops[i]; t.mission == defend && len(t.units) > 0 && t.goal.Within(at, defenceRadius) {
			m.direct(view.Order{Kind: order.AttackMove, Pos: at}, units[:count]...)
			m.transfer(units[:count], waiting, t)
			return
		}
	}
	m.detach(units[:count], defend, at)
}

// worthTheWay reports whether the reserve defends p. Far from home it would come too late, and never
// gather for an attack. So it goes far only for an ally's base, and leaves an outpost to whoever is near.
func (m *Mind) worthTheWay(p fixed.Vec) bool {
	way := m.land.walk(p)
	if way <= townRadius || m.inTown(p) {
		return way <= 3*townRadius
	}
	return way <= 2*townRadius && all(m.intel.allyStarts, func(start fixed.Vec) bool { return apart(p, start) > apart(p, m.home)*2/3 })
}

// comesBack reports whether a squad leaves its mission for an enemy at p that is a match for it.
// One that is nearer to an enemy's base than to p, or after a commander, does better to go on.
func (m *Mind) comesBack(t *troop, p fixed.Vec) bool {
	if !m.skill.cautious || t.mission != attack && t.mission != reinforce || t.goal.Within(p, defenceRadius) || m.threatAt(p) < t.strength/4 {
		return false
	}
	if slices.ContainsFunc(m.intel.commanders, func(e *foe) bool { return e.id == t.target }) {
		return false
	}
	way := apart(t.centre, p)
	return way < 2*townRadius && all(m.intel.enemyStarts, func(start fixed.Vec) bool { return apart(t.centre, start) > way/2 })
}

// recallable returns the strength of the squads that would come back to p.
func (m *Mind) recallable(p fixed.Vec) int32 {
	var sum int32
	for i := 1; i < len(m.troops); i++ {
		if t := &m.troops[i]; m.comesBack(t, p) {
			sum += t.strength
		}
	}
	return sum
}

const defenceRadius = 22 * fixed.Cell

func arrival(u *unit, p fixed.Vec) fixed.Dist { return cells(apart(u.Pos, p)) / max(u.kind.Speed, 1) }

// intrudes reports whether an enemy is among the team's buildings, where land units can get at it.
func (m *Mind) intrudes(e *foe) bool {
	return e.present && !e.flies && (e.drives() || e.kind.Armed()) &&
		m.intel.turf[m.land.sectorAt(e.pos)] > 0 && m.land.walk(e.pos) != unreachable
}

// lacking returns the strength that must still be sent to win clearly at p.
func (m *Mind) lacking(p fixed.Vec) int32 { return 2*m.threatAt(p) + 1 - m.boundFor(p) }

// boundFor returns the strength of the squads that mean to fight at p.
func (m *Mind) boundFor(p fixed.Vec) (strength int32) {
	for i := 1; i < len(m.troops); i++ {
		if t := &m.troops[i]; t.mission != retreat && t.mission != reinforce && t.goal.Within(p, defenceRadius) {
			strength += t.strength
		}
	}
	return strength
}

// canDefend reports whether to fight at p with this much more strength. The base is worth
// worse odds, but only the commander is worth feeding new units to an army one by one.
func (m *Mind) canDefend(p fixed.Vec, strength int32) bool {
	ours := strength + m.supportAt(p) + m.boundFor(p)
	if m.land.walk(p) > baseRadius {
		return ours > m.threatAt(p)
	}
	return !m.skill.cautious || ours >= percent(m.threatAt(p), 70) || m.commanderNear(p) != nil
}
