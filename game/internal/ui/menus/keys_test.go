package menus

import (
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/sim/msg"
)

func TestAKeyIsReboundWithItsConflictShownAndWorksAfterARestart(t *testing.T) {
	dir := t.TempDir()
	u := newUser(t, launch.Options{DataDir: dir})
	u.Click("Settings", "Keys")
	u.CheckLayout("the keys")
	u.Click("Game", "Pause")
	u.Strike("ControlLeft", "Control+W")
	u.Read("has a use that cannot be changed")
	u.Press(ebiten.KeyJ)
	u.Read("Pause and Repair share J.")
	u.Click("Orders", "Repair")
	u.Strike("Control+Alt+Comma")
	if u.Shows("share") {
		t.Errorf("the conflict still shows in %q", u.UI.Texts())
	}
	u.Click("Back", "Done")

	u = newUser(t, launch.Options{DataDir: dir, Map: apptest.Meadow()})
	u.Click("Start")
	b := u.battle()
	u.Press(ebiten.KeyJ)
	u.Await("the pause", func() bool { return b.Status().Paused })
	if got := u.Keys.Name("repair"); got != "Ctrl+Alt+," {
		t.Errorf("the tile of Repair says %s", got)
	}
	u.Click("Menu", "Settings", "Keys", "Usual keys", "Back", "Done")
	if got := newUser(t, launch.Options{DataDir: dir}).Keys.Bindings(); !slices.Equal(got, actions.Usual()) {
		t.Errorf("after a reset the keys are %v", got)
	}
}

func TestAStoredKeyThatIsNoneIsNamed(t *testing.T) {
	u := withSettings(t, "[Keys]\nSTOP = 'Banana'\nmove = 'o'")
	u.Read(`keys.stop is "Banana"`)
	if u.Keys.Name("stop") != "S" || u.Keys.Name("move") != "O" {
		t.Errorf("got %v", u.Keys.Bindings())
	}
}

func TestEveryActionHasARowInTheDialogOfKeys(t *testing.T) {
	u := newUser(t, launch.Options{DataDir: t.TempDir()})
	u.Width, u.Height = 1024, 600
	u.Click("Settings", "Keys")
	for _, section := range actions.Sections() {
		u.Click(lang.Text(msg.Code(section)))
		u.CheckLayout(string(section))
		for _, row := range actions.All {
			if row.Section == section && u.Control(row.Label()).Rect.H < 24 {
				t.Errorf("the page %s is too full for %s", section, row.Action)
			}
		}
	}
}

func TestAGroupIsStoredAndRecalledWithThePlayersOwnKeys(t *testing.T) {
	u := newUser(t, launch.Options{DataDir: t.TempDir(), Map: apptest.Meadow()})
	u.Click("Back", "Settings", "Keys", "Groups", "Group 1")
	u.Strike("Numpad1")
	u.Click("Store group 1")
	u.Strike("Shift+Numpad1")
	u.Click("Store group 1, second key", "No key", "Back", "Done", "Skirmish", "Start")
	b := u.battle()
	u.Strike("Control+Digit1", "Alt+Digit1")
	if len(b.Control.Group(1)) > 0 {
		t.Error("the usual keys still store the group")
	}
	u.Strike("Shift+Numpad1")
	b.Control.Deselect()
	u.Strike("Digit1")
	usual := len(b.Control.Selection())
	u.Strike("Numpad1")
	if own := len(b.Control.Selection()); usual != 0 || own != 1 {
		t.Errorf("the usual key selects %d, and the player's own %d", usual, own)
	}
}
