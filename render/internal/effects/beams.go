package effects

import (
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/assets/shapes"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

// beam is a steady beam's sweep during the last tick.
type beam struct {
	from, to [2]vec // at the start of the tick, and at its end
	colour   tint
}

// beamHit shows a beam that hit.
func (e *Effects) beamHit(ev *view.Event, l *weaponStyle) {
	from, to := art.VecOf(ev.From.Flat()), art.VecOf(ev.Pos.Flat())
	if l.steady {
		b := beam{[2]vec{from, from}, [2]vec{to, to}, l.colour}
		for _, last := range e.lastBeams {
			if last.from[1].Sub(from).Len() < 0.8 {
				b.from[0], b.to[0] = last.from[1], last.to[1]
			}
		}
		e.beams = append(e.beams, b)
		return
	}
	e.emitEssential(ray, e.start, 0.55, to, from.Sub(to), 0.26, l.colour)
	for range int(2 * to.Sub(from).Len()) {
		e.emit(glow, e.start+0.08, e.roll(0.5, 1.2), from.Mix(to, e.roll(0, 1)),
			e.scatter(0.1, 0.5), 0.12, l.colour.Times(1.8))
	}
}

func (c *canvas) drawBeams(beams []beam) {
	for _, b := range beams {
		from, to := b.from[0].Mix(b.from[1], c.fraction), b.to[0].Mix(b.to[1], c.fraction)
		pulse := 1 + 0.12*f32.Wobble(c.now*11) + 0.08*f32.Wobble(c.now*6.3)
		width := f32.AtLeast(0.3, 2.5*c.point) * pulse
		c.line(shapes.Band, from, to, 3.2*width, b.colour.Times(0.4), 0)
		c.line(shapes.Band, from, to, width, b.colour.Mix(sparkColour, 0.35).Times(1.2), 1.1)
		for i := range 3 {
			run := c.now*2.4 + float32(i)/3
			run -= float32(int(run))
			c.line(shapes.Comet, from.Mix(to, f32.AtLeast(run-0.18, 0)), from.Mix(to, run),
				1.6*width, sparkColour.Times(0.5), 0.2)
		}
		for i, at := range [...]vec{from, to} {
			size := (3.5 + 2*float32(i)) * width
			c.sprite(shapes.Star, at, art.Polar(c.now*5, 1), size, size, b.colour.Mix(sparkColour, 0.4), shading{core: 1})
		}
	}
}

var (
	buildColour   = light(0.25, 1, 0.7)
	reclaimColour = light(1, 0.68, 0.2)
)

// workBeam shows a builder at work.
type workBeam struct {
	from, to vec
	site     fixed.Vec
	reach    float32 // how far around its target the beam plays
	phase    float32
	reclaims bool
}

func (e *Effects) work(u *view.Unit) {
	from, to := art.VecOf(u.Pos), art.VecOf(u.WorkAt)
	from = from.Add(to.Sub(from).Unit().Times(0.7 * e.traits[u.Type].radius))
	phase := float32(u.ID.Slot()%97) * 0.37
	e.workBeams = append(e.workBeams, workBeam{from, to, u.WorkAt, 0, phase, u.Flags&view.Reclaiming != 0})
}

// sparkAtWork fits each beam to what it builds, now that all sites are known.
func (e *Effects) sparkAtWork() {
	for i := range e.workBeams {
		j := &e.workBeams[i]
		j.reach = f32.AtLeast(0.7*e.sites[j.site], 0.35)
		if !j.reclaims && e.detailed(j.to) {
			when := e.start + e.roll(0, tick)
			e.sparks(j.tip(when, int(e.roll(0, 2))), still, when, 0.55, 2, light(0.7, 1, 0.8))
		}
	}
	clear(e.sites)
}

// tip returns where one of the two strands ends at a moment.
func (j *workBeam) tip(now float32, strand int) vec {
	t := now + j.phase + 3.3*float32(strand)
	return j.to.Add(vec{X: f32.Wobble(t * 0.83), Y: f32.Wobble(t*0.57 + 0.25)}.Times(j.reach))
}

func (c *canvas) drawWorkBeams(workBeams []workBeam) {
	for i := range workBeams {
		j := &workBeams[i]
		if !c.shows(j.from, 10) {
			continue
		}
		colour := buildColour
		if j.reclaims {
			colour = reclaimColour
		}
		if c.far() > 0.2 {
			c.line(shapes.Band, j.from, j.to, 1.2*c.point, colour.Times(0.5), 0)
			continue
		}
		c.band(end{j.from, 0.1, colour.Times(0.3)}, end{j.to, 1.3 * j.reach, colour.Times(0.03)})
		c.glow(j.from, 0.3, colour.Times(0.8), 0.7)
		for strand := range 2 {
			tip := j.tip(c.now, strand)
			c.line(shapes.Band, j.from, tip, f32.AtLeast(0.06, 1.2*c.point), colour.Times(0.65), 0.3)
			c.glow(tip, 0.36+0.07*f32.Wobble(c.now*13+float32(strand)/2), colour.Times(0.7), 0.9)
			// Matter runs out along the beam, or back.
			for mote := range 3 {
				run := c.now*1.4 + j.phase + (float32(mote)+float32(strand)/2)/3
				run -= float32(int(run))
				if j.reclaims {
					run = 1 - run
				}
				c.glow(j.from.Mix(tip, run), 0.12, colour, 0.6)
			}
		}
	}
}
