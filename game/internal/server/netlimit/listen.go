//go:build !js

package netlimit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/sim/msg"
)

// windowsAddressInUse is WSAEADDRINUSE.
const windowsAddressInUse = syscall.Errno(10048)

// The reasons why a port cannot be opened that another program has.
const (
	ErrInUse    msg.Code = "server.port_in_use"
	ErrUDPInUse msg.Code = "server.udp_port_in_use"
)

// Listen opens a TCP port at "address:port", of which either part may be left out.
func Listen(address string, limits Limits) (*Listener, error) {
	address = strings.TrimSpace(address)
	if _, err := strconv.ParseUint(address, 10, 32); err == nil {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host = strings.Trim(address, "[]")
	}
	port = cmp.Or(port, strconv.Itoa(signaling.DefaultPort))
	address = net.JoinHostPort(host, port)

	l, err := net.Listen("tcp", address)
	if err != nil {
		return nil, explain(err, ErrInUse, address, port)
	}
	return guard(l, limits), nil
}

// ListenUDP opens a UDP port. On Linux, what is sent to a client comes from the address that the client sent to.
func ListenUDP(address netip.AddrPort) (net.PacketConn, error) {
	conn, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(address))
	if err != nil {
		return nil, explain(err, ErrUDPInUse, address.String(), fmt.Sprint(address.Port()))
	}
	if address.Addr().IsUnspecified() {
		return answerFromAskedAddress(conn), nil
	}
	return conn, nil
}

func explain(err error, inUse msg.Code, address, port string) error {
	var op *net.OpError
	switch {
	case errors.Is(err, syscall.EADDRINUSE), runtime.GOOS == "windows" && errors.Is(err, windowsAddressInUse):
		return msg.Error(inUse, msg.Text("Port", port))
	case errors.Is(err, syscall.EADDRNOTAVAIL):
		return msg.Error("server.no_such_address", msg.Text("Address", address))
	case errors.As(err, &op):
		err = op.Err
	}
	return msg.Wrap(err, "server.cannot_listen", msg.Text("Address", address))
}

// Bound returns the address and the port that the listener has.
func (l *Listener) Bound() netip.AddrPort { return unmapped(l.Addr().(*net.TCPAddr).AddrPort()) }

// unmapped gives an IPv4 address its short form, where a socket for both families reports the long one.
func unmapped(address netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
}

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
