package game

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/internal/widget"
)

// explainCrash says why the game vanished last time, until the player has read it.
func (a *app) explainCrash() {
	c, u := a.launch.Crash, a.ui
	if c == nil || len(a.problems) > 0 {
		return
	}
	footer := message(u, "AckAck crashed last time", fmt.Sprintf(
		"That is a fault in the game, and nothing that you did. It said: “%s”.\n\n"+
			"A match that was running is kept, but for its last few seconds: the title menu offers to go on with it.\n\n"+
			"To report the crash, send the log %s and the match's record.", c.Cause, c.Log))
	read := u.Button(footer.CutRight(buttonWidth, widget.Gap), "OK", widget.Primary) || u.Key(ebiten.KeyEscape)
	show := u.Button(footer.CutRight(buttonWidth, 0), "Show the log", widget.Plain)
	u.Focus("OK")
	if read || show {
		c.Told()
		a.launch.Crash = nil
	}
	if show {
		a.records.later(func() func() {
			err := c.Show()
			return func() { a.report("The log", err) }
		})
	}
}

// scaledGame is a game that lays itself out in fractions of a point.
type scaledGame interface {
	ebiten.Game
	ebiten.LayoutFer
}

// watchedGame knows whether a frame was left unfinished.
type watchedGame struct {
	scaledGame
	after    func() // each update
	midFrame bool
}

func (w *watchedGame) Update() error {
	w.midFrame = true
	err := w.scaledGame.Update()
	w.after()
	w.midFrame = false
	return err
}

func (w *watchedGame) Draw(screen *ebiten.Image) {
	w.midFrame = true
	w.scaledGame.Draw(screen)
	w.midFrame = false
}

// standAsideIfDying never returns if a frame has panicked. Ebitengine's loop ends as usual while
// that panic unwinds. To go on would resign the match, and could exit before the crash is logged.
func (w *watchedGame) standAsideIfDying() {
	if w.midFrame {
		select {}
	}
}
