package battle

import (
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/scene"
)

// This file has what differs when a battle plays a scene's file.

const (
	// sceneDelay lets a scene's last moment be seen before its expectations cover it.
	sceneDelay = 700 * time.Millisecond
	// sceneMargin is the cells that show around a scene.
	sceneMargin = 6

	verdictIndent, verdictGap = 30, 10
)

// staged returns the scene that is played, or nil.
func (l *live) staged() *client.Scene { return l.plan.Config.Scene }

// PlaysScene reports whether this is a scene, and no match: nothing is at stake, and nobody wins.
func (l *live) PlaysScene() bool { return l.staged() != nil }

// lookAtScene brings all of a scene's units, and the places that they are sent to, into view.
func (l *live) lookAtScene(a *app.App) {
	from, to := l.staged().Bounds(l.Setup.Map)
	low, high := camera.PlaceOf(from), camera.PlaceOf(to)
	window := a.UI.Window()
	across := window.W / (high.X - low.X + 2*sceneMargin)
	down := (window.H - l.View.Top - l.View.Bottom) / (high.Y - low.Y + 2*sceneMargin)
	l.View.Camera.SetZoom(min(camera.DefaultZoom, across, down))
	l.View.Camera.LookAt(camera.Place{X: (low.X + high.X) / 2, Y: (low.Y + high.Y) / 2})
}

// sceneTip is for the loading screen.
func (l *live) sceneTip() string {
	return lang.Text("scene.window.tip", msg.Text("Name", l.staged().Name), msg.Text("Time", hud.Clock(l.Setup.MaxTicks)))
}

func (r *result) sceneVerdict() (heading msg.Code, detail string, colour widget.Colour) {
	total, held := len(r.State.Verdicts), 0
	for _, v := range r.State.Verdicts {
		if v.Held {
			held++
		}
	}
	name := msg.Text("Name", r.staged().Name)
	detail = lang.Text("scene.window.held", name, msg.Int("Held", held), msg.Count(total))
	switch {
	case total == 0:
		return "scene.window.over", lang.Text("scene.window.nothing_expected", name), widget.Ink
	case held < total:
		return "scene.window.failed", detail, widget.Bad
	}
	return "scene.window.passed", detail, widget.Accent
}

func verdictText(v scene.Verdict) string { return kit.Explain(v.Message().Err()) }

// expectationsHeight is that of the list at a width.
func (r *result) expectationsHeight(u *widget.UI, width float64) (height float64) {
	for _, v := range r.State.Verdicts {
		height += u.Height(verdictText(v), width-verdictIndent, widget.Body()) + verdictGap
	}
	return height
}

// showExpectations lists those that failed, and then those that held.
func (r *result) showExpectations(u *widget.UI, area widget.Rect) {
	const scrollBar = 16
	width := area.W - scrollBar
	u.Scroll("expectations", area, area.W, r.expectationsHeight(u, width), func(list widget.Rect) {
		list.W = width
		for _, held := range []bool{false, true} {
			for _, v := range r.State.Verdicts {
				if v.Held == held {
					showExpectation(u, &list, v)
				}
			}
		}
	})
}

func showExpectation(u *widget.UI, list *widget.Rect, v scene.Verdict) {
	text, style := verdictText(v), widget.Body().In(kit.If(v.Held, widget.Muted, widget.Ink))
	row := list.CutTop(u.Height(text, list.W-verdictIndent, style), verdictGap)
	margin := row.CutLeft(verdictIndent, 0)
	margin.H = style.LineHeight()
	icon := kit.If(v.Held, widget.IconCheck, widget.IconCross)
	board.CutIcon(u, &margin, 18, 0, icon, kit.If(v.Held, widget.Good, widget.Bad))
	u.Paragraph(&row, text, style, 0)
}
