package board

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// The HUD's measures, in points. Its bottom row just fits the smallest window.
const (
	Margin        = 6
	TouchMargin   = 4
	Inset         = 8
	TileGap       = 3
	FingerPitch   = widget.Finger + TileGap
	EconomyHeight = 54
	ConsoleHeight = 136
	NoticeHeight  = 48
	SideWidth     = 254 // of the columns at the top

	minimapSide    = 184
	economyWidth   = 492
	selectionWidth = 228
	ordersWidth    = 205
	gridWidth      = 482 // at most
	stripHeight    = 34  // of the rows of small tiles above the console
	teamRowHeight  = 24
)

// Layout has the rectangles of the HUD for one frame. Panels cut their room off them.
//
// For a mouse each panel has a place of its own. For fingers the lasting ones keep to the edges,
// where thumbs are, and all that comes and goes shares Free.
type Layout struct {
	Touch, Tablet bool

	Minimap, Console widget.Rect
	Toolbar          widget.Rect // for fingers, the gauges get what its tiles leave
	ToolWidth        float64     // of a tile there
	Free             widget.Rect // for a mouse, the column under the gauges
	Right            widget.Rect // the column that ends in the alerts
	Left, TeamRow    widget.Rect // for a mouse only: the opposite column, and a row above the minimap
	Chat             widget.Rect // likewise

	economy, shortcuts widget.Rect
}

// LayOut divides the window for what the player has in hand.
func LayOut(u *widget.UI) Layout {
	if u.Touch() {
		return touchLayout(u.Window().Inset(TouchMargin, TouchMargin))
	}
	window := u.Window().Inset(Margin, Margin)
	rest := window
	l := Layout{Left: rest.CutLeft(SideWidth, 0), Right: rest.CutRight(SideWidth, 0)}
	l.Toolbar, l.ToolWidth = l.Right.CutTop(40, Margin), 28
	l.Free = window.Centred(economyWidth, window.H)
	l.economy = l.Free.CutTop(EconomyHeight, Margin)

	rest = window
	corner := rest.CutLeft(minimapSide, Margin)
	l.Minimap = corner.CutBottom(minimapSide, Margin)
	l.shortcuts = corner.CutBottom(stripHeight, Margin)
	l.TeamRow = corner.CutBottom(teamRowHeight, 0)
	l.Console = rest.CutBottom(ConsoleHeight, stripHeight+2*Margin)
	l.Console.W = min(l.Console.W, selectionWidth+ordersWidth+gridWidth+2*Margin)
	l.Console.X = max(l.Console.X, window.Middle().X-l.Console.W/2)
	l.Chat = rest.CutBottom(190, 0)
	return l
}

func touchLayout(r widget.Rect) Layout {
	l := Layout{Touch: true, Tablet: r.W >= 800 && r.H >= 560}
	side, top := kit.If(l.Tablet, 202.0, 105), kit.If(l.Tablet, EconomyHeight, float64(widget.Finger))
	l.Console = r.CutBottom(kit.If(l.Tablet, 68.0, 48), TileGap)
	l.shortcuts = r.CutLeft(side, TileGap)
	l.Minimap = l.shortcuts.CutTop(side, TileGap)
	l.Toolbar, l.ToolWidth = r.CutTop(top, TileGap), top
	l.Free = r
	return l
}

// Tool cuts a tile off the right of the toolbar, and reports a click.
func (l *Layout) Tool(u *widget.UI, name msg.Code, icon widget.Icon, look widget.Look, tip string) bool {
	tile := l.Toolbar.CutRight(l.ToolWidth, kit.If(l.Touch, TileGap, 4.0))
	if l.Touch {
		return kit.FingerTile(u, tile, widget.Say(name), lang.Text(name), icon, look, tip).Clicked
	}
	return kit.IconTile(u, tile, widget.Say(name), icon, tip)
}

// Top returns the top of the free room, as wide as a notice or a list may be.
func (l *Layout) Top(height float64) widget.Rect {
	r := l.Free
	return r.CutTop(height, 0).Centred(min(r.W, 540), height)
}

// Banner cuts a line of text off the top of the free room.
func (l *Layout) Banner(u *widget.UI, text string, colour widget.Colour) {
	line := l.Free.CutTop(kit.BannerHeight, TileGap).Moved(0, kit.If(l.Touch, 0.0, 1))
	kit.Banner(u, line.Middle(), text, colour, 1)
}

// Foot returns the middle of a line of text above the console. For fingers it is cut off the free room.
func (l *Layout) Foot() widget.Point {
	if l.Touch {
		return l.Free.CutBottom(32, 0).Middle()
	}
	return widget.Point{X: l.Free.Middle().X, Y: min(l.Console.Y-stripHeight-48, l.Chat.Bottom()-kit.BannerHeight/2)}
}

// FrameView tells the camera how much of the window the HUD takes. top and bottom are those of the
// HUD for a mouse, and touchBottom that of the one for fingers if it has more than the console.
func (b *Board) FrameView(u *widget.UI, top, bottom, touchBottom float64) {
	b.View.Top, b.View.Bottom = top, bottom
	if l := LayOut(u); l.Touch {
		b.View.Top, b.View.Bottom = l.Toolbar.Bottom(), min(bottom, max(touchBottom, l.Console.H)+TouchMargin)
	}
}

// Tile is the face of a tile for fingers: an icon above a word. Its name says more, and its tooltip shows on a hold.
type Tile struct {
	Icon            widget.Icon
	Word, Name, Tip msg.Code
}

// Show reports a tap.
func (t Tile) Show(u *widget.UI, r widget.Rect, look widget.Look) bool {
	return kit.FingerTile(u, r, widget.Say(t.Name), lang.Text(t.Word), t.Icon, look, lang.Text(t.Tip)).Clicked
}

// CutIcon paints an icon at the left of a row, and cuts it off.
func CutIcon(u *widget.UI, row *widget.Rect, side, gap float64, icon widget.Icon, colour widget.Colour) {
	u.Icon(row.CutLeft(side, gap).Centred(side, side), icon, colour)
}

// Muted is the style of lesser text.
func Muted(size float64) widget.Style { return widget.Style{Size: size, Colour: widget.Muted} }

// WithKey adds to a tooltip the key that does the same.
func WithKey(tip, key string) string {
	return lang.Text("hud.with_key", msg.Text("Tip", tip), msg.Text("Key", key))
}
