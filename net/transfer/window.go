package transfer

import "time"

const (
	// The pieces that may be on their way. maxWindow stays below what a link buffers.
	minWindow     = 3
	initialWindow = 10
	maxWindow     = 192
	// targetDelay is how much longer than its shortest a round trip may take before the sender slows down.
	targetDelay = 40 * time.Millisecond
	// initialRTT stands in until one has been measured.
	initialRTT = time.Second
)

// window is a delay-based congestion window: how many pieces may be on their way. Once a round trip, it
// becomes half as much again as the line has just delivered, so it grows on a line
// that loses up to a third of its packets. If those pieces have waited in a queue,
// it becomes what the line would have delivered without that.
type window struct {
	size   int
	rtt    time.Duration // smoothed; zero until measured
	minRTT time.Duration // of all trips

	// A round ends when a piece that was sent in it is acknowledged.
	roundBegan  time.Duration
	roundMinRTT time.Duration // one trip without jitter is enough to show that there is no queue
	roundPieces int
}

func newWindow() window { return window{size: initialWindow} }

func (w *window) sample(rtt time.Duration) {
	rtt = max(rtt, time.Microsecond)
	if w.rtt == 0 {
		w.rtt, w.minRTT = rtt, rtt
	}
	w.rtt += (rtt - w.rtt) / 4
	w.minRTT = min(w.minRTT, rtt)
	if w.roundMinRTT == 0 || rtt < w.roundMinRTT {
		w.roundMinRTT = rtt
	}
}

// delivered counts pieces that have been acknowledged. Echo is when the newest of all was sent.
func (w *window) delivered(now, echo time.Duration, pieces int) {
	w.roundPieces += pieces
	if echo <= w.roundBegan || w.roundMinRTT == 0 {
		return
	}
	wanted := w.roundPieces*3/2 + 2
	if unqueued := w.minRTT + targetDelay; w.roundMinRTT > unqueued {
		wanted = int(time.Duration(w.roundPieces)*unqueued/w.roundMinRTT) + 1
	}
	// One unlucky round does not undo many good ones.
	w.size = min(max(wanted, w.size*3/4, minWindow), maxWindow)
	w.roundBegan = now
	w.roundMinRTT, w.roundPieces = 0, 0
}

// reordering is by how much a later piece may overtake one that still arrives.
func (w *window) reordering() time.Duration { return min(w.rtt-w.minRTT, w.rtt/4) + ackDelay }

// timeout is how long an acknowledgement may take.
func (w *window) timeout() time.Duration {
	if w.rtt == 0 {
		return initialRTT
	}
	return w.rtt*3/2 + requestEvery
}
