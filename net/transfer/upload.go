package transfer

import (
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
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
	to              wire.Member
	topic           Topic
	serial          uint64
	madeAt, askedAt time.Duration

	packed []byte // nil if there is none yet, or any more
	done   bool
	have   uint32   // the first piece that the asker lacks
	fresh  uint32   // the first that has never been sent
	flying []flight // sent, and neither acknowledged nor given up
	lost   []uint32
	echo   time.Duration
	window window
}

// flight is one sending of a piece.
type flight struct {
	index uint32
	stamp time.Duration
}

// serve answers an ask with as many pieces as the line has room for.
func (x *Exchange) serve(now time.Duration, to wire.Member, a *ask) error {
	if a.topic > maxTopic {
		return errors.New("question is on no topic")
	}
	u := x.upload(now, to, a.topic)
	if older := u.serial - a.serial; older > 0 && older < recentSerials || older == 0 && u.done {
		return nil // it was overtaken on the way
	}
	u.askedAt = now
	if u.serial != a.serial || u.packed == nil {
		x.begin(now, u, a)
	}
	if u.serial != a.serial || u.packed == nil {
		return nil
	}
	age := now - u.madeAt
	if a.have > u.fresh || a.echo > age {
		return errors.New("question acknowledges more than was sent")
	}
	u.acknowledge(age, a)
	for u.ready() && x.pace.Spend(now, pieceEvery, pieceBurst) {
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
func (x *Exchange) begin(now time.Duration, u *upload, a *ask) {
	refusal := piece{topic: a.topic, serial: a.serial}
	if a.begun {
		// Another answer would not fit the pieces that it has.
		x.send(u.to, wire.Encode(wire.KindPiece, refusal.walk))
		return
	}
	if now-u.madeAt < answerEvery {
		return
	}
	*u = upload{to: u.to, topic: u.topic, serial: a.serial, madeAt: now, askedAt: now, echo: -1, window: newWindow()}
	answer, err := x.answer(u.to, a.topic, a.question)
	if answer != nil && err == nil {
		u.packed, err = pack(answer)
	}
	if err != nil {
		reason := []byte(err.Error())
		refusal.data = reason[:min(len(reason), pieceSize)]
		x.send(u.to, wire.Encode(wire.KindPiece, refusal.walk))
	}
}

// acknowledge strikes off the pieces that have come, and notes those that will not.
func (u *upload) acknowledge(age time.Duration, a *ask) {
	if a.begun && a.echo > u.echo {
		u.echo = a.echo
		u.window.sample(age - a.echo)
	}
	u.have = max(u.have, a.have)
	outstanding := len(u.flying) + len(u.lost)
	u.lost = slices.DeleteFunc(u.lost, a.holds)
	u.flying = slices.DeleteFunc(u.flying, func(f flight) bool { return a.holds(f.index) })
	u.window.delivered(age, u.echo, outstanding-len(u.flying)-len(u.lost))

	// A piece is lost once a later one has overtaken it by more than jitter explains, or it is long overdue.
	lostBefore := max(u.echo-u.window.reordering(), age-u.window.timeout())
	for len(u.flying) > 0 && u.flying[0].stamp < lostBefore {
		u.lost = append(u.lost, u.flying[0].index)
		u.flying = u.flying[1:]
	}
	if int(u.have) == countPieces(len(u.packed)) {
		u.packed, u.done = nil, true
	}
}

// ready reports whether there is a piece to send, and room for it.
func (u *upload) ready() bool {
	unsent := int(u.fresh) < countPieces(len(u.packed)) && u.fresh < u.have+reach
	return !u.done && len(u.flying) < u.window.size && (len(u.lost) > 0 || unsent)
}

// next takes the piece to send: a lost one, or else the first that is unsent.
func (u *upload) next(age time.Duration) piece {
	index := u.fresh
	if len(u.lost) > 0 {
		index, u.lost = u.lost[0], u.lost[1:]
	} else {
		u.fresh++
	}
	u.flying = append(u.flying, flight{index, age})
	data := u.packed[index*pieceSize:]
	return piece{u.topic, u.serial, uint32(len(u.packed)), index, age, data[:min(len(data), pieceSize)]}
}
