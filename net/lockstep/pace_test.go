package lockstep

import (
	"testing"
	"time"

	"github.com/ackack-rts/ackack/net/netsim"
)

func TestALoneMemberRunsEachBundleAsItSealsIt(t *testing.T) {
	tb := newTable(t, 1, 1, 0)
	tb.play(20)
	p := tb.players[0]
	for i, at := range p.ranAt {
		if want := time.Duration(i) * period; at != want || p.sealedAt[i] != want {
			t.Fatalf("turn %d was sealed at %v and ran at %v, want both at %v", i+1, p.sealedAt[i], at, want)
		}
	}
	if p.sent != 0 {
		t.Errorf("sent %d bytes to nobody", p.sent)
	}
}

func TestADelayOfTwoTripsHidesTheNetwork(t *testing.T) {
	for _, trip := range []time.Duration{ms, 45 * ms, 170 * ms} {
		delay := 2*trip + ms
		tb := newTable(t, 1, 4, delay)
		tb.SetAll(netsim.Conditions{Delay: trip})
		tb.play(50)
		for _, p := range tb.players {
			if waited := p.ranAt[49] - p.sealedAt[49]; p.Stalled() != 0 || waited != delay {
				t.Errorf("trip of %v: member %d stalled for %v, and a bundle waited %v", trip, p.self, p.Stalled(), waited)
			}
		}
	}
}

func TestALateStarterCostsNoStallOnceItIsThere(t *testing.T) {
	tb := newTable(t, 1, 3, period)
	tb.SetAll(netsim.Conditions{Delay: 5 * ms, Jitter: 10 * ms})
	tb.Attach(1, nil)
	tb.Run(7 * time.Second)
	tb.Attach(1, tb.players[1])
	tb.play(100)
	for _, p := range tb.players {
		if p.Stalled() != 0 {
			t.Errorf("member %d stalled for %v", p.self, p.Stalled())
		}
	}
}

func TestLossIsCheapInTimeAndBytes(t *testing.T) {
	tb := newTable(t, 1, 4, 200*ms)
	tb.SetAll(netsim.Conditions{Loss: 5, Delay: 40 * ms})
	tb.play(1000)
	for _, p := range tb.players {
		perPeer := p.sent / 3 / int(tb.Now()/time.Second)
		if p.Stalled() > tb.Now()/100 || perPeer > 2000 {
			t.Errorf("member %d stalled for %v of %v, and sent %d B/s a peer", p.self, p.Stalled(), tb.Now(), perPeer)
		}
	}
}

func TestThePeriodCanChangeInMidMatch(t *testing.T) {
	tb := newTable(t, 1, 2, period)
	tb.play(10)
	for _, p := range tb.players {
		p.SetPeriod(ms)
	}
	tb.play(200)
	tb.requireScript()
	if at := tb.players[0].ranAt; at[199]-at[99] != 100*ms {
		t.Errorf("100 turns of a millisecond took %v", at[199]-at[99])
	}
}

func TestAMachineThatSleptDoesNotRace(t *testing.T) {
	tb := newTable(t, 1, 1, 0)
	p := tb.players[0]
	tb.play(10)
	tb.Attach(0, nil)
	tb.Run(time.Hour)
	tb.Attach(0, p)
	tb.Run(ms)
	if got, want := len(p.turns)-10, int(maxBacklog/period)+1; got != want {
		t.Errorf("ran %d turns on waking, want %d", got, want)
	}
}
