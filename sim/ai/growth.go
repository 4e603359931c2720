package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
)

// wantExtractors lists the free mass spots that are the mind's to take and safe to go to.
func (m *Mind) wantExtractors() {
	var taken []fixed.Vec
	for i := range m.frame.Units {
		if u := &m.frame.Units[i]; m.roster[u.Type].OnSpot {
			taken = append(taken, u.Pos)
		}
	}
	for _, g := range m.frame.Ghosts {
		if m.roster[g.Type].OnSpot {
			taken = append(taken, g.Pos)
		}
	}
	for _, p := range m.own.plans {
		if p.kind.OnSpot {
			taken = append(taken, p.pos)
		}
	}
	for _, spot := range m.land.Spots {
		if m.claims(spot) && !slices.Contains(taken, spot) && !m.shuns(spot) && m.safeToReach(spot) {
			m.want(extractor, spot, 0, 120)
		}
	}
}

// claims reports whether a mass spot is the mind's to take, rather than an ally's or too bold.
func (m *Mind) claims(spot fixed.Vec) bool {
	for _, start := range m.intel.allyStarts {
		if theirs := apart(spot, start); theirs < apart(spot, m.home) && (theirs < baseRadius || m.now < 6*minute) {
			return false
		}
	}
	depth := m.depth(spot)
	return depth <= min(m.skill.reach, 52) || depth <= m.skill.reach+int32(m.now/minute) && m.unseenFor(spot) < minute
}

// wantEnergy lists generators, for more builders and with more worth the greater the shortfall is.
func (m *Mind) wantEnergy() {
	b, smallest := &m.budget, m.roster.cheapest(generator)
	if b.shortfall <= 0 || smallest == nil || m.opening() {
		return
	}
	worth := 60 + int32(min(b.shortfall*200/max(b.Income.Energy, 1), 80))
	if b.dark {
		worth += 100
	}
	m.want(generator, m.home, townRadius, worth)
	lacking := int32(min(b.shortfall/smallest.Makes.Energy, 100)) + 1
	m.jobs[len(m.jobs)-1].hands = min(lacking, 2+m.own.count[builder]/4) - m.own.coming(generator)/2
}

// opening reports whether the style's first extractors are still to come, before all else.
func (m *Mind) opening() bool {
	return m.now < minute/3 && m.own.count[landFactory] == 0 && m.own.count[extractor] < m.habits.opening
}

// wantFactories keeps enough factories to spend what the upgrades leave.
func (m *Mind) wantFactories() {
	c, b := &m.own, &m.budget
	if c.count[landFactory] == 0 {
		worth := int32(600)
		// An opening with extractors has used the energy that the factory and its first units need.
		if m.opening() || m.habits.opening > 0 && c.count[generator] == 0 && m.now < minute {
			worth = 40
		}
		m.want(landFactory, m.home, townRadius, worth)
		return
	}
	// With the enemy near, tanks come before aircraft.
	airAt := m.habits.airAt + 2*second*fixed.Tick(max(nearEnemy-m.land.walk(m.intel.enemy), 0))
	if c.count[airFactory] == 0 && m.offered[airFactory] && (m.reached(airAt) || !m.intel.byLand || m.skill.counters && m.enemyMass(bomber) > 0) {
		m.want(airFactory, m.intel.rear, townRadius, 130)
		return
	}
	land, air := m.appetite(landFactory), m.appetite(airFactory)
	short := land+air < percent(b.steady, 55) && !b.broke || b.steady-b.investing > land+air && b.Stored.Mass > b.Capacity.Mass/8
	busy := c.coming(landFactory)+c.coming(airFactory) > m.earns(second)/30
	glut := b.flush && m.now >= 2*minute && land+air < percent(b.steady, 130) // and not just a field of wrecks
	if !short && !glut || busy || b.crowded || c.count[landFactory]+c.count[airFactory] >= m.mostFactories() {
		return
	}
	worth := int32(110)
	if b.flush {
		worth = 170
	}
	if c.count[airFactory] > 0 && air < percent(land+air, m.airShare()-12) {
		m.want(airFactory, m.intel.rear, townRadius, worth)
	} else {
		m.want(landFactory, m.home, townRadius, worth)
	}
}

func (m *Mind) mostFactories() int32 {
	if m.skill.sprawl == 0 {
		return m.skill.factories
	}
	return min(1+int32(m.now/m.skill.sprawl), m.skill.factories)
}
