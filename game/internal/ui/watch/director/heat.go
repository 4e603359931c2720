package director

import (
	"math"

	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// Lengths, in cells.
const (
	// square is the side of the map's parts. A fight or a crowd is what lies in three by three of them.
	square = 14
	// margin is what a shot shows beyond the spread of its subject: about the range of a tank.
	margin      = 8
	leastRadius = 12
)

// heat is a heat map: masses, summed by squares of the map.
type heat struct {
	width, height int
	squares       []moments
}

// moments are the sums from which the middle and the spread of some masses follow.
type moments struct{ mass, x, y, squared float64 }

func (m moments) plus(o moments) moments {
	return moments{m.mass + o.mass, m.x + o.x, m.y + o.y, m.squared + o.squared}
}

func newHeat(m *grid.Map) heat {
	h := heat{width: int(m.Width)/square + 1, height: int(m.Height)/square + 1}
	h.squares = make([]moments, h.width*h.height)
	return h
}

func (h *heat) clear() { clear(h.squares) }

func (h *heat) scale(by float64) {
	const cold = 1e-3 // below which the floats would only grow slow
	for i, m := range h.squares {
		if m.mass < cold {
			m = moments{}
		}
		h.squares[i] = moments{m.mass * by, m.x * by, m.y * by, m.squared * by}
	}
}

// squareOf returns the nearest one: aircraft and shots may be beyond the map's edge.
func (h *heat) squareOf(p camera.Place) (x, y int) {
	return max(0, min(int(p.X/square), h.width-1)), max(0, min(int(p.Y/square), h.height-1))
}

func (h *heat) add(at fixed.Vec, mass float64) {
	if mass <= 0 {
		return
	}
	p := camera.PlaceOf(at)
	x, y := h.squareOf(p)
	m := &h.squares[y*h.width+x]
	*m = m.plus(moments{mass, mass * p.X, mass * p.Y, mass * (p.X*p.X + p.Y*p.Y)})
}

// block sums a square and its neighbours.
func (h *heat) block(x, y int) (sum moments) {
	for row := max(0, y-1); row <= min(y+1, h.height-1); row++ {
		for column := max(0, x-1); column <= min(x+1, h.width-1); column++ {
			sum = sum.plus(h.squares[row*h.width+column])
		}
	}
	return sum
}

// hottest returns the middle of the block with the most mass.
func (h *heat) hottest() (at camera.Place) {
	most := 0.0
	for i, m := range h.squares {
		if m.mass == 0 {
			continue
		}
		if sum := h.block(i%h.width, i/h.width); sum.mass > most {
			most, at = sum.mass, camera.Place{X: sum.x / sum.mass, Y: sum.y / sum.mass}
		}
	}
	return at
}

// around returns the mass near a place, and the shot that shows most of it.
func (h *heat) around(p camera.Place) (shot Shot, mass float64) {
	sum := h.block(h.squareOf(p))
	if sum.mass == 0 {
		return Shot{p, leastRadius}, 0
	}
	middle := camera.Place{X: sum.x / sum.mass, Y: sum.y / sum.mass}
	spread := math.Sqrt(max(0, sum.squared/sum.mass-middle.X*middle.X-middle.Y*middle.Y))
	return Shot{middle, max(leastRadius, spread+margin)}, sum.mass
}
