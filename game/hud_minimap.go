package game

import (
	"math"

	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// minimap is the whole map in a corner. The left button looks there, and orders can be given on it.
type minimap struct {
	area     widget.Rect
	looking  bool // the left button went down on it, with no order aimed
	ordering bool // the controller's pointer is on it
}

func (m *minimap) show(a *app, b *battle, frame widget.Rect) {
	u, field := a.ui, b.config.Setup.Map
	u.Panel(frame)
	m.area = frame.Inset(frame.W/26, frame.W/26).Fitted(float64(field.Width), float64(field.Height))
	u.Picture(m.area, b.view.field.Minimap(a.pixels(max(m.area.W, m.area.H))), widget.White)
	u.Outline(m.area.Inset(-1, -1), 0, 1, widget.Night)

	s := u.Sense("Minimap", m.area)
	if aimed, _ := b.control.Aim(); u.Pointing() {
		m.looking = false
		m.feel(a, b, s)
	} else if u.Input().Left.Pressed {
		m.looking = aimed == order.None && !b.control.Pinging()
	}
	if s.Held && m.looking {
		b.view.camera.LookAt(camera.PlaceOf(m.place(u.Pointer(), b)))
	}

	low, high := b.view.sight().Bounds()
	from, to := onPicture(m.area, field, field.Clamp(low.Vec())), onPicture(m.area, field, field.Clamp(high.Vec()))
	u.Outline(widget.Rect{X: from.X, Y: from.Y, W: to.X - from.X, H: to.Y - from.Y}, 0, 1, widget.White.Fade(0.85))
	for _, alert := range b.alerts.Shown(a.now) {
		if age := (a.now - alert.At).Seconds(); alert.Placed && age < 4 {
			_, colour := alertLook(alert.Urgency)
			_, phase := math.Modf(age)
			u.Ring(onPicture(m.area, field, alert.Pos), 3+15*(1-phase), 2, colour.Fade(0.3+phase))
		}
	}
	for _, beacon := range b.beacons(a) {
		beacon.show(a, onPicture(m.area, field, beacon.at), 12)
	}
}

func (m *minimap) place(p widget.Point, b *battle) fixed.Vec {
	field := b.config.Setup.Map
	at := camera.Place{X: (p.X - m.area.X) / m.area.W * float64(field.Width), Y: (p.Y - m.area.Y) / m.area.H * float64(field.Height)}
	return field.Clamp(at.Vec())
}

// pointer stands in for the battlefield's while an order is given on the minimap. A drag stays where it began.
func (m *minimap) pointer(a *app, b *battle) (control.Pointer, bool) {
	u := a.ui
	if aimed, _ := b.control.Aim(); !b.control.Dragging() {
		m.ordering = !u.Modal() && m.area.Contains(u.Pointer()) && (aimed != order.None || u.Input().Right.Pressed || b.control.Pinging())
	}
	return control.Pointer{At: m.place(u.Pointer(), b), Point: m.point(b)}, m.ordering
}

// point returns the length on the map of one point of the minimap.
func (m *minimap) point(b *battle) fixed.Dist {
	return fixed.Dist(float64(b.config.Setup.Map.Size().X) / m.area.W)
}

// finder is a tile that selects the commander, the army, an idle engineer or an idle factory.
type finder struct {
	name, word string
	percent    float64 // of the row
	icon       widget.Icon
	key        control.Key
	look       widget.Look
	find       func(*control.Controller)
}

func (b *battle) finders() [4]finder {
	c := b.control
	engineers, factories := len(c.Idle()), len(c.IdleFactories())
	idle := func(n int) string { return hud.Words(min(n, 99), " idle") }
	return [...]finder{
		{"Commander", "Commander", 36, widget.IconStar, control.KeyCommander, widget.Plain, (*control.Controller).SelectCommander},
		{"Army", "Army", 20, widget.IconArmy, control.KeyArmy, widget.Plain, (*control.Controller).SelectArmy},
		{"Idle engineer", idle(engineers), 22, widget.IconRepair, control.KeyIdle, widget.Lit.If(engineers > 0), (*control.Controller).SelectIdle},
		{"Idle factory", idle(factories), 22, widget.IconFactory, control.KeyFactory, widget.Lit.If(factories > 0), (*control.Controller).SelectIdleFactory},
	}
}

func (b *battle) showFinders(a *app, r widget.Rect) {
	if b.frame().Seat == view.Everyone {
		return
	}
	u := a.ui
	u.Cover(r.Inset(0, -margin))
	share := (r.W - 3*tileGap) / 100
	for _, finder := range b.finders() {
		tile := r.CutLeft(finder.percent*share, tileGap)
		s, ink := u.Tile(finder.name, tile, finder.look)
		u.Remark(s, tile, hud.Words(finder.name, "  ( ", a.keyName(finder.key), " )"))
		signTile(u, tile, finder.icon, finder.word, ink)
		if b.hint.Commander && finder.key == control.KeyCommander {
			beckon(u, tile)
		}
		if s.Clicked {
			finder.find(b.control)
		}
	}
}
