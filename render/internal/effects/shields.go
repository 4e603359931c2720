package effects

import (
	"slices"

	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	rippleLife  = 0.7 // seconds
	mostRipples = 48
	bubbleRise  = 0.5 // seconds in which a shield comes up
)

var shieldColour = light(0.2, 0.62, 1)

// bubble is a shield that is up.
type bubble struct {
	id       order.UnitID
	at       vec
	radius   float32
	raised   float32 // when
	strength float32 // from 0 to 1
	colour   tint
}

// wave is the ripple of a hit on a bubble.
type wave struct {
	on   bubble
	at   vec // from -1 to 1 across the bubble
	born float32
}

func (e *Effects) keepBubble(u *view.Unit) {
	shield := e.rules.Type(u.Type).Shield
	b := bubble{id: u.ID, at: vecOf(u.Pos), radius: cells(shield.Radius), raised: e.start, strength: float32(u.Shield) / float32(shield.Strength)}
	// A weak shield turns red.
	b.colour = mixTints(light(1, 0.3, 0.2), mixTints(shieldColour, e.colourOf(u.Owner), 0.1), smoothstep(0.05, 0.45, b.strength))
	// Units come in the order of their slots, and so do the bubbles.
	i, found := slices.BinarySearchFunc(e.lastBubbles, u.ID.Slot(), func(b bubble, slot int32) int { return int(b.id.Slot() - slot) })
	switch {
	case found:
		b.raised = e.lastBubbles[i].raised
	case e.fresh:
		b.raised -= bubbleRise
	}
	e.bubbles = append(e.bubbles, b)
}

func (e *Effects) strikeShield(at vec, when float32, l *look) {
	e.add(particle{kind: star, vital: true, born: when, life: 0.2, at: at, size: 0.4 + l.blast, tint: shieldColour})
	if !e.watched(at, 0) {
		return
	}
	// The outermost bubble that reaches the place is the one that stopped the shot.
	var struck *bubble
	var furthest float32
	for i := range e.bubbles {
		b := &e.bubbles[i]
		if out := at.sub(b.at).length() / b.radius; out < 1.05 && out >= furthest {
			struck, furthest = b, out
		}
	}
	var outwards vec
	if struck != nil {
		outwards = at.sub(struck.at).times(1 / struck.radius)
		if len(e.waves) < mostRipples {
			e.waves = append(e.waves, wave{*struck, outwards.times(0.97), when})
		}
	}
	e.sparks(at, outwards.times(0.6), when, 0.6+l.blast, int(2+3*l.blast), shieldColour)
}

// shieldBroke shatters a bubble.
func (e *Effects) shieldBroke(ev *view.Event) {
	at, radius := vecOf(ev.Pos.Flat()), cells(e.rules.Type(ev.Type).Shield.Radius)
	e.add(particle{kind: glow, vital: true, born: e.start, life: 0.4, at: at, size: 1.5 * radius, tint: shieldColour.Times(0.6)})
	e.add(particle{kind: shock, vital: true, born: e.start - 0.25, life: 0.9, at: at, size: 1.3 * radius, tint: shieldColour.Times(2)})
	for range 50 {
		out := e.dice.step(0.5, 1)
		e.add(particle{
			kind: spark, born: e.start, life: e.dice.roll(0.5, 1), at: at.add(out.times(radius)), travel: out.times(1.6), size: 0.08, tint: shieldColour,
		})
	}
}

// drawShields adds the quads for the bubble shader.
func (c *canvas) drawShields(bubbles []bubble, waves []wave) {
	add := func(b *bubble, middle vec, half float32, state [4]float32) {
		radius := b.radius * easeOut(clamp((c.now-b.raised)/bubbleRise, 0.01, 1))
		at, pixels := c.pixel(b.at.add(middle.times(radius))), radius*c.scale
		source := sheet.Source{Left: middle.x - half, Top: middle.y - half, Right: middle.x + half, Bottom: middle.y + half}
		corners := c.batch.Add(sheet.Box(at.x, at.y, half*pixels, half*pixels), source, tint{b.colour[0], b.colour[1], b.colour[2], 1 / pixels})
		for i := range corners {
			v := &corners[i]
			v.Custom0, v.Custom1, v.Custom2, v.Custom3 = state[0], state[1], state[2], state[3]
		}
	}
	for i := range bubbles {
		if b := &bubbles[i]; c.shows(b.at, b.radius) {
			phase := 0.35*c.now + b.at.x
			add(b, vec{}, 1, [4]float32{phase - float32(int(phase)), 0.7 + 0.3*b.strength})
		}
	}
	for i := range waves {
		w := &waves[i]
		if age := (c.now - w.born) / rippleLife; age >= 0 && age < 1 {
			add(&w.on, w.at, atLeast(0.75*sqrt(age), 0.3), [4]float32{w.at.x, w.at.y, age, 1})
		}
	}
}
