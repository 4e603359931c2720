// Package tokenbucket limits a rate for the passive protocols, whose time is a
// duration that they are told. Unlike a rate.Limiter it is a plain value, whose
// zero is ready to use, and it has no floats or lock.
package tokenbucket

import "time"

// Bucket is a token bucket, kept as the time by which it is full again.
type Bucket struct{ fullAt time.Duration }

// Spend takes what comes back within cost, from a bucket that fills within
// capacity. It reports false, and takes nothing, if there is not that much.
func (a *Bucket) Spend(now, cost, capacity time.Duration) bool {
	fullAt := max(a.fullAt, now) + cost
	if fullAt > now+capacity {
		return false
	}
	a.fullAt = fullAt
	return true
}
