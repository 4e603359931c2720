package online

import (
	"crypto/rand"
	"errors"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/sim/msg"
)

// An address may try maxGuesses wrong passwords within guessMemory, and all together maxAllGuesses.
const (
	maxGuesses    = 5
	maxAllGuesses = 100
	guessMemory   = time.Minute
)

const errGuessing msg.Code = "online.too_many_guesses"

// admission checks those who want in: as the host for the lobby, and as any player for the match.
type admission struct {
	*node
	guesses []guess
}

// guess is a wrong password.
type guess struct {
	origin string
	at     time.Time
}

// check says why one who shows a proof from an address may not come in, or is nil.
func (a *admission) check(proof lobby.Proof, binding []byte, origin string, now time.Time) error {
	if a.game.gate.HasToken(proof, binding) {
		return nil
	}
	a.guesses = filter(a.guesses, func(g guess) bool { return now.Sub(g.at) <= guessMemory })
	own := filter(a.guesses, func(g guess) bool { return g.origin == origin })
	if len(own) >= maxGuesses || len(a.guesses) >= maxAllGuesses {
		return errGuessing
	}
	err := a.game.gate.Admit(proof, binding, origin)
	if errors.Is(err, lobby.ErrWrongPassword) {
		a.guesses = append(a.guesses, guess{origin, now})
	}
	return err
}

// checkHello is check for the proof in a link's hello.
func (a *admission) checkHello(l *link) error {
	_, binding := a.links.mesh.Binding(l.id)
	return a.check(l.remote.proof, binding, l.origin, time.Now())
}

// prove is for a hello, which any stranger can get. Guesses can be tried against what
// it shows of the password, so that goes only to the game that the player has called.
func (g *game) prove(l *link, binding []byte) lobby.Proof {
	gate := g.gate
	if !l.entry {
		gate.Key = lobby.Secret{}
	}
	return gate.Prove(binding)
}

// usePassword derives the key for a game with that salt, unless it is known from the match before.
func (g *game) usePassword(password string, salt lobby.Salt) {
	if salt == (lobby.Salt{}) {
		password = ""
	}
	if salt != g.gate.Salt {
		g.gate = g.gate.WithPassword(password, salt)
	}
}

// withNewToken returns the gate with a token that nobody outside has.
func withNewToken(g lobby.Access) lobby.Access {
	_, _ = rand.Read(g.Token[:]) // it never fails
	return g
}

func withPassword(g lobby.Access, password string) lobby.Access {
	var salt lobby.Salt
	_, _ = rand.Read(salt[:]) // it never fails
	return withNewToken(g.WithPassword(password, salt))
}
