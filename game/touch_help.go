package game

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/internal/widget"
)

func gestureHelp() [][]helpLine {
	return [][]helpLine{{
		{"", "Look"},
		{"Drag", "Move the map"},
		{"Pinch", "Zoom, out to the whole map"},
		{"Minimap", "Tap or drag to go there"},
		{"Hold a tile", "What it costs and does"},
		{"", "Select"},
		{"Tap", "One of your units"},
		{"Double tap", "All of its type in sight"},
		{"Hold, drag", "A box; with Add on, more"},
		{"Two fingers", "Tap: put the order away, or select nothing"},
		{"Group tile", "Twice goes there; hold to set it anew"},
	}, {
		{"", "Order"},
		{"Tap", "Move, attack, claim a spot or reclaim"},
		{"Hold, let go", "Assist or repair; also orders on the minimap"},
		{"Hold, drag", "After an order's tile: a line or a circle"},
		{"Queue", "While it is on, orders wait their turn"},
		{"", "Build"},
		{"Tile, tap", "Place it, drag it, and tap it to build"},
		{"Hold, drag", "A row; for extractors, an area"},
		{"", "Factory"},
		{"Tap a tile", "One more; in the queue, one fewer"},
		{"Tap the map", "The rally point"},
	}}
}

// showGestureHelp reports whether the player closed it.
func showGestureHelp(a *app) bool {
	const gestureWidth, row, leastColumn = 96, 28, 375
	u, columns := a.ui, gestureHelp()
	r := u.Dialog("Controls", 880, min(u.SheetRoom(), widget.SheetChrome+12*row+widget.RowHeight))
	footer := r.CutBottom(widget.RowHeight, widget.Gap)
	if r.W < 2*leastColumn {
		columns = [][]helpLine{append(columns[0], columns[1]...)}
	}
	u.Scroll("gestures", r, r.W, float64(len(columns[0]))*row, func(r widget.Rect) {
		for i, lines := range columns {
			column := r.Cell(i, len(columns), 1, widget.Gap)
			for _, line := range lines {
				at := column.CutTop(row, 0)
				if line.keys == "" {
					u.Text(at.Moved(0, 2), line.does, widget.Caption().In(widget.Ink))
					continue
				}
				u.Keycap(at.CutLeft(gestureWidth, 0), line.keys)
				u.Text(at, line.does, widget.Style{Size: 13, Colour: widget.Muted})
			}
		}
	})
	return u.Button(footer.CutRight(buttonWidth, 0), "Close", widget.Primary) || u.Key(ebiten.KeyEscape)
}
