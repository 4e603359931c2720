package menus

import (
	"fmt"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
)

func (l *recordList) showChanges(u *widget.UI, buttons widget.Rect, e library.Entry) {
	fixed := e.Busy || l.changing
	if u.Button(buttons.Cell(0, 2, 1, widget.Gap), widget.Named("Rename"), widget.Disabled.If(fixed || e.Kind == library.Reports)) {
		l.dialog, l.subject, l.name = renameDialog, e, e.Name
	}
	if u.Button(buttons.Cell(1, 2, 1, widget.Gap), widget.Named("Delete"), widget.Danger|widget.Disabled.If(fixed)) || !fixed && u.Key(ebiten.KeyDelete) {
		l.dialog, l.subject = deleteDialog, e
	}
}

func (l *recordList) showDetails(a *app.App, r widget.Rect, e library.Entry) {
	u, p := a.UI, l.previews.of(a, e)
	facts := r.CutTop(previewSide, 10)
	picture := facts.CutLeft(min(previewSide, r.W-150), 14)
	l.previews.show(u, picture.CutTop(picture.W, 0), p)
	switch {
	case p == nil:
		return
	case p.report:
		const about = "The players' games once fell out of sync. This file helps to mend the fault: please download it, and send it in."
		u.Paragraph(&r, about, widget.Body(), 0)
		return
	case p.err != nil:
		u.Paragraph(&r, kit.Sentence(p.err.Error()), widget.Body().In(widget.Bad.Mix(widget.White, 0.25)), 0)
		return
	}
	for _, fact := range [][2]string{
		{"Map", p.field}, {"Length", hud.Clock(p.length)}, {"Played", p.began.Format("2 Jan 2006, 15:04")}, {"Size", hud.Count((e.Size+999)/1000) + " kB"},
	} {
		u.Text(facts.CutTop(16, 0), fact[0], widget.Caption())
		u.Text(facts.CutTop(20, 9), fact[1], widget.Body())
	}
	remark := r.CutBottom(36, 0)
	u.Paragraph(&remark, p.remark(e), widget.Small(), 0)
	columns := kit.If(len(p.setup.Seats) > 4, 2, 1)
	for i, seat := range p.setup.Seats {
		row := widget.Rect{X: r.X, Y: r.Y, W: r.W, H: 4 * 26}.Inset(0, 1).Cell(i, columns, 4, 6)
		u.Fill(row.CutLeft(12, widget.Gap).Centred(12, 12), 3, kit.TeamColour(seat.Colour))
		switch {
		case slices.Contains(p.winners, order.Seat(i)):
			row.CutRight(u.Text(row, "Won", widget.Caption().In(widget.Good).At(widget.Right)), 4)
		case len(p.winners) > 0 || p.progress.Defeated && i == int(p.seat):
			row.CutRight(u.Text(row, "Lost", widget.Caption().At(widget.Right)), 4)
		case columns == 1:
			row.CutRight(u.Text(row, fmt.Sprint("Team ", seat.Team+1), widget.Small().At(widget.Right)), 4)
		}
		u.Text(row, p.setup.Name(order.Seat(i)), widget.Body())
	}
}

func (p *preview) remark(e library.Entry) string {
	switch {
	case e.Busy:
		return "Another copy of the game is playing this match."
	case time.Now().Before(p.fog.Until):
		return kit.Sentence(p.fog.Reason() + " it shows one player's view")
	case p.damage != nil:
		return kit.Sentence(fmt.Sprintf("It plays up to %s, where %v", hud.Clock(p.length), p.damage))
	case p.changed:
		return "Another version of the game made it. It plays, and is put right once a minute."
	case e.Prunable:
		return "Old automatic records make room for new ones. Rename this one to keep it for good."
	}
	return ""
}

func (l *recordList) showActions(a *app.App, r widget.Rect, e library.Entry) {
	u, p := a.UI, l.previews.of(a, e)
	opens := p.playable()
	goesOn := opens && !p.over
	saved, label := goesOn && e.Kind == library.Named, "Continue"
	if goesOn && p.progress.Defeated {
		saved, label = false, "Take a seat"
	}
	if u.Button(r.Cell(0, 2, 1, widget.Gap), widget.Named(label), widget.Primary.If(saved)|widget.Disabled.If(!goesOn)) {
		a.OpenRecord(a.Stored(e), func(rec *record.Match) { dialogs.GoOn(a, rec) })
	}
	if u.Button(r.Cell(1, 2, 1, widget.Gap), widget.Named("Watch"), widget.Primary.If(!saved)|widget.Disabled.If(!opens)) {
		a.OpenRecord(a.Stored(e), l.Watch)
	}
	if saved {
		u.Focus("Continue")
	} else if opens {
		u.Focus("Watch")
	}
}

// showFiles has the buttons that get records in and out of the game.
func (l *recordList) showFiles(a *app.App, r widget.Rect, e library.Entry) {
	u, export := a.UI, "Show the folder"
	if app.InBrowser {
		export = "Download"
	}
	if kit.LeftButton(u, &r, 180, widget.Named(export), widget.Disabled.If(app.InBrowser && e.Name == "")) {
		a.Later(func() func() {
			err := a.Library.Export(e)
			return func() { a.Report(export, err) }
		})
	}
	if app.InBrowser && kit.LeftButton(u, &r, kit.ButtonWidth, widget.Named("Open a file"), widget.Plain) {
		a.Later(func() func() {
			name, data, err := library.Choose()
			return func() {
				if name != "" && a.Scene() == l {
					a.WatchFile(func() (string, []byte, error) { return name, data, err })
				}
			}
		})
	}
}

func (l *recordList) showDialog(a *app.App) {
	u, e := a.UI, l.subject
	switch l.dialog {
	case renameDialog:
		name, done := kit.AskName(u, widget.Named("Rename"), widget.Named("Rename it"), &l.name)
		if done {
			l.dialog = noListDialog
		}
		if name != "" {
			l.change(a, "Renaming", func() (library.Entry, error) { return a.Library.Rename(e, name) }, l.secure)
		}
	case deleteDialog:
		footer := kit.Message(u, widget.Named("Delete the record?"), "“"+e.Name+"” will be gone for good.")
		if u.Button(footer.CutLeft(kit.ButtonWidth, 0), widget.Named("Keep it"), widget.Plain) || u.Key(ebiten.KeyEscape) {
			l.dialog = noListDialog
		}
		if u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Delete it"), widget.Danger) {
			entries := l.shown()
			next := e
			if len(entries) > 0 {
				next = entries[min(l.index(entries)+1, len(entries)-1)]
			}
			l.dialog = noListDialog
			l.change(a, "Deleting", func() (library.Entry, error) { return next, a.Library.Delete(e) }, nil)
		}
		u.Focus("Keep it")
	}
}

// change alters the library, chooses the entry that act returns, and passes that to done unless it is nil.
// Nothing can call it off, so it has no dialog that could offer to.
func (l *recordList) change(a *app.App, what string, act func() (library.Entry, error), done func(*app.App, library.Entry)) {
	l.changing = true
	a.ChangeLibrary(func() func() {
		e, err := act()
		entries, _ := a.Library.ListAll() // a fault here was reported with the first list
		return func() {
			l.entries, l.changing = append([]library.Entry{}, entries...), false
			if !a.Report(what, err) {
				l.chosen = e.Key()
			}
			l.reveal(l.shown())
			if err == nil && done != nil {
				done(a, e)
			}
		}
	})
}

// secure follows the naming of a record, which is meant to keep it for good.
func (l *recordList) secure(a *app.App, e library.Entry) {
	a.Later(func() func() {
		if library.Persist() {
			return func() {}
		}
		data, err := a.Library.Read(e)
		return func() {
			if !a.Report("Renaming", err) && a.Scene() == l {
				a.Open(dialogs.Unsafe(e.Name, data))
			}
		}
	})
}
