package game

import (
	"context"
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/game/internal/library"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/sim/order"
)

// recordList is the screen of saves and replays.
type recordList struct {
	menu
	entries []library.Entry // nil until they are listed
	kind    library.Kind    // that is shown; "" for all
	chosen  string          // an entry's key
	top     int             // the first row in sight
	wheel   float64

	dialog  listDialog
	name    string
	resumer *resumer
}

type listDialog uint8

const (
	noListDialog listDialog = iota
	renameDialog
	deleteDialog
)

const (
	listRows      = 7
	listRowHeight = 50
)

func newRecordList(a *app) *recordList {
	l := new(recordList)
	l.refresh(a)
	return l
}

func (l *recordList) refresh(a *app) {
	a.listRecords(func(entries []library.Entry, err error) {
		a.report("Saves and replays", err)
		l.entries = append([]library.Entry{}, entries...)
		l.reveal(l.shown())
	})
}

// listRecords first lets the matches that were left finish their records.
func (a *app) listRecords(then func([]library.Entry, error)) {
	closing := slices.Clone(a.closing)
	a.records.later(func() func() {
		for _, closed := range closing {
			<-closed
		}
		entries, err := a.records.library.List()
		return func() { then(entries, err) }
	})
}

func (l *recordList) shown() []library.Entry {
	return slices.DeleteFunc(slices.Clone(l.entries), func(e library.Entry) bool {
		return l.kind != "" && (e.Kind == library.Named) != (l.kind == library.Named)
	})
}

// index is that of the chosen entry, which is the first unless another was picked.
func (l *recordList) index(entries []library.Entry) int {
	return max(0, slices.IndexFunc(entries, func(e library.Entry) bool { return e.Key() == l.chosen }))
}

func (l *recordList) reveal(entries []library.Entry) {
	i := l.index(entries)
	l.top = max(min(l.top, i), i-listRows+1)
}

func (l *recordList) update(a *app) {
	u := a.ui
	l.behind(a, sheetDim)
	area := u.Sheet("Saves and replays", 980, min(u.SheetRoom(), 568))
	footer, details := area.CutBottom(widget.RowHeight, 12), area.CutRight(min(340, area.W*0.46), widget.Pad)
	l.showFilter(u, area.CutTop(tabHeight(u), widget.Gap))
	entries := l.shown()
	l.showRows(a, area, entries)

	if leftButton(u, &footer, buttonWidth, "Back", widget.Plain) || u.Key(ebiten.KeyEscape) {
		a.show(&title{})
	}
	var chosen library.Entry
	if len(entries) > 0 {
		chosen = entries[l.index(entries)]
		l.showChanges(u, details.CutBottom(tabHeight(u), widget.Gap), chosen)
		u.Scroll("details", details, details.W, max(details.H, 330), func(r widget.Rect) { l.showDetails(a, r, chosen) })
		l.showActions(a, footer.CutRight(details.W, widget.Gap), chosen)
	}
	l.showFiles(a, footer, chosen)
	l.showDialog(a, chosen)
}

func (l *recordList) showFilter(u *widget.UI, r widget.Rect) {
	for i, kind := range []library.Kind{"", library.Named, library.Automatic} {
		if u.Button(r.CutLeft(min(110, r.W/float64(3-i)+12*float64(i-2)), 4), []string{"All", "Saved", "Automatic"}[i], widget.Lit.If(kind == l.kind)) {
			l.kind, l.top = kind, 0
			l.reveal(l.shown())
		}
	}
}

func (l *recordList) showRows(a *app, area widget.Rect, entries []library.Entry) {
	u := a.ui
	if len(entries) == 0 {
		u.Recess(area)
		if l.entries != nil {
			text := area.Centred(min(380, area.W-24), 60)
			u.Paragraph(&text, "Nothing here yet. Every match is recorded by itself, and "+say(u, "F5", "its menu")+" saves one as it stands.", widget.Body().In(widget.Muted).At(widget.Centre), 0)
		}
		return
	}
	if u.Touch() {
		const pitch = listRowHeight + 4
		u.Scroll("records "+string(l.kind), area, area.W, float64(len(entries))*pitch-4, func(all widget.Rect) {
			first := int((area.Y - all.Y) / pitch)
			all.CutTop(float64(first)*pitch, 0)
			l.showSome(a, all, entries, first, int(area.H/pitch)+2)
		})
		return
	}
	l.scroll(u, &area, entries)
	l.showSome(a, area, entries, l.top, listRows)
}

func (l *recordList) showSome(a *app, area widget.Rect, entries []library.Entry, first, rows int) {
	u, chosen := a.ui, l.index(entries)
	for i := first; i < min(len(entries), first+rows); i++ {
		e, row := entries[i], area.CutTop(listRowHeight, 4)
		if s, _ := u.Tile("record "+e.Key(), row, widget.Plain); s.Clicked {
			l.chosen = e.Key()
		}
		if i == chosen {
			u.Sweep(row.Inset(1, 1), widget.Accent.Fade(0.2), widget.Accent.Fade(0.02))
			u.Outline(row, 3, 1.5, widget.Accent)
		}
		showRecordRow(a, row.Inset(5, 5), e)
	}
}

// scroll follows the wheel, the keys and the bar, which it cuts off the area.
func (l *recordList) scroll(u *widget.UI, area *widget.Rect, entries []library.Entry) {
	for key, by := range map[ebiten.Key]int{ebiten.KeyArrowUp: -1, ebiten.KeyArrowDown: 1, ebiten.KeyPageUp: -listRows, ebiten.KeyPageDown: listRows} {
		if u.Key(key) {
			l.chosen = entries[max(0, min(l.index(entries)+by, len(entries)-1))].Key()
			l.reveal(entries)
		}
	}
	if !u.Modal() && area.Contains(u.Pointer()) {
		l.wheel -= u.Input().Wheel
		l.top, l.wheel = l.top+int(l.wheel), l.wheel-float64(int(l.wheel))
	}
	rows := float64(len(entries))
	if rows > listRows {
		bar := area.CutRight(10, 6)
		bar.H = listRows*(listRowHeight+4) - 4
		if u.Sense("Scroll", bar).Held {
			l.top = int((u.Pointer().Y-bar.Y)/bar.H*rows - listRows/2)
		}
		l.top = max(0, min(l.top, len(entries)-listRows))
		u.Fill(bar, 5, widget.Well)
		thumb := max(bar.H*listRows/rows, 20)
		u.Fill(widget.Rect{X: bar.X + 2, Y: bar.Y + (bar.H-thumb)*float64(l.top)/(rows-listRows), W: 6, H: thumb}, 3, widget.Muted)
	} else {
		l.top = 0
	}
}

func showRecordRow(a *app, r widget.Rect, e library.Entry) {
	u, p := a.ui, a.records.previews.of(a, e)
	if r.W < 340 { // the name matters more
		r.CutLeft(4, 0)
	} else {
		a.records.previews.show(u, r.CutLeft(r.H, 10), p)
	}
	r.CutRight(6, 0)
	upper := r.CutTop(r.H/2, 0)
	if p != nil {
		word, colour := p.result(e)
		upper.CutRight(u.Text(upper, word, widget.Caption().In(colour).At(widget.Right)), widget.Gap)
	}
	if e.Kind == library.Named {
		u.Icon(upper.CutLeft(13, 5).Centred(13, 13), widget.IconStar, widget.Accent)
	}
	u.Text(upper, e.Name, widget.Strong(14))
	if p != nil && p.err == nil {
		r.CutRight(u.Text(r, hud.Clock(p.length), widget.Small().In(widget.Ink).At(widget.Right)), widget.Gap)
		u.Text(r, p.players(), widget.Small())
	}
}

func (l *recordList) showChanges(u *widget.UI, buttons widget.Rect, e library.Entry) {
	if u.Button(buttons.Cell(0, 2, 1, widget.Gap), "Rename", widget.Disabled.If(e.Busy)) {
		l.dialog, l.name = renameDialog, e.Name
	}
	if u.Button(buttons.Cell(1, 2, 1, widget.Gap), "Delete", widget.Danger|widget.Disabled.If(e.Busy)) || !e.Busy && u.Key(ebiten.KeyDelete) {
		l.dialog = deleteDialog
	}
}

func (l *recordList) showDetails(a *app, r widget.Rect, e library.Entry) {
	u, p := a.ui, a.records.previews.of(a, e)
	facts := r.CutTop(previewSide, 10)
	picture := facts.CutLeft(min(previewSide, r.W-150), 14)
	a.records.previews.show(u, picture.CutTop(picture.W, 0), p)
	switch {
	case p == nil:
		return
	case p.err != nil:
		u.Paragraph(&r, sentence(p.err.Error()), widget.Body().In(widget.Bad.Mix(widget.White, 0.25)), 0)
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
	columns := 1 + count(len(p.setup.Seats) > 4)
	for i, seat := range p.setup.Seats {
		row := widget.Rect{X: r.X, Y: r.Y, W: r.W, H: 4 * 26}.Inset(0, 1).Cell(i, columns, 4, 6)
		u.Fill(row.CutLeft(12, widget.Gap).Centred(12, 12), 3, teamColour(seat.Colour))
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
	case p.damage != nil:
		return sentence(fmt.Sprintf("It plays up to %s, where %v", hud.Clock(p.length), p.damage))
	case p.changed:
		return "Another version of the game made it. It plays, and is put right once a minute."
	case e.Kind != library.Named:
		return "Old automatic records make room for new ones. Rename this one to keep it for good."
	}
	return ""
}

func (l *recordList) showActions(a *app, r widget.Rect, e library.Entry) {
	u, p := a.ui, a.records.previews.of(a, e)
	opens := p != nil && p.err == nil
	goesOn := opens && !p.over
	saved, label := goesOn && e.Kind == library.Named, "Continue"
	if goesOn && p.progress.Defeated {
		saved, label = false, "Take a seat"
	}
	if u.Button(r.Cell(0, 2, 1, widget.Gap), label, widget.Primary.If(saved)|widget.Disabled.If(!goesOn)) {
		a.openRecord(a.records.from(e), func(rec *match.Recording) { l.resumer = a.goOn(rec) })
	}
	if u.Button(r.Cell(1, 2, 1, widget.Gap), "Watch", widget.Primary.If(!saved)|widget.Disabled.If(!opens)) {
		a.openRecord(a.records.from(e), a.watch)
	}
	if saved {
		u.Focus("Continue")
	} else if opens {
		u.Focus("Watch")
	}
}

// showFiles has the buttons that get records in and out of the game.
func (l *recordList) showFiles(a *app, r widget.Rect, e library.Entry) {
	u, export := a.ui, "Show the folder"
	if inBrowser {
		export = "Download"
	}
	if leftButton(u, &r, 180, export, widget.Disabled.If(inBrowser && e.Name == "")) {
		a.records.later(func() func() {
			err := a.records.library.Export(e)
			return func() { a.report(export, err) }
		})
	}
	if inBrowser && leftButton(u, &r, buttonWidth, "Open a file", widget.Plain) {
		a.records.later(func() func() {
			name, data, err := library.Choose()
			return func() {
				if name != "" && a.scene == scene(l) {
					a.openRecord(func() (string, []byte, error) { return name, data, err }, a.watch)
				}
			}
		})
	}
}

func (l *recordList) showDialog(a *app, e library.Entry) {
	u := a.ui
	switch {
	case l.resumer != nil:
		if !l.resumer.update(a) {
			l.resumer = nil
		}
	case l.dialog == renameDialog:
		name, done := askName(u, "Rename", "Rename it", &l.name)
		if done {
			l.dialog = noListDialog
		}
		if name != "" {
			l.change(a, "Renaming", func() (library.Entry, error) { return a.records.library.Rename(e, name) })
		}
	case l.dialog == deleteDialog:
		footer := message(u, "Delete the record?", "“"+e.Name+"” will be gone for good.")
		if u.Button(footer.CutLeft(buttonWidth, 0), "Keep it", widget.Plain) || u.Key(ebiten.KeyEscape) {
			l.dialog = noListDialog
		}
		if u.Button(footer.CutRight(buttonWidth, 0), "Delete it", widget.Danger) {
			entries := l.shown()
			next := entries[min(l.index(entries)+1, len(entries)-1)]
			l.dialog = noListDialog
			l.change(a, "Deleting", func() (library.Entry, error) { return next, a.records.library.Delete(e) })
		}
		u.Focus("Keep it")
	}
}

// change alters the library, and chooses the entry that act returns.
func (l *recordList) change(a *app, what string, act func() (library.Entry, error)) {
	a.records.await(what, func(context.Context) func() {
		e, err := act()
		entries, _ := a.records.library.List() // a fault here was reported with the first list
		return func() {
			if !a.report(what, err) {
				l.chosen = e.Key()
			}
			l.entries = append([]library.Entry{}, entries...)
			l.reveal(l.shown())
		}
	})
}

// askName is a dialog for a record's name. It is done when the player cancels, or gives a name.
// The action must not be called like the button that opened it, or it would take the keyboard from the field.
func askName(u *widget.UI, title, action string, text *string) (name string, done bool) {
	r := u.Dialog(title, 540, widget.SheetChrome+2*widget.RowHeight+widget.Pad)
	entered := u.Field(r.CutTop(widget.RowHeight, widget.Pad), "Name", text, "A name", library.MaxName)
	cancelled := u.Button(r.CutLeft(buttonWidth, 0), "Cancel", widget.Plain) || u.Key(ebiten.KeyEscape)
	pressed := u.Button(r.CutRight(buttonWidth, 0), action, widget.Primary)
	u.Focus("Name")
	if entered || pressed {
		return library.CleanName(*text), true
	}
	return "", cancelled
}
