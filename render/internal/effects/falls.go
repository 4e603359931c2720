package effects

import (
	"math"

	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const mostFalls = 200

// Fall is an aircraft that was shot down, on its way to the ground.
type Fall struct {
	Type     rules.TypeID
	Owner    order.Seat
	At       camera.Place
	Altitude float64       // cells
	Heading  float64       // radians
	Wreck    order.WreckID // what it will leave, which is in the frame already; 0 for none
}

// plunge is the whole of a fall.
type plunge struct {
	kind          rules.TypeID
	owner         order.Seat
	wreck         order.WreckID
	born, life    float32
	from, glide   vec
	height        float32
	heading, spin float32
}

func (e *Effects) shootDown(ev *view.Event, u *rules.Unit, frame *view.Frame) {
	if len(e.plunges) == mostFalls {
		return
	}
	p := plunge{
		kind: ev.Type, owner: ev.Owner, born: e.start, life: e.dice.Between(1, 1.4), from: vecOf(ev.Pos.Flat()),
		height: f32.AtLeast(e.heightOf(ev.Pos), 1), heading: float32(ev.Heading) * turn / (1 << 16), spin: e.dice.Between(-4, 4),
	}
	glide := 4 * cells(u.Speed)
	if u.Hovers {
		glide, p.spin = glide/4, 9
	}
	p.glide = vecOf(e.m.Clamp(p.from.add(towards(ev.Heading).times(glide)).fixed())).sub(p.from)
	if wreck := e.wreckOf(ev, frame); wreck != nil {
		p.wreck, p.glide = wreck.ID, vecOf(wreck.Pos).sub(p.from)
		// It comes to rest as the wreck lies.
		p.spin = turn * float32(math.Round(float64(p.spin)/turn))
	}
	e.plunges = append(e.plunges, p)
}

// wreckOf returns the wreck that a death has just left, or nil.
func (e *Effects) wreckOf(ev *view.Event, frame *view.Frame) *view.Wreck {
	for i := len(frame.Wrecks) - 1; i >= 0 && frame.Wrecks[i].ID > e.newestWreck; i-- {
		w := &frame.Wrecks[i]
		if w.Type == ev.Type && w.Heading == ev.Heading && w.Pos.Within(ev.Pos.Flat(), 8*fixed.Cell) {
			return w
		}
	}
	return nil
}

func (p *plunge) at(now float32) (at vec, fallen float32) {
	u := f32.Clamp((now-p.born)/p.life, 0, 1)
	return p.from.add(p.glide.times(u * (1.6 - 0.6*u))), u
}

// plummet trails fire behind the aircraft that fall, and crashes those that have come down.
func (e *Effects) plummet() {
	kept := e.plunges[:0]
	for _, p := range e.plunges {
		radius := e.bodies[p.kind].radius
		if end := p.born + p.life; end <= e.start {
			at, _ := p.at(end)
			e.explode(at, e.start, 0.4+0.8*radius, e.colourOf(p.owner), true)
			e.ignite(at, radius)
			continue
		}
		kept = append(kept, p)
		for i := range 3 {
			when := e.start + tick*float32(i)/3
			at, _ := p.at(when)
			e.add(particle{kind: fireball, born: when, life: e.dice.Between(0.6, 1.1), at: at, travel: e.dice.step(0, 0.15), size: 0.2 + 0.35*radius, tint: sootColour.Times(0.8)})
		}
	}
	e.plunges = kept
}

// Falling returns the aircraft that are falling. The caller draws them; the list holds until the next call.
func (e *Effects) Falling(fraction float64) []Fall {
	e.falls = e.falls[:0]
	for i := range e.plunges {
		p := &e.plunges[i]
		at, u := p.at(e.now(fraction))
		e.falls = append(e.falls, Fall{p.kind, p.owner, at.place(), float64(p.height * (1 - u*u)), float64(p.heading + p.spin*u*u), p.wreck})
	}
	return e.falls
}
