package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// budget is the state of the economy. Flows are per tick.
type budget struct {
	view.Economy
	spendable rules.Amount // mass: income, and the store spread over the near future
	shortfall rules.Amount // energy that is needed beyond all generators, even the planned ones
	flush     bool         // mass is piling up
	broke     bool         // work wants far more mass than there is
	dark      bool         // energy is running out
	crowded   bool         // near the unit limit
}

// horizon is the time over which a store is meant to be spent or refilled.
const horizon = rules.Amount(40 * second)

func (m *Mind) drawBudget() {
	player := &m.frame.Players[m.seat]
	e := player.Economy
	smooth := func(mean *rules.Amount, now rules.Amount) {
		*mean += (now - *mean) * rules.Amount(m.skill.period) / rules.Amount(8*second)
	}
	smooth(&m.income, e.Income.Mass)
	smooth(&m.demand.Mass, e.Demand.Mass)
	smooth(&m.demand.Energy, e.Demand.Energy)

	b := budget{Economy: e, spendable: m.income + e.Stored.Mass/horizon}
	b.flush = e.Stored.Mass > e.Capacity.Mass*2/5 && e.Stored.Mass+(m.income-m.demand.Mass)*horizon/2 > e.Capacity.Mass/3
	b.broke = e.Stored.Mass < e.Capacity.Mass/12 && m.demand.Mass > percent(m.income, 130)
	b.dark = e.Stored.Energy < e.Capacity.Energy/8 && e.Demand.Energy > e.Income.Energy
	b.crowded = player.UnitLimit > 0 && player.Units >= percent(player.UnitLimit, 92)
	m.budget = b
	m.budget.shortfall = m.energyShortfall()
}

// energyShortfall compares the generators with the energy that it takes to spend all the mass.
func (m *Mind) energyShortfall() rules.Amount {
	b := &m.budget
	var made, upkeep rules.Amount
	for i := range m.own.units {
		u := &m.own.units[i]
		upkeep += u.kind.Upkeep
		if u.Built == view.Full || !b.dark || u.kind.Tier == 1 { // in the dark, a slow reactor is no help
			made += u.kind.Makes.Energy
		}
	}
	for _, p := range m.own.plans {
		if p.own {
			made += p.kind.Makes.Energy
		}
	}
	mass := min(b.spendable, percent(max(m.income, m.demand.Mass), 120))
	tenths := fixed.Clamp((m.demand.Energy-upkeep)*10/max(m.demand.Mass, 1), 70, 160)
	return percent(mass*tenths/10, 112) + upkeep - made - (b.Stored.Energy-b.Capacity.Energy*2/3)/horizon
}

// earns returns the whole mass that comes in over a time.
func (m *Mind) earns(time fixed.Tick) int32 {
	return int32(fixed.Clamp(m.income*rules.Amount(time)/rules.Whole, 0, 1<<24))
}

// appetite returns the mass that the factories of a role spend per tick, the coming ones included.
func (m *Mind) appetite(r role) rules.Amount {
	var sum rules.Amount
	for t, mass := range m.own.massOf {
		if k := &m.roster[t]; k.role == r {
			sum += k.appetite * rules.Amount(mass/k.mass)
		}
	}
	return sum
}

// airShare returns the percentage of the army's mass that should fly.
func (m *Mind) airShare() int32 {
	if !m.intel.byLand {
		return 85
	}
	return m.style.air
}

// reached reports whether the match has come to one of the style's times, as late as the level is.
func (m *Mind) reached(at fixed.Tick) bool { return m.now >= at+m.skill.techDelay }
