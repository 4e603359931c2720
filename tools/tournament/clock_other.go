//go:build !linux

package main

import "time"

// threadTime stands in for the CPU time of the calling thread with the time of day.
func threadTime() time.Duration { return time.Duration(time.Now().UnixNano()) }
