package lockstep

import (
	"math"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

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
	// maxRoundTrip tells a slow link from packets that sat in a queue.
	maxRoundTrip = 3 * time.Second
	// lossMemory is about how many packets the loss is measured over.
	lossMemory = 400
)

// gauge measures the path to one member, whichever route it takes. It outlasts epochs.
type gauge struct {
	answeredAt time.Duration // when it last showed that it hears us

	stampAt time.Duration // when our next is due

	stamp     uint32 // its newest, and when that came
	stampedAt time.Duration
	stamped   bool

	roundTrip, jitter time.Duration // smoothed
	sampledAt         time.Duration
	ahead             time.Duration // of its clock, ours; zero once it has been steered by

	sent, newest      uint8  // serial numbers
	seen              uint64 // a bit for each serial up to newest
	expected, arrived int
}

func millis(d time.Duration) uint32 { return uint32(d / time.Millisecond) }

func (s *Session) timingFor(m wire.Member, urgent bool) wire.Timing {
	g := &s.gauges[m]
	g.sent++
	if s.now < g.stampAt && !urgent {
		return wire.Timing{Serial: g.sent}
	}
	g.stampAt = s.now + stampEvery
	t := wire.Timing{Serial: g.sent, Stamp: millis(s.now), Stamped: true}
	if held := s.now - g.stampedAt; g.stamped && held < echoFor {
		t.Echo, t.Echoes = uint16(g.stamp+millis(held)), true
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
	g, t := &s.gauges[from], &p.Timing
	g.count(t.Serial)
	if !t.Stamped || g.stamped && int32(t.Stamp-g.stamp) <= 0 {
		return t.Stamped && t.Stamp == g.stamp
	}
	g.stamp, g.stampedAt, g.stamped = t.Stamp, s.now, true

	// Stamps are cut to whole milliseconds, so a trip may seem to take less than none.
	trip := time.Duration(int16(uint16(millis(s.now))-t.Echo)) * time.Millisecond
	if !t.Echoes || trip.Abs() > maxRoundTrip {
		return true
	}
	g.answeredAt = s.now
	g.sample(s.now, max(trip, time.Millisecond))
	if ours, ok := s.dueIn(p.Receipt.Turn); ok && t.Steady {
		g.ahead = time.Duration(t.Due)*time.Millisecond - g.roundTrip/2 - ours
	}
	return true
}

// sample smooths the round trip as TCP does. A machine that has slept answers a
// queue of old packets at once, so one moment counts once, and only so much.
func (g *gauge) sample(now, trip time.Duration) {
	switch {
	case g.roundTrip == 0:
		g.roundTrip = min(trip, MaxDelay/4)
	case now-g.sampledAt < repeatAfter/2:
		return
	default:
		off := min(trip, 2*g.roundTrip+minDelay) - g.roundTrip
		g.roundTrip += off / 6
		g.jitter += (off.Abs() - g.jitter) / 8
	}
	g.sampledAt = now
}

// count tallies the packets that were sent to us, and those that came.
func (g *gauge) count(serial uint8) {
	const outage = 4 // a longer gap says nothing about the link when it works
	switch gap := int(int8(serial - g.newest)); {
	case gap > 0 || gap <= -64:
		g.newest, g.seen = serial, g.seen<<uint8(gap)|1
		g.expected, g.arrived = g.expected+min(max(gap, 1), outage), g.arrived+1
	case g.seen&(1<<-gap) == 0:
		g.seen, g.arrived = g.seen|1<<-gap, min(g.arrived+1, g.expected)
	}
	if g.expected > lossMemory {
		g.expected, g.arrived = g.expected*3/4, g.arrived*3/4
	}
}

// loss is in thousandths.
func (g *gauge) loss() int { return 1000 * (g.expected - g.arrived) / max(g.expected, lossMemory/8) }

// steer moves our clock towards the mean of everybody's.
func (s *Session) steer() {
	var sum time.Duration
	for m := range s.others().All() {
		sum += s.gauges[m].ahead
		s.gauges[m].ahead = 0
	}
	s.pace.steer(sum / time.Duration(s.others().Len()+1))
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
	g := &s.gauges[m]
	p := Path{RoundTrip: g.roundTrip, Loss: (g.loss() + 5) / 10}
	if s.silentFor(silence).Has(m) {
		p.Silent = s.now - g.answeredAt
	}
	return p
}

// NeededDelay is the delay that would hide this member's worst path: a bundle's
// trip and a receipt's, their jitter, and enough repeats that a turn is late
// about once in a thousand. Members should agree on the greatest of theirs.
func (s *Session) NeededDelay() time.Duration {
	const slack, maxRepeats = 20 * time.Millisecond, 5
	need := minDelay
	for m := range s.others().All() {
		g := &s.gauges[m]
		repeats := 0
		for perMillion := 1000 * g.loss(); perMillion > 200 && repeats < maxRepeats; perMillion = perMillion * g.loss() / 1000 {
			repeats++
		}
		need = max(need, g.roundTrip+3*g.jitter+time.Duration(repeats)*repeatAfter+slack)
	}
	return min(need, MaxDelay)
}
