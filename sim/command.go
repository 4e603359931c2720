package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

const (
	fuseTime  = 5 * fixed.Second
	maxRadius = 128 * fixed.Cell // of an order for an area
)

// apply runs one command. It trusts nothing in it, and ignores what is not allowed.
func (w *World) apply(by order.Seat, c *order.Command) {
	if int(by) >= len(w.seats) || len(c.Units) > order.MaxUnits {
		return
	}
	units := w.commanded(by, c)
	if len(units) > 0 {
		w.note(Flow{kind: flowOrdered, by: units[0].actor(), number: uint32(c.Kind), amount: int32(len(units))})
	}
	w.drawTurn(by, c)
	switch spec := c.Kind.Spec(); {
	case spec.Heeds == order.NoUnits:
		w.applyToSeat(by, c)
	case len(units) == 0:
	case spec.Queues:
		w.give(by, units, *c)
	case c.Kind.IsEdit():
		w.edit(by, units, c)
	case c.Kind == order.SetTarget:
		if t, ok := w.attackTask(units[0].team, c.Target); ok || c.Target == 0 {
			for _, u := range units {
				w.setTarget(u, t, c)
			}
		}
	default:
		for _, u := range units {
			if spec.Heeds.Includes(u.subject()) {
				w.adjust(u, c)
			}
		}
	}
}

func (w *World) applyToSeat(by order.Seat, c *order.Command) {
	if w.seats[by].defeated {
		return
	}
	switch c.Kind {
	case order.Share:
		w.share(by, c.To, c.On)
	case order.Resign:
		w.defeat(by)
	case order.OfferDraw:
		w.offerDraw(by, c.On)
	case order.AnswerDraw:
		w.answerDraw(by, c.On)
	case order.GiveResources:
		w.giveResources(by, c.To, c.Amount)
	default:
	}
}

func (u *unit) subject() order.Subject {
	return order.Subject{Type: u.def, Finished: u.finished(), Busy: len(u.batches)+len(u.quotas) > 0}
}

// taskFor checks an order that all its units get alike.
func (w *World) taskFor(units []*unit, c *order.Command) (task, bool) {
	team := units[0].team
	t := task{kind: c.Kind, pos: w.terrain.Clamp(c.Pos)}
	switch targets := c.Kind.Spec().Targets; {
	case targets.Has(order.Site):
		return w.buildTask(units, c.Type, t.pos, c.Door)
	case targets.Has(order.Enemy) && c.Target != 0:
		return w.attackTask(team, c.Target)
	case targets.Has(order.Ground):
		t.radius = fixed.Clamp(c.Radius, 0, maxRadius)
		return t, true
	case targets.Has(order.Wreck) && c.Wreck != 0:
		k := w.wreck(c.Wreck, team)
		if k == nil {
			return t, false
		}
		t.wreck, t.pos = k.id, k.pos
		return t, true
	case targets.Has(order.Area) && (c.Target == 0 || !targets.Has(order.Friend)):
		t.radius = min(c.Radius, maxRadius)
		return t, t.radius > 0
	}
	friend := w.unit(c.Target)
	if friend == nil || friend.team != team {
		return t, false
	}
	t.target, t.pos = friend.id, friend.pos
	return t, true
}

// buildTask needs one builder that knows the type. Any others help once it has begun.
func (w *World) buildTask(units []*unit, t rules.TypeID, pos fixed.Vec, door grid.Side) (task, bool) {
	if !slices.ContainsFunc(units, func(u *unit) bool { return u.def.IsBuilder() && slices.Contains(u.def.Builds, t) }) {
		return task{}, false
	}
	if !w.rules.Type(t).IsFactory() {
		door = grid.AnySide
	}
	site, allowed := w.siteFor(t, pos)
	return task{kind: order.Build, typ: t, pos: site, door: door}, allowed && door.Valid()
}

// siteFor snaps a building to the cells, and reports whether the terrain allows it there.
func (w *World) siteFor(t rules.TypeID, pos fixed.Vec) (centre fixed.Vec, allowed bool) {
	def := w.rules.Type(t)
	site := grid.Footprint(pos, def.Size)
	return site.Centre(), w.terrain.Site(site, def.OnSpot) == grid.NoObstacle
}

// attackTask accepts what a team sees, has on radar or remembers. A ghost is
// accepted whether or not its building stands, or the answer would give that away.
func (w *World) attackTask(team teams, id order.UnitID) (task, bool) {
	t := task{kind: order.Attack, target: id}
	for _, g := range w.ghosts {
		if g.ID == id && only(g.team) == team {
			t.pos, t.typ = g.Pos, g.Type
			return t, true
		}
	}
	enemy := w.unit(id)
	if enemy == nil || enemy.team == team || !enemy.knownTo(team) {
		return t, false
	}
	t.pos = enemy.pos
	return t, true
}

// adjust runs a command that is no order on one unit.
func (w *World) adjust(u *unit, c *order.Command) {
	switch c.Kind {
	case order.Stop:
		u.dropOrders()
		u.overruleRetreat()
	case order.Produce, order.ResizeBatch, order.MoveBatch, order.SkipBatch, order.SetQuota:
		w.editPlan(u, c)
	case order.CopyFactory:
		w.copyFactory(u, w.unit(c.Target))
	case order.SetPriority:
		u.switches.SetPriority(c.Priority)
	case order.GiveUnits:
		w.giveUnit(u, c.To)
	case order.SetStance, order.Prefer, order.Retreat:
		w.instruct(u, c)
	case order.TurnDoor:
		w.turnDoor(u, c.Door)
	case order.Cancel:
		w.cancel(u, c)
	case order.SelfDestruct:
		if !c.On {
			u.fuse = 0
		} else if u.fuse == 0 {
			u.fuse = fuseTime
		}
	default:
		u.switches.Set(c.Kind.Spec().Switch, c.On)
	}
}

// canGive reports whether one seat may give something to another.
func (w *World) canGive(from, to order.Seat) bool {
	return w.allied(from, to) && !w.seats[to].defeated
}

// giveUnit hands a unit to an ally, without its orders. A commander is its owner's life, and stays.
func (w *World) giveUnit(u *unit, to order.Seat) {
	if !w.canGive(u.owner, to) || u.id == w.seats[u.owner].commander || u.fuse > 0 {
		return
	}
	if w.atLimit(to) {
		w.alert(limitReached, u)
		return
	}
	giver := &w.seats[u.owner]
	giver.units--
	if u.finished() {
		giver.score.Built--
		w.seats[to].score.Built++
		giver.kept = giver.kept.Add(u.def.Stores) // a store goes empty, and what it held stays
	}
	w.editPlan(u, &order.Command{Kind: order.SetQuota})
	u.owner = to
	u.dropOrders()
	w.register(u)
}

func (u *unit) dropOrders() {
	u.queue, u.targets = u.queue[:0], u.targets[:0]
	u.begin(task{})
}

// giveResources moves as much of an amount as the giver has, and the ally can store.
func (w *World) giveResources(from, to order.Seat, amount rules.Resources) {
	if !w.canGive(from, to) {
		return
	}
	giver, taker := &w.seats[from].economy, &w.seats[to].economy
	room := taker.Capacity.Sub(taker.Stored)
	amount.Mass = max(min(amount.Mass, giver.Stored.Mass, room.Mass), 0)
	amount.Energy = max(min(amount.Energy, giver.Stored.Energy, room.Energy), 0)
	giver.Stored = giver.Stored.Sub(amount)
	taker.Stored = taker.Stored.Add(amount)
}
