package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// faceEnemy finds the nearest enemy, and from it the front and the rear of the base.
func (m *Mind) faceEnemy() {
	in := &m.intel
	in.allyStarts, in.enemyStarts, in.enemy = in.allyStarts[:0], in.enemyStarts[:0], m.land.Size().Scale(1, 2)
	var nearest best[fixed.Vec]
	for seat, player := range m.frame.Players {
		switch start := m.land.Starts[seat]; {
		case m.isAlly(order.Seat(seat)):
			in.allyStarts = append(in.allyStarts, start)
		case !player.Defeated && !m.frame.Friendly(order.Seat(seat)):
			in.enemyStarts = append(in.enemyStarts, start)
			nearest.offer(start, 2*unreachable-int64(m.land.walk(start)+apart(m.home, start)))
		}
	}
	if nearest.found() {
		in.enemy = nearest.choice
	}
	in.rear = m.land.Clamp(m.home.Add(m.home.Sub(in.enemy).WithLen(cells(10))))
	if m.land.walk(in.rear) > 30 {
		in.rear = m.home
	}
	in.byLand = m.land.walk(in.enemy) != unreachable
	in.rally = m.rallyPoint()
}

// rallyPoint returns a place as far forward as the way is quiet, or with the enemy at the gates one behind the base.
func (m *Mind) rallyPoint() fixed.Vec {
	in, rally := &m.intel, m.home
	if !in.byLand {
		return rally
	}
	toward := m.campaign()
	for forward := fixed.Clamp(m.land.walk(in.enemy)*36/100, 16, 70); forward >= 16; forward -= 12 {
		if rally = m.land.highways.along(m.land, toward, forward); m.threatAt(rally) <= m.own.armyMass() {
			return rally
		}
	}
	if m.threatAt(in.rear) < m.threatAt(rally) {
		return in.rear
	}
	return rally
}

// campaign returns the enemy start that the army is out against, or else the nearest. Gathering on the
// way to any other, those who follow the army would have to drive back through those who come.
func (m *Mind) campaign() fixed.Vec {
	pick := best[fixed.Vec]{choice: m.intel.enemy}
	if i := slices.IndexFunc(m.squads, func(s squad) bool { return s.mission == attack }); i >= 0 {
		for _, start := range m.intel.enemyStarts {
			if m.land.walk(start) != unreachable {
				pick.offer(start, nearness(1, apart(start, m.squads[i].goal), baseRadius))
			}
		}
	}
	return pick.choice
}

// depth tells how far p lies toward the enemy: 0 at home, 50 halfway, 100 at an enemy's start.
func (m *Mind) depth(p fixed.Vec) int32 {
	ours, theirs := apart(p, m.home), int32(unreachable)
	for _, start := range m.intel.enemyStarts {
		theirs = min(theirs, apart(p, start))
	}
	return ours * 100 / max(ours+theirs, 1)
}

// sheltered reports whether p is far enough behind the front for what takes minutes to build.
func (m *Mind) sheltered(p fixed.Vec) bool {
	return m.depth(p) < 38 || !m.intel.byLand && m.depth(p) < 45
}

// inTown reports whether p lies in the base of the mind or of an ally.
func (m *Mind) inTown(p fixed.Vec) bool {
	return m.land.walk(p) <= townRadius || !all(m.intel.allyStarts, func(start fixed.Vec) bool { return apart(p, start) > townRadius*2/3 })
}
