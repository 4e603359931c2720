//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"syscall"
	"testing"
)

// natKind is how a home's router treats what leaves it, as rules of nftables.
type natKind struct{ masquerade, filter string }

var (
	// keepsPorts gives a socket one public port, whomever it speaks to. Most home routers do.
	keepsPorts = natKind{masquerade: "masquerade"}
	// scattersPorts picks a new one for each destination, so STUN tells nothing of use.
	scattersPorts = natKind{masquerade: "masquerade fully-random"}
	blocksUDP     = natKind{masquerade: "masquerade", filter: "meta l4proto udp drop"}
)

const routerRules = `table ip home {
	counter direct {}
	counter server_udp {}
	counter server_tcp {}
	chain leave { type nat hook postrouting priority 100; oifname "eth0" %[1]s; }
	chain knock { type filter hook input priority 0; iifname "eth0" ct state new drop; }
	chain pass {
		type filter hook forward priority 0;
		%[2]s
		iifname "eth0" ct state new drop
		iifname "eth0" ip saddr != %[3]s meta l4proto udp counter name direct
		iifname "eth0" ip saddr %[3]s meta l4proto udp counter name server_udp
		iifname "eth0" ip saddr %[3]s meta l4proto tcp counter name server_tcp
	}
}
`

// internet is a server, and two homes with a router each.
type internet struct {
	server         *machine
	routers, homes []*machine
}

func newInternet(t *testing.T, kinds ...natKind) internet {
	public := machines(t, 1+len(kinds))
	world := internet{server: public[0], routers: public[1:]}
	for i, router := range world.routers {
		home, gateway := newMachine(t), fmt.Sprintf("192.168.%d.1", i)
		router.configure("link add lan0 up type veth peer name eth0 netns "+home.pid, "address add "+gateway+"/24 dev lan0")
		router.tool("1", "tee", "/proc/sys/net/ipv4/ip_forward")
		router.tool(fmt.Sprintf(routerRules, kinds[i].masquerade, kinds[i].filter, world.server.ip), "nft", "-f", "-")
		home.configure("link set lo up", "link set eth0 addrgenmode none", "link set eth0 up")
		home.move(fmt.Sprintf("192.168.%d.2", i))
		home.configure("route add default via " + gateway)
		world.homes = append(world.homes, home)
	}
	return world
}

func (w internet) serve() *process {
	server := w.server.run("serve")
	server.awaitLog("serving on")
	return server
}

// duel has the first home host through the server, and the second join by the code.
func (w internet) duel(ticks int) []*process {
	host := w.homes[0].play(0, fmt.Sprintf("host --server %s --seed 1 --max-ticks %d --speed 2", w.server.ip, ticks))
	code := host.awaitLog(`the room's code is (\w+)\n`)
	bots := []*process{host, w.homes[1].play(1, "join "+code+" --server "+w.server.ip)}
	for _, bot := range bots {
		bot.awaitLog("playing")
	}
	return bots
}

// arrived returns how many packets a router has let in by one way.
func (m *machine) arrived(counter string) int {
	m.t.Helper()
	listing := m.tool("", "nft", "list", "counter", "ip", "home", counter)
	found := regexp.MustCompile(`packets (\d+)`).FindStringSubmatch(listing)
	packets, _ := strconv.Atoi(found[1]) // they are digits
	return packets
}

// relayed ends a server in good order, and returns how many bytes it has relayed.
func (p *process) relayed() int {
	p.t.Helper()
	p.signal(syscall.SIGTERM)
	p.result(0)
	var last struct {
		Bytes int `json:"relayed_bytes"`
	}
	if err := json.Unmarshal([]byte(p.stdout.String()), &last); err != nil {
		p.t.Fatal(err)
	}
	return last.Bytes
}

func TestPeersBehindNATsTakeTheShortestWayThatThereIs(t *testing.T) {
	t.Parallel()
	const ticks = 200 // each takes a packet at least, and a link that is only tried takes far fewer
	for _, c := range []struct {
		way   string
		kinds []natKind
	}{
		{"direct", []natKind{keepsPorts, keepsPorts}},
		{"server_udp", []natKind{scattersPorts, scattersPorts}},
		{"server_tcp", []natKind{blocksUDP, keepsPorts}},
	} {
		t.Run(c.way, func(t *testing.T) {
			t.Parallel()
			world := newInternet(t, c.kinds...)
			server := world.serve()
			requireWholeMatch(t, world.homes, world.duel(ticks), ticks, 0, 0)
			for _, way := range []string{"direct", "server_udp", "server_tcp"} {
				packets := world.routers[0].arrived(way)
				t.Logf("%d packets came by %s", packets, way)
				if (packets >= ticks) != (way == c.way) {
					t.Errorf("the match should have gone by %s alone", c.way)
				}
			}
			bytes := server.relayed()
			t.Logf("the server relayed %d bytes", bytes)
			if (bytes > 100*ticks) == (c.way == "direct") {
				t.Error("that does not fit the way")
			}
		})
	}
}

func TestARelayedMatchGoesOnWhenItsServerIsBack(t *testing.T) {
	onlyIfLong(t)
	t.Parallel()
	world := newInternet(t, scattersPorts, scattersPorts)
	server := world.serve()
	bots := world.duel(200)
	server.crash()
	bots[0].awaitLog("waiting for P1")
	world.serve()
	requireWholeMatch(t, world.homes, bots, 200, 0, 0)
}
