package board

import (
	"github.com/ackack-rts/ackack/render/widget"
)

// The HUD's measures, in points. Its bottom row just fits the smallest window.
const (
	Margin         = 6
	Inset          = 8
	MinimapSide    = 184
	EconomyHeight  = 54
	ConsoleHeight  = 136
	SelectionWidth = 228
	OrdersWidth    = 205
	GridWidth      = 482 // at most
	SideWidth      = 254 // of the columns at the top
	StripHeight    = 34  // of the rows of small tiles above the console
)

// TileGap lies between neighbouring tiles.
const TileGap = 3

// The measures of the HUD for fingers.
const (
	TouchMargin = 4
	FingerPitch = widget.Finger + TileGap
)

// TouchLayout keeps the HUD for fingers to the edges, where thumbs are, and leaves the middle to the map.
type TouchLayout struct {
	Roomy        bool // a tablet
	Minimap, Top widget.Rect
	Side         widget.Rect // under the minimap
	Strip        widget.Rect // along the bottom
	Free         widget.Rect
}

// LayOutForTouch divides the window.
func LayOutForTouch(u *widget.UI) TouchLayout {
	r := u.Window().Inset(TouchMargin, TouchMargin)
	l := TouchLayout{Roomy: r.W >= 800 && r.H >= 560}
	side, top, strip := 105.0, float64(widget.Finger), 48.0
	if l.Roomy {
		side, top, strip = 202, EconomyHeight, 68
	}
	l.Strip = r.CutBottom(strip, TileGap)
	l.Side = r.CutLeft(side, TileGap)
	l.Minimap, l.Top = l.Side.CutTop(side, TileGap), r.CutTop(top, TileGap)
	l.Free = r
	return l
}

// FrameView tells the camera how much of the window the HUD takes. top and bottom are those of the
// HUD for a mouse, and touchBottom that of the one for fingers if it has more than the strip.
func (b *Board) FrameView(u *widget.UI, top, bottom, touchBottom float64) {
	b.View.Top, b.View.Bottom = top, bottom
	if l := LayOutForTouch(u); u.Touch() {
		b.View.Top, b.View.Bottom = l.Top.Bottom(), min(bottom, max(touchBottom, l.Strip.H)+TouchMargin)
	}
}
