//go:build !js

package discovery

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

// Nothing here opens a socket. The end-to-end tests multicast, in a network of their own.

func game(id, address string) Game {
	return Game{
		ID: id, Name: "Åse = 王", Map: "Red Mesa", Version: "7", Players: 2, Seats: 4, Running: true,
		Machine: "den", Locked: true, NoSpectators: true,
		Address: netip.MustParseAddrPort(address),
	}
}

func TestAnAnswerDescribesTheGame(t *testing.T) {
	want := game("a", "10.0.0.2:7717")
	for _, unicast := range []bool{false, true} {
		if got, ok := parse(answer(question(), "beacon", want, unicast)); !ok || got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	want.Map = strings.Repeat("王", 200)
	got, ok := parse(answer(question(), "beacon", want, true))
	if !ok || len(got.Map) < 240 || !utf8.ValidString(got.Map) {
		t.Errorf("a long name became %q", got.Map)
	}
}

func TestOnlyAQuestionForThisServiceIsAnswered(t *testing.T) {
	g := game("a", "10.0.0.2:7717")
	other := []byte(strings.Replace(string(question()), "ackack", "others", 1))
	for _, packet := range [][]byte{nil, other, question()[:20], answer(question(), "beacon", g, true)} {
		if reply := answer(packet, "beacon", g, true); reply != nil {
			t.Errorf("%q was answered", packet)
		}
	}
}

func TestEachNetworkIsToldTheAddressThatItCanReach(t *testing.T) {
	on := []network{
		{netip.MustParsePrefix("172.17.0.1/16"), &net.Interface{Name: "bridge"}},
		{netip.MustParsePrefix("192.168.1.20/24"), &net.Interface{Name: "wifi"}},
	}
	for _, c := range []struct{ bound, asker, want string }{
		{"[::]:7717", "192.168.1.9", "192.168.1.20:7717 on wifi"},
		{"0.0.0.0:80", "172.17.0.5", "172.17.0.1:80 on bridge"},
		{"[::]:7717", "10.1.1.1", ""},
		{"192.168.1.20:7717", "172.17.0.5", ""},
		{"192.168.1.20:7717", "192.168.1.20", "192.168.1.20:7717 on wifi"},
	} {
		var got string
		if g, device := asSeenFrom(game("a", c.bound), on, netip.MustParseAddr(c.asker)); device != nil {
			got = fmt.Sprint(g.Address, " on ", device.Name)
		}
		if got != c.want {
			t.Errorf("a game at %s tells %s %q, want %q", c.bound, c.asker, got, c.want)
		}
	}
}

func TestAGameIsListedOnceWhileAnyOfItsPeersAnswers(t *testing.T) {
	var l list
	now := time.Unix(0, 0)
	first, second, other := game("a", "10.0.0.1:7717"), game("a", "10.0.0.2:7717"), game("b", "10.0.0.1:7718")
	round := func(want []Game, heard ...Game) {
		t.Helper()
		now = now.Add(queryEvery)
		for _, g := range heard {
			l.hear(g, now)
		}
		if got := l.games(now); !slices.Equal(got, want) {
			t.Fatalf("at %v the list is %v, want %v", now.Unix(), got, want)
		}
	}
	round([]Game{first, other}, other, first, second)
	round([]Game{first, other}, second, first)
	round([]Game{first, other}, second)
	round([]Game{second, other}, second)
	round([]Game{second}, second)
	next := game("c", "10.0.0.2:7717")
	round([]Game{next}, next)

	for i := range 2 * maxGames {
		l.hear(game(fmt.Sprint(i), fmt.Sprint("10.0.0.3:", i+1)), now)
	}
	if got := len(l.games(now)); got != maxGames {
		t.Errorf("the list has %d games", got)
	}
}

func FuzzAnyPacketIsSurvived(f *testing.F) {
	g := game("a", "10.0.0.2:7717")
	f.Add(question())
	f.Add(answer(question(), "beacon", g, true))
	f.Fuzz(func(t *testing.T, packet []byte) {
		if heard, ok := parse(packet); ok && !heard.Address.IsValid() {
			t.Errorf("got %+v", heard)
		}
		if reply := answer(packet, "beacon", g, true); reply != nil {
			if heard, _ := parse(reply); heard != g {
				t.Errorf("the reply says %+v", heard)
			}
		}
	})
}

func TestTheDefaultRoutesNetworkComesFirstUnlessItIsAVPN(t *testing.T) {
	ethernet := func(prefix, name string) network {
		device := &net.Interface{Name: name, HardwareAddr: net.HardwareAddr{2, 0, 0, 0, 0, 1}}
		return network{netip.MustParsePrefix(prefix), device}
	}
	all := []network{
		ethernet("192.168.122.1/24", "vEthernet (WSL)"),
		ethernet("169.254.3.4/16", "en5"),
		{netip.MustParsePrefix("10.8.0.2/24"), &net.Interface{Name: "office", Flags: net.FlagPointToPoint}},
		{netip.MustParsePrefix("10.5.0.2/16"), &net.Interface{Name: "Local Area Connection 2"}}, // a tunnel on Windows
		ethernet("172.20.1.7/16", "Wi-Fi"),
		ethernet("192.168.56.1/24", "Ethernet 3"),
	}
	const unrouted = "[192.168.56.1 172.20.1.7 10.8.0.2 10.5.0.2 169.254.3.4 192.168.122.1]"
	for routed, want := range map[string]string{
		"":              unrouted,
		"10.8.0.2":      unrouted,
		"10.5.0.2":      unrouted,
		"172.20.1.7":    "[172.20.1.7 192.168.56.1 10.8.0.2 10.5.0.2 169.254.3.4 192.168.122.1]",
		"192.168.122.1": "[192.168.122.1 192.168.56.1 172.20.1.7 10.8.0.2 10.5.0.2 169.254.3.4]",
	} {
		ip, _ := netip.ParseAddr(routed)
		if got := fmt.Sprint(ranked(slices.Clone(all), ip)); got != want {
			t.Errorf("with the default route from %q, got %s, want %s", routed, got, want)
		}
	}
}
