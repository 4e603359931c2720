//go:build !js

package online

import (
	"flag"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

// Everything here is real, on loopback: the HTTP server, the WebSockets, WebRTC.

// TestMain runs more tests at once than a small machine has processors, since they mostly wait.
func TestMain(m *testing.M) {
	if err := flag.Set("test.parallel", "4"); err != nil {
		panic(err)
	}
	m.Run()
}

// flatMap has two starts, or four if those are too few. It costs a peer next to nothing to load.
func flatMap(seats int) *grid.Map {
	m := grid.New(96, 96)
	for i := range int32(seats + seats%2) {
		m.Starts = append(m.Starts, grid.Cell{X: 12 + 70*(i%2), Y: 12 + 70*(i/2)}.Centre())
	}
	return m
}

func config(seats int) HostConfig {
	return HostConfig{
		Player: Player{Name: "Ann", Listen: "127.0.0.1:0"},
		Setup:  setup.Match{Rules: assets.Rules(), Map: flatMap(seats), Seed: 5},
	}
}

func host(t *testing.T, c HostConfig) *Session {
	s, err := Host(c)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func join(t *testing.T, host *Session, p Player) *Session {
	s := Join(host.View().Addresses[0], p)
	t.Cleanup(s.Close)
	return s
}

func await(t *testing.T, s *Session, what string, holds func(View) bool) View {
	t.Helper()
	for timeout := time.After(time.Minute); !holds(s.View()); {
		select {
		case <-s.Changed():
		case <-timeout:
			t.Fatalf("waited in vain for %s: %+v", what, s.View())
		}
	}
	return s.View()
}

func awaitPhase(t *testing.T, s *Session, phase Phase) View {
	t.Helper()
	v := await(t, s, "a phase", func(v View) bool { return v.Phase >= phase })
	if v.Phase != phase {
		t.Fatalf("got phase %d (%v), want %d", v.Phase, v.Err, phase)
	}
	return v
}

func requireError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(lang.Error(err), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestBotsPlayTheHostsOwnRulesToEqualChecksums(t *testing.T) {
	t.Parallel()
	c := config(4)
	c.Bot = ai.Normal
	c.Setup.MaxTicks, c.Setup.Speed = 200, 2000
	c.Setup.Seats = []setup.Seat{{Team: 0}, {Team: 1}, {Team: 1, Computer: true, Level: ai.Hard}, {Team: 0}}
	c.Setup.Rules.Units[0].Health = 1234
	h := host(t, c)
	sessions := []*Session{h, join(t, h, Player{Bot: ai.Easy}), join(t, h, Player{Bot: ai.Hard})}

	want := client.Await(awaitPhase(t, h, Started).Match)
	for _, s := range sessions {
		v := awaitPhase(t, s, Started)
		got := client.Await(v.Match)
		if got.Ticks != 200 || got.Checksum != want.Checksum || v.Match.Status().Phase != client.Over {
			t.Errorf("seat %d ended with %+v and %+v, the host with %+v", v.Self, got, v.Match.Status(), want)
		}
		if v.Rules.Units[0].Health != 1234 {
			t.Errorf("seat %d played by other rules", v.Self)
		}
	}
}

func TestPeopleSetUpAMatchThatOutlivesItsHost(t *testing.T) {
	h := host(t, config(2))
	bo := join(t, h, Player{Name: "Bo"})
	awaitPhase(t, bo, InLobby)
	h.SetMap(flatMap(4))
	// New seats take the lowest free teams, so Bo keeps its team until they exist.
	await(t, h, "the new seats", func(v View) bool { return len(v.Seats) == 4 })
	h.Change(lobby.Change{Seat: 3, Aspect: lobby.Level, To: int32(ai.Easy)})
	bo.Change(lobby.Change{Seat: 1, Aspect: lobby.Team, To: 5})
	bo.Change(lobby.Change{Seat: 1, Aspect: lobby.Colour, To: 6})
	await(t, bo, "the changes", func(v View) bool {
		return len(v.Map.Starts) == 4 && len(v.Seats) == 4 && v.Seats[3].Computer && v.Seats[1].Colour == 6
	})
	h.Start()
	await(t, h, "a refusal", func(v View) bool { return lang.Message(v.Problem) == "Bo is not ready" })
	bo.Start()
	await(t, bo, "a refusal", func(v View) bool { return v.Problem.Code == lobby.ErrHostOnly })

	bo.SetReady(true)
	await(t, h, "Bo", func(v View) bool { return v.Obstacle() == nil })
	h.Start()
	game := awaitPhase(t, bo, Started).Match
	game.Send(client.Loaded{})
	want := []setup.Seat{
		{Name: "Ann"}, {Name: "Bo", Team: 5, Colour: 6}, {Team: 3, Colour: 3, Computer: true, Level: ai.Easy},
	}
	want[0].Key, want[1].Key = h.View().Seats[0].Key, bo.View().Seats[1].Key
	if !slices.Equal(bo.View().Config.Setup.Seats, want) || want[0].Key == want[1].Key {
		t.Errorf("the seats are %+v", bo.View().Config.Setup.Seats)
	}
	requireRefusal(t, h, Player{}, lobby.ErrStarted)

	h.Close()
	for target := game.Status().Tick + 5; game.Status().Tick < target; time.Sleep(10 * time.Millisecond) {
		if s := game.Status(); s.Phase > client.Playing || s.WaitingFor > 30*time.Second {
			t.Fatalf("without the host: %+v", s)
		}
	}
	if left := game.Status().Left; !slices.Equal(left, []order.Seat{0}) {
		t.Errorf("those who left are %v", left)
	}
}

func TestALeavingGuestFreesASeatInAFullLobby(t *testing.T) {
	h := host(t, config(2))
	bo := join(t, h, Player{Name: "Bo"})
	awaitPhase(t, bo, InLobby)
	requireRefusal(t, h, Player{}, lobby.ErrFull)
	bo.Close()
	await(t, h, "an open seat", func(v View) bool { return !v.Full() })

	cy := join(t, h, Player{Name: "Cy"})
	awaitPhase(t, cy, InLobby)
	h.Close()
	requireFailure(t, cy, lobby.ErrClosed)
	requireError(t, awaitPhase(t, join(t, h, Player{}), Failed).Err, "no game at 127.0.0.1")
}

func TestACallerWhoIsHungUpOnIsNotToldThatTheLobbyClosed(t *testing.T) {
	mute, err := listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(mute.close)
	caller := Join(mute.addresses()[0], Player{})
	t.Cleanup(caller.Close)
	<-mute.conn().Events() // its offer
	mute.conn().Close()
	requireFailure(t, caller, errNotLetIn)
}

func TestABusyPortIsNamedAndFreedByClosing(t *testing.T) {
	c := config(2)
	first := host(t, c)
	c.Listen = first.View().Addresses[0]
	_, err := Host(c)
	requireError(t, err, "is already in use")
	first.Close()
	host(t, c)

	c.Listen = "127.0.0.1:99999"
	_, err = Host(c)
	requireError(t, err, "invalid port")
}

func TestDamagedContentIsRefused(t *testing.T) {
	_, err := decodeSetup([]byte("no set-up"))
	requireError(t, err, "the host's map and rules are unusable")
}

func TestAHostIsToldOfASavedWorldThatIsTooLargeToOffer(t *testing.T) {
	s := config(2).Setup
	s.World = make([]byte, lobby.MaxContent) // which would compress to almost nothing
	requireError(t, offer(lobby.NewRoom("1"), s), "the limit is")
}
