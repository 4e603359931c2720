//go:build !js

package web

import "github.com/ackack-rts/ackack/assets/gotool"

// Go collects garbage whenever it has nothing else to do, and in a page it hands
// the thread back only after that. So whichever frame or tick starts a collection
// would hold the page for all of it. These edits to Go's scheduler give the collector
// a millisecond of each call into the program, and a timer for the rest. Whoever
// allocates still has to help it, so the heap keeps its bounds.

const scheduler = "runtime/proc.go"

// collectorsShare is added to the runtime, which sets idleStart whenever it hands the thread back.
const collectorsShare = `
const collectorSlice = 1e6 // nanoseconds

var collectorCall, collectorUntil int64

func mayCollect() bool {
	if n := len(events); n > 0 && !events[n-1].returned {
		return true // a handler is blocked, perhaps on the collector, so the page cannot go on anyway
	}
	if collectorCall != idleStart {
		collectorCall, collectorUntil = idleStart, nanotime()+collectorSlice
	}
	return nanotime() < collectorUntil
}

func collectNowOrWake(now, wake *int64) bool {
	if mayCollect() {
		return true
	}
	if *now = nanotime(); *wake == 0 || *wake > *now+collectorSlice {
		*wake = *now + collectorSlice
	}
	return false
}
`

func collectorEdits() []gotool.Edit {
	const (
		busyMarking = "if gcBlackenEnabled != 0 {\n\t\tgp, tnow := gcController.findRunnableGCWorker("
		idleMarking = "if gcBlackenEnabled != 0 && gcShouldScheduleWorker(pp) && "
		markingEnds = "\nfunc pollWork() bool {\n"
		sweeping    = "\nfunc goschedIfBusy() {\n"
	)
	return []gotool.Edit{
		{Old: busyMarking, New: "if false {\n\t\tgp, tnow := gcController.findRunnableGCWorker("},
		{Old: idleMarking, New: idleMarking + "collectNowOrWake(&now, &pollUntil) && "},
		{Old: markingEnds, New: collectorsShare + markingEnds + "if !mayCollect() { return true }\n"},
		{Old: sweeping, New: sweeping + "if !mayCollect() { timeSleep(collectorSlice); return }\n"},
	}
}

// sliceCollections has Go's garbage collector share the page's thread.
func sliceCollections(tool *gotool.Tool) error { return tool.Patch(scheduler, collectorEdits()...) }
