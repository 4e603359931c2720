package transfer

import "time"

const (
	// The pieces that may be on their way. maxWindow stays below what a link buffers.
	minWindow   = 3
	firstWindow = 10
	maxWindow   = 192
	// tolerableQueue is how much longer than its shortest a round trip may take before the sender slows down.
	tolerableQueue = 40 * time.Millisecond
	// firstTrip stands in until one has been measured.
	firstTrip = time.Second
)

// window decides how many pieces may be on their way. Once a round trip, it
// becomes half as much again as the line has just delivered, so it grows on a line
// that loses up to a third of its packets. If those pieces have waited in a queue,
// it becomes what the line would have delivered without that.
type window struct {
	size     int
	trip     time.Duration // smoothed; zero until measured
	shortest time.Duration // of all trips

	// A round ends when a piece that was sent in it is acknowledged.
	roundBegan    time.Duration
	roundShortest time.Duration // one trip without jitter is enough to show that there is no queue
	roundPieces   int
}

func newWindow() window { return window{size: firstWindow} }

func (w *window) sample(trip time.Duration) {
	trip = max(trip, time.Microsecond)
	if w.trip == 0 {
		w.trip, w.shortest = trip, trip
	}
	w.trip += (trip - w.trip) / 4
	w.shortest = min(w.shortest, trip)
	if w.roundShortest == 0 || trip < w.roundShortest {
		w.roundShortest = trip
	}
}

// delivered counts pieces that have been acknowledged. Echo is when the newest of all was sent.
func (w *window) delivered(now, echo time.Duration, pieces int) {
	w.roundPieces += pieces
	if echo <= w.roundBegan || w.roundShortest == 0 {
		return
	}
	wanted := w.roundPieces*3/2 + 2
	if unqueued := w.shortest + tolerableQueue; w.roundShortest > unqueued {
		wanted = int(time.Duration(w.roundPieces)*unqueued/w.roundShortest) + 1
	}
	// One unlucky round does not undo many good ones.
	w.size = min(max(wanted, w.size*3/4, minWindow), maxWindow)
	w.roundBegan, w.roundShortest, w.roundPieces = now, 0, 0
}

// reordering is by how much a later piece may overtake one that still arrives.
func (w *window) reordering() time.Duration { return min(w.trip-w.shortest, w.trip/4) + ackDelay }

// timeout is how long an acknowledgement may take.
func (w *window) timeout() time.Duration {
	if w.trip == 0 {
		return firstTrip
	}
	return w.trip*3/2 + askEvery
}
