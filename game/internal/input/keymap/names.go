package keymap

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Name returns the label of the chord that the player has for an action, or a dash if none works.
func (k *Keyboard) Name(action actions.Action) string {
	name, known := k.names[action]
	if !known {
		name = k.Label(k.bindings.Working(action, k.place))
		k.names[action] = name
	}
	return name
}

// Label returns a chord's label in the player's layout: where a US keyboard has Q, a French one has A.
func (k *Keyboard) Label(c actions.Chord) string {
	if c.Key == "" {
		return "–"
	}
	name, known := k.labels[c.Key]
	if !known {
		name = k.printedOn(c.Key)
		k.labels[c.Key] = name
	}
	return c.Spell(lang.Text("binding.control"), lang.Text("binding.alt"), lang.Text("hud.shift"), name)
}

func (k *Keyboard) printedOn(name actions.Key) string {
	// The number pad's would read like the main keys, and a French keyboard has its digits on Shift.
	numeric := strings.HasPrefix(string(name), "Numpad") || strings.HasPrefix(string(name), "Digit")
	var key ebiten.Key
	if key.UnmarshalText([]byte(name)) == nil && !numeric {
		if told := strings.TrimSpace(ebiten.KeyName(key)); told != "" {
			return strings.ToUpper(told)
		}
		if letter, typed := k.layout[key]; typed {
			return string(letter)
		}
	}
	return strings.NewReplacer("Comma", ",", "Period", ".", "Minus", "-", "Equal", "=", "Backquote", "`",
		"Semicolon", ";", "Quote", "'", "BracketLeft", "[", "BracketRight", "]", "Slash", "/", "Backslash", `\`,
		"Arrow", "", "Digit", "", "NumpadAdd", "Num +", "NumpadSubtract", "Num -", "Numpad", "Num ").Replace(string(name))
}

// PansWithArrows reports whether the keys that pan are the usual ones.
func (k *Keyboard) PansWithArrows() bool {
	pans := []actions.Action{actions.PanUp, actions.PanLeft, actions.PanDown, actions.PanRight}
	return !slices.ContainsFunc(pans, func(pan actions.Action) bool { return k.bindings[k.bindings.Index(pan)].Changed() })
}

// PanKeys names the four keys that pan.
func (k *Keyboard) PanKeys() string {
	if k.PansWithArrows() {
		return lang.Text("binding.arrows")
	}
	return lang.Text("binding.pan_keys",
		msg.Text("Up", k.Name(actions.PanUp)), msg.Text("Left", k.Name(actions.PanLeft)),
		msg.Text("Down", k.Name(actions.PanDown)), msg.Text("Right", k.Name(actions.PanRight)))
}
