package ai

import (
	"cmp"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// horizon is the time over which a store is meant to be spent or refilled.
const horizon = rules.Amount(40 * second)

// scrapInterval is long enough for a frame to show the energy without the generator that was last blown up.
const scrapInterval = 10 * second

type economyMemory struct {
	meanIncome rules.Amount // of mass
	meanDemand rules.Resources
}

// economy tells what the mind can afford and how it should divide its mass. Flows are per tick.
type economy struct {
	*blackboard
	*economyMemory

	view.Economy
	steadyIncome   rules.Amount // mass: without reclaim
	investing      rules.Amount // mass: demand for all but the army
	shortfall      rules.Amount // energy that is needed beyond all generators, even the planned ones
	floating       bool         // mass is piling up
	overflowing    bool         // and the store is full
	massStall      bool         // work wants far more mass than there is
	energyStall    bool         // energy is running out
	energyLow      bool         // or soon will, if anything but income is built
	behind         bool         // the enemy's army is the stronger
	besieged       bool         // and it is close to the base
	buildingCapped bool         // buildings and builders take half of the unit limit
	unitCapped     bool         // near the unit limit
}

func (e *economy) update() {
	player := &e.frame.Players[e.seat]
	e.Economy = player.Economy
	smooth := func(mean *rules.Amount, now rules.Amount) {
		*mean += (now - *mean) * rules.Amount(e.period) / rules.Amount(8*second)
	}
	smooth(&e.meanIncome, e.Income.Mass)
	smooth(&e.meanDemand.Mass, e.Demand.Mass)
	smooth(&e.meanDemand.Energy, e.Demand.Energy)

	stored, capacity := e.Stored.Mass, e.Capacity.Mass
	e.floating = stored > capacity*2/5 && stored+(e.meanIncome-e.meanDemand.Mass)*horizon/2 > capacity/3
	e.overflowing = e.floating && stored > capacity*9/10
	e.massStall = stored < capacity/12 && e.meanDemand.Mass > percent(e.meanIncome, 130)
	e.energyStall = e.Stored.Energy < e.Capacity.Energy/8 && e.Demand.Energy > e.Income.Energy
	e.unitCapped = player.UnitLimit > 0 && player.Units >= percent(player.UnitLimit, 92)
	e.buildingCapped = player.UnitLimit > 0 && player.Units-e.own.armySize >= player.UnitLimit/2
	e.steadyIncome, e.investing = e.flows()
	e.behind, e.besieged = e.compareArmies()
	e.shortfall = e.energyShortfall()
	e.energyLow = e.energyStall || e.shortfall > e.Income.Energy/4 && e.Stored.Energy < e.Capacity.Energy*3/4
}

// flows returns the mass that buildings make, and the part of the demand that is not for the army.
// An upgrade that is paused, or not begun yet, counts as if it ran.
func (e *economy) flows() (steady, investing rules.Amount) {
	investing = e.Demand.Mass
	for u := range each(e.own.units) {
		if u.Built < view.Full {
			continue
		}
		steady += u.kind.Makes.Mass
		maker := u.Unit
		if u.order.Kind == order.Guard && u.kind.IsBuilder() {
			maker = cmp.Or(e.frame.Unit(u.order.Target), maker)
		}
		queue := e.frame.QueueOf(maker)
		producing := len(queue) > 0 && queue[0].Type != e.roster[maker.Type].Upgrade
		if producing && u.working() {
			investing -= drain(e.roster[queue[0].Type].Unit, u.kind.BuildPower)
		}
		if (producing || !u.working()) && u.upgrading() {
			investing += drain(e.roster[u.kind.Upgrade].Unit, u.kind.BuildPower)
		}
	}
	return steady, investing
}

// compareArmies compares the mind's land army with the enemies that it knows to be near enough to matter.
func (e *economy) compareArmies() (behind, besieged bool) {
	if !e.skill.cautious || !e.front.byLand {
		return false, false
	}
	var theirs, near, seen int32
	gap := distance(e.home, e.front.enemyBase)
	for other := range each(e.intel.enemies) {
		if d := distance(other.pos, e.home); d < gap && other.drives() && other.kind.role != commander {
			theirs += other.kind.siegePower(other.power)
			if d < gap*2/5 {
				near += other.power
			}
		}
	}
	for k := range each(e.roster) {
		// Wherever the army of a sole enemy is, it has no one else to fight.
		if k.role.inLandArmy() && len(e.front.enemyStarts) == 1 {
			seen += k.siegePower(e.intel.peakMass[k.id] / k.mass * k.power)
		}
	}
	ours := e.own.strength + 3*e.roster.typicalPower()
	// What it has not seen may be stronger still, so it keeps some army in any case.
	tooSmall := e.own.strength < e.earns(min(e.now/10, 30*second)) && e.roster.offers(fighter, experimental)
	return max(theirs, seen) > ours || tooSmall, near > percent(ours, 80)
}

// energyShortfall compares the generators with the energy that it takes to spend all the mass.
func (e *economy) energyShortfall() rules.Amount {
	var made rules.Resources
	var upkeep rules.Amount
	for u := range each(e.own.units) {
		upkeep += u.kind.Upkeep
		if u.Built == view.Full || !e.energyStall || u.kind.Tier == 1 { // in a stall, a slow reactor is no help
			made = made.Add(u.kind.Makes)
		}
	}
	for _, p := range e.own.plans {
		if p.own {
			made = made.Add(p.kind.Makes)
		}
	}
	// Reclaim comes in bursts, and generators stay, so it counts by half.
	mass := max(made.Mass, (made.Mass+e.meanIncome)/2) + min(e.Stored.Mass/(5*horizon), e.meanDemand.Mass)
	usual := e.roster.energyPerMass(e.airShare(), e.reached(e.personality.upgradeAt))
	actual := fixed.Clamp((e.meanDemand.Energy-upkeep)*100/max(e.meanDemand.Mass, 1), usual, 2*usual)
	longRun := percent(mass*(usual+actual)/200, 105) + upkeep - (e.Stored.Energy-e.Capacity.Energy*2/3)/(3*horizon)
	// Whatever the long run needs, the store must not run dry in the short one.
	spendable := e.meanIncome + e.Stored.Mass/horizon
	shortRun := min(e.Demand.Energy, spendable*actual/100+upkeep) - e.Stored.Energy/horizon
	return max(shortRun, longRun) - made.Energy
}

// affords reports whether the share of the income for investing has room for one more drain of mass.
func (e *economy) affords(drain rules.Amount) bool {
	share := percent(e.personality.invest, e.skill.invest)
	if e.floating || !e.front.byLand {
		share += percent(e.skill.invest, 60)
	}
	return e.investing < e.steadyIncome/4 || e.investing+drain/2 <= percent(e.meanIncome, share)
}

// earns returns the whole mass that the extractors bring in over a time.
func (e *economy) earns(time fixed.Tick) int32 {
	return int32(fixed.Clamp(e.steadyIncome*rules.Amount(time)/rules.Whole, 0, 1<<24))
}

// factoryDrain returns the mass that the factories of a role spend per tick, the coming ones included.
func (e *economy) factoryDrain(r role) (sum rules.Amount) {
	for k := range each(e.roster) {
		if k.role == r {
			sum += k.massDrain * rules.Amount(e.own.massOf[k.id]/k.mass)
		}
	}
	return sum
}

// airShare returns the percentage of the army's mass that should fly.
func (e *economy) airShare() int32 {
	switch theirs := &e.intel.mass; {
	case !e.front.byLand || !e.roster.offers(fighter, experimental):
		return 85
	case e.deadlocked():
		return 45
	case e.skill.tactics && theirs[fighter]+theirs[raider] > 400 && theirs[mobileAA]+theirs[interceptor] == 0:
		return max(e.personality.air, 30) // an army that has shown no anti-air invites more
	}
	return e.personality.air
}

func (e *economy) underArmyCap(mass int32) bool {
	minutes := int32(min(e.now/minute, 100))
	return e.skill.armyCap == 0 || e.own.armyMass+e.own.mass[strategicGun]+mass <= e.skill.armyCap*minutes*minutes
}

// swarms reports whether the mind puts numbers before tiers. For their mass, cheap units fight
// as well as costly ones, and in a match of many seats they can hold several fronts. Too many jam the roads.
func (e *economy) swarms() bool {
	return len(e.frame.Players) > 3 && e.own.armySize < 1000 && !e.deadlocked()
}

// tooCostly reports whether finishing a building would take all the energy for too long.
func (e *economy) tooCostly(site *unit) bool {
	return site.kind.Tier > 1 && percent(site.kind.Cost.Energy, int32(view.Full-site.Built)/10) > e.Income.Energy*horizon
}

// pauseWork pauses what can wait while something else cannot. A shortage slows
// all work alike, so this is the only way to put generators or tanks first.
func (e *economy) pauseWork() {
	if !e.every(lag) {
		return
	}
	recovering := e.Stored.Energy < e.Capacity.Energy/3
	e.tell(order.Command{Kind: order.Pause, On: true}, func(u *unit) bool {
		return !u.Switches.Has(order.Paused) && e.canWait(u, e.energyStall)
	})
	e.tell(order.Command{Kind: order.Pause}, func(u *unit) bool {
		return u.Switches.Has(order.Paused) && !e.canWait(u, recovering)
	})
}

func (e *economy) canWait(u *unit, stalled bool) bool {
	switch {
	case u.Progress > view.Full*4/5:
		return false
	case u.upgrading():
		return stalled || e.besieged && !e.floating
	}
	// With so little energy, the generators would never get finished.
	starved := e.Income.Energy < e.meanIncome*6 && e.own.coming(generator) > 0 && !e.besieged
	return stalled && len(u.queue) > 0 && (u.kind.role == airFactory || starved && len(e.own.ready[builder]) > 0)
}

// makeRoom blows up a small generator that it can do without, while buildings crowd the army out of the unit limit.
func (e *economy) makeRoom() {
	if !e.unitCapped || !e.buildingCapped || !e.every(scrapInterval) {
		return
	}
	var pick best[*unit]
	for _, u := range e.own.ready[generator] {
		spare := e.Stored.Energy > percent(e.Capacity.Energy, 90) && e.Income.Energy-u.kind.Makes.Energy > e.Demand.Energy
		if spare && u.kind == e.roster.cheapest(generator) {
			pick.offer(u, 1+int64(e.front.depth(u.Pos)))
		}
	}
	if pick.found() {
		e.out.issue(order.Command{Kind: order.SelfDestruct, Units: []order.UnitID{pick.choice.ID}, On: true})
	}
}
