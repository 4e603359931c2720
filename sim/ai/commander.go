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

// guardCommander has the commander chase off what it and its guards beat, and run from the rest.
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

// imperilled reports whether the commander should leave where it is. It is slow, so it looks far.
func (m *Mind) imperilled(u *unit) bool {
	var danger int32
	for i := range m.intel.foes {
		e := &m.intel.foes[i]
		// Two commanders that die of each other's blast leave no winner.
		if e.kind.role == commander && e.present && u.Health < 2*e.kind.Blast.Damage && e.pos.Within(u.Pos, e.kind.Blast.Radius+cells(4)) {
			return true
		}
		if e.present && e.drives() && e.pos.Within(u.Pos, cells(26)) || !e.flies && e.pos.Within(u.Pos, e.kind.reach+turretMargin) {
			danger += e.power
		}
	}
	return danger > percent(u.kind.power, u.healthPercent())+m.supportAt(u.Pos)/2+m.backing(u)
}

// backing returns what the units around the commander add to the fights that it dares. A hurt one counts on
// none, and no army counts for more than the commander itself, since large ones kill it before it gets away.
func (m *Mind) backing(u *unit) int32 {
	if u.healthPercent() < 50 {
		return 0
	}
	var sum int32
	for r := fighter; r <= titan; r++ {
		for _, friend := range m.own.ready[r] {
			if friend.Pos.Within(u.Pos, cells(20)) {
				sum += friend.strength()
			}
		}
	}
	return min(sum*3/2, u.kind.power)
}

// haven returns the safest place in and around the base that does not lie beyond the nearest enemy:
// under a shield, behind the army, or at least with room to run on.
func (m *Mind) haven(u *unit) fixed.Vec {
	pursuer := best[fixed.Vec]{choice: m.intel.enemy}
	for i := range m.intel.foes {
		if e := &m.intel.foes[i]; !e.flies {
			pursuer.offer(e.pos, nearness(min(e.power, 200), apart(e.pos, u.Pos), 4))
		}
	}
	pick := best[fixed.Vec]{choice: m.home}
	consider := func(p fixed.Vec, shelter int32) {
		score := shelter + m.supportAt(p)/2 - m.threatAt(p) + 80*min(apart(p, pursuer.choice), 30) - 10*apart(p, u.Pos) - 10*m.land.walk(p)
		score += 300 * m.waysOn(p, pursuer.choice)
		if p.Sub(u.Pos).Dot(pursuer.choice.Sub(u.Pos)) > 0 {
			score -= m.threatAt(pursuer.choice)
		}
		pick.offer(p, 1<<40+int64(score))
	}
	for _, s := range m.own.ready[shield] {
		if s.Shield > 0 {
			consider(s.Pos.Add(s.Pos.Sub(pursuer.choice).WithLen(s.kind.Radius+cells(2))), s.Shield/8)
		}
	}
	for _, t := range m.troops {
		if (t.mission == defend || t.id == reserve) && len(t.units) > 0 && m.land.walk(t.centre) <= townRadius {
			consider(m.land.Clamp(t.centre.Add(t.centre.Sub(pursuer.choice).WithLen(t.girth()))), t.strength/2)
		}
	}
	for i := range m.land.patches {
		if m.land.fromHome.cost[i] <= townRadius {
			consider(m.land.patches[i].centre, 0)
		}
	}
	return pick.choice
}

// waysOn counts the ways to run on from p, of five between a pursuer's left and right. A corner has none.
func (m *Mind) waysOn(p, pursuer fixed.Vec) (ways int32) {
	const stride = 24
	left := p.Sub(pursuer).Angle() - fixed.Quarter
	for i := range fixed.Angle(5) {
		step := (left + i*(fixed.Quarter/2)).Vec(cells(stride))
		if fixed.Abs(m.land.walk(p.Add(step))-m.land.walk(p)) <= 2*stride {
			ways++
		}
	}
	return ways
}

// commandersPrey returns an intruder that the commander can see off with the units around it, or nil.
func (m *Mind) commandersPrey(u *unit) *foe {
	bearable := percent(u.kind.power, u.healthPercent()*2/3) + m.backing(u)*3/2
	var pick best[*foe]
	for i := range m.intel.foes {
		e := &m.intel.foes[i]
		if e.present && e.drives() && e.power > 0 && e.pos.Within(u.Pos, cells(16)) && !e.pos.Within(u.Pos, u.kind.reach) &&
			m.land.walk(e.pos) <= m.leash() && m.threatAt(e.pos) < bearable && m.threatAt(e.pos) > u.kind.power/6 {
			pick.offer(e, nearness(1, apart(u.Pos, e.pos), 8))
		}
	}
	return pick.choice
}

// commanderNear returns the mind's commander if a fight at p would draw it in, or else nil.
func (m *Mind) commanderNear(p fixed.Vec) *unit {
	for _, u := range m.own.ready[commander] {
		if u.Pos.Within(p, cells(14)) {
			return u
		}
	}
	return nil
}
