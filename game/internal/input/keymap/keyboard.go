// Package keymap is the player's keyboard: which key does what, and what is printed on it.
//
// A match knows only the usual keys. The player's own are turned into those before it
// sees them, and back where a tile or the help names one.
package keymap

import (
	"slices"
	"strings"
	"time"
	"unicode"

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

// Name returns the label of the key that the player has for a usual one, or a dash if another action has taken it.
func (k *Keyboard) Name(usual control.Key) string {
	key, ok := keyCalled(string(usual))
	if !ok {
		return string(usual)
	}
	own := k.Bindings.KeyFor(key)
	if i := k.Bindings.owner(own); i >= 0 && k.Bindings[i].Usual != key {
		return "–"
	}
	return k.Label(own)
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

// PansWithArrows reports whether the keys that pan are the usual ones.
func (k *Keyboard) PansWithArrows() bool {
	arrows := []ebiten.Key{ebiten.KeyArrowUp, ebiten.KeyArrowLeft, ebiten.KeyArrowDown, ebiten.KeyArrowRight}
	return !slices.ContainsFunc(arrows, func(key ebiten.Key) bool { return k.Bindings.KeyFor(key) != key })
}

// PanKeys names the four keys that pan.
func (k *Keyboard) PanKeys() string {
	if k.PansWithArrows() {
		return lang.Text("binding.arrows")
	}
	up, left, down, right := k.Name("ArrowUp"), k.Name("ArrowLeft"), k.Name("ArrowDown"), k.Name("ArrowRight")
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

// layout is what is known of the player's keyboard from what its keys have typed. It labels them
// where the system does not: in Firefox and Safari, and in any browser on plain HTTP.
type layout map[ebiten.Key]rune

// commonLayouts are AZERTY and QWERTZ, by the keys that give them away. One of those tells the rest.
func commonLayouts() []layout {
	return []layout{
		{
			ebiten.KeyQ: 'A', ebiten.KeyA: 'Q', ebiten.KeyW: 'Z', ebiten.KeyZ: 'W', ebiten.KeySemicolon: 'M',
			ebiten.KeyM: ',', ebiten.KeyComma: ';', ebiten.KeyPeriod: ':', ebiten.KeySlash: '!',
		},
		{ebiten.KeyY: 'Z', ebiten.KeyZ: 'Y'},
	}
}

// learn reports whether the key's letter is news.
func (l layout) learn(taught widget.KeyLetter) bool {
	letter := unicode.ToUpper(taught.Letter)
	isDigit := strings.HasPrefix(taught.Key.String(), "Digit")
	if !unicode.IsPrint(letter) || letter == ' ' || isDigit || l[taught.Key] == letter {
		return false
	}
	for _, common := range commonLayouts() {
		for key := range common {
			if _, known := l[key]; !known && common[taught.Key] == letter {
				l[key] = common[key]
			}
		}
	}
	l[taught.Key] = letter
	return true
}

// Firefox opens its own menu on Shift and a right click, so a match has a second Shift: Space, held.
// Ctrl will not do, since with the build keys it closes the tab, and window managers take Alt's clicks.

// secondShiftKey is the usual one. A tap of it goes to the last alert.
const secondShiftKey = ebiten.KeySpace

// longestTap is the time after which the key was held to see the queues, though nothing was clicked.
const longestTap = 500 * time.Millisecond

type secondShift struct {
	down   bool
	since  time.Duration
	long   bool
	served bool // as Shift, for a click or a key
}

// apply makes a hold of the key Shift, and a tap a press at its end.
func (s *secondShift) apply(in *widget.Input) {
	if in.Hit(secondShiftKey) {
		*s = secondShift{down: true, since: in.Now}
		in.Pressed = slices.DeleteFunc(in.Pressed, func(key ebiten.Key) bool { return key == secondShiftKey })
	}
	if !s.down {
		return
	}
	in.Shift = true
	s.served = s.served || len(in.Pressed) > 0 || in.Left != widget.Button{} || in.Right != widget.Button{}
	if slices.Contains(in.Held, secondShiftKey) {
		s.long = in.Now-s.since > longestTap
		return
	}
	if !s.served && !s.long {
		in.Pressed = append(in.Pressed, secondShiftKey)
	}
	s.down = false
}

// SecondShiftName returns the label of the key that the player holds in place of Shift.
func (k *Keyboard) SecondShiftName() string { return k.Label(k.Bindings.KeyFor(secondShiftKey)) }

// HoldsSecondShift reports whether the frame's Shift may be that key.
func (k *Keyboard) HoldsSecondShift() bool { return k.second.down }
