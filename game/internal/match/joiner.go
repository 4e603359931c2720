package match

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

const (
	hailEvery = 250 * time.Millisecond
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

// joiner is a peer's way into a match that is under way. Whatever goes wrong, it
// searches again, and the world that it has by then is its "own" for the next try.
// A slow or silent line is nothing wrong: it waits, and keeps what it has.
type joiner struct {
	way         client.CatchUp // as asked for, until a world has arrived
	incarnation uint64
	played      bool // it has been a member
	arrived     bool // it has had a world from a donor
	sources     sources
	rate        int64 // see firstRate
	hailAt      time.Duration
	lookedAt    time.Duration
	hopeAt      time.Duration // when any member last answered
	asked       time.Duration // for how long it has waited to be let in
	distrusted  wire.Set
	attempts    uint32
	rejects     int
	rejected    wire.Turn // the newest at which a world was entered that then failed
	doubtsOwn   bool      // only a snapshot will do
	attempt
}

// attempt is one try, with one donor.
type attempt struct {
	stage   client.JoinStep
	donor   wire.Member
	feeders wire.Set // it, and the donors before it that fed the same world
	chosen  client.CatchUp
	since   time.Duration // the first answer of the search, or the last progress
	answers bool

	wish     wish
	download *transfer.Download
	parcel   *parcel
	game     *game   // on its way to the parcel's tick
	rest     history // what it has yet to run

	entered  wire.Turn // the parcel's
	follower follower
}

func newJoiner(way client.CatchUp, incarnation uint64) *joiner {
	return &joiner{way: way, incarnation: max(incarnation, 1), rate: firstRate}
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

// idle reports whether it has nothing to run.
func (j *joiner) idle() bool { return j.game == nil && len(j.follower.turns) == 0 }

// access is the most that any member grants. They differ only while a ruling is on its way.
func (j *joiner) access(now time.Duration) access {
	most := undecided
	for m := range j.sources.answering(now).All() {
		most = max(most, j.sources[m].access)
	}
	return most
}

// asking reports whether a player has yet to say if this spectator may watch.
func (j *joiner) asking(now time.Duration) bool {
	return j.sources.answering(now) != 0 && j.access(now) == undecided
}

func (j *joiner) describe(now time.Duration) client.Joining {
	d := client.Joining{Active: true, Step: j.stage, Way: j.chosen, From: order.Seat(j.donor), Asking: j.asking(now)}
	switch {
	case j.stage == client.Searching:
		d.Wait = time.Duration(j.shortestWait(now)) * setup.NormalSpeed.Period()
	case j.stage == client.Receiving:
		d.Progress = j.download.Progress()
	case j.stage == client.Simulating:
		d.Progress = 1 - float32(len(j.rest.sizes))/float32(max(len(j.parcel.history.sizes), 1))
	case j.idle() && j.sources.answering(now) == 0:
		d.Step = client.Searching
	default:
		d.Progress = 1
	}
	return d
}

// shortestWait is the ticks until any member has a parcel that is old enough.
func (j *joiner) shortestWait(now time.Duration) fixed.Tick {
	var waits []fixed.Tick
	for m := range j.sources.where(now, func(s *source) bool { return s.access == delayed }).All() {
		waits = append(waits, j.sources[m].wait)
	}
	if waits == nil {
		return 0
	}
	return slices.Min(waits)
}

// keepTime decides whom the time since the last call counts against. If this
// machine has slept or was busy, nobody was asked, so nobody has failed to answer.
// If nobody at all answers, the fault is more likely this line's than the donor's.
func (j *joiner) keepTime(now time.Duration) {
	passed := now - j.lookedAt
	j.lookedAt = now
	switch late := now - j.hailAt; {
	case late > hailEvery:
		j.hopeAt, j.since = min(j.hopeAt+late, now), min(j.since+late, now)
		for m := range j.sources.answering(j.hailAt).All() {
			s := &j.sources[m]
			s.heardAt, s.until = min(s.heardAt+late, now), min(s.until+late, now+maxAnswerFor)
		}
	case j.download != nil && j.sources.answering(now) == 0:
		j.download.ExtendTimeout(passed)
	case j.asking(now):
		j.asked += passed
	}
}

// chooseDonor reports whether the search is over: the best donor so far has enough
// company, all of whom have answered, or no better one has turned up in time.
func (j *joiner) chooseDonor(now time.Duration, people wire.Set, ran wire.Turn) bool {
	ready := j.sources.where(now, func(s *source) bool { return s.ready(ran) })
	switch {
	case ready == 0:
		j.answers = false
		return false
	case !j.answers:
		j.answers, j.since = true, now
	}
	if ready&^j.distrusted == 0 {
		j.distrusted = 0
	}
	j.donor = j.sources.best(ready &^ j.distrusted)
	company := j.sources[j.donor].present
	return company&^ready == 0 && 2*company.Len() >= people.Len() || now-j.since >= searchFor
}

// chooseWay returns the way that was asked for, if the donor can serve it. The
// ticks are those of the match's first world and of this peer's own.
func (j *joiner) chooseWay(first, own fixed.Tick, tickCost time.Duration) client.CatchUp {
	s := &j.sources[j.donor]
	// For a little more time than a snapshot takes, simulating is worth it: it leaves no gap in the record.
	snapshot := time.Duration(s.size)*time.Second/time.Duration(j.rate) + 200*time.Millisecond
	simulating := time.Duration(s.newest.tick-own) * max(s.tickCost, tickCost)
	switch {
	case j.doubtsOwn:
	case j.way == client.ByReplay && s.history <= first:
		return client.ByReplay
	case own < s.history || own > s.newest.tick:
	case j.way == client.ByOwn, j.way == client.Quickest && simulating <= snapshot:
		return client.ByOwn
	}
	return client.BySnapshot
}

// keepFed sees to it that a follower, which has run the turns up to that one, has a donor
// for the next. Any member that has them will do. It reports false if a new world is needed.
func (j *joiner) keepFed(now time.Duration, ran wire.Turn) bool {
	feeding := j.sources.where(now, func(s *source) bool { return s.feeds(ran) })
	ahead := j.sources.where(now, func(s *source) bool { return s.turn > ran+lockstep.MaxLead })
	starved := now-j.since >= staleAfter && ahead != 0
	if starved {
		feeding &= ahead
	}
	others := feeding.Without(j.donor) &^ j.distrusted
	switch {
	case feeding.Has(j.donor) && (!starved || others == 0):
		return true
	case others != 0:
		if others&^j.feeders != 0 {
			others &^= j.feeders
		}
		j.donor = j.sources.best(others)
		j.feeders, j.since, j.hailAt = j.feeders.With(j.donor), now, now
		return true
	}
	// A member that is a few turns behind will have them in a moment.
	behind := j.sources.where(now, func(s *source) bool { return s.turn < ran })
	return !starved && behind.Has(j.donor) || j.sources.answering(now) == 0
}

// retry gives an attempt up, and prefers another donor for the next.
func (j *joiner) retry() {
	if j.download != nil {
		j.download.Cancel()
	}
	j.attempts++
	j.distrusted, j.attempt = j.distrusted.With(j.donor), attempt{}
}
