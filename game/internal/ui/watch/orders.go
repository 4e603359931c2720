package watch

import (
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// mostMarks limits the lines of orders, and with them the planned buildings.
const mostMarks = 3000

// markOrders draws what the selected units were told, or all that the view knows of.
func markOrders(b *board.Board, all bool) {
	f, o := b.Frame(), b.View.Overlay
	var planned map[render.Site]bool
	mark := func(u *view.Unit) (more bool) {
		line := render.Line{To: u.Pos, Unit: u.ID, Dot: true}
		for i, given := range f.OrdersOf(u) {
			line.From, line.To = line.To, given.Pos
			line.Tone = render.ToneOf(given.Kind)
			o.Lines, line.Unit = append(o.Lines, line), 0
			site := render.Site{Type: given.Type, Pos: given.Pos, Door: given.Door, Seat: u.Owner, State: render.SitePlanned}
			if given.Kind != order.Build || i == 0 && u.Flags&view.Building != 0 || planned[site] {
				continue
			}
			if planned == nil {
				planned = map[render.Site]bool{}
			}
			o.Sites, planned[site] = append(o.Sites, site), true
		}
		return len(o.Lines) < mostMarks
	}
	if all {
		for i := 0; i < len(f.Units) && mark(&f.Units[i]); i++ {
		}
		return
	}
	for u := range f.UnitsOf(o.Selected) {
		if !mark(u) {
			return
		}
	}
}
