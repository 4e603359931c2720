package wire

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// maxTurn is six years of play, and leaves room to add to a turn safely.
const maxTurn = math.MaxInt32

var errShort = errors.New("packet is cut short")

// reader consumes data. After its first failure it returns zeros, so a decoder
// checks once, at the end.
type reader struct {
	data []byte
	err  error
}

func (r *reader) fail(err error) {
	r.err = cmp.Or(r.err, err)
	r.data = nil
}

func (r *reader) bytes(n int) []byte {
	if n > len(r.data) {
		r.fail(errShort)
		return nil
	}
	if n == 0 {
		return nil
	}
	head := r.data[:n:n]
	r.data = r.data[n:]
	return head
}

// fixed reads a little-endian number of n bytes.
func (r *reader) fixed(n int) uint64 {
	var padded [8]byte
	copy(padded[:], r.bytes(n))
	return binary.LittleEndian.Uint64(padded[:])
}

func (r *reader) uvarint(limit uint64, what string) uint64 {
	v, n := binary.Uvarint(r.data)
	switch {
	case n == 0:
		r.fail(errShort)
	case n < 0 || v > limit:
		r.fail(fmt.Errorf("packet's %s is out of range", what))
	default:
		r.data = r.data[n:]
		return v
	}
	return 0
}

// turn reads a signed distance from base.
func (r *reader) turn(base Turn) Turn {
	zigzag := int64(r.uvarint(2*maxTurn, "turn"))
	t := int64(base) + (zigzag>>1 ^ -(zigzag & 1))
	if t < 0 || t > maxTurn {
		r.fail(errors.New("packet's turn is out of range"))
		return 0
	}
	return Turn(t)
}
