package transfer

import (
	"errors"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

// maxTopic bounds the answers that are kept for one peer.
const maxTopic = 3

// upload is an answer on its way from here.
type upload struct {
	to              wire.Member
	topic           Topic
	serial          uint64
	packed          []byte
	sent            uint32
	madeAt, askedAt time.Duration
}

// serve sends as much of an answer as its asker has room for.
func (x *Exchange) serve(now time.Duration, to wire.Member, a *ask) error {
	if a.topic > maxTopic {
		return errors.New("question is on no topic")
	}
	u := x.upload(now, to, a.topic)
	u.askedAt = now
	if (u.serial != a.serial || u.packed == nil) && !x.begin(now, u, a) {
		return nil
	}
	total := uint32(len(u.packed))
	if a.have > total {
		return errors.New("question acknowledges more than was sent")
	}
	if a.again {
		u.sent = a.have
	}
	for u.sent < min(a.have+window, total) {
		p := piece{a.topic, a.serial, total, u.sent, u.packed[u.sent:min(u.sent+pieceSize, total)]}
		x.send(to, wire.Encode(wire.KindPiece, p.walk))
		u.sent += uint32(len(p.data))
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

// begin makes the answer to a new question, and reports whether there is one.
func (x *Exchange) begin(now time.Duration, u *upload, a *ask) bool {
	if a.have > 0 || now-u.madeAt < answerEvery {
		return false
	}
	u.madeAt, u.packed = now, nil
	answer, err := x.answer(u.to, a.topic, a.question)
	if answer != nil && err == nil {
		u.packed, err = pack(answer)
	}
	if err != nil {
		reason := []byte(err.Error())
		p := piece{topic: a.topic, serial: a.serial, data: reason[:min(len(reason), maxQuestion)]}
		x.send(u.to, wire.Encode(wire.KindPiece, p.walk))
	}
	u.serial, u.sent = a.serial, 0
	return u.packed != nil
}
