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
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/tokenbucket"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/phrase"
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

// request puts a question, and says which pieces of its answer have come. Each
// repeats all that the last one said, so a lost one is never missed.
type request struct {
	topic  Topic
	serial uint64
	// question is left out once a piece has come.
	question []byte
	begun    bool
	have     uint32        // the first piece that is missing
	sack     []byte        // the selective acknowledgement: a bit for each piece from there on
	echo     time.Duration // the newest stamp that has come
}

func (r *request) walk(w *codec.Walker) {
	codec.Int(w, "topic", &r.topic)
	codec.Int(w, "serial", &r.serial)
	codec.Bytes(w, "question", &r.question, maxQuestion)
	w.Bool("begun", &r.begun)
	codec.Int(w, "have", &r.have)
	codec.Bytes(w, "beyond", &r.sack, maxAhead/8)
	codec.Int(w, "echo", &r.echo)
}

// holds reports whether the asker has a piece.
func (r *request) holds(index uint32) bool {
	if index < r.have {
		return true
	}
	bit := int(index - r.have)
	return bit/8 < len(r.sack) && r.sack[bit/8]&(1<<(bit%8)) != 0
}

// piece is part of a packed answer. With a total of zero, it is the reason for a
// refusal, or without a reason says that the answer is no longer kept.
type piece struct {
	topic  Topic
	serial uint64
	total  uint32 // bytes
	index  uint32
	stamp  time.Duration // the age of the answer when this was sent
	data   []byte
}

func (p *piece) walk(w *codec.Walker) {
	codec.Int(w, "topic", &p.topic)
	codec.Int(w, "serial", &p.serial)
	codec.Int(w, "total", &p.total)
	codec.Int(w, "index", &p.index)
	codec.Int(w, "stamp", &p.stamp)
	codec.Bytes(w, "data", &p.data, pieceSize)
}

// refusal returns the error for a reason that a peer has sent.
func refusal(data []byte) error {
	var reason msg.Message
	if err := codec.Decode(data, reason.Walk); err != nil {
		reason = msg.Of(err)
	}
	makePrintable(&reason)
	return msg.Error("transfer.refused", msg.Part("Reason", reason))
}

func makePrintable(m *msg.Message) {
	m.Code = msg.Code(phrase.Printable(string(m.Code)))
	for i := range m.Args {
		arg := &m.Args[i]
		arg.Name, arg.Text = phrase.Printable(arg.Name), phrase.Printable(arg.Text)
		for j := range arg.Messages {
			makePrintable(&arg.Messages[j])
		}
	}
}

// countPieces is how many an answer of that size has.
func countPieces(total int) int { return (total + pieceSize - 1) / pieceSize }

var errTooLarge = msg.Error("transfer.oversize", msg.Int("Megabytes", MaxAnswer>>20))

// pack favours speed: the match waits while the sender does this.
func pack(answer []byte) ([]byte, error) {
	if len(answer) > MaxAnswer {
		return nil, errTooLarge
	}
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.BestSpeed) // that level exists
	_, _ = w.Write(answer)                            // a buffer takes everything
	_ = w.Close()
	return packed.Bytes(), nil
}

func unpack(packed []byte) ([]byte, error) {
	answer, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), MaxAnswer+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("the answer does not unpack: %w", err)
	case len(answer) > MaxAnswer:
		return nil, errTooLarge
	}
	return answer, nil
}
