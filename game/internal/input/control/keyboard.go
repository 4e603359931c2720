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

// keyboard acts on the usual keys.
type keyboard struct {
	*shared
	production *production
	selector   *selector
	orders     *orders
	mouse      *mouse
}

func (k *keyboard) press(key Key) {
	if digit, ok := strings.CutPrefix(string(key), "Digit"); ok && len(digit) == 1 {
		k.pressGroup(int(digit[0] - '0'))
		return
	}
	switch {
	case key == KeyCommander, key == "C" && k.input.Control:
		k.selector.SelectCommander()
	case key == KeyArmy, key == "A" && k.input.Control:
		k.selector.SelectArmy()
	case key == KeyIdle:
		k.selector.SelectIdle()
	case key == KeyFactory:
		k.selector.SelectIdleFactory()
	case k.input.Control: // a browser closes the tab on Ctrl+W, so no habit may form near that
	case key == KeyUpgrade:
		k.production.Upgrade(!k.input.Alt)
	case k.production.tileOf(key) != rules.NoType:
		k.production.Choose(k.production.tileOf(key), !k.input.Alt)
	case k.input.Alt: // Alt+Tab and its kin are meant for the desktop
	case key == KeyPing:
		k.mouse.pingKey = true
	case key == KeyPage:
		k.production.TurnPage()
	default:
		k.pressCommand(key)
	}
}

func (k *keyboard) pressGroup(n int) {
	if k.input.Control || k.input.Alt {
		k.selector.SetGroup(n)
	} else {
		k.selector.RecallGroup(n)
	}
}

func (k *keyboard) pressCommand(key Key) {
	for _, command := range commands.All {
		if command.Key == key {
			k.orders.Order(command.Kind)
		}
	}
}
