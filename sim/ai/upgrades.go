package ai

import (
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// upgrade starts the upgrades that are due and that the economy can bear.
func (m *Mind) upgrade() {
	if m.budget.dark {
		return
	}
	m.upgradeExtractor()
	m.upgradeFactory(landFactory)
	m.upgradeFactory(airFactory)
}

// enqueue adds to a building's queue, and notes that this is under way.
func (m *Mind) enqueue(u *unit, t rules.TypeID, count int32) {
	u.note.queued, u.note.queuedAt = t, m.now
	m.commands = append(m.commands, order.Command{Kind: order.Produce, Units: []order.UnitID{u.ID}, Type: t, Count: count})
}

// upgradeExtractor keeps a share of the income flowing into extractors, the safest first.
func (m *Mind) upgradeExtractor() {
	if !m.reached(m.style.growAt) || m.besieged() && !m.budget.flush {
		return
	}
	var spending rules.Amount
	var pick best[*unit]
	for _, u := range m.own.ready[extractor] {
		switch {
		case u.kind.Upgrade == rules.NoType:
		case m.upgrading(u):
			spending += drain(m.roster[u.kind.Upgrade].Unit, u.kind.BuildPower)
		case m.threatAt(u.Pos) == 0 && (m.depth(u.Pos) < 45 || m.own.tier > 2):
			pick.offer(u, nearness(1, m.depth(u.Pos), 10))
		}
	}
	if !pick.found() {
		return
	}
	u, share := pick.choice, percent(m.style.invest, m.skill.invest)
	if m.budget.flush {
		share += m.skill.invest * 3 / 10
	}
	if spending+drain(m.roster[u.kind.Upgrade].Unit, u.kind.BuildPower)/2 <= percent(m.income, share) || spending == 0 && m.reached(m.style.tier2At) {
		m.enqueue(u, u.kind.Upgrade, 1)
	}
}

// upgradeFactory takes one factory to each new tier on time, and more of them as the income allows.
func (m *Mind) upgradeFactory(r role) {
	var pick best[*unit]
	for _, u := range m.own.ready[r] {
		if m.upgrading(u) {
			return
		}
		if u.kind.Upgrade != rules.NoType && m.threatAt(u.Pos) == 0 && m.tierDue(&m.roster[u.kind.Upgrade]) {
			pick.offer(u, int64(u.kind.Tier)<<20+nearness(1, apart(u.Pos, m.home), 10))
		}
	}
	if pick.found() && (!m.besieged() || m.budget.flush) {
		m.enqueue(pick.choice, pick.choice.kind.Upgrade, 1)
	}
}

// tierDue reports whether it is time for one more factory of this kind.
func (m *Mind) tierDue(k *kind) bool {
	at, share := m.style.tier2At, 100-m.airShare()
	if k.Tier > 2 {
		at = m.style.tier3At
	}
	if k.role == airFactory {
		share = m.airShare()
	}
	if share < 30 {
		at += 3 * minute
	}
	var have rules.Amount
	for _, u := range m.own.ready[k.role] {
		if u.kind.Tier >= k.Tier {
			have += u.kind.appetite
		}
	}
	switch {
	case !m.reached(at):
		return false
	case have == 0:
		return k.mass <= m.earns(minute+(m.now-at)/4)
	}
	return have+k.appetite <= percent(m.income, percent(share, 55)) || m.budget.flush && have < percent(m.income, share)
}

// besieged reports whether the enemy is at the base in force, so that all mass must go into the army.
func (m *Mind) besieged() bool {
	threat := max(m.threatAt(m.home), m.threatAt(m.intel.rally))
	return m.skill.cautious && threat > m.own.armyMass()+m.supportAt(m.home)
}
