//go:build !js

package netlimit

import (
	"bytes"
	"errors"
	"io"
	"net"
	"time"
)

// Split shares a listener between two protocols, which it tells apart by the first
// byte that a client sends. Closing either half closes the listener.
func Split(l net.Listener, isFirst func(byte) bool) (first, second net.Listener) {
	closed := make(chan struct{})
	a, b := &half{l, make(chan net.Conn), closed}, &half{l, make(chan net.Conn), closed}
	go func() {
		defer close(closed)
		for {
			c, err := l.Accept()
			switch {
			case errors.Is(err, net.ErrClosed):
				return
			case err != nil:
				time.Sleep(50 * time.Millisecond) // out of file descriptors, until some are closed
			default:
				go dispatch(c, isFirst, a, b)
			}
		}
	}()
	return a, b
}

func dispatch(c net.Conn, isFirst func(byte) bool, first, to *half) {
	head := make([]byte, 1)
	_ = c.SetReadDeadline(time.Now().Add(requestTime)) // if that fails, so does the read
	if _, err := io.ReadFull(c, head); err == nil && c.SetReadDeadline(time.Time{}) == nil {
		if isFirst(head[0]) {
			to = first
		}
		select {
		case to.conns <- peeked{c, io.MultiReader(bytes.NewReader(head), c)}:
			return
		case <-to.closed:
		}
	}
	_ = c.Close() // it was never used
}

type half struct {
	net.Listener
	conns  chan net.Conn
	closed <-chan struct{}
}

func (h *half) Accept() (net.Conn, error) {
	select {
	case c := <-h.conns:
		return c, nil
	case <-h.closed:
		return nil, net.ErrClosed
	}
}

// peeked gives back what was read from a connection.
type peeked struct {
	net.Conn
	whole io.Reader
}

func (p peeked) Read(data []byte) (int, error) { return p.whole.Read(data) }
