package wire

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/ackack-rts/ackack/sim/codec"
)

// Kind is the first byte of a message in a match. The package named beside each
// defines the rest.
type Kind uint8

// The kinds of message.
const (
	KindPacket Kind = iota + 1 // wire

	KindSigned // lockstep
	KindPrepare
	KindPromise
	KindAccept
	KindAccepted
	KindReconfig

	KindRequest // transfer
	KindPiece

	KindPoll // match
	KindPollReply
	KindFeed
)

// KindOf returns a message's kind, or zero if it is empty.
func KindOf(message []byte) Kind {
	if len(message) == 0 {
		return 0
	}
	return Kind(message[0])
}

// Encode makes a message of what walk visits.
func Encode(kind Kind, walk func(*codec.Walker)) []byte {
	return codec.Encode([]byte{byte(kind)}, walk)
}

// Decode fills what walk visits from a message that has a kind.
func Decode(message []byte, walk func(*codec.Walker)) error {
	if err := codec.Decode(message[1:], walk); err != nil {
		return fmt.Errorf("message of kind %d is malformed: %w", message[0], err)
	}
	return nil
}

// WalkArray writes, reads or prints a key, a hash or a signature.
func WalkArray(w *codec.Walker, name string, array []byte) {
	if !w.Reading() {
		codec.Bytes(w, name, &array, len(array))
		return
	}
	var read []byte
	codec.Bytes(w, name, &read, len(array))
	if copy(array, read) != len(array) {
		w.Fail(fmt.Errorf("the %s is cut short", name))
	}
}

// WalkMember writes, reads or prints a seat's number.
func WalkMember(w *codec.Walker, name string, m *Member) {
	codec.Int(w, name, m)
	if *m >= MaxMembers {
		w.Fail(fmt.Errorf("the %s has no seat", name))
		*m = 0
	}
}

// WalkTurn writes, reads or prints a turn's number.
func WalkTurn(w *codec.Walker, name string, t *Turn) {
	codec.Int(w, name, t)
	if *t > maxTurn {
		w.Fail(fmt.Errorf("the %s is out of range", name))
		*t = 0
	}
}

// Envelope is the outside of each datagram in a match.
type Envelope struct {
	// Hears are the members from whom the sender has lately had a datagram directly.
	Hears Set
	// Relay is nil unless the message goes through a third peer.
	Relay   *RelayHeader
	Message []byte
}

// RelayHeader is the signed header of a relayed message. The relay can lose it, but not change it.
type RelayHeader struct {
	Author, To Member
	// Hears is the author's; see [Envelope].
	Hears     Set
	Signature Signature
}

// kindLetter stands where a message's kind would.
const kindLetter = 0xff

// Encode returns a datagram's bytes.
func (e *Envelope) Encode() []byte {
	out := append(make([]byte, 0, 2+len(e.Message)), Version, byte(e.Hears))
	if l := e.Relay; l != nil {
		out = append(append(out, kindLetter, byte(l.Author), byte(l.To), byte(l.Hears)), l.Signature[:]...)
	}
	return append(out, e.Message...)
}

// Signed returns the text that a letter's signature covers.
func (e *Envelope) Signed() []byte {
	return append([]byte{byte(e.Relay.To), byte(e.Relay.Hears)}, e.Message...)
}

// DecodeEnvelope reads a datagram. Its message shares data's memory, and is not empty.
func DecodeEnvelope(data []byte) (Envelope, error) {
	if len(data) > MaxDatagram {
		return Envelope{}, fmt.Errorf("datagram of %d bytes is over the limit of %d", len(data), MaxDatagram)
	}
	r := reader{data: data}
	if version := r.fixed(1); r.err == nil && version != Version {
		return Envelope{}, fmt.Errorf("packet is of protocol version %d, not %d", version, Version)
	}
	e := Envelope{Hears: Set(r.fixed(1))}
	if KindOf(r.data) == kindLetter {
		r.bytes(1)
		e.Relay = &RelayHeader{Author: Member(r.fixed(1)), To: Member(r.fixed(1)), Hears: Set(r.fixed(1))}
		copy(e.Relay.Signature[:], r.bytes(len(e.Relay.Signature)))
		if max(e.Relay.Author, e.Relay.To) >= MaxMembers {
			return Envelope{}, errors.New("letter is not between two seats")
		}
	}
	e.Message = r.data
	if len(e.Message) == 0 {
		return Envelope{}, errShort
	}
	return e, nil
}

const (
	// chunkHeader is a 32-bit serial number, then 1 on a message's last chunk.
	chunkHeader = 5
	// maxEarly is how many chunks may overtake the one that is due.
	maxEarly = 256
)

// Splitter cuts the messages for one reliable channel into numbered chunks.
// The zero value is ready to use.
type Splitter struct{ next uint32 }

// Split returns message as chunks of at most [MaxPacket] bytes.
func (s *Splitter) Split(message []byte) [][]byte {
	var chunks [][]byte
	for last := false; !last; s.next++ {
		size := min(len(message), MaxPacket-chunkHeader)
		last = size == len(message)
		header := append(binary.LittleEndian.AppendUint32(nil, s.next), bit(last, 1))
		chunks = append(chunks, append(header, message[:size]...))
		message = message[size:]
	}
	return chunks
}

// Joiner undoes a [Splitter]. It restores the chunks' order too: the channel
// keeps it, but in a browser each chunk is delivered on a goroutine of its own.
// The zero value is ready to use.
type Joiner struct {
	next    uint32
	early   map[uint32][]byte
	message []byte
}

// Join takes one chunk, which it keeps, and returns the messages that it
// completes. After an error the channel is beyond repair.
func (j *Joiner) Join(chunk []byte) ([][]byte, error) {
	if len(chunk) < chunkHeader || len(chunk) > MaxPacket {
		return nil, fmt.Errorf("chunk of %d bytes is not between %d and %d", len(chunk), chunkHeader, MaxPacket)
	}
	serial := binary.LittleEndian.Uint32(chunk)
	if serial-j.next > maxEarly || j.early[serial] != nil {
		return nil, errors.New("chunk is out of sequence")
	}
	if j.early == nil {
		j.early = map[uint32][]byte{}
	}
	j.early[serial] = chunk

	var messages [][]byte
	for ; j.early[j.next] != nil; j.next++ {
		due := j.early[j.next]
		delete(j.early, j.next)
		if len(j.message)+len(due)-chunkHeader > MaxMessage {
			return nil, fmt.Errorf("message is over the limit of %d bytes", MaxMessage)
		}
		j.message = append(j.message, due[chunkHeader:]...)
		if due[chunkHeader-1] != 0 {
			messages = append(messages, j.message)
			j.message = nil
		}
	}
	return messages, nil
}
