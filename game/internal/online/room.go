package online

import (
	"errors"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/net/lobby"
)

func (c *HostConfig) room() (*lobby.Room, error) {
	if c.Saved != nil {
		return savedRoom(c.Saved)
	}
	return newRoom(c.Setup)
}

// savedRoom opens a room whose content has the saved state, so that every guest is sent it.
func savedRoom(c *match.Config) (*lobby.Room, error) {
	room := lobby.NewRoom(match.Version())
	if err := offer(room, c.Setup); err != nil {
		return nil, err
	}
	seats := make([]lobby.Seat, len(c.Setup.Seats))
	for i, s := range c.Setup.Seats {
		seats[i] = lobby.Seat{Team: uint8(s.Team), Colour: s.Colour, Former: s.Name}
		if s.Computer {
			seats[i].Kind, seats[i].Level = lobby.Computer, uint8(s.Level)
		}
	}
	return room, room.Restore(seats, int(c.Seat))
}

// newRoom sets a room up as HostConfig.Setup says.
func newRoom(setup match.Setup) (*lobby.Room, error) {
	room := lobby.NewRoom(match.Version())
	if err := setup.Validate(); err != nil {
		return nil, err
	}
	if err := offer(room, setup); err != nil {
		return nil, err
	}
	if len(setup.Seats) == 0 {
		return room, fillUp(room, len(setup.Map.Starts))
	}
	if !slices.ContainsFunc(setup.Seats, func(s match.Seat) bool { return !s.Computer }) {
		return nil, errors.New("the host needs a seat")
	}
	err := fillUp(room, len(setup.Seats))
	for i, seat := range setup.Seats {
		err = errors.Join(err, room.SetSide(i, uint8(seat.Team), uint8(i)))
		if seat.Computer {
			err = errors.Join(err, room.SetComputer(i, uint8(seat.Level)))
		}
	}
	return room, err
}
