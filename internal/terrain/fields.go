package terrain

import (
	"image"

	"github.com/ackack-rts/ackack/internal/f32"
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
	// Shape holds the slope to the east and to the south, the distance into
	// cliffs, and the height above the middle of the cliff's face. Away from
	// cliffs, that height is above the plain instead, and divided by RampScale.
	Shape *image.RGBA
	// Cover holds the distances into wet ground, deep water, rock and forest.
	Cover *image.RGBA
	// Tone holds how bare the ground is, the blend from the Low colour to the High,
	// half the light that falls on it, and the distance into the shadows of cliffs.
	Tone *image.RGBA

	m             *grid.Map
	seed          uint32
	width, height int // with the margin

	// Dropped once the fields are baked.
	cliff, wet, rock, forest plane
	level                    plane // in cells
	open                     plane // the level, smoothed without crossing cliffs
	around                   plane // the mean level of the neighbourhood
	worn                     plane
	floor                    float32 // the level of the plain
}

// NewFields returns blank fields for a map, and the steps that bake them.
// The steps are short, and must run in order.
func NewFields(m *grid.Map) (*Fields, []func()) {
	f := &Fields{m: m, width: int(m.Width) + 2*Margin, height: int(m.Height) + 2*Margin}
	for _, letter := range m.Name {
		f.seed = hash(int(letter), 0, f.seed)
	}
	bounds := image.Rect(0, 0, f.width, f.height)
	f.Shape, f.Cover, f.Tone = image.NewRGBA(bounds), image.NewRGBA(bounds), image.NewRGBA(bounds)
	steps := []func(){
		func() { f.cliff = f.outline(f.Shape, 2, grid.Cliff, grid.Cliff) },
		func() { f.wet = f.outline(f.Cover, 0, grid.Shallows, grid.Water) },
		func() { f.outline(f.Cover, 1, grid.Water, grid.Water) },
		func() { f.rock = f.outline(f.Cover, 2, grid.Rock, grid.Rock) },
		func() { f.forest = f.outline(f.Cover, 3, grid.Forest, grid.Forest) },
		f.raiseCliffs, f.shapeCliffs, f.castShadows, f.smoothOpenGround, f.findPlain, f.wearGround,
	}
	const band = 32
	for top := 0; top < f.height; top += band {
		steps = append(steps, func() { f.tint(top, min(top+band, f.height)) })
	}
	return f, append(steps, func() {
		*f = Fields{Shape: f.Shape, Cover: f.Cover, Tone: f.Tone, m: m, seed: f.seed, width: f.width, height: f.height}
	})
}

// index returns the map's cell for a pixel of the fields. The margin repeats the edge.
func (f *Fields) index(x, y int) int {
	return max(0, min(y-Margin, int(f.m.Height)-1))*int(f.m.Width) + max(0, min(x-Margin, int(f.m.Width)-1))
}

func (f *Fields) isCliff(x, y int) bool { return f.m.Terrain[f.index(x, y)] == grid.Cliff }

func (f *Fields) plane(value func(x, y int) float32) plane { return newPlane(f.width, f.height, value) }

// store writes 0.5 + value×scale to one channel.
func store(img *image.RGBA, channel int, p plane, scale float32) {
	for i, value := range p.values {
		img.Pix[4*i+channel] = toByte(0.5 + value*scale)
	}
}

// outline stores and returns the distance into the cells of two kinds of terrain.
func (f *Fields) outline(img *image.RGBA, channel int, one, other grid.Terrain) plane {
	p := border(f.width, f.height, func(x, y int) bool {
		t := f.m.Terrain[f.index(x, y)]
		return t == one || t == other
	})
	store(img, channel, p, 0.5/Reach)
	return p
}

// extremes returns the lowest and the highest level within three cells.
func (f *Fields) extremes() (low, high plane) {
	low = f.level.filter(3, func(a, b, c float32) float32 { return f32.Clamp(f32.Clamp(a, 0, b), 0, c) })
	high = f.level.filter(3, func(a, b, c float32) float32 { return f32.Clamp(f32.Clamp(a, b, 99), c, 99) })
	return low, high
}

// raiseCliffs reads the levels. Where cliff cells part no two levels, it heaps
// them up into a ridge, so that they still look like an obstacle.
func (f *Fields) raiseCliffs() {
	const step = float32(grid.LevelHeight) / float32(fixed.Cell)
	f.level = f.plane(func(x, y int) float32 { return float32(f.m.Levels[f.index(x, y)]) * step })
	low, high := f.extremes()
	for i, depth := range f.cliff.values {
		if depth > 0 {
			flat := f32.Ease(high.values[i]-low.values[i], 0.9, 0.3)
			f.level.values[i] += flat * 0.6 * f32.Clamp(depth+0.6, 0, 4)
		}
	}
}

func (f *Fields) shapeCliffs() {
	low, high := f.extremes()
	middle := f.plane(func(x, y int) float32 { return (low.at(x, y) + high.at(x, y)) / 2 }).blurred(1)
	smooth := f.level.blurred(1)
	store(f.Shape, 0, f.plane(func(x, y int) float32 { return (smooth.at(x+1, y) - smooth.at(x-1, y)) / 2 }), 0.25)
	store(f.Shape, 1, f.plane(func(x, y int) float32 { return (smooth.at(x, y+1) - smooth.at(x, y-1)) / 2 }), 0.25)
	store(f.Shape, 3, f.plane(func(x, y int) float32 { return smooth.at(x, y) - middle.at(x, y) }), 0.25)
}

func (f *Fields) castShadows() {
	shadow := border(f.width, f.height, func(x, y int) bool {
		rise := max(f.level.at(x-1, y-1), f.level.at(x-2, y-2)) - f.level.at(x, y)
		if f.isCliff(x, y) || f.isCliff(x-1, y-1) {
			return rise > 0.3
		}
		return f.isCliff(x-2, y-2) && f.level.at(x-4, y-4)-f.level.at(x, y) > 0.9
	})
	store(f.Tone, 3, shadow, 0.5/Reach)
}

// smoothOpenGround takes the steps out of the levels, which would show as contour lines.
func (f *Fields) smoothOpenGround() {
	f.open = f.level
	for range 3 {
		f.open = f.plane(func(x, y int) float32 {
			return (f.beside(x, y, -1, 0) + f.beside(x, y, 1, 0) + f.beside(x, y, 0, -1) + f.beside(x, y, 0, 1) + f.open.at(x, y)) / 5
		})
	}
	f.around = f.level.blurred(6)
}

// findPlain finds the level that a fifth of the open ground lies below.
func (f *Fields) findPlain() {
	var cells [256]int
	for i, level := range f.m.Levels {
		if f.m.Terrain[i] == grid.Ground {
			cells[level]++
		}
	}
	left := 0
	for _, n := range cells {
		left += n
	}
	left /= 5
	for level := 0; left > 0; level++ {
		left -= cells[level]
		f.floor = float32(level) * float32(grid.LevelHeight) / float32(fixed.Cell)
	}
}

// beside returns the level of a neighbour, or that of the cell itself where a cliff is in the way.
func (f *Fields) beside(x, y, dx, dy int) float32 {
	if f.cliff.at(x+dx, y+dy) > 0 || f.cliff.at(x, y) > 0 {
		return f.open.at(x, y)
	}
	return f.open.at(x+dx, y+dy)
}

// wearGround bares the ground around mass spots.
func (f *Fields) wearGround() {
	f.worn = f.plane(func(_, _ int) float32 { return 0 })
	const radius = Margin - 1
	for _, spot := range f.m.Spots {
		c := grid.CellAt(f.m.Clamp(spot))
		for dy := -radius; dy < radius; dy++ {
			for dx := -radius; dx < radius; dx++ {
				i := (int(c.Y)+Margin+dy)*f.width + int(c.X) + Margin + dx
				f.worn.values[i] = max(f.worn.values[i], f32.Ease(f32.Hypot(float32(dx)+0.5, float32(dy)+0.5), radius, 0.8))
			}
		}
	}
}

// tint fills some rows with the look of open ground.
func (f *Fields) tint(top, bottom int) {
	for y := top; y < bottom; y++ {
		for x := range f.width {
			i, px, py := y*f.width+x, float32(x), float32(y)
			east := (f.beside(x, y, 1, 0) - f.beside(x, y, -1, 0)) / 2
			south := (f.beside(x, y, 0, 1) - f.beside(x, y, 0, -1)) / 2
			ramp := f32.Ease(f32.Hypot(east, south), 0.07, 0.15)
			altitude := f32.Clamp((f.level.values[i]-f.floor)/1.5, -0.4, 1.6)
			hollow := f32.Clamp(f.around.values[i]-f.level.values[i], -0.15, 0.55)
			if f.cliff.values[i] < -1.1 {
				shape := f.Shape.Pix[4*i:]
				shape[0], shape[1] = toByte(0.5+east/4), toByte(0.5+south/4)
				shape[3] = toByte(0.5 + (f.open.values[i]-f.floor-0.75)/RampScale/4)
			}

			// Swells too low to matter to play keep a plain from looking like a table.
			swell := Clouds((px+0.5)/13, (py+0.5)/13, 3, f.seed) - Clouds((px-0.5)/13, (py-0.5)/13, 3, f.seed)
			light := 1 + f32.Clamp((east+south)*1.3, -0.22, 0.12) + 0.5*swell + 0.21*altitude - 0.03 - 0.42*hollow

			damp := f32.Ease(f.wet.values[i], -7, 0) + f32.Ease(f.forest.values[i], -5, 0)
			high := 0.36 + 0.5*Clouds(px/31, py/31, 4, f.seed+10) + 0.36*altitude - 0.2*damp

			scree := f32.Ease(f.cliff.values[i], -2.5, 0)*f32.Ease(hollow, 0, 0.2) + f32.Ease(f.rock.values[i], -2.5, 0.5)
			bare := 0.31 + 0.42*Clouds(px/19, py/19, 4, f.seed+20) - 0.1*damp
			bare = f32.Mix(bare, 0.72, f32.Clamp(0.6*scree+0.75*ramp+f.worn.values[i], 0, 1))

			f.Tone.Pix[4*i], f.Tone.Pix[4*i+1], f.Tone.Pix[4*i+2] = toByte(bare), toByte(high), toByte(light/2)
		}
	}
}

// sample is the four channels of a field at one place, each from 0 to 1.
type sample [4]float32

func (s sample) distance(channel int) float32 { return (s[channel] - 0.5) * 2 * Reach }

func (s sample) signed(channel int) float32 { return (s[channel] - 0.5) * 4 }

// sampleAt blends a field at a place on the map, in cells.
func sampleAt(img *image.RGBA, x, y float32) sample {
	x, y = x+Margin-0.5, y+Margin-0.5
	ix, iy := floor(x), floor(y)
	u, v := x-float32(ix), y-float32(iy)
	upper, lower := img.Pix[img.PixOffset(ix, iy):][:8], img.Pix[img.PixOffset(ix, iy+1):][:8]
	var s sample
	for c := range s {
		s[c] = f32.Mix(f32.Mix(float32(upper[c]), float32(upper[c+4]), u), f32.Mix(float32(lower[c]), float32(lower[c+4]), u), v) / 255
	}
	return s
}

// Wet reports whether any water shows within a rectangle of cells.
func (f *Fields) Wet(cells image.Rectangle) bool {
	cells = cells.Add(image.Pt(Margin, Margin)).Intersect(f.Cover.Rect)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if f.Cover.Pix[f.Cover.PixOffset(x, y)] > toByte(0.5-0.75/Reach) {
				return true
			}
		}
	}
	return false
}
