package online

import (
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// proofContext keeps a link's proof from passing for any other signature.
	proofContext = "ackack link "
	// justHeard is how lately a seat was heard, if its game counts as running.
	justHeard = 800 * time.Millisecond
)

func publicKey(key ed25519.PrivateKey) wire.Key { return wire.Key(key[ed25519.SeedSize:]) }

func (p *peer) publicKey() wire.Key { return publicKey(p.key) }

// greet proves this peer's key on a line, once it has chosen one.
func (p *peer) greet(l *line) {
	binding, _ := p.mesh.Binding(l.id)
	if l.greeted || p.key == nil || binding == nil {
		return
	}
	l.greeted = true
	g := greeting{
		version: match.Version(), key: p.publicKey(), proof: ed25519.Sign(p.key, append([]byte(proofContext), binding...)),
		incarnation: p.ticket.Incarnation, name: p.name(), spectator: p.player.Spectate, uninvited: p.link == nil && p.guest == nil,
		doors: p.ownDoors(), page: p.player.Page, salt: p.gate.Salt, knock: p.knock(l, binding), noSpectators: p.gate.NoSpectators(),
	}
	if p.link != nil {
		g.match, g.present = p.match, wire.SetOf(p.self)
		for _, l := range p.all(func(l *line) bool { return l.seated && time.Since(l.heard) < justHeard }) {
			g.present = g.present.With(l.member)
		}
	}
	p.send(l, message{kind: greetingKind, greeting: g})
}

// onGreeting checks who is at the far end of a line. Its error ends the session.
func (p *peer) onGreeting(l *line, g greeting) error {
	_, binding := p.mesh.Binding(l.id)
	var fault error
	switch {
	case binding == nil:
		return nil // the line is down, as an event is about to tell
	case !ed25519.Verify(g.key[:], append([]byte(proofContext), binding...), g.proof):
		fault = errors.New("the key's proof is not for this link")
	case g.version != match.Version():
		fault = fmt.Errorf("the versions differ: one game has %s, the other %s", match.Version(), g.version)
	}
	if fault != nil {
		return p.reject(l, fault)
	}

	l.far = &g
	l.move(time.Now())
	l.entry = l.entry || p.address == "" && p.link == nil && p.room == nil && g.match == p.match
	if l.entry && p.link == nil {
		if err := p.onEntryGreeting(l, g); err != nil || p.byID(l.id) == nil {
			return err
		}
	}
	p.greet(l)
	switch {
	case p.link != nil:
		p.seat(l)
	case p.room != nil:
		p.receive(l)
	case p.guest != nil && !l.entry && l.route.hub != nil:
		p.refuse(l, fmt.Errorf("that player is only a guest: the game is at %s", p.address))
	}
	return nil
}

// onEntryGreeting checks that a later entry line leads to the same game as the first.
func (p *peer) onEntryGreeting(l *line, g greeting) error {
	switch {
	case p.key == nil:
		return p.enter(g)
	case p.guest == nil && g.match != p.match:
		return errOtherMatch
	case p.guest == nil || g.key == p.opener:
	case g.match == matchID{}:
		return final{lobby.ErrClosed}
	default: // the room's link has led to another player, and only the host can tell of the start
		p.hangUp(l)
	}
	return nil
}

// reject closes a line for its far end's fault. Its error ends the session, if that has no other way in.
func (p *peer) reject(l *line, fault error) error {
	if p.refuse(l, fault); l.entry && p.link == nil {
		return final{fault}
	}
	return nil
}

// enter chooses this peer's key, now that the way in has said what goes on there.
func (p *peer) enter(g greeting) (err error) {
	running := g.match != matchID{}
	p.noSpectators = g.noSpectators
	switch {
	case p.match != matchID{} && p.match != g.match:
		return errOtherMatch
	case running && g.match == p.player.returning.from:
		return errNotBack
	case running && p.player.Spectate:
		p.match, p.key = g.match, newKey()
		p.learnPassword(g.salt)
		return nil
	case running:
		p.match = g.match
		err = p.takeTicket(g)
	default:
		p.key = newKey()
		p.guest = lobby.NewGuest(match.Version(), p.player.Name, p.publicKey(), p.player.Spectate)
		p.client, p.opener = lobby.NewClient(p.clock(), p.guest), g.key
		p.learnPassword(g.salt)
	}
	if err == nil && p.door == nil && !p.throughServer() {
		err = p.openDoor()
	}
	if err != nil {
		return final{err}
	}
	return nil
}

// takeTicket finds the player's seat in a running match. Games that share a data
// folder have a ticket each, and the seat to take is one that is not heard.
func (p *peer) takeTicket(g greeting) error {
	tickets := p.ticketsTo(g.match)
	if len(tickets) == 0 {
		return ErrStarted
	}
	if i := slices.IndexFunc(tickets, func(t store.Ticket) bool { return t.Name == p.player.Name && !g.present.Has(ticketSeat(t)) }); i >= 0 {
		tickets = tickets[i:]
	}
	i := slices.IndexFunc(tickets, func(t store.Ticket) bool { return !g.present.Has(ticketSeat(t)) })
	if i < 0 {
		return errSeatTaken
	}
	p.ticket, p.key = tickets[i], ticketKey(tickets[i])
	// The clock outdoes a ticket that was restored from a backup.
	p.ticket.Incarnation = max(p.ticket.Incarnation+1, uint32(time.Now().Unix()))
	return nil
}

func newKey() ed25519.PrivateKey {
	seed := make([]byte, ed25519.SeedSize)
	_, _ = rand.Read(seed) // it never fails
	return ed25519.NewKeyFromSeed(seed)
}
