package lockstep

import (
	"math"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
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

// The range of [Session.NeededDelay].
const (
	minDelay = 50 * time.Millisecond
	MaxDelay = 1500 * time.Millisecond
)

const (
	// stampEvery spares most packets the bytes that measure.
	stampEvery = 90 * time.Millisecond
	// echoFor is how long a stamp is worth echoing. Only a member that still
	// hears us can echo, so an echo proves the link in both directions.
	echoFor = time.Second
	// maxRTT tells a slow link from packets that sat in a queue.
	maxRTT = 3 * time.Second
	// lossWindow is about how many packets the loss is measured over.
	lossWindow = 400
)

// estimator measures the round-trip time, jitter, loss and clock offset of the path
// to one member, whichever route that takes. It outlasts epochs.
type estimator struct {
	answeredAt time.Duration // when it last showed that it hears us

	stampAt time.Duration // when our next is due

	stamp     uint32 // its newest, and when that came
	stampedAt time.Duration
	stamped   bool

	rtt, jitter time.Duration // smoothed
	sampledAt   time.Duration
	ahead       time.Duration // how far our clock is ahead of its; zero once we have slewed for that

	sent, newest      uint8  // serial numbers
	seen              uint64 // a bit for each serial up to newest
	expected, arrived int
}

func millis(d time.Duration) uint32 { return uint32(d / time.Millisecond) }

func (s *Session) timingFor(m wire.Member, urgent bool) wire.Timing {
	e := &s.paths[m]
	e.sent++
	if s.now < e.stampAt && !urgent {
		return wire.Timing{Serial: e.sent}
	}
	e.stampAt = s.now + stampEvery
	t := wire.Timing{Serial: e.sent, Stamp: millis(s.now), Stamped: true}
	if held := s.now - e.stampedAt; e.stamped && held < echoFor {
		t.Echo, t.Echoes = uint16(e.stamp+millis(held)), true
	}
	if due, ok := s.dueIn(s.log.whole); ok && due.Abs() < math.MaxInt16*time.Millisecond {
		t.Due, t.Steady = int16(due/time.Millisecond), true
	}
	return t
}

// dueIn is how long from now a turn is to run, if the clock is running.
func (s *Session) dueIn(turn wire.Turn) (time.Duration, bool) {
	turns := int64(turn) - int64(s.ran) - 1
	return s.pace.due + time.Duration(turns)*s.pace.period - s.now, s.pace.started && !s.pace.waiting
}

// measure learns from a packet, and reports whether it has its sender's newest stamp.
func (s *Session) measure(from wire.Member, p *wire.Packet) bool {
	e, t := &s.paths[from], &p.Timing
	e.count(t.Serial)
	if !t.Stamped || e.stamped && int32(t.Stamp-e.stamp) <= 0 {
		return t.Stamped && t.Stamp == e.stamp
	}
	e.stamp, e.stamped = t.Stamp, true
	e.stampedAt = s.now

	// Stamps are cut to whole milliseconds, so a trip may seem to take less than none.
	trip := time.Duration(int16(uint16(millis(s.now))-t.Echo)) * time.Millisecond
	if !t.Echoes || trip.Abs() > maxRTT {
		return true
	}
	e.answeredAt = s.now
	e.sample(s.now, max(trip, time.Millisecond))
	if ours, ok := s.dueIn(p.Receipt.Turn); ok && t.Steady {
		e.ahead = time.Duration(t.Due)*time.Millisecond - e.rtt/2 - ours
	}
	return true
}

// sample smooths the round trip as TCP does. A machine that has slept answers a
// queue of old packets at once, so one moment counts once, and only so much.
func (e *estimator) sample(now, trip time.Duration) {
	switch {
	case e.rtt == 0:
		e.rtt = min(trip, MaxDelay/4)
	case now-e.sampledAt < resendAfter/2:
		return
	default:
		off := min(trip, 2*e.rtt+minDelay) - e.rtt
		e.rtt += off / 6
		e.jitter += (off.Abs() - e.jitter) / 8
	}
	e.sampledAt = now
}

// count tallies the packets that were sent to us, and those that came.
func (e *estimator) count(serial uint8) {
	const outage = 4 // a longer gap says nothing about the link when it works
	gap := int(int8(serial - e.newest))
	switch {
	case gap > 0 || gap <= -64:
		e.newest = serial
		e.seen = e.seen<<uint8(gap) | 1
		e.expected += min(max(gap, 1), outage)
		e.arrived++
	case e.seen&(1<<-gap) == 0:
		e.seen |= 1 << -gap
		e.arrived = min(e.arrived+1, e.expected)
	}
	if e.expected > lossWindow {
		e.expected, e.arrived = e.expected*3/4, e.arrived*3/4
	}
}

// loss is in thousandths.
func (e *estimator) loss() int {
	return 1000 * (e.expected - e.arrived) / max(e.expected, lossWindow/8)
}

// slew moves our clock towards the mean of everybody's.
func (s *Session) slew() {
	var sum time.Duration
	for m := range s.others().All() {
		sum += s.paths[m].ahead
		s.paths[m].ahead = 0
	}
	s.pace.slew(sum / time.Duration(s.others().Len()+1))
}

// Path describes how well another member is reached.
type Path struct {
	// RoundTrip is zero until it has been measured.
	RoundTrip time.Duration
	// Loss is the percentage of its packets that do not arrive.
	Loss int
	// Silent is how long it has not answered, or zero if it has lately.
	Silent time.Duration
}

// Path describes the path to m.
func (s *Session) Path(m wire.Member) Path {
	e := &s.paths[m]
	p := Path{RoundTrip: e.rtt, Loss: (e.loss() + 5) / 10}
	if s.silentFor(silentAfter).Has(m) {
		p.Silent = s.now - e.answeredAt
	}
	return p
}

// NeededDelay is the delay that would hide this member's worst path: a bundle's
// trip and a receipt's, their jitter, and enough repeats that a turn is late
// about once in a thousand. Members should agree on the greatest of theirs.
func (s *Session) NeededDelay() time.Duration {
	const slack = 20 * time.Millisecond
	need := minDelay
	for m := range s.others().All() {
		e := &s.paths[m]
		need = max(need, e.rtt+3*e.jitter+time.Duration(e.resends())*resendAfter+slack)
	}
	return min(need, MaxDelay)
}

// resends is how many it takes, up to five, until only 200 packets in a million are still lost.
func (e *estimator) resends() (n int) {
	for lost := 1000 * e.loss(); lost > 200 && n < 5; n++ {
		lost = lost * e.loss() / 1000
	}
	return n
}
