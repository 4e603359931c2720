package online

import (
	"context"
	"errors"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
)

// DefaultPort is where a host listens unless told otherwise.
const DefaultPort = signaling.DefaultPort

// HostConfig describes a lobby to open.
type HostConfig struct {
	Player
	// Setup is what will be played. The first of its Seats that is no computer's is
	// the host's, and the other people's are open. The map's further starts are
	// closed. Without Seats, all are open.
	Setup match.Setup
	// Saved, if not nil, is played instead: what [match.Recording.Resume] returned.
	// The host takes its Seat, which must not be a computer's, and the other people's are open.
	Saved *match.Config
	// Through has the lobby be a room on the player's Server, and not on the LAN.
	Through bool
	// Claim, unless empty, is an earlier View's.
	Claim signaling.RoomKey
	// Watching is the terms for spectators.
	Watching lobby.Watching

	// seats, for a rematch, take the place of the Setup's.
	seats    lobby.Seats
	hostSeat int
}

// Host opens a lobby. On a LAN it serves the signalling and the browser build over
// HTTP. Through a server it begins to ask for a room, and a failure shows in the View.
func Host(c HostConfig) (*Session, error) {
	room, err := c.room()
	if err != nil {
		return nil, err
	}
	if c.Through {
		return hostThroughServer(c, room)
	}
	door, view, err := openHostDoor(c.Listen)
	if err != nil {
		return nil, err
	}
	s, ctx := newSession(view)
	go s.conduct(func() error {
		p := newPeer(s, door.hub().Loopback, c.Player)
		p.view, p.door = view, door
		return p.host(ctx, c, room)
	})
	return s, nil
}

func hostThroughServer(c HostConfig, room *lobby.Room) (*Session, error) {
	if err := rtc.Available(); err != nil {
		return nil, err
	}
	server, err := signaling.ParseServer(c.Server)
	if err != nil {
		return nil, err
	}
	s, ctx := newSession(View{Hosting: true})
	go s.conduct(func() error {
		door, err := signaling.OpenRoom(ctx, server, c.Claim)
		if err != nil {
			return err
		}
		p := newPeer(s, door.Loopback, c.Player)
		p.arriveAt(signaling.Room{Server: server, Code: door.Room.Code}.String())
		p.venue.door, p.view.Hosting, p.view.Claim = door, true, door.Key
		return p.host(ctx, c, room)
	})
	return s, nil
}

// host is run for the peer that keeps the lobby.
func (p *peer) host(ctx context.Context, c HostConfig, room *lobby.Room) error {
	p.key = newKey()
	p.guest = lobby.NewGuest(match.Version(), c.Name, p.publicKey(), false)
	p.room = lobby.NewServer(room, p.guest)
	if c.Saved != nil {
		p.past = c.Saved.Past
	}
	return p.run(ctx, p.ownHub(), 0)
}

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
	return withPassword(lobby.Gate{Watching: c.Watching}, c.Password)
}
