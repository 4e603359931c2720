package dialogs

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// Download is the dialog that offers a save as a file, where a browser cannot be trusted with it.
type Download struct {
	title, text string
	name        string
	data        []byte
}

// Unsafe returns the offer for a save that the browser has, but has not promised to keep.
func Unsafe(name string, data []byte) *Download {
	text := "“" + name + "” is in this browser's storage, but the browser has not promised to keep it. " +
		"Safari erases it after seven days without a visit, and any browser may when the disk runs low. A download is yours to keep."
	return &Download{"Saved, for now", text, name, data}
}

// Unsaved returns the offer for a save that the browser has refused.
func Unsaved(name string, data []byte, why error) *Download {
	text := kit.Sentence(why.Error()) + " You can download it instead, and open that file from the list of saves and replays."
	return &Download{"Not saved", text, name, data}
}

// Dismiss has nothing to do.
func (*Download) Dismiss(*app.App) {}

// Update reports whether the dialog stays open.
func (d *Download) Update(a *app.App) bool {
	u := a.UI
	footer := kit.Message(u, widget.Named(d.title), d.text)
	declined := u.Button(footer.CutLeft(kit.ButtonWidth, 0), widget.Named("Not now"), widget.Plain) || u.Key(ebiten.KeyEscape)
	taken := u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Download it"), widget.Primary)
	if taken {
		library.Download(d.name, d.data)
	}
	u.Focus("Download it")
	return !declined && !taken
}
