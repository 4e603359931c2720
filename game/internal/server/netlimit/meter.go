//go:build !js

package netlimit

import (
	"net/netip"
	"sync"
	"time"

	"github.com/ackack-rts/ackack/net/signaling"
)

const (
	meterPeriod = 10 * time.Second
	// maxMetered is how many addresses are counted in one period. A flood from
	// more, which may be forged, is not held against whoever comes after it.
	maxMetered = 1 << 16
)

// Meter allows each address so many of something in ten seconds. It is safe for concurrent use.
type Meter struct {
	limit int

	mu     sync.Mutex
	since  time.Time
	counts map[netip.Prefix]int
}

// NewMeter returns a meter that has counted nothing.
func NewMeter(limit int) *Meter { return &Meter{limit: limit} }

// Allow counts one more, and reports whether that is within the limit.
func (m *Meter) Allow(ip netip.Addr, now time.Time) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if now.Sub(m.since) >= meterPeriod {
		m.since, m.counts = now, map[netip.Prefix]int{}
	}
	network := signaling.Network(ip)
	count := m.counts[network] + 1
	if count > 1 || len(m.counts) < maxMetered {
		m.counts[network] = count
	}
	return count <= m.limit
}
