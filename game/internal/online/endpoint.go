package online

import (
	"net/netip"
	"strings"

	"github.com/ackack-rts/ackack/net/signaling"
)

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
