package online

import (
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/order"
)

// A lobby's content is the set-up without its seats, compressed. It carries the
// compiled rules and map, so a guest needs no copy of a host's own files.

// offer makes setup the room's content.
func offer(room *lobby.Room, setup match.Setup) error {
	setup.Seats = nil
	if err := setup.Validate(); err != nil {
		return err
	}
	packed, err := pack(setup)
	if err != nil {
		return err
	}
	return room.SetContent(packed, len(setup.Map.Starts))
}

func pack(setup match.Setup) ([]byte, error) {
	var packed bytes.Buffer
	w, err := flate.NewWriter(&packed, flate.BestSpeed)
	if err != nil {
		return nil, err
	}
	_, err = w.Write(codec.Encode(nil, setup.Walk))
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

func unpack(content []byte) (match.Setup, error) {
	var setup match.Setup
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(content)), lobby.MaxContent+1))
	if len(data) > lobby.MaxContent {
		err = fmt.Errorf("they are over the limit of %d bytes", lobby.MaxContent)
	}
	if err == nil {
		err = codec.Decode(data, setup.Walk)
	}
	if err == nil {
		err = setup.Validate()
	}
	if err != nil {
		return match.Setup{}, fmt.Errorf("the host's map and rules are unusable: %w", err)
	}
	return setup, nil
}

// fillUp adds open seats until there are that many.
func fillUp(room *lobby.Room, seats int) error {
	for range seats - len(room.State().Seats) {
		if err := room.AddSeat(); err != nil {
			return err
		}
	}
	return nil
}

func matchSeats(state lobby.State) []match.Seat {
	seats := make([]match.Seat, len(state.Seats))
	for i, s := range state.Seats {
		seats[i] = match.Seat{Name: s.Name, Team: order.Team(s.Team), Colour: s.Colour, Key: s.Key}
		if s.Kind != lobby.Person {
			seats[i].Computer, seats[i].Level = true, ai.Level(s.Level)
		}
	}
	return seats
}
