// Package keymap is the player's keyboard: which actions its keys ask for in a frame, and what is printed on them.
package keymap

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/render/widget"
)

// Keyboard is the player's.
type Keyboard struct {
	// ShiftTaken says that Shift with a right click is the browser's, so that texts teach the second Shift.
	ShiftTaken bool

	bindings actions.Bindings
	ui       *widget.UI
	place    actions.Place
	second   secondShift
	struck   []actions.Action

	names     map[actions.Action]string // the HUD asks for dozens in every frame
	labels    map[actions.Key]string    // asking the system is slow
	layout    layout
	unfocused bool
}

// New applies the keys of the settings. The keyboard can be used even with an error.
func New(stored map[string]string) (*Keyboard, error) {
	all, err := actions.Load(stored, properName)
	return &Keyboard{
		ShiftTaken: widget.KeepsShiftRightClick(), bindings: all, place: actions.InMatch,
		names: map[actions.Action]string{}, labels: map[actions.Key]string{}, layout: layout{},
	}, err
}

func properName(name actions.Key) actions.Key {
	var key ebiten.Key
	if key.UnmarshalText([]byte(name)) != nil {
		return ""
	}
	return actions.Key(key.String())
}

// Bindings returns the player's, which only [Keyboard.Bind] may change.
func (k *Keyboard) Bindings() actions.Bindings { return k.bindings }

// Bind gives the i-th binding another chord.
func (k *Keyboard) Bind(i int, chord actions.Chord) {
	k.bindings[i].Chord = chord
	clear(k.names)
}

// Notice takes a frame's input, which may tell of the layout.
func (k *Keyboard) Notice(in *widget.Input) {
	if k.layout.learn(in.TypedKey) || in.Unfocused != k.unfocused { // it may be another when the player comes back
		clear(k.labels)
		clear(k.names)
	}
	k.unfocused = in.Unfocused
}

// Begin starts a frame of a screen that has actions. It comes before any question about them.
func (k *Keyboard) Begin(u *widget.UI, place actions.Place) {
	if place != k.place {
		clear(k.names)
	}
	k.ui, k.place = u, place
	if k.taken() {
		k.second = secondShift{}
		return
	}
	k.second.apply(u.Input(), func(key ebiten.Key) bool { return k.does(key, actions.LastAlert) })
}

// taken reports whether the keys are meant for a dialog or a field.
func (k *Keyboard) taken() bool { return k.ui.Modal() || k.ui.Editing() }

// ChordOf returns a key with the modifiers that are down.
func ChordOf(in *widget.Input, key ebiten.Key) actions.Chord {
	return actions.Chord{Key: actions.Key(key.String()), Control: in.Control, Alt: in.Alt, Shift: in.Shift}
}

func (k *Keyboard) find(key ebiten.Key) *actions.Row {
	if k.taken() {
		return nil
	}
	return k.bindings.Find(ChordOf(k.ui.Input(), key), k.place)
}

func (k *Keyboard) does(key ebiten.Key, action actions.Action) bool {
	row := k.find(key)
	return row != nil && row.Action == action
}

// Struck returns the actions whose keys went down in this frame. The result is good until the next call.
func (k *Keyboard) Struck() []actions.Action {
	k.struck = k.struck[:0]
	for _, key := range k.ui.Input().Pressed {
		if row := k.find(key); row != nil {
			k.struck = append(k.struck, row.Action)
		}
	}
	return k.struck
}

// Hit reports whether an action's key went down, or repeats if the action does, and uses it up.
func (k *Keyboard) Hit(action actions.Action) bool {
	in := k.ui.Input()
	hit := func(key ebiten.Key) bool { return k.does(key, action) && k.ui.Key(key) }
	repeats := func(key ebiten.Key) bool { return k.does(key, action) && action.Row().Manner == actions.Repeating }
	return slices.ContainsFunc(in.Pressed, hit) || slices.ContainsFunc(in.Repeated, repeats)
}

// Held reports whether an action's key is down.
func (k *Keyboard) Held(action actions.Action) bool {
	return slices.ContainsFunc(k.ui.Input().Held, func(key ebiten.Key) bool { return k.does(key, action) })
}
