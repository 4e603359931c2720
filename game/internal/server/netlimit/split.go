//go:build !js

package netlimit

import (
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
				go sort(c, isFirst, a, b)
			}
		}
	}()
	return a, b
}

func sort(c net.Conn, isFirst func(byte) bool, first, to *half) {
	p := &peeked{Conn: c, head: make([]byte, 1)}
	_ = c.SetReadDeadline(time.Now().Add(requestTime)) // if that fails, so does the read
	if _, err := io.ReadFull(c, p.head); err == nil && c.SetReadDeadline(time.Time{}) == nil {
		if isFirst(p.head[0]) {
			to = first
		}
		select {
		case to.conns <- p:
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
	head []byte
}

func (p *peeked) Read(data []byte) (int, error) {
	if len(p.head) == 0 {
		return p.Conn.Read(data)
	}
	n := copy(data, p.head)
	p.head = p.head[n:]
	return n, nil
}
