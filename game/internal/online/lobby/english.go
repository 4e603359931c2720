package lobby

import (
	"time"

	"github.com/ackack-rts/ackack/sim/msg"
)

// DescribeDelay is [DelayMessage] as a sentence.
func DescribeDelay(delay time.Duration) string { return msg.Words(DelayMessage(delay)) }
