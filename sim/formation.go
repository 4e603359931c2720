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
	offset  fixed.Vec  // from the group's goal to the unit's own
	spread  fixed.Dist // the group's radius
	breadth fixed.Dist // how far its lanes reach to either side
	lane    fixed.Dist // how far right of the group's middle the unit travels
	group   uint32     // its number, counted by its seat
	pace    fixed.Dist // the unit's top speed, if the group stays together
	role    formation.Role
}

const (
	// groupBits is the size of a group's number, which starts over after millions of orders.
	groupBits = 24
	// homeLeg is the bit of the number that tells a patrol's way back from its way out.
	homeLeg = 1 << (groupBits - 1)
)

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
	var army uint32 // the first group, which aircraft join
	for group := range formation.Groups(members) {
		var goal fixed.Vec
		var facing fixed.Angle
		if c.Line {
			facing = formation.Behind(group, c, ground)
			goal = midmost(group)
		} else {
			goal, facing = w.formBlock(group, c, ground)
		}
		var number uint32
		switch first := group[0].Type; {
		case first.IsBuilding() || len(members) == 1:
		case first.Flies() && army != 0:
			number = army
		default:
			number = w.seats[units[0].owner].nextGroup()
			army = cmp.Or(army, number)
		}
		w.sendAll(group, c, goal, facing, number)
	}
}

func (s *seat) nextGroup() uint32 {
	s.groups = s.groups%(homeLeg-1) + 1
	return s.groups
}

// midmost returns the place of a group that is nearest to the middle of them all.
func midmost(group []formation.Member) fixed.Vec {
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
	t := task{kind: c.Kind, pos: goal.Add(p.offset), place: p}
	if c.Kind == order.Patrol {
		w.givePatrol(u, t, c.Queue)
	} else {
		w.give(u, t, c.Queue)
	}
}

// formBlock lays a group out round the command's point, facing the way in which it gets there.
func (w *World) formBlock(group []formation.Member, c *order.Command, g formation.Ground) (fixed.Vec, fixed.Angle) {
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
	formation.Around(group, goal, leaving, arriving, g)
	return goal, arriving
}

func (w *World) sendAll(group []formation.Member, c *order.Command, goal fixed.Vec, facing fixed.Angle, number uint32) {
	p := place{group: number}
	// On a plain move each goes at its own pace: those who flee should not wait for the slowest.
	if number != 0 && c.Kind != order.Move {
		p.pace = fastestWay
	}
	laneOf := func(m formation.Member) fixed.Dist { return m.Place.Sub(goal).Rotate(-facing).Y }
	var widest fixed.Dist
	for _, m := range group {
		p.spread = max(p.spread, m.Place.Sub(goal).Len())
		p.pace = min(p.pace, m.Type.Speed)
		widest = max(widest, fixed.Abs(laneOf(m)))
	}
	p.breadth = min(widest, p.spread, maxBreadth)
	for _, m := range group {
		p.offset, p.role = m.Place.Sub(goal), m.Role
		p.lane = laneOf(m).Scale(int64(p.breadth), int64(max(widest, 1)))
		w.send(w.unit(m.ID), c, goal, p)
	}
}

// atHome returns the place for the leg of a patrol that leads back to where the unit began.
func (p place) atHome() place {
	home := place{pace: p.pace, role: p.role}
	if p.group != 0 {
		home.group = p.group | homeLeg
	}
	return home
}

func (p *place) walk(w *codec.Walker) {
	w.Vec("offset", &p.offset)
	codec.Int(w, "spread", &p.spread)
	codec.Int(w, "lane", &p.lane)
	codec.Int(w, "pace", &p.pace)
	if w.Version() >= 5 {
		codec.Int(w, "breadth", &p.breadth)
		codec.Int(w, "group", &p.group)
		codec.Int(w, "role", &p.role)
	} else if w.Reading() {
		p.breadth = p.spread
	}
}

func (p *place) valid() bool {
	return bounded(farthest, p.offset) && within(p.spread, 0, farthest) && within(p.breadth, 0, p.spread) &&
		within(p.lane, -p.breadth, p.breadth) && within(p.pace, 0, fastestWay) &&
		p.group < 1<<groupBits
}
