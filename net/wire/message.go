package wire

import (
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

	KindHail // match
	KindStanding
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
