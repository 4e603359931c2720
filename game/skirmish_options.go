package game

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/grid"
)

// berth is what a skirmish knows of a seat beyond what a lobby does.
type berth struct {
	start int // among the map's
	bonus int32
}

// chooseAmong is a choice of numbers. One that a file has put there joins the steps.
func chooseAmong[T cmp.Ordered](u *widget.UI, r widget.Rect, name string, value *T, label func(T) string, steps ...T) {
	steps = slices.Compact(slices.Sorted(slices.Values(append(steps, *value))))
	options := make([]widget.Option, len(steps))
	for i, step := range steps {
		options[i].Label = label(step)
	}
	i, _ := u.Choice(r, name, options, slices.Index(steps, *value), widget.Plain)
	*value = steps[i]
}

func chooseEither(u *widget.UI, r widget.Rect, name string, value *bool, no, yes string) {
	i, _ := u.Choice(r, name, widget.Options(no, yes), count(*value), widget.Plain)
	*value = i == 1
}

// extra labels a percentage on top of the usual.
func extra(none string) func(int32) string {
	return func(percent int32) string {
		if percent == 0 {
			return none
		}
		return fmt.Sprintf("+%d%%", percent)
	}
}

func (s *skirmish) showOptions(u *widget.UI, r widget.Rect) {
	cell := func(i int, caption string) widget.Rect {
		c := r.Cell(i, 4, 1, widget.Gap)
		u.Text(c.CutTop(14, 4), caption, widget.Caption())
		return c
	}
	chooseEither(u, cell(0, "Victory"), "Victory", &s.options.Annihilation, "Commander", "Annihilation")
	chooseEither(u, cell(1, "Fog of war"), "Fog of war", &s.options.NoFog, "On", "Off")
	chooseAmong(u, cell(2, "Resources"), "Resources", &s.options.HeadStart, extra("Normal"), 0, 100, 300, 1000, sim.MaxHeadStart)
	chooseAmong(u, cell(3, "Unit limit"), "Unit limit", &s.unitLimit, hud.Count[int32], 100, 250, 500, 1000, 2000, sim.DefaultUnitLimit, 10_000)
}

// goal says how the match is won.
func goal(o sim.Options) string {
	if o.Annihilation {
		return "Destroy every enemy unit and building."
	}
	return "Destroy every enemy commander."
}

// startOf returns which of the map's starts a seat has.
func (r *roster) startOf(seat int) int {
	if r.berths == nil {
		return seat
	}
	return r.berths[seat].start
}

// seatAt returns who has a start, or -1.
func (r *roster) seatAt(start int) int {
	for seat := range r.seats {
		if r.startOf(seat) == start {
			return seat
		}
	}
	return -1
}

// move gives a seat a start. Whoever had that gets the seat's old one.
func (r *roster) move(seat, start int) {
	if other := r.seatAt(start); other >= 0 {
		r.berths[other].start = r.berths[seat].start
	}
	r.berths[seat].start = start
}

const badgeSide = 26

// pickStarts lets a click on a start move the player there, and a drag move anyone.
func (r *roster) pickStarts(u *widget.UI, picture widget.Rect, m *grid.Map) {
	spot := func(start int) widget.Rect { return onPicture(picture, m, m.Starts[start]).Around(badgeSide) }
	for start := range m.Starts {
		s, seat := u.Spot(fmt.Sprint("Start ", start+1), spot(start)), r.seatAt(start)
		u.Ring(spot(start).Middle(), 16, 2, widget.Accent.Fade(s.Glow))
		switch {
		case s.Clicked:
			r.move(r.self, start)
		case !s.Held || s.Hovered || seat < 0:
		case u.Input().Left.Released:
			for to := range m.Starts {
				if spot(to).Inset(-6, -6).Contains(u.Pointer()) {
					r.move(seat, to)
				}
			}
		default:
			seatBadge(u, u.Pointer(), seat, r.seats[seat])
		}
	}
}
