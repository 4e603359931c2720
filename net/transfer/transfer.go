// Package transfer fetches something large from another peer: a snapshot, the
// commands of an hour, a report.
//
// One peer asks a question on a topic. The other makes the answer once,
// compresses it, and sends it in pieces that each fit one UDP datagram. The asker
// keeps saying which pieces it has, and only the others are sent again. So a
// transfer goes on where it stood after an outage, a new link or a change of relay.
//
// Nothing uses the reliable channel. That takes every loss for congestion, and
// crawls on a line that lockstep plays well on. The sender goes by delay instead,
// which also keeps it from queueing up in front of the match's own packets.
//
// An [Exchange] has no clock, goroutine or socket, and does not look into
// questions or answers. Nor does it vouch for them: the asker must check.
//
//	download.go  the asker: what has come, and when to give up
//	upload.go    the sender: what to send again
//	window.go    congestion control: how much it may have on the way
package transfer

import (
	"math"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/tokenbucket"
	"github.com/ackack-rts/ackack/net/wire"
)

// Limits, in bytes.
const (
	// maxQuestion is the size of a question.
	maxQuestion = 1 << 10
	// MaxAnswer is the size of an answer, packed or not.
	MaxAnswer = 64 << 20
	// pieceSize leaves room for all headers, a relay's signature too, in a datagram of 1,200.
	pieceSize = 1 << 10
)

// maxAhead is how many pieces may be sent beyond the first that is missing.
const maxAhead = 2048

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
	pacer     tokenbucket.Bucket // of all uploads together
	out       []wire.Datagram
}

// New returns an exchange. The serial numbers of its questions count up from
// first, which must be far from that of an earlier run of the same peer.
func New(first uint64, answer Answerer) *Exchange { return &Exchange{answer: answer, serial: first} }

// Fetch asks a peer a question, and cancels the last one to it on that topic.
func (x *Exchange) Fetch(now time.Duration, from wire.Member, topic Topic, question []byte) *Download {
	if old := x.download(from, topic); old != nil {
		old.Cancel()
	}
	x.serial++
	d := &Download{from: from, topic: topic, serial: x.serial, question: question}
	d.began, d.progressAt = now, now
	d.requestAt = now
	x.downloads = append(x.downloads, d)
	return d
}

func (x *Exchange) download(from wire.Member, topic Topic) *Download {
	for _, d := range x.downloads {
		if !d.finished && d.from == from && d.topic == topic {
			return d
		}
	}
	return nil
}

// Forget drops the answers that were made for a peer, which may have them no longer.
func (x *Exchange) Forget(m wire.Member) {
	x.uploads = slices.DeleteFunc(x.uploads, func(u *upload) bool { return u.to == m })
}

// Receive takes in a message of [wire.KindAsk] or [wire.KindPiece].
func (x *Exchange) Receive(now time.Duration, from wire.Member, message []byte) error {
	if wire.KindOf(message) == wire.KindRequest {
		var r request
		if err := wire.Decode(message, r.walk); err != nil {
			return err
		}
		return x.serve(now, from, &r)
	}
	var p piece
	if err := wire.Decode(message, p.walk); err != nil {
		return err
	}
	if d := x.download(from, p.topic); d != nil && d.serial == p.serial {
		d.take(now, &p)
		if d.complete() {
			x.request(now, d) // so that the sender can let the answer go
			d.finish(unpack(d.packed))
		}
	}
	return nil
}

func (x *Exchange) request(now time.Duration, d *Download) {
	r := d.request(now)
	x.send(d.from, wire.Encode(wire.KindRequest, r.walk))
}

func (x *Exchange) send(to wire.Member, message []byte) {
	x.out = append(x.out, wire.Datagram{To: to, Data: message})
}

// Outgoing does what is due, and returns the messages to send. Any may be lost.
func (x *Exchange) Outgoing(now time.Duration) []wire.Datagram {
	for _, d := range x.downloads {
		if d.finished || now < d.requestAt {
			continue
		}
		if late := now - d.requestAt; late > requestEvery {
			d.ExtendTimeout(late) // this machine was busy or asleep, and has asked for nothing
		}
		if now >= d.timeoutAt() {
			d.finish(nil, ErrSilent)
		} else {
			x.request(now, d)
		}
	}
	x.downloads = slices.DeleteFunc(x.downloads, func(d *Download) bool { return d.finished })
	x.uploads = slices.DeleteFunc(x.uploads, func(u *upload) bool { return now-u.requestedAt > keepFor })
	out := x.out
	x.out = nil
	return out
}

// Deadline is when Outgoing next has work, if no message comes first.
func (x *Exchange) Deadline() time.Duration {
	at := time.Duration(math.MaxInt64)
	for _, d := range x.downloads {
		at = min(at, d.requestAt)
	}
	return at
}
