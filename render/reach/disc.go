package reach

import (
	"slices"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

// grazing is the depth, in cells, up to which a disc does not cover a point: two equal ones must not hide each other.
const grazing = 1.0 / 256

// disc is all that a circle reaches, in cells.
type disc struct {
	Circle
	at           art.Vec
	radius, gain float32 // the latter is the most that the ground can add
}

func (d *disc) reach(ground fixed.Dist) float32 {
	return art.Cells(rules.ReachFrom(d.Radius, d.Height, ground))
}

// depth returns how far inside a point lies, on ground of a height.
func (d *disc) depth(p art.Vec, ground fixed.Dist) float32 {
	return d.reach(ground) - p.Sub(d.at).Len()
}

// edge returns the farthest point that it reaches in a direction, from its centre.
func (d *disc) edge(ground *grid.Map, direction art.Vec) art.Vec {
	if d.gain == 0 {
		return direction.Times(d.radius)
	}
	limit := func(far float32) float32 { return d.reach(heightAt(ground, d.at.Add(direction.Times(far)))) }
	const step = .5 // cells, which misses no dip
	beyond, within := d.radius+d.gain, d.radius+d.gain
	for {
		reach := limit(within)
		if reach == within {
			return direction.Times(within)
		} else if reach > within {
			break
		}
		beyond, within = within, max(reach, within-step)
	}
	for range 6 {
		if middle := (beyond + within) / 2; limit(middle) >= middle {
			within = middle
		} else {
			beyond = middle
		}
	}
	return direction.Times(beyond)
}

// against returns the radius with which it is sure to cover another's edge, whatever the ground adds to both.
func (d *disc) against(other *disc) float32 {
	lower := min(art.Cells(other.Height-d.Height), other.gain)
	return d.radius - f32.AtLeast(max(lower, other.gain-d.gain), 0) - grazing
}

// hides reports whether it covers another's edge between two directions. A nil disc hides nothing.
func (d *disc) hides(other *disc, from, to art.Vec) bool {
	if d == nil {
		return false
	}
	radius, way := d.against(other), other.at.Sub(d.at)
	return within(way.Add(from.Times(other.radius)), radius) && within(way.Add(to.Times(other.radius)), radius) &&
		within(way.Add(from.Add(to).Times(other.radius*toMiddle)), radius)
}

// toMiddle makes a unit vector of the sum of two that are an octant apart.
const toMiddle = .5412

// swallows reports whether it covers all of another. A nil disc swallows nothing.
func (d *disc) swallows(other *disc) bool {
	return d != nil && within(other.at.Sub(d.at), d.against(other)-other.radius)
}

func within(v art.Vec, radius float32) bool { return radius > 0 && v.X*v.X+v.Y*v.Y < radius*radius }

// bucketSide is in cells.
const bucketSide = 6

// index is discs, sorted into square buckets by their centres.
type index struct {
	discs         []disc
	buckets       []bucket // row by row, over the discs' bounds
	corner        grid.Cell
	columns, rows int32
	widest        float32 // of all reaches
	searches      int

	ground *grid.Map
	lowest fixed.Dist // of that ground
}

type bucket struct {
	first, end int32 // in discs
	widest     float32
}

func bucketAt(p fixed.Vec) grid.Cell { return grid.CellAt(p.Scale(1, bucketSide)) }

func (x *index) bucketOf(c *Circle) *bucket {
	at := bucketAt(c.Centre)
	return &x.buckets[(at.Y-x.corner.Y)*x.columns+at.X-x.corner.X]
}

func (x *index) fill(ground *grid.Map, circles []Circle) {
	x.discs = slices.Grow(x.discs[:0], len(circles))[:len(circles)]
	if len(circles) == 0 {
		return
	}
	if ground != x.ground {
		x.ground, x.lowest = ground, fixed.Dist(slices.Min(ground.Levels))*grid.LevelHeight
	}
	x.bound(circles)
	for i := range circles {
		x.bucketOf(&circles[i]).end++
	}
	var count int32
	for i := range x.buckets {
		b := &x.buckets[i]
		size := b.end
		b.first, b.end = count, count
		count += size
	}
	x.widest = 0
	for i := range circles {
		c := &circles[i]
		b, d := x.bucketOf(c), disc{Circle: *c, at: art.VecOf(c.Centre), radius: art.Cells(c.Radius)}
		widest := d.reach(x.lowest)
		d.gain = widest - d.radius
		x.discs[b.end] = d
		b.end++
		b.widest, x.widest = f32.AtLeast(b.widest, widest), f32.AtLeast(x.widest, widest)
	}
}

// bound makes empty buckets for all the circles.
func (x *index) bound(circles []Circle) {
	low, high := circles[0].Centre, circles[0].Centre
	for i := range circles {
		p := circles[i].Centre
		low, high = fixed.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, fixed.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	x.corner = bucketAt(low)
	x.columns, x.rows = bucketAt(high).X-x.corner.X+1, bucketAt(high).Y-x.corner.Y+1
	count := int(x.columns * x.rows)
	x.buckets = slices.Grow(x.buckets[:0], count)[:count]
	clear(x.buckets)
}

// search is the disc that covers a point most deeply, so far.
type search struct {
	point  art.Vec
	ground fixed.Dist
	except *disc
	found  *disc
	depth  float32
}

// deepest returns the disc that covers a point most deeply, or the first that does so deeply enough, or nil.
func (x *index) deepest(p art.Vec, ground fixed.Dist, except *disc, enough float32) *disc {
	x.searches++
	s := search{point: p, ground: ground, except: except, depth: grazing}
	column := func(at float32) int32 { return fixed.Clamp(int32(at/bucketSide)-x.corner.X, 0, x.columns-1) }
	row := func(at float32) int32 { return fixed.Clamp(int32(at/bucketSide)-x.corner.Y, 0, x.rows-1) }
	x.look(&s, column(p.X), row(p.Y))
	left, right := column(p.X-x.widest), column(p.X+x.widest)
	for y, last := row(p.Y-x.widest), row(p.Y+x.widest); y <= last && s.depth < enough; y++ {
		for c := left; c <= right; c++ {
			if x.buckets[y*x.columns+c].widest > s.depth {
				x.look(&s, c, y)
			}
		}
	}
	return s.found
}

// look goes through a bucket, unless that is too far away to hold a better disc.
func (x *index) look(s *search, column, row int32) {
	b := &x.buckets[row*x.columns+column]
	gap := func(at float32, bucket int32) float32 {
		return f32.AtLeast(f32.Abs(at-(float32(bucket)+.5)*bucketSide)-bucketSide/2, 0)
	}
	if !within(art.Vec{X: gap(s.point.X, x.corner.X+column), Y: gap(s.point.Y, x.corner.Y+row)}, b.widest-s.depth) {
		return
	}
	for i := b.first; i < b.end; i++ {
		d := &x.discs[i]
		if d == s.except || !within(s.point.Sub(d.at), d.radius+d.gain-s.depth) {
			continue
		}
		if depth := d.depth(s.point, s.ground); depth > s.depth {
			s.found, s.depth = d, depth
		}
	}
}
