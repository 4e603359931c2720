package keymap

import (
	"slices"
	"strings"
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
	got := all.translate(slices.Clone(pressed), false)
	if !slices.Equal(got, []ebiten.Key{ebiten.KeyArrowLeft, ebiten.KeyDigit1, ebiten.KeyS, ebiten.KeyA}) {
		t.Errorf("got %v", got)
	}
	if got := all.translate(pressed, true); !slices.Equal(got, []ebiten.Key{ebiten.KeyA, ebiten.KeyDigit1, ebiten.KeyS}) {
		t.Errorf("with Ctrl, got %v", got)
	}
}

func TestTheFirstReleasesNamesInTheSettingsStay(t *testing.T) {
	const names = `move attack_move patrol attack guard repair reclaim stop hold_fire pause_work repeat cancel
		self_destruct upgrade build_tile_1 build_tile_13 next_build_page commander idle_engineer idle_factory whole_army
		pan_up pan_left pan_down pan_right last_alert pause slower faster quick_save quick_load network ping players timings`
	for name := range strings.FieldsSeq(names) {
		all, _ := bindingsFrom(map[string]string{name: "F20"})
		if !slices.ContainsFunc(all, func(b Binding) bool { return b.Key == ebiten.KeyF20 }) {
			t.Errorf("keys.%s binds nothing", name)
		}
	}
}

func TestAKeyThatThePlayerChoseGoesBeforeADefault(t *testing.T) {
	k, err := New(map[string]string{"pan_up": "I"})
	if err != nil {
		t.Fatal(err)
	}
	got := k.Bindings.translate([]ebiten.Key{ebiten.KeyI}, false)
	if !slices.Equal(got, []ebiten.Key{ebiten.KeyArrowUp}) || k.Name("I") != "–" {
		t.Errorf("the key means %v, and the tile that had it shows %q", got, k.Name("I"))
	}
}
