// Package keymap is the player's keyboard: which key does what, and what is printed on it.
//
// A match knows only the usual keys. The player's own are turned into those before it
// sees them, and back where a tile or the help names one.
package keymap

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Keyboard is the player's: what its keys are bound to, and what is printed on them.
type Keyboard struct {
	Bindings Bindings
	// ShiftTaken says that Shift with a right click is the browser's, so that texts teach the second Shift.
	ShiftTaken bool

	labels    map[ebiten.Key]string // asking the system is slow
	layout    layout
	unfocused bool
	second    secondShift
}

// New applies the keys of the settings. The keyboard can be used even with an error.
func New(stored map[string]string) (*Keyboard, error) {
	all, err := bindingsFrom(stored)
	return &Keyboard{
		Bindings: all, ShiftTaken: widget.KeepsShiftRightClick(), labels: map[ebiten.Key]string{}, layout: layout{},
	}, err
}

// Notice takes a frame's input, which may tell of the layout.
func (k *Keyboard) Notice(in *widget.Input) {
	if k.layout.learn(in.TypedKey) || in.Unfocused != k.unfocused {
		clear(k.labels) // the layout may be another when the player comes back
	}
	k.unfocused = in.Unfocused
}

// Name returns the label of the key that the player has for a usual one.
func (k *Keyboard) Name(usual control.Key) string {
	key, ok := keyCalled(string(usual))
	if !ok {
		return string(usual)
	}
	return k.Label(k.Bindings.KeyFor(key))
}

// Label returns a key's label in the player's layout: where a US keyboard has Q, a French one has A.
func (k *Keyboard) Label(key ebiten.Key) string {
	name, known := k.labels[key]
	if known {
		return name
	}
	if !strings.HasPrefix(key.String(), "Numpad") { // those would read like the main keys
		name = strings.ToUpper(strings.TrimSpace(ebiten.KeyName(key)))
		if letter, typed := k.layout[key]; name == "" && typed {
			name = string(letter)
		}
	}
	if name == "" {
		name = strings.NewReplacer("Comma", ",", "Period", ".", "Minus", "-", "Equal", "=", "Backquote", "`",
			"Semicolon", ";", "Quote", "'", "BracketLeft", "[", "BracketRight", "]", "Slash", "/",
			"Arrow", "", "Digit", "", "Numpad", "Num ").Replace(key.String())
	}
	k.labels[key] = name
	return name
}

// Arrows is what [Keyboard.PanKeys] calls the usual ones.
const Arrows = "Arrows"

// PanKeys names the four keys that pan.
func (k *Keyboard) PanKeys() string {
	up, left, down, right := k.Name("ArrowUp"), k.Name("ArrowLeft"), k.Name("ArrowDown"), k.Name("ArrowRight")
	if up == "Up" && left == "Left" && down == "Down" && right == "Right" {
		return Arrows
	}
	return lang.Text("binding.pan_keys",
		msg.Text("Up", up), msg.Text("Left", left), msg.Text("Down", down), msg.Text("Right", right))
}

// Apply makes the frame's keys the usual ones, unless they are meant for a dialog or a field.
func (k *Keyboard) Apply(u *widget.UI) {
	if u.Modal() || u.Editing() {
		k.second = secondShift{}
		return
	}
	in := u.Input()
	in.Pressed = k.Bindings.translate(in.Pressed, in.Control)
	k.ApplyToHeld(u)
	k.second.apply(in)
}

// ApplyToHeld does that only for the keys that are held, which pan.
func (k *Keyboard) ApplyToHeld(u *widget.UI) {
	if !u.Modal() && !u.Editing() {
		in := u.Input()
		in.Held = k.Bindings.translate(in.Held, in.Control)
	}
}
