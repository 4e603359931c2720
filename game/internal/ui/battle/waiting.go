package battle

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// waiting is the player's part in waiting for others who have fallen silent, and in catching up with them.
type waiting struct {
	*live
	saves   *saves
	longest time.Duration // that the countdown has been, during this wait
	waitsOn bool          // the player has put the choices without a majority aside
}

// showNotice says that others hold the match up. It reports whether there is a notice.
func (w *waiting) showNotice(a *app.App, r widget.Rect) bool {
	u, s := a.UI, &w.State
	w.waitsOn = w.waitsOn && s.NoQuorum
	w.longest = kit.If(s.DropIn == 0, 0, max(w.longest, s.DropIn))
	if s.Joining.Active || len(s.Waiting) == 0 && !s.NoQuorum {
		return s.Joining.Active
	}

	detail := lang.Text("waiting.stalled", seconds(s.WaitingFor.Truncate(time.Second)))
	action, act := msg.Code("ingame.leave"), func() { w.askToLeave(a) }
	switch left := seconds(s.DropIn); {
	case w.Seat == view.Everyone:
	case s.NoQuorum:
		detail = lang.Text("waiting.too_few")
		action, act = "waiting.choices", func() { w.waitsOn = false }
	case s.Phase == client.Starting:
		detail = lang.Text("waiting.loading")
	case s.DropIn == 0:
	case 2*len(s.Waiting) >= len(s.Peers)-len(s.Away):
		detail = lang.Text("waiting.will_choose", left)
	case slices.Contains(s.VotedToWait, w.Seat):
		detail = lang.Text("waiting.you_voted", left)
	default:
		votes := len(s.VotedToWait)
		detail = either(votes > 0, "waiting.others_voted", "waiting.takeover", left, msg.Count(votes))
		action, act = "waiting.wait_longer", func() { w.Send(client.WaitLonger{}) }
	}
	if notice(u, r, widget.IconClock, lang.Text("waiting.title", w.awaited(s.Waiting, 3)), detail, action) {
		act()
	}
	if s.DropIn > 0 && !s.NoQuorum {
		u.Bar(board.FootBar(r, 12, 5), float64(s.DropIn)/float64(w.longest), widget.Accent)
	}
	return true
}

// awaited names those who are waited for, or counts them if there are more than a line has room for.
func (l *live) awaited(seats []order.Seat, most int) msg.Arg {
	switch {
	case len(seats) == 0:
		return msg.Text("Names", lang.Text("waiting.the_others"))
	case len(seats) > most:
		return msg.Text("Names", lang.Text("waiting.players", msg.Count(len(seats))))
	}
	return l.Players("Names", seats)
}

// mustChoose reports whether the player has to choose how to go on without a majority.
func (w *waiting) mustChoose() bool { return w.State.NoQuorum && w.Seat != view.Everyone && !w.waitsOn }

func (w *waiting) showChoices(a *app.App) {
	const width, row = 660, 54
	u, s := a.UI, &w.State
	text := lang.Text("waiting.no_majority_text", w.awaited(s.Waiting, 3), seconds(s.WaitingFor.Truncate(time.Second)))
	height := u.Height(text, width-2*widget.Pad, widget.Body()) + 3*row + 4*widget.Gap
	r := u.Dialog(widget.Say("waiting.no_majority"), width, widget.SheetChrome+height)
	u.Paragraph(&r, text, widget.Body(), 2*widget.Gap)
	choice := func(name msg.Code, about string, look widget.Look) bool {
		line := r.CutTop(row, widget.Gap)
		u.Recess(line)
		line = line.Inset(7, 7)
		pressed := u.Button(line.CutLeft(190, 14), widget.Say(name), look)
		kit.CentreParagraph(u, line, about, widget.Small())
		return pressed
	}

	voted := slices.Contains(s.Continuing, w.Seat)
	w.waitsOn = choice("waiting.wait", lang.Text("waiting.wait_about"), widget.Primary) || u.Key(ebiten.KeyEscape)
	if w.waitsOn && voted {
		w.Send(client.WaitLonger{})
	}
	if choice("saving.save_and_leave", lang.Text("waiting.save_about"), widget.Plain) {
		if w.saves.possible() {
			w.saves.save(a, w.saves.usualName())
		}
		w.stepOut(a)
	}
	about := lang.Text("waiting.continue_about")
	if len(s.Continuing) > 0 {
		about = lang.Text("waiting.chosen_by", w.Players("Names", s.Continuing))
	}
	if choice("waiting.continue", about, widget.Disabled.If(voted)) {
		w.Send(client.Continue{})
	}
	u.Focus("waiting.wait")
}

// showJoining is the progress of catching up with the others.
func (w *waiting) showJoining(a *app.App) {
	u, j := a.UI, &w.State.Joining
	title := kit.If[msg.Code](w.State.Seat == view.Everyone, "joining.to_watch", "joining.title")
	r := u.Dialog(widget.Say(title), 560, widget.SheetChrome+86+widget.RowHeight)
	footer, line := r.CutBottom(widget.RowHeight, 0), r.CutTop(22, widget.Gap)
	figure := widget.Strong(14).In(widget.Accent).At(widget.Right)
	switch {
	case j.Step == client.Receiving || j.Step == client.Simulating:
		line.CutRight(u.Text(line, hud.Percent(float64(j.Progress)), figure), widget.Gap)
	case j.Wait > 0:
		line.CutRight(u.Text(line, hud.Clock(fixed.Tick(seconds(j.Wait).Number)*fixed.Second), figure), widget.Gap)
	}
	u.Text(line, lang.Message(j.Doing()), widget.Strong(16))
	bars, steps := r.CutTop(6, 12), int(client.Entering)+1
	for i := range steps {
		switch cell, step := bars.Cell(i, steps, 1, 6), client.JoinStep(i); {
		case step != j.Step:
			u.Bar(cell, kit.If(step < j.Step, 1.0, 0), widget.Accent)
		case step == client.Searching || step == client.Entering:
			kit.BusyBar(u, cell)
		default:
			u.Bar(cell, float64(j.Progress), widget.Accent)
		}
	}
	u.Text(r.CutTop(18, 0), w.describeWay(j), widget.Small())
	if kit.Action(u, &footer, "kit.cancel", widget.Plain) {
		w.stepOut(a)
	}
	if w.Playing() {
		u.Text(footer, lang.Text("joining.meanwhile"), widget.Small())
	}
}

func (w *waiting) describeWay(j *client.Joining) string {
	donor := w.Player("Name", j.From)
	switch {
	case j.Asking:
		return lang.Text("joining.asked")
	case j.Wait > 0:
		return lang.Text("joining.let_in", msg.Part("Lag", w.State.Lag(client.Spectator{})))
	case j.Step == client.Searching:
		return lang.Text("joining.anyone")
	case j.Way == client.ByReplay:
		return lang.Text("joining.by_replay", donor)
	case j.Way == client.ByOwn:
		return lang.Text("joining.by_own", donor)
	}
	return lang.Text("joining.by_snapshot", donor)
}
