package lockstep

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// resendAfter is the gap between packets while something is unacknowledged.
	// A loss costs this much, where a reliable channel would wait for a timeout.
	resendAfter = 50 * time.Millisecond
	// keepAlive is the gap otherwise. It lets the others tell a member that is
	// waiting from one that is gone.
	keepAlive = 250 * time.Millisecond
)

// ErrOtherMatch refuses a packet from a peer that has begun with another set-up.
const ErrOtherMatch msg.Code = "lockstep.other_match"

// link is what we know about one other member in this epoch, and what we owe it.
// Every turn in it only grows, so a stale or repeated packet changes nothing.
type link struct {
	held      [wire.MaxMembers]wire.Turn // how far it holds each author's bundles
	confirmed wire.Turn                  // its newest receipt that matched ours
	heard     wire.Turn                  // our newest receipt that it has checked
	opinion   wire.Opinion

	urgent bool // send at once
	sentAt time.Duration
}

func (s *Session) receivePacket(from wire.Member, message []byte) error {
	p, err := wire.DecodePacket(message)
	switch {
	case err != nil:
		return err
	case p.First == 1 && s.epoch.Opened == 0 && p.Epoch != s.epoch.Tag():
		return ErrOtherMatch
	case !s.current(from, p.Epoch):
		return nil
	case s.epoch.signed:
		return errors.New("packet is not signed")
	}
	return s.handlePacket(from, &p)
}

// handlePacket takes in a packet of this epoch that was written for us.
func (s *Session) handlePacket(from wire.Member, p *wire.Packet) error {
	if p.Heard > s.log.whole || len(p.Bundles) > 0 && p.First > s.log.authors[from].held+1 {
		return errors.New("packet relies on an acknowledgement that was never given")
	}
	if err := s.validate(from, p); err != nil {
		return err
	}
	l := &s.links[from]
	l.heard = max(l.heard, p.Heard)
	for m := range p.Members.All() {
		l.held[m] = max(l.held[m], p.Held[m])
	}
	if s.measure(from, p) {
		l.opinion = p.Opinion
	}
	s.handleContent(from, p)
	return nil
}

// validate refuses a packet that no honest member could have written, for anyone.
func (s *Session) validate(author wire.Member, p *wire.Packet) error {
	switch {
	case p.Members != s.epoch.Members:
		return errors.New("packet names other members")
	case max(p.Held[s.self], p.Receipt.Turn) > s.sealed():
		return fmt.Errorf("packet acknowledges a turn after %d, the last that was sealed", s.sealed())
	case len(p.Bundles) == 0:
		return nil
	}
	last := p.First + wire.Turn(len(p.Bundles)-1)
	if p.First <= s.epoch.Opened || last > s.log.agreed+window {
		return fmt.Errorf("packet has bundles for turns %d to %d, which cannot be due", p.First, last)
	}
	a := &s.log.authors[author]
	for i, b := range p.Bundles {
		if turn := p.First + wire.Turn(i); a.quit && turn > a.held || b.Quit && turn != last {
			return errors.New("packet has a bundle for a turn after its sender quit")
		}
	}
	return nil
}

// handleContent takes in the bundles and the receipt, which are the same for every recipient.
func (s *Session) handleContent(author wire.Member, p *wire.Packet) {
	for i, b := range p.Bundles {
		turn := p.First + wire.Turn(i)
		held := s.log.authors[author].held
		switch {
		case turn == held+1:
			s.log.add(author, b)
		case turn > s.log.agreed && turn <= held:
			if had := &s.log.entry(turn).bundles[author]; had.Quit != b.Quit || !bytes.Equal(had.Payload, b.Payload) {
				s.Accuse(author, Equivocation)
			}
		}
	}
	if turn := p.Receipt.Turn; turn > max(s.links[author].confirmed, s.log.agreed) {
		e := s.log.entry(turn)
		e.claims[author] = p.Receipt.Digest
		e.claimed = e.claimed.With(author)
		s.checkReceipt(author, turn)
	}
	s.progress()
}

// sendSoon has everyone sent a packet at once.
func (s *Session) sendSoon() {
	for m := range s.others().All() {
		s.links[m].urgent = true
	}
}

func (s *Session) sendPackets() {
	for m := range s.others().All() {
		if s.sendTime(m) > s.now {
			continue
		}
		p := s.packetFor(m)
		message := p.Encode()
		if s.epoch.signed {
			message = s.sign(m, message)
		}
		s.send(m, message)
		s.links[m].urgent = false
		s.links[m].sentAt = s.now
	}
}

// packetFor says all that m may not know yet.
func (s *Session) packetFor(m wire.Member) wire.Packet {
	p := wire.Packet{
		Epoch:   s.epoch.Tag(),
		Members: s.epoch.Members,
		Receipt: wire.Receipt{Turn: s.log.whole},
		Heard:   s.links[m].confirmed,
		Opinion: s.opinion(),
		First:   s.acked(m) + 1,
	}
	p.Timing = s.timingFor(m, p.Opinion != wire.Opinion{})
	p.Receipt.Digest, _ = s.log.digest(s.log.whole)
	for author := range p.Members.All() {
		p.Held[author] = s.log.authors[author].held
	}
	for turn := p.First; turn <= s.sealed(); turn++ {
		if !p.Add(s.log.entry(turn).bundles[s.self]) {
			break
		}
	}
	return p
}

// acked is the turn up to which m holds our bundles. A receipt implies the Ack.
func (s *Session) acked(m wire.Member) wire.Turn {
	return max(s.links[m].held[s.self], s.links[m].confirmed, s.log.agreed)
}

// sendTime is when m should get its next packet. Retransmission backs off to keep-alives for one
// who is silent, and for everyone while the match has stood still for a while.
func (s *Session) sendTime(m wire.Member) time.Duration {
	l := &s.links[m]
	unacknowledged := s.acked(m) < s.sealed() || l.heard < s.log.whole
	switch {
	case l.urgent:
		return immediately
	case unacknowledged && l.sentAt-s.paths[m].answeredAt < silentAfter && !s.pace.stuck(l.sentAt):
		return l.sentAt + resendAfter
	default:
		return l.sentAt + keepAlive
	}
}
