package match

import (
	"errors"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/order"
)

const (
	hailEvery = 250 * time.Millisecond
	// answerFor is how long a standing counts.
	answerFor = 2 * time.Second
	// searchFor is how long a peer listens for a better donor than the first.
	searchFor = 400 * time.Millisecond
	// After strandedAfter without an answer, a player who was in the match may go
	// on alone. After hopelessAfter, any other peer gives up.
	strandedAfter = 15 * time.Second
	hopelessAfter = time.Minute
	// maxRejects is how many worlds in a row may fail their check.
	maxRejects = 8
)

// joiner is a peer's way into a match that is under way. Whatever goes wrong, it
// searches again, and the world that it has by then is its "own" for the next try.
type joiner struct {
	way         Way // as asked for, until a world has arrived
	incarnation uint64
	played      bool // it has been a member
	arrived     bool // it has had a world from a donor
	sources     [wire.MaxMembers]source
	hailAt      time.Duration
	hopeAt      time.Duration // when any member last answered
	distrusted  wire.Set
	rejects     int
	doubtsOwn   bool // only a snapshot will do
	attempt
}

// source is a member that has answered.
type source struct {
	standing
	until time.Duration
}

// attempt is one try, with one donor.
type attempt struct {
	stage   Stage
	donor   wire.Member
	chosen  Way
	since   time.Duration // the first answer of the search, or the last progress
	answers bool

	wish     wish
	download *transfer.Download
	parcel   *parcel
	game     *game   // on its way to the parcel's tick
	rest     history // what it has yet to run

	follower feedee
}

func newJoiner(way Way, incarnation uint64) *joiner {
	return &joiner{way: way, incarnation: max(incarnation, 1)}
}

func (j *joiner) stranded(now time.Duration) bool { return j.played && now-j.hopeAt >= strandedAfter }

func (j *joiner) deadline() time.Duration {
	switch {
	case j.game != nil:
		return 0
	case len(j.follower.turns) > 0:
		return min(j.hailAt, j.follower.due)
	default:
		return j.hailAt
	}
}

func (j *joiner) describe(c *Core) *Joining {
	d := &Joining{Stage: j.stage, Way: j.chosen, From: order.Seat(j.donor)}
	switch {
	case c.phase > Playing || j.stage == Entering && c.spectator():
		return nil
	case j.stage == Receiving:
		d.Progress = j.download.Progress()
	case j.stage == Simulating:
		d.Progress = 1 - float32(len(j.rest.sizes))/float32(max(len(j.parcel.history.sizes), 1))
	case j.stage == Entering:
		d.Progress = 1
	}
	return d
}

// follow is the part of a peer that is no member.
func (c *Core) follow(now time.Duration) {
	j := c.joiner
	if late := now - j.hailAt; late > hailEvery {
		// This machine has slept, was busy, or has just begun. Nobody was asked
		// meanwhile, so nobody has failed to answer.
		j.hopeAt, j.since = min(j.hopeAt+late, now), min(j.since+late, now)
		for m := range j.answering(j.hailAt).All() {
			j.sources[m].until = min(j.sources[m].until+late, now+answerFor)
		}
	}
	switch j.stage {
	case Searching:
		c.search(now)
	case Receiving:
		c.receiveParcel(now)
	case Simulating:
		c.simulate(now)
	case Entering:
		c.runFeed(now)
	}
	if c.session == nil && now >= j.hailAt {
		j.hailAt = now + hailEvery
		c.hail(now)
	}
}

func (c *Core) hail(now time.Duration) {
	j := c.joiner
	for m := range c.config.Setup.people().Without(c.self).All() {
		h := hail{incarnation: j.incarnation, tag: j.sources[m].tag, name: c.config.Name, ticket: j.follower.ticket}
		if h.name = h.name[:min(len(h.name), maxSeatName)]; j.stage == Entering && m == j.donor {
			h.next = c.turn + 1
		}
		c.router.Send(now, wire.Datagram{To: m, Data: wire.Encode(wire.KindHail, h.walk)})
	}
}

func (c *Core) receiveStanding(now time.Duration, from wire.Member, message []byte) error {
	var s standing
	if err := wire.Decode(message, s.walk); err != nil || c.joiner == nil || from >= wire.MaxMembers {
		return err
	}
	j := c.joiner
	j.sources[from], j.hopeAt = source{s, now + answerFor}, now
	if j.stage == Entering && s.match == c.epoch.Match {
		j.follower.claim(from, s.newest)
	}
	return nil
}

// answering are the members who have lately answered.
func (j *joiner) answering(now time.Duration) wire.Set {
	var answering wire.Set
	for m := range wire.Member(wire.MaxMembers) {
		if now < j.sources[m].until {
			answering = answering.With(m)
		}
	}
	return answering
}

// best prefers a member with much company, for one that was cut off has an old
// world, and then one that remembers far back.
func (j *joiner) best(among wire.Set) wire.Member {
	best := among.First()
	for m := range among.All() {
		s, b := &j.sources[m], &j.sources[best]
		if more := s.present.Len() - b.present.Len(); more > 0 || more == 0 && s.history < b.history {
			best = m
		}
	}
	return best
}

// search picks a donor and a way, and asks for the parcel.
func (c *Core) search(now time.Duration) {
	j := c.joiner
	answering := j.answering(now)
	switch {
	case c.config.Bot != 0 && j.stranded(now):
		c.continueAlone(now)
		return
	case !j.played && now-j.hopeAt >= hopelessAfter:
		c.fail(now, errors.New("none of the players answers"))
		return
	case answering == 0:
		j.answers = false
		return
	case !j.answers:
		j.answers, j.since = true, now
	}
	if answering&^j.distrusted == 0 {
		j.distrusted = 0
	}
	j.donor = j.best(answering &^ j.distrusted)
	donor := &j.sources[j.donor]
	if settled := donor.present&^answering == 0 && 2*donor.present.Len() >= c.config.Setup.people().Len(); !settled && now-j.since < searchFor {
		return
	}
	j.stage, j.chosen = Receiving, c.chooseWay(&donor.standing)
	j.wish = wish{snapshot: j.chosen == BySnapshot, since: c.Tick()}
	if j.chosen == ByReplay {
		j.wish.since = c.firstTick
	}
	j.download = c.exchange.Fetch(now, j.donor, parcelTopic, codec.Encode(nil, j.wish.walk))
}

// chooseWay returns the way that was asked for, if this donor can serve it.
func (c *Core) chooseWay(s *standing) Way {
	// A snapshot is reckoned to travel at a megabyte a second. For a little more
	// time than that, simulating is worth it: it leaves no gap in the record.
	snapshot := time.Duration(s.size)*time.Microsecond + 200*time.Millisecond
	own := !c.joiner.doubtsOwn && s.history <= c.Tick() && c.Tick() <= s.newest.tick
	switch way := c.joiner.way; {
	case way == ByReplay && !c.joiner.doubtsOwn && s.history <= c.firstTick:
		return ByReplay
	case way == ByOwn && own, way == Quickest && own && time.Duration(s.newest.tick-c.Tick())*max(s.tickCost, c.pacer.tickCost) <= snapshot:
		return ByOwn
	default:
		return BySnapshot
	}
}

// retry gives an attempt up, and prefers another donor for the next.
func (c *Core) retry() {
	j := c.joiner
	if j.download != nil {
		j.download.Cancel()
	}
	j.distrusted, j.attempt = j.distrusted.With(j.donor), attempt{}
}

// resync has a follower, whose world is wrong, start over from a snapshot.
func (c *Core) resync(now time.Duration, why error) {
	j := c.joiner
	c.journal.retract()
	c.notice = fmt.Sprintf("catching up with %s failed: %v", c.name(j.donor), why)
	if j.rejects++; j.rejects == maxRejects {
		c.fail(now, errors.New(c.notice))
	}
	j.doubtsOwn, c.ledger.astray = true, false
	c.retry()
}

func (c *Core) receiveParcel(now time.Duration) {
	j := c.joiner
	data, ended, err := j.download.Result()
	if err != nil || !ended && !j.answering(now).Has(j.donor) {
		c.retry()
		return
	}
	if !ended {
		return
	}
	if j.parcel, err = c.openParcel(data, j.wish); err == nil {
		var snapshot []byte // a replay starts from none
		switch j.chosen {
		case BySnapshot:
			snapshot = j.parcel.world
		case ByOwn:
			// A copy, so that the player is left with a whole game if this fails.
			var own codec.Snapshot
			c.game.world.Capture(&own)
			snapshot = own.Bytes
		}
		j.game, err = c.gameAt(snapshot)
	}
	if err != nil {
		c.resync(now, err)
		return
	}
	j.stage, j.download = Simulating, nil
	if j.chosen != BySnapshot {
		j.rest = j.parcel.history
	}
}

// simulate runs one past tick. The computers' commands are among its own, so nobody thinks.
func (c *Core) simulate(now time.Duration) {
	j := c.joiner
	var err error
	if len(j.rest.sizes) == 0 {
		if err = j.parcel.furnish(j.game); err == nil {
			c.arrive(now)
		}
	} else if j.game.commands, err = j.rest.take(); err == nil {
		c.journal.stepped(j.game, j.game.advance())
	}
	if err != nil {
		c.resync(now, err)
	}
}

// arrive makes the parcel this peer's match.
func (c *Core) arrive(now time.Duration) {
	j, p := c.joiner, c.joiner.parcel
	c.game, c.agreed, c.donor.turns, c.mender = j.game, p.agreed, nil, mender{}
	switch {
	case j.chosen == BySnapshot:
		c.history = history{first: c.Tick()}
		c.journal.replaced(c.game)
	case c.history.last() == p.history.first:
		c.history.data, c.history.sizes = append(c.history.data, p.history.data...), append(c.history.sizes, p.history.sizes...)
	default:
		c.history = p.history
	}
	if c.phase == Starting {
		c.meter.start(now)
	}
	if !j.arrived || j.chosen == BySnapshot {
		c.joinedBy = j.chosen
	}
	c.phase, j.way, j.arrived, j.doubtsOwn, j.hailAt = Playing, Quickest, true, false, now
	j.attempt = attempt{stage: Entering, donor: j.donor, chosen: j.chosen, since: now, follower: feedee{since: now}}
	// The ledger gets no state of this tick: a mind may have come or gone since the members' was taken.
	c.donor.newest, j.follower.marks = p.mark, []mark{p.mark}
	if c.recovering() {
		c.standStill(now)
	}
	if c.game.ended() {
		c.conclude(now)
	}
	c.takeSeat(now)
}

// continueAlone forks the match from the world that this peer has.
func (c *Core) continueAlone(now time.Duration) {
	incarnation := c.joiner.incarnation
	c.retry()
	d := &lockstep.Decree{Of: c.epoch.Tag(), Last: c.turn, Digest: incarnation}
	d.Motion = lockstep.Motion{Leave: c.epoch.Members.Without(c.self), Join: lockstep.Ticket{Seat: c.self, Incarnation: incarnation}, Fork: true}
	c.run(now, &lockstep.Turn{Number: c.turn + 1, Epoch: d.Of, Decree: d})
	c.journal.replaced(c.game)
	c.ledger.since[c.self] = c.Tick() + 1
	c.becomeMember(now)
}
