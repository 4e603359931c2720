package wire

import (
	"cmp"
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

// Ballot is a Paxos ballot number: it orders the attempts to end an epoch. Zero is none.
type Ballot uint32

// Opinion is what a member thinks of the others. It is zero while all is well.
type Opinion struct {
	// Suspects are those whom it would drop, and Accused those among them whom
	// it has seen break the protocol.
	Suspects, Accused Set
	// Wait is for how many more seconds it votes to wait for the silent.
	Wait uint8
	// Continue is its vote to go on without a majority.
	Continue bool
	// Promised is the highest ballot that it has answered.
	Promised Ballot
}

// Timing measures a link, and compares its two clocks. Times are in milliseconds.
type Timing struct {
	// Serial counts the packets to this recipient, so that it can tell the loss.
	Serial uint8
	// Stamp, if Stamped, is the sender's clock. Only a stamped packet has the
	// fields that follow, or an opinion.
	Stamp   uint32
	Stamped bool
	// Echo, if Echoes, is the end of a recent Stamp of the recipient's, plus the
	// time for which the sender has held it.
	Echo   uint16
	Echoes bool
	// Due, if Steady, is how long after sending the receipt's turn is to run.
	Due    int16
	Steady bool
}

// Packet is all that members send each other while a match flows. It repeats
// what its recipient may have missed, so any later packet replaces a lost one.
type Packet struct {
	// Epoch names the match, and the set of members within it.
	Epoch uint32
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
	Heard   Turn
	Timing  Timing
	Opinion Opinion
	// Bundles are the sender's own, for consecutive turns from First.
	First   Turn
	Bundles []Bundle
}

// The bits of a packet's flags.
const (
	echoes = 1 << iota
	steady
	hasOpinion
	continues
	stamped
)

// maxHeader bounds the bytes of a packet before its bundles, with room for a
// signature and an envelope around it.
const maxHeader = 256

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

// Encode returns the packet as a message. Turns are written as distances from
// the receipt's, so most take one byte however long the match has run.
func (p *Packet) Encode() []byte {
	out := append(make([]byte, 0, 96), byte(KindPacket))
	out = binary.LittleEndian.AppendUint32(out, p.Epoch)
	out = binary.AppendUvarint(out, uint64(p.Receipt.Turn))
	out = binary.LittleEndian.AppendUint64(out, p.Receipt.Digest)
	turn := func(t Turn) { out = binary.AppendVarint(out, int64(t)-int64(p.Receipt.Turn)) }

	out = append(out, byte(p.Members))
	for m := range p.Members.All() {
		turn(p.Held[m])
	}
	turn(p.Heard)
	turn(p.First)
	out = append(p.appendOptional(out), byte(len(p.Bundles)))
	for _, b := range p.Bundles {
		out = binary.AppendUvarint(out, uint64(len(b.Payload)<<1)|uint64(bit(b.Quit, 1)))
		out = append(out, b.Payload...)
	}
	return out
}

func (p *Packet) appendOptional(out []byte) []byte {
	t, o := &p.Timing, &p.Opinion
	if !t.Stamped {
		return append(out, 0, t.Serial)
	}
	flags := stamped | bit(t.Echoes, echoes) | bit(t.Steady, steady)
	flags |= bit(*o != Opinion{}, hasOpinion) | bit(o.Continue, continues)
	out = binary.LittleEndian.AppendUint32(append(out, flags, t.Serial), t.Stamp)
	if t.Echoes {
		out = binary.LittleEndian.AppendUint16(out, t.Echo)
	}
	if t.Steady {
		out = binary.LittleEndian.AppendUint16(out, uint16(t.Due))
	}
	if flags&hasOpinion != 0 {
		out = binary.AppendUvarint(append(out, byte(o.Suspects), byte(o.Accused), o.Wait), uint64(o.Promised))
	}
	return out
}

func bit(set bool, mask byte) byte {
	if set {
		return mask
	}
	return 0
}

// DecodePacket reads a packet. Its payloads share data's memory.
func DecodePacket(data []byte) (Packet, error) {
	if len(data) > MaxPacket {
		return Packet{}, fmt.Errorf("packet of %d bytes is over the limit of %d", len(data), MaxPacket)
	}
	r := reader{data: data}
	if kind := Kind(r.fixed(1)); r.err == nil && kind != KindPacket {
		return Packet{}, fmt.Errorf("message of kind %d is no packet", kind)
	}

	var p Packet
	p.Epoch = uint32(r.fixed(4))
	p.Receipt.Turn = Turn(r.uvarint(maxTurn, "turn"))
	p.Receipt.Digest = r.fixed(8)
	p.Members = Set(r.fixed(1))
	for m := range p.Members.All() {
		p.Held[m] = r.turn(p.Receipt.Turn)
	}
	p.Heard = r.turn(p.Receipt.Turn)
	p.First = r.turn(p.Receipt.Turn)
	p.readOptional(&r)
	for range r.uvarint(MaxBundles, "bundle count") {
		header := r.uvarint(MaxPayload<<1|1, "bundle size")
		p.Bundles = append(p.Bundles, Bundle{Payload: r.bytes(int(header >> 1)), Quit: header&1 != 0})
	}

	if len(r.data) > 0 {
		r.fail(fmt.Errorf("packet has %d bytes left over", len(r.data)))
	}
	if r.err != nil {
		return Packet{}, r.err
	}
	return p, nil
}

func (p *Packet) readOptional(r *reader) {
	flags := r.fixed(1)
	p.Timing.Serial = uint8(r.fixed(1))
	if flags&stamped == 0 {
		return
	}
	p.Timing.Stamp, p.Timing.Stamped = uint32(r.fixed(4)), true
	if flags&echoes != 0 {
		p.Timing.Echo, p.Timing.Echoes = uint16(r.fixed(2)), true
	}
	if flags&steady != 0 {
		p.Timing.Due, p.Timing.Steady = int16(r.fixed(2)), true
	}
	if flags&hasOpinion != 0 {
		p.Opinion = Opinion{
			Suspects: Set(r.fixed(1)), Accused: Set(r.fixed(1)), Wait: uint8(r.fixed(1)),
			Continue: flags&continues != 0, Promised: Ballot(r.uvarint(math.MaxInt32, "ballot")),
		}
	}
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
