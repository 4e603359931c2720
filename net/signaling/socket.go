package signaling

import (
	"context"
	"errors"
	"net"
	"net/http"
	"runtime"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// socket is the dialling end of a WebSocket. It has one reader and one writer.
// A context that ends during a call may close it.
type socket struct{ conn *websocket.Conn }

// openSocket fails with the context's error, or with a [failure].
func openSocket(ctx context.Context, url string) (socket, error) {
	conn, response, err := websocket.Dial(ctx, url, dialOptions()) //nolint:bodyclose // the library closes it
	var lookup *net.DNSError
	var op *net.OpError
	switch {
	case err == nil:
		conn.SetReadLimit(2 * maxMessage)
		return socket{conn}, nil
	case errors.As(err, &lookup) && !errors.Is(err, context.Canceled):
		return socket{}, failure{unknownName, lookup.Name}
	case ctx.Err() != nil:
		return socket{}, ctx.Err()
	case runtime.GOOS == "js":
		return socket{}, failure{kind: untold}
	case errors.As(err, &op) && op.Op == "dial":
		return socket{}, failure{nobodyThere, op.Err.Error()}
	case response != nil && response.StatusCode >= http.StatusBadGateway:
		return socket{}, failure{nobodyThere, "its proxy says " + http.StatusText(response.StatusCode)}
	}
	return socket{}, strangeAnswer(err)
}

func (s socket) read(ctx context.Context) (m message, err error) {
	err = wsjson.Read(ctx, s.conn, &m)
	return m, err
}

func (s socket) write(ctx context.Context, m message) error { return wsjson.Write(ctx, s.conn, m) }

func (s socket) close() { _ = s.conn.CloseNow() } // nothing more is expected of it
