package lobby

import (
	"crypto/sha256"
	"fmt"

	"github.com/ackack-rts/ackack/net/untrusted"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	messageFormat = 5
	// MaxContent is the most bytes of a match's content.
	MaxContent = 16 << 20
	maxOptions = 256 // bytes
)

const (
	errMalformed  msg.Code = "lobby.malformed"
	errUnexpected msg.Code = "lobby.unexpected"
)

type messageKind uint8

const (
	// From a guest to the room.
	hello   messageKind = iota // text (its version), name, key, watch
	choice                     // change
	consent                    // data: the terms it is ready for, or none
	links                      // peers: those it is linked to
	move                       // seat, or watch
	say                        // text
	pong                       // number: that of a ping

	// From the room to a guest.
	refusal // reason
	update  // state
	said    // line
	news    // reason
	ping    // number, trips
)

// message has the fields of every kind; each kind sends only its own.
type message struct {
	kind       messageKind
	text, name string
	reason     msg.Message
	key        wire.Key
	watch      bool
	seat       uint8
	number     uint32
	change     Change
	data       []byte
	peers      []wire.Peer
	state      State
	line       Line
	trips      []trip
}

func (m *message) walk(w *codec.Walker) {
	w.Format(1, messageFormat)
	codec.Int(w, "kind", &m.kind)
	switch m.kind {
	case hello:
		untrusted.WalkText(w, "version", &m.text, untrusted.MaxText)
		WalkName(w, &m.name)
		wire.WalkArray(w, "key", m.key[:])
		w.Bool("watch", &m.watch)
	case choice:
		codec.Int(w, "aspect", &m.change.Aspect)
		codec.Int(w, "to", &m.change.To)
	case consent:
		codec.Bytes(w, "terms", &m.data, sha256.Size)
	case links:
		codec.Ints(w, "peers", &m.peers, MaxSeats)
	case move:
		codec.Int(w, "seat", &m.seat)
		w.Bool("watch", &m.watch)
	case say:
		untrusted.WalkText(w, "text", &m.text, MaxLine)
	case pong:
		codec.Int(w, "number", &m.number)
	case ping:
		codec.Int(w, "number", &m.number)
		codec.Slice(w, "trips", &m.trips, wire.MaxNodes, func(t *trip, w *codec.Walker) {
			codec.Int(w, "peer", &t.peer)
			codec.Int(w, "milliseconds", &t.milliseconds)
		})
	case refusal, news:
		untrusted.WalkMessage(w, "reason", &m.reason)
	case update:
		m.state.walk(w)
	case said:
		codec.Int(w, "peer", &m.line.Peer)
		WalkName(w, &m.line.Name)
		untrusted.WalkText(w, "text", &m.line.Text, MaxLine)
	default:
		w.Fail(fmt.Errorf("there is no message of kind %d", m.kind))
	}
}

func (s *State) walk(w *codec.Walker) {
	codec.Slice(w, "seats", (*[]Seat)(&s.Seats), MaxSeats, (*Seat).walk)
	codec.Slice(w, "spectators", &s.Spectators, wire.MaxSpectators, (*Attendee).walk)
	wire.WalkArray(w, "content", s.content[:])
	w.String("options", &s.Options, maxOptions)
	s.Access.Walk(w)
	w.Bool("saved", &s.Saved)
	w.Bool("starting", &s.Starting)
	w.Bool("started", &s.Started)
}

func (s *Seat) walk(w *codec.Walker) {
	s.Walk(w)
	if w.Reading() {
		s.Name = untrusted.Text(s.Name, MaxName)
	}
	codec.Int(w, "start", &s.Start)
	w.Bool("present", &s.Present)
	w.Bool("closed", &s.Closed)
	untrusted.WalkText(w, "former", &s.Former, MaxName)
	codec.Int(w, "peer", &s.Peer)
	codec.Int(w, "round_trip", &s.RoundTrip)
	w.Bool("ready", &s.Ready)
	codec.Int(w, "unlinked", &s.unlinked)
}

func (v *Attendee) walk(w *codec.Walker) {
	codec.Int(w, "peer", &v.Peer)
	untrusted.WalkText(w, "name", &v.Name, MaxName)
	wire.WalkArray(w, "key", v.Key[:])
	codec.Int(w, "round_trip", &v.RoundTrip)
}

func (m message) encode() []byte { return codec.Encode(nil, m.walk) }

func decode(data []byte) (message, error) {
	var m message
	err := codec.Decode(data, m.walk)
	if err == nil && m.change.Aspect > Start {
		err = ErrHostOnly
	}
	seats := m.state.Seats
	for i, seat := range seats {
		if seat.Present && seat.Computer || seat.Closed && seat.Taken() ||
			max(uint8(seat.Team), seat.Colour) >= MaxSeats || seat.unlinked>>len(seats) != 0 ||
			int(seat.Start) >= len(seats) || seats.At(int(seat.Start)) != i {
			err = fmt.Errorf("seat %d is impossible", i+1)
		}
	}
	if err != nil {
		return message{}, msg.Wrap(err, errMalformed)
	}
	return m, nil
}
