//go:build !js

package online

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/ackack-rts/ackack/assets/web"
	"github.com/ackack-rts/ackack/net/signaling"
)

// CanHost says whether this build can open a lobby.
const CanHost = true

// Host opens a lobby, and serves its signalling and the browser build over HTTP.
func Host(c HostConfig) (*Session, error) {
	room, err := c.room()
	if err != nil {
		return nil, err
	}
	listener, err := listen(c.Listen)
	if err != nil {
		return nil, err
	}
	bound := listener.Addr().(*net.TCPAddr).AddrPort()
	hub, own := signaling.NewHub(bound.Addr().IsLoopback())
	site := web.NewSite()

	routes := http.NewServeMux()
	routes.Handle("GET "+signaling.Path, hub)
	routes.Handle("GET /", site)
	server := &http.Server{
		Handler: routes, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: log.New(io.Discard, "", 0),
	}
	go server.Serve(listener) //nolint:errcheck // it returns only once closed

	view := View{Hosting: true, Addresses: addresses(bound)}
	if err := site.Available(); err != nil {
		view.NoBrowser = err.Error()
	}
	s, ctx := newSession(view)
	p := newPeer(s, own, c.Player)
	p.room = room
	if c.Saved != nil {
		p.past = c.Saved.Past
	}
	p.stopServing = func() {
		// Serve may not have begun, and so not know the listener yet.
		_, _ = server.Close(), listener.Close()
		site.Close()
	}
	go func() {
		defer close(s.done)
		p.run(ctx)
	}()
	return s, nil
}

// windowsAddressInUse is WSAEADDRINUSE.
const windowsAddressInUse = syscall.Errno(10048)

func listen(address string) (net.Listener, error) {
	address = strings.TrimSpace(address)
	if _, err := strconv.ParseUint(address, 10, 32); err == nil {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host = strings.Trim(address, "[]")
	}
	port = cmp.Or(port, strconv.Itoa(DefaultPort))
	address = net.JoinHostPort(host, port)

	listener, err := net.Listen("tcp", address)
	var op *net.OpError
	switch {
	case err == nil:
		return listener, nil
	case errors.Is(err, syscall.EADDRINUSE), runtime.GOOS == "windows" && errors.Is(err, windowsAddressInUse):
		return nil, fmt.Errorf("port %s is already in use, perhaps by another game: close that, or choose another port", port)
	case errors.Is(err, syscall.EADDRNOTAVAIL):
		return nil, fmt.Errorf("cannot listen on %s: this computer has no such address", address)
	case errors.As(err, &op):
		err = op.Err
	}
	return nil, fmt.Errorf("cannot listen on %s: %w", address, err)
}

// addresses lists where a listener can be reached, the likeliest first.
func addresses(bound netip.AddrPort) []string {
	ips := []netip.Addr{bound.Addr().Unmap()}
	if ips[0].IsUnspecified() {
		if ips = lanAddresses(); len(ips) == 0 {
			ips = []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}
		}
	}
	list := make([]string, len(ips))
	for i, ip := range ips {
		list[i] = netip.AddrPortFrom(ip, bound.Port()).String()
	}
	return list
}

func lanAddresses() []netip.Addr {
	var ips []netip.Addr
	interfaces, _ := net.Interfaces() // without any, loopback is shown
	for _, in := range interfaces {
		if in.Flags&net.FlagRunning == 0 {
			continue
		}
		addrs, _ := in.Addrs()
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil && prefix.Addr().Is4() && !prefix.Addr().IsLoopback() {
				ips = append(ips, prefix.Addr())
			}
		}
	}
	// Home routers hand out 192.168 and 10; 172.16 is mostly containers' bridges.
	rank := func(ip netip.Addr) int { return slices.Index([]byte{10, 192}, ip.As4()[0]) }
	slices.SortStableFunc(ips, func(a, b netip.Addr) int { return rank(b) - rank(a) })
	return ips
}
