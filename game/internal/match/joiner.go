package match

import (
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/fixed"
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

// Way is how a peer catches up with a match that is under way.
type Way uint8

// The ways. Where one is impossible or fails its check, a snapshot is taken instead.
const (
	Quickest   Way = iota + 1 // whichever promises to be
	BySnapshot                // another peer's world
	ByReplay                  // every tick since the start
	ByOwn                     // this peer's last world, and the ticks since
)

func wayNames() []string { return []string{"quickest", "snapshot", "replay", "own"} }

// String is the way's name on the command line.
func (w Way) String() string { return wayNames()[min(max(w, Quickest), ByOwn)-1] }

// ParseWay undoes [Way.String].
func ParseWay(name string) (Way, error) {
	i := slices.Index(wayNames(), name)
	if i < 0 {
		return 0, fmt.Errorf("there is no way to rejoin called %q; there are snapshot, replay and own", name)
	}
	return Way(i + 1), nil
}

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

	follower follower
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

func (j *joiner) describe() *Joining {
	d := &Joining{Stage: j.stage, Way: j.chosen, From: order.Seat(j.donor)}
	switch j.stage {
	case Receiving:
		d.Progress = j.download.Progress()
	case Simulating:
		d.Progress = 1 - float32(len(j.rest.sizes))/float32(max(len(j.parcel.history.sizes), 1))
	case Entering:
		d.Progress = 1
	}
	return d
}

// excuseSleep is for a machine that has slept, was busy, or has just begun.
// Nobody was asked meanwhile, so nobody has failed to answer.
func (j *joiner) excuseSleep(now time.Duration) {
	if late := now - j.hailAt; late > hailEvery {
		j.hopeAt, j.since = min(j.hopeAt+late, now), min(j.since+late, now)
		for m := range j.answering(j.hailAt).All() {
			j.sources[m].until = min(j.sources[m].until+late, now+answerFor)
		}
	}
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

// chooseDonor reports whether the search is over: the best donor so far has enough
// company, all of whom have answered, or no better one has turned up in time.
func (j *joiner) chooseDonor(now time.Duration, people wire.Set) bool {
	answering := j.answering(now)
	switch {
	case answering == 0:
		j.answers = false
		return false
	case !j.answers:
		j.answers, j.since = true, now
	}
	if answering&^j.distrusted == 0 {
		j.distrusted = 0
	}
	j.donor = j.best(answering &^ j.distrusted)
	company := j.sources[j.donor].present
	return company&^answering == 0 && 2*company.Len() >= people.Len() || now-j.since >= searchFor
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

// chooseWay returns the way that was asked for, if the donor can serve it. The
// ticks are those of the match's first world and of this peer's own.
func (j *joiner) chooseWay(first, own fixed.Tick, tickCost time.Duration) Way {
	s := &j.sources[j.donor]
	// A snapshot is reckoned to travel at a megabyte a second. For a little more
	// time than that, simulating is worth it: it leaves no gap in the record.
	snapshot := time.Duration(s.size)*time.Microsecond + 200*time.Millisecond
	simulating := time.Duration(s.newest.tick-own) * max(s.tickCost, tickCost)
	switch {
	case j.doubtsOwn:
	case j.way == ByReplay && s.history <= first:
		return ByReplay
	case own < s.history || own > s.newest.tick:
	case j.way == ByOwn, j.way == Quickest && simulating <= snapshot:
		return ByOwn
	}
	return BySnapshot
}

// overtaken reports whether the donor stands still at a turn while another member plays on.
func (j *joiner) overtaken(now time.Duration, turn wire.Turn) bool {
	return now-j.since >= staleAfter && slices.ContainsFunc(j.sources[:], func(s source) bool {
		return now < s.until && s.turn > turn+lockstep.MaxLead
	})
}

// retry gives an attempt up, and prefers another donor for the next.
func (j *joiner) retry() {
	if j.download != nil {
		j.download.Cancel()
	}
	j.distrusted, j.attempt = j.distrusted.With(j.donor), attempt{}
}
