package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// job is work for builders. Each takes the one that is worth most for its distance.
type job struct {
	order  order.Kind
	pos    fixed.Vec
	worth  int32        // a free mass spot is worth 120
	hands  int32        // how many more builders it wants
	role   role         // what to Build
	within int32        // how many cells from pos that may stand
	target order.UnitID // what to Repair or Guard
}

// Distances in cells.
const (
	baseRadius = 28
	townRadius = 70 // how far a base may spread
	sweep      = 7  // the circle in which a builder reclaims
)

// listJobs finds all the work there is.
func (m *Mind) listJobs() {
	m.jobs = m.jobs[:0]
	m.surveyGround()
	m.wantExtractors()
	m.wantEnergy()
	m.wantFactories()
	m.wantDefences()
	m.wantAmenities()
	m.wantWonder()
	m.wantHelp()
	m.wantReclaim()
}

// want lists a building, to stand within so many cells of pos.
func (m *Mind) want(r role, pos fixed.Vec, within, worth int32) {
	if m.budget.dim && r != generator && r != extractor && m.own.count[landFactory] > 0 {
		return
	}
	m.jobs = append(m.jobs, job{order: order.Build, role: r, pos: pos, within: within, worth: worth, hands: 1})
}

// surveyGround marks the lots that are built on, or soon will be.
func (m *Mind) surveyGround() {
	m.lots.clear()
	for i := range m.frame.Units {
		u := &m.frame.Units[i]
		if k := &m.roster[u.Type]; k.Class == rules.Building || k.role == titan {
			m.lots.occupy(k, u.Pos)
		}
	}
	for _, g := range m.frame.Ghosts {
		m.lots.occupy(&m.roster[g.Type], g.Pos)
	}
	for _, p := range m.own.plans {
		m.lots.occupy(p.kind, p.pos)
	}
}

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
		if !slices.Contains(taken, spot) && m.claims(spot) && !m.shuns(spot) && m.safeToReach(spot) {
			m.want(extractor, spot, 0, 120)
		}
	}
}

// claims reports whether a mass spot is the mind's to take, rather than an ally's or too bold.
func (m *Mind) claims(spot fixed.Vec) bool {
	for seat, player := range m.frame.Players {
		theirs := apart(spot, m.land.Starts[seat])
		ally := order.Seat(seat) != m.seat && m.frame.Friendly(order.Seat(seat)) && !player.Defeated
		if ally && theirs < apart(spot, m.home) && (theirs < baseRadius || m.now < 6*minute) {
			return false
		}
	}
	depth := m.depth(spot)
	return depth <= min(m.skill.reach, 52) || depth <= m.skill.reach+int32(m.now/minute) && m.unseenFor(spot) < minute
}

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
	m.jobs[len(m.jobs)-1].hands = int32(min(b.shortfall/smallest.Makes.Energy+1, rules.Amount(2+m.own.count[builder]/4))) - m.own.coming(generator)/2
}

// opening reports whether the style's first extractors are still to come, before all else.
func (m *Mind) opening() bool {
	return m.now < minute/3 && m.own.count[landFactory] == 0 && m.own.count[extractor] < m.style.opening
}

// wantFactories keeps enough factories to spend what the upgrades leave.
func (m *Mind) wantFactories() {
	c, b := &m.own, &m.budget
	if c.count[landFactory] == 0 {
		worth := int32(600)
		if m.opening() {
			worth = 40
		}
		m.want(landFactory, m.home, townRadius, worth)
		return
	}
	if c.count[airFactory] == 0 && !b.dark && (m.reached(m.style.airAt) || !m.intel.byLand) {
		m.want(airFactory, m.intel.rear, townRadius, 130)
		return
	}
	land, air := m.appetite(landFactory), m.appetite(airFactory)
	short := land+air < percent(b.steady, 65) && !b.broke
	if !short && (!b.flush || m.now < 2*minute) || b.dark || b.crowded || c.count[landFactory]+c.count[airFactory] >= m.skill.factories ||
		c.coming(landFactory)+c.coming(airFactory) > c.count[extractor]/8 {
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

// wantDefences guards the base and the outposts, with a set share of the mass and against what is seen.
func (m *Mind) wantDefences() {
	c := &m.own
	earned := int32(m.frame.Players[m.seat].Score.Earned.Mass / rules.Whole)
	if c.coming(turret) == 0 && m.intel.byLand && c.mass[turret]+100 < percent(percent(earned, m.style.forts), m.skill.forts) {
		if post, found := m.exposed(turret, cells(11)); found {
			m.want(turret, post, 9, 90)
		}
	}
	raiders := m.enemyMass(bomber, gunship)
	if c.coming(airTurret) > 0 || m.now < 8*minute && raiders == 0 || c.mass[airTurret] > raiders/2+earned/100 {
		return
	}
	if c.count[airTurret] < 1+raiders/600 {
		m.want(airTurret, m.home, baseRadius, 130)
	} else if post, found := m.exposed(airTurret, cells(15)); found {
		m.want(airTurret, post, 12, 70)
	}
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

func (m *Mind) wantAmenities() {
	c, b := &m.own, &m.budget
	if b.dark {
		return
	}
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
	if c.tier < 3 && !m.reached(m.style.tier3At+8*minute) || m.budget.behind || !m.affords(m.budget.steady/4) || c.coming(titan)+c.coming(bigGun) > 0 {
		return
	}
	saving := 90*second + m.now/10
	if !m.intel.byLand {
		saving *= 2 // aircraft alone seldom crack a base
	}
	affords := func(k *kind) bool { return k != nil && k.mass <= m.earns(saving) }
	walker, gun := m.roster.cheapest(titan), m.roster.cheapest(bigGun)
	walks := affords(walker) && m.land.admits(walker.Size, m.intel.enemy)
	if affords(gun) && (!walks || m.style.likesGun && c.count[bigGun] <= c.count[titan]) {
		gap := max(m.intel.enemy.Sub(m.home).Len()-percent(gun.Weapon.Range, 85), 0)
		post := m.home.Add(m.intel.enemy.Sub(m.home).WithLen(gap))
		if m.depth(post) < 45 && m.safeToReach(post) && !m.shuns(post) {
			m.want(bigGun, post, 18, 150)
			return
		}
	}
	if walks {
		m.want(titan, m.home, townRadius, 150)
	}
}

// wantHelp lists what needs finishing, mending or assisting.
func (m *Mind) wantHelp() {
	b := &m.budget
	help := func(how order.Kind, u *unit, hands, worth int32) {
		if hands -= m.helpers(u); hands > 0 && !m.dangerous(u.Pos) && !m.shuns(u.Pos) {
			m.jobs = append(m.jobs, job{order: how, target: u.ID, pos: u.Pos, hands: hands, worth: worth})
		}
	}
	for _, u := range m.own.sites {
		left := percent(u.kind.mass, int32(view.Full-u.Built)/10)
		switch {
		case b.dark && m.outOfReach(u.Unit):
		case u.kind.role == generator:
			help(order.Repair, u, 1+left/150, 160)
		case b.dim && u.kind.role != extractor && len(m.own.ready[landFactory]) > 0:
		case m.helpers(u) == 0:
			help(order.Repair, u, 1, 160)
		case u.kind.role == titan || u.kind.role == bigGun:
			help(order.Repair, u, 2+m.earns(second)/25, 120)
		case !b.broke:
			help(order.Repair, u, 1+left/120, 45)
		}
	}
	for i := range m.own.units {
		u := &m.own.units[i]
		switch {
		case u.Built < view.Full:
		case u.healthPercent() < 70 && (u.kind.Class == rules.Building || u.kind.role == commander):
			help(order.Repair, u, 1+u.kind.mass/1000, 50)
		case u.healthPercent() < 60 && u.kind.role.marches() && u.kind.Tier > 1 && u.note.squad == reserve && u.idle():
			help(order.Repair, u, 1+u.kind.mass/1000, 50)
		case u.Flags&view.Building == 0 || b.dark:
		case u.kind.IsFactory() && m.upgrading(u):
			help(order.Repair, u, 2, 40)
		case u.kind.role == extractor && m.affords(0):
			help(order.Repair, u, 2, 25)
		case u.kind.IsFactory() && !b.broke:
			help(order.Guard, u, 3*int32(u.kind.Tier), 2*int32(u.kind.Tier*u.kind.Tier))
		}
	}
}

// helpers counts the builders that work on u, or are on their way to.
func (m *Mind) helpers(u *unit) int32 {
	var n int32
	for _, w := range m.own.workers {
		if w.order.Target == u.ID || w.order.Kind == order.Build && w.order.Pos.Within(u.Pos, fixed.Cell) {
			n++
		}
	}
	return n
}

// wantReclaim lists the sectors with wrecks, while the stores have room for them.
func (m *Mind) wantReclaim() {
	if m.budget.Stored.Mass > m.budget.Capacity.Mass*2/3 {
		return
	}
	first := len(m.jobs)
	for _, wreck := range m.frame.Wrecks {
		mass := int32(min(wreck.Mass/rules.Whole, 1000))
		if i := slices.IndexFunc(m.jobs[first:], func(j job) bool { return j.pos.Within(wreck.Pos, cells(sweep-1)) }); i >= 0 {
			m.jobs[first+i].worth += mass
		} else if len(m.jobs)-first < 48 && m.depth(wreck.Pos) <= m.skill.reach+5 && m.land.patchOf(grid.CellAt(wreck.Pos)) != noPatch {
			m.jobs = append(m.jobs, job{order: order.Reclaim, pos: wreck.Pos, worth: mass})
		}
	}
	for i := first; i < len(m.jobs); i++ {
		j := &m.jobs[i]
		if j.worth >= 20 && !m.shuns(j.pos) && m.safeToReach(j.pos) {
			j.hands = 1 + j.worth/500
		}
		j.worth = min(20+j.worth/3, 140)
		for _, w := range m.own.workers {
			if w.order.Kind == order.Reclaim && w.order.Pos.Within(j.pos, cells(sweep)) {
				j.hands--
			}
		}
	}
}
