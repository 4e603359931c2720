package match

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/audience"
	"github.com/ackack-rts/ackack/game/internal/match/history"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
)

const (
	// A donor sends feedWindow bytes beyond what its follower has, in messages of
	// feedSize, each with the turn that passes it. That is within wire.MaxDatagram.
	feedWindow = 32 << 10
	feedSize   = 4 << 10
	// maxFeedTurns is more than fit one message.
	maxFeedTurns = 512
	// resendAfter is how long a follower lacks a turn before that is sent again, in case it
	// went with a link. Each time it doubles: on a slow line, repeats only queue up behind it.
	resendAfter = time.Second
	maxResends  = 4
	// forgetAfter is how long a follower goes unheard before it is no longer fed.
	forgetAfter = 5 * time.Second
	// reserveFor is how long the turns that it needs are kept after that.
	reserveFor = 2 * time.Minute
	// banFor is how long a spectator that breaks the limits is ignored.
	banFor = time.Minute
)

// donor serves the peers that follow the match. It always keeps what they may need,
// and hands that out while this peer is a member. Nothing here can make the match wait.
type donor struct {
	*peer
	session     *lockstep.Session // nil unless this peer is a member
	subscribers [wire.MaxNodes]subscriber

	backlog   backlog
	archive   history.Archive
	newest    tickSum
	worldSize int // bytes, at that tick

	// A member stays while a spectator lacks the lastTurn of the match, and looks again at lingerUntil, unless zero.
	lastTurn    wire.Turn
	lingerUntil time.Duration
}

// subscriber is a peer that has polled: it follows the match, or is about to.
type subscriber struct {
	poll
	spectator client.Spectator // who holds the number, if it is no seat's
	until     time.Duration    // it is forgotten then
	// needs is the first turn that it lacks, or will once its catch-up bundle has come. Zero is none.
	needs       wire.Turn
	fed         wire.Turn // the newest turn sent
	movedAt     time.Duration
	resends     int
	bannedUntil time.Duration
}

// receive notes what it wants, and goes back to its turn if some may have been lost with a link.
func (s *subscriber) receive(now time.Duration, p poll) {
	s.until = now + forgetAfter
	if s.spectator.Name == "" {
		s.spectator.Name = cmp.Or(lobby.CleanName(p.name), "A spectator")
	}
	switch {
	case p.incarnation != s.incarnation || p.attempt > s.attempt || p.feed && !s.feed:
		s.fed = 0
		s.resends, s.movedAt = 0, now
	case p.attempt < s.attempt || p.next < s.next:
		return // it was overtaken on the way
	case p.next > s.next || s.fed < p.next:
		s.resends, s.movedAt = 0, now
	case now-s.movedAt >= resendAfter<<s.resends:
		s.fed = 0
		s.resends, s.movedAt = min(s.resends+1, maxResends), now
	}
	s.poll, s.needs = p, cmp.Or(p.next, s.needs)
}

func (d *donor) attach(s *lockstep.Session) {
	d.session = s
	clear(d.subscribers[:])
}

func (d *donor) detach() { d.session, d.lingerUntil = nil, 0 }

// adopt starts from a catch-up bundle that has become this peer's state.
func (d *donor) adopt(b *catchUpBundle, way client.CatchUp) {
	d.backlog = backlog{}
	d.newest = b.sum
	if way == client.BySnapshot {
		d.archive.Restart(d.Tick())
	} else {
		d.archive.Extend(b.history)
	}
}

// worldReplaced notes that the commands so far do not lead to the world, after a recovery.
func (d *donor) worldReplaced() {
	d.archive.Restart(d.Tick())
	d.backlog.stale = true
}

// identify notes who holds a spectator's number. Nothing that was meant for the last holder goes to the next.
func (d *donor) identify(m wire.Member, key wire.Key) {
	if m >= wire.FirstSpectator && m < wire.MaxNodes && d.subscribers[m].spectator.Key != key {
		d.subscribers[m] = subscriber{spectator: client.Spectator{Key: key}}
		d.strikes[m] = 0
		d.exchange.Forget(m)
	}
}

func (d *donor) ban(now time.Duration, m wire.Member) {
	d.subscribers[m] = subscriber{spectator: d.subscribers[m].spectator, bannedUntil: now + banFor}
	d.strikes[m] = 0
}

func (d *donor) banned(now time.Duration, m wire.Member) bool {
	return now < d.subscribers[m].bannedUntil
}
func (d *donor) polled(now time.Duration, m wire.Member) bool { return now < d.subscribers[m].until }

// callers are the spectators who poll this peer.
func (d *donor) callers(now time.Duration) (callers []client.Spectator) {
	for m := wire.FirstSpectator; m < wire.MaxNodes; m++ {
		if d.polled(now, m) {
			callers = append(callers, d.subscribers[m].spectator)
		}
	}
	return callers
}

// decisionOn says what a peer may have of the match. A seat's key is all that a player needs.
func (d *donor) decisionOn(m wire.Member) audience.Decision {
	if m < wire.FirstSpectator {
		return audience.Decision{Access: audience.Live}
	}
	return d.audience.Lookup(d.subscribers[m].spectator, d.epoch.Members)
}

// receivePoll replies, and passes a player's request for its seat to the session.
func (d *donor) receivePoll(now time.Duration, from wire.Member, message []byte) error {
	var p poll
	if err := wire.Decode(message, p.walk); err != nil || d.session == nil {
		return err
	}
	d.subscribers[from].receive(now, p)
	if from < wire.FirstSpectator {
		d.session.NoteIncarnation(now, from, p.incarnation, p.tag)
		if p.request.Incarnation != 0 && p.request.Seat == from {
			d.session.RequestJoin(now, p.request)
		}
	}
	d.router.Send(now, wire.Datagram{To: from, Data: wire.Encode(wire.KindPollReply, d.reply(d.decisionOn(from)).walk)})
	return nil
}

// reply tells a peer no more than its access allows. Even the size of the world would say who is winning.
func (d *donor) reply(to audience.Decision) *pollReply {
	if to.Access < audience.Delayed {
		return &pollReply{access: to.Access, by: to.By}
	}
	b := &d.backlog
	r := &pollReply{
		access: to.Access, by: to.By, match: d.epoch.Match, tag: d.session.Epoch().Tag(), present: d.session.Present(),
		oldest: b.oldest(d.turn), turn: b.released.Number, newest: b.released.after, history: d.archive.First(),
		paused: d.game.paused, pausedBy: wire.Member(d.game.pausedBy),
	}
	switch offer := b.offer(); {
	case to.Access == audience.Live:
		r.turn, r.newest = d.turn, d.newest
		r.offers, r.size = d.turn, int32(d.worldSize)
		r.tickCost = d.meter.tickCost
	case offer != nil:
		r.offers, r.size = offer.turn, int32(len(offer.bundle))
		r.tickCost = maxTickCost // the present one would tell, and a snapshot is never far wrong
	case len(b.checkpoints) > 0:
		r.wait = max(1, b.checkpoints[0].tick+d.audience.Delay-d.Tick())
	default:
		r.wait = d.audience.Delay
	}
	return r
}

// bundleFor answers a request to catch up, and keeps the turns that follow until the peer has them.
func (d *donor) bundleFor(m wire.Member, question []byte) ([]byte, error) {
	var q catchUpRequest
	if err := codec.Decode(question, q.walk); err != nil {
		return nil, err
	}
	b, err := d.newestBundle(d.decisionOn(m).Access)
	if err == nil && !q.snapshot {
		b.world = nil
		b.history, err = d.archive.Between(q.since, b.sum.tick)
	}
	if err != nil {
		return nil, err
	}
	d.subscribers[m].needs = b.turn + 1
	return codec.Encode(nil, b.walk), nil
}

// newestBundle returns the latest state of the match that a peer may have.
func (d *donor) newestBundle(access audience.Access) (*catchUpBundle, error) {
	offer := d.backlog.offer()
	switch {
	case d.session == nil:
		return nil, errors.New("this peer is not in the match")
	case access == audience.Live:
		return newCatchUpBundle(&d.state), nil
	case access != audience.Delayed:
		return nil, errors.New("no player has let you in")
	case offer == nil:
		return nil, errors.New("this peer has nothing that is old enough")
	}
	b := new(catchUpBundle)
	return b, codec.Decode(offer.bundle, b.walk)
}

// keep adds the turn that has just run to the backlog.
func (d *donor) keep(now time.Duration, t *lockstep.Turn) {
	wanted := t.Number
	for m := range d.subscribers {
		if s := &d.subscribers[m]; s.needs != 0 && now < s.until+reserveFor {
			wanted = min(wanted, s.needs-1)
		}
	}
	d.backlog.add(keptTurn{*t, d.newest}, wanted)
	switch {
	case !d.audience.KeepsBehind():
	case d.phase == client.Over:
		// The checkpoints stay, so that one who has waited sees all that it waited for.
		d.backlog.released = *d.backlog.at(t.Number)
	default:
		d.backlog.release(d.Tick() - d.audience.Delay)
		d.makeCheckpoint()
	}
}

// makeCheckpoint sets a bundle aside if one is due. It must be made now, to be old enough when a spectator comes.
func (d *donor) makeCheckpoint() {
	b := &d.backlog
	n, gap := len(b.checkpoints), max(d.audience.Delay/2, minCheckpointGap)
	due := n == 0 || n < maxCheckpoints && (b.stale || d.Tick()-b.checkpoints[n-1].tick >= gap)
	if due && d.session != nil && d.audience.KeepsBehind() && !d.recovering() {
		bundle := codec.Encode(nil, newCatchUpBundle(&d.state).walk)
		b.checkpoints = append(b.checkpoints, checkpoint{d.turn, d.Tick(), bundle})
		b.stale = false
	}
}

// feedAll sends each follower the turns that it may have.
func (d *donor) feedAll(now time.Duration) {
	d.lingerUntil = 0
	for m := range wire.Member(wire.MaxNodes) {
		if !d.polled(now, m) {
			continue
		}
		switch access := d.decisionOn(m).Access; {
		case access < audience.Delayed:
			continue
		case access == audience.Delayed:
			d.feed(now, m, d.backlog.released.Number)
		default:
			d.feed(now, m, d.turn)
		}
		s := &d.subscribers[m]
		if m >= wire.FirstSpectator && d.phase == client.Over && s.next <= d.lastTurn && now < d.closeBy {
			d.lingerUntil = min(s.until, d.closeBy)
		}
	}
}

// feed sends the turns up to last that a follower has room for.
func (d *donor) feed(now time.Duration, m wire.Member, last wire.Turn) {
	s, kept := &d.subscribers[m], d.backlog.turns
	if !s.feed || len(kept) == 0 || s.next < kept[0].Number || max(s.fed+1, s.next) > last {
		return
	}
	news := feed{final: d.phase == client.Over}
	size, inFlight := 0, 0
	for number := s.next; number <= last && inFlight < feedWindow; number++ {
		t := &d.backlog.at(number).Turn
		inFlight += feedBytes(t)
		if number <= s.fed {
			continue
		}
		news.turns, s.fed = append(news.turns, *t), number
		size += feedBytes(t)
		if size >= feedSize || number == last || inFlight >= feedWindow {
			d.router.Send(now, wire.Datagram{To: m, Data: wire.Encode(wire.KindFeed, news.walk), Reliable: true})
			news.turns, size = nil, 0
		}
	}
}

const (
	// keptTurns is how many a peer keeps though nobody has asked for them.
	keptTurns = 1024
	// maxBacklog is the memory that turns may take, at a donor or at its follower.
	// It holds an hour and a half of eight players. One who needs an older turn starts over.
	maxBacklog = 32 << 20
	// turnOverhead is what a turn takes in memory, beyond its size in a feed.
	turnOverhead = 320

	// A checkpoint is made twice in each delay, but no more often than this.
	minCheckpointGap = 10 * fixed.Second
	// maxCheckpoints is reached only by desyncs, each of which makes one.
	maxCheckpoints = 8
)

// backlog is the recent past of a match, for those who follow it: its turns, and
// for spectators who are kept behind, a few older catch-up bundles to start from.
type backlog struct {
	turns []keptTurn // the oldest first
	size  int        // bytes
	// released is the newest turn that those spectators may have.
	released    keptTurn
	checkpoints []checkpoint // the oldest first
	// stale says that the world has been replaced since the newest of them.
	stale bool
}

// keptTurn is a turn, and the world that it led to.
type keptTurn struct {
	lockstep.Turn
	after tickSum
}

// checkpoint is an encoded catch-up bundle with a snapshot.
type checkpoint struct {
	turn   wire.Turn
	tick   fixed.Tick
	bundle []byte
}

// feedBytes is no less than a turn's size in a feed.
func feedBytes(t *lockstep.Turn) int {
	if t.Reconfig != nil {
		return 1 << 10
	}
	size := 16
	for m := range t.Members.All() {
		size += 4 + len(t.Bundles[m].Payload)
	}
	return size
}

// oldest is the turn before the first that is kept, given the last that has run.
func (b *backlog) oldest(last wire.Turn) wire.Turn { return last - wire.Turn(len(b.turns)) }

// at returns a turn that is kept.
func (b *backlog) at(number wire.Turn) *keptTurn { return &b.turns[number-b.turns[0].Number] }

// add keeps a turn, and forgets the old ones, except those after wanted.
func (b *backlog) add(t keptTurn, wanted wire.Turn) {
	b.turns = append(b.turns, t)
	b.size += feedBytes(&t.Turn) + turnOverhead
	if len(b.checkpoints) > 0 {
		wanted = min(wanted, b.checkpoints[0].turn)
	}
	for b.size > maxBacklog || len(b.turns) > keptTurns && b.turns[0].Number <= wanted {
		b.size -= feedBytes(&b.turns[0].Turn) + turnOverhead
		b.turns[0] = keptTurn{}
		b.turns = b.turns[1:]
	}
	b.checkpoints = slices.DeleteFunc(b.checkpoints, func(c checkpoint) bool { return c.turn < b.oldest(t.Number) })
}

// release lets the turns up to a tick go to spectators, and drops the checkpoints that a newer one makes needless.
func (b *backlog) release(upTo fixed.Tick) {
	last := b.turns[len(b.turns)-1].Number
	for next := max(b.released.Number+1, b.turns[0].Number); next <= last && b.at(next).after.tick <= upTo; next++ {
		b.released = *b.at(next)
	}
	for len(b.checkpoints) > 1 && b.checkpoints[1].turn <= b.released.Number {
		b.checkpoints = slices.Delete(b.checkpoints, 0, 1)
	}
}

// offer returns the checkpoint that a spectator may start from, or nil if none is old enough.
func (b *backlog) offer() *checkpoint {
	if len(b.checkpoints) == 0 || b.released.Number == 0 || b.checkpoints[0].turn > b.released.Number {
		return nil
	}
	return &b.checkpoints[0]
}
