package menus

import (
	"testing"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/game/internal/ui/battle"
)

// user has the whole game before them.
type user struct {
	*apptest.User
	*Menus
}

func newUser(t *testing.T, opts launch.Options) *user {
	t.Helper()
	u := apptest.New(t, opts)
	m, err := Open(u.App)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.End)
	u.Step()
	return &user{u, m}
}

func (u *user) battle() *battle.Battle {
	u.T.Helper()
	u.Control("Minimap")
	b, _ := u.Scene().(*battle.Battle)
	return b
}

// inTeams has no hints, and has begun.
func inTeams(t *testing.T) (*user, *battle.Battle) {
	u := newUser(t, launch.Options{})
	u.Settings.Hints = false
	u.Play(apptest.Teams(t))
	b := u.battle()
	u.Await("the first turn", func() bool { return b.Status().Phase == client.Playing })
	return u, b
}
