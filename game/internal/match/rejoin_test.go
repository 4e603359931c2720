package match

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/history"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/transfer"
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

func (tb *table) until(what string, done func() bool) {
	tb.t.Helper()
	if !tb.RunUntil(2*time.Minute, done) {
		tb.t.Fatalf("it never happens that %s: %+v", what, tb.status(0))
	}
}

// join starts the program again on a seat's machine, or on a spectator's.
func (tb *table) join(m wire.Member, way client.CatchUp, past *record.Match) *Core {
	c := client.Config{Setup: tb.cores[0].config.Setup, Seat: view.Everyone, Name: "Fan", Join: way, Past: past}
	c.Incarnation = uint64(tb.Now())
	if m < wire.FirstSpectator {
		c.Seat, c.Key = order.Seat(m), key(m)
	}
	core, err := NewCore(c)
	tb.must(err)
	tb.Attach(m, core)
	if m < wire.FirstSpectator {
		tb.cores[m] = core
	}
	return core
}

// requireInStep has those cores play on as one match's members, their checksums compared.
func (tb *table) requireInStep(members ...wire.Member) {
	tb.t.Helper()
	for _, m := range members {
		c := tb.cores[m]
		tb.until("all have their seats", func() bool { return c.Seated() && c.epoch.Members == wire.SetOf(members...) })
		goal := c.Tick() + 10
		tb.until("the ticks are confirmed", func() bool { return c.checksums.first > goal })
	}
}

func TestAComputerPlaysForADroppedPlayerUntilItIsBack(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo", "Cy"), nil)
	tb.must(tb.cores[0].Do(0, client.Pause(true)))
	tb.Run(time.Second)
	tb.Attach(0, nil) // the host is nobody special
	tb.Run(4 * time.Second)
	s := tb.status(1)
	if !slices.Equal(s.Waiting, []order.Seat{0}) || (s.DropIn-6*time.Second).Abs() > 300*ms ||
		s.Peers[0].Silent < 3*time.Second {
		t.Errorf("while waiting: %+v", s)
	}
	tb.Run(30 * time.Second)
	var f view.Frame
	tb.cores[1].Frame(0, &f)
	if s := tb.status(1); !slices.Equal(s.Away, []order.Seat{0}) || s.Paused || s.Left != nil || len(f.Units) < 2 {
		t.Errorf("after the drop, with %d units: %+v", len(f.Units), s)
	}

	tb.Attach(0, tb.cores[0])
	tb.requireInStep(0, 1, 2)
	r := tb.cores[0].Result()
	if tb.status(1).Away != nil || tb.cores[1].game.Minds[0] != nil || r.Drops != 1 || r.Rejoins != 1 {
		t.Errorf("after the return: %+v, %+v", tb.status(1), r)
	}
}

func TestARestartedPlayerRejoinsInEachWayAndItsRecordVerifies(t *testing.T) {
	for _, way := range []client.CatchUp{client.BySnapshot, client.ByReplay, client.ByOwn} {
		t.Run(way.String(), func(t *testing.T) {
			plan := field("Ann", "Bo", "Cy", "")
			plan.Speed = 1000
			tb := newTable(t, plan, func(c *client.Config) { c.Bot = ai.Hard })
			old := tb.record()[1]
			tb.until("the record has a second snapshot", func() bool { return old.Tick() > snapshotEvery+50 })
			old.writer.Add(old.Recorded(tb.Now())...)
			past, err := record.Open(record.Read(old.writer.Bytes()))
			tb.must(err)

			restarted := tb.Now()
			back := tape(t, tb.join(1, way, past))
			tb.until("it has its seat", back.Seated)
			if took := tb.Now() - restarted; took > 2*time.Second || tb.status(1).JoinedBy != way {
				t.Errorf("after %v: %+v", took, tb.status(1))
			}
			tb.requireInStep(0, 1, 2)
			back.Leave(tb.Now())
			tb.Run(time.Second)
			rec := open(t, back.end(tb.Now()))
			gapless := rec.SpanAfter(past.Last()) != nil
			p := playThrough(t, rec)
			if p.Drift().Differed != 0 || rec.First() != 0 || rec.Last() <= past.Last() ||
				gapless != (way != client.BySnapshot) {
				t.Errorf("the record goes from %d to %d with %+v; gapless: %v", rec.First(), rec.Last(), p.Drift(), gapless)
			}
		})
	}
}

func TestTheQuickestWayDependsOnHowMuchWasMissed(t *testing.T) {
	for cost, want := range map[time.Duration]client.CatchUp{ms / 10: client.ByOwn, 30 * ms: client.BySnapshot} {
		tb := newTable(t, field("Ann", "Bo", "Cy"), nil)
		tb.Run(time.Second)
		tb.cores[0].meter.tickCost = cost
		tb.Attach(2, nil)
		tb.Run(20 * time.Second)
		tb.Attach(2, tb.cores[2])
		tb.requireInStep(0, 1, 2)
		if tb.status(2).JoinedBy != want {
			t.Errorf("at %v a tick it came by %v", cost, tb.status(2).JoinedBy)
		}
	}
}

// crowded is a set-up with that many units, spread over the seats.
func crowded(t testing.TB, units int, names ...string) setup.Match {
	s := field(names...)
	s.Map = grid.New(256, 256)
	var teams []order.Team
	for i := range names {
		s.Map.Starts = append(s.Map.Starts, grid.Cell{X: int32(20 + 150*(i%2)), Y: int32(20 + 150*(i/2))}.Centre())
		teams = append(teams, order.Team(i))
	}
	world, err := sim.New(s.Rules, s.Map, sim.Setup{Seed: 1, Teams: teams, UnitLimit: int32(units)})
	check(t, err)
	tank := s.Rules.Find("tank")
	for i := range units {
		seat, n := i%len(names), int32(i/len(names))
		at := s.Map.Starts[seat].Add(grid.Cell{X: 3 + n%30*2, Y: 3 + n/30*2}.Corner())
		_, err := world.Place(order.Seat(seat), tank, at, fixed.Angle(i*977))
		check(t, err)
	}
	var snapshot codec.Snapshot
	world.Capture(&snapshot)
	s.World = snapshot.Bytes
	return s
}

func TestADonorDiesInMidTransfer(t *testing.T) {
	tb := newTable(t, crowded(t, 2000, "Ann", "Bo", "Cy", "Di"), nil)
	tb.must(tb.cores[1].Do(0, client.Pause(true))) // only the bytes matter here
	tb.Run(time.Second)
	back := tb.join(3, client.BySnapshot, nil)
	pieces := 0
	tb.Tamper = func(d *wire.Datagram) bool {
		if e, _ := wire.DecodeEnvelope(d.Data); wire.KindOf(e.Message) == wire.KindPiece && d.From == 0 {
			pieces++
			return pieces == 1
		}
		return true
	}
	f := back.follower
	tb.until("a piece has come", func() bool { return f.step == client.Receiving && f.download.Progress() > 0 })
	if j := tb.status(3).Joining; j.From != 0 || j.Way != client.BySnapshot || j.Progress >= 1 {
		t.Fatalf("got %+v", j)
	}
	tb.until("the old incarnation is dropped", func() bool { return tb.cores[1].game.away != 0 })
	tb.Attach(0, nil)
	tb.until("it has its seat", back.Seated)
	if s := tb.status(3); s.JoinedBy != client.BySnapshot || !slices.Equal(s.Away, []order.Seat{0}) || !s.Paused {
		t.Errorf("got %+v", s)
	}
}

func TestAForgedWorldIsNoticedEvenWithItsOwnChecksum(t *testing.T) {
	for name, paused := range map[string]bool{"in play": false, "in a pause, when no checksums flow": true} {
		tb := newTable(t, field("Ann", "Bo", "Cy", "Di"), nil)
		tb.Run(time.Second)
		tb.must(tb.cores[1].Do(tb.Now(), client.Pause(paused)))
		tb.Run(time.Second)
		// Ann hands out a changed world, and stays in step herself.
		ann := tb.cores[0]
		ann.exchange = newExchange(func(question []byte) ([]byte, error) {
			honest := ann.game.World
			defer func() { ann.game.World = honest }()
			fake, err := newGame(ann.Setup(), ann.game.save(true).World)
			tb.must(err)
			fake.World.Corrupt()
			ann.game.World = fake.World
			return ann.donor.bundleFor(2, question)
		})
		back := tb.join(3, client.BySnapshot, nil)
		tb.until("the forgery is noticed", func() bool { return back.follower == nil || back.follower.rejects > 0 })
		requireText(t, name+": "+lang.Message(tb.status(3).Notice), "catching up with Ann failed")
		tb.must(tb.cores[1].Do(tb.Now(), client.Pause(false)))
		tb.requireInStep(0, 1, 2, 3)
	}
}

func TestARecordOfAnotherMatchFallsBackToASnapshot(t *testing.T) {
	other := field("Ann", "Bo", "Cy")
	other.Seed++
	wrong := newTable(t, other, nil).record()[2]
	past, err := record.Open(record.Read(wrong.writer.Bytes()))
	check(t, err)
	tb := newTable(t, field("Ann", "Bo", "Cy"), nil)
	tb.Run(3 * time.Second)
	tb.join(2, client.ByOwn, past)
	tb.requireInStep(0, 1, 2)
	if tb.status(2).JoinedBy != client.BySnapshot {
		t.Errorf("got %+v", tb.status(2))
	}
}

func TestHalfOfADuelIsOfferedTheChoiceAndTheOtherCanStillJoin(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo"), nil)
	tb.Run(time.Second)
	tb.SetAll(netsim.Conditions{Loss: 100})
	tb.Run(time.Minute)
	if s := tb.status(0); !s.NoQuorum || s.Tick > 12 {
		t.Fatalf("got %+v", s)
	}
	tb.must(tb.cores[0].Do(tb.Now(), client.Continue{}))
	tb.requireInStep(0)
	tb.SetAll(netsim.Conditions{})
	tb.requireInStep(0, 1)
	if tb.cores[1].epoch.Match == tb.cores[1].config.Setup.ID() {
		t.Error("the fork has the old match's name")
	}
}

func TestARestartInADuelNeedsNoChoice(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo"), nil)
	tb.Run(time.Second)
	if back := tb.join(1, client.Quickest, nil); !tb.RunUntil(2*time.Second, back.Seated) {
		t.Fatalf("got %+v", tb.status(1))
	}
	tb.requireInStep(0, 1)
}

func TestAPlayerWhoStepsOutDoesNotResign(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo"), nil)
	tb.Run(time.Second)
	tb.cores[1].StepOut(tb.Now())
	tb.Run(2 * time.Second)
	s := tb.status(0)
	if s.Left != nil || !slices.Equal(s.Away, []order.Seat{1}) || s.Tick < 27 || !tb.cores[1].Closed(tb.Now()) {
		t.Fatalf("got %+v", s)
	}
	tb.join(1, client.Quickest, nil)
	tb.requireInStep(0, 1)
}

func TestADroppedPlayerWhoFindsNobodyMayGoOnAloneAndARestartedOneGivesUp(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo", "Cy"), nil)
	tb.Run(time.Second)
	tb.Attach(2, nil)
	tb.Run(lockstep.SuspectAfter + 2*time.Second)
	cy := tb.cores[2]
	tb.Attach(2, cy)
	tb.until("it learns of its drop", func() bool { return !cy.Seated() })
	tb.SetAll(netsim.Conditions{Loss: 100})
	if cy.Submit(tb.Now(), toMiddle()) == nil {
		t.Error("it takes commands without a seat")
	}
	tb.until("it is offered the choice", func() bool { return tb.status(2).NoQuorum })
	tb.must(cy.Do(tb.Now(), client.Continue{}))
	tb.requireInStep(2)

	bo := tb.join(1, client.Quickest, nil)
	tb.until("it gives up", func() bool { return bo.Closed(tb.Now()) })
	requireText(t, lang.Message(tb.status(1).Err), "none of the players answers")
}

func TestASpectatorIsAnnouncedNeverWaitedForAndSeesTheEnd(t *testing.T) {
	plan := field("Ann", "Bo", "")
	plan.MaxTicks = 400
	tb := newTable(t, plan, func(c *client.Config) {
		watched(lobby.AdmitAnyone, 0)(c)
		c.Bot = ai.Hard
	})
	tb.Run(3 * time.Second)
	fan := tb.join(wire.FirstSpectator, client.Quickest, nil)
	tb.Run(2 * time.Second)
	s := tb.status(1)
	if !slices.Equal(names(s.Spectators), []string{"Fan"}) || fan.Tick() < s.Tick-3 ||
		fan.Do(tb.Now(), client.Pause(true)) == nil {
		t.Errorf("at tick %d: %+v", fan.Tick(), s)
	}
	tb.Attach(wire.FirstSpectator, nil)
	tb.Run(10 * time.Second)
	if tb.status(1).Spectators != nil {
		t.Error("a spectator who has gone is still listed")
	}
	tb.Attach(wire.FirstSpectator, fan)
	tb.Run(5 * time.Second)
	fan.game.World.Corrupt() // it heals alone
	tb.await(client.Over)
	tb.Run(time.Second)
	got, want := fan.Result(), tb.cores[0].Result()
	if fan.phase != client.Over || got.Checksum != want.Checksum || want.Stalled != 0 {
		t.Errorf("the spectator has %+v, and the players %+v", got, want)
	}
}

// BenchmarkRejoin has one of four rejoin a match of 2,000 units by snapshot, on a
// LAN. It reports the network's time, which is virtual, and the machines' apart.
func BenchmarkRejoin(b *testing.B) {
	plan := crowded(b, 2000, "Ann", "Bo", "Cy", "Di")
	tb := newTable(b, plan, nil)
	tb.SetAll(netsim.Conditions{Delay: ms, Jitter: ms})
	tb.Run(time.Second)
	b.Run("donor", func(b *testing.B) {
		for b.Loop() {
			x, donor := newExchange(nil), transfer.New(0, tb.cores[0].answer)
			x.Fetch(0, 0, catchUpTopic, codec.Encode(nil, (&catchUpRequest{snapshot: true}).walk))
			check(b, donor.Receive(0, 1, x.Outgoing(0)[0].Data))
			donor.Outgoing(0)
		}
	})
	b.Run("follower", func(b *testing.B) {
		data, err := tb.cores[0].donor.bundleFor(3, codec.Encode(nil, (&catchUpRequest{snapshot: true}).walk))
		check(b, err)
		for b.Loop() {
			c := tb.cores[3]
			p, err := (&catchUpRequest{snapshot: true}).open(data, c.Setup())
			check(b, err)
			p.game, err = newGame(c.Setup(), p.world)
			check(b, err)
			check(b, p.restore())
		}
	})
	b.Run("network", func(b *testing.B) {
		for b.Loop() {
			tb.cores[3].StepOut(tb.Now())
			tb.Run(time.Second)
			began, stalled := tb.Now(), tb.cores[1].stalled()
			tb.until("it has its seat", tb.join(3, client.BySnapshot, nil).Seated)
			b.ReportMetric(float64((tb.Now() - began).Milliseconds()), "ms-to-seat")
			tb.Run(time.Second)
			b.ReportMetric(float64((tb.cores[1].stalled() - stalled).Milliseconds()), "ms-others-wait")
		}
	})
}

func TestARecordStaysExactWhenItsPlayerReplaysIntoAnotherFork(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo"), nil)
	bo := tb.record()[1]
	tb.Run(time.Second)
	tb.SetAll(netsim.Conditions{Loss: 100})
	tb.Run(2 * lockstep.SuspectAfter)
	for m := range wire.Member(2) {
		tb.must(tb.cores[m].Do(tb.Now(), client.Continue{}))
		tb.requireInStep(m)
	}
	tb.Run(3 * time.Second)
	bo.writer.Add(bo.Recorded(tb.Now())...)
	past, err := record.Open(record.Read(bo.writer.Bytes()))
	tb.must(err)

	tb.SetAll(netsim.Conditions{})
	back := tape(t, tb.join(1, client.ByReplay, past))
	tb.requireInStep(0, 1)
	tb.Run(3 * time.Second)
	back.Leave(tb.Now())
	tb.Run(time.Second)
	p := playThrough(t, open(t, back.end(tb.Now())))
	if p.Drift().Differed != 0 || tb.status(1).JoinedBy != client.ByReplay {
		t.Errorf("got %+v", p.Drift())
	}
}

func TestAFollowerThatWasBusyDoesNotBlameItsDonor(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo", "Cy"), nil)
	tb.Run(time.Second)
	back := tb.join(2, client.BySnapshot, nil)
	tb.until("it has the world", func() bool { return back.follower.step == client.Entering })
	j := back.follower
	tb.Attach(2, nil)
	tb.Run(5 * time.Second)
	tb.Attach(2, back)
	tb.requireInStep(0, 1, 2)
	if j.distrusted != 0 {
		t.Error("it started over")
	}
}

func TestAFollowerOutwaitsMembersWhoStandStillInADesyncNotYetFound(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo", "Cy", "Di", "Ed"), invite("Fan"))
	tb.Run(time.Second)
	tb.Attach(4, nil)
	tb.Run(time.Second)
	for m, c := range tb.cores[:4] {
		tb.must(c.Do(tb.Now(), client.WaitLonger{}))
		for range m {
			c.game.World.Corrupt()
		}
		c.checksum(play.Turn{})
	}
	fan, _ := tb.watch(fanNode, "Fan", client.Quickest)
	tb.Run(25 * time.Second)
	if s := fan.Status(tb.Now()); s.Phase == client.Failed || fan.follower.attempts <= maxRejects {
		t.Errorf("after %d attempts: %+v", fan.follower.attempts, s)
	}
}

// faultySpill is a spill that can lose or spoil what it has.
type faultySpill struct {
	data []byte
	err  error
}

func (s *faultySpill) Append(data []byte) { s.data = append(s.data, data...) }

func (s *faultySpill) Last(size int) ([]byte, error) {
	return slices.Clone(s.data[len(s.data)-size:]), s.err
}

func TestAPlayerRejoinsWhateverBecomesOfTheDonorsDisk(t *testing.T) {
	for name, c := range map[string]struct {
		harm func(*faultySpill)
		want client.CatchUp
	}{
		"sound":      {func(*faultySpill) {}, client.ByReplay},
		"unreadable": {func(s *faultySpill) { s.err = errors.New("input/output error") }, client.BySnapshot},
		"spoilt":     {func(s *faultySpill) { s.data[100]++ }, client.BySnapshot},
	} {
		t.Run(name, func(t *testing.T) {
			var spills [3]faultySpill
			tb := newTable(t, field("Ann", "Bo", "Cy"), nil)
			for i, c := range tb.cores {
				c.SpillTo(&spills[i])
			}
			ids := slices.Repeat([]order.UnitID{500_000}, history.PageSize/2) // three bytes each
			tb.must(tb.cores[0].Submit(0, order.Command{Kind: order.Stop, Units: ids}))
			tb.until("the commands are spilled", func() bool { return spills[0].data != nil && spills[1].data != nil })
			c.harm(&spills[0])
			c.harm(&spills[1])
			tb.join(2, client.ByReplay, nil)
			tb.requireInStep(0, 1, 2)
			if tb.status(2).JoinedBy != c.want {
				t.Errorf("it came by %v", tb.status(2).JoinedBy)
			}
		})
	}
}
