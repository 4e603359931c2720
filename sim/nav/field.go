package nav

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// field tells for each part of a region where to leave it for a goal.
type field struct {
	space *Space
	joins uint32 // of its regions, when it was filled
	goal  int32  // a part
	exits []exit // by part
	open  heap
	steps int32 // that filling it took

	paid    bool   // its steps were counted since the last reset
	changes uint32 // of the space, at that time
}

// exit is where the way to a goal leaves a part.
type exit struct {
	gate grid.Cell // its last cell in the part
	next int32     // the part beyond
	cost int32     // from there on, in straight lines from gate to gate
}

func (f *field) leadsTo(sp *Space, goal grid.Cell) bool {
	return f.space == sp && f.joins == sp.labels().joins && f.goal == sp.regions.partAt(goal)
}

func (f *field) partOf(p fixed.Vec) int32 { return f.space.labels().partAt(f.space.cellOf(p)) }

// fill runs Dijkstra's algorithm from the part that has the goal.
func (f *field) fill(sp *Space, goal grid.Cell) {
	r := sp.labels()
	f.space, f.joins, f.goal = sp, r.joins, r.partAt(goal)
	f.steps = 0
	f.exits = slices.Grow(f.exits[:0], len(r.regionOf))[:len(r.regionOf)]
	for i := range f.exits {
		f.exits[i].cost = math.MaxInt32
	}
	// All goals in one part have the same field.
	corner := r.corner(r.sectorAt(goal))
	f.exits[f.goal] = exit{gate: grid.Cell{X: corner.X + sectorSide/2, Y: corner.Y + sectorSide/2}}
	for f.open.push(entry{cell: f.goal}); len(f.open) > 0; f.steps += stepsPerPart {
		if at := f.open.pop(); at.estimate == f.exits[at.cell].cost {
			f.expand(r, at.cell)
		}
	}
}

// expand offers a part to its neighbours as their way on.
func (f *field) expand(r *regions, part int32) {
	onward := f.exits[part]
	here := r.sectorAt(onward.gate)
	ofPart := func(free run) bool { return r.firstPart[here]+int32(free.part) == part }
	for border := range sides {
		runs := r.sectors[here].sides[border]
		there, exists := r.neighbour(onward.gate.X>>sectorBits, onward.gate.Y>>sectorBits, border)
		if !exists || !slices.ContainsFunc(runs, ofPart) {
			continue
		}
		for inside, outside := range touchingRuns(runs, r.sectors[there].sides[border.opposite()]) {
			other := r.firstPart[there] + int32(outside.part)
			if !ofPart(inside) || f.exits[other].cost <= onward.cost {
				continue
			}
			middle := int32(max(inside.from, outside.from)+min(inside.to, outside.to)) / 2
			corner, offset := r.corner(there), border.opposite().cell(middle)
			gate := grid.Cell{X: corner.X + offset.X, Y: corner.Y + offset.Y}
			if cost := onward.cost + octile(gate, onward.gate); cost < f.exits[other].cost {
				f.exits[other] = exit{gate, part, cost}
				f.open.push(entry{estimate: cost, cell: other})
			}
		}
	}
}
