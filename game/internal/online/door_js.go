package online

import (
	"context"
	"errors"

	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/net/signaling"
)

// CanListen says whether this build can open a port, and so host or find games on a LAN.
const CanListen = false

// door is never opened: a page cannot listen on a port.
type door struct{}

func (*peer) openDoor() error      { return nil }
func (*door) hub() *signaling.Conn { return nil }
func (*door) addresses() []string  { return nil }
func (*door) listening() string    { return "" }
func (*door) trust([]string)       {}
func (*door) close()               {}
func (*peer) advertise()           {}

func openHostDoor(string) (*door, View, error) {
	return nil, View{}, errors.New("a browser can host only through a server")
}

func awaitCall(context.Context, *Session, Player, store.Ticket) error { return ErrGone }

// Find returns nil: a page cannot ask the network for games.
func Find(Player) Finder { return nil }
