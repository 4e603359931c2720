package lockstep

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

// When everybody answers and still no turn is agreed, some member is Byzantine: it
// equivocates, telling two members different things, or withholds a bundle or a
// receipt from one of them. It is then one word against another.
//
// So the members void the turns in question, by a reconfiguration that drops nobody,
// and open an epoch in which every packet is signed. If that stalls too, each forwards
// to the others what it was sent. Two signed versions of a bundle are proof against
// their author, which anyone can check. A packet that was withheld from one member
// reaches it through the rest, so whoever still holds the turn up does so on purpose.

const (
	// auditAfter is how long the match stands still, with nobody silent, before an audit begins.
	auditAfter   = 3 * time.Second
	forwardEvery = time.Second
)

type audit struct {
	progressAt time.Duration // when there last was progress, or a reason for none
	active     bool
	evidence   []evidence
	forwardAt  time.Duration
}

// evidence is a signed packet that brought something new, about turns up to one.
type evidence struct {
	author  wire.Member
	upTo    wire.Turn
	message []byte
}

// signedPacket is a packet that anyone can check.
type signedPacket struct {
	author, to wire.Member
	packet     []byte
	signature  wire.Signature
}

func (p *signedPacket) walk(w *codec.Walker) {
	wire.WalkMember(w, "author", &p.author)
	wire.WalkMember(w, "recipient", &p.to)
	codec.Bytes(w, "packet", &p.packet, wire.MaxPacket)
	walkSignature(&p.signature, w)
}

func (p *signedPacket) text() []byte { return append([]byte{byte(p.to)}, p.packet...) }

func (s *Session) sign(to wire.Member, packet []byte) []byte {
	signed := signedPacket{author: s.self, to: to, packet: packet}
	signed.signature = s.keys.Sign(packetPurpose, signed.text())
	return wire.Encode(wire.KindSigned, signed.walk)
}

func (s *Session) receiveSigned(from wire.Member, message []byte) error {
	var signed signedPacket
	if err := wire.Decode(message, signed.walk); err != nil {
		return err
	}
	p, err := wire.DecodePacket(signed.packet)
	switch {
	case err != nil || !s.current(from, p.Epoch) || !s.others().Has(signed.author):
		return err
	case !s.epoch.signed || !s.keys.Verify(signed.author, packetPurpose, signed.text(), signed.signature):
		return errors.New("packet does not bear its author's signature")
	}

	held := s.log.authors[signed.author].held
	newBundle := len(p.Bundles) > 0 && p.First <= held+1 && p.First+wire.Turn(len(p.Bundles))-1 > held
	isNew := newBundle || s.newReceipt(signed.author, p.Receipt.Turn)
	switch {
	case from == signed.author && signed.to == s.self:
		err = s.handlePacket(from, &p)
	case s.validate(signed.author, &p) == nil:
		s.handleContent(signed.author, &p)
	default:
		return nil // not the fault of the one who forwards it
	}
	if err == nil && isNew && p.Epoch == s.epoch.Tag() {
		upTo := max(p.Receipt.Turn, s.log.authors[signed.author].held)
		s.audit.evidence = append(s.audit.evidence, evidence{signed.author, upTo, message})
	}
	return err
}

func (s *Session) newReceipt(m wire.Member, turn wire.Turn) bool {
	return turn > s.log.agreed && turn <= s.sealed() && !s.log.entry(turn).claimed.Has(m)
}

func (s *Session) runAudit() {
	a := &s.audit
	if s.sealed() == s.log.agreed || s.acceptor.promised != 0 || s.silentFor(silentAfter) != 0 {
		a.progressAt = s.now
	}
	a.active = a.active || s.now-a.progressAt >= auditAfter
	if !s.epoch.signed {
		return
	}
	a.evidence = slices.DeleteFunc(a.evidence, func(e evidence) bool { return e.upTo < s.log.agreed })
	if s.now-a.progressAt >= forwardEvery && s.now >= a.forwardAt {
		a.forwardAt = s.now + forwardEvery
		for _, e := range a.evidence {
			for m := range s.others().Without(e.author).All() {
				s.send(m, e.message)
			}
		}
	}
	if s.now-a.progressAt >= SuspectAfter {
		for m := range s.obstructing().All() {
			s.Accuse(m, Obstructing)
		}
	}
}

// obstructing are those from whom we lack the next turn's bundle, or else a
// receipt that matches. Once one is accused, its fault explains the others' delay.
func (s *Session) obstructing() wire.Set {
	turn := s.log.agreed + 1
	if s.detector.accused != 0 {
		return 0
	}
	if missing := s.log.missing(turn); missing != 0 {
		return missing
	}
	return s.unconfirmed(turn)
}

// Offence is a way of breaking the protocol.
type Offence uint8

// The offences.
const (
	Malformed Offence = iota + 1
	Flooding
	Equivocation
	Obstructing
	FalseChecksums
)

// Dropped tells those who stay that the named players were dropped for the offence.
func (o Offence) Dropped(names ...msg.Message) msg.Message {
	return msg.New(o.codes().dropped, msg.Part("Names", names...))
}

// Expelled tells the offender.
func (o Offence) Expelled() msg.Message { return msg.New(o.codes().expelled) }

type offenceCodes struct{ dropped, expelled msg.Code }

func (o Offence) codes() offenceCodes {
	return cmp.Or(map[Offence]offenceCodes{
		Malformed:      {"lockstep.dropped.malformed", "lockstep.expelled.malformed"},
		Flooding:       {"lockstep.dropped.flooding", "lockstep.expelled.flooding"},
		Equivocation:   {"lockstep.dropped.equivocation", "lockstep.expelled.equivocation"},
		Obstructing:    {"lockstep.dropped.obstructing", "lockstep.expelled.obstructing"},
		FalseChecksums: {"lockstep.dropped.checksums", "lockstep.expelled.checksums"},
	}[o], offenceCodes{"lockstep.dropped.unknown", "lockstep.expelled.unknown"})
}
