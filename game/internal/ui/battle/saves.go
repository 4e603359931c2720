package battle

import (
	"cmp"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// saves saves the match, and leaves it for another save.
type saves struct {
	*live
	notes *notes

	name string // in the dialog
	// pending has what is to follow each save that has not been answered, the oldest first.
	pending []func(client.File, error)
	ended   bool              // no more answers come
	offer   *dialogs.Question // shows in the save dialog's place
	foreign *library.Entry    // another match's quick save, which the load dialog asks about
	speed   setup.Speed       // to go on at after a quick load, or 0
}

// quickPrefix starts the name of each quick save. They are found by it, so it is never translated.
const quickPrefix = "Quick save"

func (s *saves) follow() {
	if s.speed != 0 {
		s.Send(client.SetSpeed(s.speed))
		s.speed = 0
	}
}

func (s *saves) usualName() string {
	at := strings.ReplaceAll(hud.Clock(s.State.Tick), ":", ".")
	return lang.Text("saving.name", msg.Text("Map", kit.MapName(s.Setup.Map)), msg.Text("Time", at))
}

func (s *saves) quickSave(a *app.App) { s.save(a, quickPrefix+", "+s.usualName()) }

// possible is false once there is nothing to go on from. The match's own record then has all of it.
// A save could not hold the rest of a scene's orders.
func (s *saves) possible() bool {
	return s.State.Phase == client.Playing && !s.State.Outcome.Over && !s.PlaysScene()
}

func (s *saves) save(a *app.App, name string) {
	const mostPending = 4
	if !s.possible() || len(s.pending) == mostPending {
		s.Warn(a, lang.Text("saving.not_now"))
		return
	}
	s.saveThen(a, name, func(f client.File, err error) { s.tellSaved(a, f.Name, f.Data, err) })
}

func (s *saves) saveThen(a *app.App, name string, then func(client.File, error)) {
	s.notes.send(a)
	s.pending = append(s.pending, then)
	s.Send(client.Save(name))
	if s.ended {
		s.end()
	}
}

// end fails the saves that a match which is done cannot answer.
func (s *saves) end() {
	s.ended = true
	for len(s.pending) > 0 {
		s.kept(client.File{}, msg.Error("record.stopped"))
	}
}

func (s *saves) kept(f client.File, err error) {
	then := s.pending[0]
	s.pending = s.pending[1:]
	then(f, err)
}

func (s *saves) tellSaved(a *app.App, name string, data []byte, err error) {
	quick := strings.HasPrefix(name, quickPrefix)
	// A dialog must not come over a match with other people, unless the player has just been in one.
	mayAsk := s.solo || !quick || s.closed
	switch {
	case err == nil:
		s.Alerts.Add(hud.Alert{Text: lang.Text("saving.saved", msg.Text("Name", name)), Urgency: hud.Done, At: a.Now})
		if !quick { // a named save is meant to last
			a.Later(func() func() {
				if library.Persist() {
					return func() {}
				}
				return func() { s.offerDownload(a, dialogs.OfferUnpersisted(name, data)) }
			})
		}
	case !mayAsk:
		s.Warn(a, kit.Explain(err))
	case app.InBrowser && data != nil:
		s.offerDownload(a, dialogs.OfferUnsaved(name, data, err))
	default:
		a.ShowError("saving.failed", err)
	}
}

func (s *saves) offerDownload(a *app.App, offer *dialogs.Question) {
	if s.closed || s.dialog != noDialog {
		a.Open(offer)
		return
	}
	s.offer = offer
	s.open(saveDialog) // which pauses a solo match
}

func (s *saves) showButtons(u *widget.UI, r widget.Rect) {
	if u.Button(r.Cell(0, 2, 1, widget.Gap), widget.Say("saving.save"), widget.Disabled.If(!s.possible())) {
		s.name, s.offer = s.usualName(), nil
		s.open(saveDialog)
	}
	if u.Button(r.Cell(1, 2, 1, widget.Gap), widget.Say("saving.load"), widget.Disabled.If(!s.solo)) {
		s.foreign = nil
		s.open(loadDialog)
	}
}

func (s *saves) showSave(a *app.App) {
	if offer := s.offer; offer != nil {
		if !offer.Update(a) {
			s.open(noDialog)
		}
		return
	}
	name, done := kit.AskName(a.UI, widget.Say("saving.title"), widget.Say("saving.confirm"), &s.name)
	if name != "" {
		s.save(a, name)
	}
	if done {
		s.open(noDialog)
	}
}

// quickLoad goes back to this match's newest quick save. If it has none, it asks before leaving for another's.
func (s *saves) quickLoad(a *app.App) {
	switch {
	case !s.solo:
		s.Warn(a, lang.Text("saving.not_solo"))
		return
	case len(s.pending) > 0:
		s.Warn(a, lang.Text("saving.busy"))
		return
	}
	began, seed, seat := time.Unix(s.State.Origin, 0), s.Setup.Seed, s.Seat
	// The seed is not enough: the tutorial's is always the same, and so is one from the command line.
	isOwn := func(rec *record.Match) bool {
		return rec.Origin().Equal(began) && rec.Setup.Seed == seed && rec.Seat == seat
	}
	a.Later(func() func() {
		own, other, err := findQuickSaves(a.Library, began, isOwn)
		return func() {
			switch {
			case s.closed:
			case own != nil:
				a.OpenRecord(a.Stored(*own), func(rec *record.Match) { s.goBack(a, rec) })
			case other != nil:
				s.open(loadDialog)
				s.foreign = other
			default:
				none := msg.Error("saving.no_quick_save", msg.Text("Key", a.Keys.Name(actions.QuickSave)))
				a.Warn("binding.quick_load", cmp.Or(err, none))
			}
		}
	})
}

// findQuickSaves returns the newest quick save that is a match's own, and the newest that is not. Either may be nil.
func findQuickSaves(
	l *library.Library, began time.Time, isOwn func(*record.Match) bool,
) (own, other *library.Entry, err error) {
	entries, err := l.List()
	for _, e := range entries {
		if e.Kind != library.Named || !strings.HasPrefix(e.Name, quickPrefix) {
			continue
		}
		if _, rec := skim(l, e); rec != nil && isOwn(rec) {
			return &e, other, err
		}
		other = cmp.Or(other, &e)
		if e.Modified.Before(began) {
			break // the rest are older than the match too
		}
	}
	return nil, other, err
}

// goBack loads a save of this match. The player's speed carries over, but is no part of the set-up.
func (s *saves) goBack(a *app.App, rec *record.Match) {
	speed := s.State.Speed
	dialogs.ResumeThen(a, rec, func() {
		if loaded, ok := a.Scene().(*Battle); ok {
			loaded.saves.speed = speed
		}
	})
}

// showLoad asks whether to leave for the list of saves, or for another match's quick save.
func (s *saves) showLoad(a *app.App) {
	if s.foreign == nil {
		if s.confirm(a.UI, "saving.list_title", s.recordedOr("saving.list_text"), "ingame.leave") != "" {
			s.close(a)
			a.Go.Records()
		}
		return
	}
	fate := s.recordedOr("saving.stays")
	text := lang.Text("saving.foreign_text", msg.Text("Name", s.foreign.Name), msg.Text("Fate", fate))
	if s.confirm(a.UI, "saving.foreign_title", text, "saving.load_it") != "" {
		s.open(noDialog)
		a.OpenRecord(a.Stored(*s.foreign), func(rec *record.Match) { dialogs.Resume(a, rec) })
	}
}

// foundRecord is one of the library. Its recording is only skimmed.
type foundRecord struct {
	name      string
	data      []byte
	recording *record.Match
}

// findRecord returns the newest record that fits, if it is among the recent ones.
func findRecord(l *library.Library, fits func(library.Entry, *record.Match) bool) (foundRecord, error) {
	const recent = 30
	entries, err := l.List()
	for _, e := range entries[:min(len(entries), recent)] {
		if data, rec := skim(l, e); rec != nil && !e.Busy && fits(e, rec) {
			return foundRecord{e.Name, data, rec}, nil
		}
	}
	return foundRecord{}, err
}

// skim returns nothing for a record that does not open.
func skim(l *library.Library, e library.Entry) ([]byte, *record.Match) {
	data, err := l.Read(e)
	if err != nil {
		return nil, nil
	}
	rec, _ := record.Open(record.Skim(data)) // the list of records says what is wrong
	return data, rec
}
