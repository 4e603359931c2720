//go:build !js

package turn

import (
	"net"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pion/stun/v4"
	pionturn "github.com/pion/turn/v5"

	"github.com/ackack-rts/ackack/net/signaling"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t *testing.T) *Service {
	s := must(Start(Config{
		Packets: must(net.ListenPacket("udp4", "127.0.0.1:0")), Streams: must(net.Listen("tcp4", "127.0.0.1:0")),
		Address: netip.MustParseAddr("127.0.0.1"), MaxAllocations: 9,
	}))
	t.Cleanup(s.Close)
	return s
}

func allocate(t *testing.T, s *Service, network string, pass *signaling.Credentials) (net.PacketConn, error) {
	var conn net.PacketConn
	if network == "tcp" {
		conn = pionturn.NewSTUNConn(must(net.Dial("tcp4", s.config.Streams.Addr().String())))
	} else {
		conn = must(net.ListenPacket("udp4", "127.0.0.1:0"))
	}
	client := must(pionturn.NewClient(&pionturn.ClientConfig{
		Conn: conn, TURNServerAddr: s.config.Packets.LocalAddr().String(), Username: pass.Username, Password: pass.Password,
	}))
	if err := client.Listen(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { client.Close(); _ = conn.Close() })
	return client.Allocate()
}

func TestPacketsGoBetweenTheAllocationsOfOneRoomOnly(t *testing.T) {
	s := start(t)
	s.OpenRoom("ONE")
	s.OpenRoom("TWO")
	ann, bo := must(allocate(t, s, "udp", s.Pass("ONE"))), must(allocate(t, s, "tcp", s.Pass("ONE")))
	stranger := must(allocate(t, s, "udp", s.Pass("TWO")))

	must(bo.WriteTo([]byte("lets Ann in"), ann.LocalAddr()))
	must(stranger.WriteTo([]byte("a stranger"), bo.LocalAddr()))
	must(ann.WriteTo([]byte("from Ann"), bo.LocalAddr())) // one goroutine serves UDP, so it is the later
	buffer := make([]byte, 99)
	n, from, err := bo.ReadFrom(buffer)
	if err != nil || string(buffer[:n]) != "from Ann" || from.String() != ann.LocalAddr().String() {
		t.Errorf("Bo got %q from %v, %v", buffer[:n], from, err)
	}
}

func TestOnlyAFreshPassOfAnOpenRoomAllocates(t *testing.T) {
	s := start(t)
	s.OpenRoom("ONE")
	s.OpenRoom("TWO")
	old, forged := s.pass("ONE", time.Now().Add(-passLife)), s.Pass("ONE")
	forged.Username = s.Pass("TWO").Username
	for name, pass := range map[string]*signaling.Credentials{"old": old, "forged": forged, "closed": s.Pass("SIX")} {
		if _, err := allocate(t, s, "udp", pass); err == nil {
			t.Errorf("the %s pass was honoured", name)
		}
	}
	for _, method := range []stun.Method{stun.MethodRefresh, stun.MethodChannelBind, stun.MethodConnect} {
		_, _, ok := s.authenticate(&pionturn.RequestAttributes{Username: old.Username, Method: method}, time.Now())
		if ok != (method != stun.MethodConnect) {
			t.Errorf("in a long match, %v is allowed: %v", method, ok)
		}
	}
}

// inMemory returns a service without a network, and with one open room.
func inMemory(allocations int) *Service {
	c := Config{Address: netip.MustParseAddr("192.0.2.1"), MaxAllocations: allocations}
	s := &Service{config: c, rooms: map[string]*room{}}
	s.OpenRoom("ONE")
	return s
}

func TestAllocationsOutlastTheirRoomBriefly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := inMemory(9)
		p := must(s.allocate("ONE"))
		s.CloseRoom("ONE")
		time.Sleep(grace / 2)
		s.OpenRoom("ONE")
		time.Sleep(2 * grace)
		if n, _ := s.Count(); n != 1 {
			t.Fatal("a room that came back lost its allocation")
		}
		s.CloseRoom("ONE")
		if _, _, err := p.ReadFrom(nil); err == nil || s.allocations != 0 {
			t.Errorf("got %v, and %d allocations are left", err, s.allocations)
		}
		synctest.Wait()
		if len(s.rooms) != 0 {
			t.Error("the room is left")
		}
	})
}

func TestAllocationsAndBytesHaveLimits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := inMemory(maxEach + 1)
		s.OpenRoom("TWO")
		fill := func(code string) (n int) {
			for _, err := s.allocate(code); err == nil; _, err = s.allocate(code) {
				n++
			}
			return n
		}
		if one, two := fill("ONE"), fill("TWO"); one != maxEach || two != 1 {
			t.Errorf("the rooms got %d and %d allocations", one, two)
		}
		p := s.rooms["ONE"].ports[firstPort]
		for range 2 {
			for range 2 * roomBurst >> 10 {
				must(p.WriteTo(make([]byte, 1<<10), p.address))
			}
			time.Sleep(time.Second)
		}
		if _, relayed := s.Count(); relayed != roomBurst+roomRate {
			t.Errorf("%d bytes were relayed", relayed)
		}
	})
}

func TestAPrivateNetworkMustBeNamedItself(t *testing.T) {
	for _, c := range []struct {
		network, ip string
		want        bool
	}{
		{"0.0.0.0/0", "203.0.113.9", true}, {"10.1.0.0/16", "10.1.2.3", true}, {"10.0.0.0/8", "10.1.2.3", true},
		{"10.1.0.0/16", "10.2.2.3", false}, {"0.0.0.0/0", "10.1.2.3", false}, {"0.0.0.0/1", "127.0.0.1", false},
		{"0.0.0.0/0", "169.254.1.1", false}, {"0.0.0.0/0", "100.64.0.1", false}, {"0.0.0.0/0", "172.31.0.1", false},
		{"0.0.0.0/0", "192.168.0.1", false}, {"0.0.0.0/0", "0.0.0.0", false}, {"0.0.0.0/0", "255.255.255.255", false},
		{"::/0", "::1", false},
	} {
		ip := netip.MustParseAddr(c.ip)
		if got := within([]netip.Prefix{netip.MustParsePrefix(c.network)}, ip); got != c.want || within(nil, ip) {
			t.Errorf("%s within %s: %v", c.ip, c.network, got)
		}
	}
}
