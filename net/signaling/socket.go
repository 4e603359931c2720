//go:build !js

package signaling

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"syscall"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// maxDials is how many attempts of one dial may be under way.
const maxDials = 8

// windowsRefused is WSAECONNREFUSED.
const windowsRefused = syscall.Errno(10061)

// socket is the dialling end of a WebSocket. It has one reader and one writer.
// A context that ends during a call may close it.
type socket struct{ conn *websocket.Conn }

// openSocket fails with the context's error, or with a [failure].
func openSocket(ctx context.Context, url string) (socket, error) {
	conn, response, err := websocket.Dial(ctx, url, dialOptions()) //nolint:bodyclose // the library closes it
	var lookup *net.DNSError
	var op *net.OpError
	var bad *tls.CertificateVerificationError
	switch {
	case err == nil:
		conn.SetReadLimit(2 * maxMessage)
		return socket{conn}, nil
	case errors.As(err, &lookup) && !errors.Is(err, context.Canceled):
		return socket{}, failure{unknownName, lookup.Name}
	case ctx.Err() != nil:
		return socket{}, ctx.Err()
	case errors.As(err, &op) && (errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, windowsRefused)):
		return socket{}, failure{refused, op.Err.Error()}
	case errors.As(err, &op) && op.Op == "dial":
		return socket{}, failure{unreachable, op.Err.Error()}
	case response != nil && response.StatusCode >= http.StatusBadGateway:
		return socket{}, failure{badGateway, http.StatusText(response.StatusCode)}
	case errors.As(err, &bad):
		return socket{}, failure{badCertificate, bad.Err.Error()}
	}
	return socket{}, failure{kind: wrongProtocol}
}

// dialOptions go straight to the address that the player named: through no
// proxy, which the links could not use anyway, and after no redirect.
func dialOptions() *websocket.DialOptions {
	return &websocket.DialOptions{HTTPClient: &http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

func (s socket) read(ctx context.Context) (m message, err error) {
	err = wsjson.Read(ctx, s.conn, &m)
	return m, err
}

func (s socket) write(ctx context.Context, m message) error { return wsjson.Write(ctx, s.conn, m) }

func (s socket) close() { _ = s.conn.CloseNow() } // nothing more is expected of it
