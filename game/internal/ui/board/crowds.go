package board

import (
	"slices"

	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// ShowCrowds writes, at zooms where icons hide each other and wrecks are specks, how
// many fighters each crowd has, and to a builder how much mass lies where.
func (b *Board) ShowCrowds(a *app.App) {
	const from, together = 9, 7 // points: to a cell, and between neighbours
	u, zoom := a.UI, b.View.Camera.View().Zoom()
	if zoom >= from {
		return
	}
	side := 2 * fixed.Cell
	for float64(side/fixed.Cell)*zoom < together {
		side *= 2 // in steps, or the crowds would regroup all through a zoom
	}
	b.tags = b.tags[:0]
	tag := func(c hud.Crowd, rise float64, icon widget.Icon, colour widget.Colour) {
		text, style, iconWidth := hud.Count(c.Total), widget.Strong(11).In(colour).At(widget.Centre), kit.If(icon != widget.NoIcon, 12.0, 0)
		r := b.OnScreen(c.Head).Around(0).Moved(0, -rise).Centred(u.Width(text, style)+iconWidth+10, 15)
		r = b.tags.place(r)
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

// tags are the places of the numbers so far in a frame.
type tags []widget.Rect

// place lifts a tag over those that it would cover: a 5 against a 27 reads as 527.
// It gives up where it would come too far from its crowd.
func (t *tags) place(r widget.Rect) widget.Rect {
	const mostLifts = 3
	for range mostLifts {
		i := slices.IndexFunc(*t, func(o widget.Rect) bool {
			return r.X < o.Right() && o.X < r.Right() && r.Y < o.Bottom() && o.Y < r.Bottom()
		})
		if i < 0 {
			break
		}
		r.Y = (*t)[i].Y - r.H - 1
	}
	*t = append(*t, r)
	return r
}
