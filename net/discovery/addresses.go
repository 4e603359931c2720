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

// Addresses lists this machine's IPv4 addresses. First is the one at which a friend in the same room most likely reaches it.
func Addresses() []netip.Addr {
	all := networks(net.FlagUp | net.FlagRunning)
	slices.SortStableFunc(all, func(a, b network) int { return cmp.Compare(a.remoteness(), b.remoteness()) })
	ips := make([]netip.Addr, len(all))
	for i, n := range all {
		ips[i] = n.Addr()
	}
	return ips
}

// remoteness guesses what a network is for. No system says, and the ranges of addresses overlap, so names must tell.
func (n network) remoteness() int {
	named := func(beginnings string) bool {
		name := strings.ToLower(n.device.Name)
		return slices.ContainsFunc(strings.Fields(beginnings), func(b string) bool { return strings.HasPrefix(name, b) })
	}
	switch {
	case named("docker br- veth virbr vbox virtualbox vmnet vmware lxc lxd podman cni bridge1"):
		return 4 // containers and virtual machines, which lead to no other computer
	case n.Addr().IsLinkLocalUnicast():
		return 3 // a cable without a router
	case n.device.Flags&net.FlagPointToPoint != 0 || named("tun tap utun wg zt tailscale zerotier hamachi radmin"):
		return 2 // VPNs
	case n.Addr().As4()[0] == 172 || !n.Addr().IsPrivate():
		return 1 // few home routers hand these out
	}
	return 0
}

// MachineName returns the first part of this computer's name, in lower case.
func MachineName() string {
	name, _ := os.Hostname() // without one, the game is found by its address
	name, _, _ = strings.Cut(strings.ToLower(name), ".")
	return name
}
