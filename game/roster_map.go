package game

import (
	"fmt"
	"strings"

	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/sim/grid"
)

// chooseMap cuts the list of maps off the top of an area.
func (r *roster) chooseMap(a *app, area *widget.Rect) {
	if chosen := a.shelf.choose(a, r.field, area, r.inCharge()); chosen != nil {
		r.editor.SetMap(chosen)
	}
}

// showMap fills an area with the map's picture, on which the starts are picked.
func (r *roster) showMap(a *app, area widget.Rect) {
	u, m := a.ui, r.field
	facts := []string{fmt.Sprintf("%d × %d cells", m.Width, m.Height), fmt.Sprint(len(m.Starts), " players"), fmt.Sprint(len(m.Spots), " mass spots")}
	if area.W < 260 {
		facts = facts[:2]
	}
	picture := a.shelf.show(a, m, area.CutTop(min(area.W, area.H-20), 4))
	u.Text(area.CutTop(16, 0), strings.Join(facts, "  ·  "), widget.Small().At(widget.Centre))
	for i, start := range m.Starts {
		at := onPicture(picture, m, start)
		if seat := r.seats.At(i); seat >= 0 && r.seats[seat].Kind != lobby.Closed {
			seatBadge(u, at, seat, r.seats[seat])
		} else {
			u.Ring(at, 9, 2, widget.Ink.Fade(0.6))
		}
	}
	if r.self >= 0 && !r.saved {
		r.pickStarts(u, picture, m)
	}
}

const badgeSide = 26

// pickStarts lets a click on a start move the player there, and a drag move anyone whom the player may.
func (r *roster) pickStarts(u *widget.UI, picture widget.Rect, m *grid.Map) {
	spot := func(start int) widget.Rect { return onPicture(picture, m, m.Starts[start]).Around(badgeSide) }
	for start := range r.seats {
		if !r.mayHave(r.self, lobby.Start, start) {
			continue
		}
		s, seat := u.Spot(fmt.Sprint("Start ", start+1), spot(start)), r.seats.At(start)
		u.Ring(spot(start).Middle(), 16, 2, widget.Accent.Fade(s.Glow))
		switch {
		case s.Clicked:
			r.change(r.self, lobby.Start, start)
		case !s.Held || s.Hovered || r.seats[seat].Kind == lobby.Closed || !r.mayMove(seat):
		case u.Input().Left.Released:
			for to := range r.seats {
				if spot(to).Inset(-6, -6).Contains(u.Pointer()) {
					r.change(seat, lobby.Start, to)
				}
			}
		default:
			seatBadge(u, u.Pointer(), seat, r.seats[seat])
		}
	}
}
