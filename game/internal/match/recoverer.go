package match

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/game/internal/match/recovery"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
)

const (
	// refetchAfter is the pause between two tries to get one thing.
	refetchAfter = 500 * time.Millisecond
	// secondSourceWithin is how long a member that was sent a false copy waits for another to have loaded the true one.
	secondSourceWithin = 2 * time.Second
	// Reports go on coming after the match has resumed. If that has less than
	// lastMoments to run, a member waits for them first, but only reportsWithin.
	lastMoments   = 3 * time.Second
	reportsWithin = time.Second
)

// replica is a world and its minds, as a peer had them when the world stopped.
// Commands that wait for the next tick are no part of it: they come from the turns.
type replica struct {
	claim client.Claim
	data  []byte
	game  *play.Game // once it has been loaded
}

// recoverer is this peer's own part in the recovery from a desync: it offers its copy of
// the match, makes its statements in the vote, and fetches and loads the copy that wins.
type recoverer struct {
	*peer
	episode
}

// episode is what it knows of one recovery.
type episode struct {
	since       time.Duration
	own, master *replica

	// It makes one statement in each step of a round.
	round   uint32
	step    client.VoteStep
	entered time.Duration
	stated  bool
	tenths  uint8 // of the master, as last stated

	download *transfer.Download
	wanted   client.Claim
	source   wire.Member
	tried    wire.Set // since all were
	liars    wire.Set
	next     time.Duration // nothing is asked for, or given up, before
}

// start sets this peer's copy aside.
func (r *recoverer) start(now time.Duration) {
	data := codec.Encode(nil, desync.Capture(r.Game()).Walk)
	r.episode = episode{since: now, own: &replica{claim: client.Claim{Tick: r.Tick(), Sum: codec.Sum(data)}, data: data}}
}

// finish returns the game to go on with, or nil if this peer lacks it.
func (r *recoverer) finish(now time.Duration) *play.Game {
	master := r.find(r.vote.Master)
	r.meter.recovery = max(r.meter.recovery, now-r.since)
	r.stopFetching()
	r.episode = episode{}
	if master == nil || r.load(master) != nil {
		return nil
	}
	return master.game
}

// allowsReports reports whether the others' reports may be fetched now. While copies are claimed, not all
// have seen the desync. And a bot has no dialog to show the reports in, so it lets the world go first.
func (r *recoverer) allowsReports(m *member) bool {
	return r.vote.Step != client.Claiming && (m.bot == nil || !r.recovering() || r.endIsNear())
}

func (r *recoverer) endIsNear() bool {
	last := r.Setup().MaxTicks
	return r.game.ended() || last > 0 && time.Duration(last-r.Tick())*r.Speed().Period() < lastMoments
}

// advance makes a member's statement for the present step, once it can. It is called before a bundle is sealed.
func (r *recoverer) advance(now time.Duration, m *member, reports *reports) {
	v := &r.vote
	if !r.recovering() || r.phase != client.Playing || r.quit {
		return
	}
	if r.round != v.Round || r.step != v.Step {
		r.round, r.step = v.Round, v.Step
		r.entered = now
		r.stated, r.tenths = false, 0
		r.tried, r.liars = 0, 0
	}
	s := recovery.Statement{Round: v.Round, Step: v.Step}
	switch {
	case r.stated:
		return
	case v.Step == client.Claiming:
		s.Claim = r.own.claim
	case v.Step == client.Voting:
		if m.bot == nil || len(v.Copies()) == 0 {
			return // a person votes by an intent
		}
		s.Claim = v.Recommended()
	default:
		master, err := r.fetch(now)
		if master != nil {
			err = r.load(master)
		}
		r.stateProgress(m, s)
		r.Notify(msg.Wrap(err, "match.cannot_load_copy"))
		s.Failed = err != nil
		if !s.Failed && (master == nil || r.endIsNear() && reports.awaited() && now-r.entered < reportsWithin) {
			return
		}
	}
	r.stated = m.act(action{kind: recoveryAction, statement: s}) == nil
}

// stateProgress has the others wait for a copy that is large, or comes over a narrow line.
func (r *recoverer) stateProgress(m *member, s recovery.Statement) {
	if r.download == nil {
		return
	}
	s.Tenths = uint8(10 * r.download.Progress())
	if s.Tenths > r.tenths && m.act(action{kind: recoveryAction, statement: s}) == nil {
		r.tenths = s.Tenths
	}
}

func (e *episode) find(claim client.Claim) *replica {
	for _, c := range []*replica{e.own, e.master} {
		if c != nil && c.claim == claim {
			return c
		}
	}
	return nil
}

func (e *episode) stopFetching() {
	if e.download != nil {
		e.download.Cancel()
	}
	e.download = nil
}

// fetch returns the vote's master once that is here. It fails when every source has sent something else.
func (r *recoverer) fetch(now time.Duration) (*replica, error) {
	sources := r.vote.Sources().Without(r.self)
	if r.wanted != r.vote.Master || !(sources &^ r.liars).Has(r.source) {
		r.stopFetching()
	}
	if r.download != nil {
		r.receive(now, sources)
	}
	switch master := r.find(r.vote.Master); {
	case master != nil || r.download != nil || now < r.next:
		return master, nil
	case sources&^r.liars != 0:
		r.pickSource(r.self, sources&^r.liars)
		r.wanted = r.vote.Master
		r.download = r.exchange.Fetch(now, r.source, copyTopic, codec.Encode(nil, r.wanted.Walk))
	case r.liars != 0:
		return nil, msg.Error("match.false_copy", msg.Part("Names", r.labels(r.liars)...))
	}
	return nil, nil
}

// pickSource tries them in turn. Each asker begins after its own seat, which spreads the load.
func (e *episode) pickSource(self wire.Member, sources wire.Set) {
	if sources&^e.tried == 0 {
		e.tried = 0
	}
	for e.source = self; !(sources &^ e.tried).Has(e.source); {
		e.source = (e.source + 1) % wire.MaxMembers
	}
	e.tried = e.tried.With(e.source)
}

func (e *episode) receive(now time.Duration, sources wire.Set) {
	data, ended, err := e.download.Result()
	if !ended {
		return
	}
	e.download, e.next = nil, now+refetchAfter
	switch {
	case errors.Is(err, transfer.ErrSilent): // that may be the network's fault
	case err == nil && codec.Sum(data) == e.wanted.Sum:
		e.master = &replica{claim: e.wanted, data: data}
	default:
		e.liars = e.liars.With(e.source)
		if sources&^e.liars == 0 {
			e.next = now + secondSourceWithin
		}
	}
}

// load checks a copy as it would a file: it may be anybody's work.
func (r *recoverer) load(c *replica) error {
	if c.game != nil {
		return nil
	}
	var saved desync.State
	if err := codec.Decode(c.data, saved.Walk); err != nil {
		return err
	}
	g, err := desync.NewMatch(r.keys.Match, r.Setup()).Load(&saved)
	if err != nil {
		return err
	}
	if tick := g.World.Tick(); tick != c.claim.Tick || tick < r.vote.Tick || tick-r.vote.Tick > maxUnconfirmed {
		return fmt.Errorf("it is of tick %d", tick)
	}
	for i, seat := range r.Setup().Seats {
		if seat.Computer && g.Minds[i] == nil {
			return fmt.Errorf("it has no mind for seat %d", i+1)
		}
	}
	c.game = g
	return nil
}

// copyFor hands a copy out, but only to a member.
func (r *recoverer) copyFor(to wire.Member, question []byte) ([]byte, error) {
	var claim client.Claim
	if err := codec.Decode(question, claim.Walk); err != nil {
		return nil, err
	}
	if c := r.find(claim); c != nil && r.epoch.Members.Has(to) {
		return c.data, nil
	}
	return nil, errors.New("this peer has no such world for you")
}

// announce says in one line what differs, when, and who agrees with whom.
func (r *recoverer) announce(groups []wire.Set) msg.Message {
	tick, sides := msg.Int("Tick", r.vote.Tick), msg.Part("Sides", r.sides(groups)...)
	if r.vote.MindsOnly {
		return msg.New("match.minds_differ", tick, sides)
	}
	return msg.New("match.worlds_differ", tick, sides)
}

func (r *recoverer) sides(groups []wire.Set) []msg.Message {
	if len(groups) == 1 {
		return r.labels(groups[0])
	}
	some, others := r.sides(groups[:len(groups)/2]), r.sides(groups[len(groups)/2:])
	return []msg.Message{msg.New("match.against", msg.Part("Some", some...), msg.Part("Others", others...))}
}

// describe is what the player's dialog shows.
func (r *recoverer) describe() client.Desync {
	if !r.recovering() || r.phase != client.Playing {
		return client.Desync{}
	}
	v := &r.vote
	d := client.Desync{
		Tick: v.Tick, MindsOnly: v.MindsOnly, Round: v.Round, Step: v.Step, Setback: v.Setback,
		Recommended: -1, Master: -1, Majority: v.Present.Len()/2 + 1, Duel: v.Present.Len() == 2,
	}
	for m := range v.Suspects().All() {
		suspect := client.Suspect{Seat: order.Seat(m), Times: int(v.Strikes[m]), Against: seatsOf(v.Against(m))}
		d.Suspects = append(d.Suspects, suspect)
	}
	if v.Step == client.Claiming {
		return d
	}
	for _, c := range v.Copies() {
		d.Copies = append(d.Copies, client.Copy{Claim: c.Claim, Holders: seatsOf(c.Holders), Voters: seatsOf(c.Voters)})
	}
	index := func(claim client.Claim) int {
		return slices.IndexFunc(d.Copies, func(c client.Copy) bool { return c.Claim == claim })
	}
	switch {
	case v.Step == client.Loading:
		d.Master, d.Awaited = index(v.Master), seatsOf(v.Present&^v.Loaded)
		if r.find(v.Master) != nil {
			d.Progress = 1
		} else if r.download != nil {
			d.Progress = r.download.Progress()
		}
	case len(d.Copies) > 0:
		d.Recommended, d.Awaited = index(v.Recommended()), seatsOf(v.Present&^v.Voted)
		d.Tied = len(d.Copies) > 1 && len(d.Copies[0].Holders) == len(d.Copies[1].Holders)
		d.Countdown = time.Duration(v.Left()) * setup.NormalSpeed.Period()
	}
	return d
}
