package render

import (
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/render/reach"
)

// RangeKind is what a range is of. Kinds that can lie near each other differ in their line as well as in colour.
type RangeKind uint8

// The kinds of range.
const (
	SurfaceRange RangeKind = iota // of weapons against the ground
	SkyRange                      // of those against aircraft
	LeastRange                    // within which a weapon cannot fire
	BuildRange
	RadarRange
	ShieldRange

	RangeKinds // how many there are
)

// Range is the outline of what one unit or many reach.
type Range struct {
	Kind     RangeKind
	Hostile  bool // it has another colour, and teeth on its inner side
	Faint    bool
	Segments []reach.Segment
}

// pen is how a line is drawn. Lengths are in interface pixels, and a solid line has no dash.
type pen struct {
	tint        sheet.Tint
	width, dash float32
}

// dashPeriod is from one dash or tooth to the next.
const dashPeriod = 14

func (g *Range) pen() pen {
	p := [RangeKinds]pen{
		SurfaceRange: {toneTints[ToneAttack], 1.7, 0},
		SkyRange:     {sheet.Tint{.62, .84, 1, 1}, 1.7, 8},
		LeastRange:   {toneTints[ToneAttack], 2, 2.5},
		BuildRange:   {toneTints[ToneBuild], 1.2, 11},
		RadarRange:   {toneTints[ToneRadar], 1.7, 0},
		ShieldRange:  {toneTints[ToneShield], 1.7, 0},
	}[g.Kind]
	switch {
	case g.Hostile && g.Kind == SkyRange:
		p.tint = sheet.Tint{1, .55, .95, 1}
	case g.Hostile:
		p.tint = toneTints[ToneTarget]
	case g.Faint:
		p.tint, p.width = p.tint.Times(.65), 1.2
	}
	p.tint = p.tint.Times(.85)
	return p
}

func (r *renderer) drawRanges(ranges []Range) {
	for i := range ranges {
		g := &ranges[i]
		p := g.pen()
		for _, s := range g.Segments {
			if a := r.scene.unit(s.Unit); a != nil {
				s.Centre = a.pos(r.fraction)
			}
			from, to := r.pixel(s.Centre.Add(s.From)), r.pixel(s.Centre.Add(s.To))
			if from != to && r.mayCross(from, to, 8*r.density) {
				r.drawSegment(from, to, s.Along*r.scale, &p, g.Hostile && g.Kind != LeastRange)
			}
		}
	}
}

// drawSegment draws a piece of a line that begins so many pixels along it, so that its dashes go on evenly.
func (r *renderer) drawSegment(from, to art.Vec, along float32, p *pen, toothed bool) {
	length := to.Sub(from).Len()
	way, width, period := to.Sub(from).Times(1/length), p.width*r.density, dashPeriod*r.density
	if p.dash == 0 {
		r.marks.stroke(from, way, length, width, p.tint)
		if !toothed {
			return
		}
	}
	for start := float32(int(along/period))*period - along; start < length; start += period {
		if first, last := max(start, 0), min(start+p.dash*r.density, length); first < last {
			r.marks.stroke(from.Add(way.Times(first)), way, last-first, width, p.tint)
		}
		if toothed && start >= 0 {
			r.marks.stroke(from.Add(way.Times(start)), way.Right(), 5*r.density, width, p.tint)
		}
	}
}
