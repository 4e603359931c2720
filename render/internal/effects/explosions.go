package effects

import (
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/view"
)

var (
	// wind carries smoke, in cells a second.
	wind = vec{0.55, -0.4}

	sparkColour = light(1, 0.62, 0.22)
	fireColour  = light(1, 0.45, 0.13)
	sootColour  = paint(0.2, 0.185, 0.175, 0.9)
)

// sparks throws sparks up to a distance, all ways but leaning one.
func (e *Effects) sparks(at, lean vec, when, reach float32, count int, colour tint) {
	for range count {
		e.add(particle{
			kind: spark, born: when, life: e.dice.Between(0.2, 0.4) * (1 + 0.25*reach), at: at,
			travel: e.dice.step(0.4, 1).add(lean).times(reach), size: 0.04 + 0.008*reach, tint: colour,
		})
	}
}

// flames makes a ball of fire of about a radius, which cools into smoke.
func (e *Effects) flames(at vec, when, radius float32, count int) {
	life := 0.5 + 0.75*f32.Sqrt(radius)*f32.Sqrt(float32(count)/4)
	first := e.dice.Between(0, turn)
	// The outer ones first, so that the hottest is on top.
	for i := count - 1; i >= 0; i-- {
		out := f32.Sqrt(float32(i) / float32(count))
		e.add(particle{
			kind: fireball, vital: i == 0, born: when + e.dice.Between(0, 0.05)*radius*out, life: life * e.dice.Between(0.85, 1.15) * (1.2 - 0.45*out),
			at: at, travel: polar(first+2.4*float32(i), 0.85*radius*out), size: radius * (1.1 - 0.5*out) * e.dice.Between(0.85, 1.1), tint: sootColour,
		})
	}
}

// crater throws up earth and leaves a mark, unless the place is wet.
func (e *Effects) crater(at vec, when, size float32) {
	if e.splashes(at.fixed()) {
		e.splash(at, when, size)
		return
	}
	e.char(at, when, size)
	e.add(particle{kind: spray, born: when, life: 0.35 + 0.15*size, at: at, size: 0.25 + 1.5*size, tint: e.earth})
	for range min(int(1+3*size), 12) {
		e.add(particle{
			kind: smoke, born: when, life: e.dice.Between(0.8, 1.3) * (1 + 0.3*size), at: at,
			travel: e.dice.step(1, 1.7).times(size), size: 0.25 + 0.65*size, tint: e.dust,
		})
	}
}

// char leaves a scorch mark. Where one is fresh it leaves no other: they would only pile up into black.
func (e *Effects) char(at vec, when, size float32) {
	cell := grid.CellAt(at.fixed())
	if e.splashes(at.fixed()) || e.m.At(cell) == grid.Water {
		return
	}
	mark := particle{kind: burn, vital: size > 0.75, born: when, life: 14 + 22*size, at: at, size: 0.25 + 1.3*size}
	mark.tint = paint(0.2, 0.17, 0.145, f32.Clamp(0.5+0.2*size, 0, 0.85))
	// Marks of each size keep their own distance.
	spacing := int32(1 + 1.4*size)
	next := &e.charred[uint32(cell.X/spacing+67*(cell.Y/spacing)+1361*spacing)%uint32(len(e.charred))]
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
	e.add(particle{kind: spray, vital: true, born: when, life: 0.5 + 0.2*size, at: at, size: 0.25 + 1.2*size, tint: white})
	e.add(particle{kind: smoke, born: when, life: 0.9, at: at, travel: wind.times(0.4), size: 0.2 + 0.7*size, tint: white.Times(0.7)})
	for i := range 2 {
		e.add(particle{kind: ripple, born: when + 0.25*float32(i), life: 1.3, at: at, size: 0.5 + 1.6*size, tint: white.Times(0.6)})
	}
}

// wreckage throws burning pieces of a machine, some in its owner's colour.
func (e *Effects) wreckage(at vec, when, radius float32, owner tint) {
	for i := range min(int(3+5*radius), 22) {
		p := particle{
			kind: debris, born: when, life: e.dice.Between(1.4, 2.2) * (1 + 0.12*radius), at: at, travel: e.dice.step(0.5, 1.3).times(1 + 1.3*radius),
			size: e.dice.Between(0.07, 0.14) * (1 + 0.3*min(radius, 3)), tint: paint(0.3, 0.3, 0.32, 1),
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
			e.add(particle{
				kind: trail, born: when + t, life: 1, at: at.add(p.travel.times(t / flight)), travel: p.travel.times(tick / flight),
				size: 2.6 * p.size, tint: sootColour.Times(0.7),
			})
		}
	}
}

// explode is the end of a machine, or of a part of one.
func (e *Effects) explode(at vec, when, radius float32, owner tint, onGround bool) {
	e.add(particle{kind: glow, vital: true, born: when, life: 0.55 + 0.15*radius, at: at, size: 2.1 * radius, tint: fireColour.Times(0.5)})
	if !e.detailed(at) && radius < 1.3 {
		e.flames(at, when, radius, 1)
		if onGround {
			e.char(at, when, radius)
		}
		return
	}
	e.add(particle{kind: star, vital: true, born: when, life: 0.16 + 0.03*radius, at: at, size: 1.9 * radius, tint: light(1, 0.6, 0.25).Times(0.8)})
	e.add(particle{kind: shock, born: when, life: 0.3 + 0.07*radius, at: at, size: 2.4 * radius, tint: light(1, 0.7, 0.45).Times(0.4)})
	if onGround {
		e.crater(at, when, radius)
		e.add(particle{kind: sheen, born: when, life: 0.5 + 0.1*radius, at: at, size: 3.3 * radius, tint: fireColour.Times(0.55)})
	}
	e.wreckage(at, when, radius, owner)
	e.flames(at, when, radius, min(int(3+4*radius), 18))
	e.sparks(at, vec{}, when, 0.8+2*radius, min(int(5+6*radius), 36), sparkColour)
}

// died shows a unit's death, by its size.
func (e *Effects) died(ev *view.Event, frame *view.Frame) {
	u, at, owner := e.rules.Type(ev.Type), vecOf(ev.Pos.Flat()), e.colourOf(ev.Owner)
	body, blast := cells(u.Radius), cells(u.Blast.Radius)
	if e.fill(lightLayer) < 0.25 { // in a greater battle, the flashes are enough
		e.add(particle{kind: beacon, vital: true, born: e.start, life: 1.6, at: at, size: 0.5 + body, tint: fireColour})
	}
	switch {
	case u.Flies():
		e.explode(at, e.start, 0.3+0.7*body, owner, false)
		e.shootDown(ev, u, frame)
		return
	case ev.Type == e.rules.Commander:
		e.detonate(at, max(blast, 6), owner)
		e.quake(at, e.start, 1, 0.55)
	case blast > 4:
		e.detonate(at, blast, owner)
		e.quake(at, e.start, 0.5, 0.2)
	default:
		e.explode(at, e.start, max(0.5+0.85*body, 0.8*blast), owner, true)
	}
	// Large machines go on bursting for a while.
	for range int(2.4*body - 1) {
		e.explode(at.add(e.dice.step(0.4, 1).times(body)), e.start+e.dice.Between(0.15, 0.45*body), e.dice.Between(0.5, 0.8), owner, false)
	}
	e.ignite(at, body)
}

// detonate is the blast of a commander or a reactor, whose wall of fire runs out as far as it does harm.
func (e *Effects) detonate(at vec, radius float32, owner tint) {
	d, when, slow := &e.dice, e.start, f32.Sqrt(radius/12)
	vital := func(k kind, delay, life, size float32, t tint) {
		e.add(particle{kind: k, vital: true, born: when + delay, life: life * slow, at: at, size: size * radius, tint: t})
	}
	if !e.splashes(at.fixed()) {
		vital(burn, 0, 600, 1.05, paint(0.19, 0.16, 0.145, 0.92))
	}
	vital(sheen, 0, 4, 1.9, fireColour.Times(0.6))
	vital(spray, 0, 1.6, 1.15, e.earth)
	for i := range 36 {
		out := polar((float32(i)+d.Between(-0.4, 0.4))*turn/36, radius)
		e.add(particle{kind: smoke, born: when + 0.1, life: d.Between(3, 4.5) * slow, at: at.add(out.times(0.55)), travel: out.times(d.Between(0.55, 0.75)), size: 0.26 * radius, tint: e.dust})
		e.add(particle{kind: fireball, vital: true, born: when, life: d.Between(2.2, 3.2) * slow, at: at, travel: out.times(d.Between(0.62, 0.92)), size: d.Between(0.16, 0.28) * radius, tint: sootColour.Times(0.8)})
	}
	e.wreckage(at, when, 0.55*radius, owner)
	// The cloud wells up from the middle, each billow pushing the last outwards.
	for i := range 26 {
		late := float32(i) / 26
		e.add(particle{
			kind: fireball, vital: true, born: when + 1.3*late*late*slow, life: d.Between(4.5, 6.5) * slow, at: at,
			travel: polar(2.4*float32(i), 0.42*radius*f32.Sqrt(1-late)), size: d.Between(0.2, 0.29) * radius, tint: paint(0.27, 0.24, 0.225, 0.95),
		})
	}
	e.sparks(at, vec{}, when, 1.3*radius, 60, sparkColour)
	vital(glow, 0, 1.1, 0.9, light(1, 0.9, 0.7))
	vital(glow, 0, 3.5, 0.9, fireColour.Times(0.4))
	vital(star, 0, 0.9, 1.5, light(1, 0.85, 0.6))
	vital(shock, 0, 1.1, 1.7, light(0.7, 0.85, 1))
	vital(shock, 0.15, 2.2, 1.25, light(1, 0.6, 0.3))
}
