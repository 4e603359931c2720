package widget

import (
	"math"
	"slices"
	"time"
)

// keptLayouts is how many frames a touch can have waited, and still be judged by what showed as it landed.
const keptLayouts = 16

// layout is what one frame offered to the pointer, in points.
type layout struct {
	shown    time.Duration // at the latest: when the next frame began
	scale    float64
	surfaces []surface // of the topmost dialog, if there is one; the lowest first
	covers   []Rect    // what keeps the pointer from the map
	modal    bool
	bar      Rect // of a lifted field
}

// surface is a control, or without an ID a panel, which hides the controls beneath it.
type surface struct {
	id   controlID
	rect Rect
}

// hit is what a press came down on. Nothing else may have that press: not what lies
// beneath, and not what has taken its place while the press waited for a frame.
type hit struct {
	control controlID
	covered bool // it was on the interface, and not on the map
	onBar   bool // it was on the bar of a lifted field
}

// layouts are those of the latest frames, the oldest first. The last is being described.
type layouts [keptLayouts]layout

func (all *layouts) current() *layout { return &all[keptLayouts-1] }

// begin starts a frame's, in the memory of the oldest.
func (all *layouts) begin(now time.Duration, scale float64) {
	oldest := all[0]
	all.current().shown = now
	copy(all[:], all[1:])
	*all.current() = layout{shown: math.MaxInt64, scale: scale, surfaces: oldest.surfaces[:0], covers: oldest.covers[:0]}
}

// at returns the one that showed at a time, or the oldest.
func (all *layouts) at(when time.Duration) *layout {
	i := keptLayouts - 1
	for i > 0 && all[i].shown > when && all[i-1].scale > 0 {
		i--
	}
	return &all[i]
}

// points converts a place in pixels.
func (l *layout) points(pixel Point) Point { return Point{pixel.X / l.scale, pixel.Y / l.scale} }

func (l *layout) hitAt(p Point) hit {
	if l.bar.Contains(p) {
		return hit{covered: true, onBar: true}
	}
	covers := func(r Rect) bool { return r.Contains(p) }
	on := hit{covered: l.modal || slices.ContainsFunc(l.covers, covers)}
	for _, s := range l.surfaces {
		if covers(s.rect) {
			on.control = s.id
		}
	}
	return on
}

// snapToControl returns the nearest place on a control, if that would hold p were it as large as a finger, and else p.
func (l *layout) snapToControl(p Point) Point {
	if on := l.hitAt(p); on.control != (controlID{}) || on.onBar {
		return p
	}
	best, least := p, math.Inf(1)
	for _, s := range l.surfaces {
		r := s.rect
		on := Point{clamp(p.X, r.X+1, r.Right()-1), clamp(p.Y, r.Y+1, r.Bottom()-1)}
		miss := math.Hypot(on.X-p.X, on.Y-p.Y)
		if s.id != (controlID{}) && r.fingerSized().Contains(p) && miss < least && l.hitAt(on).control == s.id {
			best, least = on, miss
		}
	}
	return best
}

// addSurface lays one over all that was described before it.
func (u *UI) addSurface(id controlID, r Rect) {
	l := u.layouts.current()
	l.surfaces = append(l.surfaces, surface{id, r})
	u.Cover(r)
}
