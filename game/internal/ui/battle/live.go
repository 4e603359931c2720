package battle

import (
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/watch"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/view"
)

// live is what the parts of a battle share: the board, the dialog that is open, and the ways out of the match.
type live struct {
	*board.Board
	watcher *watch.Watcher
	plan    Plan
	solo    bool

	dialog       dialog
	helpFromMenu bool // so closing the help returns there
	menuPaused   bool // the pause is the menu's, and ends with it

	onClose []func(*app.App)
	closed  bool
}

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
func (l *live) open(d dialog) {
	l.dialog, l.helpFromMenu = d, d == helpDialog && l.dialog == menuDialog
	l.Control.Disarm()
	pause := d != noDialog && d != resultDialog && l.solo && (l.menuPaused || !l.State.Paused)
	if pause != l.menuPaused {
		l.menuPaused = pause
		l.Send(client.Pause(pause))
	}
}

// Playing reports whether the player still has something to lose.
func (l *live) Playing() bool {
	return l.Seat != view.Everyone && l.State.Phase <= client.Playing && !l.Frame().Players[l.Seat].Defeated
}

// place says which keys work.
func (l *live) place() actions.Place { return kit.If(l.Watching, actions.Spectating, actions.InMatch) }

// mayTalk holds for the defeated too, but not for spectators.
func (l *live) mayTalk() bool { return l.Seat != view.Everyone && l.State.Phase == client.Playing }

// pauseShows reports whether the match is paused, and not just for a dialog.
func (l *live) pauseShows() bool { return l.State.Paused && !l.menuPaused }

// Warn raises an alert, where a dialog would be in the way.
func (l *live) Warn(a *app.App, text string) { l.alert(a, text, hud.Danger) }

func (l *live) alert(a *app.App, text string, urgency hud.Urgency) {
	l.Alerts.Add(hud.Alert{Text: text, Urgency: urgency, At: a.Now})
	a.Sound.Play(sound.Notice)
}

// Leave keeps the seat in a network match: closing the window is no surrender.
func (l *live) Leave(a *app.App) {
	if !l.solo && (!l.View.Ready() || l.Playing()) {
		l.Send(client.StepOut{})
	}
	l.close(a)
}

func (l *live) close(a *app.App) {
	for _, finish := range l.onClose {
		finish(a)
	}
	l.closed = true
	l.View.Close(a)
	a.Sound.Hush()
}

func (l *live) exit(a *app.App) {
	l.close(a)
	a.Go.Title()
}

// stepOut leaves the match to a computer, and keeps the seat.
func (l *live) stepOut(a *app.App) {
	l.Send(client.StepOut{})
	l.exit(a)
}

func (l *live) askToLeave(a *app.App) {
	if l.Playing() && !l.PlaysScene() {
		l.open(leaveDialog)
	} else {
		l.exit(a)
	}
}

// confirm asks a question, whose other answer is to keep playing. The first action is the dangerous one.
// It returns the action that is chosen, or "".
func (l *live) confirm(u *widget.UI, title msg.Code, text string, actions ...msg.Code) (chosen msg.Code) {
	footer := kit.Message(u, widget.Say(title), text)
	if kit.Cancel(u, &footer, "ingame.keep_playing") {
		l.open(noDialog)
	}
	for i, action := range actions {
		if kit.Action(u, &footer, action, widget.Danger.If(i == 0)) {
			chosen = action
		}
	}
	u.Focus("ingame.keep_playing")
	return chosen
}

// recordedOr says what becomes of a match that is left: the given sentence, unless it is not being recorded.
func (l *live) recordedOr(recorded msg.Code) string {
	return either(l.State.Recorded, recorded, "ingame.not_recorded")
}

// notice is a panel that leaves the rest of the screen in play. It reports a click on its button, if it has one.
func notice(u *widget.UI, r widget.Rect, icon widget.Icon, heading, detail string, action msg.Code) (clicked bool) {
	r = noticePanel(u, r, icon)
	if action != "" {
		tile := r.CutRight(80, 4)
		s, ink := u.Tile(widget.Say(action), tile, widget.Plain)
		u.Text(tile, lang.Text(action), widget.Heading(11).In(ink).At(widget.Centre))
		clicked = s.Clicked
	}
	noticeText(u, r, heading, detail)
	return clicked
}

func noticePanel(u *widget.UI, r widget.Rect, icon widget.Icon) widget.Rect {
	u.Panel(r)
	r = r.Inset(12, board.Inset)
	board.CutIcon(u, &r, 20, 10, icon, widget.Accent)
	return r
}

func noticeText(u *widget.UI, r widget.Rect, heading, detail string) {
	u.Text(r.CutTop(16, 2), heading, widget.Strong(14))
	u.Text(r, detail, widget.Small())
}

// either says one of two sentences.
func either(first bool, yes, no msg.Code, args ...msg.Arg) string {
	return lang.Text(kit.If(first, yes, no), args...)
}

// seconds counts a wait, rounded up.
func seconds(d time.Duration) msg.Arg { return msg.Int("Seconds", int((d+time.Second-1)/time.Second)) }
