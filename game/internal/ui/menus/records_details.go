package menus

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/roster"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func (l *recordList) showDetails(a *app.App, r widget.Rect, e library.Entry) {
	u, p := a.UI, l.previews.of(a, e)
	facts := r.CutTop(previewSide, 10)
	picture := facts.CutLeft(min(previewSide, r.W-150), 14)
	l.previews.show(u, picture.CutTop(picture.W, 0), p)
	switch {
	case p == nil:
		return
	case p.report:
		u.Paragraph(&r, lang.Text("records.about_report"), widget.Body(), 0)
		return
	case p.err != nil:
		u.Paragraph(&r, kit.Explain(p.err), errorStyle(), 0)
		return
	}
	fact := func(name msg.Code, value string) {
		u.Text(facts.CutTop(16, 0), lang.Text(name), widget.Caption())
		u.Text(facts.CutTop(20, 9), value, widget.Body())
	}
	fact("roster.map", p.mapName)
	fact("records.length", hud.Clock(p.length))
	fact("records.played", p.began.Format("2 Jan 2006, 15:04"))
	fact("records.size", lang.Text("records.kilobytes", msg.Text("Size", hud.Count((e.Size+999)/1000))))
	u.Paragraph(new(r.CutBottom(36, 0)), kit.Sentence(lang.Message(p.remark(e))), widget.Small(), 0)
	columns := kit.If(len(p.setup.Seats) > 4, 2, 1)
	for i, seat := range p.setup.Seats {
		row := widget.Rect{X: r.X, Y: r.Y, W: r.W, H: 4 * 26}.Inset(0, 1).Cell(i, columns, 4, 6)
		u.Fill(row.CutLeft(12, widget.Gap).Centred(12, 12), 3, kit.TeamColour(seat.Colour))
		note := func(text string, style widget.Style) { row.CutRight(u.Text(row, text, style.At(widget.Right)), 4) }
		switch {
		case slices.Contains(p.winners, order.Seat(i)):
			note(lang.Text("records.won"), widget.Caption().In(widget.Good))
		case len(p.winners) > 0 || p.progress.Defeated && i == int(p.seat):
			note(lang.Text("records.lost"), widget.Caption())
		case columns == 1:
			note(lang.Text("menus.team", msg.Int("Team", seat.Team+1)), widget.Small())
		}
		u.Text(row, lang.Message(p.setup.Label(order.Seat(i))), widget.Body())
	}
}

func (p *preview) remark(e library.Entry) msg.Message {
	switch {
	case e.Busy:
		return msg.New("records.busy")
	case time.Now().Before(p.fog.Until):
		return p.fog.InList()
	case p.damage != nil:
		return msg.Of(msg.Wrap(p.damage, "records.plays_up_to", msg.Text("Clock", hud.Clock(p.length))))
	case p.changed:
		return msg.New("records.other_version")
	case e.Prunable:
		return msg.New("records.prunable")
	}
	return msg.Message{}
}

func resume(a *app.App, e library.Entry) {
	a.OpenRecord(a.Stored(e), func(rec *record.Match) { dialogs.Resume(a, rec) })
}

func (l *recordList) showActions(a *app.App, r widget.Rect, e library.Entry) {
	u, p := a.UI, l.previews.of(a, e)
	opens := p.playable()
	goesOn := opens && !p.over
	saved := goesOn && e.Kind == library.Named && !p.progress.Defeated
	label := widget.Say(kit.If[msg.Code](goesOn && p.progress.Defeated, "menus.take_seat", "menus.continue"))
	if u.Button(r.Cell(0, 2, 1, widget.Gap), label, widget.Primary.If(saved)|widget.Disabled.If(!goesOn)) {
		resume(a, e)
	}
	watch := widget.Say("menus.watch")
	if u.Button(r.Cell(1, 2, 1, widget.Gap), watch, widget.Primary.If(!saved)|widget.Disabled.If(!opens)) {
		a.OpenRecord(a.Stored(e), l.Watch)
	}
	if opens {
		u.Focus(kit.If(saved, label, watch).ID)
	}
}

// showFiles has the buttons that get records in and out of the game.
func (l *recordList) showFiles(a *app.App, r widget.Rect, e library.Entry) {
	u, export := a.UI, kit.If[msg.Code](app.InBrowser, "records.download", "records.show_folder")
	if kit.LeftButton(u, &r, 180, widget.Say(export), widget.Disabled.If(app.InBrowser && e.Name == "")) {
		a.Later(func() func() {
			err := a.Library.Export(e)
			return func() { a.ShowError(export, err) }
		})
	}
	if app.InBrowser && kit.LeftButton(u, &r, kit.ButtonWidth, widget.Say("records.open_file"), widget.Plain) {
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

func (l *recordList) showChanges(a *app.App, r widget.Rect, e library.Entry) {
	u, locked := a.UI, e.Busy || l.changing
	rename, remove := r.Cell(1, 3, 1, widget.Gap), r.Cell(2, 3, 1, widget.Gap)
	opens := l.previews.of(a, e).playable()
	if u.Button(r.Cell(0, 3, 1, widget.Gap), widget.Say("hud.scores"), widget.Disabled.If(!opens)) {
		a.OpenRecord(a.Stored(e), func(rec *record.Match) { dialogs.OpenScores(a, rec) })
	}
	if u.Button(rename, widget.Say("records.rename"), widget.Disabled.If(locked || e.Kind == library.Reports)) {
		l.askToRename(a, e)
	}
	clicked := u.Button(remove, widget.Say("records.delete"), widget.Danger|widget.Disabled.If(locked))
	if clicked || !locked && u.Key(ebiten.KeyDelete) {
		l.askToDelete(a, e)
	}
}

func (l *recordList) askToRename(a *app.App, e library.Entry) {
	text := e.Name
	a.Open(app.DialogFunc(func() bool {
		name, done := kit.AskName(a.UI, widget.Say("records.rename"), widget.Say("records.rename_it"), &text)
		if name != "" {
			l.change(a, "records.renaming", func() (library.Entry, error) { return a.Library.Rename(e, name) }, l.persist)
		}
		return !done
	}))
}

func (l *recordList) askToDelete(a *app.App, e library.Entry) {
	entries := l.shown()
	next := entries[min(l.index(entries)+1, len(entries)-1)]
	remove := func() (library.Entry, error) { return next, a.Library.Delete(e) }
	a.Open(&dialogs.Question{
		Title: "records.ask_delete", Text: lang.Text("records.gone", msg.Text("Name", e.Name)),
		No: "records.keep_it", Yes: "records.delete_it", Look: widget.Danger,
		Then: func() { l.change(a, "records.deleting", remove, func(library.Entry) {}) },
	})
}

// change alters the library, chooses the entry that act returns, and passes that to done.
// Nothing can call it off, so it has no dialog that could offer to.
func (l *recordList) change(a *app.App, title msg.Code, act func() (library.Entry, error), done func(library.Entry)) {
	l.changing = true
	a.Finish(func() func() {
		e, err := act()
		entries, _ := a.Library.ListAll() // a fault here was reported with the first list
		return func() {
			l.changing = false
			if !a.ShowError(title, err) {
				l.chosen = e.Key()
				done(e)
			}
			l.setEntries(entries)
		}
	})
}

// persist follows the naming of a record, which is meant to keep it for good.
func (l *recordList) persist(e library.Entry) {
	a := l.app
	a.Later(func() func() {
		if library.Persist() {
			return nil
		}
		data, err := a.Library.Read(e)
		return func() {
			if !a.ShowError("records.renaming", err) && a.Scene() == l {
				a.Open(dialogs.OfferUnpersisted(e.Name, data))
			}
		}
	})
}

// preview is what a list shows of a record. It holds neither the record's bytes nor its map.
type preview struct {
	err    error // why there is nothing else
	report bool  // it is a desync's file, and no record

	setup    setup.Match // only its seats
	mapName  string
	picture  codec.Checksum
	began    time.Time
	length   fixed.Tick
	seat     order.Seat
	over     bool
	progress record.Progress // of that seat
	winners  []order.Seat
	damage   error
	changed  bool // the simulation has, since
	fog      record.Secrecy
}

func newPreview(rec *record.Match) *preview {
	return &preview{
		setup: setup.Match{Seats: rec.Setup.Seats}, mapName: kit.MapName(rec.Setup.Map),
		picture: codec.Sum(codec.Encode(nil, rec.Setup.Map.Walk)),
		began:   rec.Began, length: rec.Last(), seat: rec.Seat, over: rec.Outcome().Over, winners: rec.Winners(),
		progress: rec.Progress(rec.Seat, rec.Last()), damage: rec.Damage, changed: rec.SimVersion != sim.Version,
		fog: rec.Secrecy(time.Now()),
	}
}

// playable is false for nil.
func (p *preview) playable() bool { return p != nil && p.err == nil && !p.report }

func (p *preview) players() string {
	return lang.Text("records.players", msg.Part("Players", p.setup.Labels(p.setup.AllSeats()...)...))
}

// result sums the match up in a word.
func (p *preview) result(e library.Entry) (msg.Code, widget.Colour) {
	switch {
	case p.report:
		return "records.desync_report", widget.Accent
	case p.err != nil:
		return "records.unreadable", widget.Bad
	case e.Busy:
		return "records.being_played", widget.Energy
	case errors.Is(p.damage, record.ErrDamaged):
		return "records.damaged", widget.Bad
	case !p.over && p.progress.Defeated:
		return "records.defeat", widget.Bad
	case !p.over && p.damage != nil:
		return "records.interrupted", widget.Accent
	case !p.over:
		return "records.undecided", widget.Muted
	case len(p.winners) == 0:
		return "records.draw", widget.Ink
	case p.seat == view.Everyone:
		return "records.decided", widget.Ink
	case p.setup.Seats[p.winners[0]].Team == p.setup.Seats[p.seat].Team:
		return "records.victory", widget.Good
	}
	return "records.defeat", widget.Bad
}

// previews reads the records that are in sight, one at a time. The zero value is ready.
type previews struct {
	known    map[library.Entry]*preview
	pictures map[codec.Checksum]*ebiten.Image
	reading  app.Task
}

const (
	maxPreviews = 1000
	maxPictures = 48
	previewSide = 176 // points
)

// of returns an entry's preview, or nil while that is still to be read.
func (s *previews) of(a *app.App, e library.Entry) *preview {
	if s.known == nil || !s.reading.Running() && (len(s.known) > maxPreviews || len(s.pictures) > maxPictures) {
		s.known, s.pictures = map[library.Entry]*preview{}, map[codec.Checksum]*ebiten.Image{}
	}
	if e.Kind == library.Reports {
		return &preview{report: true}
	}
	if s.known[e] == nil && !s.reading.Running() {
		s.reading.Start(a, func(context.Context) func() { return s.read(a, e) })
	}
	return s.known[e]
}

func (s *previews) read(a *app.App, e library.Entry) func() {
	data, err := a.Library.Read(e)
	var rec *record.Match
	if err == nil {
		rec, err = record.Open(record.Skim(data))
	}
	if err != nil {
		return func() { s.known[e] = &preview{err: err} }
	}
	p := newPreview(rec)
	return func() {
		s.known[e] = p
		if s.pictures[p.picture] == nil {
			keep := func(picture *ebiten.Image) { s.pictures[p.picture] = picture }
			roster.DrawMap(a, &s.reading, rec.Setup.Map, a.Pixels(previewSide), keep)
		}
	}
}

// show paints the picture of a preview's map in a frame. The preview may be nil.
func (s *previews) show(u *widget.UI, frame widget.Rect, p *preview) {
	u.Fill(frame, 0, widget.Well)
	switch {
	case p == nil:
	case !p.playable():
		u.Icon(frame.Middle().Around(min(frame.W/2, 48)), widget.IconWarning, widget.Faint)
	case s.pictures[p.picture] != nil:
		size := s.pictures[p.picture].Bounds().Size()
		u.Picture(frame.Inset(1, 1).Fitted(float64(size.X), float64(size.Y)), s.pictures[p.picture], widget.White)
	}
	u.Outline(frame, 0, 1, widget.Edge)
}
