package sim

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// index finds the units near a place. It is built anew in each tick, by a
// counting sort into the tiles that sight uses too. The units of a row of tiles
// lie side by side, and a bit per tile tells where they are, so a search is one
// short scan for each row, and empty ground costs next to nothing. Its answers
// come in an order that depends only on the units' slots and places.
type index struct {
	width, height int32 // tiles
	stride        int32 // words in a row of bits; a row has stride×64 buckets
	buckets       []bucket
	words         []occupancy
	usedRows      []uint64     // a bit for each row
	sectors       sectors      // who is in each
	teams         teams        // in all of them
	layers        rules.Layers // of all bodies
	added, built  []body       // by slot: for the next build, and of the last
	bodies        []body       // row by row, each from west to east
	widest        fixed.Dist   // radius
	fastest       fixed.Dist   // no unit in it moved farther in the last tick
	addedFastest  fixed.Dist
}

// body is what a search needs of a unit, packed so that neighbours share cache lines.
type body struct {
	pos    fixed.Vec
	slot   int32
	radius int16
	team   teams
	layer  rules.Layers
}

// bucket is the stretch of the bodies that are in one tile.
type bucket struct{ start, end int32 }

// occupancy has a bit for each of 64 tiles in a row.
type occupancy struct {
	any    uint64
	teams  teams
	byTeam [order.MaxSeats]uint64
}

func (o *occupancy) of(wanted teams) (tiles uint64) {
	if o.teams&^wanted == 0 {
		return o.any
	}
	for t := o.teams & wanted; t != 0; t = t.rest() {
		tiles |= o.byTeam[t.first()%order.MaxSeats]
	}
	return tiles
}

func newIndex(m *grid.Map) index {
	x := index{width: (m.Width + 1) / 2, height: (m.Height + 1) / 2}
	x.stride = (x.width + 63) / 64
	x.words = make([]occupancy, x.stride*x.height)
	x.buckets = make([]bucket, len(x.words)*64)
	x.usedRows = make([]uint64, (x.height+63)/64)
	x.sectors = newSectors(m)
	return x
}

// cellOf returns the tile of p. Those on the edge also hold what flies beyond it.
func (x *index) cellOf(p fixed.Vec) grid.Cell {
	tile := tileOf(p)
	return grid.Cell{X: fixed.Clamp(tile.X, 0, x.width-1), Y: fixed.Clamp(tile.Y, 0, x.height-1)}
}

func (x *index) bucketOf(c grid.Cell) int32 { return c.Y*x.stride*64 + c.X }

// ones calls visit with the number of each set bit, counted on from first.
func ones(word uint64, first int32, visit func(int32)) {
	for ; word != 0; word &= word - 1 {
		visit(first + int32(bits.TrailingZeros64(word)))
	}
}

// eachUsed calls visit for every bucket with a body in it, row by row.
func (x *index) eachUsed(visit func(*bucket)) {
	for i, rows := range x.usedRows {
		ones(rows, int32(i)*64, func(y int32) {
			for word := y * x.stride; word < (y+1)*x.stride; word++ {
				ones(x.words[word].any, word*64, func(b int32) { visit(&x.buckets[b]) })
			}
		})
	}
}

// add notes a unit, or a circle round it. It can be found after build.
func (x *index) add(u *unit, radius fixed.Dist) {
	x.addedFastest = max(x.addedFastest, fixed.Abs(u.velocity.X)+fixed.Abs(u.velocity.Y))
	x.added = append(x.added, body{u.pos, u.id.Slot(), int16(min(radius, math.MaxInt16)), u.team, u.def.Layer})
}

// build replaces the bodies with those added. Buildings are most often the same as last time.
func (x *index) build() {
	if !slices.Equal(x.added, x.built) {
		x.clear()
		for _, b := range x.added {
			x.count(b)
		}
		x.sort()
	}
	x.added, x.built = x.built[:0], x.added
	x.fastest, x.addedFastest = x.addedFastest, 0
}

func (x *index) clear() {
	for _, unit := range x.bodies {
		b := x.bucketOf(x.cellOf(unit.pos))
		x.buckets[b] = bucket{}
		if word := &x.words[b>>6]; word.any != 0 {
			*word = occupancy{}
		}
	}
	clear(x.usedRows)
	clear(x.sectors.teams)
	x.teams, x.layers = 0, 0
	x.widest = 0
}

func (x *index) count(unit body) {
	c := x.cellOf(unit.pos)
	b := x.bucketOf(c)
	x.buckets[b].end++
	word, bit := &x.words[b>>6], uint64(1)<<(b&63)
	word.any |= bit
	word.teams |= unit.team
	word.byTeam[unit.team.first()%order.MaxSeats] |= bit
	x.usedRows[c.Y>>6] |= 1 << (c.Y & 63)
	x.sectors.teams[x.sectors.of(c)] |= unit.team
	x.teams |= unit.team
	x.layers |= unit.layer
	x.widest = max(x.widest, fixed.Dist(unit.radius))
}

func (x *index) sort() {
	var start int32
	x.eachUsed(func(b *bucket) {
		count := b.end
		*b = bucket{start, start}
		start += count
	})
	x.bodies = slices.Grow(x.bodies[:0], len(x.added))[:len(x.added)]
	for _, unit := range x.added {
		b := &x.buckets[x.bucketOf(x.cellOf(unit.pos))]
		at := b.end
		for ; at > b.start && x.bodies[at-1].pos.X > unit.pos.X; at-- {
			x.bodies[at] = x.bodies[at-1]
		}
		x.bodies[at] = unit
		b.end++
	}
}

func (w *World) indexUnits() {
	byLocomotion := [...]*index{rules.Driving: &w.land, rules.Flying: &w.air, rules.Static: &w.buildings}
	for i := range w.units {
		u := &w.units[i]
		if !u.exists() {
			continue
		}
		byLocomotion[u.def.Locomotion].add(u, u.def.Radius)
		if u.def.Shield.Strength > 0 && u.finished() {
			w.shields.add(u, u.def.Shield.Radius)
		}
	}
	for _, x := range w.indexes {
		x.build()
	}
	w.shields.build()
}

// pairs yields the slots of any two bodies on the map with no more than gap between their edges, once.
//
// It sweeps each row from west to east, with a window on the row below. That
// tests a quarter of the bodies that a search round each would.
func (x *index) pairs(gap fixed.Dist, scratch *[]body) iter.Seq2[int32, int32] {
	return func(yield func(a, b int32) bool) {
		// Two bodies up to this radius meet only within a row, or from one to the next.
		narrow := min(x.widest, (view.Tile-gap)/2)
		for row, rest := firstRow(x.bodies); len(row) > 0; {
			next, after := firstRow(rest)
			below := next
			for i := range row {
				a, found := &row[i], (*scratch)[:0]
				reach := fixed.Dist(a.radius) + gap
				if fixed.Dist(a.radius) > narrow {
					found = x.lesser(found, a, reach)
				} else {
					found = appendNarrow(found, row[i+1:], a.pos, reach, narrow)
					if a.pos.Y&(view.Tile-1)+reach+narrow >= view.Tile {
						for len(below) > 0 && below[0].pos.X < a.pos.X-2*narrow-gap {
							below = below[1:]
						}
						found = appendNarrow(found, below, a.pos, reach, narrow)
					}
				}
				*scratch = found
				for k := range found {
					if !yield(a.slot, found[k].slot) {
						return
					}
				}
			}
			row, rest = next, after
		}
	}
}

// firstRow splits off the bodies that are in the same row of tiles as the first.
func firstRow(bodies []body) (row, rest []body) {
	n := 0
	for n < len(bodies) && bodies[n].pos.Y>>view.TileBits == bodies[0].pos.Y>>view.TileBits {
		n++
	}
	return bodies[:n], bodies[n:]
}

// lesser appends the bodies within reach of a that it comes before, by size and then by slot.
func (x *index) lesser(found []body, a *body, reach fixed.Dist) []body {
	return slices.DeleteFunc(x.gather(found, a.pos, reach, allTeams), func(b body) bool {
		return b.radius > a.radius || b.radius == a.radius && b.slot <= a.slot
	})
}

// appendNarrow is appendWithin for the bodies up to a radius. It stops where the row leaves their reach.
func appendNarrow(found, row []body, p fixed.Vec, reach, narrow fixed.Dist) []body {
	n, east := len(found), p.X+reach+narrow
	found = slices.Grow(found, len(row))[:n+len(row)]
	for i := 0; i < len(row) && row[i].pos.X <= east; i++ {
		b := &row[i]
		found[n].slot = b.slot
		spare := (reach + fixed.Dist(b.radius)).Squared() - p.Sub(b.pos).LenSquared()
		n += int((spare|int64(narrow-fixed.Dist(b.radius)))>>63) + 1
	}
	return found[:n]
}
