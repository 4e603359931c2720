package ai

import (
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// upgrade starts the most pressing upgrade, if the share of the income for investing has room for it.
func (m *Mind) upgrade() {
	if b := &m.budget; b.Stored.Energy < b.Capacity.Energy/3 || b.behind && !b.flush {
		return
	}
	most := m.skill.upgrades
	if m.budget.behind {
		most = 1 // a windfall of wrecks is soon spent, and more would starve the army
	}
	var pick best[*unit]
	for _, r := range [...]role{extractor, landFactory, airFactory} {
		if r == extractor && int32(len(those(m.own.ready[r], m.upgrading))) >= most {
			continue
		}
		for _, u := range m.own.ready[r] {
			if u.kind.Upgrade != rules.NoType && !m.upgrading(u) && m.threatAt(u.Pos) == 0 {
				pick.offer(u, nearness(m.urgency(u), m.depth(u.Pos), 100))
			}
		}
	}
	u := pick.choice
	if u == nil {
		return
	}
	// A new tier does not wait for room: the rest makes room for it.
	if next := &m.roster[u.kind.Upgrade]; m.affords(drain(next.Unit, u.kind.BuildPower)) || next.IsFactory() && next.Tier > m.own.tier && m.affords(0) {
		m.enqueue(u, u.kind.Upgrade, 1)
	}
}

// enqueue adds to a building's queue, and notes that this is under way.
func (m *Mind) enqueue(u *unit, t rules.TypeID, count int32) {
	u.note.queued, u.note.queuedAt = t, m.now
	m.commands = append(m.commands, order.Command{Kind: order.Produce, Units: []order.UnitID{u.ID}, Type: t, Count: count})
}

// urgency ranks the upgrade of a building: a new tier, then extractors, then more of a tier. Zero is not yet.
func (m *Mind) urgency(u *unit) int32 {
	next := &m.roster[u.kind.Upgrade]
	if u.kind.role == extractor {
		if m.reached(m.habits.growAt) && (m.depth(u.Pos) < 45 || m.own.tier > 2) {
			return 100
		}
		return 0
	}
	at, share := m.habits.tier2At, 100-m.airShare()
	if next.Tier > 2 {
		at = m.habits.tier3At
	}
	if u.kind.role == airFactory {
		share = m.airShare()
	}
	var have rules.Amount
	for _, other := range m.own.ready[u.kind.role] {
		if m.upgrading(other) {
			return 0
		}
		if other.kind.Tier >= next.Tier {
			have += other.kind.appetite
		}
	}
	feed := percent(m.budget.steady, percent(share, 55))
	switch {
	case !m.reached(at):
		return 0
	case have == 0 && (share >= 50 || next.role == landFactory && next.Tier == 2) && next.mass <= m.earns(minute+(m.now-at)/4):
		return 400
	case have == 0 && next.appetite <= feed*3/2:
		return 150
	case have+next.appetite <= feed*2/3:
		return 120
	case have+next.appetite <= feed || m.budget.flush && have < feed:
		return 70
	}
	return 0
}
