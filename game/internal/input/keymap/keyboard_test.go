package keymap

import (
	"testing"

	"github.com/ackack-rts/ackack/game/internal/input/actions"
)

func TestEveryUsualKeyExists(t *testing.T) {
	for _, b := range actions.Usual() {
		if key := b.Chord.Key; key != "" && properName(key) != key {
			t.Errorf("%s has %q", b.Setting(), key)
		}
	}
}

func TestAStoredChordIsReadAsPeopleWriteIt(t *testing.T) {
	for text, want := range map[string]string{
		"f20": "F20", "ctrl + shift + numpad1": "Ctrl+Shift+Num 1", "Shift+ALT+f20": "Alt+Shift+F20", "": "–",
	} {
		if k, err := New(map[string]string{"stop": text}); err != nil || k.Name("stop") != want {
			t.Errorf("%q is %q, with %v; want %q", text, k.Name("stop"), err, want)
		}
	}
	for _, text := range []string{"Banana", "Ctrl+", "+", "A+B", "Ctrl+W", "Shift", "Escape", "Alt+F4"} {
		if k, err := New(map[string]string{"stop": text}); err == nil || k.Name("stop") != "S" {
			t.Errorf("%q is %q, with %v", text, k.Name("stop"), err)
		}
	}
}
