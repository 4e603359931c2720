package blueprint

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/grid"
)

// openMargin is how many cells away from all sites the open is taken to begin.
const openMargin = 32

// BuildOrder returns the indexes of sites in an order in which a builder can get from the open to each, although those
// before it stand. That is the given order, as far as it allows that. free tells where on the map a builder can drive.
//
// It works backwards from the finished base: a site that touches the open can come last, and without it the open grows.
func BuildOrder(sites []grid.Rect, field grid.Rect, free func(grid.Cell) bool) []int {
	if len(sites) == 0 {
		return nil
	}
	y := newYard(sites, field, free)
	left := make([]int, len(sites))
	for i := range left {
		left[i] = i
	}
	// left[:n] are yet to be taken away, and the rest is the end of the order.
	for n := len(left); n > 0; n-- {
		last := n - 1
		for last >= 0 && !y.touched[left[last]] {
			last--
		}
		if last < 0 { // none is next to the open, but a builder may reach across to them
			last = n - 1
		}
		site := left[last]
		copy(left[last:], left[last+1:n])
		left[n-1] = site
		y.clear(site)
	}
	return left
}

// What a cell of a [yard] has, if that is not the index of a site.
const (
	unvisited = -1
	visited   = -2
)

// yard is the ground around some sites, through which the open is flooded.
type yard struct {
	bounds  grid.Rect
	sites   []grid.Rect
	free    func(grid.Cell) bool
	cells   []int16
	touched []bool // by the open, for each site
}

func newYard(sites []grid.Rect, field grid.Rect, free func(grid.Cell) bool) *yard {
	y := &yard{bounds: sites[0], sites: sites, free: free, touched: make([]bool, len(sites))}
	for _, site := range sites {
		y.bounds = y.bounds.Union(site)
	}
	y.bounds = y.bounds.Grow(openMargin).Intersect(field)
	y.cells = slices.Repeat([]int16{unvisited}, int(y.bounds.Area()))
	for i, site := range sites {
		y.fill(site, int16(i))
	}
	var rim, edge []grid.Cell
	for side := grid.South; side <= grid.East; side++ {
		cells := y.bounds.Strip(side, 0).Cells()
		if y.bounds.Strip(side, 1).Overlaps(field) {
			rim = slices.AppendSeq(rim, cells)
		} else {
			edge = slices.AppendSeq(edge, cells)
		}
	}
	if !slices.ContainsFunc(rim, free) { // nobody comes over the edge of the map, but on a small one the open is there
		rim = edge
	}
	y.flood(rim)
	return y
}

func (y *yard) at(c grid.Cell) *int16 {
	return &y.cells[(c.Y-y.bounds.Min.Y)*(y.bounds.Max.X-y.bounds.Min.X)+c.X-y.bounds.Min.X]
}

func (y *yard) fill(r grid.Rect, with int16) {
	for c := range r.Cells() {
		*y.at(c) = with
	}
}

// clear takes a site's building away.
func (y *yard) clear(site int) {
	y.fill(y.sites[site], unvisited)
	if y.touched[site] {
		y.flood([]grid.Cell{y.sites[site].Min})
	}
}

func (y *yard) flood(pending []grid.Cell) {
	for len(pending) > 0 {
		c := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch {
		case !y.bounds.Contains(c):
		case *y.at(c) >= 0:
			y.touched[*y.at(c)] = true
		case *y.at(c) == unvisited && y.free(c):
			*y.at(c) = visited
			pending = append(pending,
				grid.Cell{X: c.X - 1, Y: c.Y}, grid.Cell{X: c.X + 1, Y: c.Y},
				grid.Cell{X: c.X, Y: c.Y - 1}, grid.Cell{X: c.X, Y: c.Y + 1})
		}
	}
}
