package ai

import (
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// besiege has the artillery take a turret or shield apart from beyond its reach, while the rest stand guard.
func (m *Mind) besiege(t *troop) bool {
	if !m.skill.tactics {
		return false
	}
	var pick best[*foe]
	var forts int32
	for i := range m.intel.foes {
		e := &m.intel.foes[i]
		if e.kind.IsBuilding() && (e.power > 0 || e.kind.role == shield) && e.pos.Within(t.centre, cells(26)) {
			pick.offer(e, nearness(1, apart(e.pos, t.centre), 8))
			forts += e.power
		}
	}
	fort := pick.choice
	if fort == nil || forts*4 < t.strength {
		return false
	}
	outranges := func(u *unit) bool { return u.kind.power > 0 && u.kind.reach > fort.kind.reach+cells(2) }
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
	t.leg = m.land.Clamp(fort.pos.Add(t.centre.Sub(fort.pos).WithLen(fort.kind.reach + t.girth())))
	t.target, t.orderedAt = fort.id, m.now
	m.direct(view.Order{Kind: order.Attack, Target: fort.id, Pos: fort.pos}, guns...)
	m.direct(view.Order{Kind: order.AttackMove, Pos: t.leg}, those(t.units, func(u *unit) bool { return !outranges(u) })...)
	return true
}

// aimBigGuns lays each strategic gun on the dearest building in its range.
func (m *Mind) aimBigGuns() {
	for _, u := range m.own.ready[bigGun] {
		if m.now-u.note.toldAt < 4*lag || u.order.Target != 0 && m.unseenFor(u.order.Pos) > minute && m.now-u.note.toldAt < 4*u.kind.weapon.Reload {
			continue
		}
		var pick best[*foe]
		for i := range m.intel.foes {
			e := &m.intel.foes[i]
			if e.present && !e.flies && (!e.drives() || e.kind.role == commander) &&
				e.pos.Within(u.Pos, u.kind.reach) && !e.pos.Within(u.Pos, u.kind.weapon.MinRange) {
				worth := int64(e.kind.mass) << 16 / int64(max(e.health, 0)+u.kind.weapon.Damage+1)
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
