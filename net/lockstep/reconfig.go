package lockstep

import (
	"errors"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

// announceEvery is the gap between two announcements of a reconfiguration to one peer.
const announceEvery = 100 * time.Millisecond

// announcer spreads reconfigurations. Whoever still speaks in an old epoch is told how it ended.
type announcer struct {
	nextAt [wire.MaxMembers]time.Duration
	// uninformed are those who may not know that we have quit. We tell them until they answer.
	uninformed wire.Set
	// expulsion is the reconfiguration that has put us out against our will.
	expulsion *Reconfig
}

// reconfigMessage announces a reconfiguration that was chosen.
type reconfigMessage struct {
	reconfig  Reconfig
	wantReply bool
}

func (n *reconfigMessage) walk(w *codec.Walker) {
	n.reconfig.walk(w)
	w.Bool("answer", &n.wantReply)
}

// current reports whether a message with that tag counts. If its epoch has
// ended, the sender is told. One of an epoch that we do not know is ignored: its
// sender will tell us, when our next packet shows that we are behind.
func (s *Session) current(from wire.Member, tag uint32) bool {
	if tag == s.epoch.Tag() {
		return s.others().Has(from)
	}
	if i := s.epoch.findPast(tag); i >= 0 && s.now >= s.announcer.nextAt[from] {
		s.sendReconfig(from, &s.epoch.past[i], s.announcer.uninformed.Has(from))
	}
	return false
}

func (s *Session) sendReconfig(m wire.Member, d *Reconfig, wantReply bool) {
	s.send(m, wire.Encode(wire.KindReconfig, (&reconfigMessage{*d, wantReply}).walk))
	s.announcer.nextAt[m] = s.now + announceEvery
}

func (s *Session) announceQuit() {
	for m := range s.announcer.uninformed.All() {
		if s.now >= s.announcer.nextAt[m] {
			s.sendReconfig(m, &s.epoch.past[len(s.epoch.past)-1], true)
		}
	}
}

func (t *announcer) deadline() time.Duration {
	at := Never
	for m := range t.uninformed.All() {
		at = min(at, t.nextAt[m])
	}
	return at
}

func (s *Session) receiveReconfig(from wire.Member, message []byte) error {
	var n reconfigMessage
	if err := wire.Decode(message, n.walk); err != nil {
		return err
	}
	d := &n.reconfig
	if d.Of == s.epoch.Tag() && s.member() {
		switch {
		case d.Quit != 0 && s.holds(d):
			s.apply(d) // the bundles vouch for it
		case !s.valid(d):
			return errInvalid
		case d.Fork && d.Leave.Has(s.self) && !s.yieldsTo(d):
		default:
			s.apply(d)
		}
	}
	if i := s.epoch.findPast(d.Of); i >= 0 {
		if i == len(s.epoch.past)-1 {
			s.announcer.uninformed = s.announcer.uninformed.Without(from)
		}
		if n.wantReply {
			s.sendReconfig(from, &s.epoch.past[i], false)
		}
	}
	return nil
}

// yieldsTo reports whether a fork that leaves this member out ends its session.
// A minority may go its own way, but takes nobody along who still has a quorum.
func (s *Session) yieldsTo(fork *Reconfig) bool {
	return (s.lacksQuorum() || s.dispensable.Has(s.self)) && !fork.Bar.Has(s.self)
}

var errInvalid = errors.New("reconfiguration lacks its members' signatures, or does not fit the turns")

// valid reports whether all who stay have signed a reconfiguration's change, and are
// enough. If we are one of them, the rest of it must agree with our log.
func (s *Session) valid(d *Reconfig) bool {
	stay := d.staying(&s.epoch)
	if d.Of != s.epoch.Tag() || stay == 0 || !d.Fork && !s.epoch.majority(stay) || stay.Has(s.self) && !s.holds(d) {
		return false
	}
	if a := &s.acceptor; a.accepted != 0 && *d == a.value {
		return true // checked when it was accepted
	}
	text := d.text(&s.epoch)
	return stay == stay.Where(func(m wire.Member) bool { return s.keys.Verify(m, changePurpose, text, d.endorsements[m]) })
}

// holds reports whether we have the turns that a reconfiguration declares agreed, and no later one is.
func (s *Session) holds(d *Reconfig) bool {
	digest, ok := s.log.digest(d.Last)
	return ok && digest == d.Digest && d.Quit == s.log.quitIn(d.Last)
}

// apply ends the epoch. The turns up to its last are agreed, and later bundles
// are void. We seal ours again, so that a member who stays loses no command.
func (s *Session) apply(d *Reconfig) {
	next := s.epoch.After(d)
	if !s.holds(d) || !next.Members.Has(s.self) && d.Quit == 0 {
		// This member is expelled. Only one that was to be dropped can lack the turns.
		next.Members = next.Members.Without(s.self)
		s.epoch = next
		s.ready = nil
		s.proposer = proposer{}
		s.announcer.expulsion = d
		return
	}
	for s.log.agreed < d.Last {
		s.agree()
	}
	s.ready = append(s.ready, Turn{Number: next.Opened, Epoch: d.Of, Reconfig: d})

	var void []wire.Bundle
	for turn := d.Last + 1; turn <= s.sealed(); turn++ {
		void = append(void, s.log.entry(turn).bundles[s.self])
	}
	before := s.others()
	s.open(next)
	if !s.member() {
		s.announcer.uninformed = before
		return
	}
	for _, b := range void {
		s.log.add(s.self, b)
	}
	s.progress()
}

// open begins an epoch.
func (s *Session) open(e Epoch) {
	for m := range (e.Members &^ s.epoch.Members).All() {
		s.paths[m] = estimator{answeredAt: s.now}
	}
	// Of the detector, only the accusations against those who stay are kept.
	s.detector = detector{offences: s.detector.offences, accused: s.detector.accused & e.Members & s.epoch.Members}
	s.epoch = e
	s.log = newLog(&e)
	s.acceptor, s.proposer = acceptor{}, proposer{}
	s.audit = audit{progressAt: s.now}
	for m := range s.links {
		s.links[m] = link{confirmed: e.Opened, heard: e.Opened, urgent: true}
	}
}

// Epoch is the newest that this member knows. The turns that it runs may be of earlier ones.
func (s *Session) Epoch() *Epoch { return &s.epoch }

// Expelled returns the reconfiguration by which the others have gone on without this
// member, or nil. The session is then of no more use.
func (s *Session) Expelled() *Reconfig { return s.announcer.expulsion }
