// Package netsim is an unreliable network in virtual time. It loses, delays,
// repeats and reorders datagrams as its seed dictates, so a failing run can be
// repeated exactly, and an hour of play takes no longer than its arithmetic.
package netsim

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

const never time.Duration = math.MaxInt64

// Node is a passive program on the network.
type Node interface {
	// Deliver hands the node a datagram. Advance follows.
	Deliver(now time.Duration, d wire.Datagram)
	// Advance lets the node do what is due, and returns what it sends. The
	// network keeps the bytes.
	Advance(now time.Duration) []wire.Datagram
	// Deadline is when the node next wants Advance, if nothing arrives first.
	Deadline() time.Duration
}

// Network joins up to [wire.MaxNodes] nodes and owns their clock.
type Network struct {
	// Tamper, if not nil, sees each datagram as it is sent. It may change it,
	// or lose it by returning false.
	Tamper func(d *wire.Datagram) bool
	// Spectators are the keys that the links vouch for, at the nodes beyond the seats.
	Spectators [wire.MaxNodes]wire.Key

	now      time.Duration
	random   *rand.Rand
	nodes    [wire.MaxNodes]Node
	wakes    [wire.MaxNodes]time.Duration // the nodes' deadlines
	links    [wire.MaxNodes][wire.MaxNodes]link
	inFlight []flight // by arrival, and then in the order of sending
}

type flight struct {
	arrival  time.Duration
	datagram wire.Datagram
}

// New returns a perfect network with no nodes, at time zero.
func New(seed uint64) *Network {
	return &Network{random: rand.New(rand.NewPCG(seed, 0))}
}

// Now is the virtual time.
func (n *Network) Now() time.Duration { return n.now }

// Attach makes node the member m. A nil node switches that machine off: it
// does nothing, and what is sent to it is lost.
func (n *Network) Attach(m wire.Member, node Node) {
	n.nodes[m], n.wakes[m] = node, never
	if node != nil {
		n.wakes[m] = node.Deadline()
	}
}

// Set changes one direction of one link.
func (n *Network) Set(from, to wire.Member, c Conditions) { n.links[from][to].Conditions = c }

// SetAll changes both directions of every link.
func (n *Network) SetAll(c Conditions) {
	for from := range n.links {
		for to := range n.links[from] {
			n.links[from][to].Conditions = c
		}
	}
}

// Run lets the given time pass.
func (n *Network) Run(d time.Duration) {
	n.RunUntil(d, func() bool { return false })
}

// RunUntil lets time pass until done reports true, but for no longer than
// limit, and returns done's last answer.
func (n *Network) RunUntil(limit time.Duration, done func() bool) bool {
	for m, node := range n.nodes {
		n.Attach(wire.Member(m), node) // the caller may have given it work
	}
	end := n.now + limit
	for !done() {
		if !n.step(end) {
			n.now = end
			return false
		}
	}
	return true
}

// step performs the earliest arrival or deadline, unless it is after end.
func (n *Network) step(end time.Duration) bool {
	var woken wire.Member
	for m, at := range n.wakes {
		if at < n.wakes[woken] {
			woken = wire.Member(m)
		}
	}
	at := max(n.wakes[woken], n.now)
	switch {
	case len(n.inFlight) > 0 && n.inFlight[0].arrival <= min(at, end):
		f := n.inFlight[0]
		n.inFlight = n.inFlight[1:]
		n.now = f.arrival
		woken = f.datagram.To
		if n.nodes[woken] == nil {
			return true
		}
		n.nodes[woken].Deliver(n.now, f.datagram)
	case at <= end:
		n.now = at
	default:
		return false
	}
	for _, d := range n.nodes[woken].Advance(n.now) {
		d.From, d.Spectator = woken, n.Spectators[woken] // a link speaks only for its own end
		n.send(d)
	}
	n.Attach(woken, n.nodes[woken])
	return true
}

func (n *Network) send(d wire.Datagram) {
	if n.Tamper != nil {
		tampered := d
		if !n.Tamper(&tampered) {
			return
		}
		d = tampered
	}
	l := &n.links[d.From][d.To]
	switch {
	case l.Loss == 100:
	case d.Reliable:
		n.schedule(d, l.carryReliably(n.now, len(d.Data), n.random))
	default:
		departure, ok := l.carry(n.now, len(d.Data), n.random)
		if !ok {
			return
		}
		n.schedule(d, departure+l.trip(n.random))
		if n.random.IntN(100) < l.Repeat {
			d.Data = bytes.Clone(d.Data)
			n.schedule(d, departure+l.trip(n.random))
		}
	}
}

func (n *Network) schedule(d wire.Datagram, arrival time.Duration) {
	i := sort.Search(len(n.inFlight), func(i int) bool { return n.inFlight[i].arrival > arrival })
	n.inFlight = slices.Insert(n.inFlight, i, flight{arrival, d})
}

const (
	// A datagram travels as segments of up to segmentSize bytes, each with its own headers and its own luck.
	segmentSize = 1200
	headerSize  = 90
	// retransmitAfter is how long a reliable channel takes to notice a loss, beyond the round trip.
	retransmitAfter = 200 * time.Millisecond
)

// Conditions describe one direction of a link. The zero value is perfect.
// Reliable datagrams keep their order and are lost only to a cut; any other loss
// makes them late.
type Conditions struct {
	// Loss is the percentage of segments that vanish; 100 cuts the link.
	Loss int
	// Burst is for how long each loss takes the datagrams after it along.
	Burst time.Duration
	// Repeat is the percentage of datagrams that arrive twice.
	Repeat int
	// Each copy travels for Delay and a random part of Jitter, so jitter
	// reorders datagrams that were sent close together.
	Delay, Jitter time.Duration
	// Rate, unless zero, is the bytes that the link carries in a second, headers
	// included. A datagram that would wait longer than Queue for its turn is lost.
	Rate  int
	Queue time.Duration
}

type link struct {
	Conditions
	deadUntil    time.Duration // the end of a burst
	busyUntil    time.Duration // when its queue will be empty
	lastReliable time.Duration // when the newest reliable datagram arrives
}

func segments(size int) int { return max(1, (size+segmentSize-1)/segmentSize) }

// enqueue returns when the last byte of a datagram has left.
func (l *link) enqueue(now time.Duration, size int) time.Duration {
	if l.Rate == 0 {
		return now
	}
	l.busyUntil = max(l.busyUntil, now) + time.Duration(size+headerSize*segments(size))*time.Second/time.Duration(l.Rate)
	return l.busyUntil
}

func (l *link) trip(random *rand.Rand) time.Duration {
	return l.Delay + time.Duration(random.Int64N(int64(l.Jitter)+1))
}

// carry returns when an unreliable datagram leaves, unless it is lost.
func (l *link) carry(now time.Duration, size int, random *rand.Rand) (departure time.Duration, ok bool) {
	if l.Rate != 0 && l.busyUntil-now > l.Queue {
		return 0, false
	}
	departure = l.enqueue(now, size)
	if now < l.deadUntil {
		return 0, false
	}
	for range segments(size) {
		if random.IntN(100) < l.Loss {
			l.deadUntil = now + l.Burst
			return 0, false
		}
	}
	return departure, true
}

// carryReliably returns when a reliable datagram arrives. Each segment is sent until it does.
func (l *link) carryReliably(now time.Duration, size int, random *rand.Rand) time.Duration {
	var worst time.Duration
	for range segments(size) {
		var late time.Duration
		for random.IntN(100) < l.Loss {
			l.enqueue(now, min(size, segmentSize))
			late += retransmitAfter + 2*l.Delay
		}
		worst = max(worst, late)
	}
	l.lastReliable = max(l.lastReliable, l.enqueue(now, size)+worst+l.trip(random))
	return l.lastReliable
}
