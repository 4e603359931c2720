package game

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/internal/gesture"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// fillOverlay hands the controller's marks to the battlefield.
func (b *battle) fillOverlay(a *app) {
	o, m := b.view.overlay, &b.marks
	b.control.Marks(m)
	o.Selected, o.AllBars = b.control.Selection(), a.ui.Input().Alt
	o.Sites, o.Rings, o.Lines, o.Markers = o.Sites[:0], o.Rings[:0], o.Lines[:0], o.Markers[:0]
	for _, site := range m.Sites {
		state := render.SiteFits
		if site.Planned {
			state = render.SitePlanned
		} else if site.Objection != "" {
			state = render.SiteBlocked
		}
		o.Sites = append(o.Sites, render.Site{Type: site.Type, Pos: site.Pos, Seat: b.seat, State: state})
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
		o.Markers = append(o.Markers, render.Marker{Pos: marker.Pos, Tone: render.ToneOf(marker.Kind), Age: (a.now - marker.At).Seconds()})
	}
}

func (b *battle) addRange(r control.Range) {
	if at, ok := b.view.field.Where(r.Unit); ok {
		r.Pos = at.Vec()
	}
	t, o := b.config.Setup.Rules.Type(r.Type), b.view.overlay
	for _, ring := range []render.Ring{
		{Radius: t.Weapon.Range, Tone: render.ToneAttack}, {Radius: t.Radar, Tone: render.ToneRadar}, {Radius: t.Shield.Radius, Tone: render.ToneShield},
	} {
		if ring.Centre = r.Pos; ring.Radius > 0 {
			o.Rings = append(o.Rings, ring)
		}
	}
}

// onScreen returns where a place is drawn, in points.
func (b *battle) onScreen(p fixed.Vec) widget.Point {
	v := b.view.sight()
	pixel := v.Pixel(camera.PlaceOf(p))
	return widget.Point{X: pixel.X / v.Density, Y: pixel.Y / v.Density}
}

// showCrowds writes, at zooms where icons hide each other and wrecks are specks, how
// many fighters each crowd has, and to a builder how much mass lies where.
func (b *battle) showCrowds(a *app) {
	const from, together = 9, 7 // points: to a cell, and between neighbours
	u, zoom := a.ui, b.view.camera.View().Zoom()
	if zoom >= from {
		return
	}
	side := 2 * fixed.Cell
	for float64(side/fixed.Cell)*zoom < together {
		side *= 2 // in steps, or the crowds would regroup all through a zoom
	}
	tag := func(c hud.Crowd, rise float64, icon widget.Icon, colour widget.Colour) {
		text, style, iconWidth := hud.Count(c.Total), widget.Strong(11).In(colour).At(widget.Centre), 12*float64(count(icon != widget.NoIcon))
		r := b.onScreen(c.Head).Around(0).Moved(0, -rise).Centred(u.Width(text, style)+iconWidth+10, 15)
		u.Fill(r, 7, widget.Night.Fade(0.75))
		r = r.Inset(4, 0)
		u.Icon(r.CutLeft(iconWidth, 0).Centred(10, 10), icon, colour)
		u.Text(r, text, style)
	}
	if b.control.Can(order.Reclaim) {
		for _, field := range b.salvage.Salvage(b.frame(), side) {
			tag(field, 0, widget.IconMass, widget.Mass)
		}
		u.Raise()
	}
	for _, army := range b.armies.Armies(b.config.Setup.Rules, b.frame(), side) {
		tag(army, 14, widget.NoIcon, b.colourOf(army.Owner).Mix(widget.White, 0.3))
	}
	u.Raise()
}

// showBox paints the selection box, beneath the HUD. Its far corner is the pointer itself, which is a frame newer than the controller.
func (b *battle) showBox(a *app) {
	start, ok := b.control.Box()
	if !ok || a.ui.Pointing() && a.ui.Gesture().Kind != gesture.Trace {
		return
	}
	from, to := b.onScreen(start), a.ui.Pointer()
	r := widget.Rect{X: min(from.X, to.X), Y: min(from.Y, to.Y), W: max(from.X-to.X, to.X-from.X), H: max(from.Y-to.Y, to.Y-from.Y)}
	a.ui.Fill(r, 0, widget.White.Fade(0.08))
	a.ui.Outline(r.Inset(-1, -1), 0, 1, widget.Night.Fade(0.4))
	a.ui.Outline(r, 0, 1, widget.White.Fade(0.9))
}

// showCursor paints beside the system's cursor, which has no lag, what a click would do and to what.
func (b *battle) showCursor(a *app) {
	u := a.ui
	if u.Modal() {
		return
	}
	if u.Pointing() {
		b.showHold(a)
		return
	}
	kind, why := b.control.Cursor()
	aimed, _ := b.control.Aim()
	label, icon, colour := b.cursorLabel(kind, aimed), orderIcon(kind), orderColour(kind)
	if why != "" {
		label, icon, colour = why, widget.IconCross, widget.Bad
	}
	switch {
	case b.control.AimsPing():
		label, a.cursor = "Ping", ebiten.CursorShapeCrosshair
	case aimed != order.None && kind != order.None:
		a.cursor = ebiten.CursorShapeCrosshair
	case kind == order.Move:
		kind = order.None // the usual thing needs no sign
	}
	if kind == order.None && label == "" {
		return
	}

	style := widget.Small().In(widget.Ink.Mix(colour, float64(count(why != ""))))
	tag := widget.Rect{X: u.Pointer().X + 16, Y: u.Pointer().Y + 16, W: 8 + 18*float64(count(kind != order.None)), H: 26}
	if label != "" {
		tag.W += u.Width(label, style) + 10
	}
	tag.X, tag.Y = min(tag.X, u.Window().W-tag.W), min(tag.Y, u.Window().H-tag.H)
	u.Raise()
	u.Fill(tag, 4, widget.Night.Fade(0.8))
	tag = tag.Inset(4, 4)
	if kind != order.None {
		u.Icon(tag.CutLeft(18, 0), icon, colour)
	}
	u.Text(tag, label, style.At(widget.Centre))
}

func (b *battle) cursorLabel(kind, aimed order.Kind) string {
	setup := &b.config.Setup
	if kind == order.Build {
		if sites := b.marks.Sites; len(sites) > 0 && !sites[len(sites)-1].Planned {
			return setup.Rules.Type(sites[len(sites)-1].Type).Name
		}
		return ""
	}
	if aimed != order.None && kind != order.None {
		name, _ := hud.Explain(kind)
		return name
	}
	unit := b.frame().Unit(b.view.overlay.Hover)
	if unit == nil || b.control.Dragging() {
		return ""
	}
	label := describeUnit(setup.Rules.Type(unit.Type), unit.Owner != b.seat, b.name(unit.Owner))
	if verb := b.verb(kind, unit); verb != "" {
		return hud.Words(verb, ": ", label)
	}
	return label
}

// verb says what a right click would have the selection do to a unit.
func (b *battle) verb(kind order.Kind, unit *view.Unit) string {
	builds := b.config.Setup.Rules.Type(unit.Type).BuildPower > 0 && b.control.Can(order.Build)
	switch {
	case kind == order.Repair && unit.Built < view.Full:
		return "Help to build"
	case kind == order.Guard && builds:
		return "Assist"
	case kind == order.Guard, kind == order.Repair, kind == order.Attack:
		name, _ := hud.Explain(kind)
		return name
	}
	return ""
}

func describeUnit(t *rules.Unit, foreign bool, owner string) string {
	if foreign {
		return hud.Words(t.Name, "  ·  ", owner)
	}
	return t.Name
}

func orderIcon(kind order.Kind) widget.Icon {
	return [...]widget.Icon{
		order.Move: widget.IconMove, order.AttackMove: widget.IconAttackMove, order.Patrol: widget.IconPatrol,
		order.Attack: widget.IconAttack, order.Guard: widget.IconGuard, order.Repair: widget.IconRepair,
		order.Reclaim: widget.IconReclaim, order.Build: widget.IconPlus, order.Stop: widget.IconStop,
		order.HoldFire: widget.IconHoldFire, order.Pause: widget.IconPause, order.Repeat: widget.IconRepeat,
		order.Cancel: widget.IconCross, order.SelfDestruct: widget.IconBlast,
	}[kind]
}

func orderColour(kind order.Kind) widget.Colour {
	switch kind {
	case order.Attack, order.AttackMove:
		return widget.Bad
	case order.Move, order.Reclaim:
		return widget.Good
	case order.Guard, order.Patrol:
		return widget.Energy
	default:
		return widget.Accent
	}
}
