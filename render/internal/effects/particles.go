package effects

import (
	"slices"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/assets/shapes"
)

// kind tells how a particle moves and looks over its life.
type kind uint8

const (
	tread kind = iota // a stretch of track marks
	footprint
	burn // a scorch mark

	groundLight // the light that a blast throws on the ground
	ripple      // a ring on water
	haze        // dust behind a vehicle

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
	highLayer // clouds so large that they rise above the others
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
		return highLayer
	case k < glow:
		return cloudLayer
	}
	return lightLayer
}

// capacities are the most particles that each layer holds at the highest detail.
var capacities = [layers]int{
	trackLayer: 3000, burnLayer: 1200, floorLayer: 700, cloudLayer: 3800, highLayer: 400, lightLayer: 3500,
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
	essential  bool // it shows a hit or a death, so it comes first, and is seen from any distance
}

// fadeOut is the time over which a mark on the ground fades, in seconds.
const fadeOut = 3

// fill returns the share of a layer's budget that is in use.
func (e *Effects) fill(l layer) float32 { return float32(len(e.particles[l])) / float32(e.budget(l)) }

// emit adds a particle. The arguments are its fields, in their order.
func (e *Effects) emit(k kind, born, life float32, at, travel vec, size float32, t tint) {
	e.add(particle{born, life, at, travel, size, t, k, 0, false})
}

func (e *Effects) emitEssential(k kind, born, life float32, at, travel vec, size float32, t tint) {
	e.add(particle{born, life, at, travel, size, t, k, 0, true})
}

// add keeps a particle if its layer has room. As a layer fills, it first turns away what is
// off the screen or too small to see, then ever more of what is not essential.
func (e *Effects) add(p particle) {
	l := p.layer()
	fill := e.fill(l)
	switch {
	case fill >= 1, !e.Detail.shows(&p):
		return
	case fill < 0.25 || p.size > 4:
	case !e.nearScreen(p.at, 2*p.size), !p.essential && p.size < e.seen.minRadius():
		return
	case l != trackLayer && !p.essential && e.roll(0.55, 0.9) < fill:
		return
	}
	p.variant = uint8(e.roll(0, 256))
	e.particles[l] = append(e.particles[l], p)
}

// nearScreen reports whether a place was on the screen, or nearly, when that was last drawn.
func (e *Effects) nearScreen(at vec, margin float32) bool {
	return e.seen.scale == 0 || e.seen.shows(at, margin+4)
}

// detailed reports whether the fine parts of an effect are worth making at a place.
func (e *Effects) detailed(at vec) bool {
	return e.fill(cloudLayer) < 0.25 || e.seen.point < 1.0/11 && e.nearScreen(at, 0)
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
	minRadius := c.minRadius()
	for i := range list {
		p := &list[i]
		age := c.now - p.born
		if age < 0 || age >= p.life || !p.essential && p.size < minRadius ||
			!c.shows(p.at, 2*p.size+f32.Abs(p.travel.X)+f32.Abs(p.travel.Y)) {
			continue
		}
		switch p.layer() {
		case trackLayer, burnLayer, floorLayer:
			c.drawMark(p, age)
		case cloudLayer, highLayer:
			c.drawCloud(p, age)
		default:
			c.drawLight(p, age)
		}
	}
}

// easeOut rises from 0 to 1, fast at first, like something that is thrown and slowed by the air.
func easeOut(u float32) float32 { return 1 - (1-u)*(1-u)*(1-u) }

// anyDirection returns a direction that differs from particle to particle.
func (p *particle) anyDirection() vec { return art.Polar(float32(p.variant), 1) }

func (p *particle) cloud() shapes.Shape { return shapes.Puff + shapes.Shape(p.variant%8) }

// swirl returns a direction near east, since a cloud's shading must keep facing the sun.
func (p *particle) swirl(u float32) vec {
	return vec{X: 1, Y: (float32(p.variant>>3)/16 - 1) * (u - 0.3)}.Unit()
}

func (c *canvas) drawMark(p *particle, age float32) {
	u, fade := age/p.life, f32.Clamp((p.life-age)/fadeOut, 0, 1)
	switch p.kind {
	case tread:
		c.line(shapes.Tread, p.at, p.at.Add(p.travel), p.size, p.tint.Times(fade*c.near()), 0)
	case footprint:
		c.sprite(shapes.Foot, p.at, p.travel, 1.15*p.size, 0.85*p.size, p.tint.Times(fade*c.near()), shading{})
	case burn:
		embers := f32.AtLeast(1-age/(0.7+1.2*p.size), 0)
		s := shapes.Scorch + shapes.Shape(p.variant%4)
		if p.size > 4.5 {
			s = shapes.Waste
		}
		c.sprite(s, p.at, p.swirl(0.9), p.size, p.size,
			p.tint.Times(fade*f32.Clamp(age*8, 0, 1)), shading{heat: 0.5 * embers})
	case haze:
		c.drawSmoke(p, u)
	case ripple:
		size := p.size * (0.15 + 0.85*easeOut(u))
		c.sprite(shapes.Ring, p.at, p.anyDirection(), size, size, p.tint.Times(1-u), shading{})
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
		at := p.at.Add(p.travel.Times(0.8*burst + 0.2*u)).Add(wind.Times(0.35 * age * u))
		heat := f32.AtLeast(1-u*1.25, 0)
		f := shading{erosion: 0.03 + 0.55*u*u, hardness: 1.1 * (1 - u), heat: 1.15 * heat * heat}
		c.sprite(p.cloud(), at, p.swirl(u), size, size, p.tint.Times(f32.Ease(u, 1, 0.4)), f)
	case spray:
		size := p.size * (0.25 + 0.75*easeOut(u))
		c.sprite(shapes.Spray, p.at, p.anyDirection(), size, size, p.tint.Times(1-u*u), shading{erosion: 0.7 * u})
	case trail:
		// Its far end is a tick younger, and during that tick still moves.
		tip := func(at vec, age float32) end {
			u := f32.Clamp(age/(p.life-tick), 0, 1)
			return end{at.Add(wind.Times(0.4 * age * u)), p.size * (0.3 + 0.7*f32.Sqrt(u)), p.tint.Times((1 - u) * (1 - 0.6*u))}
		}
		c.band(tip(p.at, age), tip(p.at.Add(p.travel.Times(f32.Clamp(age/tick, 0, 1))), f32.AtLeast(age-tick, 0)))
	default:
		c.drawDebris(p, u)
	}
}

func (c *canvas) drawSmoke(p *particle, u float32) {
	size, at := p.size*(0.3+0.7*f32.Sqrt(u)), p.at.Add(p.travel.Times(u*(1.6-0.6*u)))
	c.sprite(p.cloud(), at, p.swirl(u), size, size,
		p.tint.Times(f32.Clamp(u*10, 0, 1)*(1-u)), shading{erosion: 0.25 * u, hardness: 0.35})
}

// debrisFlight is the share of its life that debris is in the air. Then it lies and fades.
const debrisFlight = 0.4

func (c *canvas) drawDebris(p *particle, u float32) {
	flown := f32.Clamp(u/debrisFlight, 0, 1)
	height := 4 * flown * (1 - flown) * (0.4 + 0.35*p.travel.Len())
	at, fade := p.at.Add(p.travel.Times(flown)), f32.Ease(u, 1, 0.6)
	s, facing := shapes.Chunk+shapes.Shape(p.variant%4), art.Polar(float32(p.variant)+9*flown, 1)
	c.sprite(s, at.Shadow(height+0.06), facing, p.size, p.size, paint(0, 0, 0, 0.35*fade), shading{})
	size := p.size * (1 + 0.2*height)
	c.sprite(s, at, facing, size, size, p.tint.Times(fade), shading{heat: 0.55 * f32.AtLeast(1-u*2.5, 0)})
}

func (c *canvas) drawLight(p *particle, age float32) {
	u := age / p.life
	fade := 1 - u
	size := p.size
	if p.essential {
		// Larger things stay larger, however far away.
		size = f32.AtLeast(size, (3+5*f32.Sqrt(size))*c.point)
	}
	switch p.kind {
	case star:
		size *= 0.65 + 0.35*easeOut(u)
		c.sprite(shapes.Star, p.at, p.anyDirection(), size, size, p.tint.Times(fade), shading{core: 0.75 * fade * fade})
	case muzzle:
		c.line(shapes.Flame, p.at, p.at.Add(p.travel.Times(0.75+0.25*u)), size, p.tint.Times(1-u*u), fade)
	case spark:
		head, tail := p.travel.Times(easeOut(u)), p.travel.Times(easeOut(f32.AtLeast(u-0.13, 0))-0.03)
		c.line(shapes.Comet, p.at.Add(tail), p.at.Add(head), f32.AtLeast(size, 1.1*c.point), p.tint.Times(1-u*u), fade)
	case shock:
		size *= 0.1 + 0.9*easeOut(u)
		c.sprite(shapes.Ring, p.at, p.anyDirection(), size, size, p.tint.Times(fade*fade), shading{})
	case beacon:
		if far := c.far(); far > 0 {
			// Fire and soot, since light alone would not show on snow.
			size *= 1.9 * (0.5 + 0.5*easeOut(u))
			c.glow(p.at, 2*size, p.tint.Times(0.7*far*fade), 0)
			c.sprite(p.cloud(), p.at, p.swirl(u), size, size,
				sootColour.Times(far*f32.Ease(u, 1, 0.5)), shading{erosion: 0.4 * u * u, hardness: fade, heat: 0.95 * fade})
		}
	case ray:
		width := f32.AtLeast(p.size, 2.5*c.point)
		c.line(shapes.Band, p.at, p.at.Add(p.travel), width*3, p.tint.Times(0.35*fade*fade), 0)
		c.line(shapes.Band, p.at, p.at.Add(p.travel), width*(0.25+0.75*fade*fade), p.tint.Times(fade), 1.6*fade)
	default:
		c.glow(p.at.Add(p.travel.Times(easeOut(u))), size, p.tint.Times(fade*fade), 0.7*fade*fade*fade*p.tint[0])
	}
}

// Detail is how much is drawn of what only adorns a battle. Shots, beams, hits, deaths and shields always show.
type Detail uint8

// The details, falling.
const (
	High   Detail = iota
	Medium        // a third of the particles, and no tracks, dust or light on the ground
	Low           // only the particles that show a hit or a death
)

// budget returns the most particles that a layer takes at the detail.
func (e *Effects) budget(l layer) int {
	return capacities[l] / [...]int{High: 1, Medium: 3, Low: 4}[e.Detail]
}

func (d Detail) shows(p *particle) bool {
	switch {
	case p.essential || d == High:
		return true
	case d == Medium:
		return p.layer() != trackLayer && p.layer() != floorLayer
	}
	return false
}
