package transfer

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"time"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/phrase"
)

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
