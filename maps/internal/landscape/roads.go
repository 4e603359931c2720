package landscape

import (
	"container/heap"
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// rampLength is half the way from a ramp's foot to its top.
const rampLength = 13 * cell / 2

// road is places from the middle, a few cells apart, that every seat has a copy of.
type road []fixed.Vec

// planner finds roads on a coarse lattice. A point costs what the worst of its
// images costs, so one road suits all seats.
type planner struct {
	pitch fixed.Dist
	half  int32 // points from the middle to an edge
	tolls []int32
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
	p.tolls, p.paved = make([]int32, p.side()*p.side()), make([]bool, p.side()*p.side())
	winding := c.noise(c.turns, 24*cell, 1)
	for i := range int32(len(p.tolls)) {
		v := p.place(i)
		var edge, cliff, wet fixed.Dist
		for seat := range c.turns {
			at := c.image(v, seat)
			edge = max(edge, 7*cell-c.fromEdge(at))
			cliff = max(cliff, 6*cell-fixed.Abs(c.high.at(at)))
			wet = max(wet, min(6*cell-c.wet.at(at), 6*cell))
		}
		p.tolls[i] = int32(16*cell+fixed.Clamp(5*winding.at(c.image(v, 0)), -9*cell, 9*cell)+40*edge+12*cliff+10*wet) / 256
	}
	return p
}

// layRoads returns the sketch's roads, and after them a spur from each cluster of mass.
func (c *canvas) layRoads(clusters []fixed.Vec) (roads []road) {
	p := c.newPlanner()
	pave := func(r road) {
		r = r.smoothed()
		roads = append(roads, r)
		for _, turn := range c.turns {
			for _, v := range r {
				p.paved[p.point(turned(v, turn))] = true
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

// slope returns the direction in which the field grows, at any length.
func (f field) slope(p fixed.Vec) fixed.Vec {
	var sum fixed.Vec
	for n := range fixed.Angle(8) {
		step := (n * (fixed.Quarter / 2)).Vec(3 * cell)
		sum = sum.Add(step.Scale(int64(f.at(p.Add(step))-f.at(p)), int64(cell)))
	}
	return sum
}

// cheapest returns the cheapest road from a point to any goal.
func (p *planner) cheapest(from int32, isGoal func(int32) bool) (r road) {
	side := p.side()
	costs, cameFrom := slices.Repeat([]int32{math.MaxInt32}, len(p.tolls)), make([]int32, len(p.tolls))
	costs[from] = 0
	for open := (&frontier{{0, from}}); open.Len() > 0; {
		at := heap.Pop(open).(lead)
		if isGoal(at.point) {
			for i := at.point; i != from; i = cameFrom[i] {
				r = append(r, p.place(i))
			}
			break
		}
		if x, y := at.point%side, at.point/side; at.cost > costs[at.point] || min(x, y) == 0 || max(x, y) == side-1 {
			continue
		}
		for n, step := range [8]int32{1, -1, side, -side, side + 1, side - 1, 1 - side, -1 - side} {
			next, length := at.point+step, int32(5+n/4*2)
			if cost := at.cost + length*p.tolls[next]; cost < costs[next] {
				costs[next], cameFrom[next] = cost, at.point
				heap.Push(open, lead{cost, next})
			}
		}
	}
	r = append(r, p.place(from))
	slices.Reverse(r)
	return r
}

type lead struct{ cost, point int32 }

// frontier is a heap with a total order, so that equal costs come out alike everywhere.
type frontier []lead

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(x any)   { *f = append(*f, x.(lead)) }

func (f frontier) Less(i, j int) bool {
	return f[i].cost < f[j].cost || f[i].cost == f[j].cost && f[i].point < f[j].point
}

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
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
				s = append(s, dab{v, c.roadRadius})
			}
		}
		strokes = append(strokes, s)
	}
	c.clear = c.outline(strokes)
	disc := func(p fixed.Vec, radius fixed.Dist) { c.clear.add(dab{p, radius}, dab{p, radius}) }
	for _, start := range c.Starts {
		disc(start, c.baseRadius)
	}
	for _, spot := range c.Spots {
		disc(spot, 9*cell/2)
	}
	for _, wreck := range c.Wrecks {
		disc(wreck.Pos, 2*cell)
	}
}

// cutRamps makes a ramp wherever a road meets a cliff.
func (c *canvas) cutRamps(roads []road) {
	var made []fixed.Vec
	for _, r := range roads {
		for seat := range c.turns {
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
	c.clear.add(dab{at.Sub(run), c.roadRadius}, dab{at.Add(run), c.roadRadius})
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
