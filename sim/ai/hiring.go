package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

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
		if site, found = m.findRoom(k, near, j.within); !found {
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
