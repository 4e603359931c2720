package game

import (
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/internal/widget"
)

func TestTheUsualKeysAreDistinctAndCanBeBound(t *testing.T) {
	all := usualBindings()
	for i, b := range all {
		if all.rival(i) >= 0 || reserved(b.key) {
			t.Errorf("%s has %v", b.label, b.key)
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

func TestAKeyIsReboundWithItsConflictShownAndWorksAfterARestart(t *testing.T) {
	dir := t.TempDir()
	u := newUser(t, cli.Launch{DataDir: dir})
	u.click("Settings", "Keys")
	u.checkLayout("the keys")
	u.click("Pause")
	u.press(ebiten.KeyDigit1)
	u.read("has a use that cannot be changed")
	u.press(ebiten.KeyS)
	u.read("Stop and Pause share S.")
	u.click("Stop")
	u.press(ebiten.KeyO)
	if u.shows("share") {
		t.Error("the conflict still shows")
	}
	u.click("Back", "Done")

	u = newUser(t, cli.Launch{DataDir: dir, Map: meadow()})
	u.click("Start")
	b := u.battle()
	u.press(ebiten.KeyS)
	u.await("the pause", func() bool { return b.status.Paused })
	if got := u.keyName(control.Key("S")); got != "O" {
		t.Errorf("the tile of Stop says %s", got)
	}
	u.click("Menu", "Settings", "Keys", "Usual keys", "Back", "Done")
	if got := newUser(t, cli.Launch{DataDir: dir}).bindings; !slices.Equal(got, usualBindings()) {
		t.Errorf("after a reset the keys are %v", got)
	}
}

func TestAStoredKeyThatIsNoneIsNamed(t *testing.T) {
	u := withSettings(t, "[Keys]\nSTOP = 'Banana'\nmove = 'o'")
	u.read(`keys.stop is "Banana"`)
	if u.bindings.keyFor(ebiten.KeyS) != ebiten.KeyS || u.bindings.keyFor(ebiten.KeyM) != ebiten.KeyO {
		t.Errorf("got %v", u.bindings)
	}
}

func TestOneKeyOfAFrenchKeyboardRelabelsTheTilesWhereTheSystemDoesNot(t *testing.T) {
	u, _ := inSkirmish(t)
	u.in.Taught = widget.KeyLetter{Key: ebiten.KeyW, Letter: 'z'}
	u.step()
	for _, tile := range []string{"A Extractor", "Z Generator", "Q Advance", ", Move", "S Stop"} {
		if !u.shows(tile) {
			t.Errorf("want %q in %q", tile, u.ui.Texts())
		}
	}
}
