package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// Bundle is what one member contributes to one turn.
type Bundle struct {
	// Payload means nothing to the network. It is often empty.
	Payload []byte
	// Quit marks the author's last bundle: it takes part in no later turn.
	Quit bool
}

// Receipt says that its sender holds every member's bundles up to a turn, and
// which bundles those are.
type Receipt struct {
	Turn Turn
	// Digest covers every author's hash chain at that turn.
	Digest uint64
}

// Packet is the only thing sent on the unreliable channel. It repeats all
// that its recipient may have missed, so any later packet replaces a lost one.
type Packet struct {
	// Match tells this match's packets from those of any other.
	Match uint32
	// Members says which entries of Held are sent.
	Members Set
	// Held is, for each author, the turn up to which the sender holds its
	// bundles. To that author it is the Ack.
	Held [MaxMembers]Turn
	// Receipt is the newest turn that the sender holds whole. To everyone it
	// is the AckAck: the others' bundles have arrived too.
	Receipt Receipt
	// Heard is the newest receipt that the sender has checked from the
	// recipient, who may then stop repeating it.
	Heard Turn
	// Farewell says that one of the two has quit, and that the sender needs
	// no more packets from the recipient.
	Farewell bool
	// Bundles are the sender's own, for consecutive turns from First.
	First   Turn
	Bundles []Bundle
}

// maxHeader bounds the bytes of a packet before its bundles.
const maxHeader = 96

// Add appends the next bundle, unless the packet would pass a limit. The first
// bundle always fits.
func (p *Packet) Add(b Bundle) bool {
	size := maxHeader + binary.MaxVarintLen16 + len(b.Payload)
	for _, earlier := range p.Bundles {
		size += binary.MaxVarintLen16 + len(earlier.Payload)
	}
	if size > MaxPacket || len(p.Bundles) == MaxBundles {
		return false
	}
	p.Bundles = append(p.Bundles, b)
	return true
}

// Encode returns the packet's bytes. Turns are written as distances from the
// receipt's, so most take one byte however long the match has run.
func (p *Packet) Encode() []byte {
	out := make([]byte, 0, maxHeader)
	out = append(out, Version)
	out = binary.LittleEndian.AppendUint32(out, p.Match)
	out = binary.AppendUvarint(out, uint64(p.Receipt.Turn))
	out = binary.LittleEndian.AppendUint64(out, p.Receipt.Digest)
	turn := func(t Turn) { out = binary.AppendVarint(out, int64(t)-int64(p.Receipt.Turn)) }
	flagged := func(n int, flag bool) {
		n <<= 1
		if flag {
			n |= 1
		}
		out = binary.AppendUvarint(out, uint64(n))
	}

	out = append(out, byte(p.Members))
	for m := range p.Members.All() {
		turn(p.Held[m])
	}
	turn(p.Heard)
	turn(p.First)
	flagged(len(p.Bundles), p.Farewell)
	for _, b := range p.Bundles {
		flagged(len(b.Payload), b.Quit)
		out = append(out, b.Payload...)
	}
	return out
}

// DecodePacket reads a packet. Its payloads share data's memory.
func DecodePacket(data []byte) (Packet, error) {
	if len(data) > MaxPacket {
		return Packet{}, fmt.Errorf("packet of %d bytes is over the limit of %d", len(data), MaxPacket)
	}
	r := reader{data: data}
	if version := r.fixed(1); r.err == nil && version != Version {
		return Packet{}, fmt.Errorf("packet is of protocol version %d, not %d", version, Version)
	}

	var p Packet
	p.Match = uint32(r.fixed(4))
	p.Receipt.Turn = Turn(r.uvarint(maxTurn, "turn"))
	p.Receipt.Digest = r.fixed(8)
	p.Members = Set(r.fixed(1))
	for m := range p.Members.All() {
		p.Held[m] = r.turn(p.Receipt.Turn)
	}
	p.Heard = r.turn(p.Receipt.Turn)
	p.First = r.turn(p.Receipt.Turn)
	var count int
	count, p.Farewell = r.flagged(MaxBundles, "bundle count")
	for range count {
		size, quit := r.flagged(MaxPayload, "bundle size")
		p.Bundles = append(p.Bundles, Bundle{Payload: r.bytes(size), Quit: quit})
	}

	if len(r.data) > 0 {
		r.fail(fmt.Errorf("packet has %d bytes left over", len(r.data)))
	}
	if r.err != nil {
		return Packet{}, r.err
	}
	return p, nil
}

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
	if r.err == nil {
		r.err = err
	}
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

// flagged reads a count that carries a flag in its lowest bit.
func (r *reader) flagged(limit uint64, what string) (int, bool) {
	v := r.uvarint(limit<<1|1, what)
	return int(v >> 1), v&1 != 0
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
