//go:build e2e && linux

package e2e

import (
	"strings"
	"syscall"
	"testing"
)

func TestARelayedGuestKeepsItsSeatWhileTheServerRestarts(t *testing.T) {
	t.Parallel()
	world := newInternet(t, scattersPorts, scattersPorts, scattersPorts)
	server := world.serve()
	host := world.homes[0].play(0, "host --players 3 --max-ticks 30 --server "+world.server.ip)
	join := "join " + host.awaitLog(`the room's code is (\w+)\n`) + " --server " + world.server.ip
	guest := world.homes[1].play(1, join)
	guest.awaitLog("in the lobby")
	server.signal(syscall.SIGTERM)
	server.result(0)
	guest.awaitLog("the server cannot be reached")
	world.serve()
	var late *process
	await(t, "the room to be claimed again", func() bool {
		if late == nil || late.hasExited() {
			late = world.homes[2].play(2, join)
		}
		return strings.Contains(host.stderr.String(), "P2 has joined")
	})
	requireEqualEnds(t, 30, host.result(0), guest.result(0), late.result(0))
	if log := host.stderr.String(); strings.Count(log, "P1 has joined") != 1 {
		t.Errorf("the guest has lost its seat on the way:\n%s", log)
	}
}

func TestBotsWhoAllLoseAFifthOfTheirPacketsStartAMatch(t *testing.T) {
	onlyIfLong(t)
	t.Parallel()
	const lossy = `table ip line {
		chain in { type filter hook input priority 0; iifname "eth0" numgen random mod 100 < 36 drop; }
	}` // its own loss and the sender's together
	lan := machines(t, 8)
	for _, m := range lan {
		m.tool(lossy, "nft", "-f", "-")
	}
	bots := []*process{lan[0].play(0, "host --players 8 --max-ticks 30")}
	bots[0].awaitLog("hosting")
	for i, m := range lan[1:] {
		bots = append(bots, m.play(1+i, "join "+lan[0].ip))
	}
	var results []result
	for _, bot := range bots {
		results = append(results, bot.result(0))
	}
	requireEqualEnds(t, 30, results...)
}
