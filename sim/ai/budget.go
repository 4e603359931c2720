package ai

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// budget is the state of the economy. Flows are per tick.
type budget struct {
	view.Economy
	steady    rules.Amount // mass: income without reclaim
	investing rules.Amount // mass: demand for all but the army
	spendable rules.Amount // mass: income, and the store spread over the near future
	shortfall rules.Amount // energy that is needed beyond all generators, even the planned ones
	flush     bool         // mass is piling up
	spilling  bool         // and the store is full
	broke     bool         // work wants far more mass than there is
	dark      bool         // energy is running out
	dim       bool         // or soon will, if anything but income is built
	behind    bool         // the enemy's army is the stronger
	besieged  bool         // and it is at the gates
	cramped   bool         // buildings and builders take half of the unit limit
	crowded   bool         // near the unit limit
}

// horizon is the time over which a store is meant to be spent or refilled.
const horizon = rules.Amount(40 * second)

func (m *Mind) drawBudget() {
	player := &m.frame.Players[m.seat]
	e := player.Economy
	smooth := func(mean *rules.Amount, now rules.Amount) {
		*mean += (now - *mean) * rules.Amount(m.period) / rules.Amount(8*second)
	}
	smooth(&m.income, e.Income.Mass)
	smooth(&m.demand.Mass, e.Demand.Mass)
	smooth(&m.demand.Energy, e.Demand.Energy)

	b := budget{Economy: e, spendable: m.income + e.Stored.Mass/horizon}
	b.flush = e.Stored.Mass > e.Capacity.Mass*2/5 && e.Stored.Mass+(m.income-m.demand.Mass)*horizon/2 > e.Capacity.Mass/3
	b.spilling = b.flush && e.Stored.Mass > e.Capacity.Mass*9/10
	b.broke = e.Stored.Mass < e.Capacity.Mass/12 && m.demand.Mass > percent(m.income, 130)
	b.dark = e.Stored.Energy < e.Capacity.Energy/8 && e.Demand.Energy > e.Income.Energy
	b.crowded = player.UnitLimit > 0 && player.Units >= percent(player.UnitLimit, 92)
	b.cramped = player.UnitLimit > 0 && player.Units-m.own.fighters() >= player.UnitLimit/2
	b.steady, b.investing = m.flows(e.Demand.Mass)
	m.budget = b
	m.budget.behind, m.budget.besieged = m.weighArmies()
	m.budget.shortfall = m.energyShortfall()
	m.budget.dim = b.dark || m.budget.shortfall > e.Income.Energy/4 && e.Stored.Energy < e.Capacity.Energy*3/4
}

// flows returns the mass that buildings make, and the part of the demand that is not for the army.
// An upgrade that is paused, or not begun yet, counts as if it ran.
func (m *Mind) flows(demand rules.Amount) (steady, investing rules.Amount) {
	investing = demand
	for i := range m.own.units {
		u := &m.own.units[i]
		if u.Built < view.Full {
			continue
		}
		steady += u.kind.Makes.Mass
		maker := u.Unit
		if u.order.Kind == order.Guard && u.kind.IsBuilder() {
			maker = cmp.Or(m.frame.Unit(u.order.Target), maker)
		}
		queue, working := m.frame.QueueOf(maker), u.Flags&view.Building != 0
		making := len(queue) > 0 && queue[0].Type != m.roster[maker.Type].Upgrade
		if making && working {
			investing -= drain(m.roster[queue[0].Type].Unit, u.kind.BuildPower)
		}
		if (making || !working) && m.upgrading(u) {
			investing += drain(m.roster[u.kind.Upgrade].Unit, u.kind.BuildPower)
		}
	}
	return steady, investing
}

// affords reports whether the share of the income for investing has room for one more drain of mass.
func (m *Mind) affords(drain rules.Amount) bool {
	b := &m.budget
	share := percent(m.habits.invest, m.skill.invest)
	if b.flush || !m.intel.byLand {
		share += percent(m.skill.invest, 60)
	}
	return b.investing < b.steady/4 || b.investing+drain/2 <= percent(m.income, share)
}

// weighArmies compares the mind's land army with the enemies that it knows to be near enough to matter.
func (m *Mind) weighArmies() (behind, besieged bool) {
	if !m.skill.cautious || !m.intel.byLand {
		return false, false
	}
	var theirs, near int32
	front := apart(m.home, m.intel.enemy)
	for i := range m.intel.foes {
		if e := &m.intel.foes[i]; e.drives() && e.kind.role != commander {
			distance := apart(e.pos, m.home)
			if distance < front {
				theirs += e.kind.menace(e.power)
			}
			if distance < front*2/5 {
				near += e.power
			}
		}
	}
	if len(m.intel.enemyStarts) == 1 { // wherever its army is now, it has no one else to fight
		var shown int32
		for t, mass := range m.fielded {
			if k := &m.roster[t]; k.role.marches() {
				shown += k.menace(mass / k.mass * k.power)
			}
		}
		theirs = max(theirs, shown)
	}
	ours := m.own.strength + 3*m.roster.usualPower()
	// What it has not seen may be stronger still, so it keeps some army in any case.
	thin := m.hasLandArmy() && m.own.strength < m.earns(min(m.now/10, 30*second))
	return theirs > ours || thin, near > percent(ours, 80)
}

// energyShortfall compares the generators with the energy that it takes to spend all the mass.
func (m *Mind) energyShortfall() rules.Amount {
	b := &m.budget
	var made rules.Resources
	var upkeep rules.Amount
	for i := range m.own.units {
		u := &m.own.units[i]
		upkeep += u.kind.Upkeep
		if u.Built == view.Full || !b.dark || u.kind.Tier == 1 { // in the dark, a slow reactor is no help
			made = made.Add(u.kind.Makes)
		}
	}
	for _, p := range m.own.plans {
		if p.own {
			made = made.Add(p.kind.Makes)
		}
	}
	// Reclaim comes in bursts, and generators stay, so it counts by half.
	mass := max(made.Mass, (made.Mass+m.income)/2) + min(b.Stored.Mass/(5*horizon), m.demand.Mass)
	usual := m.roster.energyPerMass(m.airShare(), m.reached(m.habits.growAt))
	actual := fixed.Clamp((m.demand.Energy-upkeep)*100/max(m.demand.Mass, 1), usual, 2*usual)
	// Whatever the long run needs, the store must not run dry in the short one.
	soon := min(b.Demand.Energy, b.spendable*actual/100+upkeep) - made.Energy - b.Stored.Energy/horizon
	return max(soon, percent(mass*(usual+actual)/200, 105)+upkeep-made.Energy-(b.Stored.Energy-b.Capacity.Energy*2/3)/(3*horizon))
}

// earns returns the whole mass that the extractors bring in over a time.
func (m *Mind) earns(time fixed.Tick) int32 {
	return int32(fixed.Clamp(m.budget.steady*rules.Amount(time)/rules.Whole, 0, 1<<24))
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
	if !m.intel.byLand || !m.hasLandArmy() {
		return 85
	}
	if m.deadlocked() {
		return 45
	}
	// An army that has shown no anti-air invites more.
	if army := m.enemyMass(fighter, raider); m.skill.tactics && army > 400 && m.enemyMass(escort, interceptor) == 0 {
		return max(m.habits.air, 30)
	}
	return m.habits.air
}

// reached reports whether the match has come to one of the style's times, as late as the level is.
func (m *Mind) reached(at fixed.Tick) bool { return m.now >= at+m.skill.techDelay }

// hasLandArmy reports whether the rules let it build land units that fight.
func (m *Mind) hasLandArmy() bool { return slices.Contains(m.offered[fighter:titan+1], true) }
