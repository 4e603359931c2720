package kit

import (
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/render/widget"
)

// Costs paints a unit's mass, energy and time in a row.
func Costs(u *widget.UI, r widget.Rect, card hud.Card) {
	u.Fill(r, 3, widget.Raised.Fade(0.6))
	for i, cost := range []struct {
		text   string
		icon   widget.Icon
		colour widget.Colour
	}{{card.Mass, widget.IconMass, widget.Mass}, {card.Energy, widget.IconEnergy, widget.Energy}, {card.Time, widget.IconClock, widget.Ink}} {
		if cell := r.Inset(widget.Gap, 0).Cell(i, 3, 1, 0); cost.text != "" {
			u.Icon(cell.CutLeft(14, 6).Centred(14, 14), cost.icon, cost.colour)
			u.Text(cell, cost.text, widget.Strong(13).In(cost.colour))
		}
	}
}

// Facts paints figures in two columns.
func Facts(u *widget.UI, r widget.Rect, facts []hud.Fact, rows int) {
	for i, fact := range facts {
		cell := r.Inset(-6, 0).Cell(i, 2, rows, 0).Inset(6, 0)
		if len(facts) <= rows {
			cell = r.Cell(i, 1, rows, 0)
		}
		cell.CutRight(u.Text(cell, fact.Value, widget.Strong(12).At(widget.Right)), 3)
		u.Text(cell, fact.Name, widget.Small())
	}
}
