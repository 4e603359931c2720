package landscape

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// sketch is the idea of a map, as the first seat has it. Its places count from the middle.
type sketch struct {
	start       fixed.Vec
	baseRadius  fixed.Dist
	raisedBases bool

	// Valleys are cut from plateaus, and land from water.
	plateaus, valleys, water, land, forests []stroke
	roads                                   [][]fixed.Vec // the stops of each
	sites                                   []contestedSite

	// These leave the colossus, four cells wide, room to steer.
	roadRadius, rampRadius fixed.Dist

	form fixed.Dist // the size of what noise makes

	// Every seat has these.
	mesas, lakes amount
	gorges       fixed.Dist // half their width

	// These lie where they will.
	knolls, hollows, ponds, islets, peaks, woods, rocks amount
	asymmetry                                           int32
}

// contestedSite is a place that is meant to be fought over.
type contestedSite struct {
	pos   fixed.Vec
	spots int32
}

// draft is a sketch with what all styles begin with, and the measures to add to it.
type draft struct {
	sketch
	random  *fixed.Rand
	seats   int32
	radius  fixed.Dist // from the middle to an edge
	bearing fixed.Angle
	// room is the scale of what fits between two bases.
	room fixed.Dist
}

func (c *canvas) newDraft() *draft {
	d := &draft{random: &c.random, seats: int32(len(c.rotations)), radius: c.middle.X, bearing: c.random.Angle()}
	switch d.seats {
	case 2: // towards a corner, but seldom quite in it
		aside := min(30, int32(d.radius/cell)-40)
		d.bearing = d.bearing&^(fixed.Quarter-1) + fixed.Angle(45+d.roll(-aside, aside))*fixed.Degree
	case 4:
		d.bearing = fixed.Half + fixed.Quarter/2
	}
	halfGap := func(ring fixed.Dist) fixed.Dist { return (fixed.Half / fixed.Angle(d.seats)).Vec(ring).Y }
	margin := fixed.Clamp(halfGap(d.radius)/2, 13*cell, max(19*cell, d.radius*27/100))
	d.start = d.at(100, 0).Scale(int64(d.radius-margin), int64(d.radius))
	d.room = min(halfGap(d.start.Len()), d.radius*6/10)
	d.baseRadius = fixed.Clamp(d.room/2, 11*cell, 18*cell)
	d.form = fixed.Clamp(d.room*2/5+d.radius/6, 22*cell, 96*cell)
	d.roadRadius = fixed.Clamp(d.room/6, 3*cell, 4*cell)
	d.rampRadius = fixed.Clamp(d.room/5, 7*cell/2, 11*cell/2)
	d.knolls, d.ponds = 38, 20
	d.peaks = 75
	d.woods, d.rocks = 52, 16
	switch c.Palette {
	case grid.Desert:
		d.ponds = 0
		d.woods, d.rocks = 12, 27
	case grid.Volcanic:
		d.woods, d.rocks = 18, 30
	case grid.Ice:
		d.woods, d.rocks = 44, 22
	}
	return d
}

// at returns a place by its distance from the middle, in percent of the way to
// the edge, and by its direction, in percent of the way round to the next start.
// With two or four seats the edge is the map's, and otherwise the circle within it.
func (d *draft) at(out, round int32) fixed.Vec {
	v := (d.bearing + fixed.Angle(round<<16/100/d.seats)).Vec(d.radius)
	if 4%d.seats == 0 {
		v = v.Scale(int64(d.radius), int64(max(fixed.Abs(v.X), fixed.Abs(v.Y))))
	}
	return v.Scale(int64(out), 100)
}

// next returns the next seat's image of a place.
func (d *draft) next(v fixed.Vec) fixed.Vec { return rotated(v, fixed.Angle(1<<16/d.seats).Vec(unit)) }

func (d *draft) roll(low, high int32) int32 { return between(d.random, low, high) }
func (d *draft) chance(percent int32) bool  { return d.random.Below(100) < percent }

// ofRoom and ofRadius return a random percentage of that measure.
func (d *draft) ofRoom(low, high int32) fixed.Dist {
	return d.room.Scale(int64(d.roll(low, high)), 100)
}

func (d *draft) ofRadius(low, high int32) fixed.Dist {
	return d.radius.Scale(int64(d.roll(low, high)), 100)
}

// discAt returns a disc at a place, as at takes it, whose radius is a random percentage of the room.
func (d *draft) discAt(out, round, low, high int32) disc {
	return disc{d.at(out, round), d.ofRoom(low, high)}
}

// roomy reports whether cliffs or water fit between two bases.
func (d *draft) roomy() bool { return d.room >= 30*cell }

// raiseBases puts each base on a plateau that reaches to the edge behind it.
func (d *draft) raiseBases() {
	d.raisedBases = d.roomy()
	if d.raisedBases {
		radius := d.baseRadius + min(d.ofRoom(8, 22), 14*cell)
		d.plateaus = append(d.plateaus, stroke{{d.start, radius}, {d.at(112, d.roll(-8, 8)), radius * 5 / 4}})
	}
}

// meander returns a stroke through two discs that swings to each side in turn.
func (d *draft) meander(from, to disc, swing fixed.Dist) (s stroke) {
	way := to.pos.Sub(from.pos)
	steps := 4 * max(1, int64(way.Len()/d.form))
	phase := d.random.Angle()
	for n := range steps + 1 {
		part := cell.Scale(n, steps)
		phase += fixed.Angle(d.roll(30, 75)) * fixed.Degree
		aside := phase.Vec(swing).X.Scale(int64(smoothstep(min(part, cell-part), cell/4)), int64(cell))
		pos := from.pos.Add(way.Scale(n, steps)).Add(way.Right().WithLen(aside))
		s = append(s, disc{pos, lerp(from.radius, to.radius, part).Scale(int64(d.roll(80, 125)), 100)})
	}
	return s
}

// connect lays the usual roads: to the middle, and to the next seat by an outer and an inner way.
func (d *draft) connect(hub, flank fixed.Vec) {
	d.twoRoads(hub, flank)
	if d.start.Len() > 80*cell && d.room > 45*cell {
		d.roadVia(flank.Scale(int64(d.roll(55, 65)), 100))
	}
}

// twoRoads lays one to the middle, and one to the next seat.
func (d *draft) twoRoads(hub, flank fixed.Vec) {
	d.roads = append(d.roads, []fixed.Vec{d.start, hub, d.next(hub)})
	d.roadVia(flank)
}

// roadVia lays a road to the next seat.
func (d *draft) roadVia(stop fixed.Vec) {
	d.roads = append(d.roads, []fixed.Vec{d.start, stop, d.next(d.start)})
}
