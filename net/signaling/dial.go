package signaling

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"runtime"
	"strconv"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/ackack-rts/ackack/net/wire"
)

const dialTimeout = 8 * time.Second

// ErrNoGame marks a failure to connect because nothing listens at the address.
var ErrNoGame = errors.New("no game")

// Dial connects to the hub at an address that [ParseAddress] accepts. Its errors
// are fit to show a player. The context limits the connection's whole life.
func Dial(ctx context.Context, address string) (*Conn, error) {
	address, err := ParseAddress(address)
	if err != nil {
		return nil, err
	}
	dialing, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	url := fmt.Sprintf("ws://%s%s?version=%d", address, Path, wire.Version)
	socket, response, err := websocket.Dial(dialing, url, dialOptions()) //nolint:bodyclose // the library closes it
	if err != nil {
		return nil, explain(address, response, err)
	}
	socket.SetReadLimit(2 * maxMessage)

	var first message
	if err = wsjson.Read(dialing, socket, &first); err == nil && first.Type == typeWelcome && first.Peer != wire.Host {
		return connect(ctx, socket, first), nil
	}
	_ = socket.CloseNow() // it has failed already
	if first.Type == typeRefusal {
		// Quoting keeps a stranger's text from steering a terminal.
		quoted := strconv.Quote(first.Text)
		return nil, errors.New(quoted[1 : len(quoted)-1])
	}
	return nil, notAGame(address)
}

func notAGame(address string) error {
	return fmt.Errorf("something answers at %s, but it is not an AckAck game", address)
}

func explain(address string, response *http.Response, err error) error {
	var lookup *net.DNSError
	var op *net.OpError
	switch {
	case errors.Is(err, context.Canceled):
		return context.Canceled
	case errors.As(err, &lookup):
		return fmt.Errorf("no computer is known by the name %q", lookup.Name)
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("no answer from %s: check the address, and the host's firewall", address)
	case runtime.GOOS == "js":
		// A browser does not tell a page why.
		return fmt.Errorf("cannot reach a game at %s: its lobby must be open, and this page must come from there", address)
	case response == nil && errors.As(err, &op) && op.Op == "dial":
		return fmt.Errorf("%w at %s (%w): check the address, and that the host's lobby is open", ErrNoGame, address, op.Err)
	default:
		return notAGame(address)
	}
}

func connect(ctx context.Context, socket *websocket.Conn, welcome message) *Conn {
	ctx, cancel := context.WithCancel(ctx)
	outbox := make(chan message, maxQueued)
	c := &Conn{Self: welcome.Peer, Loopback: welcome.Loopback, events: make(chan Event, maxQueued), close: cancel}
	c.send = func(m message) {
		select {
		case outbox <- m:
		default:
			cancel() // the hub has stopped reading
		}
	}
	go func() {
		defer cancel()
		for err := error(nil); err == nil; {
			select {
			case m := <-outbox:
				err = wsjson.Write(ctx, socket, m)
			case <-ctx.Done():
				return
			}
		}
	}()
	go func() {
		c.listen(ctx, socket)
		close(c.events)
		cancel()
		_ = socket.CloseNow() // nothing more is expected of it
	}()
	return c
}

func (c *Conn) listen(ctx context.Context, socket *websocket.Conn) {
	for {
		var m message
		waiting, cancel := context.WithTimeout(ctx, patience)
		err := wsjson.Read(waiting, socket, &m)
		cancel()
		if err != nil {
			return
		}
		if event, ok := m.event(); ok {
			select {
			case c.events <- event:
			case <-ctx.Done():
				return
			}
		}
	}
}
