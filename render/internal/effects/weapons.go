package effects

import (
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// look is how a weapon shows. It follows from the rules, so a new unit needs nothing here.
type look struct {
	kind    rules.WeaponKind
	calibre float32 // 1 for a tank's gun
	colour  tint
	speed   float32 // cells a tick
	blast   float32 // the radius of an impact
	steady  bool    // a beam that fires on every tick
}

func lookOf(u *rules.Unit, w *rules.Weapon, commander bool) look {
	l := look{kind: w.Kind, speed: cells(w.Speed), steady: w.Kind == rules.Beam && w.Reload == 1}
	l.calibre = f32.Clamp(f32.Sqrt(f32.Sqrt(float32(w.Damage)/36)), 0.7, 2.8)
	l.blast = max(0.3*l.calibre*l.calibre, 0.75*cells(w.Splash))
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
	l := &e.looks[ev.Type][ev.Weapon]
	at, ahead := vecOf(ev.Pos.Flat()), towards(ev.Heading)
	if l.kind == rules.Bomb || l.steady || !e.detailed(at) {
		return
	}
	// The event tells where the muzzle is at the end of the tick, and the flash is at its start.
	if u := frame.Unit(ev.Unit); u != nil {
		at = at.sub(towards(u.Heading).times(cells(u.Speed) / 2))
	}
	flash := particle{kind: muzzle, born: e.start, life: 0.11, at: at, travel: ahead.times(0.75 * l.calibre), size: 0.3 * l.calibre, tint: l.colour}
	haze := particle{kind: smoke, born: e.start, life: 0.8, at: at, travel: ahead.times(0.6 * l.calibre), size: 0.36 * l.calibre, tint: paint(0.7, 0.68, 0.64, 0.4)}
	switch l.kind {
	case rules.Bullet:
		flash.life, flash.size, flash.travel = 0.08, 0.2*l.calibre, ahead.times(0.6*l.calibre)
		e.add(flash)
		return
	case rules.Rocket, rules.Missile:
		flash.travel, haze.travel, haze.life = ahead.times(-0.5*l.calibre), ahead.times(-0.9*l.calibre), 1.2
	case rules.Artillery:
		flash.kind, flash.size, flash.life, haze.life = star, 0.5*l.calibre, 0.16, 1.4
		e.add(particle{kind: shock, born: e.start, life: 0.4, at: at, size: 0.55 * l.calibre * l.calibre, tint: paint(0.8, 0.76, 0.7, 0.45)})
	case rules.Beam:
		flash.kind, flash.size, flash.life, haze.tint = star, 1.2, 0.35, l.colour.Times(0.3)
	default:
	}
	e.add(flash)
	e.add(haze)
	e.add(particle{kind: sheen, born: e.start, life: 0.16, at: at, size: 1.1 * l.calibre, tint: l.colour.Times(0.35)})
}

// hit shows the last stretch of a shot, and its impact at the moment when it arrives.
func (e *Effects) hit(ev *view.Event, frame *view.Frame) {
	l := &e.looks[ev.Type][ev.Weapon]
	at, when := vecOf(ev.Pos.Flat()), e.start
	if l.kind == rules.Beam {
		e.shine(ev, l)
	} else {
		when += tick * e.fly(view.Shot{Shooter: ev.Type, Weapon: ev.Weapon, Owner: ev.Owner, From: ev.From, Pos: ev.Pos}, frame, true)
	}
	back := vecOf(ev.From.Flat()).sub(at).unit()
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
func (e *Effects) ricochet(at, back vec, when float32, l *look, onUnit bool) {
	if onUnit {
		e.add(particle{kind: star, vital: true, born: when, life: 0.13, at: at, size: 0.36 * l.calibre, tint: l.colour})
	}
	switch {
	case !e.detailed(at):
	case onUnit:
		e.sparks(at, back.times(0.5), when, 0.55, 2, sparkColour)
	default:
		e.add(particle{kind: spray, born: when, life: 0.3, at: at, size: 0.3, tint: e.earth})
		e.add(particle{kind: smoke, born: when, life: 0.6, at: at, travel: back.times(-0.2), size: 0.3, tint: e.dust})
	}
}

// impact is that of anything that explodes.
func (e *Effects) impact(at, back vec, when float32, l *look, onUnit, low bool) {
	size := l.blast
	e.add(particle{kind: star, vital: true, born: when, life: 0.14 + 0.06*size, at: at, size: 0.35 + 1.05*size, tint: l.colour})
	if !e.detailed(at) && size < 1.2 {
		return
	}
	if low {
		e.add(particle{kind: sheen, born: when, life: 0.25, at: at, size: 0.5 + 2.2*size, tint: l.colour.Times(0.4)})
		if !onUnit || size > 0.7 {
			e.crater(at, when, size)
		}
	}
	e.sparks(at, back.times(0.3), when, 0.6+1.2*size, int(2+4*size), sparkColour.Mix(l.colour, 0.6))
	if l.steady {
		e.flames(at.add(e.dice.step(0, 0.3)), when, 0.6, 1)
		return
	}
	e.flames(at, when, size, int(1+3.5*size))
	if size > 0.9 {
		e.add(particle{kind: shock, born: when, life: 0.35, at: at, size: 1.5 * size, tint: l.colour.Mix(light(1, 1, 1), 0.5).Times(0.45)})
	}
	if size > 2 {
		e.quake(at, when, 0.1*size, 0)
	}
}

// burst is flak: a flash, splinters, and a black cloud that hangs in the air.
func (e *Effects) burst(at vec, when, size float32) {
	e.add(particle{kind: star, vital: true, born: when, life: 0.14, at: at, size: 0.8 * size, tint: light(1, 0.6, 0.25)})
	if !e.detailed(at) {
		return
	}
	e.sparks(at, vec{}, when, size, 6, sparkColour)
	e.flames(at, when, 0.3*size, 1)
	for range 2 {
		e.add(particle{
			kind: smoke, born: when, life: e.dice.Between(1.2, 1.8), at: at.add(e.dice.step(0, 0.2)),
			travel: wind.times(0.5), size: 0.55 * size, tint: paint(0.13, 0.13, 0.14, 1),
		})
	}
}
