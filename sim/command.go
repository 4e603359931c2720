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
	if int(by) >= len(w.seats) || w.seats[by].defeated || len(c.Units) > order.MaxUnits {
		return
	}
	units := w.owned(by, c.Units)
	if len(units) > 0 {
		w.note(Flow{kind: flowOrdered, by: units[0].party(), number: uint32(c.Kind), amount: int32(len(units))})
	}
	switch {
	case c.Kind == order.Resign:
		w.defeat(by)
	case c.Kind == order.OfferDraw:
		w.offerDraw(by, c.On)
	case c.Kind == order.AnswerDraw:
		w.answerDraw(by, c.On)
	case c.Kind == order.GiveResources:
		w.giveResources(by, c.To, c.Amount)
	case len(units) == 0:
	case c.Kind == order.Move || c.Kind == order.AttackMove || c.Kind == order.Patrol:
		w.march(units, c)
	case c.Kind.IsOrder():
		if t, ok := w.taskFor(units, c); ok {
			for _, u := range units {
				w.give(u, t, c.Queue)
			}
		}
	default:
		for _, u := range units {
			w.adjust(u, c)
		}
	}
}

// owned returns those of the units that exist and belong to a seat, each once, by id.
func (w *World) owned(by order.Seat, ids []order.UnitID) []*unit {
	ids = slices.Clone(ids)
	slices.Sort(ids)
	units := make([]*unit, 0, len(ids))
	for _, id := range slices.Compact(ids) {
		if u := w.unit(id); u != nil && u.owner == by && !u.cancelled {
			units = append(units, u)
		}
	}
	return units
}

// taskFor checks an order that all its units get alike.
func (w *World) taskFor(units []*unit, c *order.Command) (task, bool) {
	team := units[0].team
	t := task{kind: c.Kind, pos: w.terrain.Clamp(c.Pos)}
	switch {
	case c.Kind == order.Build:
		return w.buildTask(units, c.Type, t.pos)
	case c.Kind == order.Attack && c.Target != 0:
		return w.attackTask(team, c.Target)
	case c.Kind == order.Attack:
		return t, true
	case c.Kind == order.Reclaim && c.Wreck != 0:
		k := w.wreck(c.Wreck, team)
		if k == nil {
			return t, false
		}
		t.wreck, t.pos = k.id, k.pos
		return t, true
	case c.Kind == order.Reclaim || c.Kind == order.Repair && c.Target == 0:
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
func (w *World) buildTask(units []*unit, t rules.TypeID, pos fixed.Vec) (task, bool) {
	if !slices.ContainsFunc(units, func(u *unit) bool { return u.kind.IsBuilder() && slices.Contains(u.kind.Builds, t) }) {
		return task{}, false
	}
	kind := w.rules.Type(t)
	site := grid.Footprint(pos, kind.Size)
	return task{kind: order.Build, typ: t, pos: site.Centre()}, w.terrain.Site(site, kind.OnSpot) == grid.NoObstacle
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
	foe := w.unit(id)
	if foe == nil || foe.team == team || !foe.knownTo(team) {
		return t, false
	}
	t.pos = foe.pos
	return t, true
}

// adjust runs a command that is no order on one unit.
func (w *World) adjust(u *unit, c *order.Command) {
	switch c.Kind {
	case order.Stop:
		u.queue = u.queue[:0]
		u.begin(task{})
	case order.HoldFire:
		u.switches.Set(order.HoldingFire, c.On)
	case order.Pause:
		u.switches.Set(order.Paused, c.On)
	case order.Repeat:
		u.switches.Set(order.Repeating, c.On)
	case order.Produce:
		if c.Count > 0 {
			w.enqueue(u, c.Type, c.Count)
		} else {
			w.dequeue(u, c.Type, -max(c.Count, -maxBatch*maxBatches))
		}
	case order.GiveUnits:
		w.giveUnit(u, c.To)
	case order.Cancel:
		w.cancel(u)
	case order.SelfDestruct:
		if !c.On {
			u.fuse = 0
		} else if u.fuse == 0 {
			u.fuse = fuseTime
		}
	default:
	}
}
