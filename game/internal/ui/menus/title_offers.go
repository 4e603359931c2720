package menus

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// offers are the title's ways back into a match: to take a seat in a network match again,
// or else to go on with the newest one, unless that is decided or the player is out of it.
type offers struct {
	asked   bool
	tickets []store.Ticket
	last    *library.Entry
}

// rejoinLife is how long after the game last played in a match that is worth offering.
const rejoinLife = 3 * time.Hour

func freshTickets(a *app.App) []store.Ticket {
	stale := func(t store.Ticket) bool { return time.Since(t.Kept) > rejoinLife }
	return slices.DeleteFunc(store.OpenTickets(a.Launch.DataDir).List(), stale)
}

// showOffer reports whether there is one, or may yet be.
func (t *title) showOffer(a *app.App) bool {
	if !t.asked {
		if a.StillClosing() {
			return true // a match that is being given up still has its ticket
		}
		t.asked = true
		t.tickets = freshTickets(a)
		a.ListRecords(func(entries []library.Entry, _ error) { // the list of records says what is wrong
			if i := slices.IndexFunc(entries, func(e library.Entry) bool { return e.Kind.Played() && !e.Busy }); i >= 0 {
				t.last = &entries[i]
			}
		})
	}
	if len(t.tickets) > 0 {
		t.offerRejoin(a, t.tickets[0])
		return true
	}
	return t.last != nil && t.offerLast(a, t.previews.of(a, *t.last))
}

func (t *title) offerLast(a *app.App, p *preview) (offered bool) {
	if !p.playable() || p.over || p.progress.Defeated || p.length == 0 {
		return false
	}
	u := a.UI
	r := titleCard(u, 140)
	u.Panel(r)
	r = r.Inset(12, 12)
	t.previews.show(u, r.CutLeft(r.H, 14), p)
	switch caption := r.CutTop(16, 4); {
	case p.damage != nil:
		u.Text(caption, lang.Text("title.interrupted"), widget.Caption().In(widget.Accent))
	case p.progress.Lesson > 0:
		u.Text(caption, lang.Text("title.lesson", msg.Int("Lesson", p.progress.Lesson)), widget.Caption())
	default:
		u.Text(caption, lang.Text("title.last"), widget.Caption())
	}
	place := lang.Text("title.place", msg.Text("Map", p.mapName), msg.Text("Clock", hud.Clock(p.length)))
	u.Text(r.CutTop(22, 2), place, widget.Strong(17))
	u.Text(r.CutTop(18, 0), p.players(), widget.Small())
	if u.Button(r.CutBottom(widget.RowHeight, 0), widget.Say("menus.continue"), widget.Primary.If(p.damage != nil)) {
		resume(a, *t.last)
	}
	return true
}

// offerRejoin also offers to go on from the match's record, once nobody has answered there.
func (t *title) offerRejoin(a *app.App, ticket store.Ticket) {
	u, unanswered := a.UI, slices.Contains(t.unanswered, ticket.Match)
	var caption, remark, rejoin msg.Code = "title.left", "title.left_remark", "menus.rejoin"
	if unanswered {
		caption, remark, rejoin = "title.unanswered", "title.unanswered_remark", "title.try_again"
	}
	r := titleCard(u, 140)
	u.Panel(r)
	r = r.Inset(16, 12)
	u.Text(r.CutTop(16, 4), lang.Text(caption), widget.Caption().In(widget.Accent))
	seat := lang.Text("title.seat", msg.Text("Name", ticket.Name), msg.Text("Map", ticket.Map))
	u.Text(r.CutTop(22, 2), seat, widget.Strong(17))
	u.Text(r.CutTop(18, 0), lang.Text(remark), widget.Small())
	footer := r.CutBottom(widget.RowHeight, 0)
	third := (footer.W - 8) / 3
	if u.Button(footer.CutRight(third, 4), widget.Say("title.forget"), widget.Plain) {
		a.ShowError("title.rejoining", store.OpenTickets(a.Launch.DataDir).Discard(ticket))
		t.tickets = t.tickets[1:]
	}
	if unanswered && u.Button(footer.CutLeft(third, 4), widget.Say("menus.continue"), widget.Primary) {
		goOnFrom(a, ticket)
	}
	if u.Button(footer, widget.Say(rejoin), widget.Primary.If(!unanswered)) {
		t.enter(online.Rejoin(ticket, a.Player()), msg.New("entry.calling_players"))
	}
}

func goOnFrom(a *app.App, ticket store.Ticket) {
	player := a.Player()
	a.Await("records.opening", func(context.Context) func() {
		if rec := player.RecordOf(ticket); rec != nil {
			return func() { dialogs.GoOn(a, rec) }
		}
		return func() { a.ShowError("title.cannot_go_on", msg.Error("title.no_record")) }
	})
}

// adviseOn adds the way on to a failure to reach a match in which the player had a seat, and has the title offer it.
func (m *Menus) adviseOn(failure error) error {
	gone, ok := errors.AsType[online.Unanswered](failure)
	if !ok || !slices.ContainsFunc(freshTickets(m.app), func(t store.Ticket) bool { return t.Match == gone.Match }) {
		return failure
	}
	m.unanswered = append(m.unanswered, gone.Match)
	return msg.Wrap(failure, "title.host_it")
}
