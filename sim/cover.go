package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

// knowledge is what a team covers now. It is drawn afresh from the units in
// each tick, so there is nothing in it to store or to get out of step.
type knowledge struct {
	sight, radar         view.Coverage
	baseSight, baseRadar baseCoverage
}

// baseCoverage is what a team's buildings cover. It is drawn again only if their circles differ from last time's.
type baseCoverage struct {
	view.Coverage
	wanted, drawn []circle
}

// sightPerHeight is how many cells farther a unit sees for each cell that its ground is high.
const sightPerHeight = 2

func (w *World) cover() {
	for _, b := range w.buildings.bodies {
		u := &w.units[b.slot]
		k := &w.knowledge[u.team.first()]
		k.baseSight.wanted = append(k.baseSight.wanted, w.circleAt(b.pos, w.sightOf(u)))
		if w.hasRadar(u) {
			k.baseRadar.wanted = append(k.baseRadar.wanted, w.circleAt(b.pos, u.kind.Radar))
		}
	}
	for t := w.teamsInMatch(); t != 0; t = t.rest() {
		k := &w.knowledge[t.first()]
		w.startFrom(&k.sight, &k.baseSight)
		w.startFrom(&k.radar, &k.baseRadar)
		if w.options.NoFog {
			coverAll(&k.sight)
		}
	}
	w.coverBy(&w.land)
	w.coverBy(&w.air)

	clear(w.sighted.teams)
	clear(w.scanned.teams)
	for t := w.teamsInMatch(); t != 0; t = t.rest() {
		w.sighted.mark(only(t.first()), &w.knowledge[t.first()].sight)
		w.scanned.mark(only(t.first()), &w.knowledge[t.first()].radar)
	}
}

// startFrom sets a coverage to what the buildings cover.
func (w *World) startFrom(c *view.Coverage, base *baseCoverage) {
	if base.Bits == nil {
		base.Width, base.Height = w.land.width, w.land.height
		base.Bits = make([]uint64, base.Stride()*base.Height)
	}
	if !slices.Equal(base.wanted, base.drawn) {
		clear(base.Bits)
		for _, next := range base.wanted {
			w.circles.stamp(&base.Coverage, next)
		}
	}
	base.wanted, base.drawn = base.drawn[:0], base.wanted
	*c = view.Coverage{Width: base.Width, Height: base.Height, Bits: append(c.Bits[:0], base.Bits...)}
}

// coverBy adds what mobile units cover. They come tile by tile, so the circles of a rank merge into one stroke.
func (w *World) coverBy(x *index) {
	var stroke circle
	var on *view.Coverage
	for _, b := range x.bodies {
		u := &w.units[b.slot]
		k := &w.knowledge[b.team.first()]
		if next := w.circleAt(b.pos, w.sightOf(u)); on != &k.sight || !stroke.absorb(next) {
			if on != nil {
				w.circles.stamp(on, stroke)
			}
			on, stroke = &k.sight, next
		}
		if w.hasRadar(u) {
			w.circles.stamp(&k.radar, w.circleAt(b.pos, u.kind.Radar))
		}
	}
	if on != nil {
		w.circles.stamp(on, stroke)
	}
}

func (w *World) circleAt(p fixed.Vec, radius fixed.Dist) circle {
	tile := w.land.cellOf(p)
	return circle{tile.X, tile.X, tile.Y, int32(radius >> fixed.CellBits)}
}

func coverAll(c *view.Coverage) {
	for i := range c.Bits {
		c.Bits[i] = ^uint64(0)
	}
}

func (w *World) sightOf(u *unit) fixed.Dist {
	switch {
	case !u.finished():
		return u.kind.Radius + fixed.Cell
	case u.kind.Flies():
		return u.kind.Sight
	default:
		return u.kind.Sight + u.z*sightPerHeight
	}
}
