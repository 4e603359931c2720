package ground

import (
	"slices"

	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// fogStep is the most that a tile's light changes in a tick, out of 255.
const fogStep = 64

// fog turns the hard tiles of sight into light that is soft at its edges and changes gradually.
type fog struct {
	width, height int      // tiles, with one more on each side
	light         []uint8  // by tile
	target        []uint8  // where the light is heading
	across        []uint16 // scratch for the blur
	corners       []byte   // the light as a texture: each pixel holds that of four tiles

	sight   []uint64
	seat    order.Seat
	tick    fixed.Tick
	started bool
	settled bool
}

// newFog returns the fog of a map of so many cells. Until the first frame, all is in sight.
func newFog(width, height int32) *fog {
	f := &fog{width: int(width+1)/2 + 2, height: int(height+1)/2 + 2}
	tiles := f.width * f.height
	f.light, f.target = slices.Repeat([]uint8{255}, tiles), make([]uint8, tiles)
	f.across = make([]uint16, tiles)
	f.corners = slices.Repeat([]byte{255}, 4*tiles)
	return f
}

// advance moves the light a tick towards what the frame sees. It reports whether the light
// changed, and whether it jumped, as it does for another seat or a distant tick.
func (f *fog) advance(frame *view.Frame) (changed, jumped bool) {
	jumped = !f.started || frame.Seat != f.seat || frame.Tick <= f.tick || frame.Tick > f.tick+fixed.Second
	f.started = true
	f.seat, f.tick = frame.Seat, frame.Tick
	if jumped || !slices.Equal(f.sight, frame.Sight.Bits) {
		f.sight = append(f.sight[:0], frame.Sight.Bits...)
		f.settled = false
		f.setTarget(frame)
	}
	if f.settled {
		return false, false
	}
	step := fogStep
	if jumped {
		step = 255
	}
	f.settled = true
	for i, target := range f.target {
		if gap := int(target) - int(f.light[i]); gap != 0 {
			f.light[i] = uint8(int(f.light[i]) + max(-step, min(gap, step)))
			f.settled = false
			f.spread(i)
		}
	}
	return !f.settled, jumped
}

// spread writes a tile's light to the four pixels that have it as a corner.
func (f *fog) spread(i int) {
	for corner, pixel := range [...]int{i, i - 1, i - f.width, i - f.width - 1} {
		if pixel >= 0 {
			f.corners[4*pixel+corner] = f.light[i]
		}
	}
}

// setTarget sets the target to the frame's sight, blurred.
func (f *fog) setTarget(frame *view.Frame) {
	if frame.Seat == view.Everyone {
		for i := range f.target {
			f.target[i] = 255
		}
		return
	}
	sight := &frame.Sight
	for y := range f.height {
		row := int32(max(0, min(y-1, f.height-3)))
		seen := func(x int) uint16 {
			if sight.Tile(int32(min(x, f.width-3)), row) {
				return 1
			}
			return 0
		}
		left, here := seen(0), seen(0)
		for x := range f.width {
			right := seen(x)
			f.across[y*f.width+x] = 5*left + 6*here + 5*right
			left, here = here, right
		}
	}
	for y := range f.height {
		above, below := f.across[max(y-1, 0)*f.width:], f.across[min(y+1, f.height-1)*f.width:]
		for x, here := range f.across[y*f.width:][:f.width] {
			f.target[y*f.width+x] = uint8(min(255, 5*above[x]+6*here+5*below[x]))
		}
	}
}

// at returns the light at a place, as the shader blends it.
func (f *fog) at(p camera.Place) float32 {
	tile := camera.Cells(view.Tile)
	x, y := max(0, min(p.X/tile+0.5, float64(f.width)-1.001)), max(0, min(p.Y/tile+0.5, float64(f.height)-1.001))
	c := f.corners[4*(int(y)*f.width+int(x)):]
	u, v := float32(x-float64(int(x))), float32(y-float64(int(y)))
	light := ((float32(c[0])*(1-u)+float32(c[1])*u)*(1-v) + (float32(c[2])*(1-u)+float32(c[3])*u)*v) / 255
	return f32.Ease(light-0.15, 0, 0.7)
}
