// Package kit has the stock parts of the game's screens: dialogs, rows of a form, tiles and wording.
//
// They are made of package widget's, keep no state, and know of no scene.
package kit

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

// If returns yes if the condition holds, and otherwise no.
func If[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// ByDevice picks the catalogue's words for what the player has in hand.
func ByDevice(u *widget.UI, mouse, finger msg.Code, args ...msg.Arg) string {
	return lang.Text(If(u.Touch(), finger, mouse), args...)
}

// Device returns what the player has in hand.
func Device(u *widget.UI) hud.Device {
	if u.Touch() {
		return hud.Fingers
	}
	return hud.Mouse
}

// ColourSchemes has the names of the schemes by which seats are coloured.
var ColourSchemes = map[store.Colours]msg.Code{
	store.ByPlayer: "reading.by_player", store.ByTeam: "reading.by_team", store.BySide: "reading.by_side",
}

// RingLevels has the names of the levels at which ranges show.
var RingLevels = map[store.Rings]msg.Code{
	store.UsefulRings: "reading.useful_rings", store.AllRings: "reading.all_rings", store.FewRings: "reading.few_rings",
}

// TeamColour converts a seat's colour.
func TeamColour(colour uint8) widget.Colour { return widget.From(art.Team(colour).Colour()) }

// MapName is a map's, or a word for one that has none.
func MapName(m *grid.Map) string { return cmp.Or(m.Name, lang.Text("kit.unnamed_map")) }

// Goal says how the match is won.
func Goal(o sim.Options) string {
	if o.Annihilation {
		return lang.Text("kit.goal_annihilation")
	}
	return lang.Text("kit.goal_commander")
}

// OnPicture returns where a place lies on a picture of the whole map.
func OnPicture(picture widget.Rect, m *grid.Map, p fixed.Vec) widget.Point {
	size := m.Size()
	x, y := float64(p.X)/float64(size.X), float64(p.Y)/float64(size.Y)
	return widget.Point{X: picture.X + picture.W*x, Y: picture.Y + picture.H*y}
}

// IsOpen reports whether a channel that is only ever closed has yet to be.
func IsOpen(c <-chan struct{}) bool {
	select {
	case <-c:
		return false
	default:
		return true
	}
}

// StepAmong returns the step above or below a speed, or that speed if there is none.
func StepAmong(steps []setup.Speed, speed setup.Speed, faster bool) setup.Speed {
	i, found := slices.BinarySearch(steps, speed)
	if !faster {
		i--
	} else if found {
		i++
	}
	if i < 0 || i >= len(steps) {
		return speed
	}
	return steps[i]
}

// TextTile is a small button for the pointer alone. It reports a click.
func TextTile(u *widget.UI, r widget.Rect, label widget.Label, look widget.Look, remark string) bool {
	s, ink := u.Tile(label, r, look)
	u.Text(r, label.Text, widget.Heading(11).In(ink).At(widget.Centre))
	u.TextTooltip(s, r, remark)
	return s.Clicked
}

// WordTile is a tile that shows its label, with a tooltip unless that is "". It reports a click.
func WordTile(u *widget.UI, r widget.Rect, label widget.Label, look widget.Look, tip string) bool {
	s, ink := u.Tile(label, r, look)
	u.Text(r, label.Text, Fitted(u, label.Text, widget.Strong(12), r.W-2).In(ink).At(widget.Centre))
	if tip != "" {
		u.TextTooltip(s, r, tip)
	}
	return s.Clicked
}

// Fitted returns a style that is a little smaller, if a line is too long for a width in it.
func Fitted(u *widget.UI, line string, style widget.Style, width float64) widget.Style {
	for least := max(8.5, style.Size-2.5); style.Size > least && u.Width(line, style) > width; {
		style.Size -= 0.5
	}
	return style
}

// SeatName paints a player's colour and name, and any bonus.
func SeatName(u *widget.UI, r widget.Rect, colour widget.Colour, name string, bonus int32, bold bool) {
	u.Fill(r.CutLeft(12, widget.Gap).Centred(12, 12), 3, colour)
	style := widget.Body()
	style.Bold = bold
	if bonus > 0 {
		name = lang.Text("hud.name_with_bonus", msg.Text("Name", name), msg.Int("Bonus", bonus))
	}
	u.Text(r, name, style)
}

// IconTile explains its icon by a remark. It reports a click.
func IconTile(u *widget.UI, r widget.Rect, name widget.Label, icon widget.Icon, remark string) bool {
	s, ink := u.Tile(name, r, widget.Plain)
	u.Icon(r.Middle().Around(r.H/2), icon, ink)
	u.TextTooltip(s, r, remark)
	return s.Clicked
}

// SignTile paints an icon above a word, since no icon explains itself. A long word is set a little smaller.
func SignTile(u *widget.UI, tile widget.Rect, icon widget.Icon, word string, ink widget.Colour) {
	SignWord(u, &tile, word, ink)
	side := min(17, tile.H)
	u.Icon(tile.CutBottom(side, 0).Middle().Around(side), icon, ink)
}

// SignWord cuts a word off the foot of a tile.
func SignWord(u *widget.UI, tile *widget.Rect, word string, ink widget.Colour) {
	style := widget.Style{Size: 10, Colour: ink.Fade(0.85), Align: widget.Centre}
	u.Text(tile.CutBottom(14, 0), word, Fitted(u, word, style, tile.W))
}

// FingerTile is an icon above a word, which explains itself when it is held.
func FingerTile(
	u *widget.UI, r widget.Rect, name widget.Label, word string, icon widget.Icon, look widget.Look, remark string,
) widget.State {
	s, ink := u.Tile(name, r, look)
	SignTile(u, r.Centred(r.W, 36), icon, word, ink)
	u.TextTooltip(s, r, remark)
	return s
}

// BannerHeight is in points.
const BannerHeight = 26

// Banner is a line of text on a dark band, which the pointer passes through.
func Banner(u *widget.UI, at widget.Point, text string, colour widget.Colour, opacity float64) {
	style := widget.Strong(13).At(widget.Centre).In(colour.Mix(widget.White, 0.25).Fade(opacity))
	r := at.Around(0).Centred(u.Width(text, style)+28, BannerHeight)
	u.Fill(r, 13, widget.Night.Fade(0.85*min(opacity, 1)))
	u.Text(r, text, style)
}

// Costs paints a unit's mass, energy and time in a row.
func Costs(u *widget.UI, r widget.Rect, card hud.Card) {
	u.Fill(r, 3, widget.Raised.Fade(0.6))
	for i, cost := range []struct {
		text   string
		icon   widget.Icon
		colour widget.Colour
	}{
		{card.Mass, widget.IconMass, widget.Mass},
		{card.Energy, widget.IconEnergy, widget.Energy},
		{card.Time, widget.IconClock, widget.Ink},
	} {
		if cost.text != "" {
			cell := r.Inset(widget.Gap, 0).Cell(i, 3, 1, 0)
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
