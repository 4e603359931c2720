package board

import (
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/reach"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// rangeKinds is a set of them.
type rangeKinds uint8

const (
	everyRange   rangeKinds = 1<<render.RangeKinds - 1
	weaponRanges rangeKinds = 1<<render.SurfaceRange | 1<<render.SkyRange
)

func only(kind render.RangeKind) rangeKinds { return 1 << kind }

// rangeSet is the ranges of some units, with an outline for each kind.
type rangeSet struct {
	match    *setup.Match
	ceiling  fixed.Dist // the altitude of the lowest aircraft
	circles  [render.RangeKinds][]reach.Circle
	outlines [render.RangeKinds]reach.Outline
}

func (s *rangeSet) begin(match *setup.Match) {
	for kind := range s.circles {
		s.circles[kind] = s.circles[kind][:0]
	}
	if s.match == match {
		return
	}
	s.match, s.ceiling = match, 0
	for i := range match.Rules.Units {
		if t := &match.Rules.Units[i]; t.Flies() && (s.ceiling == 0 || t.Altitude < s.ceiling) {
			s.ceiling = t.Altitude
		}
	}
}

// add takes the wanted ranges of a type at a place. unit is the one that they move with, if any.
func (s *rangeSet) add(unit order.UnitID, id rules.TypeID, pos fixed.Vec, wanted rangeKinds) {
	t := s.match.Rules.Type(id)
	ring := func(kind render.RangeKind, radius, height fixed.Dist) {
		if radius > 0 && wanted&only(kind) != 0 {
			s.circles[kind] = append(s.circles[kind], reach.Circle{Unit: unit, Centre: pos, Radius: radius, Height: height})
		}
	}
	for i := range t.Weapons {
		weapon, height := &t.Weapons[i], fixed.Dist(0)
		if !t.Flies() {
			height = s.match.Map.HeightAt(pos)
		}
		if weapon.Targets&rules.Surface != 0 {
			ring(render.SurfaceRange, weapon.Range, height)
		}
		if weapon.Targets&rules.Sky != 0 {
			ring(render.SkyRange, weapon.Range, max(height-s.ceiling, 0))
		}
		ring(render.LeastRange, weapon.MinRange, 0)
	}
	if t.IsBuilder() {
		ring(render.BuildRange, t.BuildRange, 0)
	}
	ring(render.RadarRange, t.Radar, 0)
	ring(render.ShieldRange, t.Shield.Radius, 0)
}

func (s *rangeSet) kinds() (kinds rangeKinds) {
	for kind := range render.RangeKinds {
		if len(s.circles[kind]) > 0 {
			kinds |= only(kind)
		}
	}
	return kinds
}

func (s *rangeSet) trace(merged bool) {
	for kind := range s.outlines {
		s.outlines[kind].Trace(s.match.Map, s.circles[kind], merged)
	}
}

// draw goes on tracing, adds the outlines to an overlay with a look, and reports whether they are up to date.
func (s *rangeSet) draw(o *render.Overlay, look render.Range) (done bool) {
	done = true
	for kind := range render.RangeKinds {
		outline := &s.outlines[kind]
		done = outline.Continue() && done
		if len(outline.Segments) > 0 {
			look.Kind, look.Segments = kind, outline.Segments
			o.Ranges = append(o.Ranges, look)
		}
	}
	return done
}
