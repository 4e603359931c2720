package transfer

import (
	"errors"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// requestEvery is the gap between two requests while nothing comes. They are the sender's only clock.
	requestEvery = 100 * time.Millisecond
	// A piece is acknowledged within ackDelay, or at once as the last of ackEvery.
	ackDelay = 2 * time.Millisecond
	ackEvery = 4

	// An asker waits for the next piece for minTimeout, and as long again as the
	// transfer has taken, up to maxCredit: that is what starting over would cost.
	minTimeout = 6 * time.Second
	maxCredit  = time.Minute
	// slowestPiece keeps a sender from holding its asker for ever with a trickle.
	// A line that narrow could not carry a match.
	slowestPiece = 2 * time.Second
)

// ErrSilent ends a download from a peer that has stopped sending.
const ErrSilent msg.Code = "transfer.silent"

// Download is an answer on its way here.
type Download struct {
	from     wire.Member
	topic    Topic
	serial   uint64
	question []byte

	total   uint32 // bytes; zero until a piece has come
	packed  []byte // grows as far as pieces have come
	arrived []bool // likewise, by piece
	count   int    // of those that have
	have    uint32 // the first that has not
	echo    time.Duration
	unacked int

	began, progressAt, requestAt time.Duration

	finished bool
	answer   []byte
	err      error
}

// Progress is the share that has arrived, from 0 to 1.
func (d *Download) Progress() float32 {
	return float32(d.count) / float32(max(countPieces(int(d.total)), 1))
}

// Rate is the bytes of the unpacked answer that came in a second, once it is here.
func (d *Download) Rate() int64 {
	return int64(len(d.answer)) * int64(time.Second) / int64(max(d.progressAt-d.began, time.Millisecond))
}

// Result reports whether the download has ended, and how.
func (d *Download) Result() (answer []byte, ended bool, err error) {
	return d.answer, d.finished, d.err
}

// Cancel ends the download, unless it has ended.
func (d *Download) Cancel() { d.finish(nil, msg.Error("transfer.cancelled")) }

// ExtendTimeout has some time not count against the sender, since the fault was at this end.
func (d *Download) ExtendTimeout(lost time.Duration) {
	d.began += lost
	d.progressAt += lost
}

func (d *Download) timeoutAt() time.Duration {
	byProgress := d.progressAt + min(d.progressAt-d.began, maxCredit)
	byRate := d.began + time.Duration(d.count)*slowestPiece
	return min(byProgress, byRate) + minTimeout
}

func (d *Download) finish(answer []byte, err error) {
	if !d.finished {
		d.finished = true
		d.answer, d.err = answer, err
		d.packed, d.arrived = nil, nil
	}
}

func (d *Download) complete() bool {
	return !d.finished && d.total > 0 && d.count == countPieces(int(d.total))
}

func (d *Download) take(now time.Duration, p *piece) {
	offset := int64(p.index) * pieceSize
	switch {
	case p.total == 0 && len(p.data) == 0:
		d.finish(nil, ErrSilent)
	case p.total == 0:
		d.finish(nil, refusal(p.data))
	case p.total > MaxAnswer:
		d.finish(nil, errTooLarge)
	case d.total != 0 && p.total != d.total,
		p.index >= d.have+maxAhead,
		len(p.data) == 0,
		int64(len(p.data)) != min(pieceSize, int64(p.total)-offset):
		d.finish(nil, errors.New("its pieces do not fit together"))
	default:
		d.total = p.total
		d.echo = max(d.echo, p.stamp)
		d.store(now, int(p.index), p.data)
		d.unacked++
		d.requestAt = min(d.requestAt, now+ackDelay)
		if d.unacked >= ackEvery {
			d.requestAt = min(d.requestAt, now)
		}
	}
}

func (d *Download) store(now time.Duration, index int, data []byte) {
	if index >= len(d.arrived) {
		d.arrived = append(d.arrived, make([]bool, index+1-len(d.arrived))...)
		d.packed = append(d.packed, make([]byte, index*pieceSize+len(data)-len(d.packed))...)
	}
	if d.arrived[index] {
		return
	}
	copy(d.packed[index*pieceSize:], data)
	d.arrived[index] = true
	d.count++
	d.progressAt = now
	for int(d.have) < len(d.arrived) && d.arrived[d.have] {
		d.have++
	}
}

// request says all that the sender needs to know.
func (d *Download) request(now time.Duration) request {
	d.requestAt = now + requestEvery
	d.unacked = 0
	r := request{topic: d.topic, serial: d.serial, begun: d.count > 0, have: d.have, echo: d.echo}
	if !r.begun {
		r.question = d.question
	}
	beyond := d.arrived[d.have:]
	r.sack = make([]byte, (len(beyond)+7)/8)
	for i, arrived := range beyond {
		if arrived {
			r.sack[i/8] |= 1 << (i % 8)
		}
	}
	return r
}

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
