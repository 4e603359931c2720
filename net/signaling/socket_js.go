package signaling

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"syscall/js"

	"github.com/ackack-rts/ackack/net/internal/dom"
)

// maxUnread messages may wait for the reader, since a browser cannot hold the sender back.
const maxUnread = 4 * maxQueued

// maxDials is one, since a browser lets only one WebSocket to a host be connecting, and queues the rest.
const maxDials = 1

var errClosed = errors.New("the WebSocket is closed")

// socket is the browser's own WebSocket. It has one reader and one writer.
type socket struct {
	conn   js.Value
	unread chan string // closed with the socket, and then still read to its end
	close  func()
}

// openSocket fails with the context's error, or with a [failure].
func openSocket(ctx context.Context, url string) (socket, error) {
	s := socket{unread: make(chan string, maxUnread)}
	if dom.Try(func() { s.conn = js.Global().Get("WebSocket").New(url) }) != nil {
		return socket{}, failure{kind: hidden} // as when an https page asks for ws
	}
	var listeners dom.Listeners
	opened, closed := make(chan struct{}), make(chan struct{})
	s.close = sync.OnceFunc(func() {
		listeners.Remove()
		s.conn.Call("close")
		close(s.unread)
		close(closed)
	})
	listeners.Add(s.conn, "open", func(js.Value) { close(opened) })
	listeners.Add(s.conn, "close", func(js.Value) { s.close() })
	listeners.Add(s.conn, "message", func(event js.Value) {
		if text := event.Get("data").String(); len(text) <= 2*maxMessage && len(s.unread) < maxUnread {
			s.unread <- text
		} else {
			s.close()
		}
	})
	select {
	case <-opened:
		return s, nil
	case <-closed:
		return socket{}, failure{kind: hidden}
	case <-ctx.Done():
		s.close()
		return socket{}, ctx.Err()
	}
}

func (s socket) read(ctx context.Context) (m message, err error) {
	select {
	case text, open := <-s.unread:
		if !open {
			return m, errClosed
		}
		err = json.Unmarshal([]byte(text), &m)
		return m, err
	case <-ctx.Done():
		return m, ctx.Err()
	}
}

// write never waits. What is written to a closed socket is lost, and the reader learns of the end.
func (s socket) write(_ context.Context, m message) error {
	text, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return dom.Try(func() { s.conn.Call("send", string(text)) })
}
