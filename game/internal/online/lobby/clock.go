package lobby

import "time"

// longestStep is more than passes between two readings of a clock, in a program that is awake.
const longestStep = 1500 * time.Millisecond

// Clock is the time to tell a [Server] or a [Client]. It stands still while the program does, as
// on a phone that shows another app, so that nobody else is blamed for that silence.
type Clock struct{ read, awake time.Duration }

// Awake returns how long the program has been awake, given the real time. Call it a few times a second.
func (c *Clock) Awake(now time.Duration) time.Duration {
	c.awake += min(now-c.read, longestStep)
	c.read = now
	return c.awake
}
