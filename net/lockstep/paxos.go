package lockstep

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

// The members choose the reconfiguration that ends an epoch by single-decree Paxos:
//
//	proposer                          each member that stays, as an acceptor
//	   |-- prepare: the change ---------->|   if it endorses that, it stops
//	   |<- promise: the turns it holds ---|   acknowledging, and signs
//	   |-- accept: the reconfiguration -->|
//	   |<- accepted ----------------------|   a majority has: it is chosen
//	   |-- the chosen reconfiguration --->|
//
// The one addition is that the proposer waits for the promises of all who stay, not
// just of a majority: each must hold the turns that the reconfiguration declares agreed.

// retryEvery is the gap between a proposer's repeats.
const retryEvery = 100 * time.Millisecond

// acceptor is this member's part in everybody's ballots.
type acceptor struct {
	promised wire.Ballot
	accepted wire.Ballot
	value    Reconfig

	change      Change // the last that it has signed
	endorsement wire.Signature
}

// proposer is this member's own ballot.
type proposer struct {
	ballot   wire.Ballot // zero if there is none
	change   Change
	promises [wire.MaxMembers]*paxosMessage
	value    *Reconfig // nil until all have promised
	answered wire.Set
	retryAt  time.Duration
}

func (p *proposer) deadline() time.Duration {
	if p.ballot == 0 {
		return Never
	}
	return p.retryAt
}

// propose leads a ballot, if one is wanted and this is the lowest member that
// would stay. Members whose views agree thus have one proposer, and if that one
// dies, the next change drops it too and has another.
func (s *Session) propose() {
	p := &s.proposer
	change, wanted := s.change()
	if !wanted || change.staying(&s.epoch).First() != s.self {
		p.ballot = 0
		return
	}
	if highest := s.highestBallot(); p.ballot == 0 || p.ballot < highest || p.change != change {
		round := highest/wire.MaxMembers + 1
		*p = proposer{ballot: round*wire.MaxMembers + wire.Ballot(s.self), change: change, retryAt: immediately}
	}
	// Our own answer may be the last, and move the ballot on at once.
	for p.ballot != 0 && s.now >= p.retryAt {
		p.retryAt = s.now + retryEvery
		m := &paxosMessage{kind: wire.KindPrepare, epoch: s.epoch.Tag(), ballot: p.ballot}
		m.reconfig.Change = p.change
		if p.value != nil {
			m.kind = wire.KindAccept
			m.reconfig = *p.value
		}
		unanswered := p.change.staying(&s.epoch) &^ p.answered
		for member := range unanswered.Without(s.self).All() {
			s.sendPaxos(member, m)
		}
		if unanswered.Has(s.self) {
			s.sendPaxos(s.self, m)
		}
	}
}

// highestBallot is the highest that any member is known to have answered.
func (s *Session) highestBallot() wire.Ballot {
	highest := s.acceptor.promised
	for member := range s.others().All() {
		highest = max(highest, s.links[member].opinion.Promised)
	}
	return highest
}

func (s *Session) sendPaxos(to wire.Member, m *paxosMessage) {
	if to != s.self {
		s.send(to, wire.Encode(m.kind, m.walk))
	} else {
		_ = s.handlePaxos(to, m) // our own needs no checking
	}
}

func (s *Session) receivePaxos(from wire.Member, message []byte) error {
	m := &paxosMessage{kind: wire.KindOf(message)}
	if err := wire.Decode(message, m.walk); err != nil || !s.current(from, m.epoch) {
		return err
	}
	return s.handlePaxos(from, m)
}

func (s *Session) handlePaxos(from wire.Member, m *paxosMessage) error {
	a, p := &s.acceptor, &s.proposer
	ours := m.ballot == p.ballot && !p.answered.Has(from) && p.change.staying(&s.epoch).Has(from)
	switch {
	case m.kind == wire.KindPrepare && m.ballot >= a.promised:
		s.promise(from, m)
	case m.kind == wire.KindPromise && ours && p.value == nil:
		return s.handlePromise(from, m)
	case m.kind == wire.KindAccept && m.ballot >= a.promised:
		if m.reconfig.Fork || from != s.self && !s.valid(&m.reconfig) {
			return errInvalid
		}
		a.promised, a.accepted = m.ballot, m.ballot
		a.value = m.reconfig
		s.sendPaxos(from, &paxosMessage{kind: wire.KindAccepted, epoch: m.epoch, ballot: m.ballot})
	case m.kind == wire.KindAccepted && ours && p.value != nil:
		p.answered = p.answered.With(from)
		if s.epoch.majority(p.answered) {
			s.commit(p.value)
		}
	}
	return nil
}

// promise answers a prepare whose change we endorse. From here on our receipts stand
// still, so nobody can run a turn later than the one that we report.
func (s *Session) promise(proposer wire.Member, m *paxosMessage) {
	a := &s.acceptor
	change := m.reconfig.Change
	if a.endorsement == (wire.Signature{}) || a.change != change {
		if !s.endorses(&change) {
			return
		}
		a.change = change
		a.endorsement = s.keys.Sign(changePurpose, change.text(&s.epoch))
	}
	a.promised = m.ballot
	s.sendPaxos(proposer, &paxosMessage{
		kind: wire.KindPromise, epoch: m.epoch, ballot: m.ballot,
		endorsement: a.endorsement, report: s.log.report(), accepted: a.accepted, reconfig: a.value,
	})
}

func (s *Session) handlePromise(from wire.Member, m *paxosMessage) error {
	p := &s.proposer
	switch {
	case from == s.self:
	case !s.keys.Verify(from, changePurpose, p.change.text(&s.epoch), m.endorsement):
		return errors.New("promise lacks its signature")
	case m.accepted != 0 && (m.reconfig.Fork || !s.valid(&m.reconfig)):
		return errInvalid
	}
	p.promises[from] = m
	p.answered = p.answered.With(from)
	if p.answered != p.change.staying(&s.epoch) {
		return nil
	}
	if p.change.Fork {
		s.commit(s.newReconfig()) // two forks are just two matches: there is nothing to agree on
		return nil
	}
	p.value = s.chooseValue()
	p.answered = 0
	p.retryAt = immediately
	return nil
}

// chooseValue returns the reconfiguration to propose. One that somebody has accepted may have
// been chosen and applied, so it outlives its proposer.
func (s *Session) chooseValue() *Reconfig {
	value, highest := s.newReconfig(), wire.Ballot(0)
	for _, m := range s.proposer.promises {
		if m != nil && m.accepted > highest {
			value, highest = &m.reconfig, m.accepted
		}
	}
	return value
}

// newReconfig makes a reconfiguration of the proposed change and the promises.
func (s *Session) newReconfig() *Reconfig {
	p := &s.proposer
	d := &Reconfig{Of: s.epoch.Tag(), Change: p.change}
	var reports []*report
	for member := range p.change.staying(&s.epoch).All() {
		d.endorsements[member] = p.promises[member].endorsement
		reports = append(reports, &p.promises[member].report)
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

// commit tells everyone what was chosen, and applies it.
func (s *Session) commit(d *Reconfig) {
	for member := range s.others().All() {
		s.sendReconfig(member, d, false)
	}
	s.apply(d)
}

// paxosMessage is any of the four messages of Paxos.
type paxosMessage struct {
	kind   wire.Kind
	epoch  uint32
	ballot wire.Ballot
	// reconfig is the change alone in a prepare, the proposal in an accept, and in
	// a promise the one that its sender has accepted.
	reconfig Reconfig

	// The rest of a promise.
	endorsement wire.Signature
	report      report
	accepted    wire.Ballot
}

// maxBallot leaves room to count on.
const maxBallot = 1 << 30

func (m *paxosMessage) walk(w *codec.Walker) {
	codec.Int(w, "epoch", &m.epoch)
	codec.Int(w, "ballot", &m.ballot)
	if m.ballot == 0 || m.ballot > maxBallot {
		w.Fail(errors.New("the ballot is out of range"))
	}
	switch m.kind {
	case wire.KindPrepare:
		m.reconfig.Change.walk(w)
	case wire.KindPromise:
		walkSignature(&m.endorsement, w)
		m.report.walk(w)
		codec.Int(w, "accepted", &m.accepted)
		if m.accepted != 0 {
			m.reconfig.walk(w)
		}
	case wire.KindAccept:
		m.reconfig.walk(w)
	}
}

// report is what a member holds when it promises.
type report struct {
	agreed wire.Turn
	// digests are those of its turns from agreed to the newest that it holds whole.
	digests []uint64
}

func (l *log) report() report {
	r := report{agreed: l.agreed}
	for turn := l.agreed; turn <= l.whole; turn++ {
		digest, _ := l.digest(turn)
		r.digests = append(r.digests, digest)
	}
	return r
}

func (r *report) walk(w *codec.Walker) {
	wire.WalkTurn(w, "agreed", &r.agreed)
	codec.Ints(w, "digests", &r.digests, window+1)
	if len(r.digests) == 0 {
		w.Fail(errors.New("the report is empty"))
	}
}

// lastAgreed is the newest turn that any reporter knows all members to hold.
func lastAgreed(reports []*report) (wire.Turn, uint64) {
	best := slices.MaxFunc(reports, func(a, b *report) int { return cmp.Compare(a.agreed, b.agreed) })
	return best.agreed, best.digests[0]
}

// lastShared goes on from there to the newest turn that all reporters hold alike.
func lastShared(reports []*report, turn wire.Turn, digest uint64) (wire.Turn, uint64) {
	for ; ; turn++ {
		var next uint64
		for i, r := range reports {
			at := int(turn + 1 - r.agreed)
			if at >= len(r.digests) || i > 0 && r.digests[at] != next {
				return turn, digest
			}
			next = r.digests[at]
		}
		digest = next
	}
}
