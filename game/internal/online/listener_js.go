package online

import (
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

// CanListen says whether this build can open a port, and so host or find games on a LAN.
const CanListen = false

// listener is always nil: a page cannot listen on a port.
type listener struct{}

func (*listener) conn() *signaling.Conn                    { return nil }
func (*listener) addresses() []string                      { return nil }
func (*listener) address() string                          { return "" }
func (*listener) trust([]string)                           {}
func (*listener) advertise(*game, *grid.Map, []setup.Seat) {}
func (*listener) close()                                   {}
func (joiner) awaitCall(store.Ticket) error                { return ErrGone }
func listenAsGuest(*node) error                            { return nil }

func listenAsHost(string) (*listener, View, error) {
	return nil, View{}, msg.Error("online.browser_needs_server")
}

// Find returns nil: a page cannot ask the network for games.
func Find(Player) Finder { return nil }
