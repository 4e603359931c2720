package lockstep

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// repeatAfter is the gap between packets while something is unacknowledged.
	// A loss costs this much, where a reliable channel would wait for a timeout.
	repeatAfter = 50 * time.Millisecond
	// keepAlive is the gap otherwise. It lets the others tell a member that is
	// waiting from one that is gone.
	keepAlive = 250 * time.Millisecond
)

// ErrOtherMatch refuses a packet from a peer that has begun with another set-up.
var ErrOtherMatch = errors.New("packet belongs to another match")

var errNoMember = errors.New("packet is from no member of this match")

// link is what we know about one other member in this epoch, and what we owe it.
// Every turn in it only grows, so a stale or repeated packet changes nothing.
type link struct {
	held      [wire.MaxMembers]wire.Turn // how far it holds each author's bundles
	confirmed wire.Turn                  // its newest receipt that matched ours
	heard     wire.Turn                  // our newest receipt that it has checked
	opinion   wire.Opinion

	news   bool // send at once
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
	case s.epoch.sworn:
		return errors.New("packet is not signed")
	}
	return s.takePacket(from, &p)
}

// takePacket takes in a packet of this epoch that was written for us.
func (s *Session) takePacket(from wire.Member, p *wire.Packet) error {
	if p.Heard > s.log.whole || len(p.Bundles) > 0 && p.First > s.log.authors[from].held+1 {
		return errors.New("packet relies on an acknowledgement that was never given")
	}
	if err := s.vet(from, p); err != nil {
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
	s.takeContent(from, p)
	return nil
}

// vet refuses a packet that no honest member could have written, for anyone.
func (s *Session) vet(author wire.Member, p *wire.Packet) error {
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

// takeContent takes in the bundles and the receipt, which are the same for every recipient.
func (s *Session) takeContent(author wire.Member, p *wire.Packet) {
	for i, b := range p.Bundles {
		switch turn, held := p.First+wire.Turn(i), s.log.authors[author].held; {
		case turn == held+1:
			s.log.add(author, b)
		case turn > s.log.agreed && turn <= held:
			if had := &s.log.entry(turn).bundles[author]; had.Quit != b.Quit || !bytes.Equal(had.Payload, b.Payload) {
				s.Accuse(author, TwoFaced)
			}
		}
	}
	if turn := p.Receipt.Turn; turn > max(s.links[author].confirmed, s.log.agreed) {
		e := s.log.entry(turn)
		e.claims[author], e.claimed = p.Receipt.Digest, e.claimed.With(author)
		s.checkReceipt(author, turn)
	}
	s.progress()
}

// announce has everyone sent a packet at once.
func (s *Session) announce() {
	for m := range s.others().All() {
		s.links[m].news = true
	}
}

func (s *Session) sendPackets() {
	for m := range s.others().All() {
		if s.sendTime(m) > s.now {
			continue
		}
		p := s.packetFor(m)
		if s.epoch.sworn {
			s.send(m, s.swear(m, p.Encode()))
		} else {
			s.send(m, p.Encode())
		}
		s.links[m].news, s.links[m].sentAt = false, s.now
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

// sendTime is when m should get its next packet. Hurry is wasted on one who is
// silent, and on everyone while the match has stood still for a while.
func (s *Session) sendTime(m wire.Member) time.Duration {
	l := &s.links[m]
	unacknowledged := s.acked(m) < s.sealed() || l.heard < s.log.whole
	switch {
	case l.news:
		return atOnce
	case unacknowledged && l.sentAt-s.gauges[m].answeredAt < silence && !s.pace.stuck(l.sentAt):
		return l.sentAt + repeatAfter
	default:
		return l.sentAt + keepAlive
	}
}
