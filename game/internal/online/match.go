package online

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/client/engine"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// maxIncoming is how many datagrams may wait for a tick to end.
const maxIncoming = 1024

// runningMatch is all that a session has of its match. A configuration goes in once, datagrams go
// both ways, and a [matchStatus] comes out. It is here that a link speaks for its own seat and no other.
//
// The match calls the exported methods, from its own goroutine. The session calls the rest.
type runningMatch struct {
	links    *linkSet
	match    client.Match
	config   *client.Config
	seat     order.Seat
	self     wire.Member
	routes   [wire.MaxNodes]atomic.Pointer[memberRoute]
	incoming chan wire.Datagram
	// The match closes ended; the session answers with closed.
	ended, closed chan struct{}
}

// memberRoute is the link that leads to a member. Spectator is its remote key, if that has no seat.
type memberRoute struct {
	link      wire.Peer
	spectator wire.Key
}

// matchStatus is what a session needs to know of how its match stands.
type matchStatus struct {
	left                  wire.Set // the seats whose players will not be back
	noReturn              bool     // this peer must hold no ticket
	spectators, dismissed []wire.Key
}

func startMatch(n *node, setup *setup.Match) (*runningMatch, error) {
	c, err := matchConfig(n, setup)
	if err != nil {
		return nil, err
	}
	m := &runningMatch{
		links: n.links, config: &c, seat: c.Seat, self: min(wire.Member(c.Seat), wire.FirstSpectator),
		incoming: make(chan wire.Datagram, maxIncoming), ended: make(chan struct{}), closed: make(chan struct{}),
	}
	c.Headless = n.self.Bot != 0
	m.match, err = engine.New().Play(c, client.Ports{Link: m, Record: n.self.Record})
	return m, msg.Wrap(err, "online.cannot_start")
}

// matchConfig finds this peer's seat by its key.
func matchConfig(n *node, matchSetup *setup.Match) (client.Config, error) {
	self := &n.self
	c := client.Config{Setup: *matchSetup, Key: self.key, Rejoin: self.Rejoin, InjectDesync: self.InjectDesync}
	c.Past = n.game.past
	c.Audience.Watching = n.game.access.Watching
	for _, v := range n.game.lobby.Spectators {
		c.Audience.Invited = append(c.Audience.Invited, client.Spectator{Key: v.Key, Name: v.Name})
	}
	if !n.game.inLobby() || self.Spectate {
		c.Join = cmp.Or(self.Rejoin, client.Quickest)
	}
	if self.Spectate {
		c.Seat, c.Name = view.Everyone, self.displayName()
		return c, nil
	}
	seat := slices.IndexFunc(matchSetup.Seats, func(s setup.Seat) bool { return !s.Computer && s.Key == self.publicKey() })
	if seat < 0 {
		return c, msg.Error("online.no_seat_for_key")
	}
	c.Seat, c.Bot = order.Seat(seat), self.Bot
	return c, nil
}

func (m *runningMatch) show(v *View) {
	v.Match, v.Config = m.match, m.config
	v.Self = int(m.seat)
}

func (m *runningMatch) leave() { m.match.Send(client.Leave{}) }

func (m *runningMatch) status() matchStatus {
	full := m.match.Status()
	s := matchStatus{noReturn: full.NoReturn, dismissed: full.Dismissed}
	for _, seat := range full.Left {
		s.left = s.left.With(wire.Member(seat))
	}
	for _, spectator := range full.Spectators {
		s.spectators = append(s.spectators, spectator.Key)
	}
	return s
}

func routeOver(l *link) (r memberRoute) {
	if l != nil {
		r.link = l.id
	}
	if l != nil && l.toSpectator() {
		r.spectator = l.remote.key
	}
	return r
}

// reroute notes which link leads to whom.
func (m *runningMatch) reroute() {
	for member := range wire.Member(wire.MaxNodes) {
		r := routeOver(m.links.toMember(member))
		if old := m.routes[member].Load(); old == nil || *old != r {
			m.routes[member].Store(new(r))
		}
	}
}

func (m *runningMatch) deliver(from *link, data []byte, reliable bool) {
	d := wire.Datagram{From: from.member, To: m.self, Spectator: routeOver(from).spectator, Data: data, Reliable: reliable}
	trySend(m.incoming, d) // or it is lost, and repeated
}

func (m *runningMatch) Incoming() <-chan wire.Datagram { return m.incoming }

func (m *runningMatch) Send(d wire.Datagram) {
	r := m.routes[d.To].Load()
	switch {
	case r == nil:
	case d.To >= wire.FirstSpectator && r.spectator != d.Spectator: // its number has passed to another
	case d.Reliable:
		m.links.mesh.OfferMessage(r.link, message{kind: matchKind, data: d.Data}.encode())
	default:
		m.links.mesh.SendPacket(r.link, d.Data)
	}
}

func (m *runningMatch) Close() {
	close(m.ended)
	<-m.closed
}
