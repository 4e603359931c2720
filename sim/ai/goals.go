package ai

import "github.com/ackack-rts/ackack/sim/fixed"

// Searching routes is the costliest part of a thought. So there are few searches in each,
// and they go further only while no good target is found.
const (
	maxSearches = 3
	firstSearch = 60  // cells
	goodValue   = 250 // about an extractor's
	valueHalved = 20  // cells away, a target is worth half
)

// goalFinder picks where a squad goes, and finds the route there.
type goalFinder struct {
	*blackboard

	routes   routes // of the last search
	searches int32  // in this thought
}

// aggression returns the enemy power that a squad takes on, in percent of its own. It grows
// late in a match, and at the unit limit, so that no two minds stare at each other for ever.
func (g *goalFinder) aggression(s *squad) int32 {
	switch {
	case s.mission == raid:
		return 65
	case !g.skill.cautious:
		return 200
	case g.eco.unitCapped && g.eco.overflowing:
		return 400 // waiting gains nothing, and what is lost is replaced for free
	case g.eco.unitCapped:
		return 150 + g.impatience()
	}
	return 85 + g.impatience()
}

func (g *goalFinder) maxThreat(s *squad) int32 { return percent(s.strength, g.aggression(s)) }

// pick returns the best goal that a squad can reach without meeting more than its maxThreat.
func (g *goalFinder) pick(s *squad) (fixed.Vec, bool) {
	g.searches++
	g.routes.begin(g.terrain, s.centre, s.chokePenalty())
	if s.mission == reinforce {
		army := g.squads.mainArmy()
		if army == nil {
			return fixed.Vec{}, false
		}
		g.extendRoutes(g.maxThreat(s)+army.strength/2, distance(s.centre, army.centre)*3/2+firstSearch/2+2*s.chokePenalty())
		return army.centre, g.routes.costTo(army.centre) != unreachable
	}
	for limit := int32(firstSearch); ; limit *= 2 {
		g.extendRoutes(g.maxThreat(s), limit)
		pick := g.bestGoal(s)
		farEnough := g.routes.waiting == 0 || s.mission == raid && limit > distance(g.home, g.front.enemyBase)
		if farEnough || pick.score >= falloff(goodValue, limit, valueHalved) {
			return pick.choice, pick.found()
		}
	}
}

// extendRoutes searches on up to a cost, through no more enemy power than maxThreat.
func (g *goalFinder) extendRoutes(maxThreat, limit int32) {
	g.routes.extend(limit, func(s sectorID) int32 {
		switch threat := g.intel.netThreat(s); {
		case threat <= 0:
			return 0
		case threat <= maxThreat:
			return threat * maxThreatPenalty / maxThreat
		}
		return unreachable
	})
}

func (g *goalFinder) bestGoal(s *squad) (pick best[fixed.Vec]) {
	offer := func(p fixed.Vec, value int32) {
		cost := g.routes.costTo(p)
		if cost == unreachable {
			return
		}
		if s.mission == attack {
			// Allies attack together.
			value += percent(value, 100*min(g.intel.support.at(p), s.strength)/max(s.strength, 1))
			if g.team.called(p) {
				value *= 3
			}
		}
		boundThere := func(o *squad) bool { return o != s && o.goal.Within(p, cells(20)) }
		if p.Within(s.goal, cells(12)) {
			value += value / 2 // no dithering between equals
		} else if s.mission == raid && g.squads.find(boundThere) != nil {
			value /= 4
		}
		pick.offer(p, falloff(value, cost, valueHalved))
	}
	for e := range each(g.intel.enemies) {
		if !e.flies && distance(e.pos, s.centre) < g.routes.settled+2*sectorSide {
			offer(e.pos, g.targetValue(e, s))
		}
	}
	g.offerGuesses(s, offer)
	return pick
}

func (g *goalFinder) targetValue(e *enemy, s *squad) int32 {
	switch value, threat := e.kind.bounty, g.intel.threat.at(e.pos); {
	case s.mission == attack && g.intel.intrudes(e) && g.front.inBase(e.pos):
		return value + min(threat, 2*s.strength)*600/max(s.strength, 1)
	case e.kind.role == commander:
		return value * min(s.strength/max(threat, 1), 4) * min(e.kind.Health/max(e.health, 1), 4)
	case e.kind.role == extractor || e.kind.role == strategicGun || e.kind.role == builder && e.present:
		return 2 * value
	case e.kind.IsBuilding() && s.mission == attack:
		return value
	case e.kind.IsBuilding():
		return value * e.kind.mass / max(e.health, e.kind.mass)
	case e.present && s.mission == attack:
		return value/2 + min(threat, s.strength)*600/max(s.strength, 1) // an army that can be beaten
	}
	return 0
}

// offerGuesses offers the places where the enemy may be: its mass spots, its starts, and at last anywhere.
func (g *goalFinder) offerGuesses(s *squad, offer func(fixed.Vec, int32)) {
	for _, spot := range g.terrain.Spots {
		depth := g.front.depth(spot)
		if depth >= 45 && (depth < 85 || s.mission == attack) && g.intel.unseenFor(spot) > min(g.now/2, 2*minute) {
			offer(spot, 100+g.random.Below(40))
		}
	}
	for _, start := range g.front.enemyStarts {
		if s.mission == attack && g.intel.unseenFor(start) > 2*minute {
			offer(start, 200)
		}
	}
	if s.mission == attack && g.front.commanderMissing() {
		for r := range each(g.terrain.regions) {
			offer(r.centre, int32(min((g.now-g.intel.seenAt[r.sector])/(20*second), 30)))
		}
	}
}

// falloff returns a score for a value: halved at the distance half, a third at twice that, and so on.
func falloff(value, distance, half int32) int64 {
	return int64(value) * int64(half) << 10 / int64(max(distance, 0)+half)
}
