package lockstep

import (
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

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
