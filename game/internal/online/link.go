package online

import (
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/wire"
)

// maxIncoming is how many packets may wait for a tick to end.
const maxIncoming = 1024

// link is the mesh as a match sees it: by seat, not by peer. It is here that a
// connection comes to speak for its own seat and no other.
type link struct {
	mesh     *rtc.Mesh
	seats    lobby.State
	self     wire.Member
	incoming chan wire.Datagram
	// The match closes closing; the session answers with closed.
	closing, closed chan struct{}
}

func newLink(mesh *rtc.Mesh, seats lobby.State, self int) *link {
	return &link{
		mesh: mesh, seats: seats, self: wire.Member(self), incoming: make(chan wire.Datagram, maxIncoming),
		closing: make(chan struct{}), closed: make(chan struct{}),
	}
}

func (l *link) has(p wire.Peer) bool { return l.seats.SeatOf(p) >= 0 }

func (l *link) deliver(p rtc.Packet) {
	if !l.has(p.From) {
		return
	}
	select {
	case l.incoming <- wire.Datagram{From: wire.Member(l.seats.SeatOf(p.From)), To: l.self, Data: p.Data}:
	default: // lost, and repeated
	}
}

func (l *link) Send(d wire.Datagram) { l.mesh.SendPacket(l.seats.Seats[d.To].Peer, d.Data) }

func (l *link) Incoming() <-chan wire.Datagram { return l.incoming }

func (l *link) Close() {
	close(l.closing)
	<-l.closed
}
