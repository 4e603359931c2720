//go:build !js

// Package discovery lists the games on the local networks, by DNS-SD over
// multicast DNS, as the service _ackack._tcp.
//
// A [Beacon] answers for one game, and a [Browser] asks once a second. Both use
// every IPv4 interface that can multicast, and follow them as they come and go.
// A question is answered only from a network that the machine is on, and with the
// game's address on that network. So a container bridge or a VPN never puts an
// unreachable address in a list.
//
// Whatever a Browser lists is a stranger's word: its text may hold anything.
package discovery

import (
	"net"
	"net/netip"
)

// Game is what is said of a game.
type Game struct {
	// ID is the same from all who answer for one game.
	ID                 string
	Name, Map, Version string
	// Machine is the name of the computer that answers.
	Machine string
	// Players is how many of the Seats are taken.
	Players, Seats uint8
	Running        bool
	// Locked says that it has a password.
	Locked, NoSpectators bool
	// Address is where to join it. A beacon needs only the port, and an IP that
	// is not the unspecified one keeps it to that network.
	Address netip.AddrPort
}

const (
	mdnsPort  = 5353
	maxPacket = 9000 // bytes, as in RFC 6762
)

func group() *net.UDPAddr { return &net.UDPAddr{IP: net.IPv4(224, 0, 0, 251), Port: mdnsPort} }

// network is one of this machine's addresses, with the network around it.
type network struct {
	netip.Prefix
	device *net.Interface
}

// multicasting are the flags of an interface on which to ask and to answer.
const multicasting = net.FlagUp | net.FlagRunning | net.FlagMulticast

// networks lists those of the interfaces that have some flags, except for loopback.
func networks(needed net.Flags) (list []network) {
	devices, _ := net.Interfaces() // without any, nothing is found
	for _, device := range devices {
		if device.Flags&needed != needed || device.Flags&net.FlagLoopback != 0 {
			continue
		}
		addresses, _ := device.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil && prefix.Addr().Is4() {
				list = append(list, network{prefix, &device})
			}
		}
	}
	return list
}
