package record

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// A file is the signature, the format in two bytes, and chunks. A chunk is
//
//	kind    1 byte
//	sizes   3 varints: of the fields, of the packed content, and of that unpacked
//	fields  what is needed to list the record and to seek in it
//	packed  the content, compressed
//	crc     4 bytes, over all of the above

// signature has a high byte and both line ends, so that a transfer as text is noticed at once.
const (
	signature = "\x89AckAck\r\n"
	preamble  = len(signature) + 2
)

type kind uint8

// The numbers of the kinds are stored. Zero is none, since a power cut may leave zeros.
const (
	headerChunk kind = iota + 1
	turnsChunk
	stateChunk
	endChunk
)

// A reader skips the kinds from firstNote on that it does not know, so a new one needs no new format.
const (
	cameraChunk kind = iota + firstNote
	groupsChunk
	progressChunk
	fogChunk
	originChunk
	autoGroupsChunk
	bookmarksChunk

	firstNote = 128
)

// Why a file is no record, or not a whole one.
const (
	ErrNotRecord msg.Code = "record.not_record"
	ErrCut       msg.Code = "record.cut"
	ErrDamaged   msg.Code = "record.damaged"
)

// Damaged returns [ErrDamaged], with a detail for programmers.
func Damaged(detail error) error {
	return msg.Wrap(ErrDamaged, "record.detail", msg.Part("Detail", msg.Of(detail)))
}

type chunk struct {
	kind           kind
	fields, packed []byte
	size           int // of the content, unpacked
}

func (c chunk) appendTo(out []byte) []byte {
	start := len(out)
	out = append(out, byte(c.kind))
	for _, size := range []int{len(c.fields), len(c.packed), c.size} {
		out = binary.AppendUvarint(out, uint64(size))
	}
	out = append(append(out, c.fields...), c.packed...)
	return binary.LittleEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}

// nextChunk returns the chunk that data starts with, and its length. It copies nothing.
func nextChunk(data []byte) (chunk, int, error) {
	var sizes [3]int
	at := 1
	for i := range sizes {
		size, n := binary.Uvarint(data[min(at, len(data)):])
		if n == 0 {
			return chunk{}, 0, ErrCut
		}
		if n < 0 || size > maxUnpacked {
			return chunk{}, 0, fmt.Errorf("a chunk is over the limit of %d MB", maxUnpacked>>20)
		}
		sizes[i] = int(size)
		at += n
	}
	packed := at + sizes[0]
	end := packed + sizes[1]
	if end+crc32.Size > len(data) {
		return chunk{}, 0, ErrCut
	}
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return chunk{}, 0, errors.New("a chunk does not match its checksum")
	}
	return chunk{kind(data[0]), data[at:packed], data[packed:end], sizes[2]}, end + crc32.Size, nil
}

// cutOrDamaged tells a file whose writing broke off in the chunk that rest starts with from one that was harmed later.
func cutOrDamaged(rest []byte, cause error) error {
	// After a power cut a file may have its length, but zeros for its last blocks.
	written := bytes.TrimRight(rest, "\x00")
	_, _, err := nextChunk(written)
	if errors.Is(err, ErrCut) && !bytes.HasSuffix(rest, chunk{kind: endChunk}.appendTo(nil)) {
		return ErrCut
	}
	if errors.Is(cause, ErrCut) {
		cause = errors.New("a chunk runs past the end")
	}
	return Damaged(cause)
}

// The compressors take memory and time to set up, so all records share them.
// The coders are made on first use, so that the page's program, which only reads records, links no compressor.
var (
	encoder                  *zstd.Encoder
	decoder                  *zstd.Decoder
	encoderOnce, decoderOnce sync.Once
)

func compressor() *zstd.Encoder {
	encoderOnce.Do(func() {
		encoder = must(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBetterCompression),
			zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20), zstd.WithEncoderCRC(false)))
	})
	return encoder
}

func decompressor() *zstd.Decoder {
	decoderOnce.Do(func() {
		decoder = must(zstd.NewReader(nil, zstd.WithDecoderConcurrency(1),
			zstd.WithDecoderMaxMemory(maxUnpacked), zstd.WithDecodeAllCapLimit(true)))
	})
	return decoder
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Sprint("record: a compressor refuses its options: ", err))
	}
	return value
}

func packedChunk(k kind, fields func(*codec.Walker), content []byte) chunk {
	return chunk{k, codec.Encode(nil, fields), compressor().EncodeAll(content, nil), len(content)}
}

// unpack never makes more than the size that the chunk states.
func (c chunk) unpack() ([]byte, error) {
	content, err := decompressor().DecodeAll(c.packed, make([]byte, 0, c.size))
	if err != nil || len(content) != c.size {
		return nil, errUnpack
	}
	return content, nil
}

var errUnpack = errors.New("a chunk does not unpack to its stated size")

// A span holds a few seconds of commands, too little to compress alone. But
// players name the same units again and again, so each span is deflated with
// the commands before it as its dictionary. That saves over two thirds.
const dictionarySize = 32 << 10

func dictionary(history []byte) []byte { return history[max(0, len(history)-dictionarySize):] }

// Span is a run of turns: those that step the world from one tick to another.
type Span struct {
	From, To fixed.Tick
	// Check describes the world at To, unless it is zero.
	Check Check

	start, end int // of its commands in the record's history
	fileEnd    int // of its chunk
}

func (s *Span) walk(w *codec.Walker) {
	ticks := s.To - s.From
	codec.Int(w, "from", &s.From)
	codec.Int(w, "ticks", &ticks)
	codec.Optional(w, "check", &s.Check, (*Check).walk)
	s.To = s.From + ticks
	if ticks < 1 || ticks > maxSpanTicks || s.To > maxTick {
		w.Fail(errors.New("a run of turns has an impossible length"))
	}
}

// timed is a command, and its turn counted from its span's first.
type timed struct {
	turn fixed.Tick
	order.Issued
}

func walkCommands(commands *[]timed, w *codec.Walker) {
	codec.Slice(w, "commands", commands, maxCommands, func(c *timed, w *codec.Walker) {
		codec.Int(w, "turn", &c.turn)
		setup.WalkIssued(&c.Issued, w)
	})
}

// turns decodes the span's commands, a list for each turn.
func (s *Span) turns(history []byte) ([][]order.Issued, error) {
	turns := make([][]order.Issued, s.To-s.From)
	if s.start == s.end {
		return turns, nil
	}
	var commands []timed
	if err := codec.Decode(history[s.start:s.end], func(w *codec.Walker) { walkCommands(&commands, w) }); err != nil {
		return nil, err
	}
	for _, c := range commands {
		if c.turn < 0 || int(c.turn) >= len(turns) {
			return nil, errors.New("a command lies outside its run of turns")
		}
		turns[c.turn] = append(turns[c.turn], c.Issued)
	}
	return turns, nil
}
