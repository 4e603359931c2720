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

	"github.com/ackack-rts/ackack/net/allowance"
	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// fresh is how long a link counts as working after a datagram.
	fresh = time.Second
	// probeEvery is how often a link that seems dead is tried.
	probeEvery = 250 * time.Millisecond
	// stint is how long reliable messages keep to one relay, and so to their order.
	stint = 3 * time.Second

	purpose = "letter"
)

// What is wrong with a datagram, besides being malformed.
var (
	// ErrFlood refuses what a link sends past its allowance.
	ErrFlood = errors.New("it sends faster than the limit")
	// ErrForged refuses a letter. Its author or its relay may be at fault.
	ErrForged = errors.New("a relayed message does not bear its author's signature")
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
	letters    int // sent to it

	received  allowance.Allowance
	forwarded [wire.MaxMembers]allowance.Allowance // its letters, by recipient
}

// New returns a router. A spectator's neither relays nor is relayed for.
func New(self wire.Member, keys *wire.Keyring) *Router { return &Router{self: self, keys: keys} }

// Send queues a message, which is d's Data.
func (r *Router) Send(now time.Duration, d wire.Datagram) {
	e := wire.Envelope{Hears: r.hears(now), Message: d.Data}
	relays := r.Relays(now, d.To)
	if relays == 0 {
		r.post(d.To, &e, d.Reliable)
		return
	}
	p := &r.peers[d.To]
	if !d.Reliable && now >= p.probeAt {
		r.post(d.To, &e, false)
		p.probeAt = now + probeEvery
	}

	// The relays take turns, so that none can cut two peers off by losing their letters.
	p.letters++
	turn := p.letters
	if d.Reliable {
		turn = int(now / stint)
	}
	for range turn % relays.Len() {
		relays = relays.Without(relays.First())
	}
	e.Letter = &wire.Letter{Author: r.self, To: d.To, Hears: e.Hears}
	e.Letter.Signature = r.keys.Sign(purpose, e.Signed())
	r.post(relays.First(), &e, d.Reliable)
}

func (r *Router) post(to wire.Member, e *wire.Envelope, reliable bool) {
	r.out = append(r.out, wire.Datagram{From: r.self, To: to, Data: e.Encode(), Reliable: reliable})
}

// Relays are the peers through which messages to m go now. The set is empty if
// they go directly: because that works, or because nothing else would.
func (r *Router) Relays(now time.Duration, m wire.Member) wire.Set {
	if max(r.self, m) >= wire.MaxMembers || r.heardBy(now, m).Has(r.self) {
		return 0
	}
	var relays wire.Set
	its := r.heardBy(now, m)
	for third := range wire.Set(0xff).Without(r.self).Without(m).All() {
		// Until m can tell us whom it hears, whoever hears m is the best guess.
		if thirds := r.heardBy(now, third); thirds.Has(r.self) && (its.Has(third) || its == 0 && thirds.Has(m)) {
			relays = relays.With(third)
		}
	}
	return relays
}

// heardBy is whom m hears, if we have lately been told.
func (r *Router) heardBy(now time.Duration, m wire.Member) wire.Set {
	if p := &r.peers[m]; now < p.hearsUntil {
		return p.hears
	}
	return 0
}

func (r *Router) hears(now time.Duration) wire.Set {
	var heard wire.Set
	for m := range wire.Member(wire.MaxMembers) {
		if now < r.peers[m].heardUntil {
			heard = heard.With(m)
		}
	}
	return heard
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
	p.heardUntil, p.hears, p.hearsUntil = now+fresh, e.Hears, now+fresh

	switch l := e.Letter; {
	case l == nil:
		return d.From, e.Message, nil
	case l.To == r.self:
		if l.Author == r.self || !r.keys.Verify(l.Author, purpose, e.Signed(), l.Signature) {
			return 0, nil, ErrForged
		}
		// A relay may repeat an old letter, so the author's own link is trusted first.
		if a := &r.peers[l.Author]; now >= a.heardUntil {
			a.hears, a.hearsUntil = l.Hears, now+fresh
		}
		return l.Author, e.Message, nil
	case l.Author != d.From || r.self >= wire.MaxMembers:
		return 0, nil, errors.New("letter is neither from its sender nor for its recipient")
	default:
		if spend(&p.forwarded[l.To], now, cost, forwardRate) {
			e.Hears = r.hears(now)
			r.post(l.To, &e, d.Reliable)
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
