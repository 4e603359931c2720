package board

import (
	"math"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/danger"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// This file has the commander's tile, and all that shows its danger.

// AlarmGlow is from 0 to 1. It beats faster as the danger grows, and stands still for a player who wants no flashes.
func AlarmGlow(a *app.App, level danger.Level) float64 {
	if !a.Settings.Shake {
		return 0.6
	}
	beats := kit.If(level == danger.Critical, 2.0, 1) // a second
	return 0.5 + 0.5*math.Sin(2*math.Pi*beats*a.Now.Seconds())
}

// shareLeft words a share of health. It never rounds a wound away, or a life.
func shareLeft(share float64) string { return hud.Percent(max(math.Floor(share*100), 1) / 100) }

// showCommanderTile has the commander's health as a number and as a bar, under that of any shield.
func (b *Board) showCommanderTile(a *app.App, tile widget.Rect) {
	u, c, label := a.UI, b.Alerts.Commander(b.Frame().Seat), widget.Say("shortcut.commander")
	state, ink := u.Tile(label, tile, widget.Disabled.If(!c.Shown))
	if c.InDanger() {
		u.Fill(tile, 3, widget.Bad.Fade(0.25+0.35*AlarmGlow(a, c.Level)))
		u.Outline(tile, 3, 2, widget.Bad)
		ink = widget.White
	} else if c.Hit {
		u.Outline(tile, 3, 1, widget.Accent)
	}
	face, figure, tip := tile.Centred(tile.W, stripHeight), "", lang.Text("peril.no_commander")
	if c.Shown {
		figure = shareLeft(c.Health)
		tip = lang.Text("peril.tile", msg.Text("Health", figure))
		b.showCommanderBars(u, tile, c)
	}
	style := widget.Strong(12).In(ink)
	row := face.CutTop(16, 0).Moved(0, 1)
	row = row.Centred(14+u.Width(figure, style)+1, row.H)
	CutIcon(u, &row, 12, 2, kit.If(c.InDanger(), widget.IconWarning, widget.IconStar), ink)
	u.Text(row, figure, style)
	kit.SignTile(u, face.CutTop(13, 0), widget.NoIcon, label.Text, ink)
	u.TextTooltip(state, tile, kit.If(u.Touch(), tip, WithKey(tip, a.Keys.Name(actions.Commander))))
	if b.Hint.Action == actions.Commander {
		highlight(u, tile)
	}
	if state.Clicked {
		b.goToCommander(c)
	}
}

func (b *Board) showCommanderBars(u *widget.UI, tile widget.Rect, c danger.Commander) {
	bar := FootBar(tile, 3, 5)
	bar.H = 3
	u.Bar(bar, c.Health, HealthColour(c.Health))
	if r := b.Setup.Rules; r.Type(r.Commander).Shield.Strength > 0 {
		u.Bar(FootBar(tile, 3, tile.H-1), c.Shield, widget.White.Mix(widget.Mass, 0.5))
	}
}

// goToCommander selects it. If it is in danger, the camera also comes near enough to rescue it.
func (b *Board) goToCommander(c danger.Commander) {
	b.Control.SelectCommander()
	if c.InDanger() {
		b.Visit(c.Pos)
	}
}

// ShowPeril reddens the screen's edges while the player's commander is in danger, and cuts a notice off the
// free room. A click on that goes to the commander. It reports whether there is one.
func (b *Board) ShowPeril(a *app.App, l *Layout) bool {
	c, inDanger := b.Alerts.Peril()
	if !inDanger {
		return false
	}
	u, glow := a.UI, AlarmGlow(a, c.Level)
	showRedEdges(u, widget.Bad.Fade(kit.If(c.Level == danger.Critical, 0.3, 0.15)+0.25*glow))
	r := l.Top(NoticeHeight)
	l.Free.CutTop(r.H, TileGap)
	state := u.Sense("Peril", r)
	if state.Clicked {
		b.goToCommander(c)
	}
	u.Cover(r)
	u.Fill(r, 4, widget.Night.Mix(widget.Bad, 0.3+0.12*glow+0.15*state.Glow))
	u.Outline(r, 4, 2, widget.Bad)
	r = r.Inset(12, Inset-1)
	CutIcon(u, &r, 22, 10, widget.IconWarning, widget.White)
	gauge := r.CutRight(64, 10)
	u.Text(gauge.CutTop(24, 3), shareLeft(c.Health), widget.Strong(20).In(widget.White).At(widget.Right))
	u.Bar(gauge.CutTop(5, 0), c.Health, HealthColour(c.Health))
	heading, stake := hud.PerilWords(c, b.Frame().Annihilation)
	way := kit.ByDevice(u, "peril.go", "peril.go_touch", msg.Text("Key", a.Keys.Name(actions.Commander)))
	u.Text(r.CutTop(17, 2), heading, widget.Strong(15).In(widget.White))
	style := widget.Small().In(widget.Ink)
	if both := hud.Sentences(stake, way); u.Width(both, style) <= r.W {
		stake = both
	}
	u.Text(r, stake, style)
	return true
}

func showRedEdges(u *widget.UI, red widget.Colour) {
	window, none := u.Window(), red.Fade(0)
	depth := window.H / 12
	across, down := window, window
	u.Sweep(across.CutLeft(depth, 0), red, none)
	u.Sweep(across.CutRight(depth, 0), none, red)
	u.Shade(down.CutTop(depth, 0), 0, red, none)
	u.Shade(down.CutBottom(depth, 0), 0, none, red)
}
