package menus

import (
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/ai"
)

// lastMatch is the title's offer to go on with the newest match, unless that is decided or the player is out of it.
type lastMatch struct {
	asked bool
	entry *library.Entry
}

// update reports whether there is an offer.
func (l *lastMatch) update(a *app.App, known *previews) (offered bool) {
	if !l.asked {
		l.asked = true
		a.ListRecords(func(entries []library.Entry, _ error) { // the list of records says what is wrong
			if i := slices.IndexFunc(entries, func(e library.Entry) bool { return e.Kind.Played() && !e.Busy }); i >= 0 {
				l.entry = &entries[i]
			}
		})
	}
	if l.entry == nil {
		return false
	}
	if p := known.of(a, *l.entry); p != nil && p.err == nil && !p.over && !p.progress.Defeated && p.length > 0 {
		l.offer(a, known, p)
		return true
	}
	return false
}

func (l *lastMatch) offer(a *app.App, known *previews, p *preview) {
	u := a.UI
	r := titleCard(u, 140)
	u.Panel(r)
	r = r.Inset(12, 12)
	known.show(u, r.CutLeft(r.H, 14), p)
	switch {
	case p.damage != nil:
		u.Text(r.CutTop(16, 4), "This match was interrupted", widget.Caption().In(widget.Accent))
	case p.progress.Lesson > 0:
		u.Text(r.CutTop(16, 4), fmt.Sprint("The tutorial, at lesson ", p.progress.Lesson), widget.Caption())
	default:
		u.Text(r.CutTop(16, 4), "Your last match", widget.Caption())
	}
	u.Text(r.CutTop(22, 2), p.place(), widget.Strong(17))
	u.Text(r.CutTop(18, 0), p.players(), widget.Small())
	if u.Button(r.CutBottom(widget.RowHeight, 0), widget.Named("Continue"), widget.Primary.If(p.damage != nil)) {
		a.OpenRecord(a.Stored(*l.entry), func(rec *record.Match) { dialogs.GoOn(a, rec) })
	}
}

const tutorialMap = "twin-fords"

// offerTutorial is the title's way into the tutorial: a card for a newcomer, and a button for anyone else.
func offerTutorial(a *app.App, taken bool) {
	const width, height = 400, 150
	u := a.UI
	r := widget.Rect{X: u.Window().W - width - 24, Y: 24, W: width, H: height}
	if u.SmallWindow() { // the tutorial is in the menu, and there is room for one card
		if r = titleCard(u, height); taken || !a.Settings.Newcomer {
			return
		}
	}
	if !a.Settings.Newcomer {
		if row := r.CutTop(widget.RowHeight, 0); u.Button(row.CutRight(kit.ButtonWidth, 0), widget.Named("Tutorial"), widget.Plain) {
			teach(a)
		}
		return
	}
	u.Panel(r)
	r = r.Inset(16, 14)
	footer := r.CutBottom(widget.RowHeight, 0)
	u.Text(r.CutTop(22, 4), "New here?", widget.Heading(15).In(widget.Accent))
	u.Paragraph(&r, "Build a base and win a first battle in about ten minutes. The tutorial waits for you at every step.", widget.Body(), 0)
	if u.Button(footer.Cell(0, 2, 1, widget.Gap), widget.Named(kit.If(u.SmallWindow(), "Start it", "Tutorial")), widget.Primary) {
		teach(a)
	}
	if u.Button(footer.Cell(1, 2, 1, widget.Gap), widget.Named("No, thanks"), widget.Plain) {
		a.Graduate()
	}
}

// teach starts the tutorial. Its lessons name units, so it takes the built-in rules whatever else is loaded.
func teach(a *app.App) {
	field, err := maps.Open(tutorialMap)
	if a.Report("Cannot start the tutorial", err) {
		return
	}
	a.Go.Play(client.Config{Practice: true, Setup: setup.Match{Rules: assets.Rules(), Map: field, Seed: 1, Seats: []setup.Seat{
		{Name: a.PlayerName()},
		{Name: "Training target", Team: 1, Colour: 1, Computer: true, Level: ai.Easy},
	}}})
}
