package netsim

import (
	"math/rand/v2"
	"time"
)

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
