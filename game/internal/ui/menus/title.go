package menus

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/bake"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// title is the first screen.
type title struct {
	*Menus
	offers
}

func (t *title) Update(a *app.App) {
	u := a.UI
	t.behind(a, 0)
	if a.HasDialog() {
		return
	}
	column := showLogo(u)
	item := func(label, remark msg.Code) bool {
		return u.MenuItem(column.CutTop(40, 5), widget.Say(label), kit.ByDevice(u, remark, ""))
	}
	if item("title.skirmish", "title.skirmish_remark") {
		a.Show(t.setUp())
	}
	if item("title.host", "title.host_remark") {
		a.Show(&hostForm{addressForm: addressForm{Menus: t.Menus}})
	}
	if item("menus.join", "title.join_remark") {
		a.Show(t.newJoinForm())
	}
	if item("records.title", "title.records_remark") {
		t.Records()
	}
	if u.SmallWindow() && item("title.tutorial", "") {
		t.startTutorial(a)
	}
	if item("title.units", "title.units_remark") {
		dialogs.OpenGuide(a, t.rules, art.Team(0).Colour())
	}
	if item("settings.title", "title.settings_remark") {
		a.Open(&dialogs.Settings{})
	}
	if !app.InBrowser && !u.SmallWindow() && item("title.quit", "") {
		a.Quitting = true
	}
	u.Focus("title.skirmish")
	area := u.Window().Inset(widget.Pad, 10)
	footer := area.CutBottom(widget.RowHeight, 0)
	if a.OffersFullScreen() && kit.Action(u, &footer, "settings.full_screen", widget.Plain) {
		a.Settings.FullScreen = true
	}
	t.offerTutorial(a, t.showOffer(a))
}

// offerTutorial is the title's way into the tutorial: a card for a newcomer, and a button for anyone else.
func (t *title) offerTutorial(a *app.App, cardTaken bool) {
	const width, height = 400, 150
	u := a.UI
	r := widget.Rect{X: u.Window().W - width - 24, Y: 24, W: width, H: height}
	switch {
	case u.SmallWindow() && (cardTaken || !a.Settings.Newcomer): // it is in the menu, and there is room for one card
		return
	case u.SmallWindow():
		r = titleCard(u, height)
	case !a.Settings.Newcomer:
		if kit.Action(u, new(r.CutTop(widget.RowHeight, 0)), "title.tutorial", widget.Plain) {
			t.startTutorial(a)
		}
		return
	}
	u.Panel(r)
	r = r.Inset(16, 14)
	footer := r.CutBottom(widget.RowHeight, 0)
	u.Text(r.CutTop(22, 4), lang.Text("title.new_here"), widget.Heading(15).In(widget.Accent))
	u.Paragraph(&r, lang.Text("title.tutorial_help"), widget.Body(), 0)
	start := widget.Say(kit.If[msg.Code](u.SmallWindow(), "title.start_it", "title.tutorial"))
	if u.Button(footer.Cell(0, 2, 1, widget.Gap), start, widget.Primary) {
		t.startTutorial(a)
	}
	if u.Button(footer.Cell(1, 2, 1, widget.Gap), widget.Say("title.no_thanks"), widget.Plain) {
		a.Graduate()
	}
}

// startTutorial takes the built-in rules whatever else is loaded, since the lessons name units.
func (t *title) startTutorial(a *app.App) {
	match := setup.Match{Rules: assets.Rules(), Seed: 1, Seats: []setup.Seat{
		{Name: a.PlayerName()},
		{Name: lang.Text("title.training_target"), Team: 1, Colour: 1, Computer: true, Level: ai.Easy},
	}}
	standStill := order.Command{Kind: order.SetStance, Stance: order.HoldPosition}
	standStill.Units = []order.UnitID{order.CommanderOf(1)}
	match.Pending = []order.Issued{{Seat: 1, Command: standStill}}
	a.Await("resume.loading", func(ctx context.Context) func() {
		var err error
		match.Map, _, err = bake.FindMap(ctx, "twin-fords", "")
		return func() {
			if !a.ShowError("title.no_tutorial", err) {
				t.Play(client.Config{Practice: true, Setup: match})
			}
		}
	})
}

// showLogo also shades the menu, and returns the menu's column. A small window has them side by side.
func showLogo(u *widget.UI) widget.Rect {
	window := u.Window()
	left := max(56, window.W*0.055)
	if u.SmallWindow() {
		left = widget.Pad
	}
	shade := window
	u.Sweep(shade.CutLeft(left+260, 0), widget.Night.Fade(0.92), widget.Night.Fade(0.76))
	u.Sweep(shade.CutLeft(340, 0), widget.Night.Fade(0.76), widget.Night.Fade(0))

	head := widget.Rect{X: left, Y: window.H/2 - 240, W: 420, H: 480}
	if u.SmallWindow() {
		head = titleCard(u, 0)
		head.Y = window.H/2 - 155
		u.Halo(widget.Rect{X: head.X, Y: head.Y, W: head.W, H: 96}.Inset(-30, -30), 40, widget.Night.Fade(0.7))
	}
	head.CutTop(u.Logo(head.Moved(-4, 0)), widget.Gap)
	u.Text(head.CutTop(20, 36), lang.Text("title.motto"), widget.Caption().In(widget.Ink.Fade(0.85)))
	if u.SmallWindow() {
		return widget.Rect{X: left, Y: window.H/2 - 155, W: 260}
	}
	return widget.Rect{X: left, Y: head.Y, W: 300}
}

// titleCard returns the place of the title's offer, at the right.
func titleCard(u *widget.UI, height float64) widget.Rect {
	window := u.Window()
	width, below := min(400, window.W-320), 64.0
	if u.SmallWindow() {
		below = max(window.H/2-120, 54)
	}
	return widget.Rect{X: window.W - width - widget.Pad, Y: window.H - height - below, W: width, H: height}
}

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
			return func() { dialogs.Resume(a, rec) }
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
