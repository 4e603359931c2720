package game

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/sim/view"
)

// The HUD's measures, in points. Its bottom row just fits the smallest window.
const (
	margin         = 6
	inset          = 8
	minimapSide    = 184
	economyHeight  = 54
	consoleHeight  = 136
	selectionWidth = 228
	ordersWidth    = 205
	gridWidth      = 482 // at most
	bannerHeight   = 26
	stripHeight    = 34 // of the rows of small tiles above the console
)

func (b *battle) showHUD(a *app) {
	if a.ui.Touch() {
		b.showTouchHUD(a)
		return
	}
	window := a.ui.Window().Inset(margin, margin)
	b.showCrowds(a)
	b.showBeacons(a)
	top := widget.Rect{X: window.Middle().X - 246, Y: window.Y, W: 492, H: window.H}
	b.showEconomy(a, top.CutTop(economyHeight, margin))
	if r := top.CutTop(48, 0); !b.showSilence(a, r) && !b.showSync(a, r) {
		b.showShortage(a.ui, widget.Point{X: r.Middle().X, Y: r.Y + 14})
	}
	b.showClock(a, widget.Rect{X: window.Right() - 254, Y: window.Y, W: 254, H: 40})
	side := widget.Rect{X: window.Right() - 254, Y: window.Y + 40 + margin, W: 254, H: 230}
	b.showPause(a, &side)
	b.showNetwork(a, &side, top.Moved(0, margin))
	b.showAlerts(a, side)
	b.showHint(a, widget.Rect{X: window.X, Y: window.Y, W: 254})

	corner := widget.Rect{X: window.X, Y: window.Bottom() - minimapSide, W: minimapSide, H: minimapSide}
	b.minimap.show(a, b, corner)
	b.showFinders(a, widget.Rect{X: corner.X, Y: corner.Y - margin - stripHeight, W: corner.W, H: stripHeight})
	b.showTogether(a, widget.Rect{X: corner.X, Y: corner.Y - 2*margin - stripHeight - togetherHeight, W: corner.W, H: togetherHeight})
	b.showRoll(a, top)
	console := widget.Rect{Y: window.Bottom() - consoleHeight, W: min(selectionWidth+ordersWidth+gridWidth+2*margin, window.W-corner.W-margin), H: consoleHeight}
	console.X = max(corner.Right()+margin, window.Middle().X-console.W/2)
	b.showConsole(a, console)
	if age := a.now - b.refusal.At; b.refusal.Text != "" && age < refusalLife {
		banner(a.ui, widget.Point{X: window.Middle().X, Y: console.Y - stripHeight - 48}, b.refusal.Text, widget.Bad, (refusalLife-age).Seconds()*3)
	}
}

// banner is a line of text on a dark band, which the pointer passes through.
func banner(u *widget.UI, at widget.Point, text string, colour widget.Colour, opacity float64) {
	style := widget.Strong(13).At(widget.Centre).In(colour.Mix(widget.White, 0.25).Fade(opacity))
	r := at.Around(0).Centred(u.Width(text, style)+28, bannerHeight)
	u.Fill(r, 13, widget.Night.Fade(0.85*min(opacity, 1)))
	u.Text(r, text, style)
}

func (b *battle) showEconomy(a *app, r widget.Rect) {
	u, e := a.ui, &b.economy
	u.Panel(r)
	inner := r.Inset(12, 7)
	showGauge(u, inner.Cell(0, 2, 1, 24), "Mass", widget.IconMass, widget.Mass, e.Mass,
		"Mass comes from extractors on mass spots, and from reclaiming wrecks. What the store cannot hold is lost.")
	u.Fill(r.Centred(1, r.H-16), 0, widget.Edge.Fade(0.6))
	showGauge(u, inner.Cell(1, 2, 1, 24), "Energy", widget.IconEnergy, widget.Energy, e.Energy,
		"Energy comes from generators. Without it, radar and shields go down.")
}

// showShortage says what slows the work, or to a watcher whose economy shows.
func (b *battle) showShortage(u *widget.UI, below widget.Point) {
	switch e := &b.economy; {
	case !b.playing():
		if b.frame().Seat == view.Everyone {
			banner(u, below, b.name(b.followed(b.frame())), widget.Muted, 1)
		}
	case e.Energy.Supply == hud.Short:
		banner(u, below, hud.Words("Short of energy: working at ", e.Pace, "%. Build generators."), widget.Bad, 1)
	case e.Mass.Supply == hud.Short:
		banner(u, below, hud.Words("Short of mass: working at ", e.Pace, "%"), widget.Accent, 1)
	}
}

func showGauge(u *widget.UI, r widget.Rect, name string, icon widget.Icon, colour widget.Colour, g hud.Gauge, about string) {
	u.Remark(u.Sense(name, r), r.Inset(0, -8), hud.Words(about, "\nEach second, ", hud.Figure(g.Income), " comes in and work asks for ", hud.Figure(g.Demand), "."))
	net := hud.Signed(g.Net())
	colour, netColour := gaugeColours(u, g, colour)
	u.Icon(r.CutLeft(26, 8).Centred(26, 26), icon, colour)
	top, bar := r.CutTop(18, 3), r.CutTop(5, 3)
	top.CutRight(u.Text(top.Moved(0, 1), "/s", widget.Small().In(netColour).At(widget.Right)), 1)
	top.CutRight(u.Text(top, net, widget.Strong(16).In(netColour).At(widget.Right)), 4)
	top.CutLeft(u.Text(top, hud.Amount(g.Stored), widget.Strong(16)), 4)
	u.Text(top.Moved(0, 1), hud.Words("/ ", hud.Amount(g.Capacity)), widget.Small())
	u.Bar(bar, g.Share(), colour)

	small := widget.Style{Size: 11, Colour: widget.Muted, Align: widget.Right}
	r.CutRight(u.Text(r, g.Flows(), small), 4)
	caption := widget.Style{Size: 10, Colour: colour, Bold: true, Caps: true}
	if g.Supply == hud.Wasting && icon == widget.IconMass { // energy is meant to be plentiful
		name, caption.Colour = hud.Words(name, " wasted"), widget.Accent
	} else if g.Supply == hud.Wasting {
		name = hud.Words(name, " full")
	}
	u.Text(r, name, caption)
}

func gaugeColours(u *widget.UI, g hud.Gauge, usual widget.Colour) (bar, net widget.Colour) {
	switch {
	case g.Supply == hud.Short:
		return usual.Mix(widget.Bad, u.Pulse()), widget.Bad
	case g.Net() <= -0.05:
		return usual, widget.Accent
	}
	return usual, widget.Good
}

func (b *battle) showClock(a *app, r widget.Rect) {
	u, f := a.ui, b.frame()
	u.Panel(r)
	r = r.Inset(inset, 6)
	if iconTile(u, r.CutRight(r.H, 4), "Menu", widget.IconMenu, "Menu (Esc)") {
		b.open(menuDialog)
	}
	if iconTile(u, r.CutRight(r.H, 6), "Controls", widget.IconHelp, "Controls (F1)") {
		b.open(helpDialog)
	}
	clock, player, now := r.CutLeft(62, 4), f.Players[b.followed(f)], hud.Clock(min(f.Tick, b.status.Tick))
	if b.status.Speed == match.NormalSpeed {
		u.Icon(clock.CutLeft(14, 5).Centred(14, 14), widget.IconClock, widget.Muted)
		u.Text(clock.Inset(-1, 0), now, widget.Strong(14-3*float64(count(len(now) > 5))))
	} else {
		u.Text(clock.CutTop(15, 0), now, widget.Strong(13).At(widget.Centre))
		u.Text(clock, hud.Words(b.status.Speed, "%"), widget.Strong(10).In(widget.Accent).At(widget.Centre))
	}
	u.Remark(u.Sense("Units", r), r, "Your units and buildings, and the most that you may have.")
	colour := widget.Ink
	if player.Units >= player.UnitLimit {
		colour = widget.Bad
	}
	u.Icon(r.CutLeft(16, 5).Centred(16, 16), widget.IconArmy, widget.Muted)
	r.CutLeft(u.Text(r, hud.Words(player.Units), widget.Strong(14).In(colour)), 2)
	u.Text(r.Moved(0, 1), hud.Words("/", player.UnitLimit), widget.Style{Size: 11, Colour: widget.Muted})
}

func iconTile(u *widget.UI, r widget.Rect, name string, icon widget.Icon, remark string) bool {
	s, ink := u.Tile(name, r, widget.Plain)
	u.Icon(r.Middle().Around(r.H/2), icon, ink)
	u.Remark(s, r, remark)
	return s.Clicked
}

func alertLook(urgency hud.Urgency) (widget.Icon, widget.Colour) {
	switch urgency {
	case hud.Danger, hud.Peril:
		return widget.IconWarning, widget.Bad
	case hud.Done:
		return widget.IconCheck, widget.Good
	default:
		return widget.IconFlag, widget.Accent
	}
}

func (b *battle) showAlerts(a *app, area widget.Rect) {
	const fadeIn = 200 * time.Millisecond
	u := a.ui
	shown, least := b.alerts.Shown(a.now), 0.0
	if u.Touch() { // the newest that fit
		least = finger - 4
		shown = shown[max(0, len(shown)-max(0, int(area.H/finger))):]
	}
	for _, alert := range shown {
		age, style := a.now-alert.At, widget.Style{Size: 13}
		opacity := min(1, float64(age)/float64(fadeIn), (hud.AlertLife - age).Seconds())
		height := u.Height(alert.Text, area.W-44, style)
		r := area.CutTop(max(height+12, least), 4)
		if u.Touch() && area.H < -4 {
			break
		}
		s := u.Sense(hud.Words("alert ", alert.Text), r)
		if s.Clicked && alert.Placed {
			b.visit(alert.Pos)
		}
		icon, colour := alertLook(alert.Urgency)
		u.Fill(r, 3, widget.Well.Mix(colour, 0.1+0.1*s.Glow).Fade(0.9*opacity))
		u.Fill(r.CutLeft(3, 9), 0, colour.Fade(opacity))
		u.Icon(r.CutLeft(16, 8).Centred(16, 16), icon, colour.Fade(opacity))
		r = widget.Rect{X: r.X, Y: r.Middle().Y - height/2, W: area.W - 44, H: height}
		u.Paragraph(&r, alert.Text, style.In(widget.Ink.Fade(opacity)), 0)
	}
}
