package lockstep

import (
	"errors"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// repeatAfter is the gap between packets while something is unacknowledged.
	// A loss costs this much, where a reliable channel would wait for a timeout.
	repeatAfter = 40 * time.Millisecond
	// keepAlive is the gap otherwise. It lets the others tell a member that is
	// waiting from one that is gone.
	keepAlive = 250 * time.Millisecond
	// silence is how long a member goes unheard before it counts as silent.
	silence = 3 * keepAlive
)

// link is what we know about one other member, and what we owe it. Every turn
// in it only grows, so a stale or repeated packet changes nothing.
type link struct {
	held      [wire.MaxMembers]wire.Turn // how far it holds each author's bundles
	confirmed wire.Turn                  // its newest receipt that matched ours
	heard     wire.Turn                  // our newest receipt that it has checked
	receipt   wire.Receipt               // ours, for the newest whole turn it takes part in

	news            bool // send at once
	heardAt, sentAt time.Duration
}

// Receive takes in a packet, and keeps data. The caller vouches for from: a
// link speaks for one member only. A packet that returns an error has changed
// nothing, and the match can go on.
func (s *Session) Receive(now time.Duration, from wire.Member, data []byte) error {
	p, err := wire.DecodePacket(data)
	if err != nil {
		return err
	}
	if err := s.vet(from, &p); err != nil {
		return err
	}

	l := &s.links[from]
	l.heardAt = now
	l.heard = max(l.heard, p.Heard)
	for m := range p.Members.All() {
		l.held[m] = max(l.held[m], p.Held[m])
	}
	for i, b := range p.Bundles {
		if p.First+wire.Turn(i) == s.log.authors[from].held+1 {
			s.log.add(from, b)
		}
	}
	if p.Receipt.Turn > l.confirmed {
		e := s.log.entry(p.Receipt.Turn)
		e.claims[from], e.claimed = p.Receipt.Digest, e.claimed.With(from)
		s.checkReceipt(from, p.Receipt.Turn)
	}
	s.completeTurns()

	// After parting no timer runs, so answer for as long as the other asks.
	if s.parted(from) && !p.Farewell {
		l.news = true
	}
	return nil
}

// vet refuses a packet that no honest member could have sent.
func (s *Session) vet(from wire.Member, p *wire.Packet) error {
	switch {
	case !s.others.Has(from):
		return errors.New("packet is from no member of this match")
	case p.Match != s.tag || p.Members != s.log.founders:
		return errors.New("packet belongs to another match")
	case max(p.Held[s.self], p.Receipt.Turn, p.Heard) > s.sealed():
		return fmt.Errorf("packet acknowledges a turn after %d, the last that was sealed", s.sealed())
	case !s.log.takesPart(from, p.Receipt.Turn):
		return errors.New("packet has a receipt for a turn after its sender quit")
	case len(p.Bundles) == 0:
		return nil
	}

	last := p.First + wire.Turn(len(p.Bundles)-1)
	if p.First == 0 || p.First > s.log.authors[from].held+1 || last > s.log.ran+window {
		return fmt.Errorf("packet has bundles for turns %d to %d, which cannot be due", p.First, last)
	}
	for i, b := range p.Bundles {
		if turn := p.First + wire.Turn(i); !s.log.takesPart(from, turn) || b.Quit && turn != last {
			return errors.New("packet has a bundle for a turn after its sender quit")
		}
	}
	return nil
}

// Outgoing returns the packets to send now, at most one for each member.
func (s *Session) Outgoing(now time.Duration) []wire.Datagram {
	var out []wire.Datagram
	for m := range s.others.All() {
		if s.sendTime(m) <= now {
			p := s.packetFor(m)
			out = append(out, wire.Datagram{From: s.self, To: m, Data: p.Encode()})
			s.links[m].news, s.links[m].sentAt = false, now
		}
	}
	return out
}

// packetFor says all that m may not know yet.
func (s *Session) packetFor(m wire.Member) wire.Packet {
	l := &s.links[m]
	p := wire.Packet{
		Match:    s.tag,
		Members:  s.log.founders,
		Receipt:  l.receipt,
		Heard:    l.confirmed,
		Farewell: s.parted(m),
		First:    s.acked(m) + 1,
	}
	for author := range p.Members.All() {
		p.Held[author] = s.log.authors[author].held
	}
	for turn := p.First; s.owes(m, turn); turn++ {
		if !p.Add(s.log.entry(turn).bundles[s.self]) {
			break
		}
	}
	return p
}

// acked is the turn up to which m holds our bundles. A receipt implies the Ack.
func (s *Session) acked(m wire.Member) wire.Turn {
	return max(s.links[m].held[s.self], s.links[m].confirmed)
}

// owes reports whether we have a bundle for that turn, and m needs it.
func (s *Session) owes(m wire.Member, turn wire.Turn) bool {
	return turn <= s.sealed() && s.log.takesPart(m, turn)
}

// sendTime is when m should get its next packet.
func (s *Session) sendTime(m wire.Member) time.Duration {
	l := &s.links[m]
	unacknowledged := s.owes(m, s.acked(m)+1) || l.heard < l.receipt.Turn
	switch {
	case l.news:
		return atOnce
	case s.parted(m):
		return Never
	case unacknowledged && l.sentAt-l.heardAt < silence:
		return l.sentAt + repeatAfter
	default:
		return l.sentAt + keepAlive
	}
}

// parted reports whether we or m have quit, and each has the other's receipt
// for the last turn that we share.
func (s *Session) parted(m wire.Member) bool {
	next := min(s.links[m].confirmed, s.links[m].heard) + 1
	return !s.log.takesPart(m, next) || !s.log.takesPart(s.self, next)
}
