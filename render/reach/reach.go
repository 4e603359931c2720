// Package reach traces how far weapons and other ranges reach: around one unit, or around all of a crowd.
//
// A gun reaches farther downhill, by the simulation's own rule, so an outline follows the ground. It does not
// know what stands in the line of fire. The package draws nothing and needs no window.
package reach

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

// Circle is a range around a place.
type Circle struct {
	Unit   order.UnitID // that stands there, if any
	Centre fixed.Vec
	Radius fixed.Dist
	Height fixed.Dist // it reaches farther where the ground lies below this; 0 keeps it round
}

// Segment is a straight piece of an outline, in cells. It belongs to one circle, and so can move with its unit.
type Segment struct {
	Unit     order.UnitID
	Centre   art.Vec
	From, To art.Vec // from the centre, clockwise
	Along    float32 // how far round the circle it begins
}

// Outline traces circles, and keeps its memory from one time to the next. The zero value is ready.
type Outline struct {
	Segments []Segment

	traced  []Segment // so far, of the next
	next    int       // the disc to go on with
	circles []Circle
	merged  bool
	ground  *grid.Map
	index   index
	// Neighbours are mostly hidden by the same discs, so those that served last are tried first.
	hider     [octants]*disc
	swallower *disc
	cover     *disc
}

const (
	octants = 8
	// A few circles are traced in the finest steps, and more in every third of them.
	finestSteps = 18 // in an octant
	fewCircles  = 32
)

// directions has those of the finest steps, and the first once more.
var directions = func() (all [octants*finestSteps + 1]art.Vec) {
	for i := range all {
		all[i] = art.Facing(float32(i) * stepAngle)
	}
	return all
}()

const stepAngle = 2 * math.Pi / (octants * finestSteps)

// Trace begins to outline each circle, or if merged only their union. It does nothing if they are the same as before.
func (o *Outline) Trace(ground *grid.Map, circles []Circle, merged bool) {
	if ground == o.ground && merged == o.merged && slices.Equal(circles, o.circles) {
		return
	}
	o.ground, o.merged = ground, merged
	o.circles, o.traced = append(o.circles[:0], circles...), o.traced[:0]
	clear(o.hider[:])
	o.swallower, o.cover = nil, nil
	o.index.fill(ground, circles)
	o.next = 0
	if len(circles) == 0 {
		o.Segments = o.Segments[:0]
	}
}

// searchesAtOnce bounds the work of one call to about half a millisecond.
const searchesAtOnce = 1200

// Continue does a part of the tracing, and reports whether all is done. Until then the segments are the last ones.
func (o *Outline) Continue() bool {
	if o.next == len(o.index.discs) {
		return true
	}
	for o.index.searches = 0; o.next < len(o.index.discs); o.next++ {
		if o.index.searches > searchesAtOnce {
			return false
		}
		d := &o.index.discs[o.next]
		for octant := 0; octant < octants && !o.swallower.swallows(d); octant++ {
			if !o.merged || !o.hidden(d, octant) {
				o.walk(d, octant)
			}
		}
	}
	o.Segments, o.traced = o.traced, o.Segments[:0]
	return true
}

// hidden reports whether one other disc is known to cover a whole octant of a disc's edge.
func (o *Outline) hidden(d *disc, octant int) bool {
	from, to := directions[octant*finestSteps], directions[(octant+1)*finestSteps]
	if o.hider[octant].hides(d, from, to) {
		return true
	}
	middle := d.at.Add(directions[octant*finestSteps+finestSteps/2].Times(d.radius))
	found := o.index.deepest(middle, heightAt(o.ground, middle), d, d.radius/2)
	if found == nil {
		return false
	}
	o.hider[octant] = found
	if found.swallows(d) {
		o.swallower = found
	}
	return found.hides(d, from, to)
}

// walk adds what no other disc covers of an octant of a disc's edge.
func (o *Outline) walk(d *disc, octant int) {
	stride := 1
	if len(o.circles) > fewCircles {
		stride = 3
	}
	first := octant * finestSteps
	from := d.edge(o.ground, directions[first])
	overFrom := o.over(d, from)
	for step := first; step < first+finestSteps; step += stride {
		to := d.edge(o.ground, directions[step+stride])
		overTo := o.over(d, to)
		s := Segment{d.Unit, d.at, from, to, float32(step) * stepAngle * d.radius}
		switch {
		case overFrom != nil && overTo != nil:
		case overFrom != nil:
			s.From = o.crossing(d, to, from)
			s.Along += s.From.Sub(from).Len()
		case overTo != nil:
			s.To = o.crossing(d, from, to)
		}
		if overFrom == nil || overTo == nil {
			o.traced = append(o.traced, s)
		}
		from, overFrom = to, overTo
	}
}

// over returns another disc that covers a point, which is given from a disc's centre, or nil.
func (o *Outline) over(d *disc, offset art.Vec) *disc {
	if !o.merged {
		return nil
	}
	p := d.at.Add(offset)
	ground := heightAt(o.ground, p)
	if o.cover != nil && o.cover != d && o.cover.depth(p, ground) > grazing {
		return o.cover
	}
	found := o.index.deepest(p, ground, d, 1)
	if found != nil {
		o.cover = found
	}
	return found
}

// crossing returns where a step of a disc's edge passes under others.
func (o *Outline) crossing(d *disc, open, covered art.Vec) art.Vec {
	for range 4 {
		// On the arc, since the chord runs inside the edge.
		middle := open.Mix(covered, .5).Unit().Times((open.Len() + covered.Len()) / 2)
		if o.over(d, middle) == nil {
			open = middle
		} else {
			covered = middle
		}
	}
	return covered
}

func heightAt(ground *grid.Map, p art.Vec) fixed.Dist {
	const cell = float32(fixed.Cell)
	return ground.HeightAt(fixed.Vec{X: fixed.Dist(p.X * cell), Y: fixed.Dist(p.Y * cell)})
}
