//go:build !js

package online

import (
	"testing"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/ai"
)

func TestAllReturnToTheSameLobbyForARematch(t *testing.T) {
	t.Parallel()
	t.Run("on a LAN", func(t *testing.T) { playTwice(t, config(4)) })
	t.Run("through a server", func(t *testing.T) { playTwice(t, configThrough(startServer(t, "127.0.0.1:0"), 4)) })
}

func playTwice(t *testing.T, c HostConfig) {
	c.Password = "first"
	c.Setup.MaxTicks, c.Setup.Speed = 30, 1000
	h := host(t, c)
	awaitPhase(t, h, InLobby)
	// The two swap parts, and are never told the second password.
	player := join(t, h, Player{Name: "Ann", Password: "first", Spectate: true})
	awaitPhase(t, player, InLobby)
	watcher := join(t, h, Player{Name: "Cy", Password: "first"})
	awaitPhase(t, watcher, InLobby)
	h.SetPassword("second")
	h.SetOptions(Options{UnitLimit: 250})
	h.Change(lobby.Change{Seat: 0, Aspect: lobby.Start, To: 3})
	player.TakeSeat(2)
	watcher.Watch()
	before := await(t, h, "the swap", func(v View) bool {
		return v.Seats[2].Name == "Ann 2" && v.Seats[1].Kind() == lobby.Open && v.Seats[0].Start == 3
	})

	all, seeds := []*Session{h, watcher, player}, map[uint64]bool{}
	for range 2 {
		startWith(t, all[0], all[2])
		load(t, all[1])
		want := client.Await(all[0].View().Match)
		for i, s := range all {
			game := s.View().Match
			setup := s.View().Config.Setup
			got := client.Await(game)
			if got.Checksum != want.Checksum || setup.UnitLimit != 250 || setup.Map.Starts[0] != before.Map.Starts[3] {
				t.Fatalf("peer %d ended with %+v, the host with %+v", i, got, want)
			}
			next, err := s.Rematch(nil, nil)
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(next.Close)
			all[i] = next
			seeds[setup.Seed] = true
		}
		v := await(t, all[0], "everyone", func(v View) bool { return len(v.Attendees()) == 3 })
		if v.Addresses[0] != before.Addresses[0] || v.Seats[2].Name != "Ann 2" || v.Spectators[0].Name != "Cy" ||
			!v.Access.Locked() || len(v.Seats) != 4 {
			t.Fatalf("the lobby has become %+v", v)
		}
	}
	if len(seeds) != 2 {
		t.Errorf("the seeds were %v", seeds)
	}
}

func TestAHostWhoHasRejoinedOpensTheLobbyAgain(t *testing.T) {
	t.Parallel()
	dir, c := t.TempDir(), config(2)
	c.Player, c.Setup.MaxTicks = bot(t, "Ann", dir), 600
	c.Listen, c.Password = "127.0.0.1:0", "sesame"
	h := host(t, c)
	bo := join(t, h, Player{Name: "Bo", Bot: ai.Easy, Password: c.Password})
	awaitStatus(t, h, "play", playing)
	stepOut(h)
	h = join(t, bo, bot(t, "Ann", dir))
	awaitStatus(t, h, "the return", func(s client.Status) bool {
		return s.JoinedBy != 0 && !s.Joining.Active && len(s.Away) == 0
	})
	bo.View().Match.Send(client.SetSpeed(setup.MaxSpeed))
	<-h.View().Match.Done()

	next, err := h.Rematch(nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(next.Close)
	if v := awaitPhase(t, next, InLobby); !v.Hosting || !v.Access.Locked() || v.Seats[1].Former != "Bo" {
		t.Errorf("got %+v", v)
	}
}
