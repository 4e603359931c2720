package board

import (
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/render/widget"
)

// ShowEconomy is the panel with the gauges of mass and energy.
func (b *Board) ShowEconomy(a *app.App, r widget.Rect) {
	u, e := a.UI, &b.Economy
	u.Panel(r)
	inner := r.Inset(12, 7)
	showGauge(u, inner.Cell(0, 2, 1, 24), "Mass", widget.IconMass, widget.Mass, e.Mass,
		"Mass comes from extractors on mass spots, and from reclaiming wrecks. A full store wastes what extractors bring, but keeps reclaim and refunds.")
	u.Fill(r.Centred(1, r.H-16), 0, widget.Edge.Fade(0.6))
	showGauge(u, inner.Cell(1, 2, 1, 24), "Energy", widget.IconEnergy, widget.Energy, e.Energy,
		"Energy comes from generators. Without it, radar and shields go down.")
}

func showGauge(u *widget.UI, r widget.Rect, name string, icon widget.Icon, colour widget.Colour, g hud.Gauge, about string) {
	u.TextTooltip(u.Sense(name, r), r.Inset(0, -8), hud.Words(about, "\nEach second, ", hud.Figure(g.Income), " comes in and work asks for ", hud.Figure(g.Demand), "."))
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

// ShowTouchEconomy leaves out of the gauges what a narrow screen has no room for. Holding one tells it.
func (b *Board) ShowTouchEconomy(a *app.App, r widget.Rect) {
	const full, least = 492, 440
	u := a.UI
	if r.H >= EconomyHeight && r.W >= least {
		b.ShowEconomy(a, r.Centred(min(r.W, full), r.H))
		return
	}
	r = r.Centred(min(r.W, 250), r.H)
	u.Panel(r)
	for i, g := range []struct {
		name   string
		icon   widget.Icon
		colour widget.Colour
		hud.Gauge
	}{{"Mass", widget.IconMass, widget.Mass, b.Economy.Mass}, {"Energy", widget.IconEnergy, widget.Energy, b.Economy.Energy}} {
		cell := r.Inset(2, 0).Cell(i, 2, 1, 0)
		u.TextTooltip(u.Sense(g.name, cell), cell, hud.Words(g.name, ": ", hud.Amount(g.Stored), " of ", hud.Amount(g.Capacity), ".\nEach second, ", hud.Figure(g.Income), " comes in and work asks for ", hud.Figure(g.Demand), "."))
		colour, net := gaugeColours(u, g.Gauge, g.colour)
		cell = cell.Centred(cell.W-12, 27)
		line := cell.CutTop(18, 4)
		u.Icon(line.CutLeft(14, 3).Centred(14, 14), g.icon, colour)
		line.CutRight(u.Text(line, hud.Signed(g.Net()), widget.Strong(12).In(net).At(widget.Right)), 2)
		u.Text(line, hud.Amount(g.Stored), widget.Strong(13))
		u.Bar(cell, g.Share(), colour)
	}
}
