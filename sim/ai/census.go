package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// lag is how long a command may take to show in a frame before it counts as lost.
const lag = 3 * second

// unit is one of the mind's own units.
type unit struct {
	*view.Unit
	kind  *kind
	note  *note
	order view.Order // what it does, or is about to
}

func (u *unit) idle() bool { return u.order.Kind == order.None }

// armed reports whether it can shoot at the surface.
func (u *unit) armed() bool { return u.kind.power > 0 }

func (u *unit) healthPercent() int32 { return int32(int64(u.Health) * 100 / int64(u.kind.Health)) }

// strength is its power in a fight on the surface, as hurt as it is.
func (u *unit) strength() int32 { return percent(u.kind.power, vigour(u.healthPercent())) }

// plan is a building that a builder of the team is on its way to start.
type plan struct {
	kind *kind
	pos  fixed.Vec
	own  bool
}

// census is what the mind has, and what it has on the way.
type census struct {
	units     []unit
	ready     [roles][]*unit // finished, by role
	workers   []*unit        // the commander and the builders
	sites     []*unit        // unfinished
	plans     []plan
	count     [roles]int32 // finished, unfinished, planned and queued
	mass      [roles]int32 // of those
	massOf    []int32      // of those, by type
	strength  int32        // of its land army
	tier      uint8        // of its best factory
	lastNotes []note       // memory to reuse
}

// coming returns how many of a role are not finished yet.
func (c *census) coming(r role) int32 { return c.count[r] - int32(len(c.ready[r])) }

func (c *census) add(k *kind, n int32) {
	c.count[k.role] += n
	c.mass[k.role] += n * k.mass
	c.massOf[k.id] += n * k.mass
}

func (m *Mind) takeCensus() {
	c := &m.own
	m.matchNotes()
	for r := range c.ready {
		c.ready[r], c.count[r], c.mass[r] = c.ready[r][:0], 0, 0
	}
	c.sites, c.plans, c.tier, c.massOf = c.sites[:0], c.plans[:0], 0, filled(c.massOf, len(m.roster), 0)
	c.strength = 0
	for i := range c.units {
		u := &c.units[i]
		u.note = &m.notes[i]
		m.follow(u)
		c.add(u.kind, 1)
		if u.Built < view.Full {
			c.sites = append(c.sites, u)
			continue
		}
		c.ready[u.kind.role] = append(c.ready[u.kind.role], u)
		if u.kind.role.marches() {
			c.strength += u.strength()
		}
		if u.kind.IsFactory() {
			c.tier = max(c.tier, u.kind.Tier)
			m.countQueue(u)
		}
	}
	c.workers = append(append(c.workers[:0], c.ready[commander]...), c.ready[builder]...)
	for _, u := range c.workers {
		if u.order.Kind == order.Build && !m.started(u.order) {
			m.addPlan(&m.roster[u.order.Type], u.order.Pos)
		}
	}
}

func (m *Mind) addPlan(k *kind, pos fixed.Vec) {
	m.own.plans = append(m.own.plans, plan{k, pos, true})
	m.own.add(k, 1)
}

// matchNotes lists the mind's units, and leaves it with exactly one note for each.
func (m *Mind) matchNotes() {
	old := m.notes
	m.notes, m.own.lastNotes, m.own.units = m.own.lastNotes[:0], old, m.own.units[:0]
	for i := range m.frame.Units {
		u := &m.frame.Units[i]
		if u.Owner != m.seat {
			continue
		}
		for len(old) > 0 && old[0].id.Slot() < u.ID.Slot() {
			old = old[1:]
		}
		if len(old) > 0 && old[0].id == u.ID {
			m.notes = append(m.notes, old[0])
		} else {
			m.notes = append(m.notes, note{id: u.ID, place: u.Pos, activeAt: m.now})
		}
		m.own.units = append(m.own.units, unit{Unit: u, kind: &m.roster[u.Type]})
	}
}

// follow works out what a unit is doing, counting an order that is still on its way.
func (m *Mind) follow(u *unit) {
	n := u.note
	if orders := m.frame.OrdersOf(u.Unit); len(orders) > 0 {
		u.order = orders[0]
	}
	arrived := u.order.Kind == n.told.Kind && u.order.Type == n.told.Type &&
		(n.told.Target != 0 && u.order.Target == n.told.Target || u.order.Pos.Within(n.told.Pos, fixed.Cell))
	if n.pending = n.pending && !arrived && m.now-n.toldAt < lag; n.pending {
		u.order = n.told
	}
	if m.now-n.queuedAt >= lag {
		n.queued, n.queuedAt = rules.NoType, 0
	}
	if u.Flags&(view.Building|view.Reclaiming) != 0 || !u.Pos.Within(n.place, cells(2)) {
		n.place, n.activeAt = u.Pos, m.now
	}
}

func (m *Mind) countQueue(u *unit) {
	queue := m.frame.QueueOf(u.Unit)
	for _, batch := range queue {
		if batch.Type != u.kind.Upgrade {
			m.own.add(&m.roster[batch.Type], min(batch.Count, 10))
		}
	}
	if t := u.note.queued; t != rules.NoType && t != u.kind.Upgrade && !holds(queue, t) {
		m.own.add(&m.roster[t], 1)
	}
}

func holds(queue []view.Batch, t rules.TypeID) bool {
	return slices.ContainsFunc(queue, func(b view.Batch) bool { return b.Type == t })
}

// upgrading reports whether a building is turning into its upgrade, or is about to.
func (m *Mind) upgrading(u *unit) bool {
	return u.kind.Upgrade != rules.NoType && (u.note.queued == u.kind.Upgrade || holds(m.frame.QueueOf(u.Unit), u.kind.Upgrade))
}

// started reports whether the building of a Build order stands, finished or not.
func (m *Mind) started(o view.Order) bool {
	return slices.ContainsFunc(m.own.units, func(u unit) bool { return u.Type == o.Type && u.Pos.Within(o.Pos, fixed.Cell) })
}

// hasNear reports whether the mind has or plans a building of a role within radius of p.
func (m *Mind) hasNear(r role, p fixed.Vec, radius fixed.Dist) bool {
	near := func(u *unit) bool { return u.kind.role == r && u.Pos.Within(p, radius) }
	return slices.ContainsFunc(m.own.ready[r], near) || slices.ContainsFunc(m.own.sites, near) ||
		slices.ContainsFunc(m.own.plans, func(l plan) bool { return l.kind.role == r && l.pos.Within(p, radius) })
}

// armyMass returns the mass of all fighting units but the commander.
func (c *census) armyMass() int32 {
	var sum int32
	for r := fighter; r <= gunship; r++ {
		sum += c.mass[r]
	}
	return sum
}

// fighters returns the number of those units that are finished.
func (c *census) fighters() int32 {
	var sum int
	for r := fighter; r <= gunship; r++ {
		sum += len(c.ready[r])
	}
	return int32(sum)
}
