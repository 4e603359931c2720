package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// A squad goes in legs, and so closes up before each next one.
const (
	legLength  = 30 // cells
	legTimeout = 25 * second
)

// lead gives a squad its next order, if it needs one.
func (m *Mind) lead(t *troop) {
	if t.orderedAt != 0 && m.now-t.orderedAt < lag {
		return
	}
	switch {
	case t.mission == retreat:
		if m.threatAt(t.centre) < t.strength/2 || m.legDone(t) {
			m.regroup(t)
		}
	case m.strikeCommander(t):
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
	m.send(t, order.AttackMove, m.routes.along(m.land, goal, legLength))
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

// strikeCommander turns all guns on an enemy commander that the squad can kill before it dies itself.
func (m *Mind) strikeCommander(t *troop) bool {
	for i := range m.intel.foes {
		e := &m.intel.foes[i]
		if e.kind.role != commander || !e.present || !e.pos.Within(t.centre, t.girth()+cells(10)) ||
			t.strength < percent(m.threatAt(e.pos)+e.power, 65) || m.land.walk(e.pos) == unreachable {
			continue
		}
		if t.target != e.id || m.legDone(t) {
			t.goal, t.leg, t.target, t.orderedAt = e.pos, e.pos, e.id, m.now
			m.direct(view.Order{Kind: order.Attack, Target: e.id, Pos: e.pos}, those(t.units, func(u *unit) bool { return u.kind.power > 0 })...)
		}
		return true
	}
	return false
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

// besiege has the artillery take a turret or shield apart from beyond its reach, while the rest stand guard.
func (m *Mind) besiege(t *troop) bool {
	if !m.skill.tactics {
		return false
	}
	var pick best[*foe]
	var forts int32
	for i := range m.intel.foes {
		e := &m.intel.foes[i]
		if e.kind.Class == rules.Building && (e.power > 0 || e.kind.role == shield) && e.pos.Within(t.centre, cells(26)) {
			pick.offer(e, nearness(1, apart(e.pos, t.centre), 8))
			forts += e.power
		}
	}
	fort := pick.choice
	if fort == nil || forts*4 < t.strength {
		return false
	}
	outranges := func(u *unit) bool { return u.kind.power > 0 && u.kind.Weapon.Range > fort.kind.Weapon.Range+cells(2) }
	guns := those(t.units, outranges)
	var power int32
	for _, u := range guns {
		power += u.strength()
	}
	if power*3 < fort.kind.power+t.strength/4 {
		return false
	}
	if t.target == fort.id {
		return m.now-t.orderedAt < legTimeout
	}
	t.leg = m.land.Clamp(fort.pos.Add(t.centre.Sub(fort.pos).WithLen(fort.kind.Weapon.Range + t.girth())))
	t.target, t.orderedAt = fort.id, m.now
	m.direct(view.Order{Kind: order.Attack, Target: fort.id, Pos: fort.pos}, guns...)
	m.direct(view.Order{Kind: order.AttackMove, Pos: t.leg}, those(t.units, func(u *unit) bool { return !outranges(u) })...)
	return true
}

// those returns the units that pass a test, as a new list.
func those(units []*unit, test func(*unit) bool) []*unit {
	var passed []*unit
	for _, u := range units {
		if test(u) {
			passed = append(passed, u)
		}
	}
	return passed
}

// aimBigGuns lays each strategic gun on the dearest building in its range.
func (m *Mind) aimBigGuns() {
	for _, u := range m.own.ready[bigGun] {
		if m.now-u.note.toldAt < 4*lag || u.order.Target != 0 && m.unseenFor(u.order.Pos) > minute && m.now-u.note.toldAt < 4*u.kind.Weapon.Reload {
			continue
		}
		var pick best[*foe]
		for i := range m.intel.foes {
			e := &m.intel.foes[i]
			if e.present && !e.flies && (!e.drives() || e.kind.role == commander) &&
				e.pos.Within(u.Pos, u.kind.Weapon.Range) && !e.pos.Within(u.Pos, u.kind.Weapon.MinRange) {
				worth := int64(e.kind.mass) << 16 / int64(max(e.health, 0)+u.kind.Weapon.Damage+1)
				if m.unseenFor(e.pos) > minute {
					worth = 1 + int64(m.rand.Below(int32(min(worth, 1<<30))+1)) // it may be rubble by now, so the shells go round
				}
				pick.offer(e, worth)
			}
		}
		if pick.found() && pick.choice.id != u.order.Target {
			m.direct(view.Order{Kind: order.Attack, Target: pick.choice.id, Pos: pick.choice.pos}, u)
		}
	}
}
