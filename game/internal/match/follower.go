package match

import (
	"cmp"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/audience"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
)

// What a follower does once it has the match's world: it runs the turns that its donor
// feeds it, checks where they lead, and if it is a player asks for its seat.

const (
	// jitterBuffer is how many turns a spectator lets wait, to ride out a late one.
	jitterBuffer = 3
	// keptSums is how many of its own checksums a follower keeps, to compare with the members'.
	keptSums = 256
	// verifyWithin is how long it waits for every member's checksum before it goes by those that it has.
	verifyWithin = time.Second
	// starvedAfter is how long its donor may feed it nothing, while the match goes on, before another is tried.
	starvedAfter = 3 * time.Second
)

// turnQueue is the turns that have come and have yet to run.
type turnQueue struct {
	turns   []lockstep.Turn
	due     time.Duration // for the first
	size    int           // their bytes in memory
	unacked int           // the bytes that have come since the last poll
	final   bool          // see [feed]
}

func (q *turnQueue) pop() lockstep.Turn {
	t := q.turns[0]
	q.turns = q.turns[1:]
	q.size -= feedBytes(&t) + turnOverhead
	return t
}

func (f *follower) firstLacking() wire.Turn { return f.turn + wire.Turn(len(f.queue.turns)) + 1 }

// receiveFeed only checks the message if f is nil, as a member's is.
func (f *follower) receiveFeed(now time.Duration, from wire.Member, message []byte) error {
	var news feed
	if err := wire.Decode(message, news.walk); err != nil || f == nil || !f.feeders.Has(from) {
		return err
	}
	q := &f.queue
	for _, t := range news.turns {
		if t.Number == f.firstLacking() && q.size < maxBacklog {
			q.turns = append(q.turns, t)
			q.size += feedBytes(&t) + turnOverhead
			q.unacked += feedBytes(&t)
		}
	}
	q.final = q.final || news.final
	if q.final || q.unacked >= feedWindow/4 {
		f.pollAt = now
	}
	return nil
}

// hurries reports whether turns run as fast as they can. A spectator who was kept
// behind gets all the rest when the match ends, and watches that at its own pace.
func (f *follower) hurries() bool {
	switch {
	case !f.spectator():
		return true
	case f.queue.final:
		return f.config.Headless || f.game.paused || f.recovering()
	}
	return len(f.queue.turns) > jitterBuffer
}

func (f *follower) deadline() time.Duration {
	switch {
	case f.idle():
		return f.pollAt
	case f.step == client.Simulating || f.hurries():
		return 0
	}
	return min(f.pollAt, f.queue.due)
}

func (f *follower) turnDue(now time.Duration) bool {
	if f.hurries() {
		f.queue.due = min(f.queue.due, now)
	}
	return len(f.queue.turns) > 0 && now >= f.queue.due
}

// ran schedules the turn after the one that has just run, unless the members' checksums in that differ from its own.
func (f *follower) ran(now time.Duration, turn *lockstep.Turn) error {
	f.since = now
	if turn.Reconfig == nil {
		f.queue.due = max(f.queue.due+f.Period(), now+f.Period()/2)
	}
	if f.checksums.diverged {
		return f.reject(msg.Error("match.catch_up.diverged"))
	}
	return nil
}

// verify is for the time between turns: it checks the world, and sees to it that more turns come.
func (f *follower) verify(now time.Duration) (err error) {
	sound, known := f.verifier.verdict(now, f.sources.answering(now))
	switch {
	case known && !sound && f.phase == client.Playing && !f.recovering():
		return f.reject(msg.Error("match.catch_up.other_world"))
	case len(f.queue.turns) > 0:
	case !f.keepFed(now):
		f.retry()
	case known && !f.spectator():
		err = f.askForSeat(now)
	}
	if known && sound && len(f.verifier.own) == keptSums {
		f.rejects = 0
	}
	return err
}

// keepFed finds a donor for the next turn: any member that has it will do. It reports false if a new world is needed.
func (f *follower) keepFed(now time.Duration) bool {
	feeding := f.sources.where(now, func(s *source) bool { return s.feeds(f.turn) })
	ahead := f.sources.where(now, func(s *source) bool { return s.turn > f.turn+lockstep.MaxLead })
	starved := now-f.since >= starvedAfter && ahead != 0
	if starved {
		feeding &= ahead
	}
	others := feeding.Without(f.donor) &^ f.distrusted
	switch {
	case feeding.Has(f.donor) && (!starved || others == 0):
		return true
	case others != 0:
		f.donor = f.sources.best(cmp.Or(others&^f.feeders, others))
		f.feeders = f.feeders.With(f.donor)
		f.since, f.pollAt = now, now
		return true
	}
	// A member that is a few turns behind will have them in a moment.
	behind := f.sources.where(now, func(s *source) bool { return s.turn < f.turn })
	return !starved && behind.Has(f.donor) || f.sources.answering(now) == 0
}

// askForSeat signs a request for the present epoch, once this peer has caught up
// and its seat's last holder has been dropped. Its polls then carry that.
func (f *follower) askForSeat(now time.Duration) error {
	e := &f.epoch
	if e.Barred.Has(f.self) {
		return msg.Error("match.barred")
	}
	caughtUp := f.sources[f.donor].turn <= f.turn+jitterBuffer
	if caughtUp && !e.Members.Has(f.self) && !f.game.ended() && f.seatEpoch != e.Tag() {
		f.seatRequest, f.seatEpoch = e.JoinRequest(f.keys, f.self, f.incarnation), e.Tag()
		f.pollAt = now
	}
	return nil
}

// admitted reports whether the last turn has given this peer its seat.
func (f *follower) admitted() bool {
	e := &f.epoch
	seated := e.Members.Has(f.self) && e.Incarnations[f.self] == f.incarnation
	return seated && e.Opened == f.turn && f.step == client.Entering && !f.quit
}

// fork stops following, and returns the turn that makes this peer the only member of a match of its own.
func (f *follower) fork() lockstep.Turn {
	f.retry()
	r := &lockstep.Reconfig{Of: f.epoch.Tag(), Last: f.turn, Digest: f.incarnation}
	r.Fork = true
	r.Leave = f.epoch.Members.Without(f.self)
	r.Join = lockstep.JoinRequest{Seat: f.self, Incarnation: f.incarnation}
	return lockstep.Turn{Number: f.turn + 1, Epoch: r.Of, Reconfig: r}
}

// worldReplaced forgets what was true only of the world before a recovery.
func (f *follower) worldReplaced(now time.Duration) {
	f.verifier = verifier{since: now}
	f.seatRequest, f.seatEpoch = lockstep.JoinRequest{}, 0
}

// verifier compares a follower's checksums with those that each member sends over its own link.
// The checksums in the turns are not enough: a donor could have forged world and turns alike.
type verifier struct {
	since               time.Duration
	own                 []tickSum // of consecutive ticks
	claims              [wire.MaxMembers]tickSum
	ahead               wire.Set // their claims are for ticks still to come
	agreeing, differing wire.Set
}

func (v *verifier) addOwn(sum tickSum) {
	v.own = append(v.own[max(0, len(v.own)+1-keptSums):], sum)
	for from := range v.ahead.All() {
		v.compare(from)
	}
}

// addClaim notes a member's checksum, unless an earlier one of its is still to be compared.
func (v *verifier) addClaim(from wire.Member, sum tickSum) {
	if !v.ahead.Has(from) {
		v.claims[from], v.ahead = sum, v.ahead.With(from)
		v.compare(from)
	}
}

func (v *verifier) compare(from wire.Member) {
	claim := v.claims[from]
	back := int64(v.own[len(v.own)-1].tick) - int64(claim.tick)
	if back < 0 {
		return
	}
	v.ahead = v.ahead.Without(from)
	switch {
	case back >= int64(len(v.own)):
	case v.own[len(v.own)-1-int(back)] == claim:
		v.agreeing, v.differing = v.agreeing.With(from), v.differing.Without(from)
	default:
		v.agreeing, v.differing = v.agreeing.Without(from), v.differing.With(from)
	}
}

// verdict counts the members for and against, once enough have answered. A tie is for
// the world: the members are then in a desync, which they settle themselves.
func (v *verifier) verdict(now time.Duration, answering wire.Set) (sound, known bool) {
	agreeing, differing := v.agreeing&answering, v.differing&answering
	enough := 2*agreeing.Len() > answering.Len() || agreeing|differing == answering || now-v.since >= verifyWithin
	return agreeing.Len() >= differing.Len(), agreeing|differing != 0 && enough
}

// A reply counts for four times the longest recent gap between two, within these bounds.
const (
	minReplyLife = 2 * time.Second
	maxReplyLife = 10 * time.Second
)

// source is a member as a follower knows it: by its last reply.
type source struct {
	pollReply
	heardAt time.Duration
	gap     time.Duration // the longest between two replies; it fades
	until   time.Duration
}

// receive takes in a reply. How long that counts follows the line: on a lossy one, a long gap means nothing.
func (s *source) receive(now time.Duration, reply pollReply) {
	if s.until != 0 {
		s.gap = max(s.gap-s.gap/64, min(now-s.heardAt, maxReplyLife/4))
	}
	s.pollReply = reply
	s.heardAt, s.until = now, now+max(minReplyLife, 4*s.gap)
}

// ready reports whether it has a catch-up bundle for a peer that has run the turns up to that one.
// One who is kept behind must not be put back, or it would run into the same desync again.
func (s *source) ready(ran wire.Turn) bool {
	return s.access == audience.Live || s.access == audience.Delayed && s.wait == 0 && s.offers >= ran
}

// feeds reports whether it has the turns that follow that one, or will be the first to.
func (s *source) feeds(ran wire.Turn) bool {
	return s.access >= audience.Delayed && s.oldest <= ran && s.turn >= ran
}

type sources [wire.MaxMembers]source

// where returns those who have lately answered, and pass a test.
func (all *sources) where(now time.Duration, test func(*source) bool) wire.Set {
	return everyone.Where(func(m wire.Member) bool { return now < all[m].until && test(&all[m]) })
}

// answering are all who have lately answered.
func (all *sources) answering(now time.Duration) wire.Set {
	return all.where(now, func(*source) bool { return true })
}

// best prefers the member that hears the most others, for one that was cut off has an old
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

// shortestWait is the ticks until any member has a catch-up bundle that is old enough.
func (all *sources) shortestWait(now time.Duration) (wait fixed.Tick) {
	delaying := all.where(now, func(s *source) bool { return s.access == audience.Delayed })
	for m := range delaying.All() {
		if m == delaying.First() || all[m].wait < wait {
			wait = all[m].wait
		}
	}
	return wait
}
