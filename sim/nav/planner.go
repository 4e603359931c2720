package nav

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
)

const (
	// stretchCost is how far along the coarse graph a stretch leads, at least.
	stretchCost = 128 * straightCost
	// stepsPerPart is what a part of a sector costs a field, in steps of the exact search.
	stepsPerPart = 5
)

// Planner finds ways with bounded work. Where an exact search takes too long, it
// searches the parts of the sectors instead, backwards from the goal. That gives
// a field, from which any number of units read their next stretch cheaply.
//
// Its answers depend on what it was asked since [Planner.Reset], and on nothing earlier.
type Planner struct {
	Steps int32 // that it has taken since then

	fields [4]field // the latest first
}

// Way is a way to a goal, or its first stretch.
type Way struct {
	Points []fixed.Vec // none if the goal cannot be reached; the next search overwrites them
	Left   int32       // 0 if they end at the goal, and otherwise the greater the farther that still is
}

// Reset starts a new count of steps.
func (p *Planner) Reset() {
	p.Steps = 0
	for i := range p.fields {
		p.fields[i].paid = false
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

// Exact returns the whole way between two places if about limit steps find it, and otherwise nothing.
func (p *Planner) Exact(sp *Space, from, to fixed.Vec, limit int32) Way {
	if !sp.joins(from, to) {
		return Way{}
	}
	return Way{Points: p.search(sp, from, to, limit)}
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
	goal := sp.cellOf(to)
	i := slices.IndexFunc(p.fields[:], func(f field) bool { return f.leadsTo(sp, goal) })
	if i >= 0 && p.fields[i].paid && p.fields[i].changes == sp.changes {
		return nil, p.moveToFront(i)
	}
	if points := p.search(sp, from, to, limit); points != nil {
		return points, nil
	}
	// A field that is left from before the last reset saves time but no steps, or the answers would depend on it.
	if i < 0 {
		i = len(p.fields) - 1
		p.fields[i].fill(sp, goal)
	}
	f := p.moveToFront(i)
	f.paid, f.changes = true, sp.changes
	p.Steps += f.steps
	return nil, f
}

func (p *Planner) moveToFront(i int) *field {
	f := p.fields[i]
	copy(p.fields[1:i+1], p.fields[:i])
	p.fields[0] = f
	return &p.fields[0]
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
