package effects

import (
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/assets/shapes"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// flight is a shot's way during the last tick.
type flight struct {
	from, to  vec
	low, high float32 // its height above the ground at from, and at to
	lasts     float32 // the share of the tick after which it hits; beyond 1 if it flies on
	behind    float32 // how far its tail may reach behind from
	look      *look
	owner     tint
}

func (e *Effects) heightOf(p fixed.Vec3) float32 {
	return f32.AtLeast(cells(p.Z-e.m.HeightAt(p.Flat())), 0)
}

// inSight returns the first point on the way from one place to another that the frame sees.
func inSight(frame *view.Frame, from, to vec) vec {
	if frame.Seat == view.Everyone || frame.Sight.Covers(from.fixed()) {
		return from
	}
	steps := int(2*to.sub(from).length()) + 1
	for i := 1; i < steps; i++ {
		if p := from.mix(to, float32(i)/float32(steps)); frame.Sight.Covers(p.fixed()) {
			return p
		}
	}
	return to
}

// fly notes a shot's way, lays its trail, and returns the share of the tick that it takes.
func (e *Effects) fly(s view.Shot, frame *view.Frame, hits bool) float32 {
	l := &e.looks[s.Shooter][s.Weapon]
	f := flight{from: vecOf(s.From.Flat()), to: vecOf(s.Pos.Flat()), lasts: 1.001, look: l, owner: e.colourOf(s.Owner)}
	if hits && l.speed > 0 {
		f.lasts = f32.Clamp(f.to.sub(f.from).length()/l.speed, 0.05, 1)
	}
	// A tail must reach neither back through the gun nor into the fog.
	if !hits && s.ID <= e.newestShot {
		f.behind = l.speed
	}
	if !frame.Friendly(s.Owner) {
		f.behind = inSight(frame, f.from.sub(f.to.sub(f.from).unit().times(f.behind)), f.from).sub(f.from).length()
	}
	if l.kind != rules.Bullet && l.kind != rules.Flak {
		f.low, f.high = e.heightOf(s.From), e.heightOf(s.Pos)
	}
	e.flights = append(e.flights, f)
	if l.kind != rules.Bullet && l.kind != rules.Shell && e.detailed(f.to) {
		e.layTrail(&f)
	}
	return min(f.lasts, 1)
}

// at returns where a shot is drawn, and its height. Artillery is lifted up the screen, to show its arc.
func (f *flight) at(share float32) (drawn, ground vec, height float32) {
	ground, height = f.from.mix(f.to, share), f32.Mix(f.low, f.high, share)
	drawn = ground
	if f.look.kind == rules.Artillery {
		drawn.y -= 0.4 * f32.AtLeast(height-0.8*f.look.calibre, 0)
	}
	return drawn, ground, height
}

func (e *Effects) layTrail(f *flight) {
	from, _, _ := f.at(0)
	to, _, _ := f.at(1)
	calibre := f.look.calibre
	p := particle{kind: trail, born: e.start, at: from, travel: to.sub(from)}
	switch f.look.kind {
	case rules.Artillery:
		p.life, p.size, p.tint = 0.5+0.25*calibre, 0.11*calibre, paint(0.85, 0.8, 0.72, 0.45)
	case rules.Rocket, rules.Missile:
		p.life, p.size, p.tint = 1.1*calibre, 0.24*calibre, paint(0.86, 0.85, 0.83, 0.55)
		if f.look.speed < 1 {
			for i := range 2 {
				share := (float32(i) + e.dice.Between(0, 1)) / 2
				e.add(particle{
					kind: smoke, born: e.start + tick*(share+0.5), life: e.dice.Between(0.8, 1.3) * calibre, at: from.mix(to, share),
					travel: e.dice.step(0, 0.18).add(wind.times(0.35)), size: e.dice.Between(0.2, 0.36) * calibre, tint: p.tint.Times(0.65),
				})
			}
		}
	default:
		return
	}
	e.add(p)
}

func (c *canvas) drawShotShadows(flights []flight) {
	near := c.near()
	if near == 0 {
		return
	}
	for i := range flights {
		f := &flights[i]
		if f.look.kind == rules.Bullet || f.look.kind == rules.Flak || c.fraction > f.lasts {
			continue
		}
		_, ground, height := f.at(c.fraction / f.lasts)
		if at := ground.shadowAt(height); c.shows(at, 1) {
			size := 0.115 * f.look.calibre * (1 + 0.06*height)
			c.sprite(shapes.Foot, at, f.to.sub(f.from).unit(), 1.5*size, size, paint(0, 0, 0, 0.45*near), finish{})
		}
	}
}

func (c *canvas) drawShots(flights []flight) {
	near, far := c.near(), c.far()
	for i := range flights {
		f := &flights[i]
		if c.fraction > f.lasts || !c.shows(f.to, 12) {
			continue
		}
		share, l := c.fraction/f.lasts, f.look
		at, _, height := f.at(share)
		next, _, _ := f.at(share + 0.1)
		ahead := next.sub(at).unit()
		// From afar, the colour of a tracer tells whose it is.
		colour := l.colour.Mix(f.owner, 0.6*far)
		tracer := func(length, width float32) {
			length = f32.Clamp(f32.AtLeast(length, 7*c.dot), 0, 0.15+f.behind+share*l.speed*f.lasts+far*7*c.dot)
			c.line(shapes.Comet, at.sub(ahead.times(length)), at.add(ahead.times(width)), f32.AtLeast(width, 1.5*c.dot*l.calibre), colour, 1-0.4*far)
		}
		switch {
		case l.kind == rules.Bullet || l.kind == rules.Flak:
			tracer(0.55*l.speed, 0.1*l.calibre)
		case l.kind == rules.Shell || far > 0.2:
			tracer(0.95*l.calibre, 0.17*l.calibre)
			if near > 0 {
				c.glow(at, 0.42*l.calibre, colour.Times(0.35*near), 0)
			}
		default:
			c.drawProjectile(f, at, ahead, height)
		}
	}
}

// drawProjectile draws a shot that is slow enough to be seen as a thing.
func (c *canvas) drawProjectile(f *flight, at, ahead vec, height float32) {
	l := f.look
	size := f32.AtLeast(0.115*l.calibre*(1+0.07*min(height, 8)), 2*c.dot)
	switch l.kind {
	case rules.Artillery:
		c.glow(at.sub(ahead.times(size)), 3*size, l.colour.Times(0.5), 0)
		c.line(shapes.Comet, at.sub(ahead.times(6*size)), at, 1.1*size, l.colour, 0.6)
		c.sprite(shapes.Shell, at, ahead, 1.3*size, 0.9*size, paint(0.42, 0.36, 0.27, 1), finish{})
	case rules.Bomb:
		c.sprite(shapes.Missile, at, ahead, 1.3*size, size, paint(0.24, 0.24, 0.22, 1), finish{})
	default:
		flicker := 1 + 0.2*f32.Wobble(c.now*17+at.x)
		tail := at.sub(ahead.times(1.5 * size))
		c.line(shapes.Comet, tail.sub(ahead.times(5*size*flicker)), tail.add(ahead.times(0.6*size)), size, l.colour, 1)
		c.glow(tail, 3.2*size*flicker, l.colour.Times(0.45), 0)
		c.sprite(shapes.Missile, at, ahead, 1.7*size, 0.9*size, paint(0.52, 0.53, 0.55, 1), finish{})
	}
}
