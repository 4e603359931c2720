package signaling

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"
)

// The pause before a door is claimed again doubles from the first of these to the second.
const (
	minRest = 250 * time.Millisecond
	maxRest = 4 * time.Second
)

// Door is a hub that a server keeps for this peer, in a room. The room lasts for
// as long as it has a door. A door that loses its server claims its place again
// and again until it is closed, and its Conn lives through that.
type Door struct {
	// Conn is this peer's connection to the hub, as its host.
	*Conn
	// Room leads to this very door.
	Room Room
	Key  RoomKey

	place  place
	claim  message
	outbox <-chan message
	down   atomic.Bool
}

func newDoor(server string, key RoomKey, door DoorKey, front bool) (context.Context, *Door) {
	ctx, conn, outbox := newConn(context.Background())
	return ctx, &Door{
		Conn: conn, Room: Room{server, key.Code(), door.Name()}, Key: key, outbox: outbox,
		place: serverPlace(server, "claim"), claim: message{Type: typeClaim, Claim: &claim{key, door, front}},
	}
}

// OpenRoom returns the door to which a room's link leads, on a server as
// [ParseServer] returns it. Without a key, or if the key's code has gone to
// another room, the room is a new one. The context limits only the opening.
func OpenRoom(ctx context.Context, server string, key RoomKey) (*Door, error) {
	for tries := 3; ; key, tries = "", tries-1 {
		if key == "" {
			key = NewRoomKey()
		}
		life, d := newDoor(server, key, NewDoorKey(), true)
		s, welcome, err := d.place.open(ctx, &d.claim)
		if err == nil {
			d.Loopback = welcome.Loopback
			d.keepPass(d.place, welcome)
			go d.keep(life, s, true)
			return d, nil
		}
		if d.Close(); tries == 1 || !errors.Is(err, errCodeTaken) {
			return nil, err
		}
	}
}

// AddDoor begins to claim one more door in a key's room. The room's link leads
// to it when no door before it answers.
func AddDoor(server string, key RoomKey, door DoorKey) *Door {
	life, d := newDoor(server, key, door, false)
	go func() {
		s, ok := d.reopen(life)
		d.keep(life, s, ok)
	}()
	return d
}

// Down reports whether the server has been lost, for now.
func (d *Door) Down() bool { return d.down.Load() }

func (d *Door) keep(ctx context.Context, s socket, open bool) {
	defer close(d.events)
	for rest := minRest; ; s, open = d.reopen(ctx) {
		if open {
			// The next hub goes on counting from here, so that no new guest passes for an old one.
			d.claim.Peer, rest = max(d.claim.Peer, d.carry(ctx, d.place, s, d.outbox)), minRest
		}
		d.down.Store(true)
		select {
		case <-time.After(rest/2 + rand.N(rest/2)): // spreads a restarted server's callers out
			rest = min(2*rest, maxRest)
		case <-ctx.Done():
			return
		}
	}
}

func (d *Door) reopen(ctx context.Context) (socket, bool) {
	s, welcome, err := d.place.open(ctx, &d.claim)
	if err == nil {
		d.keepPass(d.place, welcome)
		d.down.Store(false)
	}
	return s, err == nil
}
