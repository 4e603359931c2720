package game

import (
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/store"
	"github.com/ackack-rts/ackack/internal/widget"
)

// rejoinLife is how long after the game last played in a match that is worth offering.
const rejoinLife = 3 * time.Hour

// rejoinOffer is the title's offer to take a seat in a network match again.
type rejoinOffer struct {
	asked   bool
	tickets []store.Ticket
}

// update reports whether there is an offer, or may yet be one.
func (o *rejoinOffer) update(a *app) bool {
	tickets := store.OpenTickets(a.launch.DataDir)
	if !o.asked {
		if slices.ContainsFunc(a.closing, isOpen) {
			return true // a match that is being given up still has its ticket
		}
		o.asked = true
		o.tickets = slices.DeleteFunc(tickets.List(), func(t store.Ticket) bool { return time.Since(t.Kept) > rejoinLife })
	}
	if len(o.tickets) == 0 {
		return false
	}

	u, ticket := a.ui, o.tickets[0]
	r := titleCard(u, 140)
	u.Panel(r)
	r = r.Inset(16, 12)
	u.Text(r.CutTop(16, 4), "Your seat is waiting", widget.Caption().In(widget.Accent))
	u.Text(r.CutTop(22, 2), fmt.Sprintf("%s on %s", ticket.Name, ticket.Map), widget.Strong(17))
	u.Text(r.CutTop(18, 0), "If the others still play, a computer has your army.", widget.Small())
	footer := r.CutBottom(widget.RowHeight, 0)
	if u.Button(footer.CutRight(120, widget.Gap), "Forget it", widget.Plain) {
		a.report("Rejoining", tickets.Discard(ticket))
		o.tickets = o.tickets[1:]
	}
	if u.Button(footer, "Rejoin", widget.Primary) {
		a.show(&lobbyScene{session: online.Rejoin(ticket, a.player()), back: &title{}, address: "the other players"})
	}
	return true
}

func isOpen(c <-chan struct{}) bool {
	select {
	case <-c:
		return false
	default:
		return true
	}
}
