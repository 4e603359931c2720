package control

import (
	"strings"

	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Key names a place on the keyboard after what a US one has there: "A", "Digit1", "Comma", "F2".
type Key = commands.Key

// Keys that are not orders. None is one that browsers keep for themselves.
const (
	KeyCommander Key = "Home"
	KeyIdle      Key = "Period"
	KeyFactory   Key = "Slash"
	KeyArmy      Key = "F2"
	KeyUpgrade   Key = "U"
	KeyPage      Key = "Tab"
	KeyPing      Key = "Backquote"
)

// GridSize is how many things the build grid shows at once.
const GridSize = 13

// GridKeys returns the keys of the build grid, which lie on the keyboard as its tiles do on the screen.
func GridKeys() [GridSize]Key {
	return [...]Key{"Q", "W", "E", "R", "T", "Y", "Z", "X", "C", "V", "B", "N", "Comma"}
}

// KeyOf returns the key of a command, or "" if it has none.
func KeyOf(kind order.Kind) Key { return commands.Of(kind).Key }

// pressKey hands one of the usual keys to the part that it is for.
func (c *Controller) pressKey(key Key) {
	if digit, ok := strings.CutPrefix(string(key), "Digit"); ok && len(digit) == 1 {
		c.pressGroup(int(digit[0] - '0'))
		return
	}
	switch {
	case key == KeyCommander, key == "C" && c.input.Control:
		c.SelectCommander()
	case key == KeyArmy, key == "A" && c.input.Control:
		c.SelectArmy()
	case key == KeyIdle:
		c.SelectIdle()
	case key == KeyFactory:
		c.SelectIdleFactory()
	case c.input.Control: // a browser closes the tab on Ctrl+W, so no habit may form near that
	case key == KeyUpgrade:
		c.Upgrade(!c.input.Alt)
	case c.tileOf(key) != rules.NoType:
		c.Choose(c.tileOf(key), !c.input.Alt)
	case c.input.Alt: // Alt+Tab and its kin are meant for the desktop
	case key == KeyPing:
		c.pingKey = true
	case key == KeyPage:
		c.TurnPage()
	default:
		c.pressCommand(key)
	}
}

func (c *Controller) pressGroup(n int) {
	if c.input.Control || c.input.Alt {
		c.SetGroup(n)
	} else {
		c.RecallGroup(n)
	}
}

func (c *Controller) pressCommand(key Key) {
	for _, command := range commands.All {
		if command.Key == key {
			c.Order(command.Kind)
		}
	}
}
