// Package transfer fetches something large from another peer of a match: a
// snapshot, the commands of an hour, a report.
//
// One peer asks a question on a topic. The other makes the answer once,
// compresses it, and sends pieces as far as a window beyond what the asker has
// acknowledged. Pieces go on the reliable channel, but a link may be rebuilt or
// replaced by a relay, so the asker also asks again for what does not come.
//
// An [Exchange] has no clock, goroutine or socket, and does not look into
// questions or answers. Nor does it vouch for them: the asker must check.
package transfer

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

// Limits, in bytes.
const (
	// maxQuestion is the size of a question.
	maxQuestion = 1 << 10
	// MaxAnswer is the size of an answer, packed or not.
	MaxAnswer = 64 << 20

	pieceSize = 15 << 10
	window    = 16 * pieceSize
)

const (
	// retryAfter is how long an asker waits for a piece before it asks again.
	retryAfter = time.Second
	// patience is how long it does before it gives up.
	patience = 4 * time.Second
	// answerEvery limits how often one peer can have another make an answer on one topic.
	answerEvery = 500 * time.Millisecond
	// keepFor is how long an answer outlasts its asker's last word.
	keepFor = 2 * patience
)

// ErrSilent ends a download from a peer that has stopped sending.
var ErrSilent = errors.New("it has stopped sending")

// Topic tells a peer's kinds of question apart. Two peers have one transfer at
// most on each, in each direction.
type Topic uint8

// Answerer makes the answer to a question. Its error is the asker's too. With
// neither an answer nor an error it says "not yet", and is asked again.
type Answerer func(from wire.Member, topic Topic, question []byte) ([]byte, error)

// Exchange is one peer's downloads and uploads.
type Exchange struct {
	answer    Answerer
	serial    uint64
	downloads []*Download
	uploads   []*upload
	out       []wire.Datagram
}

// New returns an exchange. The serial numbers of its questions count up from
// first, which must be far from that of an earlier run of the same peer.
func New(first uint64, answer Answerer) *Exchange { return &Exchange{answer: answer, serial: first} }

// Download is an answer on its way here.
type Download struct {
	from     wire.Member
	ask      ask
	total    uint32
	packed   []byte
	movedAt  time.Duration
	askAt    time.Duration
	finished bool
	answer   []byte
	err      error
}

// Progress is the share that has arrived, from 0 to 1.
func (d *Download) Progress() float32 { return float32(d.ask.have) / float32(max(d.total, 1)) }

// Result reports whether the download has ended, and how.
func (d *Download) Result() (answer []byte, ended bool, err error) {
	return d.answer, d.finished, d.err
}

// Cancel ends the download, unless it has ended.
func (d *Download) Cancel() { d.finish(nil, errors.New("the transfer was cancelled")) }

func (d *Download) finish(answer []byte, err error) {
	if !d.finished {
		d.finished, d.answer, d.err, d.packed = true, answer, err, nil
	}
}

// Fetch asks a peer a question, and cancels the last one to it on that topic.
func (x *Exchange) Fetch(now time.Duration, from wire.Member, topic Topic, question []byte) *Download {
	if old := x.download(from, topic); old != nil {
		old.Cancel()
	}
	x.serial++
	d := &Download{from: from, ask: ask{topic: topic, serial: x.serial, question: question}, movedAt: now, askAt: now}
	x.downloads = append(x.downloads, d)
	return d
}

func (x *Exchange) download(from wire.Member, topic Topic) *Download {
	for _, d := range x.downloads {
		if !d.finished && d.from == from && d.ask.topic == topic {
			return d
		}
	}
	return nil
}

// Receive takes in a message of [wire.KindAsk] or [wire.KindPiece].
func (x *Exchange) Receive(now time.Duration, from wire.Member, message []byte) error {
	if wire.KindOf(message) == wire.KindAsk {
		var a ask
		if err := wire.Decode(message, a.walk); err != nil {
			return err
		}
		return x.serve(now, from, &a)
	}
	var p piece
	if err := wire.Decode(message, p.walk); err != nil {
		return err
	}
	if d := x.download(from, p.topic); d != nil && d.ask.serial == p.serial {
		x.take(now, d, &p)
	}
	return nil
}

func (x *Exchange) take(now time.Duration, d *Download, p *piece) {
	switch end := uint64(p.offset) + uint64(len(p.data)); {
	case p.total == 0:
		d.finish(nil, fmt.Errorf("it refuses: %q", p.data))
	case p.total > MaxAnswer:
		d.finish(nil, errTooLarge)
	case d.total != 0 && p.total != d.total || end != min(uint64(p.offset)+pieceSize, uint64(p.total)):
		// Short pieces would let a donor keep its asker for ever.
		d.finish(nil, errors.New("its pieces do not fit together"))
	case p.offset == d.ask.have:
		d.total, d.packed, d.ask.have = p.total, append(d.packed, p.data...), uint32(end)
		d.movedAt, d.askAt, d.ask.again = now, now+retryAfter, false
		x.send(d.from, wire.Encode(wire.KindAsk, d.ask.walk))
		if d.ask.have == d.total {
			d.finish(unpack(d.packed))
		}
	}
}

func (x *Exchange) send(to wire.Member, message []byte) {
	x.out = append(x.out, wire.Datagram{To: to, Data: message, Reliable: true})
}

// Outgoing does what is due, and returns the messages to send.
func (x *Exchange) Outgoing(now time.Duration) []wire.Datagram {
	for _, d := range x.downloads {
		switch {
		case d.finished || now < d.askAt:
		case now-d.movedAt >= patience:
			d.finish(nil, ErrSilent)
		default:
			d.askAt, d.ask.again = now+retryAfter, true
			x.send(d.from, wire.Encode(wire.KindAsk, d.ask.walk))
		}
	}
	x.downloads = slices.DeleteFunc(x.downloads, func(d *Download) bool { return d.finished })
	x.uploads = slices.DeleteFunc(x.uploads, func(u *upload) bool { return now-u.askedAt > keepFor })
	out := x.out
	x.out = nil
	return out
}

// Deadline is when Outgoing next has work, if no message comes first.
func (x *Exchange) Deadline() time.Duration {
	at := time.Duration(math.MaxInt64)
	for _, d := range x.downloads {
		at = min(at, d.askAt)
	}
	return at
}
