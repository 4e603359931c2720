package relay

import (
	"time"

	"github.com/ackack-rts/ackack/net/tokenbucket"
	"github.com/ackack-rts/ackack/net/wire"
)

// Rates are weight in a second. A match at normal speed takes about 30,000.
const (
	linkRate = 24 << 20
	// forwardRate is so low that all authors together cannot push an honest
	// relay past linkRate, and so get it dropped.
	forwardRate = linkRate / 12
	// burst is for how long an unused allowance builds up.
	burst = 2 * time.Second
)

// weight is a datagram's size, and what it costs to handle in the same unit.
// Anything but a plain packet or a transfer's message may have a signature to check.
func weight(size int, e *wire.Envelope) int {
	kind := wire.KindOf(e.Message)
	if e.Relay == nil && (kind == wire.KindPacket || kind == wire.KindRequest || kind == wire.KindPiece) {
		return size + 1<<10
	}
	return size + 6<<10
}

// spend reports whether a link that has that rate may carry so much more.
func spend(a *tokenbucket.Bucket, now time.Duration, weight, rate int) bool {
	return a.Spend(now, time.Duration(weight)*time.Second/time.Duration(rate), burst)
}
