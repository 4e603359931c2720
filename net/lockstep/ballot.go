package lockstep

import (
	"errors"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

// A ballot chooses the decree that ends an epoch. It is single-decree Paxos:
//
//	proposer                       each member that stays
//	   |-- prepare: the motion -------->|   if it endorses that, it stops
//	   |<- promise: what it holds ------|   acknowledging, and signs
//	   |-- accept: the decree --------->|
//	   |<- accepted --------------------|   a majority has: it is chosen
//	   |-- the decree ----------------->|
//
// The one addition is that the proposer waits for the promises of all who stay,
// not just of a majority: each must hold the turns that the decree declares agreed.

// askEvery is the gap between a proposer's repeats.
const askEvery = 100 * time.Millisecond

// acceptor is this member's part in everybody's ballots.
type acceptor struct {
	promised wire.Ballot
	accepted wire.Ballot
	value    Decree

	motion      Motion // the last that it has signed
	endorsement wire.Signature
}

// proposal is this member's own ballot.
type proposal struct {
	ballot   wire.Ballot // zero if there is none
	motion   Motion
	promises [wire.MaxMembers]*vote
	value    *Decree // nil until all have promised
	answered wire.Set
	askAt    time.Duration
}

func (p *proposal) deadline() time.Duration {
	if p.ballot == 0 {
		return Never
	}
	return p.askAt
}

// propose leads a ballot, if one is wanted and this is the lowest member that
// would stay. Members whose views agree thus have one proposer, and if that one
// dies, the next motion drops it too and has another.
func (s *Session) propose() {
	p := &s.proposal
	motion, wanted := s.motion()
	if !wanted || motion.staying(&s.epoch).First() != s.self {
		p.ballot = 0
		return
	}
	if highest := s.highestBallot(); p.ballot == 0 || p.ballot < highest || p.motion != motion {
		round := highest/wire.MaxMembers + 1
		*p = proposal{ballot: round*wire.MaxMembers + wire.Ballot(s.self), motion: motion, askAt: atOnce}
	}
	// Our own answer may be the last, and move the ballot on at once.
	for p.ballot != 0 && s.now >= p.askAt {
		p.askAt = s.now + askEvery
		v := &vote{kind: wire.KindPrepare, epoch: s.epoch.Tag(), ballot: p.ballot, decree: Decree{Motion: p.motion}}
		if p.value != nil {
			v.kind, v.decree = wire.KindAccept, *p.value
		}
		unanswered := p.motion.staying(&s.epoch) &^ p.answered
		for m := range unanswered.Without(s.self).All() {
			s.cast(m, v)
		}
		if unanswered.Has(s.self) {
			s.cast(s.self, v)
		}
	}
}

// highestBallot is the highest that any member is known to have answered.
func (s *Session) highestBallot() wire.Ballot {
	highest := s.acceptor.promised
	for m := range s.others().All() {
		highest = max(highest, s.links[m].opinion.Promised)
	}
	return highest
}

func (s *Session) cast(to wire.Member, v *vote) {
	if to != s.self {
		s.send(to, wire.Encode(v.kind, v.walk))
	} else {
		_ = s.takeVote(to, v) // our own needs no checking
	}
}

func (s *Session) receiveVote(from wire.Member, message []byte) error {
	v := &vote{kind: wire.KindOf(message)}
	if err := wire.Decode(message, v.walk); err != nil || !s.current(from, v.epoch) {
		return err
	}
	return s.takeVote(from, v)
}

func (s *Session) takeVote(from wire.Member, v *vote) error {
	a, p := &s.acceptor, &s.proposal
	ours := v.ballot == p.ballot && !p.answered.Has(from) && p.motion.staying(&s.epoch).Has(from)
	switch {
	case v.kind == wire.KindPrepare && v.ballot >= a.promised:
		s.promise(from, v)
	case v.kind == wire.KindPromise && ours && p.value == nil:
		return s.takePromise(from, v)
	case v.kind == wire.KindAccept && v.ballot >= a.promised:
		if v.decree.Fork || from != s.self && !s.sound(&v.decree) {
			return errUnsound
		}
		a.promised, a.accepted, a.value = v.ballot, v.ballot, v.decree
		s.cast(from, &vote{kind: wire.KindAccepted, epoch: v.epoch, ballot: v.ballot})
	case v.kind == wire.KindAccepted && ours && p.value != nil:
		if p.answered = p.answered.With(from); s.epoch.majority(p.answered) {
			s.proclaim(p.value)
		}
	}
	return nil
}

// promise answers a motion that we endorse. From here on our receipts stand
// still, so nobody can run a turn later than the one that we report.
func (s *Session) promise(proposer wire.Member, v *vote) {
	a, motion := &s.acceptor, v.decree.Motion
	if a.endorsement == (wire.Signature{}) || a.motion != motion {
		if !s.endorses(&motion) {
			return
		}
		a.motion, a.endorsement = motion, s.keys.Sign("motion", motion.text(&s.epoch))
	}
	a.promised = v.ballot
	s.cast(proposer, &vote{
		kind: wire.KindPromise, epoch: v.epoch, ballot: v.ballot,
		endorsement: a.endorsement, report: s.log.report(), accepted: a.accepted, decree: a.value,
	})
}

func (s *Session) takePromise(from wire.Member, v *vote) error {
	p := &s.proposal
	switch {
	case from == s.self:
	case !s.keys.Verify(from, "motion", p.motion.text(&s.epoch), v.endorsement):
		return errors.New("promise lacks its signature")
	case v.accepted != 0 && (v.decree.Fork || !s.sound(&v.decree)):
		return errUnsound
	}
	if p.promises[from], p.answered = v, p.answered.With(from); p.answered != p.motion.staying(&s.epoch) {
		return nil
	}
	if p.motion.Fork {
		s.proclaim(s.draft()) // two forks are just two matches: there is nothing to agree on
	} else {
		p.value, p.answered, p.askAt = s.choose(), 0, atOnce
	}
	return nil
}

// choose returns the decree to propose. One that somebody has accepted may have
// been chosen and enacted, so it outlives its proposer.
func (s *Session) choose() *Decree {
	value, highest := s.draft(), wire.Ballot(0)
	for _, v := range s.proposal.promises {
		if v != nil && v.accepted > highest {
			value, highest = &v.decree, v.accepted
		}
	}
	return value
}

// draft makes a decree of the motion and the promises.
func (s *Session) draft() *Decree {
	p := &s.proposal
	d := &Decree{Of: s.epoch.Tag(), Motion: p.motion}
	var reports []*report
	for m := range p.motion.staying(&s.epoch).All() {
		d.endorsements[m], reports = p.promises[m].endorsement, append(reports, &p.promises[m].report)
	}
	d.Last, d.Digest = lastAgreed(reports)
	if !d.Fork {
		// The leavers may have run more than any of us, but nothing that one of
		// us lacks. A fork leaves that to them: it runs nothing new under the old name.
		d.Last, d.Digest = lastShared(reports, d.Last, d.Digest)
	}
	d.Quit = s.log.quitIn(d.Last)
	return d
}

func (s *Session) proclaim(d *Decree) {
	for m := range s.others().All() {
		s.tell(m, d, false)
	}
	s.enact(d)
}
