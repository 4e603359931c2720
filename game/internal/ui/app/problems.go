package app

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// problem is an error that the player has yet to acknowledge.
type problem struct {
	title string
	err   error
}

// Report shows an error in a dialog, if there is one, and says whether there was.
func (a *App) Report(title string, err error) bool {
	if err == nil {
		return false
	}
	if !slices.ContainsFunc(a.problems, func(p problem) bool { return p.err.Error() == err.Error() }) {
		a.problems = append(a.problems, problem{title, err})
	}
	return true
}

// ReportWarnings shows the first of a file's warnings, which may be many.
func (a *App) ReportWarnings(title string, warnings []string) {
	if len(warnings) == 0 {
		return
	}
	if len(warnings) > 1 {
		title = fmt.Sprintf("%s (1 of %d)", title, len(warnings))
	}
	a.Report(title, errors.New(warnings[0]))
}

// warner is a scene that has a way of its own to warn the player.
type warner interface{ Warn(a *App, text string) }

// Tell shows an error without getting in the way of a match.
func (a *App) Tell(title string, err error) {
	if w, ok := a.scene.(warner); ok {
		w.Warn(a, kit.Sentence(err.Error()))
	} else {
		a.Report(title, err)
	}
}

// Problem returns the oldest error that the player has yet to acknowledge, or nil.
func (a *App) Problem() error {
	if len(a.problems) == 0 {
		return nil
	}
	return a.problems[0].err
}

func (a *App) showProblem() {
	if len(a.problems) == 0 {
		return
	}
	u, p := a.UI, a.problems[0]
	footer := kit.Message(u, widget.Named(p.title), kit.Sentence(p.err.Error()))
	if u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("OK"), widget.Primary) || u.Key(ebiten.KeyEscape) {
		a.problems = a.problems[1:]
	}
	u.Focus("OK")
}

// explainCrash says why the game vanished last time, until the player has read it.
func (a *App) explainCrash() {
	c, u := a.Launch.Crash, a.UI
	if c == nil || len(a.problems) > 0 {
		return
	}
	footer := kit.Message(u, widget.Named("AckAck crashed last time"), fmt.Sprintf(
		"That is a fault in the game, and nothing that you did. It said: “%s”.\n\n"+
			"If a match was running and could be recorded, the title menu offers to go on with it, less its last few seconds.\n\n"+
			"To report the crash, send the log %s and the match's record.", c.Cause, c.Log))
	read := u.Button(footer.CutRight(kit.ButtonWidth, widget.Gap), widget.Named("OK"), widget.Primary) || u.Key(ebiten.KeyEscape)
	show := u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Show the log"), widget.Plain)
	u.Focus("OK")
	if read || show {
		c.MarkReported()
		a.Launch.Crash = nil
	}
	if show {
		a.Later(func() func() {
			err := c.Show()
			return func() { a.Report("The log", err) }
		})
	}
}
