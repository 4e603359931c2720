//go:build !js

package discovery

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/net/ipv4"
)

// groupSocket is a socket in the group of multicast DNS, on a port that it shares with other programs.
type groupSocket struct {
	socket   *net.UDPConn
	networks []network
}

// stayInGroup runs use with a member of the group on all networks, until the context ends. A socket's groups
// die with their interfaces, so any change closes it, ends the context of that call, and starts another.
func stayInGroup(ctx context.Context, use func(context.Context, groupSocket)) {
	var m groupSocket
	leave := func() {}
	repeat(ctx, func() {
		now := networks(multicasting)
		same := func(a, b network) bool { return a.Prefix == b.Prefix && a.device.Index == b.device.Index }
		if m.socket != nil && slices.EqualFunc(now, m.networks, same) {
			return
		}
		leave()
		m = join(now)
		leave = m.start(ctx, use)
	})
	leave()
}

// join joins the group wherever it can. If that is nowhere, there is no socket.
func join(on []network) groupSocket {
	m := groupSocket{networks: on}
	for _, n := range on {
		if m.socket == nil {
			m.socket, _ = net.ListenMulticastUDP("udp4", n.device, group())
		} else {
			_ = ipv4.NewPacketConn(m.socket).JoinGroup(n.device, group())
		}
	}
	return m
}

func (m groupSocket) start(ctx context.Context, use func(context.Context, groupSocket)) (stop func()) {
	if m.socket == nil {
		return func() {}
	}
	options := ipv4.NewPacketConn(m.socket)
	_, _ = options.SetMulticastLoopback(true), options.SetMulticastTTL(255) // only other programs need these
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		use(ctx, m)
	}()
	return func() {
		cancel()
		_ = m.socket.Close() // it has nothing unsent
		<-done
	}
}

// repeat calls do at once, and then in every queryEvery until the context ends.
func repeat(ctx context.Context, do func()) {
	for tick := time.Tick(queryEvery); ctx.Err() == nil; {
		do()
		select {
		case <-tick:
		case <-ctx.Done():
		}
	}
}

// multicast sends to the group on one interface. A failure is one more lost packet.
func multicast(socket *net.UDPConn, device *net.Interface, packet []byte) {
	if ipv4.NewPacketConn(socket).SetMulticastInterface(device) == nil {
		_, _ = socket.WriteToUDP(packet, group())
	}
}

// receive hands over a socket's packets until it is closed.
func receive(socket *net.UDPConn, take func([]byte, netip.AddrPort)) {
	buffer := make([]byte, maxPacket)
	for {
		n, from, err := socket.ReadFromUDPAddrPort(buffer)
		switch {
		case err == nil:
			take(buffer[:n], netip.AddrPortFrom(from.Addr().Unmap(), from.Port()))
		case errors.Is(err, net.ErrClosed):
			return
		default:
			time.Sleep(10 * time.Millisecond) // Windows reports oversized and undeliverable packets here
		}
	}
}
