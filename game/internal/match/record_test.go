package match

import (
	"bytes"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/view"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// taped is a core and its record, on a clock of the test's.
type taped struct {
	*Core
	t      testing.TB
	writer *record.Writer
	now    time.Duration
}

func tape(t testing.TB, core *Core) *taped {
	return &taped{Core: core, t: t, writer: core.Record(time.Unix(1_800_000_000, 0))()}
}

func solo(t testing.TB, c client.Config) *taped {
	t.Helper()
	core, err := NewCore(c)
	check(t, err)
	return tape(t, core)
}

func (tp *taped) turn() {
	tp.now = max(tp.now, tp.Deadline())
	tp.Advance(tp.now)
	tp.writer.Add(tp.Recorded(tp.now)...)
}

func (tp *taped) playTo(tick fixed.Tick) *taped {
	for tp.Tick() < tick && !tp.game.ended() {
		tp.turn()
	}
	return tp
}

func (tp *taped) save() (data []byte) {
	tp.Save(tp.now, func(saved []byte, err error) {
		check(tp.t, err)
		data = saved
	})
	for data == nil {
		tp.turn()
	}
	return data
}

// leave returns the whole record.
func (tp *taped) leave() []byte {
	for tp.Leave(tp.now); !tp.Closed(tp.now); {
		tp.turn()
	}
	return tp.end(tp.now)
}

func (tp *taped) end(now time.Duration) []byte {
	tp.writer.Add(tp.Recorded(now)...)
	tp.writer.End()
	return tp.writer.Bytes()
}

func open(t testing.TB, data []byte) *record.Match {
	t.Helper()
	rec, err := record.Open(record.Read(data))
	check(t, err)
	return rec
}

// playThrough returns a playback that has run every turn.
func playThrough(t testing.TB, rec *record.Match) *Playback {
	t.Helper()
	p, err := NewPlayback(rec)
	for err == nil && !p.Ended() {
		err = p.Step()
	}
	check(t, err)
	return p
}

func requireExact(t *testing.T, rec *record.Match, last fixed.Tick) *Playback {
	t.Helper()
	p := playThrough(t, rec)
	if d := p.Drift(); d.Differed != 0 || d.Checked < int((last-rec.First())/checkEvery) || p.Tick() != last {
		t.Fatalf("the playback ends at tick %d with %+v, want %d and no difference", p.Tick(), d, last)
	}
	return p
}

func sumsOf(g *game) (s sums) {
	s.world, s.minds = new(desync.Trail).Keep(&g.Game, play.Turn{})
	return s
}

func computers(seed uint64, levels ...ai.Level) client.Config {
	s := field(make([]string, len(levels))...)
	s.Seed = seed
	for i, level := range levels {
		s.Seats[i].Level = level
	}
	return client.Config{Setup: s}
}

func resume(t *testing.T, rec *record.Match, tick fixed.Tick) client.Config {
	t.Helper()
	s, err := Resume(t.Context(), rec, tick)
	check(t, err)
	return client.Config{Setup: s, Seat: rec.Seat, Past: rec}
}

// reference is a match that never stopped, with the checksums of each tick.
type reference struct {
	config client.Config
	sums   []sums
	data   []byte
}

func newReference(t testing.TB, c client.Config, ticks fixed.Tick) *reference {
	r, tp := &reference{config: c}, solo(t, c)
	for tick := range ticks + 1 {
		r.sums = append(r.sums, sumsOf(tp.playTo(tick).game))
	}
	r.data = tp.leave()
	return r
}

func TestStoppingAnywhereAndGoingOnChangesNoChecksum(t *testing.T) {
	const length, follow = 2600, 60
	references := []*reference{
		newReference(t, computers(1, ai.Hard, ai.Normal), length+follow),
		newReference(t, computers(2, ai.Easy, ai.Hard, ai.Hard), length+follow),
	}
	random := fixed.Rand(1)
	for try := range 24 {
		ref, tick := references[try%2], fixed.Tick(random.Below(length+1))
		if try < 4 {
			tick = []fixed.Tick{0, snapshotEvery - 1, snapshotEvery, length}[try]
		}
		rec := open(t, ref.data)
		if try%4 >= 2 { // through a save
			rec = open(t, solo(t, resume(t, rec, tick)).save())
			tick = rec.Last()
		}
		tp := solo(t, resume(t, rec, tick))
		for at := tick; at < min(tick+follow, length+follow); at++ {
			if got := sumsOf(tp.playTo(at).game); got != ref.sums[at] {
				t.Fatalf("try %d: continued from tick %d, tick %d has %v, want %v", try, tick, at, got, ref.sums[at])
			}
		}
	}
}

func TestAMatchThatIsSavedAgainAndAgainEndsAsIfItNeverStopped(t *testing.T) {
	const length = 3000
	ref := newReference(t, computers(3, ai.Hard, ai.Hard), length)
	tp := solo(t, ref.config)
	for tick := fixed.Tick(1); tick < length-1; tick += 197 {
		rec := open(t, tp.playTo(tick).save())
		tp = solo(t, resume(t, rec, rec.Last()))
	}
	if got := sumsOf(tp.playTo(length).game); got != ref.sums[length] {
		t.Errorf("got %v, want %v", got, ref.sums[length])
	}
	whole, want := open(t, tp.leave()), open(t, ref.data)
	requireExact(t, whole, length)
	if whole.First() != 0 || whole.Commands != want.Commands {
		t.Errorf("the record starts at tick %d with %v commands, want 0 and %v", whole.First(), whole.Commands, want.Commands)
	}
}

func TestASeekFindsTheWorldThatPlayingThereGave(t *testing.T) {
	const length = 1900
	ref := newReference(t, computers(4, ai.Hard, ai.Hard), length)
	p, err := NewPlayback(open(t, ref.data))
	check(t, err)
	for _, tick := range []fixed.Tick{1899, 0, 600, 599, 601, 1200, 1234, 1233, 1, length, 777, math.MaxInt32, -5} {
		check(t, p.Seek(t.Context(), tick))
		if want := min(max(tick, 0), length); p.Tick() != want || p.Checksum() != ref.sums[want].world {
			t.Errorf("a seek to %d came to %d with %v, want %v", tick, p.Tick(), p.Checksum(), ref.sums[want].world)
		}
	}
}

func TestASaveKeepsTheOrdersThatWaitOutAPause(t *testing.T) {
	tp := solo(t, client.Config{Setup: field("Ann", "")}).playTo(30)
	check(t, tp.Do(tp.now, client.Pause(true)))
	check(t, tp.Submit(tp.now, toMiddle(commander(tp.Core, 0).ID)))
	rec := open(t, tp.save())
	check(t, tp.Do(tp.now, client.Pause(false)))

	loaded := solo(t, resume(t, rec, rec.Last()))
	if sumsOf(loaded.playTo(90).game) != sumsOf(tp.playTo(90).game) || commander(loaded.Core, 0).Speed == 0 {
		t.Error("the order was lost")
	}
	if again := open(t, loaded.leave()); again.Commands[0] != 1 {
		t.Errorf("the order is recorded %d times", again.Commands[0])
	}
}

func TestLeavingKeepsTheMatchOpenInItsRecord(t *testing.T) {
	tp := solo(t, client.Config{Setup: field("Ann", "")}).playTo(45)
	var saved []byte
	tp.Save(tp.now, func(data []byte, _ error) { saved = data })
	for _, data := range [][]byte{tp.leave(), saved} {
		rec := open(t, data)
		if on := solo(t, resume(t, rec, rec.Last())).playTo(100); !rec.Closed || rec.Last() != 45 || on.game.ended() {
			t.Errorf("the record ends at tick %d, and goes on to %+v", rec.Last(), on.game.World.Outcome())
		}
	}
}

func TestACutRecordGoesOnFromWhereItBreaksOff(t *testing.T) {
	ref := newReference(t, computers(5, ai.Normal, ai.Hard), 1100)
	rec := open(t, ref.data[:len(ref.data)*3/4])
	requireText(t, lang.Message(rec.Missing()), "cut short")
	requireExact(t, rec, rec.Last())
	if rec.Last() <= 600 {
		t.Fatalf("only %d ticks are left", rec.Last())
	}
	if got := sumsOf(solo(t, resume(t, rec, rec.Last())).playTo(1100).game); got != ref.sums[1100] {
		t.Errorf("got %v, want %v", got, ref.sums[1100])
	}
}

func TestAnySeatCanBeTakenOverAtAnyTick(t *testing.T) {
	rec := open(t, solo(t, client.Config{Setup: field("Ann", ""), Bot: ai.Hard}).playTo(900).leave())
	c := resume(t, rec, 710)
	c.Seat = 1
	c.Setup.Alone(c.Seat)
	branch := open(t, solo(t, c).playTo(1300).leave())
	requireExact(t, branch, 1300)
	// From the fork on, a computer gives seat 0's commands, and the idle person in seat 1 gives none.
	c = resume(t, rec, 710)
	c.Seat = 1
	c.Setup.Alone(c.Seat)
	fork := open(t, solo(t, c).playTo(711).leave())
	if branch.Seat != 1 || branch.Commands[0] <= fork.Commands[0] || branch.Commands[1] != fork.Commands[1] ||
		rec.Setup.Seats[0].Computer {
		t.Errorf("the commands by seat were %v at the fork, and on the branch are %v", fork.Commands, branch.Commands)
	}
}

// rewrite copies a record, and lets change alter its header and each entry.
func rewrite(t *testing.T, rec *record.Match, change func(entry any)) *record.Match {
	header := rec.Header
	change(&header)
	w := record.NewWriter(header)
	states := func(tick fixed.Tick) {
		for _, s := range rec.Snapshots {
			if s.Tick == tick {
				state, err := s.Load()
				check(t, err)
				change(&state)
				w.Add(state)
			}
		}
	}
	states(rec.First())
	for _, span := range rec.Spans {
		for i, commands := range rec.Turns(&span) {
			turn := record.Turn{Commands: commands}
			if span.From+fixed.Tick(i)+1 == span.To && span.Check != (record.Check{}) {
				turn.Check = &span.Check
			}
			change(&turn)
			w.Add(turn)
		}
		states(span.To)
	}
	w.End()
	return open(t, w.Bytes())
}

// To the simulation, a record made under other rules than it carries is just like one made by other code.
func TestARecordOfAnOlderSimulationIsPutRightAtEachSnapshot(t *testing.T) {
	then := computers(6, ai.Hard, ai.Hard)
	commanderType := then.Setup.Rules.Type(then.Setup.Rules.Commander)
	commanderType.BuildPower += commanderType.BuildPower / 4
	ref := newReference(t, then, 1500)
	rec := rewrite(t, open(t, ref.data), func(entry any) {
		if h, ok := entry.(*record.Header); ok {
			now := computers(6, ai.Hard, ai.Hard).Setup
			h.SimVersion, h.Setup = 0, codec.Encode(nil, now.Walk)
		}
	})

	p, err := NewPlayback(rec)
	for check(t, err); !p.Ended(); {
		check(t, p.Step())
		tick := p.Tick()
		same := p.Checksum() == ref.sums[tick].world
		if (tick%snapshotEvery == 0 || tick == 1500) && !same || tick == 599 && same {
			t.Errorf("at tick %d, being equal to the recorded world is %v", tick, same)
		}
	}
	if d := p.Drift(); d.Differed == 0 || d.First == 0 || d.First > 200 {
		t.Errorf("the drift is %+v", d)
	}
	// Its turns would not verify, so a match that goes on from it leaves them behind.
	on := open(t, solo(t, resume(t, rec, 1500)).playTo(1600).leave())
	requireExact(t, on, 1600)
	if on.First() != 1500 {
		t.Errorf("the new record starts at tick %d", on.First())
	}
}

func TestMindsOfAnotherVersionBreakNeitherPlaybackNorContinuing(t *testing.T) {
	rec := rewrite(t, open(t, solo(t, computers(7, ai.Hard, ai.Easy)).playTo(900).leave()), func(entry any) {
		if s, ok := entry.(*record.State); ok {
			s.Minds[0][1] += 2 // the version, as a zigzag number
			s.Minds[1] = s.Minds[1][:len(s.Minds[1])/2]
		}
	})
	requireExact(t, rec, 900)
	on := open(t, solo(t, resume(t, rec, 900)).playTo(2100).leave())
	if on.Commands[0] <= rec.Commands[0] || on.Commands[1] <= rec.Commands[1] {
		t.Errorf("the commands by seat went from %v to %v", rec.Commands, on.Commands)
	}
}

func TestAWorldThatIsNotValidNeverRuns(t *testing.T) {
	rec := rewrite(t, open(t, solo(t, computers(8, ai.Easy, ai.Easy)).playTo(700).leave()), func(entry any) {
		if s, ok := entry.(*record.State); ok && s.Tick == 600 {
			s.World = bytes.Repeat([]byte{2}, 40)
		}
	})
	p, err := NewPlayback(rec)
	check(t, err)
	if err = p.Seek(t.Context(), 650); err == nil || p.Tick() != 0 {
		t.Fatalf("the seek came to tick %d", p.Tick())
	}
	requireText(t, lang.Error(err), "damaged")
}

func TestPlaybackLoadsAReplacedStateAndCrossesGaps(t *testing.T) {
	a, b := solo(t, computers(9, ai.Hard, ai.Hard)).playTo(100), solo(t, computers(9, ai.Easy, ai.Easy)).playTo(350)
	a.writer.Add(b.game.save(true))
	b.writer = a.writer
	want := sumsOf(b.playTo(400).game).world
	p := playThrough(t, open(t, b.leave()))
	if p.Tick() != 400 || p.Checksum() != want || p.Drift().Differed != 0 {
		t.Errorf("the playback ends at tick %d with %+v", p.Tick(), p.Drift())
	}
	check(t, p.Seek(t.Context(), 200))
	if p.Tick() != 100 {
		t.Errorf("a seek into the gap came to tick %d", p.Tick())
	}
}

func (tb *table) record() []*taped {
	var tapes []*taped
	for _, core := range tb.cores {
		tapes = append(tapes, tape(tb.t, core))
	}
	return tapes
}

func TestThreePeersGoOnFromOnePlayersSave(t *testing.T) {
	bots := func(c *client.Config) { c.Bot = ai.Hard }
	tb := newTable(t, field("Ann", "Bo", "Cy", ""), bots)
	bo := tb.record()[1]
	tb.Run(70 * time.Second)
	var saved []byte
	bo.Save(tb.Now(), func(data []byte, _ error) { saved = data })
	tb.RunUntil(time.Second, func() bool {
		bo.writer.Add(bo.Recorded(tb.Now())...)
		return saved != nil
	})
	tb.Run(time.Second)
	requireText(t, lang.Message(tb.status(0).Notice), "Bo saved the match at 1:")

	rec := open(t, saved)
	plan := resume(t, rec, rec.Last()).Setup
	plan.MaxTicks = 1000
	tb = newTable(t, plan, bots)
	tapes := tb.record()
	tb.await(client.Over)
	tb.Run(time.Second)
	for _, tp := range tapes {
		on := open(t, tp.end(tb.Now()))
		if p := requireExact(t, on, 1000); p.Checksum() != tb.cores[0].Result().Checksum || on.First() != rec.Last() {
			t.Errorf("the record of seat %d starts at tick %d and ends in %v", on.Seat, on.First(), p.Checksum())
		}
	}
}

func TestASaveDoesNotWaitForAPeerThatHasGoneSilent(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo"), nil)
	ann := tb.record()[0]
	tb.Run(5 * time.Second)
	tb.SetAll(netsim.Conditions{Loss: 1})
	var saved []byte
	ann.Save(tb.Now(), func(data []byte, _ error) { saved = data })
	tb.Run(saveTimeout)
	ann.writer.Add(ann.Recorded(tb.Now())...)
	requireExact(t, open(t, saved), ann.Tick())
}

func TestBattlesAreMarkedWhereUnitsDie(t *testing.T) {
	tp := solo(t, computers(1, ai.Hard, ai.Hard)).playTo(3000)
	var f view.Frame
	tp.Frame(view.Everyone, &f)
	rec := open(t, tp.leave())
	var marked int32
	for _, s := range rec.Spans {
		marked += s.Check.Destroyed
	}
	lost := int32((f.Players[0].Score.MassKilled + f.Players[1].Score.MassKilled) / 1000)
	if lost == 0 || marked < lost*9/10 || marked > lost {
		t.Errorf("%d mass is marked, and %d was lost", marked, lost)
	}
	if slices.ContainsFunc(rec.Spans[:10], func(s record.Span) bool { return s.Check.Destroyed != 0 }) {
		t.Error("a battle is marked before the armies meet")
	}
}

func TestNamesInARecordAreOnlyText(t *testing.T) {
	rec := open(t, solo(t, client.Config{Setup: field("A\x1b[2J\nnn", "")}).leave())
	if got := lang.Message(rec.Setup.Label(0)); got != "A[2J nn" {
		t.Errorf("got %q", got)
	}
}
