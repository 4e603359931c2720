package online

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/net/wire"
)

// lobbyGuest carries a guest's packets to the host, and links it to the other guests before the start.
type lobbyGuest struct {
	*participant
	client *lobby.Client
}

func (g *lobbyGuest) flush() error {
	packets, err := g.client.Advance(g.awake())
	g.links.sendPackets(g.links.toEntry(), lobbyMark, packets...)
	return err
}

func (g *lobbyGuest) deadline() time.Duration   { return g.client.Deadline() }
func (g *lobbyGuest) progress() (float32, bool) { return g.client.Progress() }
func (g *lobbyGuest) leave() {
	g.links.sendPackets(g.links.toEntry(), lobbyMark, g.client.Goodbye()...)
}

// sweep keeps a link to each player who came earlier. The newer of two calls the older.
func (g *lobbyGuest) sweep(now time.Time) {
	if !g.game.inLobby() {
		return
	}
	g.links.hangUpAll(func(l *link) bool { return l.route.conn == nil && l.remote != nil && !g.game.knows(l.remote.key) })
	seats, self := g.game.lobby.Seats, g.guest.Self()
	own := seats.Of(self)
	for _, seat := range seats {
		if own >= 0 && seat.Present && seat.Peer != wire.Host && seat.Peer < self {
			g.keepLink(seat.Key, seat.RoundTrip+seats[own].RoundTrip, now)
		}
	}
}

func (g *lobbyGuest) keepLink(to wire.Key, roundTrip time.Duration, now time.Time) {
	calls := g.links.all(func(l *link) bool { return l.callee == to })
	if i := slices.IndexFunc(calls, func(l *link) bool { return l.working(now) }); i >= 0 {
		g.links.hangUpAll(func(l *link) bool { return l.callee == to && l != calls[i] })
		return
	}
	attempts := filter(calls, func(l *link) bool { return !l.confirmed })
	if host := g.links.toEntry(); host != nil && host.working(now) && g.links.wantsAnother(attempts, now) {
		g.links.call(route{via: host.remote.key, to: to, call: rand.Uint32()}, 2*roundTrip)
	}
}
