package wire

import (
	"errors"
	"fmt"
)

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
