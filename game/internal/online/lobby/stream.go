package lobby

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

// The kinds of packet between a [Client] and a [Server], beside those of a transfer.
const (
	kindSegment   wire.Kind = 0x80 + iota
	kindForgotten           // the server knows nothing of that epoch
	kindFarewell            // its sender leaves
)

// farewells is how many are sent, since none is acknowledged.
const farewells = 5

type packet struct {
	kind wire.Kind
	// epoch counts how often the guest has asked to come in. Each epoch has a stream of its own.
	epoch uint32
	// known says that the guest has heard from the server in this epoch.
	known bool
	segment
}

func (p *packet) walk(w *codec.Walker) {
	codec.Int(w, "epoch", &p.epoch)
	if p.kind == kindSegment {
		w.Bool("known", &p.known)
		p.segment.walk(w)
	}
}

func (p packet) encode() []byte { return wire.Encode(p.kind, p.walk) }

func decodePacket(data []byte) (packet, error) {
	p := packet{kind: wire.KindOf(data)}
	if p.kind < kindSegment || p.kind > kindFarewell {
		return p, msg.Wrap(fmt.Errorf("there is no packet of kind %d", p.kind), errMalformed)
	}
	err := wire.Decode(data, p.walk)
	return p, msg.Wrap(err, errMalformed)
}

const (
	// maxMessage is in bytes. The state of a full room with long names takes 5,000.
	maxMessage = 8 << 10
	// packetSize is what fits one UDP datagram. A larger message travels alone.
	packetSize = 1 << 10
	// So many messages, and about so many bytes, may be unacknowledged.
	maxInFlight, maxBytesInFlight = 32, 4 << 10
	// maxQueued messages may wait. A stream with more is beyond saving.
	maxQueued = 400

	// firstTrip stands in until a round trip has been measured.
	firstTrip = 500 * time.Millisecond
	// A message is sent again after minResend at least, and maxResend at most.
	minResend, maxResend = 100 * time.Millisecond, 3 * time.Second

	never time.Duration = math.MaxInt64
)

// stream carries messages both ways, once each and in order, in packets that may be lost,
// repeated or reordered. So it goes on over whichever link there is at the time.
type stream struct {
	queue    []outgoing // from the oldest that is unacknowledged
	base     uint32     // the number of that one
	trip     time.Duration
	received uint32
	early    [maxInFlight][]byte // from number received on
	ackDue   bool
}

type outgoing struct {
	data []byte
	// state marks a message that a later one of its kind makes needless.
	state  bool
	sends  int
	sentAt time.Duration
	acked  bool
}

// segment is a stream's part of one packet.
type segment struct {
	received uint32 // how many have come in order
	beyond   uint32 // a bit for each from there on
	messages []numbered
}

type numbered struct {
	number uint32
	data   []byte
}

func (s *segment) walk(w *codec.Walker) {
	codec.Int(w, "received", &s.received)
	codec.Int(w, "beyond", &s.beyond)
	codec.Slice(w, "messages", &s.messages, maxInFlight, func(m *numbered, w *codec.Walker) {
		codec.Int(w, "number", &m.number)
		codec.Bytes(w, "data", &m.data, maxMessage)
	})
}

// send queues a message. A slow link is spared the states that are out of date before their turn.
func (s *stream) send(data []byte, state bool) {
	if state {
		s.queue = slices.DeleteFunc(s.queue, func(o outgoing) bool { return o.state && o.sends == 0 })
	}
	s.queue = append(s.queue, outgoing{data: data, state: state})
}

func (s *stream) overflows() bool { return len(s.queue) > maxQueued }

func (s *stream) drained() bool { return len(s.queue) == 0 }

// receive returns the messages whose turn has come.
func (s *stream) receive(now time.Duration, in *segment) (due [][]byte, err error) {
	s.acknowledge(now, in)
	for _, m := range in.messages {
		s.ackDue = true
		switch {
		case m.number < s.received:
		case m.number-s.received >= maxInFlight || len(m.data) == 0:
			return nil, msg.Wrap(errors.New("it is empty, or out of sequence"), errMalformed)
		default:
			s.early[m.number-s.received] = m.data
		}
	}
	for s.early[0] != nil {
		due = append(due, s.early[0])
		copy(s.early[:], s.early[1:])
		s.early[maxInFlight-1] = nil
		s.received++
	}
	return due, nil
}

func (s *stream) acknowledge(now time.Duration, in *segment) {
	for i := range s.queue {
		o, number := &s.queue[i], s.base+uint32(i)
		arrived := number < in.received || in.beyond>>(number-in.received)&1 != 0
		if o.sends == 0 || o.acked || !arrived {
			continue
		}
		o.acked = true
		if o.sends == 1 { // of several, it is not known which arrived
			s.trip = (3*s.roundTrip() + now - o.sentAt) / 4
		}
	}
	for len(s.queue) > 0 && s.queue[0].acked {
		s.queue = s.queue[1:]
		s.base++
	}
}

func (s *stream) roundTrip() time.Duration {
	if s.trip == 0 {
		return firstTrip
	}
	return s.trip
}

// inFlight returns the messages that may be on their way.
func (s *stream) inFlight() []outgoing {
	n := 0
	for size := 0; n < min(len(s.queue), maxInFlight) && size < maxBytesInFlight; n++ {
		size += len(s.queue[n].data)
	}
	return s.queue[:n]
}

// dueAt backs off only slowly, since a loss here is seldom congestion.
func (s *stream) dueAt(o *outgoing) time.Duration {
	switch {
	case o.acked:
		return never
	case o.sends == 0:
		return 0
	}
	return o.sentAt + min(minResend+s.roundTrip()*time.Duration(4+o.sends)/4, maxResend)
}

// outgoing returns what is due to be sent, for the first time or again.
func (s *stream) outgoing(now time.Duration) (out []segment) {
	next, size := segment{received: s.received}, 0
	for i, data := range s.early {
		if data != nil {
			next.beyond |= 1 << i
		}
	}
	for i := range s.inFlight() {
		o := &s.queue[i]
		if now < s.dueAt(o) {
			continue
		}
		if size > 0 && size+len(o.data) > packetSize {
			out = append(out, next)
			next.messages, size = nil, 0
		}
		o.sends++
		o.sentAt = now
		next.messages = append(next.messages, numbered{s.base + uint32(i), o.data})
		size += len(o.data)
	}
	if size > 0 || s.ackDue {
		out = append(out, next)
	}
	s.ackDue = false
	return out
}

func (s *stream) deadline() time.Duration {
	at := never
	for i := range s.inFlight() {
		at = min(at, s.dueAt(&s.queue[i]))
	}
	return at
}
