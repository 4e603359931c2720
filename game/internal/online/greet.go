package online

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// proofContext keeps a link's proof from passing for any other signature.
	proofContext = "ackack link "
	// justHeard is how lately a seat was heard, if its game counts as running.
	justHeard = 800 * time.Millisecond
)

// ErrStarted is why a match turns away one who has no seat in it, and has not asked to watch.
var ErrStarted = errors.New("the match has already started, and this game has no key to a seat in it")

var errSuperseded = errors.New("the seat has been taken by a copy of the game that was started later")

// member is what is known of one seat's peer.
type member struct {
	key         wire.Key // zero for a computer
	incarnation uint32
	doors       []string
	page        string

	// These pace the attempts to link to it.
	callAt, dialAt time.Time
	calls, dials   uint32
	dialing        bool
}

func (p *peer) publicKey() wire.Key { return wire.Key(p.key.Public().(ed25519.PublicKey)) }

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
		doors: p.ownDoors(), page: p.player.Page, salt: p.gate.Salt, knock: p.knock(l, binding),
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
	if p.key == nil && p.entry == nil && g.match == p.match {
		p.entry = l
	}
	if p.key == nil && l == p.entry {
		if err := p.enter(g); err != nil {
			return err
		}
	}
	p.greet(l)
	switch {
	case p.link != nil:
		p.seat(l)
	case l.route.hub != p.entrance:
		p.refuse(l, fmt.Errorf("that player is only a guest: the game is at %s", p.address))
	case p.room != nil:
		p.receive(l)
	}
	return nil
}

// reject closes a line for its far end's fault. Its error ends the session, if that has no other way in.
func (p *peer) reject(l *line, fault error) error {
	if p.refuse(l, fault); l == p.entry && p.link == nil {
		return final{fault}
	}
	return nil
}

// seat admits a line's far end to the running match, by its key alone.
func (p *peer) seat(l *line) {
	g := l.far
	seat := slices.IndexFunc(p.members[:], func(m member) bool { return m.key == g.key && m.key != wire.Key{} })
	var err error
	switch {
	case g.key == p.publicKey():
		err = errors.New("this is the same seat") // an old address of another's is now ours
	case seat >= 0:
		err = p.seatMember(l, wire.Member(seat))
	case (g.spectator || p.watchesFromStart(g.key)) && !p.player.Spectate:
		if err = p.admitSpectator(l); err == nil {
			err = p.seatSpectator(l)
		}
	default:
		err = ErrStarted
	}
	if err != nil {
		p.refuse(l, err)
		return
	}
	l.seated, l.heard = true, time.Now()
	if g.uninvited {
		invitation := message{kind: invitationKind, data: p.packed, gate: p.gate, host: p.opener}
		for seat, m := range p.members {
			invitation.doors[seat] = m.doors
		}
		p.send(l, invitation)
	}
	p.reroute(time.Now())
}

func (p *peer) seatMember(l *line, seat wire.Member) error {
	m, g := &p.members[seat], l.far
	switch {
	case g.incarnation < m.incarnation:
		return errSuperseded
	case g.incarnation > m.incarnation:
		p.hangUp(p.all(func(old *line) bool { return old.seated && old.member == seat })...)
	}
	l.member = seat
	m.incarnation, m.doors, m.page = g.incarnation, p.usable(g.doors), g.page
	p.noteAddresses()
	p.shareRoom(l)
	return nil
}

func (p *peer) seatSpectator(l *line) error {
	if old := p.find(func(old *line) bool { return old.seated && old.far.key == l.far.key }); old != nil {
		l.member = old.member
		return nil
	}
	for l.member = wire.FirstSpectator; l.member < wire.MaxNodes; l.member++ {
		if p.to(l.member, time.Now()) == nil {
			return nil
		}
	}
	return fmt.Errorf("this player already has %d spectators: watch through another", wire.MaxSpectators)
}

// usable returns those of a peer's addresses that this one may dial: never a
// name, and nothing beyond this machine for a game that is kept to it.
func (p *peer) usable(doors []string) []string {
	if p.throughServer() {
		return p.venue.usable(doors)
	}
	return slices.DeleteFunc(slices.Clone(doors), func(door string) bool {
		address, err := netip.ParseAddrPort(door)
		ip := address.Addr()
		return err != nil || ip.IsUnspecified() || ip.IsMulticast() || p.entrance.Loopback && !ip.IsLoopback()
	})
}

// noteAddresses brings up to date what depends on where the members are.
func (p *peer) noteAddresses() {
	var doors, pages []string
	for seat, m := range p.members {
		if wire.Member(seat) != p.self && !p.throughServer() {
			doors = append(doors, m.doors...)
		}
		pages = append(pages, m.page)
	}
	p.door.trust(append(pages, doors...))
	if !slices.Contains(doors, p.address) && p.address != "" {
		doors = append(doors, p.address)
	}
	if !slices.Equal(doors, p.ticket.Addresses) {
		p.ticket.Addresses = doors
		p.keeper.keep(p.ticket)
	}
}
