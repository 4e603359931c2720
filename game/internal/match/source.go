package match

import (
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

// A standing counts for four times the longest recent gap between two, within these bounds.
const (
	minAnswerFor = 2 * time.Second
	maxAnswerFor = 10 * time.Second
)

// source is a member that has answered a hail.
type source struct {
	standing
	heardAt time.Duration
	gap     time.Duration // the longest between two answers; it fades
	until   time.Duration
}

// hear takes in a standing. How long that counts follows the line: on a lossy one, a long gap means nothing.
func (s *source) hear(now time.Duration, news standing) {
	if s.until != 0 {
		s.gap = max(s.gap-s.gap/64, min(now-s.heardAt, maxAnswerFor/4))
	}
	s.standing, s.heardAt, s.until = news, now, now+max(minAnswerFor, 4*s.gap)
}

// ready reports whether it has a parcel for a peer that has run the turns up to that one.
// One who is kept behind must not be put back, or it would run into the same desync again.
func (s *source) ready(ran wire.Turn) bool {
	return s.access == live || s.access == delayed && s.wait == 0 && s.offers >= ran
}

// feeds reports whether it has the turns that follow that one, or will be the first to.
func (s *source) feeds(ran wire.Turn) bool {
	return s.access >= delayed && s.oldest <= ran && s.turn >= ran
}

// sources are the members as a follower knows them.
type sources [wire.MaxMembers]source

// where returns those who have lately answered, and pass a test.
func (all *sources) where(now time.Duration, test func(*source) bool) wire.Set {
	var found wire.Set
	for m := range wire.Member(wire.MaxMembers) {
		if now < all[m].until && test(&all[m]) {
			found = found.With(m)
		}
	}
	return found
}

// answering are all who have lately answered.
func (all *sources) answering(now time.Duration) wire.Set {
	return all.where(now, func(*source) bool { return true })
}

// best prefers a member with much company, for one that was cut off has an old
// world, and then one that remembers far back.
func (all *sources) best(among wire.Set) wire.Member {
	best := among.First()
	for m := range among.All() {
		s, b := &all[m], &all[best]
		if more := s.present.Len() - b.present.Len(); more > 0 || more == 0 && s.history < b.history {
			best = m
		}
	}
	return best
}
