package battle

import (
	"slices"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

// note tells the record what has changed of the camera, the control groups and the player's progress.
func (b *Battle) note(a *app.App) {
	s := &b.saving
	if !b.View.Ready() || s.recalls {
		return
	}
	s.notedAt = a.Now
	v := b.View.Camera.View()
	if now := (record.Camera{Seat: b.Seat, Centre: v.Centre().Vec(), Zoom: int32(v.Zoom() * zoomUnit)}); now != s.camera {
		s.camera = now
		b.View.Match.Send(client.NoteCamera(now))
	}
	if now := b.progress(); now != s.progress {
		s.progress = now
		b.View.Match.Send(client.NoteProgress(now))
	}
	changed := false
	for n := range s.groups {
		if group := b.Control.Group(n); !slices.Equal(group, s.groups[n]) {
			s.groups[n], changed = slices.Clone(group), true
		}
	}
	if changed {
		b.View.Match.Send(client.NoteGroups{Seat: b.Seat, Units: slices.Clone(s.groups[:])})
	}
}

func (b *Battle) progress() record.Progress {
	p := record.Progress{Seat: b.Seat, Defeated: b.Seat != view.Everyone && b.Frame().Players[b.Seat].Defeated}
	if t := b.tutors.tutorial; t != nil {
		p.Lesson = int32(t.Step())
	}
	return p
}

// recall brings back the camera and the groups when a saved match goes on. A
// guest was sent only the world, and looks for a record of its own.
func (b *Battle) recall(a *app.App, tick fixed.Tick) {
	setup, seat := b.Setup, b.Seat
	if setup.Minds == nil {
		return
	}
	if b.solo {
		b.View.Match.Send(client.Pause(true))
	}
	fits := func(rec *record.Match) bool {
		return rec.Setup.Seed == setup.Seed && rec.Seat == seat && rec.First() <= tick && (b.solo || rec.Shared())
	}
	if rec := a.Resumed; rec != nil && fits(rec) {
		b.restore(rec.Notes(seat, tick))
		if t := b.tutors.tutorial; t != nil {
			t.GoTo(int(rec.Progress(seat, tick).Lesson))
		}
		return
	}
	if b.solo {
		return
	}
	b.saving.recalls = true
	a.Later(func() func() {
		// Without it, the player only has to make the groups again.
		found, _ := findRecord(a.Library, func(_ library.Entry, rec *record.Match) bool { return fits(rec) })
		return func() {
			if b.saving.recalls = false; found.recording != nil && a.Scene() == b {
				b.restore(found.recording.Notes(seat, tick))
			}
		}
	})
}

func (b *Battle) restore(eye *record.Camera, groups *record.Groups) {
	if eye != nil {
		b.View.Camera.SetZoom(float64(eye.Zoom) / zoomUnit)
		b.View.Camera.LookAt(camera.PlaceOf(eye.Centre))
	}
	if groups != nil {
		b.Control.RestoreGroups(groups.Units)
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
