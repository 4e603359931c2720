package widget

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// sdf is a signed distance field: a shape given by the distance from its edge, negative inside.
// Icons and the logo are made of them, so they can be baked at any size.
type sdf func(x, y float64) float64

func union(parts ...sdf) sdf {
	return func(x, y float64) float64 {
		d := math.Inf(1)
		for _, part := range parts {
			d = min(d, part(x, y))
		}
		return d
	}
}

func (f sdf) grown(by float64) sdf { return func(x, y float64) float64 { return f(x, y) - by } }

func (f sdf) without(holes ...sdf) sdf {
	hole := union(holes...)
	return func(x, y float64) float64 { return max(f(x, y), -hole(x, y)) }
}

func (f sdf) moved(dx, dy float64) sdf {
	return func(x, y float64) float64 { return f(x-dx, y-dy) }
}

// outlined returns a stroke along f's edge.
func (f sdf) outlined(width float64) sdf {
	return func(x, y float64) float64 { return math.Abs(f(x, y)) - width/2 }
}

func disc(cx, cy, radius float64) sdf {
	return func(x, y float64) float64 { return math.Hypot(x-cx, y-cy) - radius }
}

// squaredToSegment returns the square of the distance from (x, y) to the segment from a to b.
func squaredToSegment(x, y, ax, ay, bx, by float64) float64 {
	x, y = x-ax, y-ay
	bx, by = bx-ax, by-ay
	along := (x*bx + y*by) / (bx*bx + by*by)
	if along > 1 {
		x, y = x-bx, y-by
	} else if along > 0 {
		x, y = x-bx*along, y-by*along
	}
	return x*x + y*y
}

// stroke is a line with round ends through the points x0, y0, x1, y1, ...
func stroke(width float64, xy ...float64) sdf {
	return func(x, y float64) float64 {
		least := math.Inf(1)
		for i := 0; i+3 < len(xy); i += 2 {
			least = min(least, squaredToSegment(x, y, xy[i], xy[i+1], xy[i+2], xy[i+3]))
		}
		return math.Sqrt(least) - width/2
	}
}

// polygon is the area within the points x0, y0, x1, y1, ...
func polygon(xy ...float64) sdf {
	return func(x, y float64) float64 {
		least, sign := math.Inf(1), 1.0
		ax, ay := xy[len(xy)-2], xy[len(xy)-1]
		for i := 0; i < len(xy); i += 2 {
			bx, by := xy[i], xy[i+1]
			least = min(least, squaredToSegment(x, y, ax, ay, bx, by))
			if (ay > y) != (by > y) && x < ax+(y-ay)/(by-ay)*(bx-ax) {
				sign = -sign
			}
			ax, ay = bx, by
		}
		return sign * math.Sqrt(least)
	}
}

func block(x, y, w, h float64) sdf { return polygon(x, y, x+w, y, x+w, y+h, x, y+h) }

// bake paints a picture whose width spans the given units. paint is told the size of a pixel in those.
func bake(width, height int, units float64, paint func(x, y, pixel float64) Colour) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	pixel := units / float64(width)
	for y := range height {
		for x := range width {
			picture.Set(x, y, paint((float64(x)+0.5)*pixel, (float64(y)+0.5)*pixel, pixel))
		}
	}
	return picture
}

// coverage returns how much of a pixel at distance d from an edge is inside.
func coverage(d, pixel float64) float64 { return clamp(0.5-d/pixel, 0, 1) }

type bakeKey struct {
	name  Icon
	width int
}

// showBaked paints a picture pixel for pixel, baking it on first use at this width.
func (u *UI) showBaked(r Rect, name Icon, tint Colour, paint func(width int) *image.RGBA) {
	key := bakeKey{name, max(1, int(math.Round(r.W*u.scale)))}
	picture := u.baked[key]
	if picture == nil {
		picture = ebiten.NewImageFromImage(paint(key.width))
		u.baked[key] = picture
	}
	at, size := u.snap(r), picture.Bounds().Size()
	u.painter.picture(picture, Rect{at.X, at.Y, float64(size.X), float64(size.Y)}, tint)
}
