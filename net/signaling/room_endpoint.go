package signaling

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"
)

// The pause before an endpoint is claimed again doubles from the first of these to the second.
const (
	minBackoff = 250 * time.Millisecond
	maxBackoff = 4 * time.Second
)

// RoomEndpoint is an endpoint that a server keeps for this peer, in a room. The room lasts for
// as long as it has one. An endpoint that loses its server claims its place again
// and again until it is closed, and its Conn lives through that.
type RoomEndpoint struct {
	// Conn is this peer's connection to the endpoint, as its host.
	*Conn
	// Room leads to this very endpoint.
	Room Room
	Key  RoomKey

	target target
	claim  message
	outbox <-chan message
	down   atomic.Bool
}

func newRoomEndpoint(server string, key RoomKey, endpoint EndpointKey, front bool) (context.Context, *RoomEndpoint) {
	ctx, conn, outbox := newConn(context.Background())
	return ctx, &RoomEndpoint{
		Conn: conn, Room: Room{server, key.Code(), endpoint.Name()}, Key: key, outbox: outbox,
		target: serverTarget(server, "claim"), claim: message{Type: typeClaim, Claim: &claim{key, endpoint, front}},
	}
}

// OpenRoom returns the endpoint to which a room's link leads, on a server as
// [ParseServer] returns it. Without a key, or if the key's code has gone to
// another room, the room is a new one. The context limits only the opening.
func OpenRoom(ctx context.Context, server string, key RoomKey) (*RoomEndpoint, error) {
	for tries := 3; ; key, tries = "", tries-1 {
		if key == "" {
			key = NewRoomKey()
		}
		life, e := newRoomEndpoint(server, key, NewEndpointKey(), true)
		s, welcome, err := e.target.open(ctx, &e.claim)
		if err == nil {
			e.Loopback = welcome.Loopback
			e.keepPass(e.target, welcome)
			go e.keep(life, s, true)
			return e, nil
		}
		e.Close()
		if tries == 1 || !errors.Is(err, errCodeTaken) {
			return nil, err
		}
	}
}

// AddEndpoint begins to claim one more endpoint in a key's room. The room's link leads
// to it when no endpoint before it answers.
func AddEndpoint(server string, key RoomKey, endpoint EndpointKey) *RoomEndpoint {
	life, e := newRoomEndpoint(server, key, endpoint, false)
	go func() {
		s, ok := e.reopen(life)
		e.keep(life, s, ok)
	}()
	return e
}

// Down reports whether the server has been lost, for now.
func (e *RoomEndpoint) Down() bool { return e.down.Load() }

func (e *RoomEndpoint) keep(ctx context.Context, s socket, open bool) {
	defer close(e.events)
	for backoff := minBackoff; ; s, open = e.reopen(ctx) {
		if open {
			// The next endpoint goes on counting from here, so that no new guest passes for an old one.
			e.claim.Peer = max(e.claim.Peer, e.pump(ctx, e.target, s, e.outbox))
			backoff = minBackoff
		}
		e.down.Store(true)
		select {
		case <-time.After(backoff/2 + rand.N(backoff/2)): // spreads a restarted server's callers out
			backoff = min(2*backoff, maxBackoff)
		case <-ctx.Done():
			return
		}
	}
}

func (e *RoomEndpoint) reopen(ctx context.Context) (socket, bool) {
	s, welcome, err := e.target.open(ctx, &e.claim)
	if err == nil {
		e.keepPass(e.target, welcome)
		e.down.Store(false)
	}
	return s, err == nil
}
