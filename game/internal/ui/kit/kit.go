// Package kit has the stock parts of the game's screens: dialogs, rows of a form, tiles and wording.
//
// They are made of package widget's, keep no state, and know of no scene.
package kit

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/lang"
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

// Say picks the words for what the player has in hand.
func Say(u *widget.UI, mouse, finger string) string {
	return Device(u).Say(mouse, finger)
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
