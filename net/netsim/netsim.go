// Package netsim is an unreliable network in virtual time. It loses, delays,
// repeats and reorders datagrams as its seed dictates, so a failing run can be
// repeated exactly, and an hour of play takes no longer than its arithmetic.
package netsim

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"sort"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

// Conditions describe one direction of a link. The zero value is perfect.
type Conditions struct {
	// Loss is the percentage of datagrams that vanish; 100 cuts the link.
	Loss int
	// Repeat is the percentage of datagrams that arrive twice.
	Repeat int
	// Each copy travels for Delay and a random part of Jitter, so jitter
	// reorders datagrams that were sent close together.
	Delay, Jitter time.Duration
}

// Node is a passive program on the network.
type Node interface {
	// Deliver hands the node a datagram. Advance follows.
	Deliver(now time.Duration, d wire.Datagram)
	// Advance lets the node do what is due, and returns what it sends.
	Advance(now time.Duration) []wire.Datagram
	// Deadline is when the node next wants Advance, if nothing arrives first.
	Deadline() time.Duration
}

// Network joins up to [wire.MaxMembers] nodes and owns their clock.
type Network struct {
	now     time.Duration
	random  *rand.Rand
	nodes   [wire.MaxMembers]Node
	links   [wire.MaxMembers][wire.MaxMembers]Conditions
	flights []flight // by arrival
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
func (n *Network) Attach(m wire.Member, node Node) { n.nodes[m] = node }

// Set changes one direction of one link.
func (n *Network) Set(from, to wire.Member, c Conditions) { n.links[from][to] = c }

// SetAll changes both directions of every link.
func (n *Network) SetAll(c Conditions) {
	for from := range n.links {
		for to := range n.links[from] {
			n.links[from][to] = c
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
	at := end + 1
	var woken Node
	for _, node := range n.nodes {
		if node == nil {
			continue
		}
		if deadline := max(node.Deadline(), n.now); deadline < at {
			at, woken = deadline, node
		}
	}
	switch {
	case len(n.flights) > 0 && n.flights[0].arrival <= min(at, end):
		f := n.flights[0]
		n.flights = n.flights[1:]
		n.now = f.arrival
		if woken = n.nodes[f.datagram.To]; woken == nil {
			return true
		}
		woken.Deliver(n.now, f.datagram)
	case woken != nil:
		n.now = at
	default:
		return false
	}
	for _, d := range woken.Advance(n.now) {
		n.send(d)
	}
	return true
}

func (n *Network) send(d wire.Datagram) {
	c := n.links[d.From][d.To]
	if n.random.IntN(100) < c.Loss {
		return
	}
	n.launch(d, c)
	if n.random.IntN(100) < c.Repeat {
		n.launch(d, c)
	}
}

func (n *Network) launch(d wire.Datagram, c Conditions) {
	d.Data = bytes.Clone(d.Data)
	arrival := n.now + c.Delay + time.Duration(n.random.Int64N(int64(c.Jitter)+1))
	i := sort.Search(len(n.flights), func(i int) bool { return n.flights[i].arrival > arrival })
	n.flights = slices.Insert(n.flights, i, flight{arrival, d})
}
