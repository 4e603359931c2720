//go:build !js

package online

import (
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/server"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
)

func startServer(t *testing.T, address string) *server.Server {
	server, err := server.Start(server.Config{Listen: address})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server
}

func configThrough(server *server.Server, seats int) HostConfig {
	c := config(seats)
	c.Through, c.Server = true, server.URL()
	return c
}

func TestARoomOutlivesItsHostAndItsServer(t *testing.T) {
	t.Parallel()
	server, dir := startServer(t, "127.0.0.1:0"), t.TempDir()
	player := func(name string) Player {
		p := bot(t, name, dir)
		p.Server = server.URL()
		return p
	}
	c := configThrough(server, 3)
	c.Watching = openToAll
	c.Player, c.Setup.Seats = player("Ann"), []setup.Seat{{Team: 0}, {Team: 1}, {Team: 2}}
	ann := host(t, c)
	room := awaitPhase(t, ann, InLobby)
	bo := join(t, ann, player("Bo"))
	awaitPhase(t, bo, InLobby)
	cy := Join(strings.ToLower(room.Code), player("Cy"))
	t.Cleanup(cy.Close)
	for _, s := range []*Session{ann, bo, cy} {
		awaitStatus(t, s, "play", playing)
		if v := s.View(); v.Link != server.URL()+room.Code || v.Code != room.Code {
			t.Errorf("seat %d shows %q and %q", v.Self, v.Link, v.Code)
		}
	}

	stepOut(ann)
	server.Close()
	awaitStatus(t, bo, "Ann to be away", func(s client.Status) bool { return len(s.Away) == 1 })
	tick := bo.View().Match.Status().Tick
	awaitStatus(t, cy, "play without the server", func(s client.Status) bool { return s.Tick > tick+10 })

	server = startServer(t, server.TURN().String())
	eventually(t, "both endpoints", func() bool { return server.Health().Rooms == 1 && server.Health().Peers >= 2 })
	watcher := join(t, ann, Player{Spectate: true, Bot: ai.Easy})
	awaitStatus(t, watcher, "the spectator", func(s client.Status) bool { return !s.Joining.Active && s.Tick > tick })
	back := Rejoin(ticketOf(player(""), "Ann"), player(""))
	t.Cleanup(back.Close)
	awaitStatus(t, back, "the seat", caughtUp)
	awaitLinks(t, back, wire.SetOf(1, 2))

	// She has been given the room's key again, and keeps it open alone.
	stepOut(bo)
	stepOut(cy)
	if v := awaitPhase(t, join(t, ann, player("Cy")), Started); v.Self != 2 {
		t.Errorf("Cy came back to seat %d", v.Self)
	}
}

func TestALobbyOutlivesItsServerButNotItsHost(t *testing.T) {
	t.Parallel()
	server := startServer(t, "127.0.0.1:0")
	c := configThrough(server, 4)
	ann := host(t, c)
	room := awaitPhase(t, ann, InLobby)
	bo := join(t, ann, Player{Name: "Bo"})
	awaitPhase(t, bo, InLobby)

	server.Close()
	for _, s := range []*Session{ann, bo} {
		await(t, s, "the server's absence", func(v View) bool { return v.ServerDown })
	}
	startServer(t, server.TURN().String())
	for _, s := range []*Session{ann, bo} {
		await(t, s, "its return", func(v View) bool { return !v.ServerDown })
	}
	cy := join(t, ann, Player{Name: "Cy"})
	await(t, bo, "a link to Cy", func(v View) bool {
		return v.Phase == InLobby && v.Seats[2].Name == "Cy" && v.MissingLink().IsZero()
	})

	ann.Close()
	for _, guest := range []*Session{bo, cy} {
		requireFailure(t, guest, lobby.ErrClosed)
	}
	c.Claim = room.Claim
	if again := awaitPhase(t, host(t, c), InLobby); again.Link != room.Link {
		t.Errorf("the room %s was opened again as %s", room.Link, again.Link)
	}
}

func TestAGuestWhoseEndpointClosesComesInByAnother(t *testing.T) {
	t.Parallel()
	server := startServer(t, "127.0.0.1:0")
	leaver, err := signaling.OpenRoom(t.Context(), server.URL(), "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(leaver.Close)
	c := configThrough(server, 2)
	c.Claim = leaver.Key
	ann := host(t, c)
	awaitPhase(t, ann, InLobby)

	bo := join(t, ann, Player{Name: "Bo"})
	<-leaver.Events() // Bo's offer
	leaver.Close()
	awaitPhase(t, bo, InLobby)
}

func TestAHostWhoCameBackByTheLinkOpensTheRematchThere(t *testing.T) {
	t.Parallel()
	server, dir := startServer(t, "127.0.0.1:0"), t.TempDir()
	c := configThrough(server, 2)
	c.Player = bot(t, "Ann", dir)
	c.Server = server.URL()
	ann := host(t, c)
	link := awaitPhase(t, ann, InLobby).Link
	bo := join(t, ann, bot(t, "Bo", dir))
	awaitStatus(t, bo, "play", playing)
	eventually(t, "Bo's endpoint", func() (open bool) {
		inside(bo, func(p *peer) { open = p.endpoint.claimed != nil && p.endpoint.claimed.Credentials() != nil })
		return open
	})
	stepOut(ann)
	ann = join(t, ann, bot(t, "Ann", dir))
	awaitPhase(t, ann, Started)
	ann.Close()
	bo.Close()

	for _, s := range []*Session{ann, bo} {
		next, err := s.Rematch(nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(next.Close)
		if v := awaitPhase(t, next, InLobby); v.Link != link {
			t.Fatalf("the rematch is at %q, want %q", v.Link, link)
		}
	}
}

func TestAMissingServerOrRoomIsNamed(t *testing.T) {
	server := startServer(t, "127.0.0.1:0")
	requireError(t, awaitPhase(t, Join("KQMBTX", Player{}), Failed).Err, "needs its server")
	requireError(t, awaitPhase(t, Join("KQMBTX", Player{Server: server.URL()}), Failed).Err, "has no room KQMBTX")
	server.Close()
	requireError(t, awaitPhase(t, host(t, configThrough(server, 2)), Failed).Err, "no server is running at "+server.URL())
}

func TestAPeerCannotHaveAnotherDialOutsideTheRoom(t *testing.T) {
	name := signaling.NewEndpointKey().Name()
	p := peer{node: new(node)}
	p.setAddress("https://hall.test/KQMBTX")
	told := []string{"192.0.2.1:7717", "https://other.test/KQMBTX#" + name, "#@other.test/", "#" + name}
	got := p.endpoint.locate(p.endpoint.usable(told))
	if want := []string{"https://hall.test/KQMBTX#" + name}; !slices.Equal(got, want) {
		t.Errorf("it would dial %q", got)
	}
}
