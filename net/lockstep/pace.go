package lockstep

import (
	"math"
	"time"
)

// immediately is a time that has always come.
const immediately time.Duration = math.MinInt64

// maxBacklog is how much lost time a member makes up by running turns back to
// back. The rest is forgiven, so a machine that slept does not race afterwards.
const maxBacklog = 500 * time.Millisecond

// pace decides when bundles are sealed and turns run. It affects how the match
// feels, never what happens in it.
//
// Members share no clock. Each starts its own when the first turn is agreed,
// and from then on slews it towards the others'. A wait sets it back outright.
type pace struct {
	period, delay time.Duration

	started bool
	due     time.Duration // when the next turn should run

	waiting      bool // the next turn is due but not agreed
	waitingSince time.Duration
	stalled      time.Duration // all waits that have ended, but for the start
}

// sealTime is when to seal, given how many sealed turns have not run.
func (p *pace) sealTime(ahead int) time.Duration {
	switch {
	case ahead == 0 && !p.started:
		return immediately
	case !p.started || ahead >= p.lead():
		return Never
	default:
		return p.due + time.Duration(ahead)*p.period - p.delay
	}
}

// lead is the most turns to seal ahead. Sealing on through a wait would only
// push the player's next command further into the future.
func (p *pace) lead() int { return int(min(p.delay/p.period+1, MaxLead)) }

// admit reports whether the next turn runs now, and if so moves the clock on.
func (p *pace) admit(now time.Duration, agreed bool) bool {
	if !p.started && agreed {
		p.started, p.waiting = true, false
		p.due = now + p.delay
	}
	switch {
	case p.started && now < p.due:
		return false
	case !agreed:
		if !p.waiting {
			p.waiting, p.waitingSince = true, now
		}
		return false
	case p.waiting:
		p.stalled += now - p.waitingSince
		p.waiting = false
		p.due = now
	}
	p.due = max(p.due, now-maxBacklog) + p.period
	return true
}

// admitTime is when admit next has something to do.
func (p *pace) admitTime(agreed bool) time.Duration {
	switch {
	case p.waiting && !agreed:
		return Never // only a packet can help
	case !p.started:
		return immediately
	default:
		return p.due
	}
}

// slew moves the clock a little, given how far it is ahead of the others. A
// twentieth of a period outruns any drift, and is too little to see.
func (p *pace) slew(ahead time.Duration) {
	if ahead.Abs() > 2*time.Millisecond { // less is the rounding of stamps
		p.due += min(max(ahead/8, -p.period/20), p.period/20)
	}
}

func (p *pace) setPeriod(period time.Duration) {
	if period <= 0 {
		panic("lockstep: period is not positive")
	}
	p.due += period - p.period
	p.period = period
}

// stuck reports whether the next turn has been overdue for a second.
func (p *pace) stuck(now time.Duration) bool { return p.waiting && now-p.waitingSince > time.Second }
