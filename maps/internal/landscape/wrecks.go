package landscape

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// placeWrecks leaves what an earlier war did on each main road: a little where
// one seat gets first, and the most where seats meet.
func (c *canvas) placeWrecks(roads []road) {
	light := []string{"tank", "tank", "riot_tank", "skirmisher", "mortar", "raider"}
	heavy := []string{"heavy_tank", "heavy_tank", "siege_launcher"}
	for n, r := range roads {
		if len(r) == 0 {
			continue
		}
		contested, least := r[0], 4*c.middle.X
		for _, v := range r {
			if nearest, next := c.nearestStarts(c.image(v, 0)); next-nearest < least && v.Len() > spotGap {
				contested, least = v, next-nearest
			}
		}
		if n == 0 && c.baseRadius >= 16*cell {
			c.addWreck("assault_walker", contested)
		} else {
			c.addWreck(heavy[c.random.Below(int32(len(heavy)))], contested)
		}
		c.addWreck(light[c.random.Below(int32(len(light)))], contested)
		if n == 0 {
			c.addWreck(light[c.random.Below(3)], r[len(r)/3])
		}
	}
}

func (c *canvas) addWreck(unit string, near fixed.Vec) {
	for range 12 {
		v := near.Add(c.random.Angle().Vec(between(&c.random, cell, 4*cell)))
		p := c.image(v, 0)
		nearest, _ := c.nearestStarts(p)
		if nearest < c.baseRadius || fixed.Abs(c.high.at(p)) < 3*cell || c.fromEdge(p) < 3*cell ||
			slices.ContainsFunc(c.Spots, func(spot fixed.Vec) bool { return spot.Within(p, 3*cell) }) ||
			slices.ContainsFunc(c.Wrecks, func(w grid.Wreck) bool { return w.Pos.Within(p, 3*cell) }) {
			continue
		}
		// A 64th of a circle is a number of degrees that Tiled writes exactly.
		heading := c.random.Angle()
		for seat, pos := range c.round(v, cell/4) {
			facing := (heading + c.rotations[seat].Angle()) &^ 1023
			c.Wrecks = append(c.Wrecks, grid.Wreck{Unit: unit, Pos: c.Clamp(pos), Heading: facing})
		}
		return
	}
}
