package game

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/order"
)

// listed is a network with those games on it.
type listed []online.Listing

func (l listed) Games() []online.Listing { return l }
func (l listed) Close()                  {}

func (l listed) launch() cli.Launch {
	return cli.Launch{Find: func(online.Player) online.Finder { return l }}
}

// botHost opens a lobby for two on loopback, and returns its address.
func botHost(t *testing.T) string {
	s, err := online.Host(online.HostConfig{
		Player: online.Player{Name: "Ann", Bot: ai.Easy, Listen: "127.0.0.1:0"},
		Setup:  match.Setup{Rules: assets.Rules(), Map: meadow()},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s.View().Addresses[0]
}

func TestAListedGameIsJoinedSteppedOutOfRejoinedAndWatched(t *testing.T) {
	address := botHost(t)
	others := listed{{Address: "a", Version: "protocol 0"}, {Address: "b", Playable: true}, {Address: "c"}, {Address: "d"}, {Address: "e"}}
	u := newUser(t, append(others, online.Listing{Name: "Ann", Map: "Meadow", Address: address, Players: 1, Seats: 2, Playable: true}).launch())
	u.click("Join")
	u.read("Other version")
	u.checkLayout("the list of games")
	u.click("More games", "game at "+address, "Ready")
	first := u.battle()
	u.await("play", func() bool { return first.status.Tick > 3 })

	u.click("Menu", "Leave the match", "Step out")
	u.read("Player on Meadow")
	u.checkLayout("the offer to rejoin")
	u.click("Rejoin")
	u.read("You are back in the match")

	watcher := newUser(t, listed{{Address: address, Running: true, Playable: true}}.launch())
	watcher.click("Join", "game at "+address)
	watcher.read("You are watching")
	u.read("1 watching")
	u.press(ebiten.KeyF3)
	u.read("Direct")
	u.checkLayout("the network panel")

	u.click("Menu", "Leave the match", "Leave")
	u.await("the title", func() bool { return u.scene.(*title).rejoin.asked })
	if u.shows("Rejoin") {
		t.Error("a match that was given up is offered")
	}
}

// staged shows a battle's network part under a status of the test's making.
type staged struct{ *battle }

func (s staged) update(a *app) {
	s.showHUD(a)
	s.showDialogs(a)
}

func TestEveryStateOfABadNetworkIsToldAndFits(t *testing.T) {
	u := newUser(t, listed{{Address: botHost(t), Seats: 2, Playable: true}}.launch())
	u.click("Join", "game at "+u.launch.Find(online.Player{}).Games()[0].Address, "Ready")
	b := u.battle()
	u.scene = staged{b}
	show := func(text string, p match.Presence, waiting ...order.Seat) {
		t.Helper()
		b.status = match.Status{Phase: match.Playing, Speed: match.NormalSpeed, Presence: p, Waiting: waiting, WaitingFor: 12 * time.Second}
		u.read(text)
		u.checkLayout(text)
	}
	three := make([]match.Peer, 3)
	show("Waiting for Ann A computer takes over in 7 s", match.Presence{DropIn: 6500 * time.Millisecond, Peers: three}, 0)
	u.control("Wait 30 s")
	show("You have voted to wait", match.Presence{DropIn: 30 * time.Second, Patient: []order.Seat{1}, Peers: three}, 0)
	show("within 3 s, you choose", match.Presence{DropIn: 3 * time.Second, Peers: three[:2]}, 0)
	show("Nothing has been heard of Ann for 12 s", match.Presence{Stranded: true}, 0)
	u.click("Wait")
	show("Too few are left", match.Presence{Stranded: true}, 0)
	u.click("Choices")
	show("Chosen by Player", match.Presence{Stranded: true, Continuing: []order.Seat{1}}, 0)
	show("40% Catching up", match.Presence{Joining: &match.Joining{Stage: match.Simulating, Way: match.ByReplay, Progress: 0.4}})

	b.networkPanel = true
	ann := match.Peer{RoundTrip: 1234 * time.Millisecond, Loss: 100, Delay: time.Second, TickCost: 125 * time.Millisecond, Relayed: true, Via: 1}
	show("Via Player ×0.8 1000 ms 100% 1234 ms Ann", match.Presence{Peers: []match.Peer{ann}})
	show("Slowed by Ann", match.Presence{Peers: []match.Peer{ann}, Slowest: []order.Seat{0}})
	show("Silent for 100 s", match.Presence{Peers: []match.Peer{{Silent: 100 * time.Second}}})
}
