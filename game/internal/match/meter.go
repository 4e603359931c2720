package match

import (
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

// meter measures this peer's share of the network, in constant memory.
type meter struct {
	since, until time.Duration
	bytes        int64
	stalled      time.Duration // in sessions that have ended
	recovery     time.Duration // the longest
	// waits counts commands by the milliseconds they waited, rounded up. The
	// last entry takes all that waited longer.
	waits    [10000]int32
	commands int64
}

func (m *meter) start(now time.Duration) { m.since, m.bytes = now, 0 }

func (m *meter) sent(now time.Duration, out []wire.Datagram) {
	for _, d := range out {
		m.until, m.bytes = now, m.bytes+int64(len(d.Data))
	}
}

func (m *meter) rate() int {
	return int(m.bytes * 1000 / max((m.until-m.since).Milliseconds(), 1000))
}

func (m *meter) ran(waited time.Duration) {
	m.waits[min((waited+time.Millisecond-1).Milliseconds(), int64(len(m.waits)-1))]++
	m.commands++
}

func (m *meter) percentile(percent int64) time.Duration {
	ms := 0
	for seen := int64(m.waits[0]); seen*100 < m.commands*percent; seen += int64(m.waits[ms]) {
		ms++
	}
	return time.Duration(ms) * time.Millisecond
}
