package transfer

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"time"

	"github.com/ackack-rts/ackack/sim/codec"
)

// ask puts a question, and says which pieces of its answer have come. Each
// repeats all that the last one said, so a lost one is never missed.
type ask struct {
	topic  Topic
	serial uint64
	// question is left out once a piece has come.
	question []byte
	begun    bool
	have     uint32        // the first piece that is missing
	beyond   []byte        // a bit for each piece from there on
	echo     time.Duration // the newest stamp that has come
}

func (a *ask) walk(w *codec.Walker) {
	codec.Int(w, "topic", &a.topic)
	codec.Int(w, "serial", &a.serial)
	codec.Bytes(w, "question", &a.question, maxQuestion)
	w.Bool("begun", &a.begun)
	codec.Int(w, "have", &a.have)
	codec.Bytes(w, "beyond", &a.beyond, reach/8)
	codec.Int(w, "echo", &a.echo)
}

// holds reports whether the asker has a piece.
func (a *ask) holds(index uint32) bool {
	if index < a.have {
		return true
	}
	bit := int(index - a.have)
	return bit/8 < len(a.beyond) && a.beyond[bit/8]&(1<<(bit%8)) != 0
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

// countPieces is how many an answer of that size has.
func countPieces(total int) int { return (total + pieceSize - 1) / pieceSize }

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
