package effects

import (
	"math"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// maxFires limits the wrecks that burn at once.
const maxFires = 400

// fire is a wreck that burns.
type fire struct {
	at         vec
	lit, until float32
	radius     float32
	seen       bool
}

// wreckBit returns the bit of a place in the set of wrecks.
func (e *Effects) wreckBit(p fixed.Vec) (word *uint64, mask uint64) {
	i := e.m.Index(grid.CellAt(e.m.Clamp(p)))
	return &e.wrecks[i>>6], 1 << (i & 63)
}

func (e *Effects) ignite(at vec, radius float32) {
	if len(e.fires) < maxFires && !e.splashes(fixedOf(at)) {
		e.fires = append(e.fires, fire{at: at, lit: e.start + 0.5, until: e.start + 6 + 9*radius, radius: radius})
	}
}

// burnWrecks keeps the wrecks burning that are in sight and still there.
func (e *Effects) burnWrecks(frame *view.Frame) {
	if len(e.fires) == 0 {
		return
	}
	clear(e.wrecks)
	for i := range frame.Wrecks {
		word, mask := e.wreckBit(frame.Wrecks[i].Pos)
		*word |= mask
	}
	kept := e.fires[:0]
	for _, f := range e.fires {
		if word, mask := e.wreckBit(fixedOf(f.at)); e.start > f.until || e.start > f.lit+2 && *word&mask == 0 {
			continue
		}
		f.seen = frame.Seat == view.Everyone || frame.Sight.Covers(fixedOf(f.at))
		kept = append(kept, f)
		if e.start < f.lit || !f.seen || !e.detailed(f.at) {
			continue
		}
		left := (f.until - e.start) / (f.until - f.lit)
		for range int(1 + f.radius) {
			at := f.at.Add(e.scatter(0, 0.55*f.radius))
			if e.chance(1.1*left - 0.3) {
				e.flicker(at, 0.24+0.18*f.radius)
			}
			if e.chance(0.35) {
				e.emit(smoke, e.start+e.roll(0, tick), e.roll(2, 3), at,
					wind.Times(2.6+f.radius).Add(e.scatter(0, 0.4)), 0.45+0.4*f.radius, sootColour.Times(0.25+0.4*left))
			}
		}
	}
	e.fires = kept
}

func (c *canvas) drawFirelight(fires []fire) {
	if c.far() > 0.2 {
		return
	}
	for _, f := range fires {
		heat := f32.Ease(c.now-f.lit, 0, 0.5) * f32.Ease((f.until-c.now)/(f.until-f.lit), 0.27, 0.9)
		if f.seen && heat > 0 && c.shows(f.at, 1+f.radius) {
			flicker := 0.3 + 0.04*f32.Wobble(3.1*c.now+f.at.X) + 0.03*f32.Wobble(5.3*c.now+f.at.Y)
			c.glow(f.at, 0.7+1.2*f.radius, fireColour.Times(heat*flicker), 0)
		}
	}
}

const maxFalls = 200

// Fall is an aircraft that was shot down, on its way to the ground.
type Fall struct {
	Type  rules.TypeID
	Owner order.Seat
	Wreck order.WreckID // what it will leave, which is in the frame already; 0 for none

	// As of the last call of [Effects.Falling], in cells and radians.
	At                art.Vec
	Altitude, Heading float32

	born, life    float32
	from, glide   vec
	height        float32
	heading, spin float32
}

func (e *Effects) shootDown(ev *view.Event, u *rules.Unit, frame *view.Frame) {
	if len(e.falls) == maxFalls {
		return
	}
	f := Fall{
		Type: ev.Type, Owner: ev.Owner, born: e.start, life: e.roll(1, 1.4), from: art.VecOf(ev.Pos.Flat()),
		height: f32.AtLeast(e.heightOf(ev.Pos), 1), heading: float32(ev.Heading) * turn / (1 << 16),
		spin: e.roll(-4, 4),
	}
	glide := 4 * art.Cells(u.Speed)
	if u.Hovers {
		glide /= 4
		f.spin = 9
	}
	f.glide = art.VecOf(e.m.Clamp(fixedOf(f.from.Add(towards(ev.Heading).Times(glide))))).Sub(f.from)
	if wreck := e.wreckOf(ev, frame); wreck != nil {
		f.Wreck = wreck.ID
		f.glide = art.VecOf(wreck.Pos).Sub(f.from)
		// It comes to rest as the wreck lies.
		f.spin = turn * float32(math.Round(float64(f.spin)/turn))
	}
	e.falls = append(e.falls, f)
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

func (f *Fall) at(now float32) (at vec, fallen float32) {
	u := f32.Clamp((now-f.born)/f.life, 0, 1)
	return f.from.Add(f.glide.Times(u * (1.6 - 0.6*u))), u
}

// advanceFalls trails fire behind the aircraft that fall, and crashes those that have come down.
func (e *Effects) advanceFalls() {
	kept := e.falls[:0]
	for _, f := range e.falls {
		radius := e.traits[f.Type].radius
		if end := f.born + f.life; end <= e.start {
			at, _ := f.at(end)
			e.explode(at, e.start, 0.4+0.8*radius, e.canvas.colourOf(f.Owner), true)
			e.ignite(at, radius)
			continue
		}
		kept = append(kept, f)
		for i := range 3 {
			when := e.start + tick*float32(i)/3
			at, _ := f.at(when)
			e.emit(fireball, when, e.roll(0.6, 1.1), at, e.scatter(0, 0.15), 0.2+0.35*radius, sootColour.Times(0.8))
		}
	}
	e.falls = kept
}

// Falling returns the aircraft that are falling. The caller draws them; the list holds until the next call.
func (e *Effects) Falling(fraction float64) []Fall {
	for i := range e.falls {
		f := &e.falls[i]
		var u float32
		f.At, u = f.at(e.now(fraction))
		f.Altitude, f.Heading = f.height*(1-u*u), f.heading+f.spin*u*u
	}
	return e.falls
}
