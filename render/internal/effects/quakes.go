package effects

import (
	"math"

	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/camera"
)

const (
	quakeLife  = 1.4 // seconds for which the screen shakes
	mostQuakes = 16
)

// quake is a blast that shakes the screen, and may light it up.
type quake struct {
	at                    vec
	born, strength, flash float32
}

func (e *Effects) quake(at vec, when, strength, flash float32) {
	if len(e.quakes) < mostQuakes {
		e.quakes = append(e.quakes, quake{at, when, strength, flash})
	}
}

// tremor returns how strongly the blasts shake the screen, and light it. Only the strongest counts.
func (e *Effects) tremor(s *screen, now float32) (shake, flash float32) {
	if e.calm {
		return 0, 0
	}
	for _, q := range e.quakes {
		u := (now - q.born) / quakeLife
		if u < 0 || u > 1 {
			continue
		}
		away := q.at.sub(s.corner.add(s.size.times(0.5))).length()
		felt := f32.Ease(away, s.size.length()/2+25, s.size.length()/4) * (1 - u) * (1 - u)
		shake = max(shake, q.strength*felt*(1-s.far()))
		flash = max(flash, q.flash*felt*(1-u)*(1-u)*(1-u)*(1-0.6*s.far()))
	}
	return shake, flash
}

// Shake returns how far great blasts throw the view aside.
func (e *Effects) Shake(v camera.View, fraction float64) camera.Pixel {
	s, now := screenOf(v), e.now(fraction)
	shake, _ := e.tremor(&s, now)
	reach := 11 * v.Density * float64(shake)
	return camera.Pixel{X: reach * math.Sin(float64(now)*53), Y: reach * math.Sin(float64(now)*41+1)}
}
