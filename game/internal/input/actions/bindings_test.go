package actions

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func load(t *testing.T, stored map[string]string) Bindings {
	t.Helper()
	all, err := Load(stored, func(k Key) Key { return k })
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func (all Bindings) does(text string, place Place) Action {
	chord, _ := ParseChord(text)
	if row := all.Find(chord, place); row != nil {
		return row.Action
	}
	return ""
}

func TestEachActionHasANameAndAUsualKeyOfItsOwn(t *testing.T) {
	all := Usual()
	for i, b := range all {
		if all.Rival(i) >= 0 || b.Chord.Reserved() || !b.Second && b.Chord.Key == "" {
			t.Errorf("%s has %q", b.Setting(), b.Chord)
		}
		if slices.IndexFunc(all, func(o Binding) bool { return o.Setting() == b.Setting() }) != i {
			t.Errorf("%s is there twice", b.Setting())
		}
		if b.Chord.Key != "" && b.Manner == Reversible && all.does("Alt+"+b.Chord.String(), b.Place) != b.Action {
			t.Errorf("Alt does not undo %s", b.Action)
		}
	}
}

func TestAChordFindsItsActionWithTheModifiersThatMayComeAlong(t *testing.T) {
	all := load(t, map[string]string{"pan_left": "A", "attack_move": "F20", "group_1": "Numpad1", "stop": ""})
	for chord, want := range map[string]Action{
		"A": PanLeft, "Shift+A": PanLeft, "Control+Shift+A": WholeArmy, "ArrowLeft": "",
		"F20": "attack_move", "Shift+F20": "attack_move", "Alt+F20": "", "S": "",
		"Numpad1": Group.At(1), "Digit1": "", "Control+Digit1": StoreGroup.At(1), "Alt+Shift+Digit1": StoreGroup.At(1),
		"Alt+Shift+W": BuildTile.At(2), "Control+W": "", "Alt+Tab": "", "Control+ArrowUp": PanUp, "Space": LastAlert,
	} {
		if got := all.does(chord, InMatch); got != want {
			t.Errorf("%s does %q, want %q", chord, got, want)
		}
	}
	if space, a := all.does("Space", InViewer), all.does("A", InViewer); space != Play || a != PanLeft {
		t.Errorf("in the viewer, Space does %q and A %q", space, a)
	}
}

func TestTheFirstReleasesNamesInTheSettingsStay(t *testing.T) {
	const names = `move attack_move patrol attack guard repair reclaim stop hold_fire pause_work repeat cancel
		self_destruct upgrade build_tile_1 build_tile_13 next_build_page commander idle_engineer idle_factory whole_army
		pan_up pan_left pan_down pan_right last_alert pause slower faster quick_save quick_load network ping players timings`
	for name := range strings.FieldsSeq(names) {
		if got := load(t, map[string]string{name: "F20"}).does("F20", InMatch); string(got) != name {
			t.Errorf("keys.%s binds %q", name, got)
		}
	}
}

func TestAKeyThatThePlayerChoseGoesBeforeADefault(t *testing.T) {
	all := load(t, map[string]string{"pan_up": "I", "pan_down": "Home"})
	if got := all.does("I", InMatch); got != PanUp || all.Working("set_target", InMatch) != (Chord{}) {
		t.Errorf("the key does %q, and the action that had it has %q", got, all.Working("set_target", InMatch))
	}
	if got := all.Working(Commander, InMatch).String(); got != "Control+C" {
		t.Errorf("the commander is left with %q", got)
	}
}

func TestAnyBindingsComeBackFromTheSettings(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	flip := func() bool { return random.IntN(2) == 0 }
	var stored map[string]string
	for range 100 {
		all := Usual()
		for range 10 {
			chord := Chord{[]Key{"A", "Digit1", "F20", "Comma"}[random.IntN(4)], flip(), flip(), flip()}
			all[random.IntN(len(all))].Chord = []Chord{chord, {}}[random.IntN(2)]
		}
		stored = all.Into(stored)
		if !slices.Equal(load(t, stored), all) {
			t.Fatalf("the settings %v give other bindings", stored)
		}
	}
}
