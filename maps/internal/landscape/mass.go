package landscape

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// spotGap is the least distance between mass spots.
const spotGap = 6 * cell

// placeMass puts spots in the bases, then at the sketch's contested sites, and then
// wherever there are fewest. It returns a spot of each cluster outside the bases.
func (c *canvas) placeMass() (clusters []fixed.Vec) {
	perSeat := int64(c.Width*c.Height) / int64(len(c.Starts))
	want := len(c.Starts) * int(min(3+fixed.Sqrt(perSeat)/10, 32))
	c.placeBaseMass()
	for _, contestedSite := range c.sites {
		if at, ok := c.siteNear(contestedSite.pos, c.form/2); ok && len(c.Spots) < want {
			clusters = append(clusters, c.addCluster(at, contestedSite.spots))
		}
	}
	for tries := 0; len(c.Spots) < want && tries < 40; tries++ {
		if at, ok := c.emptiestSite(); ok {
			spots := min(between[int32](&c.random, 1, 3), int32((want-len(c.Spots))/len(c.rotations)))
			clusters = append(clusters, c.addCluster(at, spots))
		}
	}
	return clusters
}

// placeBaseMass puts a ring of spots around the start.
func (c *canvas) placeBaseMass() {
	spots := fixed.Angle(4)
	first := c.start.Angle() + fixed.Quarter/2 + fixed.Angle(c.random.Below(int32(20*fixed.Degree)))
	if c.baseRadius < 14*cell {
		spots = 3
	}
	for n := range spots {
		out := c.baseRadius * between[fixed.Dist](&c.random, 50, 58) / 100
		c.addSpot(c.start.Add((first + fixed.Half/spots*2*n).Vec(out)))
	}
}

func (c *canvas) addSpot(v fixed.Vec) { c.Spots = append(c.Spots, c.round(v, cell)...) }

func (c *canvas) addCluster(at fixed.Vec, spots int32) fixed.Vec {
	c.addSpot(at)
	for tries := 0; spots > 1 && tries < 30; tries++ {
		next := at.Add(c.random.Angle().Vec(between(&c.random, spotGap+cell, spotGap+3*cell)))
		if c.suitsSpot(next) && c.isHigh(next) == c.isHigh(at) {
			c.addSpot(next)
			spots--
		}
	}
	return at
}

func (c *canvas) isHigh(v fixed.Vec) bool { return c.high.at(c.image(v, 0)) < 0 }

// suitsSpot reports whether every seat has room for a spot at v, and it is clear whose spot that is.
func (c *canvas) suitsSpot(v fixed.Vec) bool {
	const room = 9 * cell / 2
	first := c.image(v, 0)
	for seat := range c.rotations {
		p := c.image(v, seat)
		if c.fromEdge(p) < room || c.wet.at(p) < room+cell || fixed.Abs(c.high.at(p)) < room ||
			c.high.at(p) < 0 != c.isHigh(v) || seat > 0 && p.Within(first, spotGap) {
			return false
		}
	}
	nearest, next := c.nearestStarts(first)
	return nearest > c.baseRadius+2*cell && next-nearest > 3*cell+nearest/25 &&
		!slices.ContainsFunc(c.Spots, func(spot fixed.Vec) bool { return spot.Within(first, spotGap) })
}

// nearestStarts returns the distances to the nearest start and the one after it.
func (c *canvas) nearestStarts(p fixed.Vec) (nearest, next fixed.Dist) {
	nearest, next = 4*c.middle.X, 4*c.middle.X
	for _, start := range c.Starts {
		d := start.Sub(p).Len()
		nearest, next = min(nearest, d), min(next, max(nearest, d))
	}
	return nearest, next
}

// siteNear looks for room for a spot in a widening circle.
func (c *canvas) siteNear(v fixed.Vec, reach fixed.Dist) (fixed.Vec, bool) {
	const tries = 60
	for try := range fixed.Dist(tries) {
		if at := v.Add(c.random.Angle().Vec(reach * try / tries)); c.suitsSpot(at) {
			return at, true
		}
	}
	return v, false
}

// emptiestSite returns, of a few places with room, the farthest from other mass.
func (c *canvas) emptiestSite() (best fixed.Vec, found bool) {
	bestGap := int64(0)
	for tries, sites := 0, 0; tries < 200 && sites < 10; tries++ {
		v := fixed.Vec{X: between(&c.random, -c.middle.X, c.middle.X), Y: between(&c.random, -c.middle.Y, c.middle.Y)}
		if !c.suitsSpot(v) {
			continue
		}
		sites++
		p := c.image(v, 0)
		gap := (3 * c.fromEdge(p)).Squared()
		for seat := 1; seat < len(c.rotations); seat++ {
			gap = min(gap, c.image(v, seat).Sub(p).LenSquared())
		}
		for _, spot := range c.Spots {
			gap = min(gap, spot.Sub(p).LenSquared())
		}
		if gap > bestGap {
			best, bestGap = v, gap
		}
	}
	return best, bestGap > 0
}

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
