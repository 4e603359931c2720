package menus

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/render/widget"
)

// rejoinLife is how long after the game last played in a match that is worth offering.
const rejoinLife = 3 * time.Hour

var errNoRecord = errors.New("this game has no record of that match: one of the other players may")

// rejoinOffer is the title's offer to take a seat in a network match again, or if nobody answers there, to go on from its record.
type rejoinOffer struct {
	asked   bool
	tickets []store.Ticket
}

func freshTickets(a *app.App) []store.Ticket {
	return slices.DeleteFunc(store.OpenTickets(a.Launch.DataDir).List(), func(t store.Ticket) bool { return time.Since(t.Kept) > rejoinLife })
}

// update reports whether there is an offer, or may yet be one.
func (o *rejoinOffer) update(a *app.App, m *Menus) bool {
	if !o.asked {
		if a.StillClosing() {
			return true // a match that is being given up still has its ticket
		}
		o.asked = true
		o.tickets = freshTickets(a)
	}
	if len(o.tickets) == 0 {
		return false
	}

	u, ticket := a.UI, o.tickets[0]
	unanswered := slices.Contains(m.unanswered, ticket.Match)
	caption, remark, rejoin := "You left a match", "If the others still play, a computer has your army.", "Rejoin"
	if unanswered {
		caption, remark, rejoin = "Nobody answers there", "If all have stopped, one of you can host it again.", "Try again"
	}
	r := titleCard(u, 140)
	u.Panel(r)
	r = r.Inset(16, 12)
	u.Text(r.CutTop(16, 4), caption, widget.Caption().In(widget.Accent))
	u.Text(r.CutTop(22, 2), fmt.Sprintf("%s on %s", ticket.Name, ticket.Map), widget.Strong(17))
	u.Text(r.CutTop(18, 0), remark, widget.Small())
	footer := r.CutBottom(widget.RowHeight, 0)
	third := (footer.W - 8) / 3
	if u.Button(footer.CutRight(third, 4), widget.Named("Forget it"), widget.Plain) {
		a.Report("Rejoining", store.OpenTickets(a.Launch.DataDir).Discard(ticket))
		o.tickets = o.tickets[1:]
	}
	if unanswered && u.Button(footer.CutLeft(third, 4), widget.Named("Continue"), widget.Primary) {
		goOnFrom(a, ticket)
	}
	if u.Button(footer, widget.Named(rejoin), widget.Primary.If(!unanswered)) {
		m.enter(online.Rejoin(ticket, a.Player()), "the other players")
	}
	return true
}

func goOnFrom(a *app.App, ticket store.Ticket) {
	player := a.Player()
	a.Await("Opening the record", func(context.Context) func() {
		rec := player.RecordOf(ticket)
		return func() {
			if rec == nil {
				a.Report("Cannot go on", errNoRecord)
			} else {
				dialogs.GoOn(a, rec)
			}
		}
	})
}

// adviseOn adds the way on to a failure to reach a match in which the player had a seat, and has the title offer it.
func (m *Menus) adviseOn(failure error) error {
	gone, ok := errors.AsType[online.Unanswered](failure)
	if !ok || !slices.ContainsFunc(freshTickets(m.app), func(t store.Ticket) bool { return t.Match == gone.Match }) {
		return failure
	}
	m.unanswered = append(m.unanswered, gone.Match)
	return fmt.Errorf("%w. If your match has stopped for everyone, one of you can go on with it: Continue on the title menu, then Host it", failure)
}
