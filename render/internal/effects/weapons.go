package effects

import (
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/assets/shapes"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// weaponStyle is how a weapon shows. It follows from the rules, so a new unit needs nothing here.
type weaponStyle struct {
	kind    rules.WeaponKind
	calibre float32 // 1 for a tank's gun
	colour  tint
	speed   float32 // cells a tick
	blast   float32 // the radius of an impact
	steady  bool    // a beam that fires on every tick
}

func styleOf(u *rules.Unit, w *rules.Weapon, commander bool) weaponStyle {
	l := weaponStyle{kind: w.Kind, speed: art.Cells(w.Speed), steady: w.Kind == rules.Beam && w.Reload == 1}
	l.calibre = f32.Clamp(f32.Sqrt(f32.Sqrt(float32(w.Damage)/36)), 0.7, 2.8)
	l.blast = max(0.3*l.calibre*l.calibre, 0.75*art.Cells(w.Splash))
	l.colour = light(1, 0.52, 0.16)
	switch {
	case l.steady:
		l.colour, l.blast = light(1, 0.22, 0.1), 0.75
	case w.Kind == rules.Beam:
		l.colour, l.blast = light(0.42, 0.4, 1), 1
	case commander:
		l.colour = light(0.2, 0.75, 1)
	case w.Kind == rules.Bullet && w.Targets == rules.Sky:
		l.colour = light(0.5, 0.9, 1)
	case w.Kind == rules.Bullet && !u.Drives():
		l.colour = light(1, 0.3, 0.16)
	case w.Kind == rules.Bullet:
		l.colour = light(1, 0.8, 0.3)
	case w.Kind == rules.Shell && u.Tier == 3:
		l.colour = light(1, 0.3, 0.55)
	case w.Kind == rules.Missile && w.Splash > 0:
		l.blast = 1
	}
	return l
}

// fired makes the flash and the smoke at a muzzle.
func (e *Effects) fired(ev *view.Event, frame *view.Frame) {
	l := &e.weapons[ev.Type][ev.Weapon]
	at, ahead := art.VecOf(ev.Pos.Flat()), towards(ev.Heading)
	if l.kind == rules.Bomb || l.steady || !e.detailed(at) {
		return
	}
	// The event tells where the muzzle is at the end of the tick, and the flash is at its start.
	if u := frame.Unit(ev.Unit); u != nil {
		at = at.Sub(towards(u.Heading).Times(art.Cells(u.Speed) / 2))
	}
	flash := func(k kind, life, length, size float32) {
		e.emit(k, e.start, life, at, ahead.Times(length), size, l.colour)
	}
	haze := func(life, length float32, t tint) {
		e.emit(smoke, e.start, life, at, ahead.Times(length), 0.36*l.calibre, t)
	}
	size := l.calibre
	grey := paint(0.7, 0.68, 0.64, 0.4)
	switch l.kind {
	case rules.Bullet:
		flash(muzzle, 0.08, 0.6*size, 0.2*size)
		return
	case rules.Rocket, rules.Missile:
		flash(muzzle, 0.11, -0.5*size, 0.3*size)
		haze(1.2, -0.9*size, grey)
	case rules.Artillery:
		e.emit(shock, e.start, 0.4, at, still, 0.55*size*size, paint(0.8, 0.76, 0.7, 0.45))
		flash(star, 0.16, 0.75*size, 0.5*size)
		haze(1.4, 0.6*size, grey)
	case rules.Beam:
		flash(star, 0.35, 0.75*size, 1.2)
		haze(0.8, 0.6*size, l.colour.Times(0.3))
	default:
		flash(muzzle, 0.11, 0.75*size, 0.3*size)
		haze(0.8, 0.6*size, grey)
	}
	e.emit(groundLight, e.start, 0.16, at, still, 1.1*l.calibre, l.colour.Times(0.35))
}

// hit shows the last stretch of a shot, and its impact at the moment when it arrives.
func (e *Effects) hit(ev *view.Event, frame *view.Frame) {
	l := &e.weapons[ev.Type][ev.Weapon]
	at, when := art.VecOf(ev.Pos.Flat()), e.start
	if l.kind == rules.Beam {
		e.beamHit(ev, l)
	} else {
		last := view.Shot{Shooter: ev.Type, Weapon: ev.Weapon, Owner: ev.Owner, From: ev.From, Pos: ev.Pos}
		when += tick * e.fly(last, frame, true)
	}
	back := art.VecOf(ev.From.Flat()).Sub(at).Unit()
	switch {
	case ev.Struck == view.StruckShield:
		e.strikeShield(at, when, l)
	case l.kind == rules.Flak:
		e.burst(at, when, l.blast)
	case ev.Struck == view.StruckAir:
		if l.kind == rules.Rocket || l.kind == rules.Missile {
			e.flames(at, when, 0.25, 1)
		}
	case ev.Struck == view.StruckWater && e.splashes(ev.Pos.Flat()):
		e.splash(at, when, l.blast)
	case l.kind == rules.Bullet:
		e.ricochet(at, back, when, l, ev.Struck == view.StruckUnit)
	default:
		e.impact(at, back, when, l, ev.Struck == view.StruckUnit, e.heightOf(ev.Pos) < 1.8)
	}
}

// ricochet is the impact of a bullet.
func (e *Effects) ricochet(at, back vec, when float32, l *weaponStyle, onUnit bool) {
	if onUnit {
		e.emitEssential(star, when, 0.13, at, still, 0.36*l.calibre, l.colour)
	}
	switch {
	case !e.detailed(at):
	case onUnit:
		e.sparks(at, back.Times(0.5), when, 0.55, 2, sparkColour)
	default:
		e.emit(spray, when, 0.3, at, still, 0.3, e.earth)
		e.emit(smoke, when, 0.6, at, back.Times(-0.2), 0.3, e.dust)
	}
}

// impact is that of anything that explodes.
func (e *Effects) impact(at, back vec, when float32, l *weaponStyle, onUnit, low bool) {
	size := l.blast
	e.emitEssential(star, when, 0.14+0.06*size, at, still, 0.35+1.05*size, l.colour)
	if !e.detailed(at) && size < 1.2 {
		return
	}
	if low {
		e.emit(groundLight, when, 0.25, at, still, 0.5+2.2*size, l.colour.Times(0.4))
		if !onUnit || size > 0.7 {
			e.crater(at, when, size)
		}
	}
	e.sparks(at, back.Times(0.3), when, 0.6+1.2*size, int(2+4*size), sparkColour.Mix(l.colour, 0.6))
	if l.steady {
		e.flames(at.Add(e.scatter(0, 0.3)), when, 0.6, 1)
		return
	}
	e.flames(at, when, size, int(1+3.5*size))
	if size > 0.9 {
		e.emit(shock, when, 0.35, at, still, 1.5*size, l.colour.Mix(light(1, 1, 1), 0.5).Times(0.45))
	}
	if size > 2 {
		e.addShake(at, when, 0.1*size, 0)
	}
}

// burst is flak: a flash, splinters, and a black cloud that hangs in the air.
func (e *Effects) burst(at vec, when, size float32) {
	e.emitEssential(star, when, 0.14, at, still, 0.8*size, light(1, 0.6, 0.25))
	if !e.detailed(at) {
		return
	}
	e.sparks(at, still, when, size, 6, sparkColour)
	e.flames(at, when, 0.3*size, 1)
	for range 2 {
		e.emit(smoke, when, e.roll(1.2, 1.8), at.Add(e.scatter(0, 0.2)),
			wind.Times(0.5), 0.55*size, paint(0.13, 0.13, 0.14, 1))
	}
}

// flight is a shot's way during the last tick.
type flight struct {
	from, to  vec
	low, high float32 // its height above the ground at from, and at to
	lasts     float32 // the share of the tick after which it hits; beyond 1 if it flies on
	behind    float32 // how far its tail may reach behind from
	style     *weaponStyle
	owner     order.Seat
}

func (e *Effects) heightOf(p fixed.Vec3) float32 {
	return f32.AtLeast(art.Cells(p.Z-e.m.HeightAt(p.Flat())), 0)
}

// inSight returns the first point on the way from one place to another that the frame sees.
func inSight(frame *view.Frame, from, to vec) vec {
	if frame.Seat == view.Everyone || frame.Sight.Covers(fixedOf(from)) {
		return from
	}
	steps := int(2*to.Sub(from).Len()) + 1
	for i := 1; i < steps; i++ {
		if p := from.Mix(to, float32(i)/float32(steps)); frame.Sight.Covers(fixedOf(p)) {
			return p
		}
	}
	return to
}

// fly notes a shot's way, lays its trail, and returns the share of the tick that it takes.
func (e *Effects) fly(s view.Shot, frame *view.Frame, hits bool) float32 {
	l := &e.weapons[s.Shooter][s.Weapon]
	f := flight{lasts: 1.001, style: l, owner: s.Owner}
	f.from, f.to = art.VecOf(s.From.Flat()), art.VecOf(s.Pos.Flat())
	if hits && l.speed > 0 {
		f.lasts = f32.Clamp(f.to.Sub(f.from).Len()/l.speed, 0.05, 1)
	}
	// A tail must reach neither back through the gun nor into the fog.
	if !hits && s.ID <= e.newestShot {
		f.behind = l.speed
	}
	if !frame.Friendly(s.Owner) {
		f.behind = inSight(frame, f.from.Sub(f.to.Sub(f.from).Unit().Times(f.behind)), f.from).Sub(f.from).Len()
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
	ground, height = f.from.Mix(f.to, share), f32.Mix(f.low, f.high, share)
	drawn = ground
	if f.style.kind == rules.Artillery {
		drawn.Y -= 0.4 * f32.AtLeast(height-0.8*f.style.calibre, 0)
	}
	return drawn, ground, height
}

func (e *Effects) layTrail(f *flight) {
	from, _, _ := f.at(0)
	to, _, _ := f.at(1)
	calibre := f.style.calibre
	switch f.style.kind {
	case rules.Artillery:
		e.emit(trail, e.start, 0.5+0.25*calibre, from, to.Sub(from), 0.11*calibre, paint(0.85, 0.8, 0.72, 0.45))
	case rules.Rocket, rules.Missile:
		white := paint(0.86, 0.85, 0.83, 0.55)
		if f.style.speed < 1 {
			for i := range 2 {
				share := (float32(i) + e.roll(0, 1)) / 2
				e.emit(smoke, e.start+tick*(share+0.5), e.roll(0.8, 1.3)*calibre, from.Mix(to, share),
					e.scatter(0, 0.18).Add(wind.Times(0.35)), e.roll(0.2, 0.36)*calibre, white.Times(0.65))
			}
		}
		e.emit(trail, e.start, 1.1*calibre, from, to.Sub(from), 0.24*calibre, white)
	default:
	}
}

func (c *canvas) drawShotShadows(flights []flight) {
	near := c.near()
	if near == 0 {
		return
	}
	for i := range flights {
		f := &flights[i]
		if f.style.kind == rules.Bullet || f.style.kind == rules.Flak || c.fraction > f.lasts {
			continue
		}
		_, ground, height := f.at(c.fraction / f.lasts)
		if at := ground.Shadow(height); c.shows(at, 1) {
			size := 0.115 * f.style.calibre * (1 + 0.06*height)
			c.sprite(shapes.Foot, at, f.to.Sub(f.from).Unit(), 1.5*size, size, paint(0, 0, 0, 0.45*near), shading{})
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
		share, l := c.fraction/f.lasts, f.style
		at, _, height := f.at(share)
		next, _, _ := f.at(share + 0.1)
		ahead := next.Sub(at).Unit()
		// From afar, the colour of a tracer tells whose it is.
		colour := l.colour.Mix(c.colourOf(f.owner), 0.6*far)
		tracer := func(length, width float32) {
			length = f32.Clamp(f32.AtLeast(length, 7*c.point), 0, 0.15+f.behind+share*l.speed*f.lasts+far*7*c.point)
			c.line(shapes.Comet, at.Sub(ahead.Times(length)), at.Add(ahead.Times(width)),
				f32.AtLeast(width, 1.5*c.point*l.calibre), colour, 1-0.4*far)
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
	l := f.style
	size := f32.AtLeast(0.115*l.calibre*(1+0.07*min(height, 8)), 2*c.point)
	switch l.kind {
	case rules.Artillery:
		c.glow(at.Sub(ahead.Times(size)), 3*size, l.colour.Times(0.5), 0)
		c.line(shapes.Comet, at.Sub(ahead.Times(6*size)), at, 1.1*size, l.colour, 0.6)
		c.sprite(shapes.Shell, at, ahead, 1.3*size, 0.9*size, paint(0.42, 0.36, 0.27, 1), shading{})
	case rules.Bomb:
		c.sprite(shapes.Missile, at, ahead, 1.3*size, size, paint(0.24, 0.24, 0.22, 1), shading{})
	default:
		flicker := 1 + 0.2*f32.Wobble(c.now*17+at.X)
		tail := at.Sub(ahead.Times(1.5 * size))
		c.line(shapes.Comet, tail.Sub(ahead.Times(5*size*flicker)), tail.Add(ahead.Times(0.6*size)), size, l.colour, 1)
		c.glow(tail, 3.2*size*flicker, l.colour.Times(0.45), 0)
		c.sprite(shapes.Missile, at, ahead, 1.7*size, 0.9*size, paint(0.52, 0.53, 0.55, 1), shading{})
	}
}
