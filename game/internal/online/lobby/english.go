package lobby

import (
	"time"

	"github.com/ackack-rts/ackack/sim/msg"
)

// String is [Watching.Message] as a sentence.
func (w Watching) String() string { return msg.Words(w.Message()) }

// DescribeDelay is [DelayMessage] as a sentence.
func DescribeDelay(delay time.Duration) string { return msg.Words(DelayMessage(delay)) }

// Detour is [State.MissingLink] as a sentence.
func (s State) Detour() string { return msg.Words(s.MissingLink()) }
