//go:build e2e && linux

package e2e

import (
	"strings"
	"testing"
	"time"
)

func TestASecondWindowListsTheGameAndJoinsByClicksAlone(t *testing.T) {
	lan := machines(t, 2)
	host, guest := lan[0].openScreen(), lan[1].openScreen()
	guest.click("Join")
	guest.read("Looking for games")
	host.click("Host", "Open lobby")
	host.read("http://" + lan[0].ip)

	// The time is the game's own, and a frame counts only if it lacks the game, so a slow machine is no failure.
	guest.nextFrame()
	row, opened := "game at "+lan[0].ip+":7717", guest.seen.Now
	guest.until(
		"the list",
		func() bool { return guest.offers(row) || time.Duration(guest.seen.Now-opened) > 3*time.Second },
	)
	if !guest.offers(row) {
		t.Fatal("the game is not listed after 3 s")
	}
	guest.click(row, "Ready")
	host.read("Player 2")
	host.read("Everyone is ready")
}

func TestTwoGamesOnAMachineWithABridgeAreFoundByListAndByName(t *testing.T) {
	t.Parallel()
	lan := machines(t, 2)
	lan[0].configure(
		"link add virbr0 up type veth peer name guest0",
		"link set guest0 up",
		"address add 192.168.122.1/24 dev virbr0",
	)
	var hosts []*process
	for _, port := range []string{":7717", ":7718"} {
		h := lan[0].run("host --bot easy --max-ticks 20 --password sesame")
		if got, want := h.awaitLog(`hosting on (.*)\n`), lan[0].ip+port+", 192.168.122.1"+port; got != want {
			t.Fatalf("it hosts on %s, want %s", got, want)
		}
		hosts = append(hosts, h)
	}
	search := lan[1].run("games")
	search.result(0)
	if list := search.stdout.String(); strings.Count(list, lan[0].ip) != 2 || strings.Contains(list, "192.168") {
		t.Errorf("the list is %s", list)
	}

	name := strings.TrimSpace(lan[0].tool("", "hostname", "--short")) + ".local:7718"
	if refused := lan[1].run("join --bot easy " + name).result(1); !strings.Contains(refused.Error, "--password") {
		t.Errorf("without the password: %s", refused.Error)
	}
	requireEqualEnds(t, 20, lan[1].run("join --bot easy --password sesame "+name).result(0), hosts[1].result(0))
}

func TestAHostIsToldOfAFirewallThatBlocksItsLinks(t *testing.T) {
	t.Parallel()
	lan := machines(t, 2)
	lan[0].tool(
		"table ip wall { chain in { type filter hook input priority 0; ip protocol udp drop; }; }",
		"nft",
		"-f",
		"-",
	)
	h := lan[0].run("host --bot easy")
	h.awaitLog("hosting")
	lan[1].run("join --bot easy " + lan[0].ip)
	h.awaitLog("a firewall blocks UDP")
}
