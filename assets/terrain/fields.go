package terrain

import (
	"context"
	"image"

	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/assets/mipmap"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// Margin is the number of cells by which the fields reach beyond each edge of the map.
const Margin = 4

// RampScale lets the height of open ground fit the range of a field.
const RampScale = 2

// Fields describe a map in one pixel per cell, to be blended by a quadratic spline.
//
// A distance is to the outline of a region, positive inside it, and stored as
// 0.5 + cells/(2×Reach). Other signed values are stored as 0.5 + value/4.
type Fields struct {
	Shape, Cover, Tone *image.RGBA

	m    *grid.Map
	seed uint32
}

// channel is red, green, blue or alpha in a field. The ground's shaders read them in this order.
type channel int

// The channels of Shape.
const (
	eastSlope channel = iota
	southSlope
	intoCliff
	// faceHeight is above the middle of a cliff's face. Away from cliffs it
	// is above the plain instead, and divided by RampScale.
	faceHeight
)

// The channels of Cover.
const (
	intoWet channel = iota
	intoDeep
	intoRock
	intoForest
)

// The channels of Tone.
const (
	bareness   channel = iota
	highness           // the blend from the Low colour to the High
	halfLight          // half the light that falls there
	intoShadow         // of cliffs
)

// sample is the four channels of a field at one place, each from 0 to 1.
type sample [4]float32

func (s sample) distance(c channel) float32 { return (s[c] - 0.5) * 2 * Reach }

func (s sample) signed(c channel) float32 { return (s[c] - 0.5) * 4 }

// sampleAt blends a field at a place on the map, in cells.
func sampleAt(img *image.RGBA, x, y float32) sample {
	x, y = x+Margin-0.5, y+Margin-0.5
	ix, iy := floor(x), floor(y)
	u, v := x-float32(ix), y-float32(iy)
	upper, lower := img.Pix[img.PixOffset(ix, iy):][:8], img.Pix[img.PixOffset(ix, iy+1):][:8]
	var s sample
	for c := range s {
		above := f32.Mix(float32(upper[c]), float32(upper[c+4]), u)
		below := f32.Mix(float32(lower[c]), float32(lower[c+4]), u)
		s[c] = f32.Mix(above, below, v) / 255
	}
	return s
}

// Wet reports whether any water shows within a rectangle of cells.
func (f *Fields) Wet(cells image.Rectangle) bool {
	cells = cells.Add(image.Pt(Margin, Margin)).Intersect(f.Cover.Rect)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if f.Cover.Pix[f.Cover.PixOffset(x, y)+int(intoWet)] > f32.Byte(0.5-0.75/Reach) {
				return true
			}
		}
	}
	return false
}

// baker is fields in the making, with the planes that its passes hand on to each other.
type baker struct {
	*Fields
	width, height int // with the margin

	cliff, wet, rock, forest plane
	level                    plane // in cells
	open                     plane // the level, smoothed without crossing cliffs
	around                   plane // the mean level of the neighbourhood
	worn                     plane
	floor                    float32 // the level of the plain
}

// Ground is all that is baked to draw a map.
type Ground struct {
	Fields  *Fields
	Scenery *image.RGBA // with its mipmaps
	Lattice *image.RGBA
}

// Bake makes the ground of a map. It reports the share that is done as it goes, and fails only if ctx ends.
func Bake(ctx context.Context, m *grid.Map, progress func(float64)) (Ground, error) {
	// The scenery takes about as long as the fields of a map of 400 cells.
	cells := float64(len(m.Terrain))
	share := cells / (cells + 400*400)
	fields := bakeFields(m, func(done float64) { progress(share * done) })
	if err := ctx.Err(); err != nil {
		return Ground{}, err
	}
	scenery := bakeScenery(m.Palette, func(done float64) { progress(share + (1-share)*done) })
	return Ground{fields, mipmap.Build(scenery), lattice()}, ctx.Err()
}

func bakeFields(m *grid.Map, progress func(float64)) *Fields {
	bounds := image.Rect(0, 0, int(m.Width)+2*Margin, int(m.Height)+2*Margin)
	f := &Fields{Shape: image.NewRGBA(bounds), Cover: image.NewRGBA(bounds), Tone: image.NewRGBA(bounds), m: m}
	for _, letter := range m.Name {
		f.seed = f32.Hash(int(letter), 0, f.seed)
	}
	b := &baker{Fields: f, width: bounds.Dx(), height: bounds.Dy()}
	b.cliff = b.outline(f.Shape, intoCliff, grid.Cliff, grid.Cliff)
	b.wet = b.outline(f.Cover, intoWet, grid.Shallows, grid.Water)
	b.outline(f.Cover, intoDeep, grid.Water, grid.Water)
	b.rock = b.outline(f.Cover, intoRock, grid.Rock, grid.Rock)
	b.forest = b.outline(f.Cover, intoForest, grid.Forest, grid.Forest)
	progress(0.3)
	b.raiseCliffs()
	b.shapeCliffs()
	b.castShadows()
	b.smoothOpenGround()
	b.findPlain()
	b.wearGround()
	progress(0.7)
	for y := range b.height {
		b.tint(y)
	}
	return f
}

// index returns the map's cell for a pixel of the fields. The margin repeats the edge.
func (b *baker) index(x, y int) int {
	return max(0, min(y-Margin, int(b.m.Height)-1))*int(b.m.Width) + max(0, min(x-Margin, int(b.m.Width)-1))
}

func (b *baker) isCliff(x, y int) bool { return b.m.Terrain[b.index(x, y)] == grid.Cliff }

func (b *baker) plane(value func(x, y int) float32) plane { return newPlane(b.width, b.height, value) }

// store writes 0.5 + value×scale to one channel.
func store(img *image.RGBA, c channel, p plane, scale float32) {
	for i, value := range p.values {
		img.Pix[4*i+int(c)] = f32.Byte(0.5 + value*scale)
	}
}

// outline stores and returns the distance into the cells of two kinds of terrain.
func (b *baker) outline(img *image.RGBA, c channel, one, other grid.Terrain) plane {
	p := border(b.width, b.height, func(x, y int) bool {
		t := b.m.Terrain[b.index(x, y)]
		return t == one || t == other
	})
	store(img, c, p, 0.5/Reach)
	return p
}

// extremes returns the lowest and the highest level within three cells.
func (b *baker) extremes() (low, high plane) {
	low = b.level.filter(3, func(p, q, r float32) float32 { return f32.Clamp(f32.Clamp(p, 0, q), 0, r) })
	high = b.level.filter(3, func(p, q, r float32) float32 { return f32.Clamp(f32.Clamp(p, q, 99), r, 99) })
	return low, high
}

// raiseCliffs reads the levels. Where cliff cells part no two levels, it heaps
// them up into a ridge, so that they still look like an obstacle.
func (b *baker) raiseCliffs() {
	const step = float32(grid.LevelHeight) / float32(fixed.Cell)
	b.level = b.plane(func(x, y int) float32 { return float32(b.m.Levels[b.index(x, y)]) * step })
	low, high := b.extremes()
	for i, depth := range b.cliff.values {
		if depth > 0 {
			flat := f32.Ease(high.values[i]-low.values[i], 0.9, 0.3)
			b.level.values[i] += flat * 0.6 * f32.Clamp(depth+0.6, 0, 4)
		}
	}
}

func (b *baker) shapeCliffs() {
	low, high := b.extremes()
	middle := b.plane(func(x, y int) float32 { return (low.at(x, y) + high.at(x, y)) / 2 }).blurred(1)
	smooth := b.level.blurred(1)
	slope := func(dx, dy int) plane {
		return b.plane(func(x, y int) float32 { return (smooth.at(x+dx, y+dy) - smooth.at(x-dx, y-dy)) / 2 })
	}
	store(b.Shape, eastSlope, slope(1, 0), 0.25)
	store(b.Shape, southSlope, slope(0, 1), 0.25)
	store(b.Shape, faceHeight, b.plane(func(x, y int) float32 { return smooth.at(x, y) - middle.at(x, y) }), 0.25)
}

func (b *baker) castShadows() {
	shadow := border(b.width, b.height, func(x, y int) bool {
		rise := max(b.level.at(x-1, y-1), b.level.at(x-2, y-2)) - b.level.at(x, y)
		if b.isCliff(x, y) || b.isCliff(x-1, y-1) {
			return rise > 0.3
		}
		return b.isCliff(x-2, y-2) && b.level.at(x-4, y-4)-b.level.at(x, y) > 0.9
	})
	store(b.Tone, intoShadow, shadow, 0.5/Reach)
}

// smoothOpenGround takes the steps out of the levels, which would show as contour lines.
func (b *baker) smoothOpenGround() {
	b.open = b.level
	for range 3 {
		b.open = b.plane(func(x, y int) float32 {
			around := b.beside(x, y, -1, 0) + b.beside(x, y, 1, 0) + b.beside(x, y, 0, -1) + b.beside(x, y, 0, 1)
			return (around + b.open.at(x, y)) / 5
		})
	}
	b.around = b.level.blurred(6)
}

// findPlain finds the level that a fifth of the open ground lies below.
func (b *baker) findPlain() {
	var cells [256]int
	left := 0
	for i, level := range b.m.Levels {
		if b.m.Terrain[i] == grid.Ground {
			cells[level]++
			left++
		}
	}
	left /= 5
	for level := 0; left > 0; level++ {
		left -= cells[level]
		b.floor = float32(level) * float32(grid.LevelHeight) / float32(fixed.Cell)
	}
}

// beside returns the level of a neighbour, or that of the cell itself where a cliff is in the way.
func (b *baker) beside(x, y, dx, dy int) float32 {
	if b.cliff.at(x+dx, y+dy) > 0 || b.cliff.at(x, y) > 0 {
		return b.open.at(x, y)
	}
	return b.open.at(x+dx, y+dy)
}

// wearGround bares the ground around mass spots.
func (b *baker) wearGround() {
	b.worn = b.plane(func(_, _ int) float32 { return 0 })
	const radius = Margin - 1
	for _, spot := range b.m.Spots {
		c := grid.CellAt(b.m.Clamp(spot))
		for dy := -radius; dy < radius; dy++ {
			for dx := -radius; dx < radius; dx++ {
				i := (int(c.Y)+Margin+dy)*b.width + int(c.X) + Margin + dx
				b.worn.values[i] = max(b.worn.values[i], f32.Ease(f32.Hypot(float32(dx)+0.5, float32(dy)+0.5), radius, 0.8))
			}
		}
	}
}

// tint fills a row with the look of open ground.
func (b *baker) tint(y int) {
	for x := range b.width {
		i := y*b.width + x
		px, py := float32(x), float32(y)
		east := (b.beside(x, y, 1, 0) - b.beside(x, y, -1, 0)) / 2
		south := (b.beside(x, y, 0, 1) - b.beside(x, y, 0, -1)) / 2
		ramp := f32.Ease(f32.Hypot(east, south), 0.07, 0.15)
		altitude := f32.Clamp((b.level.values[i]-b.floor)/1.5, -0.4, 1.6)
		hollow := f32.Clamp(b.around.values[i]-b.level.values[i], -0.15, 0.55)
		if b.cliff.values[i] < -1.1 {
			shape := b.Shape.Pix[4*i:]
			shape[eastSlope], shape[southSlope] = f32.Byte(0.5+east/4), f32.Byte(0.5+south/4)
			shape[faceHeight] = f32.Byte(0.5 + (b.open.values[i]-b.floor-0.75)/RampScale/4)
		}

		// Swells too low to matter to play keep a plain from looking like a table.
		swell := Clouds((px+0.5)/13, (py+0.5)/13, 3, b.seed) - Clouds((px-0.5)/13, (py-0.5)/13, 3, b.seed)
		light := 1 + f32.Clamp((east+south)*1.3, -0.22, 0.12) + 0.5*swell + 0.21*altitude - 0.03 - 0.42*hollow

		damp := f32.Ease(b.wet.values[i], -7, 0) + f32.Ease(b.forest.values[i], -5, 0)
		high := 0.36 + 0.5*Clouds(px/31, py/31, 4, b.seed+10) + 0.36*altitude - 0.2*damp

		scree := f32.Ease(b.cliff.values[i], -2.5, 0)*f32.Ease(hollow, 0, 0.2) + f32.Ease(b.rock.values[i], -2.5, 0.5)
		bare := 0.31 + 0.42*Clouds(px/19, py/19, 4, b.seed+20) - 0.1*damp
		bare = f32.Mix(bare, 0.72, f32.Clamp(0.6*scree+0.75*ramp+b.worn.values[i], 0, 1))

		tone := b.Tone.Pix[4*i:]
		tone[bareness], tone[highness] = f32.Byte(bare), f32.Byte(high)
		tone[halfLight] = f32.Byte(light / 2)
	}
}
