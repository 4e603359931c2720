//go:build !js

package discovery

import (
	"cmp"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
)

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
