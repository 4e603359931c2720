package online

import (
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

// TakeSeat moves this peer to an open seat of a saved match.
func (s *Session) TakeSeat(seat int) {
	s.request(func(p *peer) error {
		p.guest.TakeSeat(seat)
		return nil
	})
}
