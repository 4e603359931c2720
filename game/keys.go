package game

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/control"
)

// controlKeys names keys for the controller. The result is good until the next call.
func (b *battle) controlKeys(keys []ebiten.Key) []control.Key {
	b.keys = b.keys[:0]
	for _, key := range keys {
		b.keys = append(b.keys, control.Key(key.String()))
	}
	return b.keys
}

// keyNames remembers what the player's keyboard has printed on its keys. Asking is slow.
type keyNames map[ebiten.Key]string

// keyName returns the label of the key that the player has for a usual one.
func (a *app) keyName(usual control.Key) string {
	key, ok := keyCalled(string(usual))
	if !ok {
		return string(usual)
	}
	if _, watching := a.scene.(*replay); !watching {
		key = a.bindings.keyFor(key)
	}
	return a.keyLabel(key)
}

// keyLabel returns a key's label in the player's layout: where a US keyboard has Q, a French one has A.
func (a *app) keyLabel(key ebiten.Key) string {
	name, known := a.keyNames[key]
	if known {
		return name
	}
	if !strings.HasPrefix(key.String(), "Numpad") { // those would read like the main keys
		name = strings.ToUpper(strings.TrimSpace(ebiten.KeyName(key)))
		if letter, typed := a.layout[key]; name == "" && typed {
			name = string(letter)
		}
	}
	if name == "" {
		name = strings.NewReplacer("Comma", ",", "Period", ".", "Minus", "-", "Equal", "=", "Backquote", "`", "Semicolon", ";", "Quote", "'",
			"BracketLeft", "[", "BracketRight", "]", "Slash", "/",
			"Arrow", "", "Digit", "", "Numpad", "Num ").Replace(key.String())
	}
	a.keyNames[key] = name
	return name
}

// panKeys names the four keys that pan.
func (a *app) panKeys() string {
	names := a.keyName("ArrowUp") + " " + a.keyName("ArrowLeft") + " " + a.keyName("ArrowDown") + " " + a.keyName("ArrowRight")
	if names == "Up Left Down Right" {
		return "Arrows"
	}
	return names
}
