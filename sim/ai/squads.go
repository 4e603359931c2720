package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// A squad goes in legs, and so closes up before each next one.
const (
	legLength  = 30 // cells
	legTimeout = 25 * second
)

// stride returns the cells of a leg. One that is shorter than the troop would have its front stand in the way of its rear.
func (t *troop) stride() int32 { return max(legLength, 3*int32(fixed.Sqrt(int64(len(t.units))))) }

// lead gives a squad its next order, if it needs one.
func (m *Mind) lead(t *troop) {
	if t.orderedAt != 0 && m.now-t.orderedAt < lag {
		return
	}
	switch {
	case m.strikeCommander(t):
	case t.mission == retreat:
		if m.threatAt(t.centre) < t.strength/2 || m.legDone(t) {
			m.regroup(t)
		}
	case m.outmatched(t):
		m.withdraw(t, order.Move)
	case t.mission == defend:
		m.chaseIntruders(t)
	case t.mission == answer:
		m.followCall(t)
	case m.besiege(t):
	case m.searches >= maxSearches && t.orderedAt != 0:
	case m.legDone(t) || m.threatAt(t.leg) > m.daring(t)+m.supportAt(t.leg) && m.threatAt(t.centre) < t.strength/4:
		m.advance(t)
	}
}

func (m *Mind) send(t *troop, how order.Kind, to fixed.Vec) {
	t.leg, t.target, t.orderedAt = m.land.Clamp(to), 0, m.now
	m.direct(view.Order{Kind: how, Pos: to}, t.units...)
}

func (m *Mind) withdraw(t *troop, how order.Kind) {
	t.mission, t.goal = retreat, m.intel.rally
	if t.centre.Within(t.goal, cells(16)) && how == order.Move {
		t.goal = m.home
	}
	m.send(t, how, t.goal)
}

func (m *Mind) legDone(t *troop) bool {
	var there int
	for _, u := range t.units {
		if u.idle() || t.target == 0 && u.Pos.Within(t.leg, t.girth()) {
			there++
		}
	}
	return t.orderedAt == 0 || there*3 >= len(t.units)*2 || m.now-t.orderedAt > legTimeout
}

// regroup ends a retreat. A squad that is still an army looks for another goal, and any other joins the reserve.
func (m *Mind) regroup(t *troop) {
	if t.strength < m.waveStrength() || t.centre.Within(m.intel.rally, t.girth()+cells(legLength)) {
		m.transfer(t.units, t, &m.troops[0])
		return
	}
	t.mission = attack
	m.advance(t)
}

// advance picks the squad's goal anew, and sends it one leg further.
func (m *Mind) advance(t *troop) {
	goal, found := m.pickGoal(t)
	if !found {
		m.withdraw(t, order.AttackMove)
		m.transfer(t.units, t, &m.troops[0])
		return
	}
	t.goal = goal
	m.send(t, order.AttackMove, m.routes.along(m.land, goal, t.stride()))
}

// outmatched reports whether a squad is in a fight that it will lose, and can leave.
func (m *Mind) outmatched(t *troop) bool {
	if !m.skill.cautious || m.land.walk(t.centre) <= baseRadius {
		return false
	}
	ours := m.supportAt(t.centre)
	for i := range m.troops {
		if o := &m.troops[i]; o == t || len(o.units) > 0 && o.centre.Within(t.centre, cells(24)) {
			ours += o.strength
		}
	}
	return m.threatAt(t.centre) > percent(ours, m.nerve(t)+45)
}

// chaseIntruders keeps a defending squad on the intruders near it, and ends it when there are none.
func (m *Mind) chaseIntruders(t *troop) {
	var nearest best[fixed.Vec]
	for i := range m.intel.foes {
		if e := &m.intel.foes[i]; m.intrudes(e) && e.pos.Within(t.goal, 2*defenceRadius) {
			nearest.offer(e.pos, nearness(1, apart(e.pos, t.goal), 8))
		}
	}
	switch {
	case nearest.found():
		t.goal = nearest.choice
		if t.orderedAt == 0 || !t.leg.Within(t.goal, cells(6+apart(t.centre, t.goal)/3)) || m.legDone(t) && m.now-t.orderedAt > 3*lag {
			m.send(t, order.AttackMove, t.goal)
		}
	case m.legDone(t):
		m.transfer(t.units, t, &m.troops[0])
	}
}
