package board

import (
	"github.com/ackack-rts/ackack/game/internal/app"
	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/game/internal/kit"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// FillOverlay hands the controller's marks to the battlefield.
func (b *Board) FillOverlay(a *app.App) {
	o, m := b.Stage.Overlay, &b.marks
	b.Control.Marks(m)
	o.Selected, o.AllBars = b.Control.Selection(), a.UI.Input().Alt
	o.Sites, o.Rings, o.Lines, o.Markers = o.Sites[:0], o.Rings[:0], o.Lines[:0], o.Markers[:0]
	for _, site := range m.Sites {
		state := render.SiteFits
		if site.Planned {
			state = render.SitePlanned
		} else if site.Objection != "" {
			state = render.SiteBlocked
		}
		o.Sites = append(o.Sites, render.Site{Type: site.Type, Pos: site.Pos, Seat: b.Seat, State: state})
	}
	for _, l := range m.Lines {
		o.Lines = append(o.Lines, render.Line{From: l.From, To: l.To, Unit: l.Unit, Tone: render.ToneOf(l.Kind), Dot: true})
	}
	for _, c := range m.Circles {
		o.Rings = append(o.Rings, render.Ring{Centre: c.Centre, Radius: c.Radius, Tone: render.ToneOf(c.Kind)})
	}
	for _, r := range m.Ranges {
		b.addRange(r)
	}
	for _, marker := range m.Markers {
		o.Markers = append(o.Markers, render.Marker{Pos: marker.Pos, Tone: render.ToneOf(marker.Kind), Age: (a.Now - marker.At).Seconds()})
	}
}

func (b *Board) addRange(r control.Range) {
	if at, ok := b.Stage.Field.Where(r.Unit); ok {
		r.Pos = at.Vec()
	}
	t, o := b.Setup.Rules.Type(r.Type), b.Stage.Overlay
	for _, ring := range []render.Ring{
		{Radius: t.Weapon.Range, Tone: render.ToneAttack}, {Radius: t.Radar, Tone: render.ToneRadar}, {Radius: t.Shield.Radius, Tone: render.ToneShield},
	} {
		if ring.Centre = r.Pos; ring.Radius > 0 {
			o.Rings = append(o.Rings, ring)
		}
	}
}

// ShowCrowds writes, at zooms where icons hide each other and wrecks are specks, how
// many fighters each crowd has, and to a builder how much mass lies where.
func (b *Board) ShowCrowds(a *app.App) {
	const from, together = 9, 7 // points: to a cell, and between neighbours
	u, zoom := a.UI, b.Stage.Camera.View().Zoom()
	if zoom >= from {
		return
	}
	side := 2 * fixed.Cell
	for float64(side/fixed.Cell)*zoom < together {
		side *= 2 // in steps, or the crowds would regroup all through a zoom
	}
	tag := func(c hud.Crowd, rise float64, icon widget.Icon, colour widget.Colour) {
		text, style, iconWidth := hud.Count(c.Total), widget.Strong(11).In(colour).At(widget.Centre), kit.If(icon != widget.NoIcon, 12.0, 0)
		r := b.OnScreen(c.Head).Around(0).Moved(0, -rise).Centred(u.Width(text, style)+iconWidth+10, 15)
		u.Fill(r, 7, widget.Night.Fade(0.75))
		r = r.Inset(4, 0)
		u.Icon(r.CutLeft(iconWidth, 0).Centred(10, 10), icon, colour)
		u.Text(r, text, style)
	}
	if b.Control.Can(order.Reclaim) {
		for _, field := range b.salvage.Salvage(b.Frame(), side) {
			tag(field, 0, widget.IconMass, widget.Mass)
		}
		u.Raise()
	}
	for _, army := range b.armies.Armies(b.Setup.Rules, b.Frame(), side) {
		tag(army, 14, widget.NoIcon, b.ColourOf(army.Owner).Mix(widget.White, 0.3))
	}
	u.Raise()
}

// ShowBox paints the selection box, beneath the HUD. Its far corner is the pointer itself, which is a frame newer than the controller.
func (b *Board) ShowBox(a *app.App) {
	start, ok := b.Control.Box()
	if !ok || a.UI.Pointing() && a.UI.Gesture().Kind != gesture.Trace {
		return
	}
	from, to := b.OnScreen(start), a.UI.Pointer()
	r := widget.Rect{X: min(from.X, to.X), Y: min(from.Y, to.Y), W: max(from.X-to.X, to.X-from.X), H: max(from.Y-to.Y, to.Y-from.Y)}
	a.UI.Fill(r, 0, widget.White.Fade(0.08))
	a.UI.Outline(r.Inset(-1, -1), 0, 1, widget.Night.Fade(0.4))
	a.UI.Outline(r, 0, 1, widget.White.Fade(0.9))
}
