package effects

import (
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/view"
)

// mostFires limits the wrecks that burn at once.
const mostFires = 400

// fire is a wreck that burns.
type fire struct {
	at         vec
	lit, until float32
	radius     float32
	seen       bool
}

// cellSet has a bit for each cell of a map. It takes thousands of wrecks in each tick.
type cellSet struct {
	m    *grid.Map
	bits []uint64
}

func newCellSet(m *grid.Map) cellSet { return cellSet{m, make([]uint64, (m.Width*m.Height+63)/64)} }

func (s cellSet) bit(p fixed.Vec) (word *uint64, mask uint64) {
	i := s.m.Index(grid.CellAt(s.m.Clamp(p)))
	return &s.bits[i>>6], 1 << (i & 63)
}

func (s cellSet) add(p fixed.Vec) {
	word, mask := s.bit(p)
	*word |= mask
}

func (s cellSet) has(p fixed.Vec) bool {
	word, mask := s.bit(p)
	return *word&mask != 0
}

func (e *Effects) ignite(at vec, radius float32) {
	if len(e.fires) < mostFires && !e.splashes(at.fixed()) {
		e.fires = append(e.fires, fire{at: at, lit: e.start + 0.5, until: e.start + 6 + 9*radius, radius: radius})
	}
}

// burn keeps the wrecks burning that are in sight and still there.
func (e *Effects) burn(frame *view.Frame) {
	if len(e.fires) == 0 {
		return
	}
	clear(e.wrecks.bits)
	for i := range frame.Wrecks {
		e.wrecks.add(frame.Wrecks[i].Pos)
	}
	kept, d := e.fires[:0], &e.dice
	for _, f := range e.fires {
		if e.start > f.until || e.start > f.lit+2 && !e.wrecks.has(f.at.fixed()) {
			continue
		}
		f.seen = frame.Seat == view.Everyone || frame.Sight.Covers(f.at.fixed())
		kept = append(kept, f)
		if e.start < f.lit || !f.seen || !e.detailed(f.at) {
			continue
		}
		left := (f.until - e.start) / (f.until - f.lit)
		for range int(1 + f.radius) {
			at := f.at.add(d.step(0, 0.55*f.radius))
			if d.chance(1.1*left - 0.3) {
				e.flicker(at, 0.24+0.18*f.radius)
			}
			if d.chance(0.35) {
				e.add(particle{
					kind: smoke, born: e.start + d.Between(0, tick), life: d.Between(2, 3), at: at, travel: wind.times(2.6 + f.radius).add(d.step(0, 0.4)),
					size: 0.45 + 0.4*f.radius, tint: sootColour.Times(0.25 + 0.4*left),
				})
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
			flicker := 0.3 + 0.04*f32.Wobble(3.1*c.now+f.at.x) + 0.03*f32.Wobble(5.3*c.now+f.at.y)
			c.glow(f.at, 0.7+1.2*f.radius, fireColour.Times(heat*flicker), 0)
		}
	}
}
