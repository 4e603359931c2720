package match

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

// Each member says in its bundles what it needs: the delay that hides its worst
// link, and the time that its machine takes for a tick. The match takes the
// greatest of each, so everybody has the same delay, and one slow machine slows
// all evenly instead of making them stop and go.

const (
	// firstDelay holds until links have been measured. It hides a round trip of about 90 ms.
	firstDelay = 100 * time.Millisecond
	delayStep  = 10 * time.Millisecond
	// calm is the gap between two steps down.
	calm = 2 * time.Second
	// maxTickCost limits how far one member can slow the match.
	maxTickCost = 800 * time.Millisecond
)

// need is what one member asks of the match's pace.
type need struct{ delay, tickCost time.Duration }

func (n *need) walk(w *codec.Walker) {
	codec.Int(w, "delay", &n.delay)
	codec.Int(w, "tick_cost", &n.tickCost)
	n.delay, n.tickCost = min(max(n.delay, 0), lockstep.MaxDelay), min(max(n.tickCost, 0), maxTickCost)
}

// period leaves a fifth of the time for packets, and for ticks that are worse than the mean.
func (n need) period() time.Duration { return n.tickCost * 5 / 4 }

func (t *terms) delay() time.Duration {
	var delay time.Duration
	for _, n := range t.needs {
		delay = max(delay, n.delay)
	}
	if delay == 0 {
		return firstDelay
	}
	return delay
}

// slowest are the members who cannot keep up with the speed.
func (t *terms) slowest() wire.Set {
	var slow wire.Set
	for m, n := range t.needs {
		if n.period() > t.speed.Period() {
			slow = slow.With(wire.Member(m))
		}
	}
	return slow
}

// pacer decides what this peer needs.
type pacer struct {
	tickCost time.Duration // smoothed
	said     need
	calmAt   time.Duration
	callers  []client.Spectator // as last said
}

// spent smooths a tick's time. A machine that was suspended in one is not slow for that.
func (p *pacer) spent(d time.Duration) {
	p.tickCost += (min(d, 4*p.tickCost+10*time.Millisecond, maxTickCost) - p.tickCost) / 8
}

// next returns the need to announce. The delay goes up at once, for a late turn
// stops everyone, and down by steps, so that it does not swing.
func (p *pacer) next(now, measured time.Duration) need {
	n := p.said
	measured = (measured + delayStep - 1).Truncate(delayStep)
	if n.delay == 0 {
		n.delay = max(firstDelay, measured)
	}
	if measured > n.delay {
		n.delay, p.calmAt = measured, min(p.calmAt, now+calm)
	}
	if now >= p.calmAt {
		p.calmAt = now + calm
		if spare := n.delay - measured; spare > 0 {
			n.delay -= max(spare/4, delayStep).Truncate(delayStep)
		}
		if (p.tickCost - n.tickCost).Abs() > n.tickCost/8 {
			n.tickCost = p.tickCost.Round(10 * time.Microsecond)
		}
	}
	return n
}
