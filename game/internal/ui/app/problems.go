package app

import (
	"reflect"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// problem is an error that the player has yet to acknowledge.
type problem struct {
	title msg.Message
	err   error
}

// ShowError shows an error in a dialog, if there is one, and says whether there was.
func (a *App) ShowError(title msg.Code, err error) bool { return a.addProblem(title.Message(), err) }

func (a *App) addProblem(title msg.Message, err error) bool {
	same := func(p problem) bool { return reflect.DeepEqual(msg.Of(p.err), msg.Of(err)) }
	if err != nil && !slices.ContainsFunc(a.problems, same) {
		a.problems = append(a.problems, problem{title, err})
	}
	return err != nil
}

// ShowWarnings shows the first of a file's warnings, which may be many.
func (a *App) ShowWarnings(title msg.Code, warnings []msg.Message) {
	switch n := len(warnings); {
	case n == 1:
		a.ShowError(title, warnings[0].Err())
	case n > 1:
		a.addProblem(msg.New("app.first_warning", msg.Part("Title", title.Message()), msg.Int("Total", n)), warnings[0].Err())
	}
}

// warner is a scene that has a way of its own to warn the player.
type warner interface{ Warn(a *App, text string) }

// Warn shows an error, if there is one, without getting in the way of a match.
func (a *App) Warn(title msg.Code, err error) {
	if w, ok := a.scene.(warner); ok && err != nil {
		w.Warn(a, kit.Explain(err))
	} else {
		a.ShowError(title, err)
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
	p := a.problems[0]
	footer := kit.Message(a.UI, widget.Say(p.title.Code, p.title.Args...), kit.Explain(p.err))
	if kit.Done(a.UI, &footer, "app.ok") {
		a.problems = a.problems[1:]
	}
}

// explainCrash says why the game vanished last time, until the player has read it.
func (a *App) explainCrash() {
	c, u := a.Launch.Crash, a.UI
	if c == nil || len(a.problems) > 0 {
		return
	}
	text := lang.Text("app.crash", msg.Text("Cause", c.Cause), msg.Text("Log", c.Log))
	footer := kit.Message(u, widget.Say("app.crashed"), text)
	read := kit.Action(u, &footer, "app.ok", widget.Primary) || u.Key(ebiten.KeyEscape)
	show := kit.Action(u, &footer, "app.show_log", widget.Plain)
	u.Focus("app.ok")
	if read || show {
		c.MarkReported()
		a.Launch.Crash = nil
	}
	if show {
		a.Later(func() func() {
			err := c.Show()
			return func() { a.ShowError("app.log", err) }
		})
	}
}
