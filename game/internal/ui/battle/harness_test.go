package battle

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// user plays matches, with no menus around them.
type user struct {
	*apptest.User
	app.Router // of which the tests need only Title and Play
}

// blank stands in for the title.
type blank struct{}

func (blank) Update(*app.App)        {}
func (blank) Scenery() *app.Viewport { return nil }
func (blank) Leave(*app.App)         {}

func newUser(t *testing.T) *user {
	u := &user{User: apptest.New(t, launch.Options{})}
	u.Go = u
	u.Title()
	t.Cleanup(u.End)
	return u
}

func (u *user) Title() { u.Show(blank{}) }

func (u *user) Play(config client.Config) { u.play(Plan{Config: config}) }

func (u *user) play(p Plan) {
	b := New(u.App, p)
	u.Show(b)
}

func (u *user) battle() *Battle {
	u.T.Helper()
	u.Control("Minimap")
	b, _ := u.Scene().(*Battle)
	return b
}

func inMatch(t *testing.T, config client.Config) (*user, *Battle) {
	u := newUser(t)
	u.Play(config)
	return u, u.battle()
}

func inSkirmish(t *testing.T) (*user, *Battle) { return inMatch(t, apptest.Duel()) }

// inTeams has no hints, and has begun.
func inTeams(t *testing.T) (*user, *Battle) {
	u, b := inMatch(t, apptest.Teams(t))
	u.Settings.Hints = false
	u.Step()
	u.Await("the first turn", b.mayTalk)
	return u, b
}

func areKinds(orders []view.Order, kinds []order.Kind) bool {
	return slices.EqualFunc(orders, kinds, func(o view.Order, k order.Kind) bool { return o.Kind == k })
}
