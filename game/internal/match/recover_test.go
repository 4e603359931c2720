package match

import (
	"archive/zip"
	"bytes"
	"crypto/ed25519"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/audience"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/game/internal/match/recovery"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/view"
)

// desyncTable is a table whose peers keep records, and are about to fall out of step.
type desyncTable struct {
	*table
	tapes []*taped
}

// crowd is a set-up for so many people.
func crowd(people int) setup.Match {
	s := field([]string{"Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal"}[:people]...)
	for i := range s.Map.Starts {
		s.Map.Starts[i] = grid.Cell{X: int32(6 + 42*(i%3)), Y: int32(6 + 42*(i/3))}.Centre()
	}
	s.MaxTicks = 100
	return s
}

func newDesyncTable(t *testing.T, plan setup.Match, bots ai.Level) *desyncTable {
	tb := newTable(t, plan, func(c *client.Config) { c.Bot = bots })
	return &desyncTable{tb, tb.record()}
}

func (r *desyncTable) till(what string, holds func() bool) {
	r.t.Helper()
	if !r.RunUntil(5*time.Minute, holds) {
		r.t.Fatalf("%s never came: %+v", what, r.status(len(r.cores)-1))
	}
}

// split takes so many points of health from a unit on each peer, in one tick.
func (r *desyncTable) split(points ...int) {
	tick := r.cores[0].Tick() + 20
	pending := slices.Clone(points)
	r.till("the split", func() bool {
		for i := range pending {
			for ; pending[i] > 0 && r.cores[i].Tick() == tick; pending[i]-- {
				r.cores[i].game.World.Corrupt()
			}
		}
		return slices.Max(pending) == 0
	})
}

// reach runs until every peer is in a step, and returns what the last one shows.
func (r *desyncTable) reach(step client.VoteStep) *client.Desync {
	r.t.Helper()
	r.till("the step", func() bool {
		return !slices.ContainsFunc(r.cores, func(c *Core) bool { return c.vote.Step != step })
	})
	return new(r.status(len(r.cores) - 1).Desync)
}

// voteFor has all vote for a seat's world.
func (r *desyncTable) voteFor(seat order.Seat) {
	r.t.Helper()
	d := r.reach(client.Voting)
	i := slices.IndexFunc(d.Copies, func(c client.Copy) bool { return slices.Contains(c.Holders, seat) })
	for _, c := range r.cores {
		r.must(c.Do(r.Now(), client.Vote{Round: d.Round, Copy: d.Copies[i].Claim}))
	}
}

func (r *desyncTable) kill(i int) {
	r.Attach(r.cores[i].self, nil)
	r.cores, r.tapes = slices.Delete(r.cores, i, i+1), slices.Delete(r.tapes, i, i+1)
}

func (r *desyncTable) join(c client.Config) *Core {
	c.Setup = r.cores[0].config.Setup
	c.Join, c.Incarnation = client.BySnapshot, 1<<40
	core, err := NewCore(c)
	r.must(err)
	r.Attach(core.self, core)
	r.cores, r.tapes = append(r.cores, core), append(r.tapes, tape(r.t, core))
	return core
}

// finish requires that all end in one world, with records that verify.
// It returns how much health Ann's commander lacks.
func (r *desyncTable) finish(desyncs int) (lacking int32) {
	r.t.Helper()
	r.await(client.Over)
	r.Run(time.Second)
	want := r.cores[0].Result()
	for i, tp := range r.tapes {
		got := tp.Result()
		if got.Checksum != want.Checksum || got.Desyncs != desyncs || got.Recoveries != desyncs || got.Ignored != 0 {
			r.t.Fatalf("peer %d has %+v, want %d recoveries and %v", i, got, desyncs, want.Checksum)
		}
		if p := playThrough(r.t, open(r.t, tp.end(r.Now()))); p.Drift().Differed != 0 || p.Checksum() != want.Checksum {
			r.t.Fatalf("the record of peer %d ends at tick %d, with %+v", i, p.Tick(), p.Drift())
		}
	}
	own := commander(r.cores[0], 0)
	return r.cores[0].config.Setup.Rules.Type(own.Type).Health - own.Health
}

func TestBotsRecoverWithinSecondsAndAllHaveEveryReport(t *testing.T) {
	for _, c := range []struct {
		people, faulty int
		at             fixed.Tick
	}{{2, 0, 1}, {2, 1, 39}, {3, 0, 100}, {3, 2, 39}, {8, 0, 39}, {8, 5, 98}} {
		r := newDesyncTable(t, crowd(c.people), ai.Normal)
		r.cores[c.faulty].InjectDesync(c.at)
		r.finish(1)
		for i, core := range r.cores {
			in := r.cores[i].Incidents()[0]
			if took := core.Result().Recovery; took > 1500*ms || in.Tick != c.at || len(in.Reports) != c.people {
				t.Fatalf("%+v: peer %d took %v, and has %d reports of tick %d", c, i, took, len(in.Reports), in.Tick)
			}
		}
		in := r.cores[1].Incidents()[0]
		requireText(t, lang.Message(in.Cause()), "health of commander 0 is ")
		for _, report := range in.Reports {
			if agrees, err := in.Match.Agrees(report); err != nil || agrees == (int(report.Seat) == c.faulty) {
				t.Errorf("%+v: this build agrees with seat %d: %v, %v", c, report.Seat, agrees, err)
			}
		}
	}
}

func TestSilenceCountsForTheLargestGroupAndNoOrderIsLost(t *testing.T) {
	r := newDesyncTable(t, crowd(3), 0)
	r.split(1, 0, 0)
	d := r.reach(client.Voting)
	requireText(t, lang.Message(r.status(0).Notice), "the worlds differ (Bo and Cy against Ann)")
	if d.Recommended != 0 || d.Tied || !slices.Equal(d.Copies[0].Holders, []order.Seat{1, 2}) {
		t.Fatalf("got %+v", d)
	}
	stopped, own := r.cores[0].Tick(), commander(r.cores[0], 0)
	r.must(r.cores[0].Submit(r.Now(), toMiddle(own.ID)))
	r.Run(client.VoteTime - time.Second)
	if r.cores[0].Tick() != stopped || r.status(0).Desync.Countdown > time.Second {
		t.Fatalf("got %+v", r.status(0).Desync)
	}
	if r.finish(1) != 0 || commander(r.cores[1], 0).Pos == own.Pos {
		t.Error("the sound world did not win, or the order was lost")
	}
}

func TestTheVoteCanPickAnyWorldWhenAllDiffer(t *testing.T) {
	r := newDesyncTable(t, crowd(4), 0)
	r.split(0, 1, 2, 3)
	r.voteFor(2)
	if r.finish(1) != 2 {
		t.Error("another world went on")
	}
}

func TestMindsThatDifferAreToldFromWorldsThatDoAndAreRecovered(t *testing.T) {
	plan := field("Ann", "Bo", "")
	plan.MaxTicks = 100
	r := newDesyncTable(t, plan, ai.Easy)
	other := ai.New(plan.Rules, plan.Map, 2, ai.Normal, 99)
	for seed := uint64(100); other.Due(0); seed++ { // one that acts at once would change the world too
		other = ai.New(plan.Rules, plan.Map, 2, ai.Normal, seed)
	}
	r.cores[1].game.Minds[2] = other
	if d := r.reach(client.Claiming); !d.MindsOnly || d.Tick != 1 {
		t.Errorf("got %+v", d)
	}
	r.finish(1)
	requireText(t, lang.Message(r.cores[0].Incidents()[0].Cause()), "seed of mind 2 ")
}

func TestAWorldThatGoesWrongAgainDuringARecoveryIsRecoveredToo(t *testing.T) {
	r := newDesyncTable(t, crowd(3), ai.Easy)
	r.split(1, 0, 0)
	r.reach(client.Claiming)
	r.cores[1].game.World.Corrupt()
	r.cores[2].InjectDesync(r.cores[2].Tick() + 1)
	if r.finish(2) != 0 {
		t.Error("a corrupted world went on")
	}
}

func TestAMatchThatIsDecidedInOneWorldAloneGoesOnInTheOthers(t *testing.T) {
	plan := crowd(3)
	plan.Seats[2].Team = 1
	r := newDesyncTable(t, plan, ai.Easy)
	r.SetAll(netsim.Conditions{Delay: 100 * ms, Jitter: 100 * ms})
	r.Run(3 * time.Second)
	g := r.cores[1].game
	g.Waiting = append(g.Waiting, order.Issued{Command: order.Command{Kind: order.Resign}})
	r.reach(client.Claiming)
	if !g.ended() || g.World.Tick() >= r.cores[0].Tick() {
		t.Fatalf("the worlds stopped at ticks %d and %d", g.World.Tick(), r.cores[0].Tick())
	}
	r.finish(1)
	if r.cores[1].Tick() != 100 {
		t.Errorf("the match ended at tick %d", r.cores[1].Tick())
	}
}

func TestAMasterThatDiesIsReplaced(t *testing.T) {
	r := newDesyncTable(t, crowd(3), 0)
	r.split(0, 1, 2)
	r.voteFor(2)
	r.till("the decision", func() bool { return r.cores[0].vote.Step == client.Loading })
	r.kill(2)
	if d := r.reach(client.Voting); d.Setback != client.Lost || len(d.Copies) != 2 {
		t.Fatalf("got %+v", d)
	}
	r.voteFor(1)
	r.reach(client.Idle)
	if own := commander(r.cores[0], 0); own.Health != r.cores[0].config.Setup.Rules.Type(own.Type).Health-1 {
		t.Error("another world went on")
	}
	r.finish(1)
}

func TestAMasterThatSendsSomethingElseIsPassedOver(t *testing.T) {
	for name, c := range map[string]struct {
		split  []int
		honest bool // in its claim
		revote bool
	}{
		"other bytes than it claimed":  {[]int{0, 1, 2}, false, true},
		"a world that is not valid":    {[]int{0, 1, 2}, true, true},
		"but another holder is honest": {[]int{0, 2, 2}, false, false},
	} {
		t.Run(name, func(t *testing.T) {
			r := newDesyncTable(t, crowd(3), 0)
			r.split(c.split...)
			liar := r.cores[1]
			r.till("the desync", liar.recovering)
			own := liar.recoverer.own
			r.must(liar.recoverer.load(own))
			if c.honest {
				var state desync.State
				r.must(codec.Decode(own.data, state.Walk))
				state.World = state.World[:len(state.World)-1]
				own.data = codec.Encode(nil, state.Walk)
				own.claim.Sum = codec.Sum(own.data)
			} else {
				own.data = r.cores[1].recoverer.own.data[1:]
			}
			r.voteFor(1)
			r.reach(client.Loading)
			if c.revote {
				if d := r.reach(client.Voting); d.Setback != client.Unusable || len(d.Copies) != 2 {
					t.Fatalf("got %+v", d)
				}
				r.voteFor(2)
			}
			if r.finish(1) != 2 {
				t.Error("another world went on")
			}
		})
	}
}

func TestAPeerCanDropOutAndRejoinDuringARecovery(t *testing.T) {
	r := newDesyncTable(t, crowd(4), 0)
	r.split(1, 0, 0, 2)
	r.reach(client.Voting)
	r.kill(1)
	r.till("the drop", func() bool { return r.cores[0].game.away != 0 })
	back := r.join(client.Config{Seat: 1, Key: key(1)})
	r.till("the rejoin", back.Seated)
	if !back.recovering() {
		t.Fatal("the recovery was over too soon")
	}
	r.voteFor(3)
	if r.finish(1) != 2 {
		t.Error("another world went on")
	}
}

func TestASpectatorHealsAloneAndFollowsARecovery(t *testing.T) {
	plan := crowd(3)
	plan.MaxTicks = 200
	r := newDesyncTable(t, plan, 0)
	for _, c := range r.cores {
		c.audience = audience.New(client.Audience{Invited: []client.Spectator{{}}})
	}
	r.Run(time.Second)
	fan := r.join(client.Config{Seat: view.Everyone, InjectDesync: 40})
	r.till("tick 70", func() bool { return fan.Tick() >= 70 })
	got := r.cores[0].Result()
	if got.Desyncs != 0 || got.Stalled != 0 || commander(fan, 0).Health != commander(r.cores[0], 0).Health {
		t.Fatalf("the players have %+v", got)
	}
	r.split(0, 0, 1)
	r.reach(client.Voting)
	r.Run(10 * time.Second)
	r.cores = r.cores[:3]
	r.voteFor(2)
	r.cores = append(r.cores, fan)
	if r.finish(1) != 1 {
		t.Error("another world went on")
	}
}

func TestOnlyAVoteGoesOnWithoutAPeerThatKeepsFallingOutOfStep(t *testing.T) {
	plan := crowd(3)
	plan.MaxTicks = 200
	r := newDesyncTable(t, plan, 0)
	for times := 1; times <= recovery.Repeated+1; times++ {
		r.split(0, 0, 1)
		d := r.reach(client.Voting)
		if (len(d.Suspects) == 1) != (times >= recovery.Repeated) {
			t.Fatalf("after %d desyncs the suspects are %v", times, d.Suspects)
		}
		for i, c := range r.cores {
			// Ann alone is not enough.
			expel := i == 0 || times > recovery.Repeated
			r.must(c.Do(r.Now(), client.Vote{Round: d.Round, Copy: d.Copies[0].Claim, Expel: expel, Suspect: 2}))
		}
		r.till("the resumption", func() bool { return !r.cores[0].recovering() && !r.cores[1].recovering() })
	}
	s := r.status(2)
	if !s.Err.Has("match.expelled") || !slices.Equal(r.status(0).Away, []order.Seat{2}) ||
		r.status(0).Left != nil {
		t.Fatalf("Cy has %v, and Ann %+v", s.Err, r.status(0))
	}
	if p := playThrough(t, open(t, r.tapes[2].end(r.Now()+time.Minute))); p.Drift().Differed != 0 {
		t.Errorf("the record of Cy has %+v", p.Drift())
	}
	r.kill(2)
	r.finish(recovery.Repeated + 1)
}

func TestAPlayerWhoSavesAndLeavesKeepsItsOwnWorld(t *testing.T) {
	r := newDesyncTable(t, crowd(2), 0)
	r.split(0, 1)
	r.reach(client.Voting)
	bo := r.tapes[1]
	var saved []byte
	bo.Save(r.Now(), func(data []byte, _ error) { saved = data })
	bo.StepOut(r.Now())
	r.Run(time.Second)
	whole := bo.end(r.Now())
	for _, data := range [][]byte{saved, whole} {
		if p := playThrough(t, open(t, data)); p.Drift().Differed != 0 || p.Checksum() != bo.Result().Checksum {
			t.Errorf("a record ends at tick %d with %+v", p.Tick(), p.Drift())
		}
	}
	r.kill(1)
	r.finish(1)
}

func TestReportsHoldNoKeys(t *testing.T) {
	r := newDesyncTable(t, crowd(2), ai.Easy)
	r.split(0, 1)
	r.finish(1)
	_, all, err := r.cores[0].Incidents()[0].Files()
	r.must(err)
	archive, err := zip.NewReader(bytes.NewReader(all.Data), int64(len(all.Data)))
	r.must(err)
	for _, entry := range archive.File {
		content, err := entry.Open()
		r.must(err)
		data, err := io.ReadAll(content)
		r.must(err)
		for m := range wire.Member(2) {
			if bytes.Contains(data, key(m)[ed25519.SeedSize:]) {
				t.Errorf("%s holds a key of seat %d", entry.Name, m)
			}
		}
	}
}

// armies is a set-up of so many people, and 2,000 tanks.
func armies(t testing.TB, people int) setup.Match {
	s := crowd(people)
	s.Map = grid.New(256, 256)
	teams := make([]order.Team, people)
	for i := range teams {
		teams[i] = order.Team(i)
		s.Map.Starts = append(s.Map.Starts, grid.Cell{X: int32(20 + 108*(i%3)), Y: int32(20 + 108*(i/3))}.Centre())
	}
	world, err := sim.New(s.Rules, s.Map, sim.Setup{Teams: teams})
	check(t, err)
	for i := range int32(2000) {
		seat, n := i%int32(people), i/int32(people)
		at := s.Map.Starts[seat].Add(grid.Cell{X: n%32 - 16, Y: n/32 - 16}.Centre())
		_, err := world.Place(order.Seat(seat), s.Rules.Find("tank"), at, 0)
		check(t, err)
	}
	s.World = desync.Capture(&play.Game{World: world}).World
	return s
}

func TestTwoThousandUnitsResumeWithinThreeSecondsOfTheNetworksTime(t *testing.T) {
	plan := armies(t, 3)
	plan.MaxTicks = 20
	r := newDesyncTable(t, plan, ai.Easy)
	r.cores[0].InjectDesync(10)
	r.finish(1)
	if took := r.cores[0].Result().Recovery; took > 3*time.Second || len(r.cores[0].Incidents()[0].Reports) != 3 {
		t.Errorf("it took %v", took)
	}
}
