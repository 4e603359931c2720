package lockstep

import (
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

// Hold describes why the match stands still, for its player. It is zero while the match flows.
type Hold struct {
	// Late are the members who hold up a turn that is due, and For is how long they have.
	Late wire.Set
	For  time.Duration
	// DropIn counts down to suspecting a silent one. It stays above zero until that one is gone.
	DropIn time.Duration
	// Stranded says that no majority is left.
	Stranded bool
	// Brief says that only dispensable members are late, so the wait will end in a moment, unasked.
	Brief bool
	// Patient are those who vote to wait, and Continuing those who vote to fork.
	Patient, Continuing wire.Set
}

// Hold describes the wait as of the session's last call.
func (s *Session) Hold() Hold {
	if !s.pace.waiting || !s.member() {
		return Hold{}
	}
	h := Hold{Late: s.silentFor(silence), For: s.now - s.pace.waitingSince, Stranded: s.stranded()}
	if h.Late == 0 {
		// One who has gone silent leaves the rest without receipts, and what it
		// last said it held is stale. So this is asked only if none has.
		h.Late = s.late()
		return h
	}
	h.Brief = h.Late&^s.dispensable == 0 && s.essential() != 0 && h.For < Patience
	h.Patient = s.holding(func(o wire.Opinion) bool { return o.Wait > 0 })
	if h.Stranded {
		h.Continuing = s.continuing()
		return h
	}
	h.DropIn = max(s.reprieve(), time.Millisecond)
	for m := range h.Late.All() {
		h.DropIn = max(h.DropIn, s.gauges[m].answeredAt+s.patience(m)-s.now)
	}
	return h
}

// late are the authors whose bundles for the next turn somebody lacks.
func (s *Session) late() wire.Set {
	turn := s.log.agreed + 1
	late := s.log.lacking(turn)
	for m := range s.others().All() {
		for author := range s.others().All() {
			if s.links[m].held[author] < turn {
				late = late.With(author)
			}
		}
	}
	return late.Without(s.self)
}

// Present are the members who answer, and this one.
func (s *Session) Present() wire.Set { return s.epoch.Members &^ s.silentFor(silence) }
