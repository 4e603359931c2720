package board

import (
	"math"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// gauge is a resource as the HUD shows it.
type gauge struct {
	hud.Gauge
	name, about, full msg.Code
	icon              widget.Icon
	colour            widget.Colour
}

// showEconomy leaves out of the gauges what a narrow screen has no room for. Holding one tells it.
func (b *Board) showEconomy(u *widget.UI, r widget.Rect) {
	if r.W == 0 {
		return
	}
	gauges := [...]gauge{
		{b.Economy.Mass, "economy.mass", "economy.mass_about", "economy.mass_full", widget.IconMass, widget.Mass},
		{b.Economy.Energy, "economy.energy", "economy.energy_about", "economy.energy_full", widget.IconEnergy, widget.Energy},
	}
	whole := r.H >= EconomyHeight && r.W >= 440
	r = r.Centred(min(r.W, kit.If(whole, economyWidth, 250.0)), r.H)
	u.Panel(r)
	for i, g := range gauges {
		net := kit.If(g.Net() <= -0.05, widget.Accent, widget.Good)
		if g.Supply == hud.Short {
			g.colour, net = g.colour.Mix(widget.Bad, u.Pulse()), widget.Bad
		}
		if whole {
			g.show(u, r.Inset(12, 7).Cell(i, 2, 1, 24), net)
		} else {
			g.showNarrow(u, r.Inset(2, 0).Cell(i, 2, 1, 0), net)
		}
	}
	if whole {
		u.Fill(r.Centred(1, r.H-16), 0, widget.Edge.Fade(0.6))
	}
}

func (g gauge) explain(u *widget.UI, r, anchor widget.Rect, about string) {
	tip := hud.Join(about, "\n", g.Say("economy.tooltip"))
	u.TextTooltip(u.Sense(string(g.name), r), anchor, tip)
}

func (g gauge) show(u *widget.UI, r widget.Rect, net widget.Colour) {
	g.explain(u, r, r.Inset(0, -8), lang.Text(g.about))
	CutIcon(u, &r, 26, 8, g.icon, g.colour)
	top, bar := r.CutTop(18, 3), r.CutTop(5, 3)
	top.CutRight(u.Text(top.Moved(0, 1), lang.Text("economy.per_second"), widget.Small().In(net).At(widget.Right)), 1)
	top.CutRight(u.Text(top, hud.Signed(g.Net()), widget.Strong(16).In(net).At(widget.Right)), 4)
	top.CutLeft(u.Text(top, hud.Amount(g.Stored), widget.Strong(16)), 4)
	u.Text(top.Moved(0, 1), hud.Join("/ ", hud.Amount(g.Capacity)), widget.Small())
	u.Bar(bar, g.Share(), g.colour)

	flows := g.Say(kit.If[msg.Code](g.Supply == hud.Short, "economy.flows_short", "economy.flows"))
	r.CutRight(u.Text(r, flows, Muted(11).At(widget.Right)), 4)
	wasted := g.Supply == hud.Wasting && g.icon == widget.IconMass // energy is meant to be plentiful
	caption := widget.Style{Size: 10, Colour: kit.If(wasted, widget.Accent, g.colour), Bold: true, Caps: true}
	u.Text(r, lang.Text(kit.If(g.Supply == hud.Wasting, g.full, g.name)), caption)
}

func (g gauge) showNarrow(u *widget.UI, r widget.Rect, net widget.Colour) {
	stored, capacity := msg.Text("Stored", hud.Amount(g.Stored)), msg.Text("Capacity", hud.Amount(g.Capacity))
	g.explain(u, r, r, lang.Text("economy.store", msg.Text("Name", lang.Text(g.name)), stored, capacity))
	r = r.Centred(r.W-12, 27)
	line := r.CutTop(18, 4)
	CutIcon(u, &line, 14, 3, g.icon, g.colour)
	line.CutRight(u.Text(line, hud.Signed(g.Net()), widget.Strong(12).In(net).At(widget.Right)), 2)
	u.Text(line, stored.Text, widget.Strong(13))
	u.Bar(r, g.Share(), g.colour)
}

// showAlerts stacks them from the top of an area. A click on one goes to its place.
func (b *Board) showAlerts(a *app.App, area widget.Rect) {
	const fadeIn = 200 * time.Millisecond
	u := a.UI
	shown, least := b.Alerts.Shown(a.Now), 0.0
	if u.Touch() { // the newest that fit
		least = widget.Finger - 4
		shown = shown[max(0, len(shown)-max(0, int(area.H/widget.Finger))):]
	}
	for _, alert := range shown {
		age, style := a.Now-alert.At, widget.Style{Size: 13}
		opacity := min(1, float64(age)/float64(fadeIn), (hud.AlertLife - age).Seconds())
		height := u.Height(alert.Text, area.W-44, style)
		r := area.CutTop(max(height+12, least), 4)
		if u.Touch() && area.H < -4 {
			break
		}
		s := u.Sense(hud.Join("alert ", alert.Text), r)
		if s.Clicked && alert.Placed {
			b.Visit(alert.Pos)
		}
		icon, colour := alertLook(alert.Urgency)
		u.Fill(r, 3, widget.Well.Mix(colour, 0.1+0.1*s.Glow).Fade(0.9*opacity))
		u.Fill(r.CutLeft(3, 9), 0, colour.Fade(opacity))
		CutIcon(u, &r, 16, 8, icon, colour.Fade(opacity))
		r = widget.Rect{X: r.X, Y: r.Middle().Y - height/2, W: area.W - 44, H: height}
		u.Paragraph(&r, alert.Text, style.In(widget.Ink.Fade(opacity)), 0)
	}
}

var alertSounds = map[hud.Urgency]sound.ID{
	hud.News: sound.Notice, hud.Done: sound.Completed, hud.Danger: sound.UnderAttack,
	hud.AllyInPeril: sound.AllyInDanger, hud.Peril: sound.CommanderInDanger, hud.MortalPeril: sound.CommanderDying,
}

// SoundAlert plays the sound of an urgency, if that has one.
func SoundAlert(a *app.App, urgency hud.Urgency) {
	if cue, ok := alertSounds[urgency]; ok {
		a.Sound.Play(cue)
	}
}

func alertLook(urgency hud.Urgency) (widget.Icon, widget.Colour) {
	switch urgency {
	case hud.Danger, hud.AllyInPeril:
		return widget.IconWarning, widget.Bad
	case hud.Done:
		return widget.IconCheck, widget.Good
	default:
		return widget.IconFlag, widget.Accent
	}
}

// minimap is the whole map in a corner. The left button looks there, and orders can be given on it.
type minimap struct {
	*Board
	area     widget.Rect
	looking  bool // the left button went down on it, with no order aimed
	ordering bool // the controller's pointer is on it
}

// show fills a frame with the whole map, and takes the clicks on it.
func (m *minimap) show(a *app.App, frame widget.Rect) {
	u, field := a.UI, m.Setup.Map
	u.Panel(frame)
	m.area = frame.Inset(frame.W/26, frame.W/26).Fitted(float64(field.Width), float64(field.Height))
	u.Picture(m.area, m.View.Field.Minimap(a.Pixels(max(m.area.W, m.area.H))), widget.White)
	u.Outline(m.area.Inset(-1, -1), 0, 1, widget.Night)

	s := u.Sense("Minimap", m.area)
	if u.Pointing() {
		m.looking = false
		m.touch(u, s)
	} else if u.Input().Left.Pressed {
		aimed, _ := m.Control.Aim()
		m.looking = aimed == order.None && !m.Control.Pinging()
	}
	if s.Held && m.looking {
		m.LookAt(m.under(u).At)
	}

	m.showBookmarks(u)
	low, high := m.View.Sight().Bounds()
	from := kit.OnPicture(m.area, field, field.Clamp(low.Vec()))
	to := kit.OnPicture(m.area, field, field.Clamp(high.Vec()))
	u.Outline(widget.Rect{X: from.X, Y: from.Y, W: to.X - from.X, H: to.Y - from.Y}, 0, 1, widget.White.Fade(0.85))
	for _, alert := range m.Alerts.Shown(a.Now) {
		if age := (a.Now - alert.At).Seconds(); alert.Placed && age < 4 {
			_, colour := alertLook(alert.Urgency)
			_, phase := math.Modf(age)
			u.Ring(kit.OnPicture(m.area, field, alert.Pos), 3+15*(1-phase), 2, colour.Fade(0.3+phase))
		}
	}
	for _, beacon := range m.Beacons {
		beacon.show(a, kit.OnPicture(m.area, field, beacon.At), 12)
	}
}

// under returns the place under the pointer.
func (m *minimap) under(u *widget.UI) control.Pointer {
	field, p := m.Setup.Map, u.Pointer()
	x, y := (p.X-m.area.X)/m.area.W, (p.Y-m.area.Y)/m.area.H
	at := camera.Place{X: x * float64(field.Width), Y: y * float64(field.Height)}
	return control.Pointer{At: field.Clamp(at.Vec()), Point: fixed.Dist(float64(field.Size().X) / m.area.W)}
}

// pointer stands in for the battlefield's while an order is given on the minimap. A drag stays where it began.
func (m *minimap) pointer(u *widget.UI) (control.Pointer, bool) {
	if !m.Control.Dragging() && !m.Control.Drawing() {
		aimed, _ := m.Control.Aim()
		orders := aimed != order.None || u.Input().Right.Pressed || m.Control.Pinging()
		m.ordering = orders && !u.Modal() && m.area.Contains(u.Pointer())
	}
	return m.under(u), m.ordering
}

// touch looks where a finger taps or drags. A tap with an order aimed gives that there, and a hold the obvious one.
func (m *minimap) touch(u *widget.UI, s widget.State) {
	g, c := u.Gesture(), m.Control
	aimed, _ := c.Aim()
	aims := aimed != order.None && aimed != order.Build || c.AimsPing()
	switch {
	case !s.Held:
	case aims && g.Lifted(gesture.Press), g.Lifted(gesture.Hold) && aimed != order.Build && (aims || c.Commands()):
		c.Direct(m.under(u))
	case g.Lifted(gesture.Press) && m.bookmarkAt(u.Pointer()) != Viewpoint{}:
		m.GoTo(m.bookmarkAt(u.Pointer()))
	case g.Kind == gesture.Drag, g.Kind == gesture.Trace, g.Ended:
		m.LookAt(m.under(u).At)
	}
}

// MinimapArea returns where the map itself showed last.
func (b *Board) MinimapArea() widget.Rect { return b.minimap.area }
