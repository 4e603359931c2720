package effects

import (
	"math"

	"github.com/ackack-rts/ackack/internal/art"
	"github.com/ackack-rts/ackack/internal/f32"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
)

const turn = 2 * math.Pi

// tick is the length of a tick in seconds.
const tick = 1 / float32(fixed.Second)

// vec is a place or a step on the map, in cells.
type vec struct{ x, y float32 }

func cells(d fixed.Dist) float32 { return float32(d) / float32(fixed.Cell) }

func vecOf(v fixed.Vec) vec { return vec{cells(v.X), cells(v.Y)} }

func towards(a fixed.Angle) vec { return vecOf(a.Vec(fixed.Cell)) }

func polar(angle, length float32) vec {
	return towards(fixed.Angle(int32(angle * (1 << 16) / turn))).times(length)
}

func (v vec) add(o vec) vec { return vec{v.x + o.x, v.y + o.y} }

func (v vec) sub(o vec) vec { return vec{v.x - o.x, v.y - o.y} }

func (v vec) times(f float32) vec { return vec{v.x * f, v.y * f} }

func (v vec) right() vec { return vec{-v.y, v.x} }

func (v vec) mix(o vec, t float32) vec { return vec{f32.Mix(v.x, o.x, t), f32.Mix(v.y, o.y, t)} }

func (v vec) length() float32 { return f32.Sqrt(v.x*v.x + v.y*v.y) }

// unit returns the direction of v, and east for no step at all.
func (v vec) unit() vec {
	if length := v.length(); length > 1e-6 {
		return v.times(1 / length)
	}
	return vec{1, 0}
}

func (v vec) fixed() fixed.Vec { return v.place().Vec() }

func (v vec) place() camera.Place { return camera.Place{X: float64(v.x), Y: float64(v.y)} }

// shadowAt returns where the shadow of a thing at v falls.
func (v vec) shadowAt(height float32) vec {
	return vec{v.x + art.ShadowSlant*height, v.y + art.ShadowSlant*height}
}

// wobble swings smoothly between -1 and 1, once for each whole step of phase.
func wobble(phase float32) float32 {
	x := 2*(phase-float32(math.Floor(float64(phase)))) - 1
	return 4 * x * (1 - f32.Abs(x))
}

// dice is the random stream of the effects. Nothing else draws from it.
type dice uint64

// roll returns a number from low to high.
func (d *dice) roll(low, high float32) float32 {
	*d = *d*6364136223846793005 + 1442695040888963407
	return f32.Mix(low, high, float32(*d>>40)/(1<<24))
}

func (d *dice) chance(share float32) bool { return d.roll(0, 1) < share }

// step returns a step in any direction, of a length from low to high.
func (d *dice) step(low, high float32) vec { return polar(d.roll(0, turn), d.roll(low, high)) }

// screen is a view, in the precision of vertices.
type screen struct {
	corner, size vec     // in cells
	scale        float32 // device pixels per cell
	dot          float32 // an interface pixel, in cells
}

func screenOf(v camera.View) screen {
	return screen{
		vec{float32(v.Corner.X), float32(v.Corner.Y)}, vec{float32(v.Width / v.Scale), float32(v.Height / v.Scale)},
		float32(v.Scale), float32(v.Density / v.Scale),
	}
}

func (s *screen) shows(p vec, margin float32) bool {
	p = p.sub(s.corner)
	return p.x > -margin && p.y > -margin && p.x < s.size.x+margin && p.y < s.size.y+margin
}

func (s *screen) pixel(p vec) vec { return p.sub(s.corner).times(s.scale) }

// speck returns the radius, in cells, below which a particle is not worth a quad.
func (s *screen) speck() float32 { return s.dot * (0.6 + 4*f32.Ease(s.dot, 1.0/26, 1.0/10)) }

// near is 1 where track marks and the shadows of shots can be made out, and 0 where they cannot.
func (s *screen) near() float32 { return f32.Ease(s.dot, 1.0/18, 1.0/23) }

// far is 0 where units are seen as machines, and 1 where they are icons.
func (s *screen) far() float32 { return f32.Ease(s.dot, 1.0/14, 1.0/7) }
