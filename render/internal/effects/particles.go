package effects

import (
	"slices"

	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/assets/shapes"
)

// kind tells how a particle moves and looks over its life.
type kind uint8

const (
	tread kind = iota // a stretch of track marks
	footprint
	burn // a scorch mark

	sheen  // the light that a blast throws on the ground
	ripple // a ring on water
	haze   // dust behind a vehicle

	smoke
	fireball // burns, then cools into its tint
	spray    // of earth or water
	trail    // a stretch of smoke behind something that flies
	debris

	glow
	star
	muzzle
	spark
	shock  // a ring that races outwards
	ray    // what is left of a beam
	beacon // marks a death for those who watch from too far to see its fire
)

// layer is a set of particles with a budget of its own. They are drawn in this order.
type layer uint8

const (
	trackLayer layer = iota
	burnLayer
	floorLayer
	cloudLayer
	towerLayer // clouds so large that they rise above the others
	lightLayer
	layers
)

func (p *particle) layer() layer {
	switch k := p.kind; {
	case k < burn:
		return trackLayer
	case k == burn:
		return burnLayer
	case k < smoke:
		return floorLayer
	case k < glow && p.size > 1.6:
		return towerLayer
	case k < glow:
		return cloudLayer
	}
	return lightLayer
}

// capacity returns the most particles that a layer holds at the highest detail.
func (l layer) capacity() int {
	return [layers]int{trackLayer: 3000, burnLayer: 1200, floorLayer: 700, cloudLayer: 3800, towerLayer: 400, lightLayer: 3500}[l]
}

// particle is a function of time alone: nothing about it changes from frame to frame. So it
// moves the same at any frame rate and game speed, and stands still when the game does.
type particle struct {
	born, life float32 // seconds
	at, travel vec     // travel is how far it gets in its life; for marks and flames, their direction and length
	size       float32 // its largest radius, in cells
	tint       tint
	kind       kind
	variant    uint8
	vital      bool // it shows a hit or a death, so it comes first, and is seen from any distance
}

// fadeOut is the time over which a mark on the ground fades, in seconds.
const fadeOut = 3

// fill returns the share of a layer's budget that is in use.
func (e *Effects) fill(l layer) float32 { return float32(len(e.particles[l])) / float32(e.budget(l)) }

// add keeps a particle if its layer has room. As a layer fills, it first turns away what is
// off the screen or too small to see, then ever more of what is not vital.
func (e *Effects) add(p particle) {
	l := p.layer()
	fill := e.fill(l)
	switch {
	case fill >= 1, !e.detail.shows(&p):
		return
	case fill < 0.25 || p.size > 4:
	case !e.watched(p.at, 2*p.size), !p.vital && p.size < e.seen.speck():
		return
	case l != trackLayer && !p.vital && e.dice.Between(0.55, 0.9) < fill:
		return
	}
	p.variant = uint8(e.dice.Between(0, 256))
	e.particles[l] = append(e.particles[l], p)
}

// watched reports whether a place was on the screen, or nearly, when that was last drawn.
func (e *Effects) watched(at vec, margin float32) bool {
	return e.seen.scale == 0 || e.seen.shows(at, margin+4)
}

// detailed reports whether the fine parts of an effect are worth making at a place.
func (e *Effects) detailed(at vec) bool {
	return e.fill(cloudLayer) < 0.25 || e.seen.dot < 1.0/11 && e.watched(at, 0)
}

// expire drops what is over, and lets the oldest marks fade early when there are many.
func (e *Effects) expire() {
	for l := range layers {
		list := slices.DeleteFunc(e.particles[l], func(p particle) bool { return p.born+p.life <= e.start })
		if l <= burnLayer {
			for i := range len(list) - e.budget(l)*3/5 {
				list[i].life = min(list[i].life, e.start+fadeOut-list[i].born)
			}
		}
		e.particles[l] = list
	}
}

// drawLayer adds a layer's particles, the oldest first.
func (c *canvas) drawLayer(list []particle) {
	speck := c.speck()
	for i := range list {
		p := &list[i]
		age := c.now - p.born
		if age < 0 || age >= p.life || !p.vital && p.size < speck ||
			!c.shows(p.at, 2*p.size+f32.Abs(p.travel.x)+f32.Abs(p.travel.y)) {
			continue
		}
		switch p.layer() {
		case trackLayer, burnLayer, floorLayer:
			c.drawMark(p, age)
		case cloudLayer, towerLayer:
			c.drawCloud(p, age)
		default:
			c.drawLight(p, age)
		}
	}
}

// easeOut rises from 0 to 1, fast at first, like something that is thrown and slowed by the air.
func easeOut(u float32) float32 { return 1 - (1-u)*(1-u)*(1-u) }

// anyWay returns a direction that differs from particle to particle.
func (p *particle) anyWay() vec { return polar(float32(p.variant), 1) }

func (p *particle) cloud() shapes.Shape { return shapes.Puff + shapes.Shape(p.variant%8) }

// swirl returns a direction near east, since a cloud's shading must keep facing the sun.
func (p *particle) swirl(u float32) vec {
	return vec{1, (float32(p.variant>>3)/16 - 1) * (u - 0.3)}.unit()
}

func (c *canvas) drawMark(p *particle, age float32) {
	u, fade := age/p.life, f32.Clamp((p.life-age)/fadeOut, 0, 1)
	switch p.kind {
	case tread:
		c.line(shapes.Tread, p.at, p.at.add(p.travel), p.size, p.tint.Times(fade*c.near()), 0)
	case footprint:
		c.sprite(shapes.Foot, p.at, p.travel, 1.15*p.size, 0.85*p.size, p.tint.Times(fade*c.near()), finish{})
	case burn:
		embers := f32.AtLeast(1-age/(0.7+1.2*p.size), 0)
		s := shapes.Scorch + shapes.Shape(p.variant%4)
		if p.size > 4.5 {
			s = shapes.Waste
		}
		c.sprite(s, p.at, p.swirl(0.9), p.size, p.size, p.tint.Times(fade*f32.Clamp(age*8, 0, 1)), finish{heat: 0.5 * embers})
	case haze:
		c.drawSmoke(p, u)
	case ripple:
		size := p.size * (0.15 + 0.85*easeOut(u))
		c.sprite(shapes.Ring, p.at, p.anyWay(), size, size, p.tint.Times(1-u), finish{})
	default:
		c.glow(p.at, p.size*(1-0.4*u), p.tint.Times((1-u)*(1-0.6*u)), 0)
	}
}

func (c *canvas) drawCloud(p *particle, age float32) {
	u := age / p.life
	switch p.kind {
	case smoke:
		c.drawSmoke(p, u)
	case fireball:
		burst := easeOut(f32.Clamp(u*2.6, 0, 1))
		size := p.size * (0.3 + 0.52*burst + 0.18*u)
		at := p.at.add(p.travel.times(0.8*burst + 0.2*u)).add(wind.times(0.35 * age * u))
		heat := f32.AtLeast(1-u*1.25, 0)
		f := finish{erosion: 0.03 + 0.55*u*u, hardness: 1.1 * (1 - u), heat: 1.15 * heat * heat}
		c.sprite(p.cloud(), at, p.swirl(u), size, size, p.tint.Times(f32.Ease(u, 1, 0.4)), f)
	case spray:
		size := p.size * (0.25 + 0.75*easeOut(u))
		c.sprite(shapes.Spray, p.at, p.anyWay(), size, size, p.tint.Times(1-u*u), finish{erosion: 0.7 * u})
	case trail:
		// Its far end is a tick younger, and during that tick still moves.
		tip := func(at vec, age float32) end {
			u := f32.Clamp(age/(p.life-tick), 0, 1)
			return end{at.add(wind.times(0.4 * age * u)), p.size * (0.3 + 0.7*f32.Sqrt(u)), p.tint.Times((1 - u) * (1 - 0.6*u))}
		}
		c.band(tip(p.at, age), tip(p.at.add(p.travel.times(f32.Clamp(age/tick, 0, 1))), f32.AtLeast(age-tick, 0)))
	default:
		c.drawDebris(p, u)
	}
}

func (c *canvas) drawSmoke(p *particle, u float32) {
	size, at := p.size*(0.3+0.7*f32.Sqrt(u)), p.at.add(p.travel.times(u*(1.6-0.6*u)))
	c.sprite(p.cloud(), at, p.swirl(u), size, size, p.tint.Times(f32.Clamp(u*10, 0, 1)*(1-u)), finish{erosion: 0.25 * u, hardness: 0.35})
}

// debrisFlight is the share of its life that debris is in the air. Then it lies and fades.
const debrisFlight = 0.4

func (c *canvas) drawDebris(p *particle, u float32) {
	flown := f32.Clamp(u/debrisFlight, 0, 1)
	height := 4 * flown * (1 - flown) * (0.4 + 0.35*p.travel.length())
	at, fade := p.at.add(p.travel.times(flown)), f32.Ease(u, 1, 0.6)
	s, facing := shapes.Chunk+shapes.Shape(p.variant%4), polar(float32(p.variant)+9*flown, 1)
	c.sprite(s, at.shadowAt(height+0.06), facing, p.size, p.size, paint(0, 0, 0, 0.35*fade), finish{})
	size := p.size * (1 + 0.2*height)
	c.sprite(s, at, facing, size, size, p.tint.Times(fade), finish{heat: 0.55 * f32.AtLeast(1-u*2.5, 0)})
}

func (c *canvas) drawLight(p *particle, age float32) {
	u := age / p.life
	fade := 1 - u
	size := p.size
	if p.vital {
		// Larger things stay larger, however far away.
		size = f32.AtLeast(size, (3+5*f32.Sqrt(size))*c.dot)
	}
	switch p.kind {
	case star:
		size *= 0.65 + 0.35*easeOut(u)
		c.sprite(shapes.Star, p.at, p.anyWay(), size, size, p.tint.Times(fade), finish{core: 0.75 * fade * fade})
	case muzzle:
		c.line(shapes.Flame, p.at, p.at.add(p.travel.times(0.75+0.25*u)), size, p.tint.Times(1-u*u), fade)
	case spark:
		head, tail := p.travel.times(easeOut(u)), p.travel.times(easeOut(f32.AtLeast(u-0.13, 0))-0.03)
		c.line(shapes.Comet, p.at.add(tail), p.at.add(head), f32.AtLeast(size, 1.1*c.dot), p.tint.Times(1-u*u), fade)
	case shock:
		size *= 0.1 + 0.9*easeOut(u)
		c.sprite(shapes.Ring, p.at, p.anyWay(), size, size, p.tint.Times(fade*fade), finish{})
	case beacon:
		if far := c.far(); far > 0 {
			// Fire and soot, since light alone would not show on snow.
			size *= 1.9 * (0.5 + 0.5*easeOut(u))
			c.glow(p.at, 2*size, p.tint.Times(0.7*far*fade), 0)
			c.sprite(p.cloud(), p.at, p.swirl(u), size, size, sootColour.Times(far*f32.Ease(u, 1, 0.5)), finish{erosion: 0.4 * u * u, hardness: fade, heat: 0.95 * fade})
		}
	case ray:
		width := f32.AtLeast(p.size, 2.5*c.dot)
		c.line(shapes.Band, p.at, p.at.add(p.travel), width*3, p.tint.Times(0.35*fade*fade), 0)
		c.line(shapes.Band, p.at, p.at.add(p.travel), width*(0.25+0.75*fade*fade), p.tint.Times(fade), 1.6*fade)
	default:
		c.glow(p.at.add(p.travel.times(easeOut(u))), size, p.tint.Times(fade*fade), 0.7*fade*fade*fade*p.tint[0])
	}
}
