package lockstep

import (
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

// When everybody answers and still no turn is agreed, somebody cheats: an author
// has told two members different things, or keeps a bundle or a receipt from one
// of them. It is then one word against another.
//
// So the members void the turns in question, by a ballot that drops nobody, and
// open a sworn epoch, in which every packet is signed. If that stands still too,
// each shows the others what it was sent. Two signed versions of a bundle convict
// their author before everyone. A packet that was kept from one member reaches it
// through the rest, so whoever still holds the turn up has no excuse.

const (
	// disputeAfter is how long the match stands still, with nobody silent, before that is a dispute.
	disputeAfter = 3 * time.Second
	showEvery    = time.Second
)

type dispute struct {
	since    time.Duration // when there last was progress, or a reason for none
	open     bool
	exhibits []exhibit
	showAt   time.Duration
}

// exhibit is a signed packet that brought something new, about turns up to one.
type exhibit struct {
	author  wire.Member
	upTo    wire.Turn
	message []byte
}

// sworn is a packet that anyone can check.
type sworn struct {
	author, to wire.Member
	packet     []byte
	signature  wire.Signature
}

func (o *sworn) walk(w *codec.Walker) {
	wire.WalkMember(w, "author", &o.author)
	wire.WalkMember(w, "recipient", &o.to)
	codec.Bytes(w, "packet", &o.packet, wire.MaxPacket)
	walkSignature(&o.signature, w)
}

func (o *sworn) text() []byte { return append([]byte{byte(o.to)}, o.packet...) }

func (s *Session) swear(to wire.Member, packet []byte) []byte {
	o := sworn{author: s.self, to: to, packet: packet}
	o.signature = s.keys.Sign("packet", o.text())
	return wire.Encode(wire.KindSworn, o.walk)
}

func (s *Session) receiveSworn(from wire.Member, message []byte) error {
	var o sworn
	if err := wire.Decode(message, o.walk); err != nil {
		return err
	}
	p, err := wire.DecodePacket(o.packet)
	switch {
	case err != nil || !s.current(from, p.Epoch) || !s.others().Has(o.author):
		return err
	case !s.epoch.sworn || !s.keys.Verify(o.author, "packet", o.text(), o.signature):
		return errors.New("packet does not bear its author's signature")
	}

	held, last := s.log.authors[o.author].held, p.First+wire.Turn(len(p.Bundles))-1
	news := len(p.Bundles) > 0 && p.First <= held+1 && last > held || s.newReceipt(o.author, p.Receipt.Turn)
	switch {
	case from == o.author && o.to == s.self:
		err = s.takePacket(from, &p)
	case s.vet(o.author, &p) == nil:
		s.takeContent(o.author, &p)
	default:
		return nil // not the fault of the one who shows it
	}
	if err == nil && news && p.Epoch == s.epoch.Tag() {
		s.dispute.exhibits = append(s.dispute.exhibits, exhibit{o.author, max(p.Receipt.Turn, s.log.authors[o.author].held), message})
	}
	return err
}

func (s *Session) newReceipt(m wire.Member, turn wire.Turn) bool {
	return turn > s.log.agreed && turn <= s.sealed() && !s.log.entry(turn).claimed.Has(m)
}

func (s *Session) settleDispute() {
	d := &s.dispute
	if s.sealed() == s.log.agreed || s.acceptor.promised != 0 || s.silentFor(silence) != 0 {
		d.since = s.now
	}
	d.open = d.open || s.now-d.since >= disputeAfter
	if !s.epoch.sworn {
		return
	}
	d.exhibits = slices.DeleteFunc(d.exhibits, func(e exhibit) bool { return e.upTo < s.log.agreed })
	if s.now-d.since >= showEvery && s.now >= d.showAt {
		d.showAt = s.now + showEvery
		for _, e := range d.exhibits {
			for m := range s.others().Without(e.author).All() {
				s.send(m, e.message)
			}
		}
	}
	if s.now-d.since >= Patience {
		for m := range s.obstructing().All() {
			s.Accuse(m, Obstructing)
		}
	}
}

// obstructing are those from whom we lack the next turn's bundle, or else a
// receipt that matches. Once one is accused, the others have their excuse.
func (s *Session) obstructing() wire.Set {
	turn := s.log.agreed + 1
	if s.watch.accused != 0 {
		return 0
	}
	if lacking := s.log.lacking(turn); lacking != 0 {
		return lacking
	}
	var unconfirmed wire.Set
	for m := range s.others().All() {
		if s.links[m].confirmed < turn {
			unconfirmed = unconfirmed.With(m)
		}
	}
	return unconfirmed
}
