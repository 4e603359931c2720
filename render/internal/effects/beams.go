package effects

import (
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/assets/shapes"
	"github.com/ackack-rts/ackack/sim/view"
)

// beam is a steady beam's sweep during the last tick.
type beam struct {
	from, to [2]vec // at the start of the tick, and at its end
	colour   tint
}

// shine shows a beam that hit.
func (e *Effects) shine(ev *view.Event, l *look) {
	from, to := vecOf(ev.From.Flat()), vecOf(ev.Pos.Flat())
	if l.steady {
		b := beam{[2]vec{from, from}, [2]vec{to, to}, l.colour}
		for _, last := range e.lastBeams {
			if last.from[1].sub(from).length() < 0.8 {
				b.from[0], b.to[0] = last.from[1], last.to[1]
			}
		}
		e.beams = append(e.beams, b)
		return
	}
	e.add(particle{kind: ray, vital: true, born: e.start, life: 0.55, at: to, travel: from.sub(to), size: 0.26, tint: l.colour})
	for range int(2 * to.sub(from).length()) {
		e.add(particle{
			kind: glow, born: e.start + 0.08, life: e.dice.Between(0.5, 1.2), at: from.mix(to, e.dice.Between(0, 1)),
			travel: e.dice.step(0.1, 0.5), size: 0.12, tint: l.colour.Times(1.8),
		})
	}
}

func (c *canvas) drawBeams(beams []beam) {
	for _, b := range beams {
		from, to := b.from[0].mix(b.from[1], c.fraction), b.to[0].mix(b.to[1], c.fraction)
		pulse := 1 + 0.12*f32.Wobble(c.now*11) + 0.08*f32.Wobble(c.now*6.3)
		width := f32.AtLeast(0.3, 2.5*c.dot) * pulse
		c.line(shapes.Band, from, to, 3.2*width, b.colour.Times(0.4), 0)
		c.line(shapes.Band, from, to, width, b.colour.Mix(sparkColour, 0.35).Times(1.2), 1.1)
		for i := range 3 {
			run := c.now*2.4 + float32(i)/3
			run -= float32(int(run))
			c.line(shapes.Comet, from.mix(to, f32.AtLeast(run-0.18, 0)), from.mix(to, run), 1.6*width, sparkColour.Times(0.5), 0.2)
		}
		for i, at := range [...]vec{from, to} {
			size := (3.5 + 2*float32(i)) * width
			c.sprite(shapes.Star, at, polar(c.now*5, 1), size, size, b.colour.Mix(sparkColour, 0.4), finish{core: 1})
		}
	}
}
