package battle

import (
	"fmt"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

// absence is a battle's part in waiting for others, and in coming back itself.
type absence struct {
	longest time.Duration // that the countdown has been, during this wait
	// waitsOn says that the player has put the choices without a majority aside.
	waitsOn bool
	saving  bool
	gallery gallery
}

func seconds(d time.Duration) int { return int((d + time.Second - 1) / time.Second) }

// showSilence is the notice that others hold the match up. It reports whether there is one.
func (b *Battle) showSilence(a *app.App, r widget.Rect) bool {
	u, s, w := a.UI, &b.status, &b.absence
	if !s.NoQuorum {
		w.waitsOn = false
	}
	if w.longest = max(w.longest, s.DropIn); s.DropIn == 0 {
		w.longest = 0
	}
	if s.Joining.Active || len(s.Waiting) == 0 && !s.NoQuorum {
		return s.Joining.Active
	}

	detail, action, act := fmt.Sprintf("The match has stood still for %d s.", s.WaitingFor/time.Second), "Leave", func() { b.askToLeave(a) }
	switch {
	case b.Seat == view.Everyone:
	case s.NoQuorum:
		detail, action, act = "Too few are left to drop anyone. The match goes on if they return.", "Choices", func() { w.waitsOn = false }
	case s.Phase == client.Starting:
		detail = "The match begins once everyone has loaded it."
	case s.DropIn > 0 && 2*len(s.Waiting) >= len(s.Peers)-len(s.Away):
		detail = fmt.Sprintf("Unless they are heard within %d s, you choose how to go on.", seconds(s.DropIn))
	case s.DropIn > 0 && slices.Contains(s.VotedToWait, b.Seat):
		detail = fmt.Sprintf("A computer takes over in %d s. You have voted to wait.", seconds(s.DropIn))
	case s.DropIn > 0:
		detail = fmt.Sprintf("A computer takes over in %d s, until they are back.", seconds(s.DropIn))
		if len(s.VotedToWait) > 0 {
			detail = fmt.Sprintf("A computer takes over in %d s. %d voted to wait.", seconds(s.DropIn), len(s.VotedToWait))
		}
		action, act = "Wait 30 s", func() { b.View.Match.Send(client.WaitLonger{}) }
	}
	if notice(u, r, widget.IconClock, "Waiting for "+b.missing(), detail, action) {
		act()
	}
	if s.DropIn > 0 && !s.NoQuorum {
		u.Bar(widget.Rect{X: r.X + 12, Y: r.Bottom() - 5, W: r.W - 24, H: 2}, float64(s.DropIn)/float64(w.longest), widget.Accent)
	}
	return true
}

// missing names those who are waited for, as far as a line has room.
func (b *Battle) missing() string {
	switch n := len(b.status.Waiting); {
	case n == 0:
		return "the other players"
	case n > 3:
		return fmt.Sprint(n, " players")
	}
	return b.Setup.Names(b.status.Waiting)
}

// stranded reports whether the player has to choose how to go on without a majority.
func (b *Battle) stranded() bool {
	return b.status.NoQuorum && b.Seat != view.Everyone && !b.absence.waitsOn
}

func (b *Battle) showStranded(a *app.App) {
	const width, row = 660, 54
	u, s, runner := a.UI, &b.status, b.View.Match
	text := fmt.Sprintf("Nothing has been heard of %s for %d s. Too few players are left here to drop anyone, "+
		"since whoever is missing may be playing on without you. The fault may as well be in your own connection.", b.missing(), s.WaitingFor/time.Second)
	r := u.Dialog(widget.Named("No majority"), width, widget.SheetChrome+u.Height(text, width-2*widget.Pad, widget.Body())+2*widget.Gap+3*row+2*widget.Gap)
	u.Paragraph(&r, text, widget.Body(), 2*widget.Gap)
	choice := func(label, about string, look widget.Look) bool {
		line := r.CutTop(row, widget.Gap)
		u.Recess(line)
		line = line.Inset(7, 7)
		pressed := u.Button(line.CutLeft(190, 14), widget.Named(label), look)
		line = line.Centred(line.W, u.Height(about, line.W, widget.Small()))
		u.Paragraph(&line, about, widget.Small(), 0)
		return pressed
	}

	voted := slices.Contains(s.Continuing, b.Seat)
	if choice("Wait", "The game keeps looking, and the match goes on by itself when they are found.", widget.Primary) || u.Key(ebiten.KeyEscape) {
		if b.absence.waitsOn = true; voted {
			runner.Send(client.WaitLonger{})
		}
	}
	if choice("Save and leave", "You can go on from the save later, or rejoin from the title menu if the match goes on.", widget.Disabled.If(b.absence.saving)) {
		b.absence.saving = true
		if b.canSave() {
			b.save(a, b.saveName())
		}
		b.stepOut(a)
	}
	about := "Computers take over, and the missing can join you later. If they are playing on without you, you cannot go back to them."
	if len(s.Continuing) > 0 {
		about = "Chosen by " + b.Setup.Names(s.Continuing) + ". It takes half of those who are here."
	}
	if choice("Continue", about, widget.Disabled.If(voted)) {
		runner.Send(client.Continue{})
	}
	u.Focus("Wait")
}

// stepOut leaves the match to a computer, and keeps the seat.
func (b *Battle) stepOut(a *app.App) {
	b.View.Match.Send(client.StepOut{})
	b.exit(a)
}

// showLeave asks whether to give a network match up, or only to step out of it.
func (b *Battle) showLeave(a *app.App) {
	if b.status.Alone {
		const last = "You are the last player here, so nobody can rejoin once you have left. "
		if b.confirm(a, "Leave the match?", last+b.leaveText("the title menu offers to go on with it"), "Leave") {
			b.stepOut(a)
		}
		return
	}
	u := a.UI
	footer := kit.Message(u, widget.Named("Leave the match?"), "If you step out, a computer plays for you, and you can rejoin from the title menu "+
		"while any of the others plays on. Leaving gives the match up for good.")
	if u.Button(footer.CutLeft(kit.ButtonWidth, 0), widget.Named("Keep playing"), widget.Plain) || u.Key(ebiten.KeyEscape) {
		b.open(noDialog)
	}
	if u.Button(footer.CutRight(kit.ButtonWidth, widget.Gap), widget.Named("Leave"), widget.Danger) {
		b.exit(a)
	}
	if u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Step out"), widget.Plain) {
		b.stepOut(a)
	}
	u.Focus("Keep playing")
}

// showJoining is the progress of catching up with the others.
func (b *Battle) showJoining(a *app.App) {
	u, j, title := a.UI, &b.status.Joining, "Rejoining"
	if b.View.Match.Status().Seat == view.Everyone {
		title = "Joining to watch"
	}
	r := u.Dialog(widget.Named(title), 560, widget.SheetChrome+86+widget.RowHeight)
	footer, line := r.CutBottom(widget.RowHeight, 0), r.CutTop(22, widget.Gap)
	figure := widget.Strong(14).In(widget.Accent).At(widget.Right)
	switch {
	case j.Step == client.Receiving || j.Step == client.Simulating:
		line.CutRight(u.Text(line, fmt.Sprintf("%.0f%%", 100*j.Progress), figure), widget.Gap)
	case j.Wait > 0:
		line.CutRight(u.Text(line, hud.Clock(fixed.Tick(seconds(j.Wait))*fixed.Second), figure), widget.Gap)
	}
	u.Text(line, j.Doing(), widget.Strong(16))
	steps, stages := r.CutTop(6, 12), int(client.Entering)+1
	for i := range stages {
		switch cell, stage := steps.Cell(i, stages, 1, 6), client.JoinStep(i); {
		case stage != j.Step:
			u.Bar(cell, kit.If(stage < j.Step, 1.0, 0), widget.Accent)
		case stage == client.Searching || stage == client.Entering:
			kit.BusyBar(u, cell)
		default:
			u.Bar(cell, float64(j.Progress), widget.Accent)
		}
	}
	u.Text(r.CutTop(18, 0), b.describeWay(j), widget.Small())
	if u.Button(footer.CutRight(kit.ButtonWidth, widget.Gap), widget.Named("Cancel"), widget.Plain) {
		b.stepOut(a)
	}
	if b.Playing() {
		u.Text(footer, "A computer plays for you meanwhile.", widget.Small())
	}
}

func (b *Battle) describeWay(j *client.Joining) string {
	donor := b.Setup.Name(j.From)
	switch {
	case j.Asking:
		return "They have been asked. Any one of them can answer."
	case j.Wait > 0:
		return "You are let in, and will watch " + b.status.Lag(client.Spectator{}) + "."
	case j.Step == client.Searching:
		return "Any one of them will do."
	case j.Way == client.ByReplay:
		return "The whole match runs again, with the orders that " + donor + " has kept."
	case j.Way == client.ByOwn:
		return "Your own world goes on, with the orders that " + donor + " has kept."
	}
	return donor + " sends a copy of the world."
}
