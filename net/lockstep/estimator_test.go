package lockstep

import (
	"testing"
	"time"

	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
)

func TestAPathsRoundTripAndLossAreMeasured(t *testing.T) {
	tb := newTable(t, 1, 2, 300*ms)
	tb.Set(0, 1, netsim.Conditions{Delay: 20 * ms, Repeat: 30})
	tb.Set(1, 0, netsim.Conditions{Delay: 50 * ms, Jitter: 20 * ms, Loss: 10, Repeat: 30})
	tb.play(400)
	lossy, clean := tb.players[0].Path(1), tb.players[1].Path(0)
	if (lossy.RoundTrip-80*ms).Abs() > 8*ms || lossy.Loss < 7 || lossy.Loss > 13 || clean.Loss != 0 || lossy.Silent != 0 {
		t.Errorf("got %+v and %+v", lossy, clean)
	}
	if a, b := tb.players[0].NeededDelay(), tb.players[1].NeededDelay(); b < 80*ms || b > 130*ms || a < b+2*resendAfter {
		t.Errorf("the needed delays are %v with loss and %v without", a, b)
	}
}

// fastClock is a player whose clock runs 2% fast.
type fastClock struct{ *player }

func (h fastClock) Deliver(now time.Duration, d wire.Datagram) { h.player.Deliver(now*51/50, d) }
func (h fastClock) Advance(now time.Duration) []wire.Datagram  { return h.player.Advance(now * 51 / 50) }
func (h fastClock) Deadline() time.Duration                    { return max(h.player.Deadline(), 0)*50/51 + 1 }

func TestAFastClockIsSteeredAndNeverRunsIntoAWait(t *testing.T) {
	tb := newTable(t, 1, 3, period)
	tb.SetAll(netsim.Conditions{Delay: 20 * ms})
	tb.Attach(0, fastClock{tb.players[0]})
	tb.play(600)
	fast, other := tb.players[0], tb.players[1]
	if ahead := other.ranAt[599] - fast.ranAt[599]*50/51; ahead.Abs() > 25*ms || fast.Stalled() != 0 {
		t.Errorf("after a minute it is %v ahead, and has waited %v", ahead, fast.Stalled())
	}
}
