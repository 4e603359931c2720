package battle

import (
	"time"

	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/view"
)

func (b *Battle) showHUD(a *app.App) {
	if a.UI.Touch() {
		b.showTouchHUD(a)
		return
	}
	window := a.UI.Window().Inset(board.Margin, board.Margin)
	b.ShowCrowds(a)
	b.showBeacons(a)
	top := widget.Rect{X: window.Middle().X - 246, Y: window.Y, W: 492, H: window.H}
	b.ShowEconomy(a, top.CutTop(board.EconomyHeight, board.Margin))
	if r := top.CutTop(48, 0); !b.showNetworkNotice(a, r) {
		b.showShortage(a.UI, widget.Point{X: r.Middle().X, Y: r.Y + 14})
	}
	b.showClock(a, widget.Rect{X: window.Right() - board.SideWidth, Y: window.Y, W: board.SideWidth, H: 40})
	side := widget.Rect{X: window.Right() - board.SideWidth, Y: window.Y + 40 + board.Margin, W: board.SideWidth, H: 230}
	b.showPause(a, &side)
	b.showNetwork(a, &side, top.Moved(0, board.Margin))
	b.ShowAlerts(a, side)
	b.takeHint(a)
	b.showHint(a, widget.Rect{X: window.X, Y: window.Y, W: board.SideWidth})

	corner := widget.Rect{X: window.X, Y: window.Bottom() - board.MinimapSide, W: board.MinimapSide, H: board.MinimapSide}
	b.ShowMinimap(a, corner, b.beacons(a))
	b.ShowFinders(a, widget.Rect{X: corner.X, Y: corner.Y - board.Margin - board.StripHeight, W: corner.W, H: board.StripHeight})
	b.showTogether(a, widget.Rect{X: corner.X, Y: corner.Y - 2*board.Margin - board.StripHeight - togetherHeight, W: corner.W, H: togetherHeight})
	b.showRoll(a, top)
	console := widget.Rect{Y: window.Bottom() - board.ConsoleHeight, W: min(board.SelectionWidth+board.OrdersWidth+board.GridWidth+2*board.Margin, window.W-corner.W-board.Margin), H: board.ConsoleHeight}
	console.X = max(corner.Right()+board.Margin, window.Middle().X-console.W/2)
	b.ShowConsole(a, console)
	b.showRefusal(a, widget.Point{X: window.Middle().X, Y: console.Y - board.StripHeight - 48})
}

// showRefusal says for a while why an order was refused, and reports whether it does.
func (b *Battle) showRefusal(a *app.App, at widget.Point) bool {
	left := refusalLife - (a.Now - b.refusal.At)
	if b.refusal.Text == "" || left <= 0 {
		return false
	}
	kit.Banner(a.UI, at, b.refusal.Text, widget.Bad, left.Seconds()*3)
	return true
}

// showShortage says what slows the work, or to a watcher whose economy shows.
func (b *Battle) showShortage(u *widget.UI, below widget.Point) {
	switch e := &b.Economy; {
	case !b.Playing():
		if b.Frame().Seat == view.Everyone {
			kit.Banner(u, below, b.Name(b.followed(b.Frame())), widget.Muted, 1)
		}
	case e.Energy.Supply == hud.Short:
		kit.Banner(u, below, hud.Words("Short of energy: working at ", e.Pace, "%. Build generators."), widget.Bad, 1)
	case e.Mass.Supply == hud.Short:
		kit.Banner(u, below, hud.Words("Short of mass: working at ", e.Pace, "%"), widget.Accent, 1)
	}
}

func (b *Battle) showClock(a *app.App, r widget.Rect) {
	u, f := a.UI, b.Frame()
	u.Panel(r)
	r = r.Inset(board.Inset, 6)
	if kit.IconTile(u, r.CutRight(r.H, 4), widget.Named("Menu"), widget.IconMenu, "Menu (Esc)") {
		b.open(menuDialog)
	}
	if kit.IconTile(u, r.CutRight(r.H, 6), widget.Named("Controls"), widget.IconHelp, "Controls (F1)") {
		b.open(helpDialog)
	}
	clock, player, now := r.CutLeft(62, 4), f.Players[b.followed(f)], hud.Clock(min(f.Tick, b.status.Tick))
	if b.status.Speed == setup.NormalSpeed {
		u.Icon(clock.CutLeft(14, 5).Centred(14, 14), widget.IconClock, widget.Muted)
		u.Text(clock.Inset(-1, 0), now, widget.Strong(kit.If(len(now) > 5, 11.0, 14)))
	} else {
		u.Text(clock.CutTop(15, 0), now, widget.Strong(13).At(widget.Centre))
		u.Text(clock, hud.Words(b.status.Speed, "%"), widget.Strong(10).In(widget.Accent).At(widget.Centre))
	}
	u.TextTooltip(u.Sense("Units", r), r, "Your units and buildings, and the most that you may have.")
	colour := widget.Ink
	if player.Units >= player.UnitLimit {
		colour = widget.Bad
	}
	u.Icon(r.CutLeft(16, 5).Centred(16, 16), widget.IconArmy, widget.Muted)
	r.CutLeft(u.Text(r, hud.Words(player.Units), widget.Strong(14).In(colour)), 2)
	u.Text(r.Moved(0, 1), hud.Words("/", player.UnitLimit), widget.Style{Size: 11, Colour: widget.Muted})
}

// refusalLife is how long the reason for a refused order shows.
const refusalLife = 3 * time.Second

// showPause frames the screen while the match is paused. Its notice is cut off a side of that, since a pause is for looking at the middle.
func (b *Battle) showPause(a *app.App, side *widget.Rect) {
	u, s := a.UI, &b.status
	if !s.Paused || b.menuPaused || s.Phase != client.Playing {
		return
	}
	u.Outline(u.Window(), 0, 3, widget.Accent.Fade(0.8))
	action := kit.If(b.solo || b.Seat != view.Everyone, "Resume", "") // a spectator has no say
	if notice(u, side.CutTop(48, board.Margin), widget.IconPause, "Paused", b.pauseDetail(), action) {
		b.View.Match.Send(client.Pause(false))
	}
}

func (b *Battle) pauseDetail() string {
	if b.solo {
		return "You can give orders."
	}
	return "By " + b.Setup.Name(b.status.PausedBy)
}

// notice is a panel with one button, or none for the action "". It leaves the rest of the screen in play.
func notice(u *widget.UI, r widget.Rect, icon widget.Icon, heading, detail, action string) (clicked bool) {
	u.Panel(r)
	r = r.Inset(12, board.Inset)
	u.Icon(r.CutLeft(20, 10).Centred(20, 20), icon, widget.Accent)
	if action != "" {
		button := r.CutRight(80, 4)
		state, ink := u.Tile(widget.Named(action), button, widget.Plain)
		u.Text(button, action, widget.Heading(11).In(ink).At(widget.Centre))
		clicked = state.Clicked
	}
	u.Text(r.CutTop(16, 2), heading, widget.Strong(14))
	u.Text(r, detail, widget.Small())
	return clicked
}

// Warn raises an alert, where a dialog would be in the way.
func (b *Battle) Warn(a *app.App, text string) {
	b.Alerts.Add(hud.Alert{Text: text, Urgency: hud.Danger, At: a.Now})
	a.Sound.Play(sound.Notice)
}
