package board

import (
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// FillOverlay hands the controller's marks to the battlefield.
func (b *Board) FillOverlay(a *app.App) {
	o, m := b.View.Overlay, &b.marks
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
	if at, ok := b.View.Field.Where(r.Unit); ok {
		r.Pos = at.Vec()
	}
	t, o := b.Setup.Rules.Type(r.Type), b.View.Overlay
	ring := func(radius fixed.Dist, tone render.Tone) {
		if radius > 0 {
			o.Rings = append(o.Rings, render.Ring{Centre: r.Pos, Radius: radius, Tone: tone})
		}
	}
	for i := range t.Weapons {
		ring(t.Weapons[i].Range, render.ToneAttack)
	}
	ring(t.Radar, render.ToneRadar)
	ring(t.Shield.Radius, render.ToneShield)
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
