package effects

import (
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/camera"
)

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
