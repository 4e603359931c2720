//go:build !js

package online

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/sim/ai"
)

// openToAll lets anyone watch a running match, live.
var openToAll = lobby.Watching{Admission: lobby.AdmitAnyone}.WithDelay(0)

func requireRefusal(t *testing.T, through *Session, p Player, want error) {
	t.Helper()
	p.Bot = ai.Easy // a person would be asked for a password
	requireFailure(t, join(t, through, p), want)
}

func requireFailure(t *testing.T, s *Session, want error) {
	t.Helper()
	if err := awaitPhase(t, s, Failed).Err; !errors.Is(err, want) {
		t.Errorf("got %v, want %v", err, want)
	}
}

func startWith(t *testing.T, h *Session, guests ...*Session) {
	t.Helper()
	terms := h.View()
	sameSeat := func(a, b lobby.Seat) bool { return a.Key == b.Key && a.Kind() == b.Kind() && a.Start == b.Start }
	for _, guest := range guests {
		// To be ready for older terms would count for nothing.
		await(t, guest, "the host's terms", func(v View) bool {
			return slices.EqualFunc(v.Seats, terms.Seats, sameSeat) && v.Options == terms.Options &&
				v.Access.Salt == terms.Access.Salt && v.Access.Watching == terms.Access.Watching &&
				len(v.Spectators) == len(terms.Spectators)
		})
		guest.SetReady(true)
	}
	await(t, h, "all to be ready", func(v View) bool { return v.Obstacle() == nil })
	h.Start()
	for _, s := range append(guests, h) {
		load(t, s)
	}
}

// load does what a window does once the match has started.
func load(t *testing.T, s *Session) { awaitPhase(t, s, Started).Match.Send(client.Loaded{}) }

// This one runs alone: stretching a password is slow under the race detector.
func TestAPasswordGuardsTheLobbyAndTheMatchAtEveryPlayer(t *testing.T) {
	c := config(2)
	c.Password, c.Watching = "open sesame", openToAll
	h := host(t, c)
	requireRefusal(t, h, Player{}, lobby.ErrNoPassword)
	bo := join(t, h, Player{Name: "Bo", Password: "barley"})
	await(t, bo, "a challenge", func(v View) bool { return errors.Is(v.Challenge, lobby.ErrWrongPassword) })
	bo.Answer(c.Password)
	awaitPhase(t, bo, InLobby)
	await(t, h, "Bo", View.Full)
	startWith(t, h, bo)

	requireRefusal(t, bo, Player{Spectate: true}, lobby.ErrNoPassword)
	requireRefusal(t, h, Player{Spectate: true, Password: "wheat"}, lobby.ErrWrongPassword)
	cy := join(t, bo, Player{Name: "Cy", Spectate: true, Password: c.Password, Bot: ai.Easy})
	awaitStatus(t, h, "Cy, who has come through Bo", func(s client.Status) bool {
		return len(s.Spectators) == 1 && s.Spectators[0].Name == "Cy"
	})
	awaitPhase(t, cy, Started)
}

func TestGuessingIsCutShort(t *testing.T) {
	t.Parallel()
	c := config(2)
	c.Password = "right"
	h := host(t, c)
	for range maxGuesses {
		requireRefusal(t, h, Player{Password: "wrong"}, lobby.ErrWrongPassword)
	}
	requireRefusal(t, h, Player{Password: "right"}, errGuessing)
}

func TestWrongGuessesCountByAddressAndAreForgotten(t *testing.T) {
	access, binding := withPassword(lobby.Access{}, "right"), []byte("a link")
	a := authenticator{node: &node{game: game{access: access}}}
	try := func(key lobby.Secret, origin string, after time.Duration, want error) {
		t.Helper()
		err := a.check(lobby.Access{Key: key}.Prove(binding), binding, origin, time.Now().Add(after))
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	for range maxGuesses {
		try(lobby.Secret{1}, "192.0.2.1", 0, lobby.ErrWrongPassword)
	}
	try(access.Key, "192.0.2.1", 0, errGuessing)
	try(access.Key, "192.0.2.2", 0, nil)
	try(access.Key, "192.0.2.1", 2*guessMemory, nil)
}

func TestTheKickedStayOutOfLobbyAndMatchUntilForgiven(t *testing.T) {
	t.Parallel()
	h := host(t, config(4))
	kick := func() {
		pest := join(t, h, Player{Name: "Pest"})
		h.Kick(awaitPhase(t, pest, InLobby).Peer)
		requireFailure(t, pest, lobby.ErrKicked)
	}
	kick()
	requireRefusal(t, h, Player{Name: "Angel"}, lobby.ErrKicked)
	h.Forgive()
	await(t, h, "forgiveness", func(v View) bool { return len(v.Access.Banned) == 0 })
	bo := join(t, h, Player{Name: "Bo"})
	awaitPhase(t, bo, InLobby)
	kick()
	await(t, h, "the kick", func(v View) bool { return len(v.Access.Banned) == 1 })
	startWith(t, h, bo)
	requireRefusal(t, bo, Player{Spectate: true}, lobby.ErrKicked)
}

func TestAHostCanForbidSpectators(t *testing.T) {
	t.Parallel()
	c := config(2)
	c.Bot, c.Watching.Admission = ai.Easy, lobby.AdmitNone
	h := host(t, c)
	requireRefusal(t, h, Player{Spectate: true}, lobby.ErrNoSpectators)
	guest := join(t, h, Player{Bot: ai.Easy})
	awaitPhase(t, guest, Started)
	requireRefusal(t, guest, Player{Spectate: true}, lobby.ErrNoSpectators)
}
