package match

import (
	"testing"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/fixed"
)

func TestALineThatCarriesAMatchCarriesARejoinInOneAttempt(t *testing.T) {
	narrow := netsim.Conditions{Delay: 150 * ms, Jitter: 30 * ms, Loss: 20, Rate: 8 << 10, Queue: time.Second}
	for name, c := range map[string]struct {
		units  int
		line   netsim.Conditions
		within time.Duration
	}{
		"far and lossy":   {2800, netsim.Conditions{Delay: 150 * ms, Loss: 20}, 15 * time.Second},
		"narrow too":      {2800, narrow, 45 * time.Second},
		"a huge match":    {6000, netsim.Conditions{Delay: 150 * ms, Loss: 5}, 10 * time.Second},
		"through the sky": {500, netsim.Conditions{Delay: 400 * ms, Loss: 10}, 20 * time.Second},
	} {
		tb := newTable(t, crowded(t, c.units, "Ann", "Bo", "Cy", "Di"), nil)
		tb.degrade(3, c.line)
		tb.must(tb.cores[0].Do(0, client.Pause(true))) // only the bytes matter here
		tb.Run(5 * time.Second)
		began, back := tb.Now(), tb.join(3, client.BySnapshot, nil)
		j := back.follower
		tb.until("it has its seat", back.Seated)
		t.Logf("%s: %v", name, tb.Now()-began)
		if took := tb.Now() - began; j.attempts != 0 || took > c.within {
			t.Errorf("%s: it took %v, and started over %d times", name, took, j.attempts)
		}
	}
}

func TestARejoinKeepsItsProgressThroughAnOutage(t *testing.T) {
	line := netsim.Conditions{Delay: 50 * ms, Rate: 16 << 10, Queue: time.Second}
	tb := newTable(t, crowded(t, 2000, "Ann", "Bo", "Cy"), nil)
	tb.must(tb.cores[0].Do(0, client.Pause(true)))
	tb.degrade(2, line)
	tb.Run(time.Second)
	back := tb.join(2, client.BySnapshot, nil)
	j := back.follower
	tb.until("half has come", func() bool { return j.step == client.Receiving && j.download.Progress() > 0.5 })
	tb.degrade(2, netsim.Conditions{Loss: 100})
	tb.Run(hopelessAfter - 10*time.Second)
	tb.degrade(2, line)
	tb.until("it has its seat", back.Seated)
	if j.attempts != 0 {
		t.Errorf("it started over %d times", j.attempts)
	}
}

func TestATransferThatOutlastsTheUsualBacklogIsNotWasted(t *testing.T) {
	s := crowded(t, 1000, "Ann", "Bo", "Cy")
	s.Speed = setup.MaxSpeed
	tb := newTable(t, s, nil)
	tb.Run(100 * ms)
	tb.degrade(2, netsim.Conditions{Rate: 4 << 10, Queue: time.Second})
	back := tb.join(2, client.BySnapshot, nil)
	j := back.follower
	tb.until("it is receiving", func() bool { return j.step == client.Receiving && j.download.Progress() > 0 })
	from := tb.cores[0].turn
	tb.until("the match has run far ahead", func() bool { return tb.cores[0].turn > from+keptTurns+100 })
	if j.step != client.Receiving {
		t.Fatalf("the transfer is too quick for this test: %+v", tb.status(2).Joining)
	}
	tb.degrade(2, netsim.Conditions{})
	tb.until("it has caught up", func() bool { return back.turn > from+keptTurns })
	if j.attempts != 0 {
		t.Errorf("it started over %d times", j.attempts)
	}
}

func TestAFollowerWhoseDonorLeavesGoesOnWithAnotherWithoutANewWorld(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo", "Cy"), invite("Di"))
	fan, _ := tb.watch(fanNode, "Di", client.Quickest)
	tb.Run(2 * time.Second)
	donor := fan.follower.donor
	tb.cores[donor].Leave(tb.Now())
	tb.Run(time.Second)
	tb.Attach(donor, nil)
	tb.Run(5 * time.Second)
	if rest := tb.cores[(donor+1)%wire.Member(3)]; fan.follower.attempts != 0 || rest.Tick()-fan.Tick() > 5 {
		t.Errorf("it is at tick %d of %d, after starting over %d times", fan.Tick(), rest.Tick(), fan.follower.attempts)
	}
}

func TestAFollowerRunsItsBacklogAsFastAsItCan(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo"), invite("Di"))
	fan, _ := tb.watch(fanNode, "Di", client.Quickest)
	tb.Run(time.Second)
	tb.Attach(fanNode, nil)
	tb.Run(time.Minute)
	tb.Attach(fanNode, fan)
	tb.Run(2 * time.Second)
	if behind := tb.cores[0].Tick() - fan.Tick(); behind > 5 {
		t.Errorf("it is %d ticks behind", behind)
	}
}

func TestARecoveryWaitsForACopyThatIsStillComing(t *testing.T) {
	tb := newTable(t, crowded(t, 14000, "Ann", "Bo"), func(c *client.Config) {
		c.InjectDesync = fixed.Tick(2 * c.Seat)
	})
	tb.SetAll(netsim.Conditions{Delay: 50 * ms, Rate: 8 << 10, Queue: time.Second})
	ann := tb.cores[0]
	tb.until("the worlds differ", ann.recovering)
	began := tb.Now()
	if !tb.RunUntil(10*time.Minute, func() bool { return !ann.recovering() }) || ann.vote.Round != 1 ||
		tb.Now()-began < 90*time.Second {
		t.Errorf("after %v, in round %d: %+v", tb.Now()-began, ann.vote.Round, tb.status(0))
	}
}
