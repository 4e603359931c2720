package battle

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/sim/order"
)

// settle tells the controller which of its commands the newest frame shows.
func (b *Battle) settle() {
	ran, _ := slices.BinarySearch(b.unrun, b.View.Frame.Ran+1)
	b.unrun = slices.Delete(b.unrun, 0, ran)
	b.Control.Settle(ran)
}

func (b *Battle) submit(c order.Command) {
	b.given++
	b.View.Match.Send(client.Give(c))
}

// command passes the frame's input to the controller, and what comes of it to the match.
func (b *Battle) command(a *app.App) {
	if !a.UI.Modal() {
		b.pressGameKeys(a)
		b.explainBrowsersMenu(a)
	}
	b.Point(a)

	out := b.Control.Take()
	for _, c := range out.Commands {
		b.submit(c)
		b.unrun = append(b.unrun, b.given)
	}
	if out.Ping && b.mayTalk() {
		b.View.Match.Send(client.Speech{ToTeam: true, Ping: true, Pos: out.PingAt})
	}
	b.Look(out)
	b.answer(a, out)
}

// explainBrowsersMenu answers the one gesture that the browser keeps for itself.
func (b *Battle) explainBrowsersMenu(a *app.App) {
	if in := a.UI.Input(); a.Keys.ShiftTaken && in.Shift && in.Right.Pressed && !a.Keys.HoldsSecondShift() {
		text := hud.Words("Firefox opens its menu on Shift and a right click. Hold ", a.Keys.SecondShiftName(), " instead.")
		b.Alerts.Add(hud.Alert{Text: text, Urgency: hud.News, At: a.Now})
	}
}

func (b *Battle) answer(a *app.App, out control.Output) {
	warlike := func(c order.Command) bool { return c.Kind == order.Attack || c.Kind == order.AttackMove }
	switch out.Cue {
	case control.Silence:
	case control.Selected:
		a.Sound.Play(sound.Select)
	case control.Placed:
		a.Sound.Play(sound.Placed)
	case control.Refused:
		a.Sound.Play(sound.Refused)
		b.refusal = hud.Alert{Text: out.Refusal, At: a.Now}
	case control.Ordered:
		if slices.ContainsFunc(out.Commands, warlike) {
			a.Sound.Play(sound.OrderedToWar)
		} else {
			a.Sound.Play(sound.Ordered)
		}
	}
}

func (b *Battle) pressGameKeys(a *app.App) {
	u := a.UI
	switch {
	case u.Key(ebiten.KeyEscape):
		if b.Control.Disarm() {
			break
		}
		if b.roll {
			b.roll = false
		} else {
			b.open(menuDialog)
		}
	case u.Key(ebiten.KeyF10):
		b.open(menuDialog)
	case u.Key(ebiten.KeyF4):
		b.roll = !b.roll
	case u.Key(ebiten.KeyF1):
		b.open(helpDialog)
	case u.Key(ebiten.KeyPause), u.Key(ebiten.KeyF9):
		b.View.Match.Send(client.Pause(!b.status.Paused))
	case u.Key(ebiten.KeyEqual), u.Key(ebiten.KeyNumpadAdd):
		b.View.Match.Send(client.SetSpeed(nextSpeed(b.status.Speed, true)))
	case u.Key(ebiten.KeyMinus), u.Key(ebiten.KeyNumpadSubtract):
		b.View.Match.Send(client.SetSpeed(nextSpeed(b.status.Speed, false)))
	}
}
