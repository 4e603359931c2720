package ground

import (
	"image"
	"math"

	"github.com/ackack-rts/ackack/render/camera"
)

const (
	atlasSide = 4096 // of the texture that holds the tiles, in pixels
	slotSide  = 256
	slots     = (atlasSide / slotSide) * (atlasSide / slotSide)
	tileSide  = slotSide - 2 // a slot has a pixel to spare on each side, to blend with

	// The finest level has so many pixels to a cell, and each further one half as many.
	finestScale = 160.0
	levels      = 9

	// maxTiles may be on the screen. The other slots hold what stands in for them.
	maxTiles = slots * 5 / 8
	// paintsPerFrame spreads the work after a zoom or a jump over a few frames.
	paintsPerFrame = 10
	// fallbackLevels is how many levels coarser a tile may be shown while it waits to be painted.
	fallbackLevels = 2
)

// tile is a square of the map at one level of detail.
type tile struct{ level, x, y int }

// scale returns the tile's pixels per cell.
func (t tile) scale() float64 { return math.Ldexp(finestScale, -t.level) }

func (t tile) area() area {
	side := tileSide / t.scale()
	return rect(float64(t.x)*side, float64(t.y)*side, float64(t.x+1)*side, float64(t.y+1)*side)
}

// above returns the tile that holds t, so many levels coarser.
func (t tile) above(n int) tile { return tile{t.level + n, t.x >> n, t.y >> n} }

// slot is a place for a tile in the tile atlas.
type slot struct {
	tile   tile
	bounds image.Rectangle
	shown  int // the last frame that needed it; 0 while it is free
	wet    bool
}

// piece is an area of the screen's ground, and the slot to take it from.
type piece struct {
	area area
	from *slot
}

// cache decides which tiles to keep, to paint and to show.
type cache struct {
	slots [slots]slot
	held  map[tile]*slot
	frame int

	// The plan for a frame: paint these, then show those.
	paint []*slot
	show  []piece
}

func newCache() *cache {
	c := &cache{held: make(map[tile]*slot, slots)}
	for i := range c.slots {
		x, y := i*slotSide%atlasSide, i*slotSide/atlasSide*slotSide
		c.slots[i].bounds = image.Rect(x, y, x+slotSide, y+slotSide)
	}
	return c
}

// levelFor returns the coarsest level that is still sharp at a scale, unless an area needs too many of its tiles.
func levelFor(a area, scale float64) (int, image.Rectangle) {
	for t := (tile{}); ; t.level++ {
		tiles := a.squares(tileSide / t.scale())
		if t.level == levels-1 || t.scale() < 1.9*scale && tiles.Dx()*tiles.Dy() <= maxTiles {
			return t.level, tiles
		}
	}
}

// plan fills paint and show, so that an area is covered exactly once.
func (c *cache) plan(a area, scale float64) {
	c.frame++
	c.paint, c.show = c.paint[:0], c.show[:0]
	if a.empty() {
		return
	}
	level, tiles := levelFor(a, scale)
	count := tiles.Dx() * tiles.Dy()
	nth := func(i int) tile { return tile{level, tiles.Min.X + i%tiles.Dx(), tiles.Min.Y + i/tiles.Dx()} }
	// Mark what is held first, or it might have to make room for its neighbours.
	for i := range count {
		c.find(nth(i))
	}
	// From the middle row outwards, since that is where the eye rests.
	for i := range count {
		t := nth((count-1)/2 + (i+1)/2*(i%2*2-1))
		from := c.find(t)
		if from == nil && len(c.paint) < paintsPerFrame {
			from = c.claim(t)
		}
		if from != nil {
			c.show = append(c.show, piece{t.area().intersect(a), from})
			continue
		}
		for quarter := range 4 {
			c.fillIn(tile{level - 1, 2*t.x + quarter%2, 2*t.y + quarter/2}, a)
		}
	}
}

// fillIn shows a quarter of a tile that has to wait: from the finer tile if that is held, or else from a coarser.
func (c *cache) fillIn(finer tile, visible area) {
	a := finer.area().intersect(visible)
	if a.empty() {
		return
	}
	for up := range fallbackLevels + 2 {
		// Finer tiles could fill the tile atlas, and leave no slot to claim.
		if up == 0 && len(c.show) >= slots/4 {
			continue
		}
		if from := c.find(finer.above(up)); from != nil {
			c.show = append(c.show, piece{a, from})
			return
		}
	}
	c.show = append(c.show, piece{a, c.claim(finer.above(fallbackLevels + 1))})
}

func (c *cache) find(t tile) *slot {
	s := c.held[t]
	if s != nil {
		s.shown = c.frame
	}
	return s
}

// claim gives a tile the slot that has gone unused the longest, and plans to paint it.
func (c *cache) claim(t tile) *slot {
	oldest := &c.slots[0]
	for i := range c.slots {
		if c.slots[i].shown < oldest.shown {
			oldest = &c.slots[i]
		}
	}
	if oldest.shown > 0 {
		delete(c.held, oldest.tile)
	}
	oldest.tile = t
	oldest.shown = c.frame
	c.held[t] = oldest
	c.paint = append(c.paint, oldest)
	return oldest
}

// area is a rectangle of the map, in cells.
type area struct{ low, high camera.Place }

func rect(x0, y0, x1, y1 float64) area {
	return area{camera.Place{X: x0, Y: y0}, camera.Place{X: x1, Y: y1}}
}

func (a area) intersect(o area) area {
	return rect(max(a.low.X, o.low.X), max(a.low.Y, o.low.Y), min(a.high.X, o.high.X), min(a.high.Y, o.high.Y))
}

// corners returns them in the order of a quad's.
func (a area) corners() [4]camera.Place {
	return [...]camera.Place{a.low, {X: a.high.X, Y: a.low.Y}, {X: a.low.X, Y: a.high.Y}, a.high}
}

func (a area) empty() bool { return a.low.X >= a.high.X || a.low.Y >= a.high.Y }

func (a area) grow(by float64) area { return rect(a.low.X-by, a.low.Y-by, a.high.X+by, a.high.Y+by) }

// squares returns the squares of the given side that the area touches.
func (a area) squares(side float64) image.Rectangle {
	left, top := int(math.Floor(a.low.X/side)), int(math.Floor(a.low.Y/side))
	return image.Rect(left, top, int(math.Ceil(a.high.X/side)), int(math.Ceil(a.high.Y/side)))
}
