package control

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// trackerLeash is how far from its lead the tracker looks towards the middle of all its units.
const trackerLeash = 6 * fixed.Cell

// tracker says where the camera is to look as it follows units. It knows only those in sight: one that
// dies or goes into the fog is dropped for good.
type tracker struct {
	*shared

	tracked []order.UnitID
	// lead is a unit near the middle, which itself may be empty ground between two parts of an army.
	lead        order.UnitID
	before, now fixed.Vec // the place to look at, in the last two frames
}

// Tracked returns the units that the camera follows, if any.
func (t *tracker) Tracked() []order.UnitID { return t.tracked }

// Track returns the place to look at in the frame before the newest, and in that.
func (t *tracker) Track() (before, now fixed.Vec) { return t.before, t.now }

// StopTracking frees the camera.
func (t *tracker) StopTracking() { t.tracked = nil }

// toggleTracking follows the selection. If that is followed already, or is empty, it stops.
func (t *tracker) toggleTracking() {
	selected := t.selection.ids
	switch {
	case len(selected) > 0 && !slices.Equal(selected, t.tracked):
		t.tracked, t.lead = slices.Clone(selected), 0
		t.updateTrack()
		t.before = t.now
	case len(t.tracked) > 0:
		t.StopTracking()
	default:
		t.out.refuse("camera.nothing_to_follow")
	}
}

func (t *tracker) updateTrack() {
	t.tracked = t.known.living(t.tracked)
	if len(t.tracked) == 0 {
		return
	}
	middle := t.known.middle(t.tracked)
	lead, nearest := t.known.frame.Unit(t.lead), t.known.nearestOf(t.tracked, middle)
	// The lead changes only for one that is clearly better, or the view would swing between two equal parts.
	away := nearest.Pos.Sub(middle).Len()
	if lead == nil || !lead.Pos.Within(middle, away+away/4+trackerLeash) {
		lead = nearest
	}
	t.lead = lead.ID
	t.before, t.now = t.now, middle
	if way := middle.Sub(lead.Pos); way.Len() > trackerLeash {
		t.now = lead.Pos.Add(way.Scale(int64(trackerLeash), int64(way.Len())))
	}
}
