package cputime

import "time"

// Used returns the time on the clock: a page has one thread, and no account of its use.
func Used() time.Duration { return time.Duration(time.Now().UnixNano()) }
