package roster

import (
	"fmt"
	"strings"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/phrase"
)

// chooseMap cuts the list of maps off the top of an area.
func (r *Roster) chooseMap(a *app.App, area *widget.Rect) {
	if chosen := r.Shelf.choose(a, r.Map, area, r.inCharge()); chosen != nil {
		r.Editor.SetMap(chosen)
	}
}

// showMap fills an area with the map's picture, on which the starts are picked.
func (r *Roster) showMap(a *app.App, area widget.Rect) {
	u, m := a.UI, r.Map
	facts := []string{fmt.Sprintf("%d × %d cells", m.Width, m.Height), phrase.Count(len(m.Starts), "player"), phrase.Count(len(m.Spots), "mass spot")}
	if area.W < 260 {
		facts = facts[:2]
	}
	picture := r.Shelf.show(a, m, area.CutTop(min(area.W, area.H-20), 4))
	u.Text(area.CutTop(16, 0), strings.Join(facts, "  ·  "), widget.Small().At(widget.Centre))
	for i, start := range m.Starts {
		at := kit.OnPicture(picture, m, start)
		if seat := r.Seats.At(i); seat >= 0 && r.Seats[seat].Kind != lobby.Closed {
			seatBadge(u, at, seat, r.Seats[seat])
		} else {
			u.Ring(at, 9, 2, widget.Ink.Fade(0.6))
		}
	}
	if r.Self >= 0 && !r.Saved {
		r.pickStarts(u, picture, m)
	}
}

const badgeSide = 26

// pickStarts lets a click on a start move the player there, and a drag move anyone whom the player may.
func (r *Roster) pickStarts(u *widget.UI, picture widget.Rect, m *grid.Map) {
	spot := func(start int) widget.Rect { return kit.OnPicture(picture, m, m.Starts[start]).Around(badgeSide) }
	for start := range r.Seats {
		if !r.mayHave(r.Self, lobby.Start, start) {
			continue
		}
		s, seat := u.Spot(fmt.Sprint("Start ", start+1), spot(start)), r.Seats.At(start)
		u.Ring(spot(start).Middle(), 16, 2, widget.Accent.Fade(s.Glow))
		switch {
		case s.Clicked:
			r.ChangeSeat(r.Self, lobby.Start, start)
		case !s.Held || s.Hovered || r.Seats[seat].Kind == lobby.Closed || !r.mayMove(seat):
		case u.Input().Left.Released:
			for to := range r.Seats {
				if spot(to).Inset(-6, -6).Contains(u.Pointer()) {
					r.ChangeSeat(seat, lobby.Start, to)
				}
			}
		default:
			seatBadge(u, u.Pointer(), seat, r.Seats[seat])
		}
	}
}
