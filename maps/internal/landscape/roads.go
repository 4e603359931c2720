package landscape

import (
	"cmp"
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// rampLength is half the way from a ramp's foot to its top.
const rampLength = 13 * cell / 2

// road is places from the middle, a few cells apart, that every seat has a copy of.
type road []fixed.Vec

// layRoads returns the sketch's roads, and after them a spur from each cluster of mass.
func (c *canvas) layRoads(clusters []fixed.Vec) (roads []road) {
	p := c.newPlanner()
	pave := func(r road) {
		r = r.smoothed()
		roads = append(roads, r)
		for _, rotation := range c.rotations {
			for _, v := range r {
				p.paved[p.point(rotated(v, rotation))] = true
			}
		}
	}
	for _, stops := range c.roads {
		var r road
		for n := 1; n < len(stops); n++ {
			goal := p.point(c.offCliffs(stops[n]))
			r = append(r, p.cheapest(p.point(c.offCliffs(stops[n-1])), func(i int32) bool { return i == goal })...)
		}
		pave(r)
	}
	for _, spot := range clusters {
		pave(p.cheapest(p.point(spot), func(i int32) bool { return p.paved[i] }))
	}
	return roads
}

// offCliffs moves a stop away from a cliff, since a road that turns on one makes no ramp.
func (c *canvas) offCliffs(v fixed.Vec) fixed.Vec {
	for range 8 {
		p := c.image(v, 0)
		d := c.high.at(p)
		if fixed.Abs(d) > 6*cell {
			break
		}
		v = v.Add(c.high.slope(p).WithLen(fixed.Clamp(d*cell, -cell, cell)))
	}
	return v
}

func (r road) smoothed() road {
	for range 4 {
		old := slices.Clone(r)
		for i := 1; i < len(r)-1; i++ {
			r[i] = old[i-1].Add(old[i]).Add(old[i+1]).Scale(1, 3)
		}
	}
	return r
}

// keepClear notes where nothing may stand in the way.
func (c *canvas) keepClear(roads []road) {
	var strokes []stroke
	for _, r := range roads {
		var s stroke
		for i, v := range r {
			if i%2 == 0 || i == len(r)-1 {
				s = append(s, disc{v, c.roadRadius})
			}
		}
		strokes = append(strokes, s)
	}
	c.clear = c.distanceTo(strokes)
	addDisc := func(p fixed.Vec, radius fixed.Dist) { c.clear.add(disc{p, radius}, disc{p, radius}) }
	for _, start := range c.Starts {
		addDisc(start, c.baseRadius)
	}
	for _, spot := range c.Spots {
		addDisc(spot, 9*cell/2)
	}
	for _, wreck := range c.Wrecks {
		addDisc(wreck.Pos, 2*cell)
	}
}

// cutRamps makes a ramp wherever a road meets a cliff.
func (c *canvas) cutRamps(roads []road) {
	var made []fixed.Vec
	for _, r := range roads {
		for seat := range c.rotations {
			for i := 1; i < len(r); i++ {
				from, to := c.image(r[i-1], seat), c.image(r[i], seat)
				a, b := c.high.at(from), c.high.at(to)
				if a < 0 == (b < 0) {
					continue
				}
				at := from.Add(to.Sub(from).Scale(int64(a), int64(a-b)))
				if slices.ContainsFunc(made, func(p fixed.Vec) bool { return p.Within(at, c.rampRadius/2) }) {
					continue
				}
				made = append(made, at)
				down := c.high.slope(at)
				c.cutRamp(at, down)
				if c.paired() {
					made = append(made, c.Size().Sub(at))
					c.cutRamp(c.Size().Sub(at), down)
				}
			}
		}
	}
}

func (c *canvas) cutRamp(at, down fixed.Vec) {
	down = down.Angle().Vec(unit)
	run := down.WithLen(rampLength + 2*cell)
	c.clear.add(disc{at.Sub(run), c.roadRadius}, disc{at.Add(run), c.roadRadius})
	around := grid.Footprint(at, 20).Intersect(c.Bounds())
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x := around.Min.X; x < around.Max.X; x++ {
			v := grid.Cell{X: x, Y: y}.Centre().Sub(at)
			if fixed.Abs(down.Dot(v)) < int64(rampLength)*unit && fixed.Abs(down.Cross(v)) < int64(c.rampRadius)*unit {
				c.Ramps[y*c.Width+x] = true
			}
		}
	}
}

// planner finds roads on a coarse lattice. A point costs what the worst of its
// images costs, so one road suits all seats.
type planner struct {
	pitch fixed.Dist
	half  int32 // points from the middle to an edge
	costs []int32
	paved []bool
}

func (p *planner) side() int32 { return 2*p.half + 1 }

func (p *planner) place(i int32) fixed.Vec {
	return fixed.Vec{X: fixed.Dist(i%p.side()-p.half) * p.pitch, Y: fixed.Dist(i/p.side()-p.half) * p.pitch}
}

// point returns the nearest point that is not on the lattice's edge.
func (p *planner) point(v fixed.Vec) int32 {
	steps := func(d fixed.Dist) int32 {
		return fixed.Clamp(int32((d+fixed.Dist(p.half)*p.pitch+p.pitch/2)/p.pitch), 1, p.side()-2)
	}
	return steps(v.Y)*p.side() + steps(v.X)
}

func (c *canvas) newPlanner() *planner {
	p := &planner{pitch: max(2*cell, c.middle.X/56)}
	p.half = int32(c.middle.X / p.pitch)
	p.costs, p.paved = make([]int32, p.side()*p.side()), make([]bool, p.side()*p.side())
	winding := c.noise(c.rotations, 24*cell, 1)
	for i := range int32(len(p.costs)) {
		v := p.place(i)
		var edge, cliff, wet fixed.Dist
		for seat := range c.rotations {
			at := c.image(v, seat)
			edge = max(edge, 7*cell-c.fromEdge(at))
			cliff = max(cliff, 6*cell-fixed.Abs(c.high.at(at)))
			wet = max(wet, min(6*cell-c.wet.at(at), 6*cell))
		}
		p.costs[i] = int32(16*cell+fixed.Clamp(5*winding.at(c.image(v, 0)), -9*cell, 9*cell)+40*edge+12*cliff+10*wet) / 256
	}
	return p
}

// cheapest returns the cheapest road from a point to any goal.
func (p *planner) cheapest(from int32, isGoal func(int32) bool) (r road) {
	side := p.side()
	totals, cameFrom := slices.Repeat([]int32{math.MaxInt32}, len(p.costs)), make([]int32, len(p.costs))
	totals[from] = 0
	for open := []node{{0, from}}; len(open) > 0; {
		at := open[0]
		open = open[1:]
		if isGoal(at.point) {
			for i := at.point; i != from; i = cameFrom[i] {
				r = append(r, p.place(i))
			}
			break
		}
		if x, y := at.point%side, at.point/side; at.cost > totals[at.point] || min(x, y) == 0 || max(x, y) == side-1 {
			continue
		}
		for n, step := range [8]int32{1, -1, side, -side, side + 1, side - 1, 1 - side, -1 - side} {
			next, length := at.point+step, int32(5+n/4*2)
			if cost := at.cost + length*p.costs[next]; cost < totals[next] {
				totals[next], cameFrom[next] = cost, at.point
				i, _ := slices.BinarySearchFunc(open, node{cost, next}, cheaper)
				open = slices.Insert(open, i, node{cost, next})
			}
		}
	}
	r = append(r, p.place(from))
	slices.Reverse(r)
	return r
}

// node is a point in the open list of Dijkstra's algorithm.
type node struct{ cost, point int32 }

// cheaper is a total order, so that equal costs come out alike everywhere.
func cheaper(a, b node) int {
	return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(a.point, b.point))
}
