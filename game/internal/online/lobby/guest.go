package lobby

import (
	"crypto/sha256"
	"errors"
	"slices"

	"github.com/ackack-rts/ackack/net/wire"
)

// Guest is one person's side of a lobby.
type Guest struct {
	version string
	name    string
	key     wire.Key
	watch   bool
	self    wire.Peer

	content []byte
	digest  [sha256.Size]byte
	// latest is the room's state as last heard. It becomes state once its content is here.
	latest, state State
	chat          Chat
	links         []wire.Peer
	// consented says that the room has been told of being ready, since it last spoke.
	consented bool

	outbox [][]byte
}

// NewGuest returns a guest that asks for a seat, or to watch, under that name and key.
func NewGuest(version, name string, key wire.Key, watch bool) *Guest {
	g := &Guest{version: version, name: CleanName(name), key: key, watch: watch}
	g.sayHello()
	return g
}

// sayHello asks to come in, as a player or a spectator like the last time.
func (g *Guest) sayHello() {
	g.outbox, g.links = nil, nil
	g.consented = false
	g.send(message{kind: hello, text: g.version, name: g.name, key: g.key, watch: g.watch})
}

// receive takes in a delivery from the room. An error, such as the room's refusal,
// means that the guest is out.
func (g *Guest) receive(data []byte) error {
	m, err := decode(data)
	own, inside := m.state.Holder(g.key)
	switch {
	case err != nil:
		return err
	case g.latest.Started:
	case m.kind == refusal:
		return m.reason.Err()
	case m.kind == update && inside:
		g.latest = m.state
		g.consented = false
		g.watch = m.state.Seats.Of(own.Peer) < 0
		g.adopt()
	case m.kind == said:
		g.chat.add(m.line)
	case m.kind == news:
		g.chat.add(Line{News: m.reason})
	case m.kind == ping:
		if m.number != 0 {
			g.send(message{kind: pong, number: m.number})
		}
		g.latest = g.latest.withTrips(m.trips)
		g.adopt()
	default:
		return errUnexpected
	}
	return nil
}

// wanted is the digest of the content that the guest lacks, or nil.
func (g *Guest) wanted() []byte {
	if len(g.latest.Seats) == 0 || g.latest.content == g.digest {
		return nil
	}
	return slices.Clone(g.latest.content[:])
}

// supply takes in the content that is wanted.
func (g *Guest) supply(content []byte) error {
	digest := sha256.Sum256(content)
	if digest != g.latest.content {
		return errors.New("they are not what it announced")
	}
	g.content, g.digest = content, digest
	g.adopt()
	return nil
}

func (g *Guest) adopt() {
	if own, inside := g.latest.Holder(g.key); inside && g.wanted() == nil {
		g.state, g.self = g.latest, own.Peer
	}
}

// Self is the guest among the visitors of its State.
func (g *Guest) Self() wire.Peer { return g.self }

// State is the room's, as last heard with its content. It has no seats until the guest is let in.
// Its memory is never changed.
func (g *Guest) State() State { return g.state }

// Content is what is to be played, and a digest that changes when it does.
func (g *Guest) Content() ([]byte, [sha256.Size]byte) { return g.content, g.digest }

// Chat is what has been said since the guest came. Its memory is never changed.
func (g *Guest) Chat() Chat { return g.chat }

// SetReady agrees to the match as it is set up now, or withdraws.
func (g *Guest) SetReady(ready bool) {
	if ready && (g.consented || g.wanted() != nil) {
		return
	}
	m := message{kind: consent}
	if ready {
		m.data = g.state.terms(g.version)
	}
	g.consented = ready
	g.send(m)
}

// Choose asks for a change to the Team, the Colour or the Start of the guest's own seat.
func (g *Guest) Choose(aspect Aspect, to int32) {
	g.send(message{kind: choice, change: Change{Aspect: aspect, To: to}})
}

// TakeSeat asks to move to an open seat.
func (g *Guest) TakeSeat(seat int) { g.send(message{kind: move, seat: uint8(seat)}) }

// Watch asks to give up the seat, and stay as a spectator.
func (g *Guest) Watch() { g.send(message{kind: move, watch: true}) }

// Say sends a line to everyone in the room.
func (g *Guest) Say(text string) { g.send(message{kind: say, text: CleanLine(text)}) }

// ReportLinks tells the room which of the players this peer can reach, if that has changed.
func (g *Guest) ReportLinks(linked func(wire.Peer) bool) {
	var peers []wire.Peer
	for _, seat := range g.state.Seats {
		if seat.Present && seat.Peer != g.self && linked(seat.Peer) {
			peers = append(peers, seat.Peer)
		}
	}
	if !slices.Equal(peers, g.links) {
		g.links = peers
		g.send(message{kind: links, peers: peers})
	}
}

func (g *Guest) send(m message) { g.outbox = append(g.outbox, m.encode()) }

// outgoing returns the messages for the room, in order.
func (g *Guest) outgoing() [][]byte {
	out := g.outbox
	g.outbox = nil
	return out
}
