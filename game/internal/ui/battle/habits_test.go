package battle

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
)

func TestAHabitIsTaughtWithThePlayersKeyAndStaysKnown(t *testing.T) {
	dir := t.TempDir()
	u := withBlueprints(t, dir, nil)
	u.Settings.Hints, u.Settings.Newcomer = true, false
	u.Keys.Bind(u.Keys.Bindings().Index(actions.AllIdleEngineers), actions.Chord{Key: "F20"})
	c := apptest.Duel()
	apptest.Stage(t, &c.Setup, func(w apptest.World) {
		for i := range int32(4) {
			w.Put(0, "engineer", corner(10+2*i, 20))
		}
	})
	u.Play(c)
	u.Read("F20 selects them all")
	u.CheckLayout("the hint")
	u.TakeUp(apptest.Slates()[0])
	u.Read("Hold their tile")
	u.Touch("Got it")
	_, stored, err := store.Open(dir)
	if u.Shows("Hold their tile") || err != nil || !stored.Hints || !slices.Contains(stored.Habits, "idle_engineers") {
		t.Errorf("the settings are %+v, with %v, and the screen says %q", stored, err, u.UI.Texts())
	}
}
