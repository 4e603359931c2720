//go:build !js

package netlimit

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"runtime"
	"strconv"
	"strings"
	"syscall"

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
