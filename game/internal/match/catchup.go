package match

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/audience"
	"github.com/ackack-rts/ackack/game/internal/match/history"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

const (
	pollEvery = 250 * time.Millisecond
	// searchFor is how long a peer listens for a better donor than the first.
	searchFor = 400 * time.Millisecond
	// After strandedAfter without an answer, a player who was in the match may go
	// on alone. After hopelessAfter, any other peer gives up.
	strandedAfter = 15 * time.Second
	hopelessAfter = time.Minute
	// askFor is how long a spectator waits for a player to let it in.
	askFor = 3 * time.Minute
	// firstRate is the bytes of snapshot that a line is reckoned to carry in a second, until one has been measured.
	firstRate = 1 << 20
	// maxRejects is how many worlds in a row may fail their check.
	maxRejects = 8
)

// ErrOnlyBots ends the match of a spectator who has no person to ask.
const ErrOnlyBots msg.Code = "match.only_bots"

// follower is this peer while it has no seat. It polls the members, fetches a catch-up bundle from
// one, its donor, and then runs the turns that it is fed. Whatever goes wrong, it searches again, and
// the world that it has by then is its own for the next attempt. A slow or silent line is nothing
// wrong: it waits, and keeps what it has.
type follower struct {
	*peer
	journal     *journal
	way         client.CatchUp // as asked for, until a world has arrived
	incarnation uint64
	wasMember   bool
	arrived     bool // it has had a world from a donor

	sources    sources
	rate       int64 // see firstRate
	pollAt     time.Duration
	advancedAt time.Duration
	answeredAt time.Duration // when any member last did
	asked      time.Duration // for how long it has waited to be let in

	attempt
	attempts      uint32
	distrusted    wire.Set // the donors of those that failed
	rejects       int
	rejected      wire.Turn // the newest at which a world was entered that then failed
	needsSnapshot bool      // its own world is in doubt
}

// attempt is one try to catch up, with one donor.
type attempt struct {
	step     client.JoinStep
	donor    wire.Member
	feeders  wire.Set // it, and the donors before it that fed the same world
	chosen   client.CatchUp
	since    time.Duration // the first answer of the search, or the last progress
	answered bool

	request  catchUpRequest
	download *transfer.Download
	bundle   *catchUpBundle
	rest     history.Log // what its game has yet to run

	entered     wire.Turn // the bundle's
	queue       turnQueue
	verifier    verifier
	seatRequest lockstep.JoinRequest
	seatEpoch   uint32 // the one that it is signed for
}

func newFollower(p *peer, j *journal, way client.CatchUp, incarnation uint64) *follower {
	return &follower{peer: p, journal: j, way: way, incarnation: max(incarnation, 1), rate: firstRate}
}

// poll tells every seat what this peer wants, if that is due.
func (f *follower) poll(now time.Duration) {
	if now < f.pollAt {
		return
	}
	f.pollAt = now + pollEvery
	name := f.config.Name[:min(len(f.config.Name), setup.MaxName)]
	p := poll{incarnation: f.incarnation, name: name, attempt: f.attempts, request: f.seatRequest}
	if f.step == client.Entering {
		p.next = f.firstLacking()
		f.queue.unacked = 0
	}
	for m := range f.Setup().People().Without(f.self).All() {
		p.tag = f.sources[m].tag
		p.feed = f.step == client.Entering && m == f.donor
		f.router.Send(now, wire.Datagram{To: m, Data: wire.Encode(wire.KindPoll, p.walk)})
	}
}

// receiveReply only checks the message if f is nil, as a member's is.
func (f *follower) receiveReply(now time.Duration, from wire.Member, message []byte) error {
	var reply pollReply
	if err := wire.Decode(message, reply.walk); err != nil || f == nil || from >= wire.MaxMembers {
		return err
	}
	f.sources[from].receive(now, reply)
	f.answeredAt = now
	if f.step == client.Entering && reply.match == f.epoch.Match && reply.newest != (tickSum{}) {
		f.verifier.addClaim(from, reply.newest)
	}
	return nil
}

// keepTime decides whom the time since the last call counts against. If this
// machine has slept or was busy, nobody was asked, so nobody has failed to answer.
// If nobody at all answers, the fault is more likely this line's than the donor's.
func (f *follower) keepTime(now time.Duration) {
	passed := now - f.advancedAt
	f.advancedAt = now
	switch late := now - f.pollAt; {
	case late > pollEvery:
		f.answeredAt, f.since = min(f.answeredAt+late, now), min(f.since+late, now)
		for m := range f.sources.answering(f.pollAt).All() {
			s := &f.sources[m]
			s.heardAt, s.until = min(s.heardAt+late, now), min(s.until+late, now+maxReplyLife)
		}
	case f.download != nil && f.sources.answering(now) == 0:
		f.download.ExtendTimeout(passed)
	case f.asking(now):
		f.asked += passed
	}
}

// hopeless says why this peer will never get in, or is nil.
func (f *follower) hopeless(now time.Duration) error {
	refusing := f.sources.where(now, func(s *source) bool { return s.access == audience.SentAway })
	switch {
	case !f.wasMember && f.idle() && now-f.answeredAt >= hopelessAfter:
		return msg.Error("match.nobody_answers")
	case !f.spectator():
		return nil
	case refusing != 0 && f.arrived:
		return msg.Error("match.sent_away", f.name("Name", f.sources[refusing.First()].by))
	case refusing != 0:
		return msg.Error("match.may_not_watch", f.name("Name", f.sources[refusing.First()].by))
	case f.access(now) == audience.Declined:
		return ErrOnlyBots
	case f.asked >= askFor:
		return msg.Error("match.not_let_in")
	}
	return nil
}

// stranded reports whether a player who was in the match has found nobody, and may go on alone.
func (f *follower) stranded(now time.Duration) bool {
	return f.wasMember && now-f.answeredAt >= strandedAfter
}

// idle reports whether it has nothing to run.
func (f *follower) idle() bool { return f.step != client.Simulating && len(f.queue.turns) == 0 }

// access is the most that any member grants. They differ only while a decision is on its way.
func (f *follower) access(now time.Duration) (most audience.Access) {
	for m := range f.sources.answering(now).All() {
		most = max(most, f.sources[m].access)
	}
	return most
}

// asking reports whether a player has yet to say if this spectator may watch.
func (f *follower) asking(now time.Duration) bool {
	return f.sources.answering(now) != 0 && f.access(now) == audience.Undecided
}

// search picks a donor and a way, and asks for the bundle. It takes the best donor so far once that
// hears half of the people and all of those have answered, or when no better one has turned up in time.
func (f *follower) search(now time.Duration) {
	ready := f.sources.where(now, func(s *source) bool { return s.ready(f.turn) })
	if ready == 0 {
		f.answered = false
		return
	}
	if !f.answered {
		f.answered, f.since = true, now
	}
	if ready&^f.distrusted == 0 {
		f.distrusted = 0
	}
	f.donor = f.sources.best(ready &^ f.distrusted)
	heard := f.sources[f.donor].present
	if now-f.since < searchFor && (heard&^ready != 0 || 2*heard.Len() < f.Setup().People().Len()) {
		return
	}
	f.step, f.chosen = client.Receiving, f.chooseWay()
	f.request = catchUpRequest{snapshot: f.chosen == client.BySnapshot, since: f.Tick()}
	if f.chosen == client.ByReplay {
		f.request.since = f.firstTick
	}
	f.download = f.exchange.Fetch(now, f.donor, catchUpTopic, codec.Encode(nil, f.request.walk))
}

// chooseWay returns the way that was asked for, if the donor can serve it.
func (f *follower) chooseWay() client.CatchUp {
	s, own := &f.sources[f.donor], f.Tick()
	// For a little more time than a snapshot takes, simulating is worth it: it leaves no gap in the record.
	snapshot := time.Duration(s.size)*time.Second/time.Duration(f.rate) + 200*time.Millisecond
	simulating := time.Duration(s.newest.tick-own) * max(s.tickCost, f.meter.tickCost)
	switch {
	case f.needsSnapshot:
	case f.way == client.ByReplay && s.history <= f.firstTick:
		return client.ByReplay
	case own < s.history || own > s.newest.tick:
	case f.way == client.ByOwn, f.way == client.Quickest && simulating <= snapshot:
		return client.ByOwn
	}
	return client.BySnapshot
}

// receiveBundle opens the bundle once it has come, and loads the world that its commands start from.
func (f *follower) receiveBundle() error {
	data, ended, err := f.download.Result()
	if err != nil {
		f.retry()
		return nil //nolint:nilerr // another peer is asked
	}
	if !ended {
		return nil
	}
	b, err := f.request.open(data, f.Setup())
	if err != nil {
		return f.reject(err)
	}
	var snapshot []byte // a replay starts from none
	switch f.chosen {
	case client.BySnapshot:
		snapshot, b.history = b.world, history.Log{}
		f.rate = max(f.download.Rate(), 1)
	case client.ByOwn:
		snapshot = f.game.snapshot().Bytes // a copy, so that the player is left with a whole game if this fails
	}
	if b.game, err = newGame(f.Setup(), snapshot); err != nil {
		return f.reject(err)
	}
	f.step, f.download = client.Simulating, nil
	f.bundle, f.rest = b, b.history
	return nil
}

// simulate runs one past tick. The computers' commands are among its own, so nobody thinks.
func (f *follower) simulate() (err error) {
	g := f.bundle.game
	if g.Waiting, err = f.rest.Take(); err != nil {
		return f.reject(err)
	}
	f.journal.stepped(g, g.step().Commands)
	return nil
}

// enter begins to follow the turns, once the bundle has become this peer's state.
func (f *follower) enter(now time.Duration) {
	if f.chosen == client.BySnapshot {
		f.journal.replaced(f.game)
	}
	if !f.arrived || f.chosen == client.BySnapshot {
		f.joinedBy = f.chosen
	}
	f.arrived = true
	f.way, f.needsSnapshot = client.Quickest, false
	f.pollAt = now
	f.attempt = attempt{
		step: client.Entering, donor: f.donor, feeders: wire.SetOf(f.donor), chosen: f.chosen, since: now, entered: f.turn,
		// The checksum table gets no state of this tick: a mind may have come or gone since the members' was taken.
		verifier: verifier{since: now, own: []tickSum{f.bundle.sum}},
	}
}

// reject starts over from a snapshot, because the world is wrong. It returns an error if that has happened too often.
func (f *follower) reject(why error) error {
	err := msg.Wrap(why, "match.catch_up.failed", f.name("Name", f.donor))
	f.Notify(err)
	f.journal.retract()
	// Members who stand still may be in a desync that they have yet to find. That is one failure, however long it lasts.
	if f.step != client.Entering || f.entered > f.rejected {
		f.rejects++
	}
	f.rejected = max(f.rejected, f.entered)
	f.needsSnapshot = true
	f.checksums.diverged = false
	f.retry()
	if f.rejects < maxRejects {
		return nil
	}
	return err
}

// retry gives an attempt up, and prefers another donor for the next.
func (f *follower) retry() {
	if f.download != nil {
		f.download.Cancel()
	}
	f.attempts++
	f.distrusted = f.distrusted.With(f.donor)
	f.attempt = attempt{}
}

// describe adds how far it has come to a status.
func (f *follower) describe(now time.Duration, s *client.Status) {
	s.Callers = nil // it could not answer them
	s.Behind = f.access(now) == audience.Delayed
	if donor := &f.sources[f.donor]; s.Behind && donor.paused && len(f.queue.turns) == 0 {
		// Its own turns are old, and would leave it wondering why the world stands still.
		s.Paused, s.PausedBy = true, order.Seat(donor.pausedBy)
	}
	j := client.Joining{Active: true, Step: f.step, Way: f.chosen, From: order.Seat(f.donor), Asking: f.asking(now)}
	switch {
	case f.step == client.Searching:
		j.Wait = time.Duration(f.sources.shortestWait(now)) * setup.NormalSpeed.Period()
	case f.step == client.Receiving:
		j.Progress = f.download.Progress()
	case f.step == client.Simulating:
		j.Progress = 1 - float32(f.rest.Len())/float32(max(f.bundle.history.Len(), 1))
	case f.idle() && f.sources.answering(now) == 0:
		j.Step = client.Searching
	default:
		j.Progress = 1
	}
	if watching := f.spectator() && j.Step == client.Entering; !watching && f.phase <= client.Playing {
		s.Joining = j
	}
}
