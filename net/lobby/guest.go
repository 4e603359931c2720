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
	self    wire.Peer

	content []byte
	digest  [sha256.Size]byte
	// coming is content that waits for the state that goes with it.
	coming []byte
	state  State
	chat   Chat
	links  []wire.Peer

	outbox [][]byte
}

// NewGuest returns a guest that asks for a seat, or to watch, under that name and key.
func NewGuest(version string, self wire.Peer, name string, key wire.Key, watch bool) *Guest {
	g := &Guest{version: version, self: self}
	g.send(message{kind: hello, text: version, name: CleanName(name), key: key, watch: watch})
	return g
}

// Receive takes in a letter from the room. An error, such as the room's refusal,
// is the end of the visit.
func (g *Guest) Receive(data []byte) error {
	m, err := decode(data)
	switch {
	case err != nil:
		return err
	case g.state.Started:
	case m.kind == refusal:
		return errors.New(m.text)
	case m.kind == content:
		g.coming = m.data
	case m.kind == update && (g.content != nil || g.coming != nil) && m.state.Has(g.self):
		if g.state = m.state; g.coming != nil {
			g.content, g.digest, g.coming = g.coming, sha256.Sum256(g.coming), nil
		}
	case m.kind == said:
		g.chat.add(m.line)
	case m.kind == ping:
		g.send(message{kind: echo, number: m.number})
	default:
		return errors.New("unexpected lobby message")
	}
	return nil
}

// State is the room's, as last heard. It has no seats until the guest is let in.
// Its memory is never changed.
func (g *Guest) State() State { return g.state }

// Content is what is to be played, and a digest that changes when it does.
func (g *Guest) Content() ([]byte, [sha256.Size]byte) { return g.content, g.digest }

// Chat is what has been said since the guest came. Its memory is never changed.
func (g *Guest) Chat() Chat { return g.chat }

// SetReady agrees to the match as it is set up now, or withdraws.
func (g *Guest) SetReady(ready bool) {
	m := message{kind: consent}
	if ready {
		m.data = g.state.terms(g.version, g.digest)
	}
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
func (g *Guest) Say(text string) { g.send(message{kind: remark, text: CleanLine(text)}) }

// ReportLinks tells the room which of the players this peer can reach, if that has changed.
func (g *Guest) ReportLinks(linked func(wire.Peer) bool) {
	var peers []wire.Peer
	for _, seat := range g.state.Seats {
		if seat.Kind == Person && seat.Peer != g.self && linked(seat.Peer) {
			peers = append(peers, seat.Peer)
		}
	}
	if !slices.Equal(peers, g.links) {
		g.links = peers
		g.send(message{kind: links, peers: peers})
	}
}

func (g *Guest) send(m message) { g.outbox = append(g.outbox, m.encode()) }

// Outgoing returns the messages for the room, in order.
func (g *Guest) Outgoing() [][]byte {
	out := g.outbox
	g.outbox = nil
	return out
}
