package online

import (
	"cmp"
	"crypto/ed25519"
	"crypto/rand"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
)

// node is what the parts of a peer share. Only the session's goroutine touches it.
type node struct {
	self     identity
	game     game
	endpoint endpoint
	links    *linkSet

	born  time.Time
	clock lobby.Clock
}

// awake is how long this peer has been running, less the time that it was suspended.
func (n *node) awake() time.Duration { return n.clock.Awake(time.Since(n.born)) }

// identity is who plays at this peer.
type identity struct {
	Player
	key    ed25519.PrivateKey // nil until chosen
	ticket store.Ticket       // zero until it has a seat in a match
}

func (id *identity) displayName() string { return lobby.CleanName(cmp.Or(id.ticket.Name, id.Name)) }
func (id *identity) publicKey() wire.Key { return publicKey(id.key) }

func publicKey(key ed25519.PrivateKey) wire.Key { return wire.Key(key[ed25519.SeedSize:]) }

func newKey() ed25519.PrivateKey {
	seed := make([]byte, ed25519.SeedSize)
	_, _ = rand.Read(seed) // it never fails
	return ed25519.NewKeyFromSeed(seed)
}

// game is what this peer knows of the game that it is in, or is getting into.
type game struct {
	// address is the one that it came by. It is empty for a host on a LAN, and for one who waits to be called.
	address string
	host    wire.Key
	// access is the game's own once this peer is inside. Before, it has the secrets that the peer can prove.
	access lobby.Access
	lobby  lobby.State

	match   matchID       // before the start too, if only one will do
	past    *record.Match // a host's of a saved match, or the seat's own of this one
	started bool
	seat    wire.Member // this peer's, or wire.FirstSpectator
	members [wire.MaxMembers]member
}

// member is what is known of one seat's peer.
type member struct {
	key         wire.Key // zero for a computer
	incarnation uint32
	endpoints   []string
	page        string
}

func (g *game) inLobby() bool { return len(g.lobby.Seats) > 0 }

// seatOf returns the seat in the match that has a key, or -1.
func (g *game) seatOf(key wire.Key) int {
	return slices.IndexFunc(g.members[:], func(m member) bool { return m.key == key && key != wire.Key{} })
}

// knows reports whether a key is that of somebody in the lobby, or of a seat in the match.
func (g *game) knows(key wire.Key) bool {
	_, inLobby := g.lobby.Holder(key)
	return inLobby || g.seatOf(key) >= 0
}

func (g *game) directory() (d directory) {
	for seat, m := range g.members {
		d[seat] = m.endpoints
	}
	return d
}

// endpointMark begins the address of an endpoint in the game's room.
const endpointMark = "#"

// endpoint is this peer's signalling endpoint, at which the others call it.
//
// On a LAN that is its own HTTP port. In a room on a server no peer listens on a port. The others
// know its endpoint by a name that means nothing outside the room, so nobody can have them
// dial another server. The host hands the room's key to each member at the start.
// From then on the room lasts while any of them is left, and any can open it again.
type endpoint struct {
	loopback bool      // the game is kept to this machine
	listener *listener // on a LAN; nil in a browser, and for a spectator

	room    signaling.Room // zero on a LAN
	key     signaling.EndpointKey
	claimed *signaling.RoomEndpoint // nil until the peer has the room's key
}

func (e *endpoint) inRoom() bool { return e.room.Code != "" }

// conn is this peer's own connection to the endpoint, or nil.
func (e *endpoint) conn() *signaling.Conn {
	if e.claimed != nil {
		return e.claimed.Conn
	}
	return e.listener.conn()
}

// addresses are where the endpoint is, or will be.
func (e *endpoint) addresses() []string {
	switch {
	case !e.inRoom():
		return e.listener.addresses()
	case e.claimed != nil:
		return []string{endpointMark + e.claimed.Room.Endpoint}
	}
	return []string{endpointMark + e.key.Name()}
}

// usable returns those of another peer's addresses that this one may dial: never a host name,
// nothing outside the room, and nothing beyond this machine for a game that is kept to it.
func (e *endpoint) usable(addresses []string) []string {
	return filter(addresses, func(address string) bool {
		if e.inRoom() {
			name, ok := strings.CutPrefix(address, endpointMark)
			return ok && signaling.IsEndpointName(name)
		}
		parsed, err := netip.ParseAddrPort(address)
		ip := parsed.Addr()
		return err == nil && !ip.IsUnspecified() && !ip.IsMulticast() && (!e.loopback || ip.IsLoopback())
	})
}

// locate returns what to dial for another peer's addresses. On a LAN they are that already.
func (e *endpoint) locate(addresses []string) (full []string) {
	for _, address := range addresses {
		full = append(full, e.room.String()+address)
	}
	return full
}

// claim opens the endpoint in the room, and reports whether it has: once, and only with the room's own key.
func (e *endpoint) claim(key signaling.RoomKey) bool {
	if e.claimed != nil || key.Code() != e.room.Code {
		return false
	}
	e.claimed = signaling.AddEndpoint(e.room.Server, key, e.key)
	return true
}
