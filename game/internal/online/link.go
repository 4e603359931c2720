package online

import (
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match/realtime"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/wire"
)

// maxIncoming is how many datagrams may wait for a tick to end.
const maxIncoming = 1024

// A packet of the match begins with the protocol's version. These begin the others, but for beats.
const (
	lobbyMark = 0
	setupMark = 0xff
)

// lane is the line that leads to a member. Spectator is the key at its far end, if that has no seat.
type lane struct {
	id        wire.Peer
	spectator wire.Key
}

func (l *line) lane() lane {
	switch {
	case l == nil:
		return lane{}
	case l.member < wire.FirstSpectator:
		return lane{id: l.id}
	}
	return lane{l.id, l.far.key}
}

// link is the lines as a match sees them: one for each member, whichever that is
// at the time. It is here that a line comes to speak for its own seat and no other.
type link struct {
	mesh     *rtc.Mesh
	runner   *realtime.Runner
	self     wire.Member
	lanes    [wire.MaxNodes]atomic.Pointer[lane] // by member
	incoming chan wire.Datagram
	// The match closes closing; the session answers with closed.
	closing, closed chan struct{}
}

func newLink(mesh *rtc.Mesh, self wire.Member) *link {
	return &link{mesh: mesh, self: self, incoming: make(chan wire.Datagram, maxIncoming), closing: make(chan struct{}), closed: make(chan struct{})}
}

func (l *link) deliver(from *line, data []byte, reliable bool) {
	select {
	case l.incoming <- wire.Datagram{From: from.member, To: l.self, Spectator: from.lane().spectator, Data: data, Reliable: reliable}:
	default: // lost, and repeated
	}
}

func (l *link) Send(d wire.Datagram) {
	switch to := l.lanes[d.To].Load(); {
	case to == nil || d.To >= wire.FirstSpectator && to.spectator != d.Spectator: // its number has passed to another
	case d.Reliable:
		l.mesh.OfferMessage(to.id, message{kind: matchKind, data: d.Data}.encode())
	default:
		l.mesh.SendPacket(to.id, d.Data)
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

// reroute tells the match's link which line leads to whom.
func (p *peer) reroute(now time.Time) {
	if p.link == nil {
		return
	}
	for m := range wire.Member(wire.MaxNodes) {
		to := p.to(m, now).lane()
		if old := p.link.lanes[m].Load(); old == nil || *old != to {
			p.link.lanes[m].Store(new(to))
		}
	}
}

// onPacket's error ends a session that has no match.
func (p *peer) onPacket(packet rtc.Packet) error {
	l, data := p.byID(packet.From), packet.Data
	if l == nil || l.far == nil || len(data) == 0 {
		return nil
	}
	now := time.Now()
	woken := !l.fresh(now)
	l.heard, l.carried = now, true
	if woken {
		p.reroute(now)
	}
	switch {
	case len(data) == beatSize:
		l.sees = wire.Set(data[0])
	case data[0] == lobbyMark:
		return p.onLobbyPacket(l, data[1:])
	case data[0] == setupMark:
		return p.onSetupPacket(l, data[1:])
	case l.seated:
		p.link.deliver(l, data, false)
	}
	return nil
}
