package battle

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// dialog is what the player has opened over a battle.
type dialog uint8

const (
	noDialog dialog = iota
	menuDialog
	helpDialog
	resignDialog
	leaveDialog
	resultDialog
	saveDialog
	loadDialog
)

// open shows a dialog, or with noDialog none. A solo match stands still meanwhile.
func (b *Battle) open(d dialog) {
	b.dialog, b.helpFromMenu = d, d == helpDialog && b.dialog == menuDialog
	b.Control.Disarm()
	pause := d != noDialog && d != resultDialog && b.solo && (b.menuPaused || !b.status.Paused)
	if pause != b.menuPaused {
		b.menuPaused = pause
		b.View.Match.Send(client.Pause(pause))
	}
}

// Playing reports whether the player still has something to lose.
func (b *Battle) Playing() bool {
	return b.Seat != view.Everyone && b.status.Phase <= client.Playing && !b.Frame().Players[b.Seat].Defeated
}

func (b *Battle) showDialogs(a *app.App) {
	b.conclude(a)
	if a.AsksToTurn() && b.solo && b.Playing() && b.dialog == noDialog {
		b.open(menuDialog) // which pauses
	}
	switch {
	case b.status.Phase == client.Failed:
		a.Report(kit.If(b.View.Match.Status().Seat == view.Everyone, "You cannot watch", "The match cannot go on"), b.status.Err.Err())
		b.exit(a)
	case b.voting():
		b.showDesync(a)
	case b.stranded():
		b.showStranded(a)
	case b.status.Joining.Active && !b.status.NoQuorum:
		b.showJoining(a)
	case b.dialog == menuDialog:
		b.showMenu(a)
	case b.dialog == helpDialog:
		if showKeyHelp(a) {
			b.open(kit.If(b.helpFromMenu, menuDialog, noDialog))
		}
	case b.dialog == resignDialog:
		if b.confirm(a, "Resign?", "You will be out of the match, and can watch the rest of it.", "Resign") {
			b.give(order.Command{Kind: order.Resign})
		}
	case b.dialog == leaveDialog && !b.solo:
		b.showLeave(a)
	case b.dialog == leaveDialog:
		if b.confirm(a, "Leave the match?", b.leaveText("the title menu offers to go on with it"), "Leave") {
			b.exit(a)
		}
	case b.dialog == resultDialog:
		b.showResult(a)
	case b.dialog == saveDialog:
		b.showSave(a)
	case b.dialog == loadDialog:
		b.showLoad(a)
	}
}

// give sends a command from the menu, and lets the match go on so that it runs.
func (b *Battle) give(c order.Command) {
	b.submit(c)
	b.open(noDialog)
	if b.solo {
		b.View.Match.Send(client.Pause(false))
	}
}

func (b *Battle) confirm(a *app.App, title, text, action string) bool {
	u := a.UI
	footer := kit.Message(u, widget.Named(title), text)
	if u.Button(footer.CutLeft(kit.ButtonWidth, 0), widget.Named("Keep playing"), widget.Plain) || u.Key(ebiten.KeyEscape) {
		b.open(noDialog)
	}
	confirmed := u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named(action), widget.Danger)
	u.Focus("Keep playing")
	return confirmed
}

func (b *Battle) askToLeave(a *app.App) {
	if b.Playing() {
		b.open(leaveDialog)
	} else {
		b.exit(a)
	}
}
