package online

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/wire"
)

// A lobby's guests link to each other before the start. Their signals go through the host, over
// the lines to it, so they need no hub, and nobody outside the lobby can call a guest.

// introduction is such a signal. The host is told whom it is for, and tells whom it is from.
type introduction struct {
	guest wire.Peer
	call  uint32 // tells the caller's attempts apart
	text  string
}

// linkGuests keeps a line to each player who came earlier. The newer of two calls the older.
func (p *peer) linkGuests(now time.Time) {
	if p.view.Phase != InLobby {
		return
	}
	p.hangUp(p.all(func(l *line) bool { return l.route.guest != wire.Host && l.far != nil && !p.knows(l.far.key) })...)
	for _, seat := range p.view.Seats {
		if p.view.Self >= 0 && seat.Kind == lobby.Person && seat.Peer != wire.Host && seat.Peer < p.view.Peer {
			p.linkGuest(seat.Visitor, now)
		}
	}
}

func (p *peer) linkGuest(v lobby.Visitor, now time.Time) {
	own := p.all(func(l *line) bool { return l.called && l.route.guest == v.Peer })
	if up := slices.IndexFunc(own, func(l *line) bool { return l.up(now) }); up >= 0 {
		p.hangUp(slices.Delete(own, up, up+1)...)
		return
	}
	attempts := slices.DeleteFunc(own, func(l *line) bool { return l.carried })
	if host := p.entryLine(now); host != nil && host.up(now) && p.wantsAnother(attempts, now) {
		l := p.call(route{guest: v.Peer, call: rand.Uint32()})
		l.callee = v.Key
		l.lastStep = 2 * (v.RoundTrip + p.view.Seats[p.view.Self].RoundTrip)
	}
}

// linked reports whether a line to one of the lobby's people has worked lately.
func (p *peer) linked(other wire.Peer) bool {
	key := p.keyOf(other)
	return p.find(func(l *line) bool { return l.carried && l.far.key == key && time.Since(l.heard) < explainAfter }) != nil
}

func (p *peer) keyOf(visitor wire.Peer) wire.Key {
	for _, v := range p.view.Visitors() {
		if v.Peer == visitor {
			return v.Key
		}
	}
	return wire.Key{}
}

// onIntroduction takes a signal that the host has passed on, or as the host passes one on.
func (p *peer) onIntroduction(l *line, in introduction) {
	if l.entry && p.guest != nil && in.guest != wire.Host {
		p.take(route{guest: in.guest, call: in.call}, in.text)
		return
	}
	l.passes++
	from, inside := p.view.Holder(l.far.key)
	next := p.guestLine(p.keyOf(in.guest), time.Now())
	if p.room != nil && l.admitted && inside && next != nil && l.passes <= maxPasses {
		in.guest = from.Peer
		p.mesh.OfferMessage(next.id, message{kind: introductionKind, introduction: in}.encode())
	}
}
