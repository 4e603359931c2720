package transfer

import (
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// maxTopic bounds the answers that are kept for one peer.
	maxTopic = 3
	// answerEvery limits how often one peer can have another make an answer on one topic.
	answerEvery = 500 * time.Millisecond
	// keepFor is how long an answer outlasts its asker's last word, and so the longest outage that costs no progress.
	keepFor = 2 * time.Minute
	// A peer sends a piece every pieceEvery at most, which is 6 MB a second, and half of what a link accepts.
	pieceEvery = time.Second / 6000
	pieceBurst = maxWindow * pieceEvery
	// recentSerials is how far a peer's serial numbers count up in one run, at most.
	recentSerials = 1 << 20
)

// upload is an answer on its way from here.
type upload struct {
	to                  wire.Member
	topic               Topic
	serial              uint64
	madeAt, requestedAt time.Duration

	packed   []byte // nil if there is none yet, or any more
	done     bool
	have     uint32   // the first piece that the asker lacks
	unsent   uint32   // the first that has never been sent
	inFlight []flight // sent, and neither acknowledged nor given up
	lost     []uint32
	echo     time.Duration
	window   window
}

// flight is one sending of a piece.
type flight struct {
	index uint32
	stamp time.Duration
}

// serve answers a request with as many pieces as the line has room for.
func (x *Exchange) serve(now time.Duration, to wire.Member, r *request) error {
	if r.topic > maxTopic {
		return errors.New("question is on no topic")
	}
	u := x.upload(now, to, r.topic)
	if older := u.serial - r.serial; older > 0 && older < recentSerials || older == 0 && u.done {
		return nil // it was overtaken on the way
	}
	u.requestedAt = now
	if u.serial != r.serial || u.packed == nil {
		x.begin(now, u, r)
	}
	if u.serial != r.serial || u.packed == nil {
		return nil
	}
	age := now - u.madeAt
	if r.have > u.unsent || r.echo > age {
		return errors.New("question acknowledges more than was sent")
	}
	u.acknowledge(age, r)
	for u.ready() && x.pacer.Spend(now, pieceEvery, pieceBurst) {
		p := u.next(age)
		x.send(to, wire.Encode(wire.KindPiece, p.walk))
	}
	return nil
}

func (x *Exchange) upload(now time.Duration, to wire.Member, topic Topic) *upload {
	for _, u := range x.uploads {
		if u.to == to && u.topic == topic {
			return u
		}
	}
	u := &upload{to: to, topic: topic, madeAt: now - answerEvery}
	x.uploads = append(x.uploads, u)
	return u
}

// begin makes the answer to a new question, or says why there is none.
func (x *Exchange) begin(now time.Duration, u *upload, r *request) {
	empty := piece{topic: r.topic, serial: r.serial}
	if r.begun {
		// Another answer would not fit the pieces that it has.
		x.send(u.to, wire.Encode(wire.KindPiece, empty.walk))
		return
	}
	if now-u.madeAt < answerEvery {
		return
	}
	*u = upload{to: u.to, topic: u.topic, serial: r.serial, madeAt: now, requestedAt: now, echo: -1, window: newWindow()}
	answer, err := x.answer(u.to, r.topic, r.question)
	if answer != nil && err == nil {
		u.packed, err = pack(answer)
	}
	if err != nil {
		reason := codec.Encode(nil, new(msg.Of(err)).Walk)
		empty.data = reason[:min(len(reason), pieceSize)]
		x.send(u.to, wire.Encode(wire.KindPiece, empty.walk))
	}
}

// acknowledge strikes off the pieces that have come, and notes those that will not.
func (u *upload) acknowledge(age time.Duration, r *request) {
	if r.begun && r.echo > u.echo {
		u.echo = r.echo
		u.window.sample(age - r.echo)
	}
	u.have = max(u.have, r.have)
	outstanding := len(u.inFlight) + len(u.lost)
	u.lost = slices.DeleteFunc(u.lost, r.holds)
	u.inFlight = slices.DeleteFunc(u.inFlight, func(f flight) bool { return r.holds(f.index) })
	u.window.delivered(age, u.echo, outstanding-len(u.inFlight)-len(u.lost))

	// A piece is lost once a later one has overtaken it by more than jitter explains, or it is long overdue.
	lostBefore := max(u.echo-u.window.reordering(), age-u.window.timeout())
	for len(u.inFlight) > 0 && (u.inFlight[0].stamp < lostBefore || u.probeDue(age)) {
		u.lost = append(u.lost, u.inFlight[0].index)
		u.inFlight = u.inFlight[1:]
	}
	if int(u.have) == countPieces(len(u.packed)) {
		u.packed, u.done = nil, true
	}
}

// probeDue reports whether to repeat one piece because none has come yet. A line with a short queue lets through
// only the first of a burst, so without probes a few losses in a row would use up the receiver's patience.
func (u *upload) probeDue(age time.Duration) bool {
	return u.window.rtt == 0 && len(u.lost) == 0 && age-u.inFlight[len(u.inFlight)-1].stamp > initialRTT/4
}

// ready reports whether there is a piece to send, and room for it.
func (u *upload) ready() bool {
	hasUnsent := int(u.unsent) < countPieces(len(u.packed)) && u.unsent < u.have+maxAhead
	return !u.done && len(u.inFlight) < u.window.size && (len(u.lost) > 0 || hasUnsent)
}

// next takes the piece to send: a lost one, or else the first that is unsent.
func (u *upload) next(age time.Duration) piece {
	index := u.unsent
	if len(u.lost) > 0 {
		index, u.lost = u.lost[0], u.lost[1:]
	} else {
		u.unsent++
	}
	u.inFlight = append(u.inFlight, flight{index, age})
	data := u.packed[index*pieceSize:]
	return piece{u.topic, u.serial, uint32(len(u.packed)), index, age, data[:min(len(data), pieceSize)]}
}
