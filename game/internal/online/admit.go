package online

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/wire"
)

// An address may try maxGuesses wrong passwords within guessMemory, and all together maxAllGuesses.
const (
	maxGuesses    = 5
	maxAllGuesses = 100
	guessMemory   = time.Minute
)

var errGuessing = errors.New("too many wrong passwords: try again in a minute")

// gatekeeper is a peer's part in letting people in: the host's for the lobby, and every player's for the match.
type gatekeeper struct {
	// gate is the game's own once this peer is inside. Before, it has what the peer can knock with.
	gate    lobby.Gate
	opener  wire.Key // the lobby's host
	guesses []guess
}

type guess struct {
	origin string
	at     time.Time
}

// renewed returns the gate with a pass that nobody outside has.
func renewed(g lobby.Gate) lobby.Gate {
	_, _ = rand.Read(g.Pass[:]) // it never fails
	return g
}

func withPassword(g lobby.Gate, password string) lobby.Gate {
	var salt lobby.Salt
	_, _ = rand.Read(salt[:]) // it never fails
	return renewed(g.WithPassword(password, salt))
}

func (p *peer) setGate(g lobby.Gate) error {
	err := p.room.SetGate(g)
	p.gate = p.room.State().Gate
	return err
}

// learnPassword prepares the player's password for a game with that salt, unless it is known from the match before.
func (p *peer) learnPassword(salt lobby.Salt) {
	switch salt {
	case p.gate.Salt:
	case lobby.Salt{}:
		p.gate = p.gate.WithPassword("", salt)
	default:
		p.gate = p.gate.WithPassword(p.player.Password, salt)
	}
}

// Answer tries a password, while the View has a Challenge.
func (s *Session) Answer(password string) {
	select {
	case s.answers <- password:
	default: // one is on its way
	}
}

// ask has a person type a password, if a visit failed for want of that, and reports whether there is one to try.
func (s *Session) ask(ctx context.Context, player *Player, failure error) bool {
	if player.Bot != 0 || !errors.Is(failure, lobby.ErrNoPassword) && !errors.Is(failure, lobby.ErrWrongPassword) {
		return false
	}
	s.publish(View{Challenge: failure})
	defer s.publish(View{})
	select {
	case player.Password = <-s.answers:
		return true
	case <-ctx.Done():
		return false
	}
}

// knock is for a greeting, which any stranger can get. Guesses can be tried against what
// it shows of the password, so that goes only to the game that the player has called.
func (p *peer) knock(l *line, binding []byte) lobby.Knock {
	gate := p.gate
	if l != p.entry {
		gate.Word = lobby.Secret{}
	}
	return gate.Knock(binding)
}

// check says why one who knocks from an address may not come in, or is nil.
func (k *gatekeeper) check(knock lobby.Knock, binding []byte, origin string, now time.Time) error {
	if k.gate.Passes(knock, binding) {
		return nil
	}
	k.guesses = slices.DeleteFunc(k.guesses, func(g guess) bool { return now.Sub(g.at) > guessMemory })
	own := slices.DeleteFunc(slices.Clone(k.guesses), func(g guess) bool { return g.origin != origin })
	if len(own) >= maxGuesses || len(k.guesses) >= maxAllGuesses {
		return errGuessing
	}
	err := k.gate.Admit(knock, binding, origin)
	if errors.Is(err, lobby.ErrWrongPassword) {
		k.guesses = append(k.guesses, guess{origin, now})
	}
	return err
}

func (p *peer) admit(l *line) error {
	_, binding := p.mesh.Binding(l.id)
	return p.check(l.far.knock, binding, l.origin, time.Now())
}

// receive lets one who has greeted the host speak to the room, or turns it away.
func (p *peer) receive(l *line) {
	p.reached, p.blocked = true, false
	if err := p.admit(l); err != nil {
		p.refuse(l, err)
		if !errors.Is(err, lobby.ErrNoPassword) { // it is about to be asked for one
			p.turnedAway(l.far.name, err)
		}
	}
}

func (p *peer) turnedAway(name string, reason error) {
	if errors.Is(reason, lobby.ErrKicked) {
		reason = errors.New("you have removed somebody at that address")
	}
	p.room.Whisper(wire.Host, fmt.Sprintf("Turned %s away: %v", name, reason))
}

func (p *peer) watchesFromStart(key wire.Key) bool {
	return slices.ContainsFunc(p.view.Spectators, func(v lobby.Visitor) bool { return v.Key == key })
}

func (p *peer) admitSpectator(l *line) error {
	switch {
	case p.gate.NoSpectators():
		return lobby.ErrNoSpectators
	case p.watchesFromStart(l.far.key):
		return nil
	}
	return p.admit(l)
}

func (p *peer) kick(guest wire.Peer) error {
	l := p.lobbyLine(guest)
	if err := p.room.Kick(guest); err != nil || l == nil {
		return err
	}
	return p.setGate(renewed(p.gate.Barring(l.origin)))
}
