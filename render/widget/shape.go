package widget

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// Corners are given as one number: a radius, or if negative a bevel at the top left and bottom right.
const (
	corner      = 3
	panelCorner = -10
)

// box is one shape for the shader, in pixels.
type box struct {
	at           Rect
	corner, edge float64
	along        Point     // the unit vector of its width
	colours      [4]Colour // at the corners, in reading order
}

func (u *UI) add(b box) {
	margin := 1 + max(-b.edge, 0)
	centre := b.at.Middle()
	for i, colour := range b.colours {
		x, y := (b.at.W/2+margin)*float64(i%2*2-1), (b.at.H/2+margin)*float64(i/2*2-1)
		v := ebiten.Vertex{
			DstX: float32(centre.X + x*b.along.X - y*b.along.Y), SrcX: float32(x),
			DstY: float32(centre.Y + x*b.along.Y + y*b.along.X), SrcY: float32(y),
			Custom0: float32(b.at.W / 2), Custom1: float32(b.at.H / 2),
			Custom2: float32(min(b.corner, b.at.W/2, b.at.H/2)), Custom3: float32(b.edge),
		}
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = colour.premultiplied()
		u.painter.vertices = append(u.painter.vertices, v)
	}
}

// snap returns r in whole pixels, which keeps edges crisp and hairlines visible.
func (u *UI) snap(r Rect) Rect {
	x, y := math.Round(r.X*u.scale), math.Round(r.Y*u.scale)
	return Rect{x, y, max(1, math.Round(r.Right()*u.scale)-x), max(1, math.Round(r.Bottom()*u.scale)-y)}
}

func (u *UI) upright(r Rect, corner, edge float64, colours [4]Colour) {
	if r.W > 0 && r.H > 0 {
		u.add(box{u.snap(r), corner * u.scale, edge, Point{1, 0}, colours})
	}
}

// Fill paints r. corner is a radius, or if negative the size of two bevels.
func (u *UI) Fill(r Rect, corner float64, c Colour) { u.Shade(r, corner, c, c) }

// Shade fills r with a gradient from top to bottom.
func (u *UI) Shade(r Rect, corner float64, top, bottom Colour) {
	u.upright(r, corner, 0, [4]Colour{top, top, bottom, bottom})
}

// Sweep fills r with a gradient from left to right.
func (u *UI) Sweep(r Rect, left, right Colour) {
	u.upright(r, 0, 0, [4]Colour{left, right, left, right})
}

// Outline strokes the inside of r's edge.
func (u *UI) Outline(r Rect, corner, width float64, c Colour) {
	u.upright(r, corner, max(1, math.Round(width*u.scale)), [4]Colour{c, c, c, c})
}

// Halo paints r blurred by the given distance: a shadow or a glow.
func (u *UI) Halo(r Rect, blur float64, c Colour) {
	u.upright(r, blur, -blur*u.scale, [4]Colour{c, c, c, c})
}

// Disc paints a full circle. Unlike a box it may lie between pixels, so it moves smoothly.
func (u *UI) Disc(at Point, radius float64, c Colour) { u.Ring(at, radius, 0, c) }

// Ring strokes the inside of a circle's edge.
func (u *UI) Ring(at Point, radius, width float64, c Colour) {
	area := Point{at.X * u.scale, at.Y * u.scale}.Around(2 * radius * u.scale)
	u.add(box{area, area.W, width * u.scale, Point{1, 0}, [4]Colour{c, c, c, c}})
}

// Line paints a line with round ends.
func (u *UI) Line(from, to Point, width float64, c Colour) {
	angle, length := math.Atan2(to.Y-from.Y, to.X-from.X), math.Hypot(to.X-from.X, to.Y-from.Y)
	centre := Rect{X: (from.X + to.X) / 2 * u.scale, Y: (from.Y + to.Y) / 2 * u.scale}
	area := centre.Centred((length+width)*u.scale, width*u.scale)
	u.add(box{area, area.H, 0, Point{math.Cos(angle), math.Sin(angle)}, [4]Colour{c, c, c, c}})
}

// Picture stretches a picture over r, multiplied by tint.
func (u *UI) Picture(r Rect, picture *ebiten.Image, tint Colour) {
	u.painter.picture(picture, u.snap(r), tint)
}

// Raise puts what follows above the text described so far, which otherwise stays on top.
func (u *UI) Raise() { u.painter.raise() }

// Panel paints the plate that controls and text stand on. No click passes through it.
func (u *UI) Panel(r Rect) {
	u.addSurface(controlID{}, u.clipped(r))
	u.Halo(r.Inset(-4, -4).Moved(0, 3), 14, Night.Fade(0.6))
	u.Shade(r, panelCorner, Surface.Mix(Raised, 0.35).Fade(0.97), Surface.Mix(Night, 0.25).Fade(0.97))
	low := Edge.Fade(0.55)
	u.upright(r, panelCorner, max(1, math.Floor(u.scale)), [4]Colour{Edge.Mix(Muted, 0.25), Edge, low, low})
}

// Recess paints a hollow in a panel.
func (u *UI) Recess(r Rect) {
	u.Fill(r, corner, Well.Fade(0.85))
	u.Outline(r, corner, 1, Edge.Fade(0.4))
}

// Bar paints a gauge that is filled to share, from 0 to 1.
func (u *UI) Bar(r Rect, share float64, c Colour) {
	u.Fill(r.Inset(-1, -1), 2, Night)
	u.Fill(r, 1, c.Mix(Night, 0.85))
	r.W *= clamp(share, 0, 1)
	u.Shade(r, 1, c.Mix(White, 0.15), c.Mix(Night, 0.3))
}

// Point is a place in the window, in points from its top left corner.
type Point struct{ X, Y float64 }

// Rect is an area of the window, in points. Screens are laid out by cutting strips off one.
type Rect struct{ X, Y, W, H float64 }

// Right returns the x of the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Middle returns the centre.
func (r Rect) Middle() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Contains reports whether p is in r.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.Right() && p.Y >= r.Y && p.Y < r.Bottom()
}

// Overlaps reports whether two rectangles share more than an edge.
func (r Rect) Overlaps(o Rect) bool {
	return r.X < o.Right() && o.X < r.Right() && r.Y < o.Bottom() && o.Y < r.Bottom()
}

// Inset returns r with x taken off the left and right, and y off the top and bottom.
func (r Rect) Inset(x, y float64) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

// Moved returns r shifted by x and y.
func (r Rect) Moved(x, y float64) Rect { return Rect{r.X + x, r.Y + y, r.W, r.H} }

// Centred returns a rectangle of the given size with the same centre.
func (r Rect) Centred(w, h float64) Rect { return r.Inset((r.W-w)/2, (r.H-h)/2) }

// Fitted returns the largest rectangle of the proportions w:h in the centre of r.
func (r Rect) Fitted(w, h float64) Rect {
	scale := min(r.W/w, r.H/h)
	return r.Centred(w*scale, h*scale)
}

// CutTop takes a strip of height h off the top and returns it. A further gap is dropped.
func (r *Rect) CutTop(h, gap float64) Rect {
	strip := Rect{r.X, r.Y, r.W, h}
	r.Y, r.H = r.Y+h+gap, r.H-h-gap
	return strip
}

// CutBottom is [Rect.CutTop] for the bottom.
func (r *Rect) CutBottom(h, gap float64) Rect {
	strip := Rect{r.X, r.Bottom() - h, r.W, h}
	r.H -= h + gap
	return strip
}

// CutLeft is [Rect.CutTop] for the left side.
func (r *Rect) CutLeft(w, gap float64) Rect {
	strip := Rect{r.X, r.Y, w, r.H}
	r.X, r.W = r.X+w+gap, r.W-w-gap
	return strip
}

// CutRight is [Rect.CutTop] for the right side.
func (r *Rect) CutRight(w, gap float64) Rect {
	strip := Rect{r.Right() - w, r.Y, w, r.H}
	r.W -= w + gap
	return strip
}

// Cell returns the i-th cell, in reading order, of a grid that fills r.
func (r Rect) Cell(i, columns, rows int, gap float64) Rect {
	w, h := (r.W+gap)/float64(columns), (r.H+gap)/float64(rows)
	return Rect{r.X + float64(i%columns)*w, r.Y + float64(i/columns)*h, w - gap, h - gap}
}

// Around returns the square of the given side whose centre is p.
func (p Point) Around(side float64) Rect { return Rect{p.X - side/2, p.Y - side/2, side, side} }

// sdf is a signed distance field: a shape given by the distance from its edge, negative inside.
// Icons and the logo are made of them, so they can be baked at any size.
// Its makers are not inlined: the icons call them hundreds of times, and each copy would add to the page.
type sdf func(x, y float64) float64

//go:noinline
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

//go:noinline
func (f sdf) without(holes ...sdf) sdf {
	hole := union(holes...)
	return func(x, y float64) float64 { return max(f(x, y), -hole(x, y)) }
}

func (f sdf) moved(dx, dy float64) sdf {
	return func(x, y float64) float64 { return f(x-dx, y-dy) }
}

// outlined returns a stroke along f's edge.
//
//go:noinline
func (f sdf) outlined(width float64) sdf {
	return func(x, y float64) float64 { return math.Abs(f(x, y)) - width/2 }
}

//go:noinline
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
//
//go:noinline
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
//
//go:noinline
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
