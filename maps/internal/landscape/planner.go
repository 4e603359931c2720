package landscape

import (
	"cmp"
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
)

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
