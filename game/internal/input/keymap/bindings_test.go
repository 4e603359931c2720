package keymap

import (
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestTheUsualKeysAreDistinctAndCanBeBound(t *testing.T) {
	all := Usual()
	for i, b := range all {
		if all.Rival(i) >= 0 || Reserved(b.Key) {
			t.Errorf("%s has %v", b.Label, b.Key)
		}
	}
}

func TestThePlayersKeysBecomeTheUsualOnes(t *testing.T) {
	all, err := bindingsFrom(map[string]string{"pan_left": "a", "attack_move": "O"})
	if err != nil {
		t.Fatal(err)
	}
	pressed := []ebiten.Key{ebiten.KeyA, ebiten.KeyArrowLeft, ebiten.KeyDigit1, ebiten.KeyS, ebiten.KeyO}
	if got := all.translate(slices.Clone(pressed), false); !slices.Equal(got, []ebiten.Key{ebiten.KeyArrowLeft, ebiten.KeyDigit1, ebiten.KeyS, ebiten.KeyA}) {
		t.Errorf("got %v", got)
	}
	if got := all.translate(pressed, true); !slices.Equal(got, []ebiten.Key{ebiten.KeyA, ebiten.KeyDigit1, ebiten.KeyS}) {
		t.Errorf("with Ctrl, got %v", got)
	}
}
