package cputime

import "time"

// Used returns the time on the clock: a browser keeps no account of a thread's use.
func Used() time.Duration { return time.Duration(time.Now().UnixNano()) }
