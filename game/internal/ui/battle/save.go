package battle

import (
	"fmt"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
)

const (
	quickSave = "Quick save" // starts the name of each
	noteEvery = 2 * time.Second
	zoomUnit  = 1000 // of record.Camera.Zoom
)

// saving is a battle's part in its record.
type saving struct {
	name string // in the dialog
	// pending has what is to follow each save that has not been answered, the oldest first.
	pending []func(client.File, error)
	finish  func()            // has the program wait for the match's files
	offer   *dialogs.Download // shows in the save dialog's place
	foreign *library.Entry    // another match's quick save, which the load dialog asks about
	speed   setup.Speed       // to go on at after a quick load, or 0

	// What the record has of the player's camera and groups.
	camera   record.Camera
	groups   [control.Groups][]order.UnitID
	progress record.Progress
	notedAt  time.Duration
	recalls  bool // the notes of an earlier record are being looked for
}

// keepRecord is called in every frame.
func (b *Battle) keepRecord(a *app.App) {
	if a.Now-b.saving.notedAt >= noteEvery {
		b.note(a)
	}
	if b.saving.speed != 0 {
		b.View.Match.Send(client.SetSpeed(b.saving.speed))
		b.saving.speed = 0
	}
	switch u := a.UI; {
	case u.Modal():
	case u.Key(ebiten.KeyF5):
		b.save(a, quickSave+", "+b.saveName())
	case u.Key(ebiten.KeyF8):
		b.quickLoad(a)
	}
}

func (b *Battle) saveName() string {
	return fmt.Sprintf("%s at %s", kit.MapName(b.Setup.Map), strings.ReplaceAll(hud.Clock(b.status.Tick), ":", "."))
}

// canSave is false once there is nothing to go on from. The match's own record then has all of it.
func (b *Battle) canSave() bool { return b.status.Phase == client.Playing && !b.status.Outcome.Over }

func (b *Battle) save(a *app.App, name string) {
	const mostPending = 4
	if !b.canSave() || len(b.saving.pending) == mostPending {
		b.Warn(a, "The match cannot be saved now.")
		return
	}
	b.saveThen(a, name, func(f client.File, err error) { b.tellSaved(a, f.Name, f.Data, err) })
}

func (b *Battle) saveThen(a *app.App, name string, then func(client.File, error)) {
	b.note(a)
	b.saving.pending = append(b.saving.pending, then)
	b.View.Match.Send(client.Save(name))
}

func (b *Battle) kept(f client.File, err error) {
	then := b.saving.pending[0]
	b.saving.pending = b.saving.pending[1:]
	then(f, err)
}

func (b *Battle) tellSaved(a *app.App, name string, data []byte, err error) {
	quick := strings.HasPrefix(name, quickSave)
	// A dialog must not come over a match with other people, unless the player has just been in one.
	mayAsk := b.solo || !quick || a.Scene() != b
	switch {
	case err == nil:
		b.Alerts.Add(hud.Alert{Text: "Saved as “" + name + "”", Urgency: hud.Done, At: a.Now})
		if !quick {
			b.secure(a, name, data)
		}
	case !mayAsk:
		b.Warn(a, kit.Sentence(err.Error()))
	case app.InBrowser && data != nil:
		b.offerDownload(a, dialogs.Unsaved(name, data, err))
	default:
		a.Report("Not saved", err)
	}
}

// secure follows a named save, which is meant to last.
func (b *Battle) secure(a *app.App, name string, data []byte) {
	a.Later(func() func() {
		lasts := library.Persist()
		return func() {
			if !lasts {
				b.offerDownload(a, dialogs.Unsafe(name, data))
			}
		}
	})
}

func (b *Battle) offerDownload(a *app.App, offer *dialogs.Download) {
	if a.Scene() != b || b.dialog != noDialog {
		a.Open(offer)
		return
	}
	b.saving.offer = offer
	b.open(saveDialog) // which pauses a solo match
}

func (b *Battle) showSaveButtons(a *app.App, r widget.Rect) {
	if a.UI.Button(r.Cell(0, 2, 1, widget.Gap), widget.Named("Save"), widget.Disabled.If(!b.canSave())) {
		b.saving.name, b.saving.offer = b.saveName(), nil
		b.open(saveDialog)
	}
	if a.UI.Button(r.Cell(1, 2, 1, widget.Gap), widget.Named("Load"), widget.Disabled.If(!b.solo)) {
		b.saving.foreign = nil
		b.open(loadDialog)
	}
}

func (b *Battle) showSave(a *app.App) {
	if offer := b.saving.offer; offer != nil {
		if !offer.Update(a) {
			b.open(noDialog)
		}
		return
	}
	name, done := kit.AskName(a.UI, widget.Named("Save the match"), widget.Named("Save it"), &b.saving.name)
	if name != "" {
		b.save(a, name)
	}
	if done {
		b.open(noDialog)
	}
}

// leaveText says what becomes of a solo match that is left: that it is recorded and then what, or that it is not.
func (b *Battle) leaveText(then string) string {
	if !b.View.Match.Status().Recorded {
		return "This match could not be recorded up to here. If you leave without saving it, you lose what is missing."
	}
	return "This match is recorded up to here, and " + then + "."
}
