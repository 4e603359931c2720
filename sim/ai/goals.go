package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
)

// Searching routes is the dearest part of a thought. So there are few searches in each,
// and they go further only while no fair prize is found.
const (
	maxSearches = 3
	nearby      = 60  // cells
	fairPrize   = 250 // about an extractor
	prizeHalved = 20  // cells away, a prize is worth half
)

// nerve returns the enemy power that a squad takes on, in percent of its own. It grows
// late in a match, and at the unit limit, so that no two minds stare at each other for ever.
func (m *Mind) nerve(t *troop) int32 {
	switch {
	case t.mission == raid:
		return 65
	case !m.skill.cautious:
		return 200
	case m.budget.crowded:
		return 150 + m.impatience()
	}
	return 85 + m.impatience()
}

// impatience grows from 0 to 80 between the 15th and the 35th minute.
func (m *Mind) impatience() int32 {
	return int32(fixed.Clamp(m.now-15*minute, 0, 20*minute) / (15 * second))
}

// daring returns the most enemy power into which a squad walks.
func (m *Mind) daring(t *troop) int32 { return percent(t.strength, m.nerve(t)) }

// pickGoal returns the best prize that a squad can reach without meeting more than
// it dares. It leaves the ways there in m.routes.
func (m *Mind) pickGoal(t *troop) (fixed.Vec, bool) {
	m.searches++
	m.routes.begin(m.land, t.centre, t.squeeze())
	if t.mission == reinforce {
		army := m.mainArmy()
		if army == nil {
			return fixed.Vec{}, false
		}
		m.findWays(m.daring(t)+army.strength/2, apart(t.centre, army.centre)*3/2+nearby/2+2*t.squeeze())
		return army.centre, m.routes.costTo(m.land.patchAt(army.centre)) != unreachable
	}
	for limit := int32(nearby); ; limit *= 2 {
		m.findWays(m.daring(t), limit)
		pick := m.bestGoal(t)
		if m.routes.waiting == 0 || pick.score >= nearness(fairPrize, limit, prizeHalved) || t.mission == raid && limit > apart(m.home, m.intel.enemy) {
			return pick.choice, pick.found()
		}
	}
}

// findWays extends m.routes up to a cost, through no more enemy power than daring.
func (m *Mind) findWays(daring, limit int32) {
	threats, support := m.intel.threat, m.intel.support
	m.routes.extend(m.land, limit, func(s sectorID) int32 {
		switch threat := threats[s] - support[s]; {
		case threat <= 0:
			return 0
		case threat > daring:
			return unreachable
		default:
			return threat * maxToll / daring
		}
	})
}

func (m *Mind) bestGoal(t *troop) best[fixed.Vec] {
	var pick best[fixed.Vec]
	offer := func(p fixed.Vec, worth int32) {
		cost := m.routes.costTo(m.land.patchAt(p))
		if cost == unreachable {
			return
		}
		if t.mission == attack {
			// Allies attack together.
			worth += percent(worth, 100*min(m.supportAt(p), t.strength)/max(t.strength, 1))
			if m.called(p) {
				worth *= 3
			}
		}
		if p.Within(t.goal, cells(12)) {
			worth += worth / 2 // no dithering between equals
		} else if t.mission == raid && m.raided(p, t) {
			worth /= 4
		}
		pick.offer(p, nearness(worth, cost, prizeHalved))
	}
	for i := range m.intel.foes {
		if e := &m.intel.foes[i]; !e.flies && apart(e.pos, t.centre) < m.routes.reach+2*sectorSide {
			offer(e.pos, m.prize(e, t))
		}
	}
	m.offerGuesses(t, offer)
	return pick
}

// prize returns what it is worth to a squad to destroy an enemy.
func (m *Mind) prize(e *foe, t *troop) int32 {
	worth := e.kind.bounty
	switch {
	case t.mission == attack && m.intrudes(e) && m.inTown(e.pos):
		return worth + min(m.threatAt(e.pos), 2*t.strength)*600/max(t.strength, 1)
	case e.kind.role == commander:
		return worth * min(t.strength/max(m.threatAt(e.pos), 1), 4) * min(e.kind.Health/max(e.health, 1), 4)
	case e.kind.role == extractor || e.kind.role == bigGun || e.kind.role == builder && e.present:
		return 2 * worth
	case e.kind.IsBuilding() && t.mission == attack:
		return worth
	case e.kind.IsBuilding():
		return worth * e.kind.mass / max(e.health, e.kind.mass)
	case e.present && t.mission == attack:
		return worth/2 + min(m.threatAt(e.pos), t.strength)*600/max(t.strength, 1) // an army that can be beaten
	}
	return 0
}

// offerGuesses offers the places where the enemy may be: its starts, its mass spots, and at last anywhere.
func (m *Mind) offerGuesses(t *troop, offer func(fixed.Vec, int32)) {
	for _, spot := range m.land.Spots {
		if depth := m.depth(spot); depth >= 45 && (depth < 85 || t.mission == attack) && m.unseenFor(spot) > min(m.now/2, 2*minute) {
			offer(spot, 100+m.rand.Below(40))
		}
	}
	if t.mission != attack {
		return
	}
	for _, start := range m.intel.enemyStarts {
		if m.unseenFor(start) > 2*minute {
			offer(start, 200)
		}
	}
	if m.hunting() {
		for i := range m.land.patches {
			p := &m.land.patches[i]
			offer(p.centre, int32(min((m.now-m.seenAt[p.sector])/(20*second), 30)))
		}
	}
}

// hunting reports whether the enemy's starts have been seen and no commander is known.
func (m *Mind) hunting() bool {
	return len(m.intel.commanders) == 0 && m.seenAt[m.land.sectorAt(m.intel.enemy)] > 0
}

// raided reports whether another squad is bound for p.
func (m *Mind) raided(p fixed.Vec, t *troop) bool {
	for i := 1; i < len(m.troops); i++ {
		if o := &m.troops[i]; o != t && o.goal.Within(p, cells(20)) {
			return true
		}
	}
	return false
}
