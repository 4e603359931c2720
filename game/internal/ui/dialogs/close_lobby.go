package dialogs

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// AskToCloseLobby calls then if a host agrees to a step that closes its lobby. The text says who is hit by that.
func AskToCloseLobby(a *app.App, text string, then func()) { a.Open(&closeLobby{text, then}) }

type closeLobby struct {
	text string
	then func()
}

func (*closeLobby) Dismiss(*app.App) {}

func (d *closeLobby) Update(a *app.App) bool {
	u := a.UI
	footer := kit.Message(u, widget.Named("Close the lobby?"), d.text)
	kept := u.Button(footer.CutLeft(kit.ButtonWidth, 0), widget.Named("Keep it open"), widget.Plain) || u.Key(ebiten.KeyEscape)
	closed := u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Close it"), widget.Danger)
	u.Focus("Keep it open")
	if closed {
		d.then()
	}
	return !kept && !closed
}
