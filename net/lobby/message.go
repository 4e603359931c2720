package lobby

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

const (
	messageFormat = 2
	// MaxContent is the most bytes of a match's content.
	MaxContent = wire.MaxMessage - 64
	maxText    = 300 // characters of a version or a refusal
)

type messageKind uint8

const (
	// From a guest to the room.
	hello   messageKind = iota // text (its version), name, key
	choice                     // team, colour
	consent                    // data: the terms it is ready for, or none
	links                      // peers: those it is linked to

	// From the room to a guest.
	refusal // text
	content // data
	update  // state

	move // from a guest: seat
)

// message has the fields of every kind; each kind sends only its own.
type message struct {
	kind         messageKind
	text, name   string
	key          wire.Key
	team, colour uint8
	seat         uint8
	data         []byte
	peers        []wire.Peer
	state        State
}

func (m *message) walk(w *codec.Walker) {
	w.Format(messageFormat)
	codec.Int(w, "kind", &m.kind)
	switch m.kind {
	case hello:
		w.String("version", &m.text, maxText*utf8.UTFMax)
		w.String("name", &m.name, MaxName*utf8.UTFMax)
		wire.WalkArray(w, "key", m.key[:])
	case choice:
		codec.Int(w, "team", &m.team)
		codec.Int(w, "colour", &m.colour)
	case consent:
		codec.Bytes(w, "terms", &m.data, sha256.Size)
	case links:
		codec.Ints(w, "peers", &m.peers, MaxSeats)
	case refusal:
		w.String("reason", &m.text, maxText*utf8.UTFMax)
	case content:
		codec.Bytes(w, "content", &m.data, MaxContent)
	case update:
		codec.Slice(w, "seats", &m.state.Seats, MaxSeats, (*Seat).walk)
		w.Bool("started", &m.state.Started)
		w.Bool("saved", &m.state.Saved)
		if w.Version() >= 2 {
			codec.Int(w, "closed", &m.state.Closed)
		}
	case move:
		codec.Int(w, "seat", &m.seat)
	default:
		w.Fail(fmt.Errorf("there is no message of kind %d", m.kind))
	}
}

func (s *Seat) walk(w *codec.Walker) {
	codec.Int(w, "kind", &s.Kind)
	codec.Int(w, "team", &s.Team)
	codec.Int(w, "colour", &s.Colour)
	codec.Int(w, "level", &s.Level)
	w.String("former", &s.Former, MaxName*utf8.UTFMax)
	codec.Int(w, "peer", &s.Peer)
	w.String("name", &s.Name, MaxName*utf8.UTFMax)
	wire.WalkArray(w, "key", s.Key[:])
	w.Bool("ready", &s.Ready)
	codec.Int(w, "unlinked", &s.Unlinked)
}

func (m message) encode() []byte { return codec.Encode(nil, m.walk) }

// decode reads a message, and makes its text safe to show.
func decode(data []byte) (message, error) {
	var m message
	err := codec.Decode(data, m.walk)
	if err == nil && max(m.team, m.colour) >= MaxSeats {
		err = errors.New("there is no such team or colour")
	}
	for i := range m.state.Seats {
		seat := &m.state.Seats[i]
		if seat.Kind > Computer || max(seat.Team, seat.Colour) >= MaxSeats || seat.Unlinked>>len(m.state.Seats) != 0 {
			err = fmt.Errorf("seat %d is impossible", i+1)
		}
		seat.Name, seat.Former = cleanText(seat.Name, MaxName), cleanText(seat.Former, MaxName)
	}
	if err != nil {
		return message{}, fmt.Errorf("malformed lobby message: %w", err)
	}
	m.text, m.name = cleanText(m.text, maxText), CleanName(m.name)
	return m, nil
}
