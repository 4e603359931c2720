package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	scoutInterval   = 50 * second // scouts seldom come back
	spotterInterval = 10 * second // guns that see nothing shell rubble
	batchTime       = 10 * second // of work that a factory is given at once
)

// productionManager fills the queues of buildings, with upgrades and with units.
type productionManager struct {
	*blackboard
	backlog   *int32 // of the builders
	scoutedAt *fixed.Tick
}

func (p *productionManager) enqueue(u *unit, t rules.TypeID, count int32) {
	u.queued, u.queuedAt = t, p.now
	p.out.issue(order.Command{Kind: order.Produce, Units: []order.UnitID{u.ID}, Type: t, Count: count})
}

// upgrade starts the most pressing upgrade, if the share of the income for investing has room for it.
func (p *productionManager) upgrade() {
	if p.eco.Stored.Energy < p.eco.Capacity.Energy/3 || p.eco.behind && !p.eco.floating {
		return
	}
	limit := p.skill.upgrades
	if p.eco.behind {
		limit = 1 // a windfall of wrecks is soon spent, and more would starve the army
	}
	var pick best[*unit]
	for _, r := range [...]role{extractor, landFactory, airFactory} {
		if r == extractor && count(p.own.ready[r], (*unit).upgrading) >= limit {
			continue
		}
		for _, u := range p.own.ready[r] {
			if u.kind.Upgrade != rules.NoType && !u.upgrading() && p.intel.threat.at(u.Pos) == 0 {
				pick.offer(u, falloff(p.upgradePriority(u), p.front.depth(u.Pos), 100))
			}
		}
	}
	if u := pick.choice; u != nil {
		next := &p.roster[u.kind.Upgrade]
		newTier := next.IsFactory() && next.Tier > p.own.tier // it does not wait for room: the rest makes room for it
		if p.eco.affords(drain(next.Unit, u.kind.BuildPower)) || newTier && p.eco.affords(0) {
			p.enqueue(u, next.id, 1)
		}
	}
}

// upgradePriority ranks the upgrade of a building: a new tier, then extractors, then more of a tier. Zero is not yet.
func (p *productionManager) upgradePriority(u *unit) int32 {
	if u.kind.role == extractor {
		if p.reached(p.personality.upgradeAt) && (p.front.depth(u.Pos) < 45 || p.own.tier > 2) {
			return 100
		}
		return 0
	}
	next, at := &p.roster[u.kind.Upgrade], p.personality.tier2At
	if next.Tier > 2 {
		at = p.personality.tier3At
	}
	if !p.reached(at) || slices.ContainsFunc(p.own.ready[u.kind.role], (*unit).upgrading) {
		return 0
	}
	share := p.eco.airShare()
	if u.kind.role != airFactory {
		share = 100 - share
	}
	var spending rules.Amount // by the factories of that tier
	for _, other := range p.own.ready[u.kind.role] {
		if other.kind.Tier >= next.Tier {
			spending += other.kind.massDrain
		}
	}
	essential := share >= 50 || next.role == landFactory && next.Tier == 2
	switch available := percent(p.eco.steadyIncome, percent(share, 55)); {
	case spending == 0 && essential && next.mass <= p.eco.earns(minute+(p.now-at)/4):
		return 400
	case spending == 0 && next.massDrain <= available*3/2:
		return 150
	case spending+next.massDrain <= available*2/3:
		return 120
	case spending+next.massDrain <= available || p.eco.floating && spending < available:
		return 70
	}
	return 0
}

// produce keeps every factory's queue short, so that it can follow the match, but never empty.
func (p *productionManager) produce() {
	for _, r := range [...]role{landFactory, airFactory} {
		for _, u := range p.own.ready[r] {
			if !p.needsWork(u) {
				continue
			}
			if k := p.nextUnit(u.kind); k != nil {
				batch := int32(1)
				if k.role != builder && k.role != scout && p.now > 4*minute {
					batch = int32(fixed.Clamp(u.kind.BuildPower*rules.Work(batchTime)/k.Work, 1, 8))
				}
				p.enqueue(u, k.id, batch)
				p.own.add(k, batch)
			}
		}
	}
}

// needsWork reports whether a factory is about to run out of work. A level whose builders rest waits until it has.
func (p *productionManager) needsWork(u *unit) bool {
	nearlyDone := len(u.queue) == 1 && u.queue[0].Count == 1 && u.Progress > view.Full/3
	return u.queued == rules.NoType && !u.upgrading() && (len(u.queue) == 0 || p.skill.builderRest == 0 && nearlyDone)
}

// nextUnit returns what a factory should make, or nil if the mass is needed more elsewhere.
func (p *productionManager) nextUnit(factory *kind) *kind {
	have := &p.own.count
	needsRaider := p.now < 2*minute && p.front.byLand && have[builder] >= 1 && have[raider] == 0 // to find the enemy
	if k := p.roster.costliest(factory, raider, 0); k != nil && needsRaider {
		return k
	}
	for _, id := range slices.Backward(factory.Builds) {
		if k := &p.roster[id]; k.role == builder && p.needsBuilder(k) {
			return k
		}
	}
	interval := scoutInterval
	if p.spots() {
		interval = spotterInterval
	}
	needsScout := have[scout] < 1+int32(p.now/(12*minute)) && p.now-*p.scoutedAt > interval
	if k := p.roster.costliest(factory, scout, 0); k != nil && needsScout {
		*p.scoutedAt = p.now
		return k
	}
	if !p.eco.underArmyCap(0) || p.shouldIdle(factory) {
		return nil
	}
	// Whatever is furthest below its share of the army.
	var pick best[*kind]
	for _, id := range factory.Builds {
		k := &p.roster[id]
		pick.offer(k, p.share(k)<<20/int64(max(p.own.massOf[id], 0)+k.mass/2+100))
	}
	return pick.choice
}

// shouldIdle reports whether the army has enough of what a factory makes, or no room for it.
func (p *productionManager) shouldIdle(factory *kind) bool {
	own := p.own
	flying := own.mass[interceptor] + own.mass[bomber] + own.mass[gunship]
	antiAir := p.intel.strikeAircraft() / 2
	if p.bombards() && own.coming(strategicGun) > 0 && !p.eco.floating &&
		own.mass[interceptor]+own.mass[mobileAA] >= antiAir {
		return true // across water the gun decides, so it gets all the mass while the sky is guarded
	}
	if factory.role == airFactory {
		return p.eco.energyStall || !p.eco.floating && flying > percent(own.armyMass, p.eco.airShare())+antiAir
	}
	return factory.Tier < own.tier && p.eco.unitCapped || !p.front.byLand && own.armyMass-flying > flying/4+antiAir
}

func (p *productionManager) needsBuilder(k *kind) bool {
	have := p.own.massOf[k.id] / k.mass
	if p.eco.buildingCapped && have >= 2 {
		return false
	}
	if k.Tier > 1 {
		return have < min(2+p.eco.earns(second)/25, p.skill.builders/2)
	}
	wanted := 3 + p.own.count[extractor]/5 + min(int32(p.now/minute), 2) + fixed.Clamp(*p.backlog/2, 0, 24)
	if p.eco.floating && p.now > 3*minute {
		wanted += 4
	}
	if p.eco.overflowing && p.now > 3*minute {
		wanted += 6
	}
	// Early on, fighters come between the builders.
	guarded := have < 3 || p.own.armyMass >= (have-2)*k.mass*100/p.personality.wave
	return have < min(wanted, p.skill.builders) && (guarded && !p.eco.besieged || p.own.count[builder] < 2)
}

// share returns the weight of a kind in the army that the mind would like.
func (p *productionManager) share(k *kind) int64 {
	weight := p.roleShare(k.role)
	switch player := &p.frame.Players[p.seat]; {
	case !k.Drives():
	case k.role != mobileAA && !p.terrain.admits(k.Size, p.front.enemyBase):
		return 0
	case p.deadlocked() || player.UnitLimit > 0 && player.Units > player.UnitLimit/2:
		weight *= 1 << (3 * k.Tier) / 8 // what room there is, at the front or under the limit, goes to the top tier
	case p.eco.swarms() && k.Tier == 1 && k.role != mobileAA:
		weight *= 3
	}
	weight = percent(weight*100, p.personality.bias[k.id])
	if p.skill.counters && k.role != mobileAA && k.role != interceptor {
		weight = percent(weight, p.matchup(k))
	}
	return int64(weight)
}

func (p *productionManager) roleShare(r role) int32 {
	theirs, strikers := &p.intel.mass, p.intel.strikeAircraft()
	switch army := max(p.own.armyMass, 0) + 200; {
	case r == fighter || r == gunship:
		return 100
	case r == bomber:
		return 70
	case r == raider && p.front.enemyTravel() < closeEnemy:
		return min(p.skill.raiders, 15) // nothing lies out of an army's reach
	case r == raider && p.now < 4*minute && theirs[raider] < 150: // many enemy raiders call for their counters instead
		// The further apart the bases are, the more outposts lie open.
		return percent(p.skill.raiders, 20*fixed.Clamp(p.front.enemyTravel()-nearEnemy+50, 10, 50))
	case r == raider:
		return p.skill.raiders
	case r == artillery:
		return 30 + min((theirs[turret]+theirs[shield])/15, 45)
	case r == mobileAA && (p.now >= 5*minute || strikers != 0):
		return 10 + min(strikers*250/army, 120)
	case r == interceptor && p.own.mass[interceptor] > theirs[interceptor]+strikers+p.eco.earns(5*second):
		return 5
	case r == interceptor:
		return 25 + min((strikers*4+theirs[interceptor])*200/army, 100)
	}
	return 0
}

// matchup returns, in percent, how well a kind does against what the enemy has been seen with.
func (p *productionManager) matchup(k *kind) int32 {
	var total, advantage int64
	for other := range each(p.roster[1:]) {
		if other.power == 0 || other.role == commander {
			continue
		}
		mass := int64(p.intel.peakMass[other.id])
		total += mass
		if slices.Contains(k.Beats, other.id) {
			advantage += 300 * mass
		}
		if slices.Contains(other.Beats, k.id) {
			advantage -= 90 * mass
		}
	}
	return int32(100 + advantage/max(total+300, 1))
}
