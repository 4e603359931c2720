package battle

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/app"
	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/game/internal/dialogs"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/game/internal/kit"
	"github.com/ackack-rts/ackack/game/internal/library"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/record"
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
	name    string // in the dialog
	pending int    // saves that have not been answered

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
func (b *Battle) canSave() bool { return b.status.Phase == match.Playing && !b.status.Outcome.Over }

func (b *Battle) save(a *app.App, name string) {
	const mostPending = 4
	if !b.canSave() || b.saving.pending == mostPending {
		b.Warn(a, "The match cannot be saved now.")
		return
	}
	b.note(a)
	b.saving.pending++
	b.Stage.Runner.Save(func(data []byte, err error) {
		var e library.Entry
		if err == nil {
			e, err = a.Library.Save(name, data)
		}
		a.Post(func() {
			if b.saving.pending--; err == nil {
				b.Alerts.Add(hud.Alert{Text: "Saved as “" + e.Name + "”", Urgency: hud.Done, At: a.Now})
			} else if b.solo || a.Scene() != b {
				a.Report("Not saved", err)
			} else {
				b.Warn(a, kit.Sentence(err.Error()))
			}
		})
	})
}

func (b *Battle) showSaveButtons(a *app.App, r widget.Rect) {
	if a.UI.Button(r.Cell(0, 2, 1, widget.Gap), "Save", widget.Disabled.If(!b.canSave())) {
		b.saving.name = b.saveName()
		b.open(saveDialog)
	}
	if a.UI.Button(r.Cell(1, 2, 1, widget.Gap), "Load", widget.Disabled.If(!b.solo)) {
		b.open(loadDialog)
	}
}

func (b *Battle) showSave(a *app.App) {
	name, done := kit.AskName(a.UI, "Save the match", "Save it", &b.saving.name)
	if name != "" {
		b.save(a, name)
	}
	if done {
		b.open(noDialog)
	}
}

// quickLoad leaves for the newest quick save. The match that is left stays in its own record.
func (b *Battle) quickLoad(a *app.App) {
	switch {
	case !b.solo:
		b.Warn(a, "A match with other people is loaded from the title menu.")
		return
	case b.saving.pending > 0:
		b.Warn(a, "The match is still being saved.")
		return
	}
	a.Later(func() func() {
		entries, err := a.Library.List()
		i := slices.IndexFunc(entries, func(e library.Entry) bool { return e.Kind == library.Named && strings.HasPrefix(e.Name, quickSave) })
		return func() {
			switch {
			case a.Scene() != b:
			case i >= 0:
				a.OpenRecord(a.Stored(entries[i]), func(rec *match.Recording) { dialogs.GoOn(a, rec) })
			case err != nil:
				a.Tell("Quick load", err)
			default:
				a.Tell("Quick load", errors.New("there is no quick save yet: F5 makes one"))
			}
		}
	})
}
