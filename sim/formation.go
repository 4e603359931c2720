package sim

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/nav"
	"github.com/ackack-rts/ackack/sim/order"
)

// place is a unit's part in a group that was given one order. It is zero for a unit on its own.
type place struct {
	offset fixed.Vec  // from the group's goal to the unit's own
	spread fixed.Dist // the group's radius
	lane   fixed.Dist // how far right of the group's middle the unit travels
	pace   fixed.Dist // the group's top speed, if it stays together
}

// formationGap is the gap between neighbours in a formation.
const formationGap = fixed.Cell * 3 / 10

// member is a unit while its place is worked out. Its vectors are in the
// group's frame: X is ahead and Y to the right.
type member struct {
	unit *unit
	from fixed.Vec // relative to the group's middle
	to   fixed.Vec // relative to the group's goal
}

func (m member) room() fixed.Dist { return 2*m.unit.def.Radius + formationGap }

// march gives units an order to go somewhere, each with a goal of its own.
func (w *World) march(units []*unit, c *order.Command) {
	// Ships cannot stand in one formation with what drives over ground, nor can aircraft.
	var onGround, offGround, flying []member
	goal := w.terrain.Clamp(c.Pos)
	for _, u := range units {
		switch m := (member{unit: u, from: u.origin(c.Queue)}); {
		case u.def.IsBuilding():
			w.send(u, c, goal, place{})
		case u.def.Flies():
			flying = append(flying, m)
		case u.def.Terrain.Has(grid.Ground):
			onGround = append(onGround, m)
		default:
			offGround = append(offGround, m)
		}
	}
	for _, group := range [...][]member{onGround, offGround, flying} {
		switch {
		case len(group) == 0:
		case len(group) == 1:
			w.send(group[0].unit, c, goal, place{})
		case c.Line:
			w.formLine(group, c, goal, w.terrain.Clamp(c.End))
		default:
			w.formBlock(group, c, goal)
		}
	}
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

// formLine spreads a group evenly from a to b, in as many ranks as it takes.
func (w *World) formLine(group []member, c *order.Command, a, b fixed.Vec) {
	goal, middle := a.Add(b).Scale(1, 2), middleOf(group)
	facing := b.Sub(a).Right()
	if facing.Dot(goal.Sub(middle)) < 0 {
		facing = facing.Scale(-1, 1)
	}
	toFrame(group, middle, facing.Angle())
	length := b.Sub(a).Len()
	formRanks(group, length)
	rankStart := 0
	for i := range group {
		if i+1 < len(group) && group[i+1].to.X == group[i].to.X {
			continue
		}
		for file, last := 0, i-rankStart; last > 0 && file <= last; file++ {
			group[rankStart+file].to.Y = length.Scale(int64(file), int64(last)) - length/2
		}
		rankStart = i + 1
	}
	w.sendAll(group, c, goal, facing.Angle())
}

// formBlock sends a group to stand around a goal. One that is in good order
// keeps its shape. One that is scattered, or is sent into its own midst, forms ranks.
func (w *World) formBlock(group []member, c *order.Command, goal fixed.Vec) {
	middle := middleOf(group)
	leader := slices.MinFunc(group, func(a, b member) int {
		return cmp.Compare(a.from.Sub(middle).LenSquared(), b.from.Sub(middle).LenSquared())
	})
	var space *nav.Space
	leaving := goal.Sub(middle).Angle()
	arriving := leaving
	if leader.unit.def.Drives() {
		space = w.spaceOf(leader.unit)
		goal = space.Reachable(leader.from, goal)
		if r := w.routeAround(leader.unit, leader.from, goal); r != nil {
			leaving, arriving = r.directions()
		}
	}
	toFrame(group, middle, leaving)

	var area int64
	var extent fixed.Dist
	for i, m := range group {
		area += m.room().Squared()
		extent = max(extent, m.from.Len())
		group[i].to = m.from
	}
	side := fixed.Dist(fixed.Sqrt(area))
	if extent > side+2*fixed.Cell || goal.Within(middle, extent) || tooDense(group, side) {
		formRanks(group, side*5/4)
	}
	walledOff := func(m member) bool { return !space.Clear(goal, goal.Add(rotate(m.to, arriving))) }
	if space != nil && slices.ContainsFunc(group, walledOff) {
		fillRoom(group, space, goal, arriving, fixed.Dist(fixed.Sqrt(area/int64(len(group)))))
	}
	w.sendAll(group, c, goal, arriving)
}

// tooDense reports whether a group stands closer than ranks of that side would.
func tooDense(group []member, side fixed.Dist) bool {
	var sum int64
	for _, m := range group {
		sum += m.from.LenSquared()
	}
	// A square's mean squared radius is a sixth of its area.
	return sum/int64(len(group)) < side.Squared()/12
}

func (w *World) sendAll(group []member, c *order.Command, goal fixed.Vec, facing fixed.Angle) {
	p := place{pace: group[0].unit.def.Speed}
	for _, m := range group {
		p.spread = max(p.spread, m.to.Len())
		p.pace = min(p.pace, m.unit.def.Speed)
	}
	for _, m := range group {
		p.offset, p.lane = rotate(m.to, facing), m.to.Y
		w.send(m.unit, c, goal, p)
	}
}

// formRanks fills ranks of a width from the front, each from the left, in the
// order in which the units stand, so that their ways do not cross.
func formRanks(group []member, width fixed.Dist) {
	slices.SortFunc(group, frontFirst)
	var depth fixed.Dist
	for rest := group; len(rest) > 0; {
		n, filled, widest := 1, rest[0].room(), rest[0].room()
		for ; n < len(rest) && filled+rest[n].room()/2 <= width; n++ {
			filled += rest[n].room()
			widest = max(widest, rest[n].room())
		}
		slices.SortFunc(rest[:n], leftFirst)
		edge := -filled / 2
		for i, m := range rest[:n] {
			rest[i].to = fixed.Vec{X: -depth - widest/2, Y: edge + m.room()/2}
			edge += m.room()
		}
		depth += widest
		rest = rest[n:]
	}
	for i := range group {
		group[i].to.X += depth / 2
	}
}

// fillRoom lets a group flow into whatever room there is around a goal, its front units farthest in.
func fillRoom(group []member, space *nav.Space, goal fixed.Vec, facing fixed.Angle, spacing fixed.Dist) {
	places := space.Spread(nil, goal, spacing, len(group))
	for i, p := range places {
		places[i] = rotate(p.Sub(goal), -facing)
	}
	places = append(places, make([]fixed.Vec, len(group)-len(places))...)
	slices.SortFunc(places, func(a, b fixed.Vec) int { return cmp.Or(cmp.Compare(b.X, a.X), cmp.Compare(a.Y, b.Y)) })
	slices.SortFunc(group, frontFirst)
	abreast := int(fixed.Sqrt(int64(len(group))))
	for first := 0; first < len(group); first += abreast {
		end := min(first+abreast, len(group))
		slices.SortFunc(group[first:end], leftFirst)
		slices.SortFunc(places[first:end], func(a, b fixed.Vec) int {
			return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
		})
	}
	for i := range group {
		group[i].to = places[i]
	}
}

func frontFirst(a, b member) int {
	return cmp.Or(cmp.Compare(b.from.X, a.from.X), cmp.Compare(a.unit.id, b.unit.id))
}

func leftFirst(a, b member) int {
	return cmp.Or(cmp.Compare(a.from.Y, b.from.Y), cmp.Compare(a.unit.id, b.unit.id))
}

func middleOf(group []member) fixed.Vec {
	var x, y int64
	for _, m := range group {
		x, y = x+int64(m.from.X), y+int64(m.from.Y)
	}
	return fixed.Vec{X: fixed.Dist(x / int64(len(group))), Y: fixed.Dist(y / int64(len(group)))}
}

func toFrame(group []member, middle fixed.Vec, facing fixed.Angle) {
	for i, m := range group {
		group[i].from = rotate(m.from.Sub(middle), -facing)
	}
}

func rotate(v fixed.Vec, by fixed.Angle) fixed.Vec { return by.Vec(v.X).Add(by.Vec(v.Y).Right()) }

func (p *place) walk(w *codec.Walker) {
	w.Vec("offset", &p.offset)
	codec.Int(w, "spread", &p.spread)
	codec.Int(w, "lane", &p.lane)
	codec.Int(w, "pace", &p.pace)
}
