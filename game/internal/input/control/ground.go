package control

import (
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

// claims is a set of the things that take up a cell.
type claims uint8

const (
	built   claims = 1 << iota // a building stands there, as far as the player knows
	planned                    // the selection is to build there
	drafted                    // a site of the gesture, while that is being drawn up
)

// ground has the claims to every cell, so that hundreds of sites do not each cost a walk through all units.
type ground struct {
	revision int
	field    *grid.Map
	cells    []claims
}

func (g *ground) update(s *selection) {
	known := s.known
	if g.revision == known.revision {
		return
	}
	if g.cells == nil {
		g.field, g.cells = known.field, make([]claims, len(known.field.Terrain))
	}
	g.revision = known.revision
	clear(g.cells)
	for site := range known.frame.Footprints(known.rules) {
		g.claim(site, built)
	}
	for u := range s.examples() {
		for _, o := range known.frame.OrdersOf(u) {
			if o.Kind == order.Build {
				g.claim(grid.Footprint(o.Pos, known.rules.Type(o.Type).Size), planned)
			}
		}
	}
}

func (g *ground) at(c grid.Cell) claims {
	if !g.field.Contains(c) {
		return 0
	}
	return g.cells[g.field.Index(c)]
}

func (g *ground) on(site grid.Rect) (all claims) {
	for c := range site.Cells() {
		all |= g.at(c)
	}
	return all
}

func (g *ground) claim(site grid.Rect, by claims) {
	for c := range site.Intersect(g.field.Bounds()).Cells() {
		g.cells[g.field.Index(c)] |= by
	}
}

func (g *ground) release(site grid.Rect, by claims) {
	for c := range site.Intersect(g.field.Bounds()).Cells() {
		g.cells[g.field.Index(c)] &^= by
	}
}
