package sim

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/formation"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/orderqueue"
	"github.com/ackack-rts/ackack/sim/rules"
)

// place is a unit's part in a group that was given one order. It is zero for a unit on its own.
type place struct {
	offset  fixed.Vec  // from the group's goal to the unit's own
	spread  fixed.Dist // the group's radius
	breadth fixed.Dist // how far its lanes reach to either side
	lane    fixed.Dist // how far right of the group's middle the unit travels
	group   uint32     // its number; above groupBits, the seat that counted it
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
	in := orderqueue.NewInserter(c, orderqueue.Goal(c, w.terrain))
	members := make([]formation.Member, len(units))
	for i, u := range units {
		members[i] = formation.Member{ID: u.id, Type: u.def, From: orderqueue.Find(in, w.tasksOf(u), u.start()).From}
	}
	ground := w.groundFor(units)
	for group, number := range w.numbered(units[0].owner, members) {
		var goal fixed.Vec
		var facing fixed.Angle
		if c.Line {
			facing = formation.Behind(group, c, ground)
			goal = midmost(group)
		} else {
			goal, facing = w.formBlock(group, c, ground)
		}
		start, startSpread := leaderOf(group).From, fixed.Dist(0)
		for _, m := range group {
			startSpread = max(startSpread, m.From.Sub(start).Len())
		}
		for m, p := range placesOf(group, c.Kind, goal, facing, number) {
			home := p.homeward(m.From.Sub(start), startSpread)
			w.insert(w.unit(m.ID), c, in, task{kind: c.Kind, pos: m.Place, place: p}, home)
		}
	}
}

// numbered yields the groups that form up together, each with a new number, or with 0 if it needs none.
func (w *World) numbered(counter order.Seat, members []formation.Member) iter.Seq2[[]formation.Member, uint32] {
	return func(yield func([]formation.Member, uint32) bool) {
		var army uint32 // the first group, which aircraft join
		for group := range formation.Groups(members) {
			var number uint32
			switch first := group[0].Type; {
			case first.IsBuilding() || len(members) == 1:
			case first.Flies() && army != 0:
				number = army
			default:
				number = w.nextGroup(counter)
				army = cmp.Or(army, number)
			}
			if !yield(group, number) {
				return
			}
		}
	}
}

// groundFor returns the map as the team of some units knows it.
func (w *World) groundFor(units []*unit) formation.Ground {
	var examples []*unit // one of each type
	ofType := func(t *rules.Unit) int { return slices.IndexFunc(examples, func(u *unit) bool { return u.def == t }) }
	for _, u := range units {
		if ofType(u.def) < 0 {
			examples = append(examples, u)
		}
	}
	fits := func(t *rules.Unit, p fixed.Vec) bool { return w.spaceOf(examples[ofType(t)]).Fits(p) }
	return formation.Ground{Map: w.terrain, Fits: fits}
}

func (w *World) nextGroup(counter order.Seat) uint32 {
	s := &w.seats[counter]
	s.groups = s.groups%(homeLeg-1) + 1
	return uint32(counter)<<groupBits | s.groups
}

// midmost returns the middle of a group's places. For land units that is the nearest place, as a route must end there.
func midmost(group []formation.Member) fixed.Vec {
	var x, y mean
	for _, m := range group {
		x.add(m.Place.X)
		y.add(m.Place.Y)
	}
	middle := fixed.Vec{X: x.value(), Y: y.value()}
	if group[0].Type.Flies() {
		return middle
	}
	return slices.MinFunc(group, func(a, b formation.Member) int {
		return cmp.Compare(a.Place.Sub(middle).LenSquared(), b.Place.Sub(middle).LenSquared())
	}).Place
}

// formBlock lays a group out round the command's point, facing the way in which it gets there.
func (w *World) formBlock(group []formation.Member, c *order.Command, g formation.Ground) (fixed.Vec, fixed.Angle) {
	goal, leader := w.terrain.Clamp(c.Pos), leaderOf(group)
	leaving := goal.Sub(formation.Middle(group)).Angle()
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

// leaderOf returns the member that starts nearest to the middle of a group.
func leaderOf(group []formation.Member) formation.Member {
	middle := formation.Middle(group)
	return slices.MinFunc(group, func(a, b formation.Member) int {
		return cmp.Compare(a.From.Sub(middle).LenSquared(), b.From.Sub(middle).LenSquared())
	})
}

// placesOf yields each member of a group that has been laid out, with its part in the group.
func placesOf(
	group []formation.Member, kind order.Kind, goal fixed.Vec, facing fixed.Angle, number uint32,
) iter.Seq2[formation.Member, place] {
	p := place{group: number}
	// On a plain move each goes at its own pace: those who flee should not wait for the slowest.
	if number != 0 && kind != order.Move {
		p.pace = fastestWay
	}
	rightwards := facing.Vec(fixed.Cell).Right()
	laneOf := func(m formation.Member) fixed.Dist { return fixed.Dist(m.Place.Sub(goal).Dot(rightwards) / unitLen) }
	left, right := laneOf(group[0]), laneOf(group[0])
	for _, m := range group {
		p.spread = max(p.spread, m.Place.Sub(goal).Len())
		p.pace = min(p.pace, m.Type.Speed)
		left, right = min(left, laneOf(m)), max(right, laneOf(m))
	}
	p.breadth = min((right-left)/2, p.spread, maxBreadth)
	return func(yield func(formation.Member, place) bool) {
		for _, m := range group {
			p.offset, p.role = m.Place.Sub(goal), m.Role
			p.lane = (2*laneOf(m) - left - right).Scale(int64(p.breadth), int64(max(right-left, 1)))
			if !yield(m, p) {
				return
			}
		}
	}
}

// homeward returns the place for the leg of a patrol that leads back to where the unit began,
// at an offset within a group of some spread. Those who were scattered go each its own way.
func (p *place) homeward(offset fixed.Vec, spread fixed.Dist) place {
	if p.group == 0 {
		return place{}
	}
	home := place{group: p.group | homeLeg, pace: p.pace, role: p.role}
	if spread <= groupReach+p.spread {
		home.offset, home.spread = offset, max(spread, p.breadth)
		home.breadth, home.lane = p.breadth, -p.lane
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
		p.group < order.MaxSeats<<groupBits
}
