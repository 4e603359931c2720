//go:build !js

package discovery

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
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

// Addresses lists this machine's IPv4 addresses. First is where a friend on the LAN most likely reaches it.
func Addresses() []netip.Addr { return ranked(networks(net.FlagUp|net.FlagRunning), routedAddress()) }

// ranked orders the networks' addresses, of which one may be the default route's.
func ranked(all []network, routed netip.Addr) []netip.Addr {
	slices.SortStableFunc(all, func(a, b network) int { return cmp.Compare(a.rank(routed), b.rank(routed)) })
	ips := make([]netip.Addr, len(all))
	for i, n := range all {
		ips[i] = n.Addr()
	}
	return ips
}

// routedAddress returns the address from which the default route sends, if there is one.
// Connecting a UDP socket only looks the route up: nothing is sent, and nobody has that address.
func routedAddress() netip.Addr {
	socket, err := net.DialUDP("udp4", nil, &net.UDPAddr{IP: net.IPv4(203, 0, 113, 1), Port: 9})
	if err != nil {
		return netip.Addr{}
	}
	defer socket.Close()
	return socket.LocalAddr().(*net.UDPAddr).AddrPort().Addr().Unmap()
}

// rank guesses what a network is for. No system says, and address ranges overlap, so routes and names must tell.
func (n network) rank(routed netip.Addr) int {
	name := strings.ToLower(n.device.Name)
	named := func(beginnings string) bool {
		return slices.ContainsFunc(strings.Fields(beginnings), func(b string) bool { return strings.HasPrefix(name, b) })
	}
	tunnel := n.device.Flags&net.FlagPointToPoint != 0 || len(n.device.HardwareAddr) == 0
	switch {
	case tunnel, strings.Contains(name, "vpn"), named("tun tap utun wg zt tailscale zerotier hamachi radmin"):
		return 3 // VPNs, which often take the default route
	case n.Addr().IsLinkLocalUnicast():
		return 4 // a cable without a router
	case n.Addr() == routed:
		return 0
	case named("docker br- veth virbr vbox virtualbox vmnet vmware lxc lxd podman cni bridge1"):
		return 5 // containers and virtual machines, which lead to no other computer
	case n.Addr().As4()[0] == 172 || !n.Addr().IsPrivate():
		return 2 // few home routers hand these out
	}
	return 1
}

// MachineName returns the first part of this computer's name, in lower case.
func MachineName() string {
	name, _ := os.Hostname() // without one, the game is found by its address
	name, _, _ = strings.Cut(strings.ToLower(name), ".")
	return name
}
