package menus

import (
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/input/keymap"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
)

func TestAKeyIsReboundWithItsConflictShownAndWorksAfterARestart(t *testing.T) {
	dir := t.TempDir()
	u := newUser(t, launch.Options{DataDir: dir})
	u.Click("Settings", "Keys")
	u.CheckLayout("the keys")
	u.Click("Pause")
	u.Press(ebiten.KeyDigit1)
	u.Read("has a use that cannot be changed")
	u.Press(ebiten.KeyS)
	u.Read("Stop and Pause share S.")
	u.Click("Stop")
	u.Press(ebiten.KeyBracketLeft)
	if u.Shows("share") {
		t.Error("the conflict still shows")
	}
	u.Click("Back", "Done")

	u = newUser(t, launch.Options{DataDir: dir, Map: apptest.Meadow()})
	u.Click("Start")
	b := u.battle()
	u.Press(ebiten.KeyS)
	u.Await("the pause", func() bool { return b.Status().Paused })
	if got := u.Keys.Name(control.Key("S")); got != "[" {
		t.Errorf("the tile of Stop says %s", got)
	}
	u.Click("Menu", "Settings", "Keys", "Usual keys", "Back", "Done")
	if got := newUser(t, launch.Options{DataDir: dir}).Keys.Bindings; !slices.Equal(got, keymap.Usual()) {
		t.Errorf("after a reset the keys are %v", got)
	}
}

func TestAStoredKeyThatIsNoneIsNamed(t *testing.T) {
	u := withSettings(t, "[Keys]\nSTOP = 'Banana'\nmove = 'o'")
	u.Read(`keys.stop is "Banana"`)
	if u.Keys.Bindings.KeyFor(ebiten.KeyS) != ebiten.KeyS || u.Keys.Bindings.KeyFor(ebiten.KeyM) != ebiten.KeyO {
		t.Errorf("got %v", u.Keys.Bindings)
	}
}
