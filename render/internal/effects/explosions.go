package effects

import (
	"math"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/view"
)

var (
	// wind carries smoke, in cells a second.
	wind = vec{X: 0.55, Y: -0.4}

	sparkColour = light(1, 0.62, 0.22)
	fireColour  = light(1, 0.45, 0.13)
	sootColour  = paint(0.2, 0.185, 0.175, 0.9)
)

// sparks throws sparks up to a distance, all ways but leaning one.
func (e *Effects) sparks(at, lean vec, when, reach float32, count int, colour tint) {
	for range count {
		e.emit(spark, when, e.roll(0.2, 0.4)*(1+0.25*reach), at,
			e.scatter(0.4, 1).Add(lean).Times(reach), 0.04+0.008*reach, colour)
	}
}

// flames makes a ball of fire of about a radius, which cools into smoke.
func (e *Effects) flames(at vec, when, radius float32, count int) {
	life := 0.5 + 0.75*f32.Sqrt(radius)*f32.Sqrt(float32(count)/4)
	first := e.roll(0, turn)
	// The outer ones first, so that the hottest is on top.
	for i := count - 1; i >= 0; i-- {
		out := f32.Sqrt(float32(i) / float32(count))
		e.add(particle{
			kind: fireball, essential: i == 0, born: when + e.roll(0, 0.05)*radius*out,
			life: life * e.roll(0.85, 1.15) * (1.2 - 0.45*out), at: at,
			travel: art.Polar(first+2.4*float32(i), 0.85*radius*out),
			size:   radius * (1.1 - 0.5*out) * e.roll(0.85, 1.1), tint: sootColour,
		})
	}
}

// crater throws up earth and leaves a mark, unless the place is wet.
func (e *Effects) crater(at vec, when, size float32) {
	if e.splashes(fixedOf(at)) {
		e.splash(at, when, size)
		return
	}
	e.scorch(at, when, size)
	e.emit(spray, when, 0.35+0.15*size, at, still, 0.25+1.5*size, e.earth)
	for range min(int(1+3*size), 12) {
		e.emit(smoke, when, e.roll(0.8, 1.3)*(1+0.3*size), at, e.scatter(1, 1.7).Times(size), 0.25+0.65*size, e.dust)
	}
}

// scorch leaves a scorch mark. Where one is fresh it leaves no other: they would only pile up into black.
func (e *Effects) scorch(at vec, when, size float32) {
	cell := grid.CellAt(fixedOf(at))
	if e.splashes(fixedOf(at)) || e.m.At(cell) == grid.Water {
		return
	}
	mark := particle{kind: burn, essential: size > 0.75, born: when, life: 14 + 22*size, at: at, size: 0.25 + 1.3*size}
	mark.tint = paint(0.2, 0.17, 0.145, f32.Clamp(0.5+0.2*size, 0, 0.85))
	// Marks of each size keep their own distance.
	spacing := int32(1 + 1.4*size)
	next := &e.scorched[uint32(cell.X/spacing+67*(cell.Y/spacing)+1361*spacing)%uint32(len(e.scorched))]
	if when >= *next {
		*next = when + mark.life/2
		e.add(mark)
	}
}

// splashes reports whether a place is open water, and not ice, lava or its crust.
func (e *Effects) splashes(at fixed.Vec) bool {
	t := e.m.At(grid.CellAt(at))
	return e.m.Palette != grid.Volcanic && (t == grid.Water || t == grid.Shallows && e.m.Palette != grid.Ice)
}

func (e *Effects) splash(at vec, when, size float32) {
	white := paint(0.82, 0.9, 0.93, 0.8)
	e.emitEssential(spray, when, 0.5+0.2*size, at, still, 0.25+1.2*size, white)
	e.emit(smoke, when, 0.9, at, wind.Times(0.4), 0.2+0.7*size, white.Times(0.7))
	for i := range 2 {
		e.emit(ripple, when+0.25*float32(i), 1.3, at, still, 0.5+1.6*size, white.Times(0.6))
	}
}

// wreckage throws burning pieces of a machine, some in its owner's colour.
func (e *Effects) wreckage(at vec, when, radius float32, owner tint) {
	for i := range min(int(3+5*radius), 22) {
		p := particle{
			kind: debris, born: when, life: e.roll(1.4, 2.2) * (1 + 0.12*radius), at: at,
			travel: e.scatter(0.5, 1.3).Times(1 + 1.3*radius),
			size:   e.roll(0.07, 0.14) * (1 + 0.3*min(radius, 3)), tint: paint(0.3, 0.3, 0.32, 1),
		}
		if i%3 == 2 {
			p.tint = paint(0.6*owner[0], 0.6*owner[1], 0.6*owner[2], 1)
		}
		e.add(p)
		if i%3 != 0 || radius < 0.8 {
			continue
		}
		flight := p.life * debrisFlight
		for t := float32(0); t+tick < flight; t += tick {
			e.emit(trail, when+t, 1, at.Add(p.travel.Times(t/flight)),
				p.travel.Times(tick/flight), 2.6*p.size, sootColour.Times(0.7))
		}
	}
}

// explode is the end of a machine, or of a part of one.
func (e *Effects) explode(at vec, when, radius float32, owner tint, onGround bool) {
	e.emitEssential(glow, when, 0.55+0.15*radius, at, still, 2.1*radius, fireColour.Times(0.5))
	if !e.detailed(at) && radius < 1.3 {
		e.flames(at, when, radius, 1)
		if onGround {
			e.scorch(at, when, radius)
		}
		return
	}
	e.emitEssential(star, when, 0.16+0.03*radius, at, still, 1.9*radius, light(1, 0.6, 0.25).Times(0.8))
	e.emit(shock, when, 0.3+0.07*radius, at, still, 2.4*radius, light(1, 0.7, 0.45).Times(0.4))
	if onGround {
		e.crater(at, when, radius)
		e.emit(groundLight, when, 0.5+0.1*radius, at, still, 3.3*radius, fireColour.Times(0.55))
	}
	e.wreckage(at, when, radius, owner)
	e.flames(at, when, radius, min(int(3+4*radius), 18))
	e.sparks(at, still, when, 0.8+2*radius, min(int(5+6*radius), 36), sparkColour)
}

// died shows a unit's death, by its size.
func (e *Effects) died(ev *view.Event, frame *view.Frame) {
	u, at, owner := e.rules.Type(ev.Type), art.VecOf(ev.Pos.Flat()), e.canvas.colourOf(ev.Owner)
	radius, blast := art.Cells(u.Radius), art.Cells(u.Blast.Radius)
	if e.fill(lightLayer) < 0.25 { // in a greater battle, the flashes are enough
		e.emitEssential(beacon, e.start, 1.6, at, still, 0.5+radius, fireColour)
	}
	e.blastShields(at, blast)
	switch {
	case u.Flies():
		e.explode(at, e.start, 0.3+0.7*radius, owner, false)
		e.shootDown(ev, u, frame)
		return
	case ev.Type == e.rules.Commander:
		e.detonate(at, max(blast, 6), owner)
		e.addShake(at, e.start, 1, 0.55)
	case blast > 4:
		e.detonate(at, blast, owner)
		e.addShake(at, e.start, 0.5, 0.2)
	default:
		e.explode(at, e.start, max(0.5+0.85*radius, 0.8*blast), owner, true)
	}
	// Large machines go on bursting for a while.
	for range int(2.4*radius - 1) {
		e.explode(at.Add(e.scatter(0.4, 1).Times(radius)), e.start+e.roll(0.15, 0.45*radius), e.roll(0.5, 0.8), owner, false)
	}
	e.ignite(at, radius)
}

// detonate is the blast of a commander or a reactor, whose wall of fire runs out as far as it does harm.
func (e *Effects) detonate(at vec, radius float32, owner tint) {
	when := e.start
	slow := f32.Sqrt(radius / 12)
	essential := func(k kind, delay, life, size float32, t tint) {
		e.emitEssential(k, when+delay, life*slow, at, still, size*radius, t)
	}
	if !e.splashes(fixedOf(at)) {
		essential(burn, 0, 600, 1.05, paint(0.19, 0.16, 0.145, 0.92))
	}
	essential(groundLight, 0, 4, 1.9, fireColour.Times(0.6))
	essential(spray, 0, 1.6, 1.15, e.earth)
	for i := range 36 {
		out := art.Polar((float32(i)+e.roll(-0.4, 0.4))*turn/36, radius)
		e.emit(smoke, when+0.1, e.roll(3, 4.5)*slow, at.Add(out.Times(0.55)),
			out.Times(e.roll(0.55, 0.75)), 0.26*radius, e.dust)
		e.emitEssential(fireball, when, e.roll(2.2, 3.2)*slow, at,
			out.Times(e.roll(0.62, 0.92)), e.roll(0.16, 0.28)*radius, sootColour.Times(0.8))
	}
	e.wreckage(at, when, 0.55*radius, owner)
	// The cloud wells up from the middle, each billow pushing the last outwards.
	for i := range 26 {
		late := float32(i) / 26
		e.emitEssential(fireball, when+1.3*late*late*slow, e.roll(4.5, 6.5)*slow, at,
			art.Polar(2.4*float32(i), 0.42*radius*f32.Sqrt(1-late)), e.roll(0.2, 0.29)*radius, paint(0.27, 0.24, 0.225, 0.95))
	}
	e.sparks(at, still, when, 1.3*radius, 60, sparkColour)
	essential(glow, 0, 1.1, 0.9, light(1, 0.9, 0.7))
	essential(glow, 0, 3.5, 0.9, fireColour.Times(0.4))
	essential(star, 0, 0.9, 1.5, light(1, 0.85, 0.6))
	essential(shock, 0, 1.1, 1.7, light(0.7, 0.85, 1))
	essential(shock, 0.15, 2.2, 1.25, light(1, 0.6, 0.3))
}

const (
	shakeLife = 1.4 // seconds for which the screen shakes
	maxShakes = 16
)

// screenShake is a blast that shakes the screen, and may light it up.
type screenShake struct {
	at                    vec
	born, strength, flash float32
}

func (e *Effects) addShake(at vec, when, strength, flash float32) {
	if len(e.shakes) < maxShakes {
		e.shakes = append(e.shakes, screenShake{at, when, strength, flash})
	}
}

// shakeAt returns how strongly the blasts shake the screen, and light it. Only the strongest counts.
func (e *Effects) shakeAt(s *screen, now float32) (shake, flash float32) {
	if e.Calm {
		return 0, 0
	}
	for _, q := range e.shakes {
		u := (now - q.born) / shakeLife
		if u < 0 || u > 1 {
			continue
		}
		away := q.at.Sub(s.corner.Add(s.size.Times(0.5))).Len()
		felt := f32.Ease(away, s.size.Len()/2+25, s.size.Len()/4) * (1 - u) * (1 - u)
		shake = max(shake, q.strength*felt*(1-s.far()))
		flash = max(flash, q.flash*felt*(1-u)*(1-u)*(1-u)*(1-0.6*s.far()))
	}
	return shake, flash
}

// Shake returns how far great blasts throw the view aside.
func (e *Effects) Shake(v camera.View, fraction float64) camera.Pixel {
	s, now := screenOf(v), e.now(fraction)
	shake, _ := e.shakeAt(&s, now)
	reach := 11 * v.Density * float64(shake)
	return camera.Pixel{X: reach * math.Sin(float64(now)*53), Y: reach * math.Sin(float64(now)*41+1)}
}
