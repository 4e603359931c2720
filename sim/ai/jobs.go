package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	urgent        = 160 // the priority of a job for which a builder drops another in an energy stall
	reclaimRadius = 8   // cells
)

// job is work for builders. Each takes the one with the highest priority for its distance.
type job struct {
	order    order.Kind
	pos      fixed.Vec
	priority int32        // a free mass spot has 120
	openings int32        // how many more builders it wants
	role     role         // what to Build
	within   int32        // how many cells from pos that may stand
	target   order.UnitID // what to Repair or Guard
	radius   fixed.Dist   // in which to Reclaim
}

// jobPlanner decides what should be built, repaired, assisted and reclaimed.
type jobPlanner struct {
	*blackboard
	blacklist *blacklist

	jobs        []job
	takenSpots  []fixed.Vec
	wreckFields []wreckField // by sector
}

func (p *jobPlanner) plan() []job {
	p.jobs = p.jobs[:0]
	p.planExtractors()
	p.planGenerators()
	p.planFactories()
	p.planDefences()
	p.planSupport()
	p.planSuperweapon()
	p.planFinishing()
	p.planMaintenance()
	p.planReclaim()
	return p.jobs
}

// build lists a building, to stand within so many cells of pos. Without energy to spare, it lists only what
// brings income and the first factory. Near the unit limit, not even extractors: the army needs their places.
func (p *jobPlanner) build(r role, pos fixed.Vec, within, priority int32) {
	vital := r == generator || r == extractor && !p.eco.buildingCapped || p.own.count[landFactory] == 0
	if vital || !p.eco.energyLow && (!p.eco.buildingCapped || r.isSuperweapon()) {
		p.jobs = append(p.jobs, job{order: order.Build, role: r, pos: pos, within: within, priority: priority, openings: 1})
	}
}

// assist lists work on one of the mind's own units, for so many builders in all.
func (p *jobPlanner) assist(how order.Kind, u *unit, builders, priority int32) {
	if openings := builders - p.assistants(u); openings > 0 && !p.intel.dangerous(u.Pos) && !p.blacklist.has(u.Pos) {
		p.jobs = append(p.jobs, job{order: how, target: u.ID, pos: u.Pos, openings: openings, priority: priority})
	}
}

func (p *jobPlanner) assistants(u *unit) int32 {
	return count(p.own.workers, func(w *unit) bool {
		return w.order.Target == u.ID || w.heading(order.Build, u.Pos, fixed.Cell)
	})
}

// accessible reports whether a builder may be sent to a place outside the base.
func (p *jobPlanner) accessible(pos fixed.Vec) bool {
	return !p.blacklist.has(pos) && p.intel.safeToReach(pos)
}

func (p *jobPlanner) planExtractors() {
	p.takenSpots = p.takenSpots[:0]
	p.own.eachFootprint(func(k *kind, pos fixed.Vec) {
		if k.OnSpot {
			p.takenSpots = append(p.takenSpots, pos)
		}
	})
	for _, spot := range p.terrain.Spots {
		if !slices.Contains(p.takenSpots, spot) && p.claims(spot) && p.accessible(spot) {
			p.build(extractor, spot, 0, 120)
		}
	}
}

// claims reports whether a mass spot is the mind's to take, rather than an ally's or too far forward.
func (p *jobPlanner) claims(spot fixed.Vec) bool {
	for _, start := range p.front.allyStarts {
		if theirs := distance(spot, start); theirs < distance(spot, p.home) && (theirs < baseRadius || p.now < 6*minute) {
			return false
		}
	}
	depth, limit := p.front.depth(spot), p.skill.expansion
	return depth <= min(limit, 52) || depth <= limit+int32(p.now/minute) && p.intel.unseenFor(spot) < minute
}

// planGenerators asks for more builders, and with a higher priority, the greater the shortfall is.
func (p *jobPlanner) planGenerators() {
	smallest := p.roster.cheapest(generator)
	if p.eco.shortfall <= 0 || smallest == nil || p.inOpening() {
		return
	}
	priority := 60 + int32(min(p.eco.shortfall*200/max(p.eco.Income.Energy, 1), 80))
	if p.eco.energyStall {
		priority += 100
	}
	p.build(generator, p.home, buildRadius, priority)
	lacking := int32(min(p.eco.shortfall/smallest.Makes.Energy, 100)) + 1
	p.jobs[len(p.jobs)-1].openings = min(lacking, 2+p.own.count[builder]/4) - p.own.coming(generator)/2
}

// inOpening reports whether the personality's first extractors are still to come, before all else.
func (p *jobPlanner) inOpening() bool {
	return p.now < minute/3 && p.own.count[landFactory] == 0 && p.own.count[extractor] < p.personality.opening
}

// planFactories gets the first factory of each sort.
func (p *jobPlanner) planFactories() {
	have := &p.own.count
	// With the enemy near, tanks come before aircraft.
	airAt := p.personality.airAt + 2*second*fixed.Tick(max(nearEnemy-p.front.enemyTravel(), 0))
	wantsAir := p.reached(airAt) || !p.front.byLand || p.skill.counters && p.intel.mass[bomber] > 0
	// An opening with extractors has used the energy that the factory and its first units need.
	generatorFirst := p.personality.opening > 0 && have[generator] == 0 && p.now < minute
	switch {
	case have[landFactory] == 0 && (p.inOpening() || generatorFirst):
		p.build(landFactory, p.home, buildRadius, 40)
	case have[landFactory] == 0:
		p.build(landFactory, p.home, buildRadius, 600)
	case have[airFactory] == 0 && wantsAir && p.roster.offers(airFactory, airFactory):
		p.build(airFactory, p.front.rear, buildRadius, 130)
	default:
		p.planMoreFactories()
	}
}

// planMoreFactories keeps enough factories to spend what the upgrades leave.
func (p *jobPlanner) planMoreFactories() {
	own, eco := p.own, p.eco
	limit := p.skill.factories
	if p.skill.factoryInterval > 0 {
		limit = min(1+int32(p.now/p.skill.factoryInterval), limit)
	}
	air := eco.factoryDrain(airFactory)
	total := air + eco.factoryDrain(landFactory)
	tooFew := total < percent(eco.steadyIncome, 55) && !eco.massStall ||
		eco.steadyIncome-eco.investing > total && eco.Stored.Mass > eco.Capacity.Mass/8
	surplus := eco.floating && p.now >= 2*minute && total < percent(eco.steadyIncome, 130) // and not just from wrecks
	if p.bombards() && total >= percent(eco.steadyIncome, 50) {
		return // the guns need the rest of the income, and the room
	}
	busy := own.coming(landFactory)+own.coming(airFactory) > eco.earns(second)/30
	if !tooFew && !surplus || busy || eco.unitCapped || own.count[landFactory]+own.count[airFactory] >= limit {
		return
	}
	priority := int32(110)
	if eco.floating {
		priority = 170
	}
	if own.count[airFactory] > 0 && air < percent(total, eco.airShare()-12) {
		p.build(airFactory, p.front.rear, buildRadius, priority)
	} else {
		p.build(landFactory, p.home, buildRadius, priority)
	}
}

// planDefences guards the base and the outposts, with a set share of the mass and against what is seen.
func (p *jobPlanner) planDefences() {
	own := p.own
	earned := int32(p.frame.Players[p.seat].Score.Earned.Mass / rules.Whole)
	allowance := percent(percent(earned, p.personality.turrets), p.skill.turrets)
	if own.coming(turret) == 0 && p.front.byLand && own.mass[turret]+100 < allowance {
		p.coverExposed(turret, cells(11), 9, 90)
	}
	if pos, found := p.emergencyTurret(); found && own.coming(turret) < 2 {
		p.build(turret, pos, 12, urgent)
	}
	switch flying := p.intel.strikeAircraft(); {
	case own.coming(aaTurret) > 0 || p.now < 8*minute && flying == 0 || own.mass[aaTurret] > flying/2+earned/100:
	case own.count[aaTurret] < 1+flying/600:
		p.build(aaTurret, p.home, baseRadius, 130)
	default:
		p.coverExposed(aaTurret, cells(15), 12, 70)
	}
}

// emergencyTurret returns where a turret would meet the enemies that come for the base, if they are too many
// for its defenders. An army that is away defends nothing, and a turret is no answer to what outranges it.
func (p *jobPlanner) emergencyTurret() (fixed.Vec, bool) {
	var nearest best[fixed.Vec]
	var theirs int32
	for e := range each(p.intel.enemies) {
		if e.drives() && e.power > 0 && e.kind.role != artillery && p.front.depth(e.pos) < 50 {
			theirs += e.power
			nearest.offer(e.pos, falloff(1, p.terrain.travel(e.pos), baseRadius))
		}
	}
	ours := 3 * p.roster.typicalPower()
	for u := range each(p.own.units) {
		inBase := u.kind.role == turret && p.terrain.travel(u.Pos) <= baseRadius
		if u.Built == view.Full && (inBase || u.kind.role.inLandArmy() && p.front.depth(u.Pos) < 55) {
			ours += u.strength()
		}
	}
	needed := p.skill.cautious && theirs > percent(ours, 110) && nearest.found()
	return p.terrain.fromHome.along(nearest.choice, baseRadius/2), needed
}

// coverExposed lists a building for the place most worth covering that has none of its role within radius.
func (p *jobPlanner) coverExposed(cover role, radius fixed.Dist, within, priority int32) {
	var pick best[fixed.Vec]
	for _, r := range [...]role{extractor, landFactory} {
		for _, u := range p.own.ready[r] {
			pos := p.terrain.Clamp(toward(u.Pos, p.front.enemyBase, cells(3)))
			score := fixed.Sqrt(int64(p.intel.territory.at(u.Pos))) * int64(10+p.front.depth(u.Pos))
			if score > pick.score && !p.own.hasNear(cover, pos, radius) && p.accessible(pos) {
				pick.offer(pos, score)
			}
		}
	}
	if pick.found() {
		p.build(cover, pick.choice, within, priority)
	}
}

// planSupport lists radar, storage, and shields for the commander to stand under.
func (p *jobPlanner) planSupport() {
	own, eco := p.own, p.eco
	switch k := p.roster.cheapest(radar); {
	case k == nil || own.coming(radar) != 0 || !p.reached(3*minute) || own.count[radar] > own.count[extractor]/6:
	case own.hasNear(radar, p.front.rally, k.Radar/2):
		p.coverExposed(radar, k.Radar*3/4, 12, 60)
	default:
		p.build(radar, p.front.rally, 16, 90)
	}
	if own.coming(storage) == 0 && own.tier > 1 && eco.Capacity.Mass < eco.steadyIncome*rules.Amount(14*second) {
		p.build(storage, p.front.rear, buildRadius, 70)
	}
	bombardment := p.intel.strikeAircraft() + p.intel.mass[strategicGun]
	wantsShield := (bombardment > 600 || own.tier > 2) && own.count[shield] <= min(bombardment/2500, 3)
	if wantsShield && own.coming(shield) == 0 && eco.shortfall <= 0 && !eco.behind {
		p.build(shield, p.home, baseRadius, 110)
	}
}

// planSuperweapon starts what ends a long game: an experimental, or a gun that reaches the enemy's base.
func (p *jobPlanner) planSuperweapon() {
	own, eco, target := p.own, p.eco, p.front.enemyBase
	due := own.tier >= 3 || p.reached(p.personality.tier3At+8*minute)
	if !due || eco.behind || !eco.affords(eco.steadyIncome/8) || own.coming(experimental)+own.coming(strategicGun) > 0 {
		return
	}
	saving := 90*second + p.now/10
	switch {
	case !p.front.byLand || p.deadlocked():
		saving *= 2 // neither aircraft nor numbers alone crack such a base
	case eco.swarms():
		saving = percent(saving, 60)
	}
	affords := func(k *kind) bool { return k != nil && k.mass <= eco.earns(saving) && eco.underArmyCap(k.mass) }
	walker, gun := p.roster.cheapest(experimental), p.roster.cheapest(strategicGun)
	canWalk := affords(walker) && p.terrain.admits(walker.Size, target)
	gunsAhead := own.count[strategicGun] - own.count[experimental]
	if affords(gun) && (!canWalk || gunsAhead < 0 || p.personality.prefersGun && gunsAhead == 0) {
		// Range to spare lets it stand further out, where a full base still has room.
		spare := percent(gun.reach, 90) - target.Sub(p.home).Len()
		pos := toward(p.home, target, max(-spare, 0))
		if p.front.sheltered(pos) && p.accessible(pos) {
			p.build(strategicGun, pos, min(baseRadius+int32(max(spare, 0)/fixed.Cell), buildRadius), 150)
			return
		}
	}
	if canWalk {
		p.build(experimental, p.front.rear, buildRadius, 150)
	}
}

func (p *jobPlanner) planFinishing() {
	for _, u := range p.own.sites {
		switch left := percent(u.kind.mass, int32(view.Full-u.Built)/10); {
		case p.eco.energyStall && p.eco.tooCostly(u):
		case u.kind.role == generator:
			p.assist(order.Repair, u, 1+left/150, urgent)
		case p.eco.energyLow && u.kind.role != extractor && len(p.own.ready[landFactory]) > 0:
		case p.assistants(u) == 0:
			p.assist(order.Repair, u, 1, urgent)
		case u.kind.role.isSuperweapon():
			p.assist(order.Repair, u, 4+p.eco.earns(second)/12, 120)
		case !p.eco.massStall:
			p.assist(order.Repair, u, 1+left/120, 45)
		}
	}
}

func (p *jobPlanner) planMaintenance() {
	for u := range each(p.own.units) {
		resting := u.kind.role.inLandArmy() && u.kind.Tier > 1 && u.squad == reserve && u.idle()
		switch {
		case u.Built < view.Full:
		case u.kind.role == commander && u.Health < u.kind.Health:
			p.assist(order.Repair, u, 1+(100-u.healthPercent())/20, 60) // it never heals by itself
		case (u.kind.IsBuilding() || resting) && u.healthPercent() < 70:
			p.assist(order.Repair, u, 1+u.kind.mass/1000, 50)
		case !u.working() || p.eco.energyStall:
		case u.kind.IsFactory() && u.upgrading():
			p.assist(order.Repair, u, 2, 40)
		case u.kind.role == extractor && p.skill.upgrades > 1 && p.eco.affords(0):
			p.assist(order.Repair, u, 2, 25)
		case u.kind.IsFactory() && !p.eco.massStall:
			builders := 3 * int32(u.kind.Tier)
			if p.eco.overflowing {
				builders += 6 // there may be no room for another factory
			}
			p.assist(order.Guard, u, builders, 2*int32(u.kind.Tier*u.kind.Tier))
		}
	}
}

// wreckField is the wrecks of a sector. The heaviest that can be driven to stands for them all.
type wreckField struct {
	mass     int32
	heaviest int32
	pos      fixed.Vec
}

// planReclaim lists the sectors with wrecks, while the stores have room for them.
func (p *jobPlanner) planReclaim() {
	if p.eco.Stored.Mass > p.eco.Capacity.Mass*2/3 {
		return
	}
	p.surveyWrecks()
	for field := range each(p.wreckFields) {
		pos, mass := field.pos, field.mass
		if mass >= 20 && field.heaviest > 0 && p.front.depth(pos) <= p.skill.expansion+5 && p.accessible(pos) {
			busy := count(p.own.workers, func(w *unit) bool { return w.heading(order.Reclaim, pos, cells(reclaimRadius-2)) })
			p.jobs = append(p.jobs, job{order: order.Reclaim, pos: pos, radius: cells(reclaimRadius),
				openings: 1 + mass/500 - busy, priority: min(20+mass/3, 110)})
		}
	}
}

// surveyWrecks sums up each sector, in a way that does not depend on the order in which a map lists its wrecks.
func (p *jobPlanner) surveyWrecks() {
	p.wreckFields = filled(p.wreckFields, int(p.terrain.sectors()), wreckField{})
	for wreck := range each(p.frame.Wrecks) {
		field, mass := &p.wreckFields[p.terrain.sectorAt(wreck.Pos)], int32(min(wreck.Mass/rules.Whole, 10_000))
		field.mass += mass
		heavier := mass > field.heaviest || mass == field.heaviest && comparePlaces(wreck.Pos, field.pos) < 0
		if heavier && p.terrain.reachable(wreck.Pos) {
			field.heaviest, field.pos = mass, wreck.Pos
		}
	}
}
