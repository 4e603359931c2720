// Package landscape paints maps from a seed, with integers only, so that every
// platform paints the same.
//
// A map is fair because what decides play repeats around its middle, once for
// each seat: the large forms of the land, the mass, and the roads, which become
// ramps at cliffs and fords in water. It looks natural because the rest does not
// repeat: knolls, ponds, woods and hills lie where they will, clear of the roads.
// With an even number of seats, all of it is the same after half a turn.
package landscape

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

const cell = fixed.Cell

// Painting is a map as an author would paint it in Tiled: its levels are even
// numbers in terraces, and it has no cliffs yet.
//
// Its spots and wrecks come in rounds, each with one for every seat in order.
type Painting struct {
	*grid.Map
	Ramps []bool // by cell
}

// canvas is a painting in the making.
type canvas struct {
	Painting
	random    fixed.Rand
	middle    fixed.Vec
	rotations []fixed.Vec // for each seat, the direction into which it turns east
	sketch

	// Signed distances, negative inside: to the edge of high land, of water, and
	// of what must stay clear.
	high, wet, clear field
}

// Paint paints a square map in the style. Not every seed gives a fair
// one: the caller measures it, and tries another. Asymmetry, from 0 to 100, is
// how much may differ between the seats' parts of the map.
func (s Style) Paint(seats, side int32, palette grid.Palette, seed fixed.Rand, asymmetry int32) Painting {
	c := newCanvas(seats, side, palette, seed)
	c.sketch = s.draw(c.newDraft())
	c.asymmetry = asymmetry
	return c.paint()
}

func newCanvas(seats, side int32, palette grid.Palette, seed fixed.Rand) *canvas {
	c := &canvas{Painting: Painting{grid.New(side, side), make([]bool, side*side)}, random: seed}
	c.Palette = palette
	c.middle = c.Size().Scale(1, 2)
	// Each pair of seats faces each other, so that a match with fewer is spread out.
	for seat := range seats {
		place := seat/2 + seat%2*((seats+1)/2)
		c.rotations = append(c.rotations, fixed.Angle(place<<16/seats).Vec(unit))
	}
	return c
}

func (c *canvas) paint() Painting {
	c.Starts = c.round(c.start, cell/4)
	c.raiseLand()
	clusters := c.placeMass()
	roads := c.layRoads(clusters)
	c.placeWrecks(roads[:len(c.roads)])
	c.keepClear(roads)
	c.scatter()
	c.cutRamps(roads)
	c.cover()
	if c.paired() {
		mirror(c.Terrain)
		mirror(c.Levels)
		mirror(c.Ramps)
	}
	return c.Painting
}

// unit is the length of a direction.
const unit = 1 << 16

// rotated returns v, rotated as east is into the direction.
func rotated(v, direction fixed.Vec) fixed.Vec {
	back := fixed.Vec{X: direction.X, Y: -direction.Y}
	return fixed.Vec{X: fixed.Dist(back.Dot(v) / unit), Y: fixed.Dist(back.Cross(v) / unit)}
}

// image returns the place on the map that is to a seat what v, from the middle, is to the first.
func (c *canvas) image(v fixed.Vec, seat int) fixed.Vec {
	return c.middle.Add(rotated(v, c.rotations[seat]))
}

// paired reports whether each seat has another exactly opposite.
func (c *canvas) paired() bool { return len(c.rotations)%2 == 0 }

// round returns every seat's image of v, each on the nearest multiple of grain.
func (c *canvas) round(v fixed.Vec, grain fixed.Dist) []fixed.Vec {
	places := make([]fixed.Vec, len(c.rotations))
	for seat := range places {
		p := c.image(v, seat)
		places[seat] = fixed.Vec{X: (p.X + grain/2) / grain * grain, Y: (p.Y + grain/2) / grain * grain}
		if c.paired() && seat%2 == 1 {
			places[seat] = c.Size().Sub(places[seat-1])
		}
	}
	return places
}

// mirror makes the southern half the northern, turned around.
func mirror[T any](cells []T) {
	for i := range len(cells) / 2 {
		cells[len(cells)-1-i] = cells[i]
	}
}

// eachCell visits the middle of every cell, row by row.
func (c *canvas) eachCell(visit func(i int32, p fixed.Vec)) {
	for y := range c.Height {
		for x := range c.Width {
			visit(y*c.Width+x, grid.Cell{X: x, Y: y}.Centre())
		}
	}
}

// fromEdge returns how far a place is inside the map.
func (c *canvas) fromEdge(p fixed.Vec) fixed.Dist {
	return c.middle.X - max(fixed.Abs(p.X-c.middle.X), fixed.Abs(p.Y-c.middle.Y))
}

// between returns a random number from low to high.
func between[T ~int32](random *fixed.Rand, low, high T) T {
	return low + T(random.Below(int32(max(0, high-low))+1))
}

// smoothstep rises smoothly from 0, for a part of 0 or less, to a cell for the whole.
func smoothstep(part, whole fixed.Dist) fixed.Dist {
	t := fixed.Clamp(part, 0, whole) * cell / whole
	return t * t / cell * (3*cell - 2*t) / cell
}
