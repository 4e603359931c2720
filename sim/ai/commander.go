package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// leash returns how many cells from home the commander may work. It shortens as armies grow.
func (m *Mind) leash() int32 {
	if m.now < 6*minute {
		return baseRadius + 10
	}
	return baseRadius - 4
}

// guardCommander has the commander chase off what it easily beats, and run from the rest.
func (m *Mind) guardCommander() {
	for _, u := range m.own.ready[commander] {
		if u.note.pending {
			continue
		}
		if m.imperilled(u) {
			haven := m.haven(u)
			if !u.Pos.Within(haven, cells(3)) && (u.order.Kind != order.Move || !u.order.Pos.Within(haven, cells(6))) {
				m.direct(view.Order{Kind: order.Move, Pos: haven}, u)
			}
		} else if prey := m.commandersPrey(u); prey != nil {
			if u.order.Kind != order.AttackMove || !u.order.Pos.Within(prey.pos, cells(8)) {
				m.direct(view.Order{Kind: order.AttackMove, Pos: prey.pos}, u)
			}
		} else if m.land.walk(u.Pos) > m.leash()+16 && u.order.Kind != order.Move && u.order.Kind != order.Build {
			m.direct(view.Order{Kind: order.Move, Pos: m.home}, u)
		}
	}
}

// imperilled reports whether the commander should leave where it is.
func (m *Mind) imperilled(u *unit) bool {
	for i := range m.intel.foes {
		// Two commanders that die of each other's blast leave no winner.
		if e := &m.intel.foes[i]; e.kind.role == commander && e.present && u.Health < 2*e.kind.Blast.Damage &&
			e.pos.Within(u.Pos, e.kind.Blast.Radius+cells(4)) {
			return true
		}
	}
	return m.threatAt(u.Pos) > percent(u.kind.power, u.healthPercent())+m.supportAt(u.Pos)/2
}

// haven returns the safest place in and around the base.
func (m *Mind) haven(u *unit) fixed.Vec {
	var pick best[fixed.Vec]
	consider := func(p fixed.Vec, shelter int32) {
		danger := m.threatAt(p) + m.threatAt(p.Add(u.Pos).Scale(1, 2))
		pick.offer(p, 1<<40+int64(shelter+m.supportAt(p)-danger-4*apart(p, u.Pos)-4*m.land.walk(p)))
	}
	for _, s := range m.own.ready[shield] {
		if s.Shield > 0 {
			consider(s.Pos.Add(m.intel.rear.Sub(m.intel.enemy).WithLen(s.kind.Radius+cells(2))), s.Shield/8)
		}
	}
	for i := range m.land.patches {
		if m.land.fromHome.cost[i] <= townRadius {
			consider(m.land.patches[i].centre, 0)
		}
	}
	if !pick.found() {
		return m.home
	}
	return pick.choice
}

// commandersPrey returns an intruder that the commander can see off at no risk, or nil.
func (m *Mind) commandersPrey(u *unit) *foe {
	var pick best[*foe]
	for i := range m.intel.foes {
		e := &m.intel.foes[i]
		if e.present && e.drives() && e.power > 0 && e.pos.Within(u.Pos, cells(16)) && !e.pos.Within(u.Pos, u.kind.Weapon.Range) &&
			m.land.walk(e.pos) <= m.leash() && m.threatAt(e.pos) < percent(u.kind.power, u.healthPercent()*2/3) && m.threatAt(e.pos) > u.kind.power/6 {
			pick.offer(e, nearness(1, apart(u.Pos, e.pos), 8))
		}
	}
	return pick.choice
}
