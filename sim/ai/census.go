package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// assignment is as much of an order as a mind gives, and stores.
type assignment struct {
	Kind   order.Kind
	Pos    fixed.Vec
	Radius fixed.Dist
	Target order.UnitID
	Type   rules.TypeID
	Door   grid.Side
}

func assignmentOf(o view.Order) assignment {
	return assignment{o.Kind, o.Pos, o.Radius, o.Target, o.Type, o.Door}
}

const (
	maxUnits = 1 << order.SlotBits
	lag      = 3 * second // how long a command may take to show in a frame before it counts as lost
)

type unitRecord struct {
	id        order.UnitID
	squad     squadID
	lastOrder assignment // that it was given
	orderedAt fixed.Tick
	pending   bool         // no frame has shown that order yet
	queued    rules.TypeID // the last thing that a building was told to make
	queuedAt  fixed.Tick
	activePos fixed.Vec  // where it was at activeAt
	activeAt  fixed.Tick // when it last moved, worked or got an order
}

type unit struct {
	*view.Unit
	*unitRecord
	kind  *kind
	order assignment // what it does, or is about to
	queue []view.Batch
}

func (u *unit) idle() bool { return u.order.Kind == order.None }

// blocked reports whether it waits for buildings to get out of its way, which it may do for ever.
func (u *unit) blocked() bool { return u.Conduct == view.Blocked && !u.pending }

// halted reports whether it has got as far as its orders will take it.
func (u *unit) halted() bool { return u.idle() || u.blocked() }

// reacting reports whether it answers fire, or steps out of it, of its own accord. It comes back by itself.
func (u *unit) reacting() bool { return u.Conduct == view.Engaging || u.Conduct == view.Evading }

// working reports whether it is spending on a building or a unit.
func (u *unit) working() bool { return u.Flags&view.Building != 0 }

// armed reports whether it can shoot at the surface.
func (u *unit) armed() bool { return u.kind.power > 0 }

// heading reports whether it has such an order, to within radius of p.
func (u *unit) heading(how order.Kind, p fixed.Vec, radius fixed.Dist) bool {
	return u.order.Kind == how && u.order.Pos.Within(p, radius)
}

func (u *unit) healthPercent() int32 { return int32(int64(u.Health) * 100 / int64(u.kind.Health)) }

// strength is its power in a fight on the surface, as hurt as it is.
func (u *unit) strength() int32 { return percent(u.kind.power, powerAtHealth(u.healthPercent())) }

func (u *unit) hasQueued(t rules.TypeID) bool {
	return slices.ContainsFunc(u.queue, func(b view.Batch) bool { return b.Type == t })
}

func (u *unit) upgrading() bool {
	return u.kind.Upgrade != rules.NoType && (u.queued == u.kind.Upgrade || u.hasQueued(u.kind.Upgrade))
}

func strengthOf(units []*unit) (sum int32) {
	for _, u := range units {
		sum += u.strength()
	}
	return sum
}

// plan is a building that a builder of the team is on its way to start.
type plan struct {
	kind *kind
	pos  fixed.Vec
	own  bool
}

// census lists what the mind has, and what it has on the way.
type census struct {
	*situation
	records *[]unitRecord
	totals
	units   []unit
	ready   [roles][]*unit // finished, by role
	workers []*unit        // the commander and the builders
	sites   []*unit        // unfinished
	plans   []plan
	spare   []unitRecord // a buffer to reuse
}

type totals struct {
	count    [roles]int32 // finished, unfinished, planned and queued
	mass     [roles]int32 // of those
	massOf   []int32      // of those, by type
	armyMass int32        // of those in the army
	armySize int32        // its finished units
	strength int32        // of its finished land units
	tier     uint8        // of its best factory
}

func (c *census) update() {
	c.totals = totals{massOf: filled(c.massOf, len(c.roster), 0)}
	c.sites, c.plans = c.sites[:0], c.plans[:0]
	for r := range c.ready {
		c.ready[r] = c.ready[r][:0]
	}
	c.listUnits()
	for i := range c.units {
		u := &c.units[i]
		u.unitRecord = &(*c.records)[i]
		c.trackOrder(u)
		c.add(u.kind, 1)
		if u.Built < view.Full {
			c.sites = append(c.sites, u)
		} else {
			c.addFinished(u)
		}
	}
	c.workers = append(append(c.workers[:0], c.ready[commander]...), c.ready[builder]...)
	for _, u := range c.workers {
		if u.order.Kind == order.Build && !c.started(u.order) {
			c.addPlan(&c.roster[u.order.Type], u.order.Pos)
		}
	}
}

// listUnits lists the mind's units with exactly one record for each, and the plans of its allies.
func (c *census) listUnits() {
	old, records := *c.records, c.spare[:0]
	c.spare = old
	c.units = c.units[:0]
	for u := range each(c.frame.Units) {
		if u.Owner == c.seat {
			for len(old) > 0 && old[0].id.Slot() < u.ID.Slot() {
				old = old[1:]
			}
			if len(old) > 0 && old[0].id == u.ID {
				records = append(records, old[0])
			} else {
				records = append(records, unitRecord{id: u.ID, activePos: u.Pos, activeAt: c.now})
			}
			c.units = append(c.units, unit{Unit: u, kind: &c.roster[u.Type], queue: c.frame.QueueOf(u)})
		} else if c.frame.Friendly(u.Owner) && c.roster[u.Type].IsBuilder() {
			if orders := c.frame.OrdersOf(u); len(orders) > 0 && orders[0].Kind == order.Build {
				c.plans = append(c.plans, plan{kind: &c.roster[orders[0].Type], pos: orders[0].Pos})
			}
		}
	}
	*c.records = records
}

// trackOrder works out what a unit is doing, counting an order that is still on its way.
func (c *census) trackOrder(u *unit) {
	if orders := c.frame.OrdersOf(u.Unit); len(orders) > 0 {
		u.order = assignmentOf(orders[0])
	}
	given := &u.lastOrder
	arrived := u.order.Kind == given.Kind && u.order.Type == given.Type &&
		(given.Target != 0 && u.order.Target == given.Target || u.order.Pos.Within(given.Pos, fixed.Cell))
	u.pending = u.pending && !arrived && c.now-u.orderedAt < lag
	if u.pending {
		u.order = *given
	}
	if c.now-u.queuedAt >= lag {
		u.queued, u.queuedAt = rules.NoType, 0
	}
	if u.Flags&(view.Building|view.Reclaiming) != 0 || !u.Pos.Within(u.activePos, cells(2)) {
		u.activePos, u.activeAt = u.Pos, c.now
	}
}

func (c *census) add(k *kind, n int32) {
	c.count[k.role] += n
	c.mass[k.role] += n * k.mass
	c.massOf[k.id] += n * k.mass
	if k.role.inArmy() {
		c.armyMass += n * k.mass
	}
}

func (c *census) addPlan(k *kind, pos fixed.Vec) {
	c.plans = append(c.plans, plan{k, pos, true})
	c.add(k, 1)
}

func (c *census) addFinished(u *unit) {
	c.ready[u.kind.role] = append(c.ready[u.kind.role], u)
	if u.kind.role.inArmy() {
		c.armySize++
	}
	if u.kind.role.inLandArmy() {
		c.strength += u.strength()
	}
	if !u.kind.IsFactory() {
		return
	}
	c.tier = max(c.tier, u.kind.Tier)
	for _, batch := range u.queue {
		if batch.Type != u.kind.Upgrade {
			c.add(&c.roster[batch.Type], min(batch.Count, 10))
		}
	}
	if u.queued != rules.NoType && u.queued != u.kind.Upgrade && !u.hasQueued(u.queued) {
		c.add(&c.roster[u.queued], 1)
	}
}

func (c *census) coming(r role) int32 { return c.count[r] - int32(len(c.ready[r])) }

func (c *census) landArmy() [][]*unit { return c.ready[fighter : experimental+1] }

// started reports whether the building of a Build order stands, finished or not.
func (c *census) started(o assignment) bool {
	isIt := func(u *unit) bool { return u.Type == o.Type && u.Pos.Within(o.Pos, fixed.Cell) }
	return slices.ContainsFunc(c.sites, isIt) || slices.ContainsFunc(c.ready[c.roster[o.Type].role], isIt)
}

// hasNear reports whether the mind has, or its team plans, a building of a role within radius of p.
func (c *census) hasNear(r role, p fixed.Vec, radius fixed.Dist) bool {
	near := func(u *unit) bool { return u.kind.role == r && u.Pos.Within(p, radius) }
	return slices.ContainsFunc(c.ready[r], near) || slices.ContainsFunc(c.sites, near) ||
		slices.ContainsFunc(c.plans, func(l plan) bool { return l.kind.role == r && l.pos.Within(p, radius) })
}

// commanderNear returns the mind's commander if a fight at p would draw it in, or else nil.
func (c *census) commanderNear(p fixed.Vec) *unit {
	return first(c.ready[commander], func(u *unit) bool { return u.Pos.Within(p, cells(14)) })
}

// eachFootprint visits all that takes up ground: anyone's structures, and the team's plans.
func (c *census) eachFootprint(visit func(*kind, fixed.Vec)) {
	c.eachStructure(func(s structure) { visit(s.kind, s.pos) })
	for _, p := range c.plans {
		visit(p.kind, p.pos)
	}
}

// outbox collects the commands of one thought.
type outbox struct {
	*situation
	commands []order.Command
}

func (o *outbox) issue(c order.Command) {
	o.commands = append(o.commands, o.orientation.commandToWorld(c))
}

// assign gives units an order in place of their present ones, and records that it is pending.
func (o *outbox) assign(task assignment, units ...*unit) {
	if len(units) == 0 {
		return
	}
	task.Pos = o.terrain.Clamp(task.Pos)
	c := order.Command{Kind: task.Kind, Type: task.Type, Target: task.Target, Radius: task.Radius, Door: task.Door}
	if task.Target == 0 {
		c.Pos = task.Pos
	}
	c.Units = make([]order.UnitID, len(units))
	for i, u := range units {
		c.Units[i] = u.ID
		u.order, u.lastOrder = task, task
		u.orderedAt, u.activeAt = o.now, o.now
		u.pending = true
	}
	o.issue(c)
}

func (o *outbox) send(how order.Kind, to fixed.Vec, units ...*unit) {
	o.assign(assignment{Kind: how, Pos: to}, units...)
}

func (o *outbox) attack(target order.UnitID, at fixed.Vec, units ...*unit) {
	o.assign(assignment{Kind: order.Attack, Target: target, Pos: at}, units...)
}
