package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	hiresPerThought = 8           // bounds the cost of a thought
	stuckAfter      = 15 * second // without moving or working
	shunTime        = minute
	assistSpell     = 8 * second // between looks for better work
)

// employBuilders takes builders out of danger, and gives work to those without.
func (m *Mind) employBuilders() {
	m.shunned = slices.DeleteFunc(m.shunned, func(s shunned) bool { return s.until <= m.now })
	var free []*unit
	for _, u := range m.own.workers {
		if !u.note.pending && !m.flee(u) && m.available(u) {
			free = append(free, u)
		}
	}
	if len(free) == 0 {
		return
	}
	m.listJobs()
	for len(free) > hiresPerThought {
		i := int(m.rand.Below(int32(len(free))))
		free = slices.Delete(free, i, i+1)
	}
	m.hire(free)
	m.backlog = 0
	for _, j := range m.jobs {
		if j.hands > 0 && (j.role == extractor || j.order == order.Reclaim && j.worth >= 100) {
			m.backlog++
		}
	}
}

// flee sends a builder home from where the enemy is, or is waiting for it.
func (m *Mind) flee(u *unit) bool {
	if u.kind.role == commander || u.order.Kind == order.Move && m.now-u.note.activeAt < stuckAfter {
		return false
	}
	working := u.Flags&view.Building != 0
	if !m.dangerous(u.Pos) && (u.idle() || working || !m.dangerous(u.order.Pos)) {
		return false
	}
	haven := m.land.fromHome.along(m.land, u.Pos, max(m.land.walk(u.Pos)-24, 0))
	if m.dangerous(haven) {
		haven = m.intel.rear
	}
	if u.Pos.Within(haven, cells(12)) || m.dangerous(haven) {
		return false
	}
	m.direct(view.Order{Kind: order.Move, Pos: haven}, u)
	return true
}

// available reports whether a builder can take a new job, and learns from one that failed.
func (m *Mind) available(u *unit) bool {
	n := u.note
	rested := m.now - n.activeAt
	switch {
	case u.kind.role == commander && m.imperilled(u):
		return false
	case u.idle():
		if m.failed(n) {
			m.shun(n.told.Pos)
		}
		n.told = view.Order{}
		return rested >= m.skill.dawdle || m.now < minute
	case m.budget.dark && m.budget.shortfall > 0 && m.land.walk(u.Pos) <= baseRadius+10 && m.burnsEnergy(u):
		return true
	case u.order.Kind == order.Guard || u.order.Kind == order.Patrol:
		return (m.now-n.toldAt)%assistSpell < m.period
	case rested >= stuckAfter && m.budget.Pace > view.Full/4:
		m.shun(u.order.Pos)
		n.activeAt = m.now
		return true
	case u.order.Kind == order.Reclaim:
		return m.budget.Stored.Mass > percent(m.budget.Capacity.Mass, 95)
	}
	return false
}

// failed reports whether the last job of a builder that is idle again came to nothing.
func (m *Mind) failed(n *note) bool {
	switch n.told.Kind {
	case order.Build:
		return m.roster[n.told.Type].Class == rules.Building && !m.started(n.told)
	case order.Repair, order.Reclaim:
		return n.activeAt == n.toldAt
	}
	return false
}

// burnsEnergy reports whether a builder works on something that brings no income soon.
func (m *Mind) burnsEnergy(u *unit) bool {
	if u.Flags&view.Building == 0 {
		return false
	}
	for _, site := range m.own.sites {
		if site.Pos == u.WorkAt {
			return site.kind.Makes == rules.Resources{} || m.outOfReach(site.Unit)
		}
	}
	return true
}

// outOfReach reports whether finishing a building would take all the energy for too long.
func (m *Mind) outOfReach(site *view.Unit) bool {
	k := &m.roster[site.Type]
	return k.Tier > 1 && percent(k.Cost.Energy, int32(view.Full-site.Built)/10) > m.budget.Income.Energy*horizon
}

func (m *Mind) shun(p fixed.Vec) {
	if len(m.shunned) < maxShunned {
		m.shunned = append(m.shunned, shunned{p, m.now + shunTime})
	}
}

func (m *Mind) shuns(p fixed.Vec) bool {
	return slices.ContainsFunc(m.shunned, func(s shunned) bool { return s.pos.Within(p, cells(2)) })
}

// hire pairs builders with jobs, the best pair first.
func (m *Mind) hire(free []*unit) {
	type pair struct {
		builder int
		job     *job
	}
	for range 2 * hiresPerThought {
		var pick best[pair]
		for b, u := range free {
			for i := range m.jobs {
				pick.offer(pair{b, &m.jobs[i]}, m.appeal(u, &m.jobs[i]))
			}
		}
		if !pick.found() {
			return
		}
		if b, j := pick.choice.builder, pick.choice.job; m.begin(free[b], j) {
			free = slices.Delete(free, b, b+1)
			j.hands--
		} else {
			j.hands = 0
		}
	}
}

// begin sends a builder to a job, and reports false if there is no site for it.
func (m *Mind) begin(u *unit, j *job) bool {
	switch j.order {
	case order.Build:
		return m.build(u, j)
	case order.Reclaim:
		m.direct(view.Order{Kind: order.Reclaim, Pos: j.pos, Radius: cells(sweep)}, u)
	default:
		m.direct(view.Order{Kind: j.order, Pos: j.pos, Target: j.target}, u)
	}
	return true
}

// appeal scores a job for a builder; zero if it is not for this one.
func (m *Mind) appeal(u *unit, j *job) int64 {
	if j.hands <= 0 || j.target == u.ID {
		return 0
	}
	worth, distance := j.worth, max(apart(u.Pos, j.pos), fixed.Abs(m.land.walk(u.Pos)-m.land.walk(j.pos))-sectorSide)
	if u.kind.role == commander && m.land.walk(j.pos) > m.leash() {
		return 0
	}
	if !u.idle() && m.budget.dark && j.role != generator && j.role != extractor && j.worth < urgent {
		return 0
	}
	if u.order.Kind == order.Guard && j.order == order.Guard {
		return 0 // one factory is as good as another
	}
	if j.order == order.Build {
		k := m.choose(u, j.role)
		if k == nil {
			return 0
		}
		if k.Tier > 1 {
			worth *= 3 // few can build it
		}
		if j.within >= townRadius {
			distance = max(distance-baseRadius/2, 4)
		}
	}
	return nearness(worth, distance, 16)
}

// choose returns what a builder makes for a role, or nil.
func (m *Mind) choose(u *unit, r role) *kind {
	switch r {
	case extractor, landFactory, airFactory:
		return m.roster.finest(u.kind, r, 0) // these grow by upgrades
	case generator:
		return m.chooseGenerator(u)
	}
	return m.roster.finest(u.kind, r, m.earns(45*second))
}

// chooseGenerator prefers big generators, a few at a time, while there is the energy to build them.
func (m *Mind) chooseGenerator(u *unit) *kind {
	b, small := &m.budget, m.roster.finest(u.kind, generator, 0)
	if small == nil || b.Stored.Energy < b.Capacity.Energy/4 && b.Income.Energy < 25*small.Makes.Energy {
		return small
	}
	limit, big := m.earns(35*second), small
	for _, other := range m.own.workers {
		if k := m.roster.finest(other.kind, generator, limit); k != nil && k.mass > big.mass {
			big = k
		}
	}
	finished := those(m.own.ready[generator], func(g *unit) bool { return g.kind == big })
	switch {
	case big == small && b.cramped && !b.dark:
		return nil
	case big == small:
		return small
	case m.own.massOf[big.id]/big.mass > int32(len(finished))+m.earns(second)/80 || !slices.Contains(u.kind.Builds, big.id):
		return nil
	}
	return big
}

func (m *Mind) build(u *unit, j *job) bool {
	k, site := m.choose(u, j.role), j.pos
	if j.role != extractor {
		near := j.pos
		switch {
		case k.Blast.Radius > cells(m.lots.street) && j.role == generator:
			near = m.intel.rear
		case j.within >= townRadius && m.land.walk(u.Pos) < baseRadius:
			near = u.Pos.Add(j.pos.Sub(u.Pos).Scale(1, 3))
		}
		var found bool
		m.surveyGround()
		if site, found = m.findSite(k, near, j.within); !found {
			m.shun(j.pos)
			return false
		}
		if u.kind.role == commander && m.land.walk(site) > m.leash() && len(m.own.ready[builder]) > 0 {
			return false
		}
	}
	m.direct(view.Order{Kind: order.Build, Type: k.id, Pos: site}, u)
	m.addPlan(k, site)
	if m.surveyed {
		m.lots.occupy(k, site)
	}
	if j.role == generator && k.Makes.Energy >= m.budget.shortfall {
		j.hands = 0
	}
	return true
}
