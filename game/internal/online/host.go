package online

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

// DefaultPort is where a host listens unless told otherwise.
const DefaultPort = signaling.DefaultPort

// HostConfig describes a lobby to open.
type HostConfig struct {
	Player
	// Setup is what will be played. The first of its Seats that is no computer's is
	// the host's, and the other people's are open. The map's further starts are
	// closed. Without Seats, all are open.
	Setup setup.Match
	// Saved, if not nil, is played instead: what [record.Match.Resume] returned.
	// The host takes its Seat, which must not be a computer's, and the other people's are open.
	Saved *client.Config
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
	l, view, err := listenAsHost(c.Listen)
	if err != nil {
		return nil, err
	}
	return newSession(view, func(ctx context.Context, s *Session) error {
		p := newPeer(s, l.conn().Loopback, c.Player)
		p.view = view
		p.endpoint.listener = l
		return c.run(ctx, p, room)
	}), nil
}

func hostThroughServer(c HostConfig, room *lobby.Room) (*Session, error) {
	if err := rtc.Available(); err != nil {
		return nil, err
	}
	server, err := signaling.ParseServer(c.Server)
	if err != nil {
		return nil, err
	}
	return newSession(View{Hosting: true}, func(ctx context.Context, s *Session) error {
		claimed, err := signaling.OpenRoom(ctx, server, c.Claim)
		if err != nil {
			return err
		}
		p := newPeer(s, claimed.Loopback, c.Player)
		p.setAddress(claimed.Room.String())
		p.endpoint.claimed = claimed
		p.view.Hosting, p.view.Claim = true, claimed.Key
		return c.run(ctx, p, room)
	}), nil
}

// run has a peer keep the room.
func (c *HostConfig) run(ctx context.Context, p *peer, room *lobby.Room) error {
	p.self.key = newKey()
	p.lobby = newParticipant(p.node, false)
	p.host = &lobbyHost{
		participant: p.lobby, auth: &p.auth,
		room: lobby.NewServer(room, p.lobby.guest), suspects: map[wire.Key]time.Time{},
	}
	p.role = p.host
	if c.Saved != nil {
		p.game.past = c.Saved.Past
	}
	return p.run(ctx, p.endpoint.conn(), 0)
}

// room sets one up as the configuration says. A saved match's state is part of the content, so all are sent it.
func (c *HostConfig) room() (*lobby.Room, error) {
	matchSetup, seats, host := c.Setup, c.seats, c.hostSeat
	switch {
	case c.Saved != nil:
		matchSetup = c.Saved.Setup
		seats, host = lobby.Reopen(matchSetup.Seats), int(c.Saved.Seat)
	case seats == nil:
		seats = lobby.Reopen(matchSetup.Seats)
		host = slices.IndexFunc(matchSetup.Seats, func(s setup.Seat) bool { return !s.Computer })
		for i := range seats {
			seats[i].Colour = uint8(i)
		}
	}
	if err := matchSetup.Validate(); err != nil {
		return nil, err
	}
	room := lobby.NewRoom(setup.Version())
	options := optionsOf(matchSetup).encode()
	err := errors.Join(offer(room, matchSetup), room.SetOptions(options), room.SetAccess(c.access()))
	if err == nil && len(seats) > 0 {
		err = room.Arrange(seats, host, c.Saved != nil)
	}
	return room, err
}

func (c *HostConfig) access() lobby.Access {
	if c.previous.match != (matchID{}) {
		return c.previous.access
	}
	return withPassword(lobby.Access{Watching: c.Watching}, c.Password)
}

// A lobby's content is the set-up without its seats. It carries the
// compiled rules and map, so a guest needs no copy of a host's own files.

// offer makes setup the room's content.
func offer(room *lobby.Room, setup setup.Match) error {
	setup.Seats = nil
	if err := setup.Validate(); err != nil {
		return err
	}
	return room.SetContent(codec.Encode(nil, setup.Walk), len(setup.Map.Starts))
}

// decodeSetup reads and checks what another peer has sent.
func decodeSetup(content []byte) (setup.Match, error) {
	var s setup.Match
	err := codec.Decode(content, s.Walk)
	if err == nil {
		err = s.Validate()
	}
	if err != nil {
		return setup.Match{}, msg.Wrap(err, "online.bad_content")
	}
	return s, nil
}

// Options are what the host chooses beside the map and the seats. They are no part
// of the content, so a change to them does not send the map again.
type Options struct {
	sim.Options
	// UnitLimit is per seat.
	UnitLimit int32
}

func optionsOf(setup setup.Match) Options {
	return Options{setup.Options, cmp.Or(setup.UnitLimit, sim.DefaultUnitLimit)}
}

func (o *Options) walk(w *codec.Walker) {
	o.Walk(w)
	codec.Int(w, "unit_limit", &o.UnitLimit)
}

func (o Options) encode() string { return string(codec.Encode(nil, o.walk)) }
