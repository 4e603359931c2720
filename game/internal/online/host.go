package online

import (
	"context"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
)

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
		p := newPeer(s, door.hub(), c.Player)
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
		p := newPeer(s, door.Conn, c.Player)
		p.arriveAt(signaling.Room{Server: server, Code: door.Room.Code}.String())
		p.venue.door, p.view.Hosting, p.view.Claim = door, true, door.Key
		return p.host(ctx, c, room)
	})
	return s, nil
}

// host is run for the peer that keeps the lobby.
func (p *peer) host(ctx context.Context, c HostConfig, room *lobby.Room) error {
	p.room, p.key = room, newKey()
	p.guest = lobby.NewGuest(match.Version(), wire.Host, c.Name, p.publicKey(), false)
	if c.Saved != nil {
		p.past = c.Saved.Past
	}
	return p.run(ctx)
}

// conduct is a session's goroutine.
func (s *Session) conduct(life func() error) {
	defer close(s.done)
	if err := life(); err != nil {
		s.fail(err)
	}
}
