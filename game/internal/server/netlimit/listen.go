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
)

// windowsAddressInUse is WSAEADDRINUSE.
const windowsAddressInUse = syscall.Errno(10048)

// ErrInUse marks a failure to listen because another program does.
var ErrInUse = errors.New("already in use")

// Listen opens a TCP port at "address:port", of which either part may be left
// out. Its errors are fit to show a player.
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
		return nil, explain(err, address, "port "+port)
	}
	return guard(l, limits), nil
}

// ListenUDP opens a UDP port. On Linux, what is sent to a client comes from the address that the client sent to.
func ListenUDP(address netip.AddrPort) (net.PacketConn, error) {
	conn, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(address))
	if err != nil {
		return nil, explain(err, address.String(), fmt.Sprint("UDP port ", address.Port()))
	}
	if address.Addr().IsUnspecified() {
		return answerFromAskedAddress(conn), nil
	}
	return conn, nil
}

func explain(err error, address, port string) error {
	var op *net.OpError
	switch {
	case errors.Is(err, syscall.EADDRINUSE), runtime.GOOS == "windows" && errors.Is(err, windowsAddressInUse):
		return fmt.Errorf("%s is %w, perhaps by another game: close that, or choose another port", port, ErrInUse)
	case errors.Is(err, syscall.EADDRNOTAVAIL):
		return fmt.Errorf("cannot listen on %s: this computer has no such address", address)
	case errors.As(err, &op):
		err = op.Err
	}
	return fmt.Errorf("cannot listen on %s: %w", address, err)
}

// Bound returns the address and the port that the listener has.
func (l *Listener) Bound() netip.AddrPort { return unmapped(l.Addr().(*net.TCPAddr).AddrPort()) }

// unmapped gives an IPv4 address its short form, where a socket for both families reports the long one.
func unmapped(address netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
}
