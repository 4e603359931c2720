//go:build !js

package online

import (
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/wire"
)

// CanHost says whether this build can open a lobby.
const CanHost = true

// Host opens a lobby, and serves its signalling and the browser build over HTTP.
func Host(c HostConfig) (*Session, error) {
	room, err := c.room()
	if err != nil {
		return nil, err
	}
	door, err := newDoor(c.Listen)
	if err != nil {
		return nil, err
	}
	view := View{Hosting: true, Addresses: door.addresses()}
	if err := door.site.Available(); err != nil {
		view.NoBrowser = err.Error()
	}
	s, ctx := newSession(view)
	p := newPeer(s, door.own, c.Player)
	p.view, p.door, p.room, p.key = view, door, room, newKey()
	p.guest = lobby.NewGuest(match.Version(), wire.Host, c.Name, p.publicKey())
	if c.Saved != nil {
		p.past = c.Saved.Past
	}
	go func() {
		defer close(s.done)
		if err := p.run(ctx); err != nil {
			s.fail(err)
		}
	}()
	return s, nil
}
