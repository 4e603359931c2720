package online

import (
	"crypto/sha256"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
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
		if p.setup, err = decodeSetup(content); err != nil {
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
	p.game.lobby, p.game.access = state, state.Access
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

const (
	// hintAfter is how long a host waits for a first guest before it is told about firewalls.
	hintAfter = 30 * time.Second
	// goneAfter is how long a guest keeps its seat if its link falls silent just as a connection of its is closed.
	goneAfter = 4 * time.Second
)

// lobbyHost keeps the lobby's room: it lets guests in, carries their packets, and notices when they have gone.
type lobbyHost struct {
	*participant
	auth *authenticator
	room *lobby.Server
	// suspects are the guests who have shown a sign of having gone, and when.
	suspects map[wire.Key]time.Time
	// Somebody has reached the endpoint; somebody has found no route since the last hello.
	reached, blocked bool
}

func (h *lobbyHost) flush() error {
	h.send(h.room.Advance(h.awake()))
	return nil
}

func (h *lobbyHost) deadline() time.Duration   { return h.room.Deadline() }
func (h *lobbyHost) progress() (float32, bool) { return 0, false }
func (h *lobbyHost) leave()                    { h.send(h.room.Goodbye()) }

func (h *lobbyHost) send(packets []lobby.Packet) {
	for _, packet := range packets {
		if packet.Data != nil {
			h.links.sendPackets(h.links.toAdmitted(packet.To), lobbyMark, packet.Data)
		} else {
			h.links.hangUpAll(func(l *link) bool { return l.admitted && l.leadsTo(packet.To) })
		}
	}
}

func (h *lobbyHost) receive(l *link, data []byte) {
	if err := h.room.Deliver(h.awake(), l.remote.key, data); err != nil {
		h.reportRefusal(l.remote.name, err)
	}
}

// admit lets one who has said hello speak to the room, or turns it away.
func (h *lobbyHost) admit(l *link) {
	h.blocked = false
	var err error
	if !h.game.knows(l.remote.key) {
		err = h.auth.checkHello(l)
	}
	l.admitted = err == nil
	if err != nil {
		h.links.refuse(l, err)
		h.reportRefusal(l.remote.name, err)
	}
}

// reportRefusal tells the host's player, in the chat.
func (h *lobbyHost) reportRefusal(name string, reason error) {
	switch {
	case h.game.started:
	case errors.Is(reason, lobby.ErrNoPassword): // the caller is about to be asked for one
	case errors.Is(reason, lobby.ErrKicked):
		h.room.Notify(wire.Host, msg.New("online.turned_away_kicked", msg.Text("Name", name)))
	default:
		h.room.Notify(wire.Host, msg.Of(msg.Wrap(reason, "online.turned_away", msg.Text("Name", name))))
	}
}

// suspect notes that a guest's link or its signalling connection was closed. That alone means
// little: a proxy may have restarted. A program that has ended also falls silent at that moment.
func (h *lobbyHost) suspect(l *link) {
	if now := time.Now(); l.admitted && l.fresh(now) {
		h.suspects[l.remote.key] = now
	}
}

// sweep frees the seats of those who have gone, and closes the links that lead to nobody in the lobby.
func (h *lobbyHost) sweep(now time.Time) {
	for key, at := range h.suspects {
		if l := h.links.toAdmitted(key); l != nil && l.heard.Sub(at) > silentAfter {
			delete(h.suspects, key)
		} else if now.Sub(at) > goneAfter {
			delete(h.suspects, key)
			h.room.Drop(key)
		}
	}
	h.links.hangUpAll(func(l *link) bool { return l.admitted && !h.game.knows(l.remote.key) && l.timedOut(now) })
}

func (h *lobbyHost) firewallHint() msg.Message {
	switch {
	case h.endpoint.inRoom() || h.endpoint.loopback:
	case h.blocked:
		return msg.New("online.firewall_blocks_udp")
	case !h.reached && !h.game.lobby.Full() && h.awake() > hintAfter:
		address := h.endpoint.listener.address()
		return msg.New("online.firewall_advice", msg.Text("Port", address[strings.LastIndexByte(address, ':')+1:]))
	}
	return msg.Message{}
}

func (h *lobbyHost) setAccess(a lobby.Access) error {
	err := h.room.SetAccess(a)
	h.game.access = h.room.State().Access
	return err
}

func (h *lobbyHost) kick(guest wire.Peer) error {
	if err := h.room.Kick(guest); err != nil {
		return err
	}
	access := withNewToken(h.game.access)
	if l := h.links.toAdmitted(h.keyOf(guest)); l != nil {
		access = access.Banning(l.origin)
	}
	return h.setAccess(access)
}
