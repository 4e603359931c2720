// Package cputime reads how much processor time the whole process has used.
// Benchmarks report that, because other programs on the machine hardly change it.
package cputime

import "time"

// Milliseconds returns a duration as benchmarks print it, to the microsecond.
func Milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
