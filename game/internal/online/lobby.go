package online

import (
	"crypto/sha256"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

// participant follows a lobby, for its host as for a guest.
type participant struct {
	*node
	guest  *lobby.Guest
	setup  setup.Match // the content, unpacked
	digest [sha256.Size]byte
}

func newParticipant(n *node, spectate bool) *participant {
	return &participant{node: n, guest: lobby.NewGuest(setup.Version(), n.self.Name, n.self.publicKey(), spectate)}
}

// observe brings the game and the view up to what the room has said.
func (p *participant) observe(v *View) (err error) {
	state := p.guest.State()
	if len(state.Seats) == 0 {
		return nil
	}
	if content, digest := p.guest.Content(); digest != p.digest {
		if p.setup, err = unpack(content); err != nil {
			return err
		}
		p.digest = digest
		v.Map, v.Rules = p.setup.Map, p.setup.Rules
	}
	host := state.Seats.Of(wire.Host)
	err = codec.Decode([]byte(state.Options), v.Options.walk)
	if err != nil || len(state.Seats) > len(v.Map.Starts) || host < 0 {
		return msg.Error("online.unplayable")
	}
	p.game.lobby, p.game.gate = state, state.Access
	p.game.host = state.Seats[host].Key
	own, _ := state.Holder(p.self.publicKey())
	p.self.Name = own.Name // as it was told apart from the others
	v.Phase = InLobby
	v.State, v.Chat = state, p.guest.Chat()
	v.Peer, v.Self = own.Peer, state.Seats.Of(own.Peer)
	return nil
}

// linkedTo reports whether a link to one of the lobby's people has worked lately.
func (p *participant) linkedTo(other wire.Peer) bool {
	key := p.keyOf(other)
	worked := func(l *link) bool { return l.confirmed && l.leadsTo(key) && time.Since(l.heard) < explainAfter }
	return p.links.find(worked) != nil
}

func (p *participant) keyOf(other wire.Peer) wire.Key {
	for _, v := range p.game.lobby.Attendees() {
		if v.Peer == other {
			return v.Key
		}
	}
	return wire.Key{}
}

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
