package art

import (
	"math"

	"github.com/ackack-rts/ackack/assets/f32"
)

// shape is an outline, given by the distance to it: negative inside.
//
// What the drawings call hundreds of times, here and in [sketch], is not inlined: each copy would add to the page.
type shape struct {
	distance  func(x, y float32) float32
	low, high Vec
	round     bool // turning it does not widen its bounds
	bars      bars
}

// bars cut a shape into stripes, half of them filled.
type bars struct {
	pitch  float32 // 0 for a whole shape
	across Vec
	rolls  bool // moves with the frames of the drawing, like a track
}

func centred(x, y, w, h float32, distance func(x, y float32) float32) shape {
	return shape{distance: distance, low: Vec{x - w/2, y - h/2}, high: Vec{x + w/2, y + h/2}}
}

// box is w by h around (x, y).
func box(x, y, w, h float32) shape { return cutBox(x, y, w, h, 0) }

// cutBox is a box with its corners cut off.
//
//go:noinline
func cutBox(x, y, w, h, cut float32) shape {
	return centred(x, y, w, h, func(px, py float32) float32 {
		dx, dy := f32.Abs(px-x)-w/2, f32.Abs(py-y)-h/2
		return max(dx, dy, (dx+dy+cut)*math.Sqrt2/2)
	})
}

// roundBox is a box with round corners.
//
//go:noinline
func roundBox(x, y, w, h, r float32) shape {
	return centred(x, y, w, h, func(px, py float32) float32 {
		dx, dy := f32.Abs(px-x)-w/2+r, f32.Abs(py-y)-h/2+r
		if dx > 0 && dy > 0 {
			return f32.Hypot(dx, dy) - r
		}
		return max(dx, dy) - r
	})
}

//go:noinline
func disc(x, y, r float32) shape {
	s := centred(x, y, 2*r, 2*r, func(px, py float32) float32 { return f32.Hypot(px-x, py-y) - r })
	s.round = true
	return s
}

func ring(x, y, r, width float32) shape { return disc(x, y, r).rim(width) }

// oval's distance is exact only near its outline, which is where it matters.
//
//go:noinline
func oval(x, y, w, h float32) shape {
	return centred(x, y, w, h, func(px, py float32) float32 {
		u, v := (px-x)*2/w, (py-y)*2/h
		k := f32.Hypot(u, v) + 1e-6
		return max(k*(k-1)/(f32.Hypot(u*2/w, v*2/h)+1e-6), -min(w, h)/2)
	})
}

// rod is a line with round ends.
func rod(x0, y0, x1, y1, r float32) shape {
	dx, dy := x1-x0, y1-y0
	return centred((x0+x1)/2, (y0+y1)/2, f32.Abs(dx)+2*r, f32.Abs(dy)+2*r, func(px, py float32) float32 {
		px, py = px-x0, py-y0
		t := saturate((px*dx + py*dy) / (dx*dx + dy*dy))
		return f32.Hypot(px-dx*t, py-dy*t) - r
	})
}

// regular is a polygon whose sides are r from its centre, one of them facing +X.
func regular(x, y, r float32, sides int) shape {
	normals := make([]Vec, sides/2+1)
	for i := range normals {
		normals[i] = Facing(2 * math.Pi * float32(i) / float32(sides))
	}
	s := disc(x, y, r/Facing(math.Pi/float32(sides)).X)
	if sides%4 == 0 {
		s = box(x, y, 2*r, 2*r)
	}
	s.distance = func(px, py float32) float32 {
		px, py = px-x, f32.Abs(py-y)
		d := px
		for _, n := range normals[1:] {
			d = max(d, px*n.X+py*n.Y)
		}
		return d - r
	}
	return s
}

// polygon joins the points x0, y0, x1, y1 and so on.
//
//go:noinline
func polygon(xy ...float32) shape { return chain(append(xy[:len(xy):len(xy)], xy[0], xy[1]), false) }

// body is a polygon that is symmetric about the X axis. The points run along its right side, from nose to tail.
func body(xy ...float32) shape {
	closed := append([]float32{xy[0], 0}, xy...)
	s := chain(append(closed, xy[len(xy)-2], 0), true)
	s.low.Y = -s.high.Y
	return s
}

func chain(xy []float32, folded bool) shape {
	type edge struct{ x, y, dx, dy, inverse float32 }
	var edges []edge
	s := shape{low: Vec{xy[0], xy[1]}, high: Vec{xy[0], xy[1]}}
	for i := 2; i < len(xy); i += 2 {
		s.low = Vec{min(s.low.X, xy[i]), min(s.low.Y, xy[i+1])}
		s.high = Vec{max(s.high.X, xy[i]), max(s.high.Y, xy[i+1])}
		if dx, dy := xy[i]-xy[i-2], xy[i+1]-xy[i-1]; dx != 0 || dy != 0 {
			edges = append(edges, edge{xy[i-2], xy[i-1], dx, dy, 1 / (dx*dx + dy*dy)})
		}
	}
	s.distance = func(px, py float32) float32 {
		if folded {
			py = f32.Abs(py)
		}
		nearest, sign := float32(math.MaxFloat32), float32(1)
		for _, e := range edges {
			x, y := px-e.x, py-e.y
			t := saturate((x*e.dx + y*e.dy) * e.inverse)
			if d := (x-e.dx*t)*(x-e.dx*t) + (y-e.dy*t)*(y-e.dy*t); d < nearest {
				nearest = d
			}
			if (y >= 0) != (y >= e.dy) && (x*e.dy < y*e.dx) == (e.dy > 0) {
				sign = -sign
			}
		}
		return sign * f32.Sqrt(nearest)
	}
	return s
}

// rim is a band of the given width along the outline.
func (s shape) rim(width float32) shape {
	inner := s.distance
	s = s.grown(width / 2)
	s.distance = func(x, y float32) float32 { return f32.Abs(inner(x, y)) - width/2 }
	return s
}

func (s shape) grown(by float32) shape {
	inner := s.distance
	s.distance = func(x, y float32) float32 { return inner(x, y) - by }
	s.low, s.high = s.low.Add(Square(-by)), s.high.Add(Square(by))
	return s
}

func (s shape) minus(o shape) shape {
	inner := s.distance
	s.distance = func(x, y float32) float32 { return max(inner(x, y), -o.distance(x, y)) }
	return s
}

//go:noinline
func (s shape) within(o shape) shape {
	inner := s.distance
	s.distance = func(x, y float32) float32 { return max(inner(x, y), o.distance(x, y)) }
	s.round = false
	s.low = greater(s.low, o.low)
	s.high = lesser(s.high, o.high)
	return s
}

//go:noinline
func (s shape) cut(b bars) shape {
	s.bars = b
	return s
}

// These cut s into bars that follow each other along X, along Y, diagonally, and along X as a track's do.
func (s shape) slats(pitch float32) shape     { return s.cut(bars{pitch, Vec{1, 0}, false}) }
func (s shape) rows(pitch float32) shape      { return s.cut(bars{pitch, Vec{0, 1}, false}) }
func (s shape) diagonals(pitch float32) shape { return s.cut(bars{pitch, Facing(math.Pi / 4), false}) }
func (s shape) links(pitch float32) shape     { return s.cut(bars{pitch, Vec{1, 0}, true}) }

// at returns the distance at a place, with rolling bars moved on by phase of their pitch.
func (s *shape) at(x, y, phase float32) float32 {
	d := s.distance(x, y)
	if s.bars.pitch == 0 {
		return d
	}
	along := (x*s.bars.across.X + y*s.bars.across.Y) / s.bars.pitch
	if s.bars.rolls {
		along -= phase
	}
	return max(d, (f32.Abs(along-floor(along+.5))-.27)*s.bars.pitch)
}
