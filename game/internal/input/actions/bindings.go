package actions

import (
	"maps"
	"slices"
	"strconv"

	"github.com/ackack-rts/ackack/sim/msg"
)

// Binding is one of an action's two chords.
type Binding struct {
	*Row
	Second       bool
	Usual, Chord Chord
}

// Setting returns its name in the settings.
func (b Binding) Setting() string {
	if b.Second {
		return string(b.Action) + "_also"
	}
	return string(b.Action)
}

// Changed reports whether the player has chosen the chord.
func (b Binding) Changed() bool { return b.Chord != b.Usual }

// Bindings are those of all actions, in the order of [All]: each one's first, and then its second.
type Bindings []Binding

// Usual returns the bindings that a player has at first.
func Usual() (all Bindings) {
	for i := range All {
		first, _ := ParseChord(All[i].Key)
		second, _ := ParseChord(All[i].Also)
		all = append(all, Binding{&All[i], false, first, first}, Binding{&All[i], true, second, second})
	}
	return all
}

// Load applies the stored chords. proper returns a key's name as the game spells it, or "" if there is no such key.
// Where a chord cannot be used, the usual one stays and the error says so.
func Load(stored map[string]string, proper func(Key) Key) (all Bindings, err error) {
	all = Usual()
	for i, b := range all {
		text, changed := stored[b.Setting()]
		if !changed {
			continue
		}
		chord, ok := ParseChord(text)
		if chord.Key != "" {
			chord.Key = proper(chord.Key)
			ok = chord.Key != "" && !chord.Reserved()
		}
		if ok {
			all[i].Chord = chord
		} else if err == nil {
			err = msg.Error("binding.unusable", msg.Text("Setting", b.Setting()),
				msg.Text("Value", strconv.Quote(text)), msg.Text("Key", strconv.Quote(b.Usual.String())))
		}
	}
	return all, err
}

// Into returns the stored chords with these in them. Unknown entries stay.
func (all Bindings) Into(stored map[string]string) map[string]string {
	merged := map[string]string{}
	maps.Copy(merged, stored)
	for _, b := range all {
		if _, listed := stored[b.Setting()]; listed || b.Changed() {
			merged[b.Setting()] = b.Chord.String()
		}
	}
	return merged
}

// Index returns that of an action's first binding. Its second follows.
func (all Bindings) Index(action Action) int {
	return slices.IndexFunc(all, func(b Binding) bool { return b.Action == action })
}

// Rival returns the first binding of another action that has the chord of the i-th in the same place, or -1.
func (all Bindings) Rival(i int) int {
	own := all[i]
	return slices.IndexFunc(all, func(b Binding) bool {
		return b.Chord == own.Chord && own.Chord.Key != "" && b.Row != own.Row && b.Place&own.Place != 0
	})
}

// owner returns the row for which just that chord works, or nil. One that the player gave it to goes
// before one that has it by default, so that a new action never takes a key away.
func (all Bindings) owner(chord Chord, place Place) (row *Row) {
	for _, b := range all {
		switch {
		case b.Chord != chord || b.Place&place == 0:
		case b.Changed():
			return b.Row
		case row == nil:
			row = b.Row
		}
	}
	return row
}

// Find returns the row of what a chord does in a place, or nil. An action that has
// just that chord goes before one whose [Manner] lets some of the modifiers come along.
func (all Bindings) Find(chord Chord, place Place) *Row {
	if row := all.owner(chord, place); row != nil {
		return row
	}
	chord.Shift = false
	if row := all.owner(chord, place); row != nil {
		return row
	}
	row := all.owner(Chord{Key: chord.Key}, place)
	if row != nil && (row.Manner == Held || row.Manner == Reversible && !chord.Control) {
		return row
	}
	return nil
}

// Working returns the first chord that does an action, or the zero Chord if it has none or has lost it to a rival.
func (all Bindings) Working(action Action, place Place) Chord {
	for _, b := range all {
		if b.Action != action || b.Chord.Key == "" {
			continue
		}
		if b.Place&place == 0 {
			place = b.Place
		}
		if all.owner(b.Chord, place) == b.Row {
			return b.Chord
		}
	}
	return Chord{}
}
