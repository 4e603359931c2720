package menus

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/sim/ai"
)

// listed is a network with those games on it.
type listed []online.Listing

func (l listed) Games() []online.Listing { return l }

func (l listed) Close() {}

func (l listed) launch() launch.Options {
	return launch.Options{Find: func(online.Player) online.Finder { return l }}
}

// botHost opens a lobby for two on loopback, and returns its address.
func botHost(t *testing.T) string {
	s, err := online.Host(online.HostConfig{
		Player: online.Player{Name: "Ann", Bot: ai.Easy, Listen: "127.0.0.1:0"},
		Setup:  setup.Match{Rules: assets.Rules(), Map: apptest.Meadow()},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s.View().Addresses[0]
}

func TestAListedGameIsJoinedSteppedOutOfRejoinedAndWatched(t *testing.T) {
	address := botHost(t)
	games := listed{
		{Address: "a", Version: "protocol 0"}, {Address: "b", Playable: true},
		{Address: "c"}, {Address: "d"}, {Address: "e"},
		{Name: "Ann", Map: "Meadow", Address: address, Players: 1, Seats: 2, Playable: true},
	}
	u := newUser(t, games.launch())
	u.Click("Join")
	u.Read("Other version")
	u.CheckLayout("the list of games")
	u.Click("More games", "game at "+address, "Ready")
	first := u.battle()
	u.Await("play", func() bool { return first.Status().Tick > 3 })

	u.Click("Menu", "Leave the match", "Step out")
	u.Read("Player on Meadow")
	u.CheckLayout("the offer to rejoin")
	u.Click("Rejoin")
	u.Read("You are back in the match")

	watcher := newUser(t, listed{{Address: address, Running: true, Playable: true}}.launch())
	watcher.Click("Join", "game at "+address)
	watcher.Read("Waiting for a player to let you in")
	u.Click("Let in")
	watcher.Read("You are let in, and will watch 2 minutes behind")
	u.Read("1 watching")
	u.Press(ebiten.KeyF3)
	u.Read("Direct")
	u.CheckLayout("the network panel")

	u.Click("Menu", "Leave the match", "Leave")
	u.Await("the title", func() bool { return u.Scene().(*title).asked })
	if u.Shows("Rejoin") {
		t.Error("a match that was given up is offered")
	}
}
