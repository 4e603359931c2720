package board

import (
	"math"

	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// marks paints on the battlefield, beneath the HUD: the controller's marks, labels, and beacons.
type marks struct {
	*Board
	given  control.Marks
	ranges ranges
	labels labels
	free   widget.Rect // what the console for fingers left of the screen
}

func (m *marks) show(a *app.App) {
	m.showBox(a.UI)
	m.labels.show(a)
	m.showBadges(a.UI)
	m.showBeacons(a)
	m.showPicked(a.UI)
}

// fillOverlay hands the controller's marks to the battlefield.
func (m *marks) fillOverlay(a *app.App) {
	o, given := m.View.Overlay, &m.given
	m.Control.Marks(given)
	o.Selected, o.AllBars = m.Control.Selection(), a.UI.Input().Alt
	o.Sites, o.Rings = o.Sites[:0], o.Rings[:0]
	o.Lines, o.Markers = o.Lines[:0], o.Markers[:0]
	for _, site := range given.Sites {
		state := render.SiteFits
		if site.Planned {
			state = render.SitePlanned
		} else if site.Objection != "" {
			state = render.SiteBlocked
		}
		o.Sites = append(o.Sites, render.Site{Type: site.Type, Pos: site.Pos, Door: site.Door, Seat: m.Seat, State: state})
	}
	for _, l := range given.Lines {
		o.Lines = append(o.Lines, render.Line{From: l.From, To: l.To, Unit: l.Unit, Tone: render.ToneOf(l.Kind), Dot: true})
	}
	for _, c := range given.Circles {
		o.Rings = append(o.Rings, render.Ring{Centre: c.Centre, Radius: c.Radius, Tone: render.ToneOf(c.Kind)})
	}
	for _, marker := range given.Markers {
		age := (a.Now - marker.At).Seconds()
		o.Markers = append(o.Markers, render.Marker{Pos: marker.Pos, Tone: render.ToneOf(marker.Kind), Age: age})
	}
	m.fillPins(a)
	m.fillHandles()
	m.ranges.fill(a, given.Ranges)
	for seat := range o.Danger {
		o.Danger[seat] = m.Alerts.Commander(order.Seat(seat)).Level
	}
}

var signs = [order.Kinds]render.Sign{
	order.Attack: render.SignSight, order.SetTarget: render.SignDiamond, order.Retreat: render.SignFlag,
}

// fillPins hands over the selection's targets, refuges and doors, the curve being drawn, and where orders failed.
func (m *marks) fillPins(a *app.App) {
	o, given := m.View.Overlay, &m.given
	o.Pins, o.Doors = o.Pins[:0], o.Doors[:0]
	for _, p := range given.Pins {
		pin := render.Pin{Pos: p.Pos, Unit: p.Target, Sign: signs[p.Kind], Tone: render.ToneOf(p.Kind), Faint: p.Later}
		o.Pins = append(o.Pins, pin)
	}
	for _, failure := range m.Alerts.Failures(a.Now) {
		o.Pins = append(o.Pins, render.Pin{Pos: failure.Pos, Sign: render.SignCross, Tone: render.ToneBuild})
	}
	for _, door := range given.Doors {
		o.Doors = append(o.Doors, render.Door(door))
	}
	o.Curve = render.Curve{Points: given.Curve.Points, Places: o.Curve.Places[:0], Tone: render.ToneOf(given.Curve.Kind)}
	for _, place := range given.Curve.Places {
		o.Curve.Places = append(o.Curve.Places, render.Place{Type: place.Type, Pos: place.Pos})
	}
}

// showBox paints the selection box. Its far corner is the pointer itself, which is a frame newer than the controller.
func (m *marks) showBox(u *widget.UI) {
	start, ok := m.Control.Box()
	if !ok || u.Pointing() && u.Gesture().Kind != gesture.Trace {
		return
	}
	from, to := m.OnScreen(start), u.Pointer()
	r := widget.Rect{X: min(from.X, to.X), Y: min(from.Y, to.Y), W: math.Abs(to.X - from.X), H: math.Abs(to.Y - from.Y)}
	u.Fill(r, 0, widget.White.Fade(0.08))
	u.Outline(r.Inset(-1, -1), 0, 1, widget.Night.Fade(0.4))
	u.Outline(r, 0, 1, widget.White.Fade(0.9))
}

// Beacon draws the eye to a place, on the battlefield and on the minimap.
type Beacon struct {
	At     fixed.Vec
	Colour widget.Colour
	Label  string
}

const beaconRadius = 44

// showBeacons rings those that are in sight, and points towards the others.
func (m *marks) showBeacons(a *app.App) {
	for _, beacon := range m.Beacons {
		at := m.OnScreen(beacon.At)
		if !m.InSight(a.UI, at) {
			beacon.point(a.UI, at, m.arrowRoom(a.UI))
			continue
		}
		beacon.show(a, at, beaconRadius)
	}
	a.UI.Raise()
}

// InSight reports whether a point is in the window, and clear of the HUD's larger panels.
func (b *Board) InSight(u *widget.UI, at widget.Point) bool {
	const corner = minimapSide + stripHeight + teamRowHeight + 3*Margin
	if u.Touch() {
		return b.marks.free.Contains(at) && !b.HintPanel.Contains(at)
	}
	r := u.Window()
	minimap := widget.Rect{Y: r.H - corner, W: Margin + minimapSide, H: corner}
	r.CutTop(b.View.Top, 0)
	r.CutBottom(b.View.Bottom, 0)
	return r.Contains(at) && !minimap.Contains(at) && !b.HintPanel.Contains(at)
}

// arrowRoom returns the bounds of an oval that stays clear of the HUD.
func (m *marks) arrowRoom(u *widget.UI) widget.Rect {
	free := m.free
	if u.Touch() {
		free.CutTop(max(0, min(m.HintPanel.Bottom()-free.Y, free.H-64)), 0)
		return free.Inset(16, 12)
	}
	free = u.Window().Inset(minimapSide/2, 0)
	free.CutTop(EconomyHeight+56, 0)
	free.CutBottom(ConsoleHeight+stripHeight+36, 0)
	return free
}

// point paints an arrow towards a place that is out of sight, on the oval that fills free.
func (n Beacon) point(u *widget.UI, to widget.Point, free widget.Rect) {
	from := free.Middle()
	dx, dy := to.X-from.X, to.Y-from.Y
	reach, length := 1/math.Hypot(dx/free.W*2, dy/free.H*2), math.Hypot(dx, dy)
	place := func(ahead, aside float64) widget.Point {
		ahead += 6 * u.Pulse()
		x, y := (dx*ahead-dy*aside)/length, (dy*ahead+dx*aside)/length
		return widget.Point{X: from.X + dx*reach + x, Y: from.Y + dy*reach + y}
	}
	stroke := func(width float64, colour widget.Colour) {
		for _, tail := range []widget.Point{place(-13, -12), place(-13, 12), place(-32, 0)} {
			u.Line(tail, place(0, 0), width, colour)
		}
	}
	stroke(8, widget.Night.Fade(0.8))
	stroke(4, n.Colour)
}

// show paints rings that spread from a point.
func (n Beacon) show(a *app.App, at widget.Point, radius float64) {
	_, phase := math.Modf(a.Now.Seconds())
	a.UI.Ring(at, radius*0.55+1.5, 5, widget.Night.Fade(0.8))
	a.UI.Ring(at, radius*0.55, 2, n.Colour)
	a.UI.Ring(at, radius*(0.55+0.45*phase), 2, n.Colour.Fade(1-phase))
}
