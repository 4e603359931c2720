package landscape

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// The levels of the land. Hills stay so low that only the steps between these make cliffs.
const (
	waterLevel = 8
	plainLevel = 18
	stepLevels = 24
)

// The fewest cells of a plateau and of a lake.
const (
	leastPlateau = 60
	leastLake    = 24
)

// amount is how much of the land something covers: 0 is none, and 100 half.
type amount int32

// outside turns noise with forms of a size into a rough signed distance to its highest parts.
func (a amount) outside(noise, size fixed.Dist) fixed.Dist {
	if a <= 0 {
		return far
	}
	return (fixed.Dist(100-a)*cell/45 - noise).Scale(int64(size), int64(4*cell))
}

// raiseLand turns the sketch into the land that every seat has.
func (c *canvas) raiseLand() {
	form := c.form
	bend := c.newWarp(c.rotations, form*3/2, form/8)
	stray := c.newWarp(c.minimalRotations(), form, min(form/14, 3*cell).Scale(int64(c.asymmetry), 100))
	bent := func(p fixed.Vec) fixed.Vec {
		p = c.mirrored(p.Add(stray.at(p)))
		return p.Add(bend.at(p))
	}
	ragged := c.noise(c.minimalRotations(), 13*cell, 2)
	bases := c.distanceTo([]stroke{{{c.start, c.baseRadius}}})

	water, land, lakes := c.distanceTo(c.water), c.distanceTo(c.land), c.noise(c.rotations, form*3/2, 2)
	c.wet = c.region(leastLake, func(p fixed.Vec) bool {
		q := bent(p)
		d := max(min(water.at(q), c.lakes.outside(lakes.at(q), form*3/2)), -land.at(q))
		return max(d, 5*cell-bases.at(p))+ragged.at(p) < 0
	})

	high, low := c.distanceTo(c.plateaus), c.distanceTo(c.valleys)
	mesas, gorges := c.noise(c.rotations, form*5/4, 2), c.noise(c.rotations, form*2, 1)
	c.high = c.region(leastPlateau, func(p fixed.Vec) bool {
		q := bent(p)
		d := max(min(high.at(q), c.mesas.outside(mesas.at(q), form*5/4)), -low.at(q), 4*cell-c.wet.at(p))
		if c.gorges > 0 {
			d = max(d, c.gorges-fixed.Abs(gorges.at(q)).Scale(int64(form), int64(2*cell)))
		}
		if c.raisedBases {
			d = min(d, bases.at(p)-2*cell)
		} else {
			d = max(d, 2*cell-bases.at(p))
		}
		return d+ragged.at(p) < 0
	})
}

// mirrored gives four seats mirrored land, since four bent arms that turn the
// same way make an ugly sign.
func (c *canvas) mirrored(p fixed.Vec) fixed.Vec {
	if len(c.rotations) != 4 {
		return p
	}
	x, y := fixed.Abs(p.X-c.middle.X), fixed.Abs(p.Y-c.middle.Y)
	return c.middle.Add(fixed.Vec{X: max(x, y), Y: min(x, y)})
}

// beyondSymmetry returns how far a place lies beyond what every seat has a copy of.
func (c *canvas) beyondSymmetry(p fixed.Vec) fixed.Dist {
	if 4%len(c.rotations) == 0 {
		return 0
	}
	return max(0, p.Sub(c.middle).Len()-c.middle.X*9/10)
}

// scatter adds the knolls, ponds and islets that make one seat's land unlike another's.
func (c *canvas) scatter() {
	minimal, form := c.minimalRotations(), c.form
	knolls, ponds, ragged := c.noise(minimal, form, 3), c.noise(minimal, form*5/4, 3), c.noise(minimal, 19*cell, 2)
	remote := c.newField(2, func(p fixed.Vec) fixed.Dist { return smoothstep(c.beyondSymmetry(p), c.middle.X/3) })
	// Far out there is more of everything.
	share := func(a amount, p fixed.Vec, more amount) amount {
		return a*amount(c.asymmetry)/100 + more*amount(remote.at(p))/amount(cell)
	}
	clear := func(p fixed.Vec) fixed.Dist { return c.clear.at(p) - max(0, 2*ragged.at(p)+3*cell) + cell }
	wet, high := c.wet, c.high
	c.wet = c.region(leastLake, func(p fixed.Vec) bool {
		pond := max(share(c.ponds, p, 45).outside(ponds.at(p), form), 4*cell-clear(p), 5*cell-high.at(p))
		islet := share(c.islets, p, c.islets/2).outside(-ponds.at(p), form)
		return max(min(wet.at(p), pond), -islet) < 0
	})
	c.high = c.region(leastPlateau, func(p fixed.Vec) bool {
		knoll := max(share(c.knolls, p, 60).outside(knolls.at(p), form), 3*cell-clear(p), 2*cell-c.wet.at(p))
		hollow := max(share(c.hollows, p, c.hollows/2).outside(-knolls.at(p), form), 3*cell-clear(p))
		return max(min(high.at(p), knoll), -hollow) < 0
	})
}

// cover paints the levels and the terrain.
func (c *canvas) cover() {
	minimal := c.minimalRotations()
	hills, ragged, fine := c.noise(minimal, 36*cell, 2), c.noise(minimal, 8*cell, 1), c.noise(minimal, 3*cell, 1)
	crags, banks := c.noise(minimal, c.form*3/4, 3), c.noise(minimal, 17*cell, 2)
	peaks := c.region(leastPlateau, func(p fixed.Vec) bool {
		return max(c.high.at(p)+7*cell, 6*cell-c.clear.at(p), c.peaks.outside(crags.at(p), c.form))+ragged.at(p) < 0
	})
	vegetation := c.newVegetation()
	c.eachCell(func(i int32, p fixed.Vec) {
		high, wet, clear := c.high.at(p), c.wet.at(p), c.clear.at(p)
		hill := fixed.Clamp(hills.at(p)*3, -6*cell, 8*cell)
		level := lerp(waterLevel*cell, plainLevel*cell+hill, smoothstep(wet-cell, 11*cell))
		switch {
		case peaks.at(p) < 0:
			level = (plainLevel+2*stepLevels)*cell + hill
		case high < 0:
			level = (plainLevel+stepLevels)*cell + hill*3/5
		}
		c.Levels[i] = grid.Level((level + cell) / (2 * cell) * 2)
		edge := ragged.at(p) * 2 / 3
		switch {
		case c.Ramps[i]:
		case wet < 0 && clear > max(0, cell/2+edge+lerp(0, banks.at(p)*2+2*cell, smoothstep(-wet, 8*cell))):
			c.Terrain[i] = grid.Water
		case high > 0 && wet < max(cell, cell*3/2+edge):
			c.Terrain[i] = grid.Shallows
		case clear > 0 && fixed.Abs(high) > cell*3/2 && fixed.Abs(peaks.at(p)) > cell*3/2:
			c.Terrain[i] = vegetation.at(c, p, fine.at(p)/4-(cell-smoothstep(clear, 5*cell))*3/2)
		}
	})
	despeckle(c.Terrain, c.Width, 3)
}

// vegetation says where woods and rocks stand.
type vegetation struct{ woods, copses, rocks, sketched field }

func (c *canvas) newVegetation() vegetation {
	minimal := c.minimalRotations()
	woods, copses := c.noise(minimal, c.form*3/4, 3), c.noise(minimal, 9*cell, 1)
	return vegetation{woods, copses, c.noise(minimal, 14*cell, 2), c.distanceTo(c.forests)}
}

// at returns the terrain of dry land. Favour is added to all noise.
func (g *vegetation) at(c *canvas, p fixed.Vec, favour fixed.Dist) grid.Terrain {
	// Woods frame the map, and gather by the water.
	damp := (cell-smoothstep(c.fromEdge(p), 9*cell))*2/3 + (cell-smoothstep(c.wet.at(p), 14*cell))*2/3
	switch {
	case c.rocks.outside(g.rocks.at(p)+favour, cell) < 0:
		return grid.Rock
	case c.woods.outside(g.woods.at(p)+damp+favour, cell) < 0,
		(c.woods/3).outside(g.copses.at(p)+favour, cell) < 0,
		g.sketched.at(p)/4 < g.woods.at(p)+favour && g.sketched.at(p) < 6*cell:
		return grid.Forest
	}
	return grid.Ground
}
