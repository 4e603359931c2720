package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// leadAircraft commands the scouts, and one wing for each role of armed aircraft.
func (m *Mind) leadAircraft() {
	for _, u := range m.own.ready[scout] {
		if !u.note.pending && (u.idle() || u.Pos.Within(u.order.Pos, u.kind.Sight/2)) {
			m.direct(view.Order{Kind: order.Move, Pos: m.lookout(u)}, u)
		}
	}
	m.intercept(m.own.ready[interceptor])
	m.strike(m.own.ready[bomber])
	m.strike(m.own.ready[gunship])
	m.aimBigGuns()
}

// lookout returns the place that a scout should see next.
func (m *Mind) lookout(u *unit) fixed.Vec {
	pick := best[fixed.Vec]{choice: m.intel.rally}
	offer := func(p fixed.Vec, interest int32) {
		worth := interest*int32(fixed.Clamp(m.unseenFor(p), 0, 5*minute)/second) + m.rand.Below(20)
		if m.flakAt(p) > 0 {
			worth /= 3
		}
		if !p.Within(u.Pos, u.kind.Sight) && (u.kind.Class == rules.Air || m.land.walk(p) != unreachable) {
			pick.offer(p, nearness(worth, apart(p, u.Pos), 60))
		}
	}
	for _, start := range m.intel.enemyStarts {
		offer(start, 12)
	}
	for _, spot := range m.land.Spots {
		offer(spot, 4)
	}
	if m.hunting() {
		for s := range sectorID(m.land.sectors()) {
			offer(m.land.cellsOf(s).Centre(), 3)
		}
	}
	return pick.choice
}

// intercept sends the interceptors after aircraft where they will not be shot down themselves.
func (m *Mind) intercept(wing []*unit) {
	if len(wing) == 0 {
		return
	}
	var power int32
	for _, u := range wing {
		power += u.kind.airPower
	}
	var pick best[*foe]
	for i := range m.intel.foes {
		e := &m.intel.foes[i]
		if !e.flies || !e.present {
			continue
		}
		worth, limit := e.kind.mass, power*2/3
		if m.intel.turf[m.land.sectorAt(e.pos)] > 0 {
			worth, limit = 4*worth, 2*power
		}
		if m.flakAt(e.pos) <= limit && (e.kind.role != scout || m.depth(e.pos) < 40) {
			pick.offer(e, loyalty(wing, e)*nearness(worth, apart(e.pos, wing[0].Pos), 30))
		}
	}
	m.fly(wing, pick.choice, m.intel.rally)
}

// strike sends bombers or gunships at the best target whose anti-air they can bear.
func (m *Mind) strike(wing []*unit) {
	if len(wing) == 0 {
		return
	}
	var power, salvo int32
	for _, u := range wing {
		power += u.strength()
		salvo += u.kind.Weapon.Damage * int32(max(4*second/max(u.kind.Weapon.Reload, 1), 1))
	}
	var pick best[*foe]
	for i := range m.intel.foes {
		e := &m.intel.foes[i]
		if e.flies || !e.present && e.kind.role != commander || m.now < m.skill.truce && !m.intrudes(e) {
			continue
		}
		passes := e.health/max(salvo, 1) + 1
		worth, limit := 10*min(e.kind.mass, 2000)/(passes+1), power/2
		switch {
		case e.kind.role == commander && passes <= 2 && (m.skill.tactics || passes == 1):
			worth, limit = 100*worth, 2*power
		case m.intrudes(e):
			worth, limit = 3*worth, power
		case e.kind.role == extractor || e.kind.role == builder || e.kind.role == generator:
			worth *= 3
		}
		if m.budget.crowded || !m.intel.byLand && len(wing) >= 20 {
			limit *= 3
		}
		score := loyalty(wing, e) * nearness(worth, apart(e.pos, wing[0].Pos), 40)
		if score > pick.score && m.flakOnWay(wing[0].Pos, e.pos) <= limit {
			pick.offer(e, score)
		}
	}
	m.fly(wing, pick.choice, m.home)
}

// loyalty favours the target that a wing has already, so that it finishes its run.
func loyalty(wing []*unit, e *foe) int64 {
	if wing[0].order.Target == e.id {
		return 4
	}
	return 1
}

// flakOnWay returns the worst anti-air along a straight flight.
func (m *Mind) flakOnWay(from, to fixed.Vec) int32 {
	steps := int64(apart(from, to)/(2*sectorSide) + 1)
	var worst int32
	for i := range steps {
		worst = max(worst, m.flakAt(to.Add(from.Sub(to).Scale(i, steps))))
	}
	return worst
}

// fly has a wing attack a target, or without one go to its station.
func (m *Mind) fly(wing []*unit, target *foe, station fixed.Vec) {
	if slices.ContainsFunc(wing, func(u *unit) bool { return m.now-u.note.toldAt < lag }) {
		return
	}
	if target != nil && target.present {
		m.direct(view.Order{Kind: order.Attack, Target: target.id, Pos: target.pos}, those(wing, func(u *unit) bool { return u.order.Target != target.id })...)
		return
	}
	if target != nil {
		station = target.pos
	}
	m.direct(view.Order{Kind: order.Move, Pos: station}, those(wing, func(u *unit) bool {
		bound := u.order.Kind == order.Move && u.order.Pos.Within(station, cells(16))
		return !bound && (!u.idle() || !u.Pos.Within(station, cells(24)))
	})...)
}

// aimBigGuns lays each strategic gun on the dearest building in its range.
func (m *Mind) aimBigGuns() {
	for _, u := range m.own.ready[bigGun] {
		if !u.idle() || m.now-u.note.toldAt < 4*lag {
			continue
		}
		var pick best[*foe]
		for i := range m.intel.foes {
			e := &m.intel.foes[i]
			if e.present && !e.flies && (!e.drives() || e.kind.role == commander) &&
				e.pos.Within(u.Pos, u.kind.Weapon.Range) && !e.pos.Within(u.Pos, u.kind.Weapon.MinRange) {
				pick.offer(e, int64(e.kind.mass)<<16/int64(max(e.health, 0)+u.kind.Weapon.Damage+1))
			}
		}
		if pick.found() {
			m.direct(view.Order{Kind: order.Attack, Target: pick.choice.id, Pos: pick.choice.pos}, u)
		}
	}
}
