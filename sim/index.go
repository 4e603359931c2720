package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

const (
	bucketBits = fixed.CellBits + 1 // a bucket is two cells wide
	blockBits  = 2                  // and a block four buckets
)

// index finds the units near a place. It is built anew in each tick by a
// counting sort that touches only the buckets in use, so its cost follows the
// number of units and not the size of the map. Its answers come in an order
// that depends on nothing but the units' slots and places.
type index struct {
	width, height int32 // buckets
	buckets       []bucket
	blocks        []teams // who is in each block: rules out most searches for enemies at a glance
	used          []grid.Cell
	added         []body
	bodies        []body     // bucket by bucket
	widest        fixed.Dist // radius
	fastest       fixed.Dist // no unit in it moved farther in the last tick
}

// body is what a search needs of a unit, packed so that neighbours share cache lines.
type body struct {
	pos    fixed.Vec
	slot   int32
	radius int16
	team   teams
}

type bucket struct {
	start int32
	count int32
	teams teams
}

func newIndex(m *grid.Map) index {
	x := index{width: (m.Width + 1) / 2, height: (m.Height + 1) / 2}
	x.buckets = make([]bucket, x.width*x.height)
	x.blocks = make([]teams, x.width*(x.height>>blockBits+1))
	return x
}

// cellOf returns the bucket of p. Those on the edge also hold what flies beyond it.
func (x *index) cellOf(p fixed.Vec) grid.Cell {
	return grid.Cell{X: fixed.Clamp(int32(p.X>>bucketBits), 0, x.width-1), Y: fixed.Clamp(int32(p.Y>>bucketBits), 0, x.height-1)}
}

func (x *index) bucket(c grid.Cell) *bucket { return &x.buckets[c.Y*x.width+c.X] }
func (x *index) block(c grid.Cell) *teams   { return &x.blocks[c.Y>>blockBits*x.width+c.X>>blockBits] }

func (x *index) clear() {
	for _, c := range x.used {
		*x.bucket(c), *x.block(c) = bucket{}, 0
	}
	x.used, x.added, x.widest, x.fastest = x.used[:0], x.added[:0], 0, 0
}

// add notes a unit as standing at pos. It can be found after sort.
func (x *index) add(u *unit, pos fixed.Vec) {
	c := x.cellOf(pos)
	b := x.bucket(c)
	if b.count == 0 {
		x.used = append(x.used, c)
	}
	b.count++
	b.teams |= u.team
	*x.block(c) |= u.team
	x.widest = max(x.widest, u.kind.Radius)
	x.fastest = max(x.fastest, fixed.Abs(u.velocity.X)+fixed.Abs(u.velocity.Y))
	x.added = append(x.added, body{pos, u.id.Slot(), int16(u.kind.Radius), u.team})
}

func (x *index) sort() {
	end := int32(0)
	for _, c := range x.used {
		b := x.bucket(c)
		end += b.count
		b.start = end
	}
	x.bodies = slices.Grow(x.bodies[:0], len(x.added))[:len(x.added)]
	for _, unit := range x.added {
		b := x.bucket(x.cellOf(unit.pos))
		b.start--
		x.bodies[b.start] = unit
	}
}

// gather appends the bodies of the wanted teams whose edge is within reach of p.
func (x *index) gather(found []body, p fixed.Vec, reach fixed.Dist, wanted teams) []body {
	if len(x.bodies) == 0 {
		return found
	}
	corner := fixed.Vec{X: reach + x.widest, Y: reach + x.widest}
	low, high := x.cellOf(p.Sub(corner)), x.cellOf(p.Add(corner))
	if wanted != allTeams && x.teamsIn(low, high)&wanted == 0 {
		return found
	}
	for y := low.Y; y <= high.Y; y++ {
		for _, b := range x.buckets[y*x.width+low.X : y*x.width+high.X+1] {
			if b.teams&wanted == 0 {
				continue
			}
			for _, unit := range x.bodies[b.start : b.start+b.count] {
				if unit.team&wanted != 0 && p.Within(unit.pos, reach+fixed.Dist(unit.radius)) {
					found = append(found, unit)
				}
			}
		}
	}
	return found
}

func (x *index) teamsIn(low, high grid.Cell) (present teams) {
	for y := low.Y >> blockBits; y <= high.Y>>blockBits; y++ {
		for _, t := range x.blocks[y*x.width+low.X>>blockBits : y*x.width+high.X>>blockBits+1] {
			present |= t
		}
	}
	return present
}

// near returns the units of some teams and layers whose edge is within reach of
// p. The next call overwrites them.
func (w *World) near(p fixed.Vec, reach fixed.Dist, wanted teams, layers rules.Layers) []body {
	w.found = w.found[:0]
	if layers&rules.Surface != 0 {
		w.found = w.buildings.gather(w.land.gather(w.found, p, reach, wanted), p, reach, wanted)
	}
	if layers&rules.Sky != 0 {
		w.found = w.air.gather(w.found, p, reach, wanted)
	}
	return w.found
}

func (w *World) indexUnits() {
	byClass := [...]*index{rules.Land: &w.land, rules.Air: &w.air, rules.Building: &w.buildings}
	for _, x := range byClass {
		x.clear()
	}
	w.shields = w.shields[:0]
	for i := range w.units {
		u := &w.units[i]
		if !u.exists() {
			continue
		}
		byClass[u.kind.Class].add(u, u.pos)
		if u.kind.Shield.Strength > 0 && u.finished() {
			w.shields = append(w.shields, int32(i))
		}
	}
	for _, x := range byClass {
		x.sort()
	}
}
