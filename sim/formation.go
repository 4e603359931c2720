package sim

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/formation"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// place is a unit's part in a group that was given one order. It is zero for a unit on its own.
type place struct {
	offset fixed.Vec  // from the group's goal to the unit's own
	spread fixed.Dist // the group's radius
	lane   fixed.Dist // how far right of the group's middle the unit travels
	pace   fixed.Dist // the group's top speed, if it stays together
}

// march gives units an order to go somewhere, each with a goal of its own.
func (w *World) march(units []*unit, c *order.Command) {
	members := make([]formation.Member, len(units))
	var ofType [256]*unit
	for i, u := range units {
		members[i] = formation.Member{ID: u.id, Type: u.def, From: u.origin(c.Queue)}
		ofType[u.typ] = u
	}
	examples := slices.DeleteFunc(ofType[:], func(u *unit) bool { return u == nil })
	ground := formation.Ground{Map: w.terrain, Fits: func(t *rules.Unit, p fixed.Vec) bool {
		return w.spaceOf(examples[slices.IndexFunc(examples, func(u *unit) bool { return u.def == t })]).Fits(p)
	}}
	for group := range formation.Groups(members) {
		if c.Line {
			facing := formation.Behind(group, c, ground)
			w.sendAll(group, c, w.midmost(group), facing)
		} else {
			w.formBlock(group, c, ground)
		}
	}
}

// midmost returns the place of a group that is nearest to the middle of them all.
func (w *World) midmost(group []formation.Member) fixed.Vec {
	var x, y int64
	for _, m := range group {
		x += int64(m.Place.X)
		y += int64(m.Place.Y)
	}
	middle := fixed.Vec{X: fixed.Dist(x / int64(len(group))), Y: fixed.Dist(y / int64(len(group)))}
	return slices.MinFunc(group, func(a, b formation.Member) int {
		return cmp.Compare(a.Place.Sub(middle).LenSquared(), b.Place.Sub(middle).LenSquared())
	}).Place
}

func (w *World) send(u *unit, c *order.Command, goal fixed.Vec, p place) {
	t := task{kind: c.Kind, pos: w.terrain.Clamp(goal.Add(p.offset)), place: p}
	t.place.offset = t.pos.Sub(goal)
	if c.Kind == order.Move {
		t.place.pace = 0 // those who flee should not wait for the slowest
	}
	if c.Kind == order.Patrol {
		w.givePatrol(u, t, c.Queue)
	} else {
		w.give(u, t, c.Queue)
	}
}

// formBlock sends a group to stand round the command's point, facing the way in which it gets there.
func (w *World) formBlock(group []formation.Member, c *order.Command, ground formation.Ground) {
	goal, middle := w.terrain.Clamp(c.Pos), formation.Middle(group)
	leader := slices.MinFunc(group, func(a, b formation.Member) int {
		return cmp.Compare(a.From.Sub(middle).LenSquared(), b.From.Sub(middle).LenSquared())
	})
	leaving := goal.Sub(middle).Angle()
	arriving := leaving
	if u := w.unit(leader.ID); len(group) > 1 && u.def.Drives() {
		space := w.spaceOf(u)
		// A goal far from where the group can get stays, so that its members report that.
		if near, found := space.Bare().ReachableWithin(leader.From, goal, farOff); found {
			goal = near
		}
		end, _ := space.Beside(leader.From, goal)
		if r := w.routeAround(u, leader.From, end); r != nil {
			leaving, arriving = r.directions()
		}
	}
	formation.Around(group, goal, leaving, arriving, ground)
	w.sendAll(group, c, goal, arriving)
}

func (w *World) sendAll(group []formation.Member, c *order.Command, goal fixed.Vec, facing fixed.Angle) {
	var p place
	if len(group) > 1 {
		p.pace = group[0].Type.Speed
	}
	for _, m := range group {
		p.spread = max(p.spread, m.Place.Sub(goal).Len())
		p.pace = min(p.pace, m.Type.Speed)
	}
	for _, m := range group {
		p.offset = m.Place.Sub(goal)
		p.lane = fixed.Clamp(p.offset.Rotate(-facing).Y, -p.spread, p.spread)
		w.send(w.unit(m.ID), c, goal, p)
	}
}

func (p *place) walk(w *codec.Walker) {
	w.Vec("offset", &p.offset)
	codec.Int(w, "spread", &p.spread)
	codec.Int(w, "lane", &p.lane)
	codec.Int(w, "pace", &p.pace)
}
