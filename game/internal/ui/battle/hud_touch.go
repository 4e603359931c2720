package battle

import (
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// touchHUD is what the HUD for fingers remembers between frames.
type touchHUD struct {
	free widget.Rect // the part of the screen that no lasting panel hides
}

func (b *Battle) showTouchHUD(a *app.App) {
	l := board.LayOutForTouch(a.UI)
	b.ShowCrowds(a)
	b.showBeacons(a)
	b.ShowMinimap(a, l.Minimap, b.beacons(a))
	b.ShowTouchFinders(a, &l)
	b.ShowTouchGroups(a, l.Side)
	if !b.chat.typing {
		b.showTouchTop(a, l)
	}
	b.ShowTouchConsole(a, &l)
	b.touchHUD.free = l.Free
	b.showTouchNews(a, &l)
	if foot := l.Free; b.showRefusal(a, foot.CutBottom(32, 0).Middle()) {
		l.Free = foot
	}
	b.showChatLines(a, l.Free.CutLeft(min(l.Free.W, chatWidth), 0))
}

// showTouchNews stacks under the top row all that comes and goes. The lists take the place of the rest, which they would hide.
func (b *Battle) showTouchNews(a *app.App, l *board.TouchLayout) {
	u, free := a.UI, &l.Free
	wide := func(height float64) widget.Rect {
		r := widget.Rect{X: free.X, Y: free.Y, W: free.W, H: height}
		return r.Centred(min(r.W, 540), height)
	}
	if r := wide(48); b.showNetworkNotice(a, r) {
		free.CutTop(r.H, board.TileGap)
	} else if b.Playing() && b.Economy.Pace < 100 || b.Frame().Seat == view.Everyone {
		b.showShortage(u, wide(26).Middle())
		free.CutTop(26, board.TileGap)
	}
	if b.status.Paused && !b.menuPaused && b.status.Phase == client.Playing {
		u.Outline(u.Window(), 0, 3, widget.Accent.Fade(0.8))
		kit.Banner(u, free.CutTop(26, board.TileGap).Middle(), "Paused. "+b.pauseDetail(), widget.Accent, 1)
	}
	b.takeHint(a)
	switch {
	case b.roll:
		b.showRoll(a, wide(free.H))
	case b.networkPanel && len(b.status.Peers) > 0:
		b.showNetworkPanel(u, wide(free.H))
	default:
		b.showTouchHint(a, free)
		alerts := *free
		alerts = alerts.CutRight(220, 0)
		alerts.H = min(alerts.H, kit.If(l.Roomy, 5.0, 2)*(widget.Finger+4))
		b.ShowAlerts(a, alerts)
	}
}

func (b *Battle) showTouchTop(a *app.App, l board.TouchLayout) {
	u, r, c := a.UI, l.Top, b.Control
	tile := func(name string, icon widget.Icon, look widget.Look, remark string) (widget.Rect, bool) {
		at := r.CutRight(r.H, board.TileGap)
		return at, kit.FingerTile(u, at, widget.Named(name), name, icon, look, remark).Clicked
	}
	if _, tapped := tile("Menu", widget.IconMenu, widget.Plain, "Speed, saving, settings, and how to play"); tapped {
		b.open(menuDialog)
	}
	name, icon := "Pause", widget.IconPause
	if b.status.Paused && !b.menuPaused {
		name, icon = "Resume", widget.IconPlay
	}
	if _, tapped := tile(name, icon, widget.Lit.If(name == "Resume"), "You can give orders during a pause."); tapped {
		b.View.Match.Send(client.Pause(!b.status.Paused))
	}
	if _, tapped := tile("Players", widget.IconPeople, widget.Lit.If(b.roll), "Players, teams and gifts"); tapped {
		b.roll = !b.roll
	}
	if b.mayTalk() && !b.solo {
		at, tapped := tile("Chat", widget.IconChat, widget.Plain, "Write to your team, or to all")
		if u.KeyboardArea(at); tapped {
			b.openChat(false)
		}
	}
	if b.mayTalk() && b.hasAllies() {
		if _, tapped := tile("Ping", widget.IconFlag, widget.Lit.If(c.AimsPing()), "Show your team a place"); tapped {
			c.AimPing()
		}
	}
	b.showTouchClock(u, r.CutRight(max(54, r.H+12), board.TileGap))
	b.ShowTouchEconomy(a, r)
}

func (b *Battle) hasAllies() bool {
	for seat, p := range b.Frame().Players {
		if order.Seat(seat) != b.Seat && p.Team == b.Frame().Players[b.Seat].Team {
			return true
		}
	}
	return false
}

// showTouchClock has the time above the count of units, or in a network match above the state of the links, which it opens.
func (b *Battle) showTouchClock(u *widget.UI, r widget.Rect) {
	f := b.Frame()
	player := f.Players[b.followed(f)]
	u.Panel(r)
	s := u.Sense("Clock", r)
	u.TextTooltip(s, r, hud.Words("You have ", player.Units, " units and buildings, of at most ", player.UnitLimit, ".\nThe game runs at ", b.status.Speed, "%."))
	r = r.Centred(r.W, 34)
	u.Text(r.CutTop(18, 2), hud.Clock(min(f.Tick, b.status.Tick)), widget.Strong(12).At(widget.Centre).In(kit.If(b.status.Speed != setup.NormalSpeed, widget.Accent, widget.Ink)))
	if !b.solo && len(b.status.Peers) > 0 {
		_, bars := b.networkSummary()
		showBars(u, r.Centred(16, 11), bars)
		b.networkPanel = b.networkPanel != s.Clicked
		return
	}
	text, style := hud.Words(player.Units), widget.Style{Size: 11, Colour: kit.If(player.Units >= player.UnitLimit, widget.Bad, widget.Muted)}
	r = r.Centred(16+u.Width(text, style), r.H)
	u.Icon(r.CutLeft(12, 4).Centred(12, 12), widget.IconArmy, widget.Muted)
	u.Text(r, text, style)
}
