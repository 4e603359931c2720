// Package relay gets a match's messages from one peer to another: directly where
// it can, and through a third where their own link is down.
//
// Every datagram says whom its sender hears. So a peer knows when another has
// stopped hearing it, even if the cut is one-way, and who still hears both. It
// then signs its messages and has those peers pass them on, and keeps trying the
// direct link. There is one hop at most.
//
// A message that comes out of a [Router] is its author's: it came over the
// author's own link, or bears the author's signature. It may be late or
// repeated. Like all of the protocol, a Router has no clock, goroutine or socket.
package relay

import (
	"errors"
	"time"

	"github.com/ackack-rts/ackack/net/tokenbucket"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// linkTTL is how long a link counts as working after a datagram.
	linkTTL = time.Second
	// probeEvery is how often a link that seems dead is tried.
	probeEvery = 250 * time.Millisecond
	// rotateEvery is how long reliable messages keep to one relay, and so to their order.
	rotateEvery = 3 * time.Second

	purpose           = "letter" // of a relayed message's signature
	everyone wire.Set = 1<<wire.MaxMembers - 1
)

// What is wrong with a datagram, besides being malformed.
const (
	// ErrFlood refuses what a link sends past its rate limit.
	ErrFlood msg.Code = "relay.flood"
	// ErrForged refuses a relayed message. Its author or its relay may be at fault.
	ErrForged msg.Code = "relay.forged"
)

// Router is one peer's end of all its links.
type Router struct {
	self  wire.Member
	keys  *wire.Keyring
	peers [wire.MaxNodes]peer
	out   []wire.Datagram
}

type peer struct {
	heardUntil time.Duration // we hear it directly
	hears      wire.Set      // as it last told us, by any route
	hearsUntil time.Duration
	probeAt    time.Duration
	relayed    int // messages sent to it through others

	received  tokenbucket.Bucket
	forwarded [wire.MaxMembers]tokenbucket.Bucket // what we relay for it, by recipient
}

// New returns a router. A spectator's neither relays nor is relayed for.
func New(self wire.Member, keys *wire.Keyring) *Router { return &Router{self: self, keys: keys} }

// Send queues a message, which is d's Data.
func (r *Router) Send(now time.Duration, d wire.Datagram) {
	e := wire.Envelope{Hears: r.hears(now), Message: d.Data}
	relays := r.Relays(now, d.To)
	if relays == 0 {
		r.enqueue(d.To, &e, d.Reliable)
		return
	}
	p := &r.peers[d.To]
	if !d.Reliable && now >= p.probeAt {
		r.enqueue(d.To, &e, false)
		p.probeAt = now + probeEvery
	}

	// The relays take turns, so that none can cut two peers off by losing their messages.
	p.relayed++
	turn := p.relayed
	if d.Reliable {
		turn = int(now / rotateEvery)
	}
	for range turn % relays.Len() {
		relays = relays.Without(relays.First())
	}
	e.Relay = &wire.RelayHeader{Author: r.self, To: d.To, Hears: e.Hears}
	e.Relay.Signature = r.keys.Sign(purpose, e.Signed())
	r.enqueue(relays.First(), &e, d.Reliable)
}

func (r *Router) enqueue(to wire.Member, e *wire.Envelope, reliable bool) {
	r.out = append(r.out, wire.Datagram{From: r.self, To: to, Data: e.Encode(), Reliable: reliable})
}

// Relays are the peers through which messages to m go now. The set is empty if
// they go directly: because that works, or because nothing else would.
func (r *Router) Relays(now time.Duration, m wire.Member) wire.Set {
	if max(r.self, m) >= wire.MaxMembers || r.heardBy(now, m).Has(r.self) {
		return 0
	}
	its := r.heardBy(now, m)
	return everyone.Without(r.self).Without(m).Where(func(third wire.Member) bool {
		thirds := r.heardBy(now, third)
		// Until m can tell us whom it hears, whoever hears m is the best guess.
		return thirds.Has(r.self) && (its.Has(third) || its == 0 && thirds.Has(m))
	})
}

// heardBy is whom m hears, if we have lately been told.
func (r *Router) heardBy(now time.Duration, m wire.Member) wire.Set {
	if p := &r.peers[m]; now < p.hearsUntil {
		return p.hears
	}
	return 0
}

func (r *Router) hears(now time.Duration) wire.Set {
	return everyone.Where(func(m wire.Member) bool { return now < r.peers[m].heardUntil })
}

// Receive takes in a datagram, whose From the caller vouches for. It returns the
// message and its author, or no message if the datagram was for someone else.
func (r *Router) Receive(now time.Duration, d wire.Datagram) (author wire.Member, message []byte, err error) {
	if d.From >= wire.MaxNodes || d.From == r.self {
		return 0, nil, errors.New("packet is from nobody in this match")
	}
	p := &r.peers[d.From]
	e, err := wire.DecodeEnvelope(d.Data)
	cost := weight(len(d.Data), &e)
	if !spend(&p.received, now, cost, linkRate) {
		return 0, nil, ErrFlood
	}
	if err != nil {
		return 0, nil, err
	}
	p.heardUntil = now + linkTTL
	p.hears, p.hearsUntil = e.Hears, now+linkTTL

	l := e.Relay
	switch {
	case l == nil:
		return d.From, e.Message, nil
	case l.To == r.self:
		if l.Author == r.self || !r.keys.Verify(l.Author, purpose, e.Signed(), l.Signature) {
			return 0, nil, ErrForged
		}
		// A relay may repeat an old message, so the author's own link is trusted first.
		if a := &r.peers[l.Author]; now >= a.heardUntil {
			a.hears, a.hearsUntil = l.Hears, now+linkTTL
		}
		return l.Author, e.Message, nil
	case l.Author != d.From || r.self >= wire.MaxMembers:
		return 0, nil, errors.New("relayed message is neither from its sender nor for its recipient")
	default:
		if spend(&p.forwarded[l.To], now, cost, forwardRate) {
			e.Hears = r.hears(now)
			r.enqueue(l.To, &e, d.Reliable)
		}
		return 0, nil, nil
	}
}

// Outgoing returns the datagrams to put on the links. The slice is good until
// the router's next call.
func (r *Router) Outgoing() []wire.Datagram {
	out := r.out
	r.out = out[:0]
	return out
}

// Rates are weight in a second. A match at normal speed takes about 30,000.
const (
	linkRate = 24 << 20
	// forwardRate is so low that all authors together cannot push an honest
	// relay past linkRate, and so get it dropped.
	forwardRate = linkRate / 12
	// burst is for how long an unused allowance builds up.
	burst = 2 * time.Second
)

// weight is a datagram's size, and what it costs to handle in the same unit.
// Anything but a plain packet or a transfer's message may have a signature to check.
func weight(size int, e *wire.Envelope) int {
	kind := wire.KindOf(e.Message)
	if e.Relay == nil && (kind == wire.KindPacket || kind == wire.KindRequest || kind == wire.KindPiece) {
		return size + 1<<10
	}
	return size + 6<<10
}

// spend reports whether a link that has that rate may carry so much more.
func spend(a *tokenbucket.Bucket, now time.Duration, weight, rate int) bool {
	return a.Spend(now, time.Duration(weight)*time.Second/time.Duration(rate), burst)
}
