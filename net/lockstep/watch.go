package lockstep

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

// Each member forms its own opinion of who should go, from what it has seen
// itself, and puts that into its packets. Only one whom a majority suspects is
// dropped, so nobody is by another's word alone.

const (
	// silence is how long a member goes without answering before it counts as silent.
	silence = 4 * keepAlive
	// Patience is how long it does before it is suspected.
	Patience = 10 * time.Second
	// startPatience is that before the first turn, when it may still be loading.
	startPatience = 90 * time.Second
	// waitVote is how long a vote to wait lasts.
	waitVote = 30 * time.Second
	// nap is the longest gap between two calls that is not taken for a sleep.
	nap = time.Second
	// knockFor is how long the word of a peer outside counts.
	knockFor = 2 * time.Second
)

// Offence is a way of breaking the protocol.
type Offence uint8

// The offences.
const (
	Malformed Offence = iota + 1
	Flooding
	TwoFaced
	Obstructing
	FalseBooks
)

// String completes "it was dropped because it".
func (o Offence) String() string {
	switch o {
	case Malformed:
		return "sent malformed packets"
	case Flooding:
		return "sent faster than the limit"
	case TwoFaced:
		return "told two players different things"
	case Obstructing:
		return "held the match up while it could be heard"
	case FalseBooks:
		return "withheld or invented checksums"
	default:
		return "broke the protocol"
	}
}

// watch is what this member has seen of the others, and how its player has voted.
type watch struct {
	offences [wire.MaxMembers]Offence
	accused  wire.Set
	// restartedUntil is set while another incarnation speaks for a member's seat.
	restartedUntil [wire.MaxMembers]time.Duration

	ticket      Ticket
	ticketUntil time.Duration

	waitUntil  time.Duration
	continuing bool
}

// open keeps only the accusations against those who stay.
func (w *watch) open(stay wire.Set) { *w = watch{offences: w.offences, accused: w.accused & stay} }

// keepTime notes the time. What passed while this machine slept is not held
// against the others: a peer that wakes listens for a full patience first.
func (s *Session) keepTime(now time.Duration) {
	if slept := now - s.now; slept > nap {
		for m := range s.gauges {
			s.gauges[m].answeredAt += slept
		}
		s.dispute.since += slept
	}
	s.now = max(s.now, now)
}

// Accuse has this member vote to drop m for good. The caller must have seen the
// offence itself. Until a majority has, m's messages count as before.
func (s *Session) Accuse(m wire.Member, o Offence) {
	if w := &s.watch; s.others().Has(m) && !w.accused.Has(m) {
		w.accused, w.offences[m] = w.accused.With(m), o
	}
}

// Hailed notes that a peer outside the match has spoken for seat m, in reply to
// an epoch's tag. If a member of another incarnation has that seat, it has
// crashed or given up, and is not worth waiting for.
func (s *Session) Hailed(now time.Duration, m wire.Member, incarnation uint64, tag uint32) {
	if s.others().Has(m) && tag == s.epoch.Tag() && incarnation != s.epoch.Incarnations[m] {
		s.watch.restartedUntil[m] = now + knockFor
	}
}

// Knock has a ticket's holder admitted, if it keeps knocking. They take turns.
func (s *Session) Knock(now time.Duration, t Ticket) {
	w := &s.watch
	if t == w.ticket || now >= w.ticketUntil && s.epoch.Members.First() == s.self && s.epoch.admits(s.keys, &t) {
		w.ticket, w.ticketUntil = t, now+knockFor
	}
}

// Wait votes to wait for the silent for another half minute, and not to continue.
func (s *Session) Wait(now time.Duration) {
	s.watch.waitUntil, s.watch.continuing = now+waitVote, false
	s.announce()
}

// Continue votes to fork the match. It counts only while there is no majority.
func (s *Session) Continue() {
	if !s.watch.continuing && s.stranded() {
		s.watch.continuing = true
		s.announce()
	}
}

func (s *Session) silentFor(d time.Duration) wire.Set {
	var silent wire.Set
	for m := range s.others().All() {
		if s.now-s.gauges[m].answeredAt >= d {
			silent = silent.With(m)
		}
	}
	return silent
}

// SetDispensable names the members who have nothing at stake, such as defeated players.
// The others hardly wait for them, and if they lack a majority without them, fork unasked.
// The dispensable never go on unasked without the others, and follow any fork that they hear of.
func (s *Session) SetDispensable(members wire.Set) { s.dispensable = members }

// essential are the members who have something at stake.
func (s *Session) essential() wire.Set { return s.epoch.Members &^ s.dispensable }

// patience is how long m goes without answering before it is suspected.
func (s *Session) patience(m wire.Member) time.Duration {
	switch g := &s.gauges[m]; {
	case s.log.whole == 0:
		return startPatience
	case s.dispensable.Has(m) && s.essential() != 0:
		// No longer than its line's own gaps, or it would be dropped and admitted without end.
		return min(silence+2*g.roundTrip+time.Duration(g.loss())*keepAlive/50, Patience)
	}
	return Patience
}

// hopeless are the members for whom no vote can make us wait.
func (s *Session) hopeless() wire.Set {
	hopeless := s.watch.accused
	for m := range s.others().All() {
		if s.now < s.watch.restartedUntil[m] {
			hopeless = hopeless.With(m)
		}
	}
	return hopeless
}

func (s *Session) absent() wire.Set {
	absent := s.hopeless()
	for m := range s.others().All() {
		if s.now-s.gauges[m].answeredAt >= s.patience(m) {
			absent = absent.With(m)
		}
	}
	return absent
}

// stranded reports whether those present are too few, or too unimportant, to drop the rest.
func (s *Session) stranded() bool {
	absent, essential := s.absent(), s.essential()
	return s.member() && (!s.epoch.majority(^absent) || essential != 0 && essential&^absent == 0)
}

// voters are the others whose opinions are fresh enough to count.
func (s *Session) voters() wire.Set { return s.others() &^ s.silentFor(2*silence) &^ s.hopeless() }

func (s *Session) opinion() wire.Opinion {
	w := &s.watch
	o := wire.Opinion{Suspects: s.absent(), Accused: w.accused, Continue: w.continuing, Promised: s.acceptor.promised}
	if s.now < w.waitUntil {
		o.Wait = uint8((w.waitUntil - s.now + time.Second - 1) / time.Second)
	}
	if o.Suspects != 0 && s.reprieve() > 0 {
		o.Suspects = s.hopeless()
	}
	return o
}

// reprieve is for how long at least half of those present vote to wait.
func (s *Session) reprieve() time.Duration {
	votes := []time.Duration{max(s.watch.waitUntil-s.now, 0)}
	for m := range s.voters().All() {
		votes = append(votes, min(time.Duration(s.links[m].opinion.Wait)*time.Second, waitVote))
	}
	slices.Sort(votes)
	return votes[len(votes)/2]
}

// holding are those present whose opinion passes a test.
func (s *Session) holding(test func(wire.Opinion) bool) wire.Set {
	var holding wire.Set
	if test(s.opinion()) {
		holding = holding.With(s.self)
	}
	for m := range s.voters().All() {
		if test(s.links[m].opinion) {
			holding = holding.With(m)
		}
	}
	return holding
}

func (s *Session) continuing() wire.Set {
	return s.holding(func(o wire.Opinion) bool { return o.Continue })
}

// motion is the change that this member would propose, and whether any is wanted.
func (s *Session) motion() (Motion, bool) {
	if s.stranded() {
		return s.forkMotion()
	}
	s.watch.continuing = false
	var motion Motion
	suspects := s.absent()
	for m := range s.others().All() {
		suspects |= s.links[m].opinion.Suspects
	}
	for m := range (suspects & s.epoch.Members).All() {
		if s.epoch.majority(s.holding(func(o wire.Opinion) bool { return o.Suspects.Has(m) })) {
			motion.Leave = motion.Leave.With(m)
		}
		if motion.Leave.Has(m) && s.epoch.majority(s.holding(func(o wire.Opinion) bool { return o.Accused.Has(m) })) {
			motion.Bar, motion.Offence = motion.Bar.With(m), s.watch.offences[m]
		}
	}
	if s.now < s.watch.ticketUntil {
		motion.Join = s.watch.ticket
	}
	// A ballot that has begun must end, for those who answered it stand still.
	wanted := motion != Motion{} || s.highestBallot() != 0 || s.dispute.open && !s.epoch.sworn
	motion.Sworn = motion.Leave == 0 && (s.epoch.sworn || s.dispute.open)
	return motion, wanted && s.epoch.majority(^motion.Leave)
}

// unmissed reports whether none of the absent can be playing elsewhere.
func (s *Session) unmissed() bool { return s.absent()&^s.hopeless()&^s.dispensable == 0 }

// forkMotion is wanted when half of those present vote for it, or nobody is missed.
func (s *Session) forkMotion() (Motion, bool) {
	motion := Motion{Leave: s.absent(), Bar: s.watch.accused, Fork: true}
	if motion.Bar != 0 {
		motion.Offence = s.watch.offences[motion.Bar.First()]
	}
	return motion, s.unmissed() || 2*s.continuing().Len() >= motion.staying(&s.epoch).Len()
}

// endorses reports whether this member has its own grounds for all that a motion does.
func (s *Session) endorses(m *Motion) bool {
	ours, wanted := s.motion()
	switch {
	case m.Leave.Has(s.self) || m.Leave&^ours.Leave != 0 || m.Bar&^(ours.Bar&m.Leave) != 0 || m.Fork != ours.Fork:
		return false
	case m.Fork:
		return wanted && m.Join == Ticket{}
	default:
		return s.epoch.majority(^m.Leave) && (m.Join == Ticket{} || s.epoch.admits(s.keys, &m.Join))
	}
}
