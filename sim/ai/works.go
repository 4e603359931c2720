package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// wantDefences guards the base and the outposts, with a set share of the mass and against what is seen.
func (m *Mind) wantDefences() {
	c := &m.own
	earned := int32(m.frame.Players[m.seat].Score.Earned.Mass / rules.Whole)
	if c.coming(turret) == 0 && m.intel.byLand && c.mass[turret]+100 < percent(percent(earned, m.habits.forts), m.skill.forts) {
		if post, found := m.exposed(turret, cells(11)); found {
			m.want(turret, post, 9, 90)
		}
	}
	if gate, found := m.gate(); found && c.coming(turret) < 2 {
		m.want(turret, gate, 12, urgent)
	}
	flying := m.enemyMass(bomber, gunship)
	if c.coming(airTurret) > 0 || m.now < 8*minute && flying == 0 || c.mass[airTurret] > flying/2+earned/100 {
		return
	}
	if c.count[airTurret] < 1+flying/600 {
		m.want(airTurret, m.home, baseRadius, 130)
	} else if post, found := m.exposed(airTurret, cells(15)); found {
		m.want(airTurret, post, 12, 70)
	}
}

// gate returns where a turret would meet the enemies that come for the base, if they are too
// many for its guards. An army that is abroad guards nothing, and a turret is no answer to what outranges it.
func (m *Mind) gate() (fixed.Vec, bool) {
	var nearest best[fixed.Vec]
	var theirs int32
	for i := range m.intel.foes {
		if e := &m.intel.foes[i]; e.drives() && e.power > 0 && e.kind.role != artillery && m.depth(e.pos) < 50 {
			theirs += e.power
			nearest.offer(e.pos, nearness(1, m.land.walk(e.pos), baseRadius))
		}
	}
	ours := 3 * m.roster.usualPower()
	for i := range m.own.units {
		u := &m.own.units[i]
		if u.Built == view.Full && (u.kind.role == turret && m.land.walk(u.Pos) <= baseRadius || u.kind.role.marches() && m.depth(u.Pos) < 55) {
			ours += u.strength()
		}
	}
	if !m.skill.cautious || theirs <= percent(ours, 110) || !nearest.found() {
		return fixed.Vec{}, false
	}
	return m.land.fromHome.along(m.land, nearest.choice, baseRadius/2), true
}

// exposed returns the place most worth guarding that has no building of this role within radius.
func (m *Mind) exposed(guard role, radius fixed.Dist) (fixed.Vec, bool) {
	var pick best[fixed.Vec]
	for _, r := range [...]role{extractor, landFactory} {
		for _, u := range m.own.ready[r] {
			post := m.land.Clamp(u.Pos.Add(m.intel.enemy.Sub(u.Pos).WithLen(cells(3))))
			score := fixed.Sqrt(int64(m.intel.turf[m.land.sectorAt(u.Pos)])) * int64(10+m.depth(u.Pos))
			if score > pick.score && !m.hasNear(guard, post, radius) && !m.shuns(post) && m.safeToReach(post) {
				pick.offer(post, score)
			}
		}
	}
	return pick.choice, pick.found()
}

// wantAmenities lists radar, storage, and shields for the commander to stand under.
func (m *Mind) wantAmenities() {
	c, b := &m.own, &m.budget
	if k := m.roster.cheapest(radar); k != nil && c.coming(radar) == 0 && m.reached(3*minute) && c.count[radar] <= c.count[extractor]/6 {
		if !m.hasNear(radar, m.intel.rally, k.Radar/2) {
			m.want(radar, m.intel.rally, 16, 90)
		} else if post, found := m.exposed(radar, k.Radar*3/4); found {
			m.want(radar, post, 12, 60)
		}
	}
	if c.coming(storage) == 0 && c.tier > 1 && b.Capacity.Mass < b.steady*rules.Amount(14*second) {
		m.want(storage, m.intel.rear, townRadius, 70)
	}
	shelled := m.enemyMass(bomber, gunship, bigGun)
	if c.coming(shield) == 0 && b.shortfall <= 0 && (shelled > 600 || c.tier > 2) && !b.behind && c.count[shield] <= min(shelled/2500, 3) {
		m.want(shield, m.home, baseRadius, 110)
	}
}

// wantWonder starts what ends a long game: a titan, or a gun that reaches the enemy's base.
func (m *Mind) wantWonder() {
	c := &m.own
	if c.tier < 3 && !m.reached(m.habits.tier3At+8*minute) || m.budget.behind || !m.affords(m.budget.steady/8) || c.coming(titan)+c.coming(bigGun) > 0 {
		return
	}
	saving := 90*second + m.now/10
	switch {
	case !m.intel.byLand || m.deadlocked():
		saving *= 2 // neither aircraft nor numbers alone crack such a base
	case m.swarms():
		saving = percent(saving, 60)
	}
	affords := func(k *kind) bool { return k != nil && k.mass <= m.earns(saving) && m.allows(k.mass) }
	walker, gun := m.roster.cheapest(titan), m.roster.cheapest(bigGun)
	walks := affords(walker) && m.land.admits(walker.Size, m.intel.enemy)
	if affords(gun) && (!walks || c.count[bigGun] < c.count[titan] || m.habits.likesGun && c.count[bigGun] == c.count[titan]) {
		gap := max(m.intel.enemy.Sub(m.home).Len()-percent(gun.reach, 90), 0)
		post := m.home.Add(m.intel.enemy.Sub(m.home).WithLen(gap))
		if m.sheltered(post) && m.safeToReach(post) && !m.shuns(post) {
			m.want(bigGun, post, baseRadius, 150)
			return
		}
	}
	if walks {
		m.want(titan, m.intel.rear, townRadius, 150)
	}
}
