package actions

import (
	"slices"
	"strings"
)

// Key names a place on the keyboard after what a US one has there: "A", "Digit1", "Comma", "F2".
type Key string

// Chord is a key, and the modifiers that are held with it. The zero value is no key at all.
type Chord struct {
	Key                 Key
	Control, Alt, Shift bool
}

// ParseChord reads one as [Chord.String] writes it, with the modifiers in any case and order.
// It leaves the key's name unchecked.
func ParseChord(text string) (c Chord, ok bool) {
	parts := strings.Split(text, "+")
	last := len(parts) - 1
	for _, modifier := range parts[:last] {
		switch strings.ToLower(strings.TrimSpace(modifier)) {
		case "control", "ctrl":
			c.Control = true
		case "alt":
			c.Alt = true
		case "shift":
			c.Shift = true
		default:
			return Chord{}, false
		}
	}
	c.Key = Key(strings.TrimSpace(parts[last]))
	return c, c.Key != "" || last == 0
}

// String is the chord as the settings have it, such as "Control+Shift+A".
func (c Chord) String() string { return c.Spell("Control", "Alt", "Shift", string(c.Key)) }

// Spell joins the given names of the chord's modifiers and its key.
func (c Chord) Spell(control, alt, shift, key string) string {
	if c.Shift {
		key = shift + "+" + key
	}
	if c.Alt {
		key = alt + "+" + key
	}
	if c.Control {
		key = control + "+" + key
	}
	return key
}

// IsModifier reports whether the key is one that is held with others.
func (k Key) IsModifier() bool {
	begins := func(prefix string) bool { return strings.HasPrefix(string(k), prefix) }
	return slices.ContainsFunc([]string{"Shift", "Control", "Alt", "Meta"}, begins)
}

// Reserved reports whether the chord has a use that cannot be changed: in the game, a browser or the desktop.
func (c Chord) Reserved() bool {
	among := func(keys ...Key) bool { return slices.Contains(keys, c.Key) }
	return c.Key.IsModifier() || among("Escape", "Enter", "NumpadEnter", "F1", "F10", "F11") ||
		(c.Control || c.Alt) && among("Tab", "F4") ||
		c.Control && !c.Alt && among("Q", "W", "T", "N", "PageUp", "PageDown")
}
