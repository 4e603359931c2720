package nav

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

const (
	// stretchCost is how far along the coarse graph a stretch leads, at least.
	stretchCost = 128 * straightCost
	// stepsPerPart is what a part of a sector costs a field, in steps of the exact search.
	stepsPerPart = 8
)

// Planner finds ways with bounded work. Where an exact search takes too long, it
// searches the parts of the sectors instead, backwards from the goal. That gives
// a field, from which any number of units read their next stretch cheaply.
//
// Its answers depend on what it was asked since [Planner.Reset], and on nothing earlier.
type Planner struct {
	Steps int32 // that it has taken since then

	fields [3]field // the latest first
}

// Way is a way to a goal, or its first stretch.
type Way struct {
	Points []fixed.Vec // none if the goal cannot be reached; the next search overwrites them
	Left   int32       // 0 if they end at the goal, and otherwise the greater the farther that still is
}

// Reset forgets all but the planner's memory.
func (p *Planner) Reset() {
	p.Steps = 0
	for i := range p.fields {
		p.fields[i].space = nil
	}
}

// Route returns the whole way between two places if about limit steps find it, and otherwise at least a stretch.
func (p *Planner) Route(sp *Space, from, to fixed.Vec, limit int32) Way {
	p.Steps++
	if !sp.joins(from, to) {
		return Way{}
	}
	points, f := p.wayOrField(sp, from, to, limit)
	if f == nil {
		return Way{Points: points}
	}
	return p.stretch(f, from, to)
}

// Blockade is where buildings stop a unit.
type Blockade struct {
	Stand   fixed.Vec // the last place on its way that it can get to
	Barrier fixed.Vec // the next, which it cannot
}

// Blockade follows the way that a unit would take without buildings to a goal that they cut off.
// It must fit where it stands, and be able to reach the goal in the bare space.
func (p *Planner) Blockade(sp *Space, from, goal fixed.Vec, limit int32) Blockade {
	found := Blockade{Stand: from, Barrier: goal}
	if !sp.bare.joins(from, goal) {
		return found
	}
	region := sp.regionAt(sp.cellOf(from))
	points, f := p.wayOrField(sp.bare, from, goal, limit)
	if f != nil {
		for part := f.partOf(from); part != f.goal; part = f.exits[part].next {
			if gate := sp.placeOf(f.exits[part].gate); sp.holds(region, gate) {
				from = gate
			}
			p.Steps++
		}
		points = p.stretch(f, from, goal).Points
	}
	// It goes backwards, since a unit can drive round the buildings that it meets before the last.
	for i := len(points) - 1; i > 0; i-- {
		for place := range along(points[i], points[i-1]) {
			p.Steps++
			if sp.holds(region, place) {
				found.Stand = place
				return found
			}
			found.Barrier = place
		}
	}
	return found
}

// wayOrField returns either the points of the whole way, or the goal's field.
func (p *Planner) wayOrField(sp *Space, from, to fixed.Vec, limit int32) ([]fixed.Vec, *field) {
	goal := sp.labels().partAt(sp.cellOf(to))
	for i := range p.fields {
		if f := &p.fields[i]; f.space == sp && f.changes == sp.changes && f.goal == goal {
			return nil, f
		}
	}
	if points := p.search(sp, from, to, limit); points != nil {
		return points, nil
	}
	oldest := p.fields[len(p.fields)-1]
	copy(p.fields[1:], p.fields[:])
	p.fields[0] = oldest
	p.Steps += p.fields[0].fill(sp, sp.cellOf(to))
	return nil, &p.fields[0]
}

func (p *Planner) search(sp *Space, from, to fixed.Vec, limit int32) []fixed.Vec {
	points, steps := sp.route(from, to, limit)
	p.Steps += steps
	return points
}

// stretch searches exactly up to a gate some way down a field, or to the goal if that comes first.
func (p *Planner) stretch(f *field, from, to fixed.Vec) (way Way) {
	part := f.partOf(from)
	for enough := f.exits[part].cost - stretchCost; part != f.goal && f.exits[part].cost > enough; {
		part = f.exits[part].next
	}
	if part != f.goal {
		to, way.Left = f.space.placeOf(f.exits[part].gate), f.exits[part].cost
	}
	way.Points = p.search(f.space, from, to, math.MaxInt32)
	return way
}

// field tells for each part of a region where to leave it for a goal.
type field struct {
	space   *Space
	changes uint32 // of the space, when it was filled
	goal    int32  // a part
	exits   []exit // by part
	open    heap
}

// exit is where the way to a goal leaves a part.
type exit struct {
	gate grid.Cell // its last cell in the part
	next int32     // the part beyond
	cost int32     // from there on, in straight lines from gate to gate
}

func (f *field) partOf(p fixed.Vec) int32 { return f.space.labels().partAt(f.space.cellOf(p)) }

// fill runs Dijkstra's algorithm from the part that has the goal, and returns the steps that it took.
func (f *field) fill(sp *Space, goal grid.Cell) (steps int32) {
	r := sp.labels()
	f.space, f.changes, f.goal = sp, sp.changes, r.partAt(goal)
	f.exits = slices.Grow(f.exits[:0], len(r.regionOf))[:len(r.regionOf)]
	for i := range f.exits {
		f.exits[i].cost = math.MaxInt32
	}
	// All goals in one part have the same field.
	corner := r.corner(r.sectorAt(goal))
	f.exits[f.goal] = exit{gate: grid.Cell{X: corner.X + sectorSide/2, Y: corner.Y + sectorSide/2}}
	for f.open.push(entry{cell: f.goal}); len(f.open) > 0; steps += stepsPerPart {
		if at := f.open.pop(); at.estimate == f.exits[at.cell].cost {
			f.expand(r, at.cell)
		}
	}
	return steps
}

// expand offers a part to its neighbours as their way on.
func (f *field) expand(r *regions, part int32) {
	onward := f.exits[part]
	here := r.sectorAt(onward.gate)
	for border := range sides {
		there, exists := r.neighbour(onward.gate.X>>sectorBits, onward.gate.Y>>sectorBits, border)
		if !exists {
			continue
		}
		for inside, outside := range touchingRuns(r.sectors[here].sides[border], r.sectors[there].sides[border.opposite()]) {
			other := r.firstPart[there] + int32(outside.part)
			if r.firstPart[here]+int32(inside.part) != part || f.exits[other].cost <= onward.cost {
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
