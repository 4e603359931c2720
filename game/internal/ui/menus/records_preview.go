package menus

import (
	"context"
	"errors"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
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
