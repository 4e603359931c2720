package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/game/internal/library"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/internal/sound"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	quickSave = "Quick save" // starts the name of each
	noteEvery = 2 * time.Second
	zoomUnit  = 1000 // of record.Camera.Zoom
)

// saving is a battle's part in its record.
type saving struct {
	name    string // in the dialog
	pending int    // saves that have not been answered

	// What the record has of the player's camera and groups.
	camera   record.Camera
	groups   [control.Groups][]order.UnitID
	progress record.Progress
	notedAt  time.Duration
	recalls  bool // the notes of an earlier record are being looked for
}

func (b *battle) warn(a *app, text string) {
	b.alerts.Add(hud.Alert{Text: text, Urgency: hud.Danger, At: a.now})
	a.sound.Play(sound.Notice)
}

// keepRecord is called in every frame.
func (b *battle) keepRecord(a *app) {
	if a.now-b.saving.notedAt >= noteEvery {
		b.note(a)
	}
	switch u := a.ui; {
	case u.Modal():
	case u.Key(ebiten.KeyF5):
		b.save(a, quickSave+", "+b.saveName())
	case u.Key(ebiten.KeyF8):
		b.quickLoad(a)
	}
}

// note tells the record what has changed of the camera, the control groups and the player's progress.
func (b *battle) note(a *app) {
	s := &b.saving
	if !b.view.ready() || s.recalls {
		return
	}
	s.notedAt = a.now
	v := b.view.camera.View()
	if now := (record.Camera{Seat: b.seat, Centre: v.Centre().Vec(), Zoom: int32(v.Zoom() * zoomUnit)}); now != s.camera {
		s.camera = now
		b.view.runner.Note(now)
	}
	if now := b.progress(); now != s.progress {
		s.progress = now
		b.view.runner.Note(now)
	}
	changed := false
	for n := range s.groups {
		if group := b.control.Group(n); !slices.Equal(group, s.groups[n]) {
			s.groups[n], changed = slices.Clone(group), true
		}
	}
	if changed {
		b.view.runner.Note(record.Groups{Seat: b.seat, Units: slices.Clone(s.groups[:])})
	}
}

func (b *battle) progress() record.Progress {
	p := record.Progress{Seat: b.seat, Defeated: b.seat != view.Everyone && b.frame().Players[b.seat].Defeated}
	if t := b.tutors.tutorial; t != nil {
		p.Lesson = int32(t.Step())
	}
	return p
}

// recall brings back the camera and the groups when a saved match goes on. A
// guest was sent only the world, and looks for a record of its own.
func (b *battle) recall(a *app, tick fixed.Tick) {
	setup, seat := &b.config.Setup, b.seat
	if setup.Minds == nil {
		return
	}
	if b.solo {
		b.view.runner.Pause(true)
	}
	fits := func(rec *match.Recording) bool {
		return rec.Setup.Seed == setup.Seed && rec.Seat == seat && rec.First() <= tick && (b.solo || rec.Shared())
	}
	if rec := a.records.resumed; rec != nil && fits(rec) {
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
	a.records.later(func() func() {
		rec := findRecord(a.records.library, fits)
		return func() {
			if b.saving.recalls = false; rec != nil && a.scene == scene(b) {
				b.restore(rec.Notes(seat, tick))
			}
		}
	})
}

// findRecord returns the newest record that fits, if it is among the recent ones.
func findRecord(l *library.Library, fits func(*match.Recording) bool) *match.Recording {
	const recent = 30
	entries, _ := l.List() // without them, the player only has to make the groups again
	for _, e := range entries[:min(len(entries), recent)] {
		if data, err := l.Read(e); err == nil && !e.Busy {
			if rec, err := match.Open(record.Skim(data)); err == nil && fits(rec) {
				return rec
			}
		}
	}
	return nil
}

func (b *battle) restore(eye *record.Camera, groups *record.Groups) {
	if eye != nil {
		b.view.camera.SetZoom(float64(eye.Zoom) / zoomUnit)
		b.view.camera.LookAt(camera.PlaceOf(eye.Centre))
	}
	if groups != nil {
		b.control.RestoreGroups(groups.Units)
	}
}

func (b *battle) saveName() string {
	return fmt.Sprintf("%s at %s", mapName(b.config.Setup.Map), strings.ReplaceAll(hud.Clock(b.status.Tick), ":", "."))
}

// canSave is false once there is nothing to go on from. The match's own record then has all of it.
func (b *battle) canSave() bool { return b.status.Phase == match.Playing && !b.status.Outcome.Over }

func (b *battle) save(a *app, name string) {
	const mostPending = 4
	if !b.canSave() || b.saving.pending == mostPending {
		b.warn(a, "The match cannot be saved now.")
		return
	}
	b.note(a)
	b.saving.pending++
	b.view.runner.Save(func(data []byte, err error) {
		var e library.Entry
		if err == nil {
			e, err = a.records.library.Save(name, data)
		}
		a.records.post(func() {
			if b.saving.pending--; err == nil {
				b.alerts.Add(hud.Alert{Text: "Saved as “" + e.Name + "”", Urgency: hud.Done, At: a.now})
			} else if b.solo || a.scene != scene(b) {
				a.report("Not saved", err)
			} else {
				b.warn(a, sentence(err.Error()))
			}
		})
	})
}

func (b *battle) showSaveButtons(a *app, r widget.Rect) {
	if a.ui.Button(r.Cell(0, 2, 1, widget.Gap), "Save", widget.Disabled.If(!b.canSave())) {
		b.saving.name = b.saveName()
		b.open(saveDialog)
	}
	if a.ui.Button(r.Cell(1, 2, 1, widget.Gap), "Load", widget.Disabled.If(!b.solo)) {
		b.open(loadDialog)
	}
}

func (b *battle) showSave(a *app) {
	name, done := askName(a.ui, "Save the match", "Save it", &b.saving.name)
	if name != "" {
		b.save(a, name)
	}
	if done {
		b.open(noDialog)
	}
}

// quickLoad leaves for the newest quick save. The match that is left stays in its own record.
func (b *battle) quickLoad(a *app) {
	switch {
	case !b.solo:
		b.warn(a, "A match with other people is loaded from the title menu.")
		return
	case b.saving.pending > 0:
		b.warn(a, "The match is still being saved.")
		return
	}
	a.records.later(func() func() {
		entries, err := a.records.library.List()
		i := slices.IndexFunc(entries, func(e library.Entry) bool { return e.Kind == library.Named && strings.HasPrefix(e.Name, quickSave) })
		return func() {
			switch {
			case a.scene != scene(b):
			case i >= 0:
				a.openRecord(a.records.from(entries[i]), func(rec *match.Recording) {
					r := newResumer(rec, rec.Seat, rec.Last())
					r.speed = b.status.Speed
					r.playAlone(a)
				})
			case err != nil:
				a.tell("Quick load", err)
			default:
				a.tell("Quick load", errors.New("there is no quick save yet: F5 makes one"))
			}
		}
	})
}
