package online

import (
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/realtime"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/wire"
)

// maxIncoming is how many datagrams may wait for a tick to end.
const maxIncoming = 1024

// link is the lines as a match sees them: one for each member, whichever that is
// at the time. It is here that a line comes to speak for its own seat and no other.
type link struct {
	mesh     *rtc.Mesh
	runner   *realtime.Runner
	self     wire.Member
	lines    [wire.MaxNodes]atomic.Uint32 // by member; zero for none
	incoming chan wire.Datagram
	// The match closes closing; the session answers with closed.
	closing, closed chan struct{}
}

func newLink(mesh *rtc.Mesh, self wire.Member) *link {
	return &link{mesh: mesh, self: self, incoming: make(chan wire.Datagram, maxIncoming), closing: make(chan struct{}), closed: make(chan struct{})}
}

func (l *link) deliver(from wire.Member, data []byte, reliable bool) {
	select {
	case l.incoming <- wire.Datagram{From: from, To: l.self, Data: data, Reliable: reliable}:
	default: // lost, and repeated
	}
}

func (l *link) Send(d wire.Datagram) {
	if to := wire.Peer(l.lines[d.To].Load()); d.Reliable {
		l.mesh.OfferMessage(to, message{kind: matchKind, data: d.Data}.encode())
	} else {
		l.mesh.SendPacket(to, d.Data)
	}
}

func (l *link) Incoming() <-chan wire.Datagram { return l.incoming }

func (l *link) Close() {
	close(l.closing)
	<-l.closed
}

// left returns the seats whose players will not be back.
func (l *link) left() (seats wire.Set) {
	for _, seat := range l.runner.Status().Left {
		seats = seats.With(wire.Member(seat))
	}
	return seats
}

// spent reports whether this peer's seat has no match to return to.
func (l *link) spent() bool {
	phase := l.runner.Status().Phase
	return phase == match.Over || l.left().Has(l.self)
}

// reroute tells the match's link which line leads to whom.
func (p *peer) reroute(now time.Time) {
	if p.link == nil {
		return
	}
	for m := range wire.Member(wire.MaxNodes) {
		var id wire.Peer
		if l := p.to(m, now); l != nil {
			id = l.id
		}
		p.link.lines[m].Store(uint32(id))
	}
}

func (p *peer) onPacket(packet rtc.Packet) {
	l := p.byID(packet.From)
	if l == nil || !l.seated {
		return
	}
	now := time.Now()
	woken := !l.live(now)
	if l.heard = now; woken {
		p.reroute(now)
	}
	if len(packet.Data) == beatSize {
		l.sees = wire.Set(packet.Data[0])
	} else {
		p.link.deliver(l.member, packet.Data, false)
	}
}
