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
	state   State
	links   []wire.Peer

	outbox [][]byte
}

// NewGuest returns a guest that asks for a seat under that name and key.
func NewGuest(version string, self wire.Peer, name string, key wire.Key) *Guest {
	g := &Guest{version: version, self: self}
	g.send(message{kind: hello, text: version, name: CleanName(name), key: key})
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
		g.content, g.digest = m.data, sha256.Sum256(m.data)
	case m.kind == update && g.content != nil && m.state.SeatOf(g.self) >= 0:
		g.state = m.state
	default:
		return errors.New("unexpected lobby message")
	}
	return nil
}

// State is the room's, as last heard. It has no seats until the guest has one.
// Its memory is never changed.
func (g *Guest) State() State { return g.state }

// Content is what is to be played, and a digest that changes when it does.
func (g *Guest) Content() ([]byte, [sha256.Size]byte) { return g.content, g.digest }

// SetReady agrees to the content and the seats as they are now, or withdraws.
func (g *Guest) SetReady(ready bool) {
	m := message{kind: consent}
	if ready {
		m.data = terms(g.version, g.digest, g.state.Seats)
	}
	g.send(m)
}

// SetSide asks for a team and a colour, both below [MaxSeats].
func (g *Guest) SetSide(team, colour uint8) {
	g.send(message{kind: choice, team: team % MaxSeats, colour: colour % MaxSeats})
}

// ReportLinks tells the room which of the people in it this peer can reach, if
// that has changed.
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
