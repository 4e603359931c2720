package effects

import (
	"cmp"
	"sort"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	rippleLife = 0.7 // seconds
	maxRipples = 48
	bubbleRise = 0.5 // seconds in which a shield comes up
)

// shieldColour is the owner's, at full brightness and a little paler.
func (c *canvas) shieldColour(owner order.Seat) tint {
	own := c.colourOf(owner)
	return own.Times(1/max(own[0], own[1], own[2], 0.1)).Mix(light(1, 1, 1), 0.1)
}

// bubble is a shield that is up.
type bubble struct {
	id       order.UnitID
	at       vec
	step     vec // by which it came there during the last tick
	origin   vec // where it came up, which keeps its shimmer apart from that of others
	radius   float32
	raised   float32 // when
	strength float32 // from 0 to 1
	owner    order.Seat
}

// shieldHit is the ripple of a hit on a bubble.
type shieldHit struct {
	on   bubble
	at   vec // from -1 to 1 across the bubble
	born float32
}

func (e *Effects) keepBubble(u *view.Unit) {
	shield := e.rules.Type(u.Type).Shield
	b := bubble{id: u.ID, at: art.VecOf(u.Pos), radius: art.Cells(shield.Radius), raised: e.start}
	b.strength = float32(u.Shield) / float32(shield.Strength)
	b.origin = b.at
	b.owner = u.Owner
	switch last := findBubble(e.lastBubbles, u.ID); {
	case last != nil:
		b.raised, b.origin = last.raised, last.origin
		b.step = b.at.Sub(last.at)
	case e.jumped:
		b.raised -= bubbleRise
	}
	e.bubbles = append(e.bubbles, b)
}

// findBubble returns a unit's bubble, or nil. Units come in the order of their slots, and so do the bubbles.
func findBubble(bubbles []bubble, id order.UnitID) *bubble {
	i, found := sort.Find(len(bubbles), func(i int) int { return int(id.Slot() - bubbles[i].id.Slot()) })
	if !found || bubbles[i].id != id {
		return nil
	}
	return &bubbles[i]
}

func (e *Effects) strikeShield(at vec, when float32, l *weaponStyle) {
	if !e.nearScreen(at, 0) {
		return
	}
	// The outermost bubble that reaches the place is the one that stopped the shot.
	var struck *bubble
	var furthest float32
	for i := range e.bubbles {
		b := &e.bubbles[i]
		if out := at.Sub(b.at).Len() / b.radius; out < 1.05 && out >= furthest {
			struck, furthest = b, out
		}
	}
	outwards, colour := still, light(0.8, 0.8, 0.8)
	if struck != nil {
		outwards, colour = at.Sub(struck.at).Times(1/struck.radius), e.canvas.shieldColour(struck.owner)
		e.rippleOn(struck, outwards, when)
	}
	e.emitEssential(star, when, 0.2, at, still, 0.4+l.blast, colour)
	e.sparks(at, outwards.Times(0.6), when, 0.6+l.blast, int(2+3*l.blast), colour)
}

func (e *Effects) rippleOn(b *bubble, outwards vec, when float32) {
	if len(e.shieldHits) < maxRipples {
		e.shieldHits = append(e.shieldHits, shieldHit{*b, outwards.Times(0.97), when})
	}
}

// blastShields ripples the bubbles that a blast reaches from outside.
func (e *Effects) blastShields(at vec, reach float32) {
	if reach == 0 || len(e.shieldHits) == maxRipples || !e.nearScreen(at, reach) {
		return
	}
	for i := range e.bubbles {
		b := &e.bubbles[i]
		if gap := at.Sub(b.at).Len() - b.radius; gap > 0 && gap < reach {
			e.rippleOn(b, at.Sub(b.at).Unit(), e.start)
		}
	}
}

// shieldBroke shatters a bubble.
func (e *Effects) shieldBroke(ev *view.Event) {
	at, radius := art.VecOf(ev.Pos.Flat()), art.Cells(e.rules.Type(ev.Type).Shield.Radius)
	colour := e.canvas.shieldColour(ev.Owner)
	e.emitEssential(glow, e.start, 0.7, at, still, 1.5*radius, colour.Times(0.8))
	e.emitEssential(shock, e.start-0.25, 0.9, at, still, 1.3*radius, colour.Times(2))
	for range 70 {
		out := e.scatter(0.5, 1)
		e.emit(spark, e.start, e.roll(0.8, 1.4), at.Add(out.Times(radius)), out.Times(3), 0.17, colour)
	}
}

// drawShields adds the quads for the bubble shader.
func (c *canvas) drawShields(bubbles []bubble, shieldHits []shieldHit) {
	add := func(b *bubble, middle vec, half float32, state sheet.Extra) {
		radius := b.radius * easeOut(f32.Clamp((c.now-b.raised)/bubbleRise, 0.01, 1))
		centre := b.at.Sub(b.step.Times(1 - c.fraction))
		at, pixels := c.pixel(centre.Add(middle.Times(radius))), radius*c.scale
		source := sheet.Source{Left: middle.X - half, Top: middle.Y - half, Right: middle.X + half, Bottom: middle.Y + half}
		colour := c.shieldColour(b.owner)
		colour[3] = 1 / pixels
		c.batch.Put(sheet.Box(at.X, at.Y, half*pixels, half*pixels), source, &colour, state)
	}
	for i := range bubbles {
		if b := &bubbles[i]; c.shows(b.at, b.radius) {
			phase := 0.35*c.now + b.origin.X
			// A weak shield flickers.
			flicker := f32.Ease(b.strength, 0.4, 0.1) * (0.25 + 0.25*f32.Wobble(4*c.now+b.origin.Y))
			add(b, still, 1, sheet.Extra{X: phase - float32(int(phase)), Y: 0.7 + 0.3*b.strength - flicker})
		}
	}
	for i := range shieldHits {
		w := &shieldHits[i]
		if age := (c.now - w.born) / rippleLife; age >= 0 && age < 1 {
			on := cmp.Or(findBubble(bubbles, w.on.id), &w.on)
			add(on, w.at, f32.AtLeast(0.75*f32.Sqrt(age), 0.3), sheet.Extra{X: w.at.X, Y: w.at.Y, Z: age, W: 1})
		}
	}
}
