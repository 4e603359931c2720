package netlimit

import (
	"net/netip"
	"testing"
)

// The end-to-end tests try the socket, on a machine with several addresses.
func TestAClientIsRememberedThroughACrowdOfBoundedSize(t *testing.T) {
	m := &multihomed{recent: map[netip.AddrPort]netip.Addr{}}
	player, asked := netip.MustParseAddrPort("192.0.2.7:5000"), netip.MustParseAddr("198.51.100.2")
	stranger := netip.MustParseAddr("10.0.0.0")
	for range 5 {
		m.remember(player, asked)
		for range maxClients - 1 {
			stranger = stranger.Next()
			m.remember(netip.AddrPortFrom(stranger, 1), asked.Prev())
		}
		if got := m.askedBy(player); got != asked {
			t.Errorf("the player is answered from %v", got)
		}
	}
	if n := len(m.recent) + len(m.older); n > 2*maxClients {
		t.Errorf("%d clients are remembered", n)
	}
}
