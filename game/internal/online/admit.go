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
	gate      lobby.Gate
	opener    wire.Key // the lobby's host
	guesses   []guess
	sightings sightings
	// noSpectators is what the way in has said of its game.
	noSpectators bool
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

// Answer tries again while the View has a Challenge: with a password, or if there is no seat, as a spectator.
func (s *Session) Answer(password string) {
	select {
	case s.answers <- password:
	default: // one is on its way
	}
}

// NoSeat reports whether a failure to join would not keep a spectator out.
func NoSeat(failure error) bool {
	return (errors.Is(failure, ErrStarted) || errors.Is(failure, lobby.ErrFull)) && !errors.Is(failure, lobby.ErrNoSpectators)
}

// ask has a person type a password or agree to watch, if a visit failed for want of that, and reports whether to try again.
func (s *Session) ask(ctx context.Context, player *Player, failure error) bool {
	watch := NoSeat(failure) && !player.Spectate
	if player.Bot != 0 || !watch && !errors.Is(failure, lobby.ErrNoPassword) && !errors.Is(failure, lobby.ErrWrongPassword) {
		return false
	}
	s.publish(View{Challenge: failure})
	defer s.publish(View{})
	select {
	case password := <-s.answers:
		if watch {
			player.Spectate = true
		} else {
			player.Password = password
		}
		return true
	case <-ctx.Done():
		return false
	}
}

// knock is for a greeting, which any stranger can get. Guesses can be tried against what
// it shows of the password, so that goes only to the game that the player has called.
func (p *peer) knock(l *line, binding []byte) lobby.Knock {
	gate := p.gate
	if !l.entry {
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
	p.blocked = false
	var err error
	if !p.knows(l.far.key) {
		err = p.admit(l)
	}
	if l.admitted = err == nil; !l.admitted {
		p.refuse(l, err)
		p.turnedAway(l.far.name, err)
	}
}

// knows reports whether a key is that of somebody in the lobby, or of a seat in the match.
func (p *peer) knows(key wire.Key) bool {
	_, visits := p.view.Holder(key)
	return visits || key != wire.Key{} && slices.ContainsFunc(p.members[:], func(m member) bool { return m.key == key })
}

// turnedAway tells a lobby's host.
func (p *peer) turnedAway(name string, reason error) {
	if p.room == nil || p.link != nil || errors.Is(reason, lobby.ErrNoPassword) { // it is about to be asked for one
		return
	}
	if errors.Is(reason, lobby.ErrKicked) {
		reason = errors.New("you have removed somebody at that address")
	}
	p.room.Whisper(wire.Host, fmt.Sprintf("Turned %s away: %v", name, reason))
}

func (p *peer) kick(guest wire.Peer) error {
	if err := p.room.Kick(guest); err != nil {
		return err
	}
	gate := renewed(p.gate)
	if l := p.guestLine(p.keyOf(guest), time.Now()); l != nil {
		gate = gate.Barring(l.origin)
	}
	return p.setGate(gate)
}
