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
		return m.roster[n.told.Type].IsBuilding() && !m.started(n.told)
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
