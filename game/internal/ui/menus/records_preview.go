package menus

import (
	"errors"
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// preview is what a list shows of a record. It holds neither the record's bytes nor its map.
type preview struct {
	err    error // why there is nothing else
	report bool  // it is a desync's file, and no record

	setup    setup.Match // only its seats
	field    string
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
		setup: setup.Match{Seats: rec.Setup.Seats}, field: kit.MapName(rec.Setup.Map), picture: codec.Sum(codec.Encode(nil, rec.Setup.Map.Walk)),
		began: rec.Began, length: rec.Last(), seat: rec.Seat, over: rec.Outcome().Over, winners: rec.Winners(),
		progress: rec.Progress(rec.Seat, rec.Last()), damage: rec.Damage, changed: rec.SimVersion != sim.Version,
		fog: rec.Secrecy(time.Now()),
	}
}

// playable is false for nil.
func (p *preview) playable() bool { return p != nil && p.err == nil && !p.report }

func (p *preview) players() string {
	seats := make([]order.Seat, len(p.setup.Seats))
	for i := range seats {
		seats[i] = order.Seat(i)
	}
	return p.setup.Names(seats)
}

// result sums the match up in a word.
func (p *preview) result(e library.Entry) (string, widget.Colour) {
	switch {
	case p.report:
		return "Desync report", widget.Accent
	case p.err != nil:
		return "Unreadable", widget.Bad
	case e.Busy:
		return "Being played", widget.Energy
	case errors.Is(p.damage, record.ErrDamaged):
		return "Damaged", widget.Bad
	case !p.over && p.progress.Defeated:
		return "Defeat", widget.Bad
	case !p.over && p.damage != nil:
		return "Interrupted", widget.Accent
	case !p.over:
		return "Undecided", widget.Muted
	case len(p.winners) == 0:
		return "Draw", widget.Ink
	case p.seat == view.Everyone:
		return "Decided", widget.Ink
	case p.setup.Seats[p.winners[0]].Team == p.setup.Seats[p.seat].Team:
		return "Victory", widget.Good
	}
	return "Defeat", widget.Bad
}

func (p *preview) place() string { return p.field + "  ·  " + hud.Clock(p.length) }

// previews reads the records that are in sight, one at a time. The zero value is ready.
type previews struct {
	known    map[library.Entry]*preview
	pictures map[codec.Checksum]*ebiten.Image
	reading  bool
}

const (
	maxPreviews = 1000
	maxPictures = 48
	previewSide = 176 // points
)

// of returns an entry's preview, or nil while that is still to be read.
func (s *previews) of(a *app.App, e library.Entry) *preview {
	if s.known == nil || !s.reading && (len(s.known) > maxPreviews || len(s.pictures) > maxPictures) {
		s.known, s.pictures = map[library.Entry]*preview{}, map[codec.Checksum]*ebiten.Image{}
	}
	if e.Kind == library.Reports {
		return &preview{report: true}
	}
	if s.known[e] == nil && !s.reading {
		s.reading = true
		a.Later(func() func() { return s.read(a, e) })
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
		return func() { s.known[e], s.reading = &preview{err: err}, false }
	}
	p := newPreview(rec)
	return func() {
		if s.known[e] = p; s.pictures[p.picture] != nil {
			s.reading = false
			return
		}
		side := a.Pixels(previewSide)
		a.Later(func() func() {
			var picture image.Image = terrain.Picture(rec.Setup.Map, side)
			return func() { s.pictures[p.picture], s.reading = ebiten.NewImageFromImage(picture), false }
		})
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
