package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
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

// urgent is the worth of a job for which a builder drops another in the dark.
const urgent = 160

// Distances in cells.
const (
	baseRadius = 28
	townRadius = 70  // how far a base spreads while it has room
	outskirts  = 160 // and how far once it is full
	nearEnemy  = 130 // by road
	closeEnemy = 110 // likewise
	sweep      = 8   // the circle in which a builder reclaims
)

// listJobs finds all the work there is.
func (m *Mind) listJobs() {
	m.jobs, m.surveyed = m.jobs[:0], false
	m.wantExtractors()
	m.wantEnergy()
	m.wantFactories()
	m.wantDefences()
	m.wantAmenities()
	m.wantWonder()
	m.wantFinishing()
	m.wantUpkeep()
	m.wantReclaim()
}

// want lists a building, to stand within so many cells of pos. Without energy to spare, it lists only
// what brings income and the first factory. Without room, not even extractors: the army needs their places.
func (m *Mind) want(r role, pos fixed.Vec, within, worth int32) {
	vital := r == generator || r == extractor && !m.budget.cramped || m.own.count[landFactory] == 0
	if vital || !m.budget.dim && (!m.budget.cramped || r == titan || r == bigGun) {
		m.jobs = append(m.jobs, job{order: order.Build, role: r, pos: pos, within: within, worth: worth, hands: 1})
	}
}

// help lists work on one of the mind's own units, for so many builders in all.
func (m *Mind) help(how order.Kind, u *unit, hands, worth int32) {
	if hands -= m.helpers(u); hands > 0 && !m.dangerous(u.Pos) && !m.shuns(u.Pos) {
		m.jobs = append(m.jobs, job{order: how, target: u.ID, pos: u.Pos, hands: hands, worth: worth})
	}
}

// wantFinishing lists the sites that are abandoned, or big enough for more builders.
func (m *Mind) wantFinishing() {
	b := &m.budget
	for _, u := range m.own.sites {
		left := percent(u.kind.mass, int32(view.Full-u.Built)/10)
		switch {
		case b.dark && m.outOfReach(u.Unit):
		case u.kind.role == generator:
			m.help(order.Repair, u, 1+left/150, urgent)
		case b.dim && u.kind.role != extractor && len(m.own.ready[landFactory]) > 0:
		case m.helpers(u) == 0:
			m.help(order.Repair, u, 1, urgent)
		case u.kind.role == titan || u.kind.role == bigGun:
			m.help(order.Repair, u, 4+m.earns(second)/12, 120)
		case !b.broke:
			m.help(order.Repair, u, 1+left/120, 45)
		}
	}
}

// wantUpkeep lists repairs, and help with upgrades and production.
func (m *Mind) wantUpkeep() {
	for i := range m.own.units {
		u := &m.own.units[i]
		resting := u.kind.role.marches() && u.kind.Tier > 1 && u.note.squad == reserve && u.idle()
		switch {
		case u.Built < view.Full:
		case u.kind.role == commander && u.Health < u.kind.Health:
			m.help(order.Repair, u, 1+(100-u.healthPercent())/20, 60) // it never heals by itself
		case u.healthPercent() < 70 && (u.kind.IsBuilding() || resting):
			m.help(order.Repair, u, 1+u.kind.mass/1000, 50)
		case u.Flags&view.Building == 0 || m.budget.dark:
		case u.kind.IsFactory() && m.upgrading(u):
			m.help(order.Repair, u, 2, 40)
		case u.kind.role == extractor && m.skill.upgrades > 1 && m.affords(0):
			m.help(order.Repair, u, 2, 25)
		case u.kind.IsFactory() && !m.budget.broke:
			hands := 3 * int32(u.kind.Tier)
			if m.budget.spilling {
				hands += 6 // there may be no room for another factory
			}
			m.help(order.Guard, u, hands, 2*int32(u.kind.Tier*u.kind.Tier))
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
	m.scrap = filled(m.scrap, int(m.land.sectors()), 0)
	for i := range m.frame.Wrecks {
		wreck := &m.frame.Wrecks[i]
		m.scrap[m.land.sectorAt(wreck.Pos)] += int32(min(wreck.Mass/rules.Whole, 10_000))
	}
	for i := range m.frame.Wrecks {
		// The sector's first wreck that can be driven to stands for them all.
		pos := m.frame.Wrecks[i].Pos
		mass := &m.scrap[m.land.sectorAt(pos)]
		if *mass < 20 || m.land.walk(pos) == unreachable {
			continue
		}
		j := job{order: order.Reclaim, pos: pos, hands: 1 + *mass/500, worth: min(20+*mass/3, 110)}
		if *mass = 0; m.depth(pos) > m.skill.reach+5 || m.shuns(pos) || !m.safeToReach(pos) {
			continue
		}
		for _, w := range m.own.workers {
			if w.order.Kind == order.Reclaim && w.order.Pos.Within(pos, cells(sweep-2)) {
				j.hands--
			}
		}
		m.jobs = append(m.jobs, j)
	}
}
