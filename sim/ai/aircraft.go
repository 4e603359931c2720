package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// sortie is the squad of aircraft that are out together. The others wait at their station.
const sortie squadID = 1

// stationRadius is the room that aircraft take while they circle.
const stationRadius = 22 * fixed.Cell

func (m *Mind) leadAircraft() {
	base := m.land.Clamp(m.home.Add(m.intel.rally).Scale(1, 2))
	if m.called(m.call.pos) && m.flakAt(m.call.pos) == 0 {
		base = m.call.pos
	}
	m.leadWing(m.own.ready[bomber], m.home, m.groundTarget)
	m.leadWing(m.own.ready[gunship], base, m.groundTarget)
	for _, r := range [...]role{bomber, gunship} {
		if i := slices.IndexFunc(m.own.ready[r], onSortie); i >= 0 && m.rulesSky() {
			base = m.land.Clamp(m.own.ready[r][i].order.Pos) // interceptors cover the strike
		}
	}
	if m.flakAt(base) > m.own.mass[interceptor]/2 {
		base = m.home
	}
	m.leadWing(m.own.ready[interceptor], base, m.airTarget)
}

func onSortie(u *unit) bool { return u.note.squad == sortie }

// rulesSky reports whether the mind has at least the interceptors that the enemy was seen with.
func (m *Mind) rulesSky() bool { return m.own.mass[interceptor] >= m.enemyMass(interceptor) }

// leadWing commands the aircraft of one role. New ones never follow a sortie
// one by one: they gather at the station until they are enough for their own.
func (m *Mind) leadWing(wing []*unit, station fixed.Vec, choose func([]*unit) *foe) {
	out := those(wing, onSortie)
	gathered := those(wing, func(u *unit) bool { return !onSortie(u) && u.Pos.Within(station, 2*stationRadius) })
	for _, group := range [...][]*unit{out, gathered} {
		if len(group) == 0 || onSortie(group[0]) && m.now-group[0].note.toldAt < lag {
			continue
		}
		target := choose(group)
		for _, u := range group {
			if u.note.squad = reserve; target != nil {
				u.note.squad = sortie
			}
		}
		switch {
		case target == nil:
		case target.present:
			m.direct(view.Order{Kind: order.Attack, Target: target.id, Pos: target.pos},
				those(group, func(u *unit) bool {
					return u.order.Target != target.id && (u.order.Pos != target.pos || u.order.Kind == order.Move)
				})...)
		default: // only what is known now can be attacked, so they go and look
			m.direct(view.Order{Kind: order.Move, Pos: target.pos}, those(group, func(u *unit) bool { return u.order.Pos != target.pos })...)
		}
	}
	m.direct(view.Order{Kind: order.Move, Pos: station}, those(wing, func(u *unit) bool {
		placed := u.order.Kind == order.Move && u.order.Pos.Within(station, stationRadius) || u.idle() && u.Pos.Within(station, stationRadius)
		return !onSortie(u) && !placed && !u.note.pending
	})...)
}

// airTarget returns the aircraft that interceptors can shoot down without being shot down themselves, or nil.
func (m *Mind) airTarget(group []*unit) *foe {
	var power int32
	for _, u := range group {
		power += percent(u.kind.airPower, vigour(u.healthPercent()))
	}
	var pick best[*foe]
	for i := range m.intel.foes {
		e := &m.intel.foes[i]
		if !e.flies || !e.present {
			continue
		}
		worth, limit := e.kind.mass, power/2
		if m.intel.turf[m.land.sectorAt(e.pos)] > 0 {
			worth, limit = 4*worth, power*3/2
		}
		if m.flakAt(e.pos) <= percent(limit, m.airNerve(group)) && (e.kind.role != scout || m.depth(e.pos) < 40) {
			pick.offer(e, loyalty(group, e)*nearness(worth, apart(e.pos, group[0].Pos), 30))
		}
	}
	return pick.choice
}

// groundTarget returns the best target whose anti-air bombers or gunships can bear, or nil.
func (m *Mind) groundTarget(group []*unit) *foe {
	var power, mass, salvo int32
	for _, u := range group {
		power, mass = power+u.strength(), mass+u.kind.mass
		for _, weapon := range u.kind.Weapons {
			if weapon.Targets&rules.Surface != 0 {
				salvo += weapon.Damage * int32(max(4*second/weapon.Reload, 1))
			}
		}
	}
	// Deep strikes wait for numbers, and for more under an enemy sky.
	needed := m.earns(10 * second)
	if !m.intel.byLand {
		needed += m.earns(fixed.Tick(min(2*m.impatience(), 50)) * second) // only one great blow ends such a match
	}
	if !m.rulesSky() {
		needed += m.enemyMass(interceptor) - m.own.mass[interceptor]/2
	}
	ventures := m.now >= m.skill.truce && (onSortie(group[0]) || mass >= needed || m.budget.crowded)
	nerve := m.airNerve(group)
	var pick best[*foe]
	for i := range m.intel.foes {
		e := &m.intel.foes[i]
		if e.flies || !e.present && e.kind.role != commander || !ventures && !m.intrudes(e) && !m.called(e.pos) {
			continue
		}
		passes := max(e.health, 0)/max(salvo, 1) + 1
		worth, limit := 10*min(e.kind.mass, 2000)/(passes+1), percent(power, 50)
		if e.drives() && e.kind.role != commander {
			worth += percent(worth, min(m.threatAt(e.pos)/5, 300)) // in a crowd, no shot is wasted
		}
		switch {
		case e.kind.role == commander && (passes == 1 || passes == 2 && m.skill.tactics):
			worth, limit = 100*worth, 2*power
		case e.kind.role == commander && !m.called(e.pos):
			worth /= passes // it would be mended before they had done
		case m.called(e.pos):
			worth, limit = 10*worth, 2*power
		case m.intrudes(e):
			worth, limit = 3*worth, power
		case e.kind.role == extractor || e.kind.role == builder || e.kind.role == generator:
			worth *= 3
		}
		score := loyalty(group, e) * nearness(worth, apart(e.pos, group[0].Pos), 40)
		if score > pick.score && m.flakOnWay(group[0].Pos, e.pos) <= percent(limit, nerve) {
			pick.offer(e, score)
		}
	}
	return pick.choice
}

// airNerve returns, in percent, how much more anti-air than usual a group will face.
// Turning back under fire saves few, so one that is out goes on.
func (m *Mind) airNerve(group []*unit) int32 {
	nerve := 100 + m.impatience()
	if onSortie(group[0]) {
		nerve += 60
	}
	if m.budget.crowded {
		nerve *= 3
	}
	return nerve
}

// loyalty favours the target that a group has already, so that it finishes its run.
func loyalty(group []*unit, e *foe) int64 {
	if group[0].order.Target == e.id {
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
