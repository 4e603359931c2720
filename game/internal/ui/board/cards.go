package board

import (
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/rules"
)

const cardWidth = 280

// cardNote is what a tile adds to a unit's card: whether it builds the unit, its key, and how it is used.
type cardNote struct {
	builds bool
	key    control.Key
	use    string
}

func cardHead(a *app.App, r widget.Rect, name string, key control.Key) widget.Rect {
	if key != "" && !a.UI.Touch() {
		r.CutLeft(a.UI.Keycap(r, a.Keys.Name(key)), widget.Gap)
	}
	r.CutLeft(a.UI.Text(r, name, widget.Strong(15)), widget.Gap)
	return r
}

func showOrderCard(a *app.App, anchor widget.Rect, name, use string, key control.Key) {
	const width = 230
	a.UI.Tooltip(anchor, width, 24+a.UI.Height(use, width, widget.Small()), func(r widget.Rect) {
		cardHead(a, r.CutTop(18, 6), name, key)
		a.UI.Paragraph(&r, use, widget.Small(), 0)
	})
}

// offerCard shows a unit type's tooltip while a tile is pointed at. Cards come at once: players compare them.
func (b *Board) offerCard(a *app.App, s widget.State, anchor widget.Rect, kind rules.TypeID, note cardNote) {
	if !s.Hovered || a.UI.Pointing() && !s.Lingered {
		return
	}
	const line, label = 18, 56
	var power rules.Work
	if note.builds {
		power = b.Control.Power(kind)
	}
	u, card, small := a.UI, hud.Describe(b.Setup.Rules, kind, power), widget.Small()
	rows := (len(card.Facts) + 1) / 2
	counters := []struct {
		label, names string
		colour       widget.Colour
	}{{"Beats", card.Beats, widget.Good}, {"Fears", card.Fears, widget.Bad}}
	height := 24 + u.Height(card.Role, cardWidth, small) + 6 + 32 + float64(rows)*line
	for _, c := range counters {
		if c.names != "" {
			height += u.Height(c.names, cardWidth-label, small) + 2
		}
	}
	height += kit.If(note.use != "", 26.0, 0)

	u.Tooltip(anchor, cardWidth, height, func(r widget.Rect) {
		u.Text(cardHead(a, r.CutTop(18, 6), card.Name, note.key), hud.Words("Tier ", card.Tier), widget.Caption().At(widget.Right))
		u.Paragraph(&r, card.Role, small.In(widget.Ink), 6)
		kit.Costs(u, r.CutTop(26, 6), card)
		kit.Facts(u, r.CutTop(float64(rows)*line, 2), card.Facts, rows)
		for _, c := range counters {
			if c.names != "" {
				row := r.CutTop(u.Height(c.names, cardWidth-label, small), 2)
				name := row.CutLeft(label, 0)
				u.Text(name.CutTop(small.LineHeight(), 0), c.label, widget.Strong(12).In(c.colour))
				u.Paragraph(&row, c.names, small.In(widget.Ink), 0)
			}
		}
		if note.use != "" {
			u.Fill(widget.Rect{X: r.X, Y: r.Y + 4, W: r.W, H: 1}, 0, widget.Edge.Fade(0.6))
			u.Text(r.Moved(0, 5), note.use, widget.Style{Size: 11, Colour: widget.Muted})
		}
	})
}
