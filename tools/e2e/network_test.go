//go:build e2e && linux

package e2e

import (
	"slices"
	"strings"
	"syscall"
	"testing"
)

func (p *process) signal(s syscall.Signal) {
	p.t.Helper()
	if err := p.cmd.Process.Signal(s); err != nil {
		p.t.Fatal(err)
	}
}

func TestEightBotsPlayToEqualChecksums(t *testing.T) {
	h, address := host(t, "--bot normal --players 8 --max-ticks 600 --speed 5")
	peers := []*process{h}
	for range 7 {
		peers = append(peers, ackack(t, "join "+address+" --bot hard --json"))
	}
	var results []result
	for _, p := range peers {
		results = append(results, p.result(0))
	}
	requireEqualEnds(t, 600, results...)
}

func TestAFrozenPeerIsNamedAndTheMatchGoesOnWhenItWakes(t *testing.T) {
	h, address := host(t, "--bot normal --max-ticks 100 --speed 2")
	guest := ackack(t, "join "+address+" --bot normal --name Sleepy --json")
	guest.awaitLog("playing")
	guest.signal(syscall.SIGSTOP)
	h.awaitLog("waiting for Sleepy")
	guest.signal(syscall.SIGCONT)
	requireEqualEnds(t, 100, h.result(0), guest.result(0))
}

func TestAnInterruptedHostResignsAndTheGuestWins(t *testing.T) {
	h, address := host(t, "--bot normal")
	guest := ackack(t, "join "+address+" --bot normal --json")
	guest.awaitLog("playing")
	h.signal(syscall.SIGINT)
	left := h.result(1)
	stayed := guest.result(0)
	if !strings.Contains(left.Error, "interrupted") || !slices.Equal(stayed.Winners, []int{1}) {
		t.Errorf("the host has %+v, the guest %+v", left, stayed)
	}
}
