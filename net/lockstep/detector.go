package lockstep

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

// The failure detector. Each member forms its own opinion of who should go, from
// timeouts and offences that it has seen itself, and puts that into its packets.
// Only one whom a majority suspects is dropped, so nobody is by another's word alone.

const (
	// silentAfter is how long a member goes without answering before it counts as silent.
	silentAfter = 4 * keepAlive
	// SuspectAfter is the timeout after which a silent member is suspected.
	SuspectAfter = 10 * time.Second
	// startTimeout is that before the first turn, when it may still be loading.
	startTimeout = 90 * time.Second
	// waitVote is how long a vote to wait lasts.
	waitVote = 30 * time.Second
	// maxCallGap is the longest gap between two calls that is not taken for a sleep.
	maxCallGap = time.Second
	// outsiderTTL is how long the word of a peer outside counts.
	outsiderTTL = 2 * time.Second
)

// detector is what this member has seen of the others, and how its player has voted.
type detector struct {
	offences [wire.MaxMembers]Offence
	accused  wire.Set
	// restartedUntil is set while another incarnation speaks for a member's seat.
	restartedUntil [wire.MaxMembers]time.Duration

	joinRequest JoinRequest
	joinUntil   time.Duration

	waitUntil  time.Duration
	continuing bool
}

// advanceClock notes the time. What passed while this machine slept is not held
// against the others: a peer that wakes listens for a full timeout first.
func (s *Session) advanceClock(now time.Duration) {
	if slept := now - s.now; slept > maxCallGap {
		for m := range s.paths {
			s.paths[m].answeredAt += slept
		}
		s.audit.progressAt += slept
	}
	s.now = max(s.now, now)
}

// Accuse has this member vote to drop m for good. The caller must have seen the
// offence itself. Until a majority has, m's messages count as before.
func (s *Session) Accuse(m wire.Member, o Offence) {
	if d := &s.detector; s.others().Has(m) && !d.accused.Has(m) {
		d.accused = d.accused.With(m)
		d.offences[m] = o
	}
}

// NoteIncarnation notes that a peer outside the match has spoken for seat m, in reply to
// an epoch's tag. If a member of another incarnation has that seat, it has
// crashed or given up, and is not worth waiting for.
func (s *Session) NoteIncarnation(now time.Duration, m wire.Member, incarnation uint64, tag uint32) {
	if s.others().Has(m) && tag == s.epoch.Tag() && incarnation != s.epoch.Incarnations[m] {
		s.detector.restartedUntil[m] = now + outsiderTTL
	}
}

// RequestJoin has a peer admitted, if it keeps repeating its request. One is taken at a time, by the lowest member.
func (s *Session) RequestJoin(now time.Duration, t JoinRequest) {
	d := &s.detector
	if t == d.joinRequest || now >= d.joinUntil && s.epoch.Members.First() == s.self && s.epoch.admits(s.keys, &t) {
		d.joinRequest, d.joinUntil = t, now+outsiderTTL
	}
}

// Wait votes to wait for the silent for another half minute, and not to continue.
func (s *Session) Wait(now time.Duration) {
	s.detector.waitUntil = now + waitVote
	s.detector.continuing = false
	s.sendSoon()
}

// Continue votes to fork the match. It counts only while there is no majority.
func (s *Session) Continue() {
	if !s.detector.continuing && s.lacksQuorum() {
		s.detector.continuing = true
		s.sendSoon()
	}
}

func (s *Session) silentFor(d time.Duration) wire.Set {
	return s.others().Where(func(m wire.Member) bool { return s.now-s.paths[m].answeredAt >= d })
}

// SetDispensable names the members who have nothing at stake, such as defeated players.
// The others hardly wait for them, and if they lack a majority without them, fork unasked.
// The dispensable never go on unasked without the others, and follow any fork that they hear of.
func (s *Session) SetDispensable(members wire.Set) { s.dispensable = members }

// essential are the members who have something at stake.
func (s *Session) essential() wire.Set { return s.epoch.Members &^ s.dispensable }

// timeout is how long m goes without answering before it is suspected.
func (s *Session) timeout(m wire.Member) time.Duration {
	path := &s.paths[m]
	switch {
	case s.log.whole == 0:
		return startTimeout
	case s.dispensable.Has(m) && s.essential() != 0:
		// As long as its path's delay and loss explain, or it would be dropped and admitted without end.
		return min(silentAfter+2*path.rtt+time.Duration(path.loss())*keepAlive/50, SuspectAfter)
	}
	return SuspectAfter
}

// knownFaulty are the accused and the restarted, for whom no vote can make us wait.
func (s *Session) knownFaulty() wire.Set {
	restarted := s.others().Where(func(m wire.Member) bool { return s.now < s.detector.restartedUntil[m] })
	return s.detector.accused | restarted
}

// absent are the known faulty, and the members that have timed out.
func (s *Session) absent() wire.Set {
	timedOut := s.others().Where(func(m wire.Member) bool { return s.now-s.paths[m].answeredAt >= s.timeout(m) })
	return s.knownFaulty() | timedOut
}

// lacksQuorum reports whether those present are too few, or too unimportant, to drop the rest.
func (s *Session) lacksQuorum() bool {
	absent, essential := s.absent(), s.essential()
	return s.member() && (!s.epoch.majority(^absent) || essential != 0 && essential&^absent == 0)
}

// voters are the others whose opinions are fresh enough to count.
func (s *Session) voters() wire.Set {
	return s.others() &^ s.silentFor(2*silentAfter) &^ s.knownFaulty()
}

func (s *Session) opinion() wire.Opinion {
	d := &s.detector
	o := wire.Opinion{Suspects: s.absent(), Accused: d.accused, Continue: d.continuing, Promised: s.acceptor.promised}
	if s.now < d.waitUntil {
		o.Wait = uint8((d.waitUntil - s.now + time.Second - 1) / time.Second)
	}
	if o.Suspects != 0 && s.extension() > 0 {
		o.Suspects = s.knownFaulty()
	}
	return o
}

// extension is for how long at least half of those present vote to wait.
func (s *Session) extension() time.Duration {
	votes := []time.Duration{max(s.detector.waitUntil-s.now, 0)}
	for m := range s.voters().All() {
		votes = append(votes, min(time.Duration(s.links[m].opinion.Wait)*time.Second, waitVote))
	}
	slices.Sort(votes)
	return votes[len(votes)/2]
}

// whoThinks are those present whose opinion passes a test.
func (s *Session) whoThinks(test func(wire.Opinion) bool) wire.Set {
	agreeing := s.voters().Where(func(m wire.Member) bool { return test(s.links[m].opinion) })
	if test(s.opinion()) {
		return agreeing.With(s.self)
	}
	return agreeing
}

func (s *Session) continuing() wire.Set {
	return s.whoThinks(func(o wire.Opinion) bool { return o.Continue })
}

// change is what this member would propose, and whether any is wanted.
func (s *Session) change() (Change, bool) {
	if s.lacksQuorum() {
		return s.forkChange()
	}
	s.detector.continuing = false
	var change Change
	suspects := s.absent()
	for m := range s.others().All() {
		suspects |= s.links[m].opinion.Suspects
	}
	for m := range (suspects & s.epoch.Members).All() {
		if s.epoch.majority(s.whoThinks(func(o wire.Opinion) bool { return o.Suspects.Has(m) })) {
			change.Leave = change.Leave.With(m)
		}
		if change.Leave.Has(m) && s.epoch.majority(s.whoThinks(func(o wire.Opinion) bool { return o.Accused.Has(m) })) {
			change.Bar = change.Bar.With(m)
			change.Offence = s.detector.offences[m]
		}
	}
	if s.now < s.detector.joinUntil {
		change.Join = s.detector.joinRequest
	}
	// A ballot that has begun must end, for those who answered it stand still.
	wanted := change != Change{} || s.highestBallot() != 0 || s.audit.active && !s.epoch.signed
	change.Signed = change.Leave == 0 && (s.epoch.signed || s.audit.active)
	return change, wanted && s.epoch.majority(^change.Leave)
}

// nobodyElsewhere reports whether none of the absent can be playing elsewhere.
func (s *Session) nobodyElsewhere() bool { return s.absent()&^s.knownFaulty()&^s.dispensable == 0 }

// forkChange is wanted when half of those present vote for it, or nobody is missed.
func (s *Session) forkChange() (Change, bool) {
	change := Change{Leave: s.absent(), Bar: s.detector.accused, Fork: true}
	if change.Bar != 0 {
		change.Offence = s.detector.offences[change.Bar.First()]
	}
	return change, s.nobodyElsewhere() || 2*s.continuing().Len() >= change.staying(&s.epoch).Len()
}

// endorses reports whether this member has its own grounds for all that a change does.
func (s *Session) endorses(m *Change) bool {
	ours, wanted := s.change()
	unfounded := m.Leave&^ours.Leave | m.Bar&^(ours.Bar&m.Leave)
	switch {
	case m.Leave.Has(s.self) || unfounded != 0 || m.Fork != ours.Fork:
		return false
	case m.Fork:
		return wanted && m.Join == JoinRequest{}
	default:
		return s.epoch.majority(^m.Leave) && (m.Join == JoinRequest{} || s.epoch.admits(s.keys, &m.Join))
	}
}

// Stall describes a stall, for the player: why the match stands still. It is zero while the match flows.
type Stall struct {
	// Late are the members who hold up a turn that is due, and For is how long they have.
	Late wire.Set
	For  time.Duration
	// DropIn counts down to suspecting a silent one. It stays above zero until that one is gone.
	DropIn time.Duration
	// NoQuorum says that no quorum, a majority of the members, is left.
	NoQuorum bool
	// Brief says that only dispensable members are late, so the wait will end in a moment, unasked.
	Brief bool
	// VotedToWait are those who vote to wait, and Continuing those who vote to fork.
	VotedToWait, Continuing wire.Set
}

// Stall describes the stall as of the session's last call.
func (s *Session) Stall() Stall {
	if !s.pace.waiting || !s.member() {
		return Stall{}
	}
	h := Stall{Late: s.silentFor(silentAfter), For: s.now - s.pace.waitingSince, NoQuorum: s.lacksQuorum()}
	if h.Late == 0 {
		// One who has gone silent leaves the rest without receipts, and what it
		// last said it held is stale. So this is asked only if none has.
		h.Late = s.late()
		return h
	}
	h.Brief = h.Late&^s.dispensable == 0 && s.essential() != 0 && h.For < SuspectAfter
	h.VotedToWait = s.whoThinks(func(o wire.Opinion) bool { return o.Wait > 0 })
	if h.NoQuorum {
		h.Continuing = s.continuing()
		return h
	}
	h.DropIn = max(s.extension(), time.Millisecond)
	for m := range h.Late.All() {
		h.DropIn = max(h.DropIn, s.paths[m].answeredAt+s.timeout(m)-s.now)
	}
	return h
}

// late are the authors whose bundles for the next turn somebody lacks.
func (s *Session) late() wire.Set {
	turn := s.log.agreed + 1
	late := s.log.missing(turn)
	for m := range s.others().All() {
		late |= s.others().Where(func(author wire.Member) bool { return s.links[m].held[author] < turn })
	}
	return late.Without(s.self)
}

// Present are the members who answer, and this one.
func (s *Session) Present() wire.Set { return s.epoch.Members &^ s.silentFor(silentAfter) }
