package online

import (
	"errors"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/net/lobby"
)

// room sets one up as the configuration says. A saved match's state is part of the content, so every guest is sent it.
func (c *HostConfig) room() (*lobby.Room, error) {
	setup, seats, host := c.Setup, c.seats, c.hostSeat
	switch {
	case c.Saved != nil:
		setup, seats, host = c.Saved.Setup, lobbySeats(c.Saved.Setup.Seats), int(c.Saved.Seat)
	case seats == nil:
		seats, host = lobbySeats(setup.Seats), slices.IndexFunc(setup.Seats, func(s match.Seat) bool { return !s.Computer })
		for i := range seats {
			seats[i].Colour = uint8(i)
		}
	}
	if err := setup.Validate(); err != nil {
		return nil, err
	}
	room := lobby.NewRoom(match.Version())
	err := errors.Join(offer(room, setup), room.SetOptions(optionsOf(setup).encode()), room.SetGate(c.gate()))
	if err == nil && len(seats) > 0 {
		err = room.Arrange(seats, host, c.Saved != nil)
	}
	return room, err
}

func (c *HostConfig) gate() lobby.Gate {
	if c.returning.from != (matchID{}) {
		return c.returning.gate
	}
	return withPassword(lobby.Gate{NoSpectators: c.NoSpectators}, c.Password)
}
