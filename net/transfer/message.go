package transfer

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"

	"github.com/ackack-rts/ackack/sim/codec"
)

// ask puts a question, and later acknowledges the pieces of its answer.
type ask struct {
	topic    Topic
	serial   uint64
	question []byte
	have     uint32 // bytes of the packed answer
	again    bool   // what was sent beyond them is lost
}

func (a *ask) walk(w *codec.Walker) {
	codec.Int(w, "topic", &a.topic)
	codec.Int(w, "serial", &a.serial)
	codec.Bytes(w, "question", &a.question, maxQuestion)
	codec.Int(w, "have", &a.have)
	w.Bool("again", &a.again)
}

// piece is part of a packed answer. With a total of zero, it is the reason for a refusal.
type piece struct {
	topic         Topic
	serial        uint64
	total, offset uint32
	data          []byte
}

func (p *piece) walk(w *codec.Walker) {
	codec.Int(w, "topic", &p.topic)
	codec.Int(w, "serial", &p.serial)
	codec.Int(w, "total", &p.total)
	codec.Int(w, "offset", &p.offset)
	codec.Bytes(w, "data", &p.data, pieceSize)
}

var errTooLarge = fmt.Errorf("the answer is over the limit of %d MB", MaxAnswer>>20)

// pack favours speed: the match waits while its donor does this.
func pack(answer []byte) ([]byte, error) {
	if len(answer) > MaxAnswer {
		return nil, errTooLarge
	}
	var packed bytes.Buffer
	w, err := flate.NewWriter(&packed, flate.BestSpeed)
	if err != nil {
		return nil, err
	}
	_, _ = w.Write(answer) // a buffer takes everything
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
