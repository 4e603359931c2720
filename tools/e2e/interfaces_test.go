//go:build e2e && linux

package e2e

import (
	"fmt"
	"net"
	"net/netip"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/pion/stun/v4"

	"github.com/ackack-rts/ackack/net/signaling"
)

// firewall lets in what ufw and firewalld do by default, but for the rule that is filled in.
const firewall = `table inet desktop {
	chain input {
		type filter hook input priority 0; policy drop;
		iifname "lo" accept
		ct state established,related accept
		ct state invalid drop
		meta l4proto { icmp, icmpv6 } accept
		%s
	}
}
`

func TestAGuestBehindAFirewallFindsAndJoinsAGame(t *testing.T) {
	t.Parallel()
	for name, rule := range map[string]string{
		"as ufw has it":          "ip daddr 224.0.0.251 udp dport 5353 accept",
		"with no multicast back": "ip daddr != 224.0.0.0/4 udp dport 1025-65535 accept",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			lan := machines(t, 2)
			lan[1].tool(fmt.Sprintf(firewall, rule), "nft", "-f", "-")
			h := lan[0].run("host --bot easy --max-ticks 20")
			address := h.awaitLog(`hosting on (\S+)\n`)
			search := lan[1].run("games")
			search.result(0)
			if list := search.stdout.String(); strings.Count(list, address) != 1 {
				t.Fatalf("the list is %s", list)
			}
			requireEqualEnds(t, 20, lan[1].run("join --bot easy "+address).result(0), h.result(0))
		})
	}
}

func TestAHostNamesTheDefaultRoutesAddressFirst(t *testing.T) {
	t.Parallel()
	m := machines(t, 1)[0]
	m.configure("link add wlan0 up type veth peer name air0", "link set air0 up", "address add 172.20.1.7/16 dev wlan0")
	for device, want := range map[string]string{"wlan0": "172.20.1.7", "eth0": m.ip} {
		m.configure("route replace default dev " + device)
		if got := m.run("host --bot easy --listen :0").awaitLog(`hosting on ([\d.]+):`); got != want {
			t.Errorf("with the default route on %s, it hosts first on %s, want %s", device, got, want)
		}
	}
}

// addAddresses gives the tests' own namespace more, for as long as a test runs.
func addAddresses(t *testing.T, ips ...string) {
	for _, ip := range ips {
		prefix := fmt.Sprint(ip, "/", netip.MustParseAddr(ip).BitLen())
		must(0, loudly(exec.Command("ip", "address", "replace", prefix, "dev", "lo")).Run())
		t.Cleanup(func() { must(0, loudly(exec.Command("ip", "address", "delete", prefix, "dev", "lo")).Run()) })
	}
}

// senderOf waits for a packet, and returns the address that it is from.
func senderOf(socket net.PacketConn) string {
	must(0, socket.SetReadDeadline(time.Now().Add(patience)))
	_, from, err := socket.ReadFrom(make([]byte, 1500))
	return must(from, err).(*net.UDPAddr).IP.String()
}

func TestAServerWithSeveralAddressesSpeaksFromTheOneThatIsKnown(t *testing.T) {
	const second, client = "10.96.0.2", "10.96.0.9"
	addAddresses(t, second, client, "fd00::2", "fd00::9")
	p := ackack(t, "serve --json --listen :0 --relay-to 10.96.0.0/24 --public-ip "+second)
	port := p.awaitLog(`serving on \S+:(\d+)/\n`)

	for _, c := range []struct{ from, to string }{{client, lanAddress}, {client, second}, {"fd00::9", "fd00::2"}} {
		socket := must(net.ListenPacket("udp", net.JoinHostPort(c.from, "0")))
		request := stun.MustBuild(stun.TransactionID, stun.BindingRequest)
		must(socket.WriteTo(request.Raw, must(net.ResolveUDPAddr("udp", net.JoinHostPort(c.to, port)))))
		if got := senderOf(socket); got != c.to {
			t.Errorf("asked at %s, STUN answers from %s", c.to, got)
		}
		must(0, socket.Close())
	}

	door := must(signaling.OpenRoom(t.Context(), "http://"+net.JoinHostPort(second, port)+"/", ""))
	t.Cleanup(door.Close)
	relay, release := allocate(must(net.ListenPacket("udp4", client+":0")), door.Credentials())
	t.Cleanup(release)
	peer := must(net.ListenPacket("udp4", client+":0"))
	defer peer.Close()
	must(relay.WriteTo([]byte("out"), peer.LocalAddr()))
	if got := senderOf(peer); got != second {
		t.Errorf("a relay at %v sends from %s", relay.LocalAddr(), got)
	}
}

func TestHomesPlayOverUDPAtAServersSecondAddress(t *testing.T) {
	t.Parallel()
	const ticks = 100
	world := newInternet(t, scattersPorts, scattersPorts)
	world.server.ip = "10.98.0.200"
	world.server.configure("address add " + world.server.ip + "/24 dev eth0")
	for _, router := range world.routers {
		router.tool(
			"add rule ip home pass ip saddr "+world.server.ip+" meta l4proto udp counter name server_udp\n",
			"nft",
			"-f",
			"-",
		)
	}
	world.serve()
	requireWholeMatch(t, world.homes, world.duel(ticks), ticks, 0, 0)
	if packets := world.routers[0].arrived("server_udp"); packets < ticks {
		t.Errorf("only %d packets came by UDP", packets)
	}
}
