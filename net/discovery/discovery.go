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
	"context"
	"crypto/rand"
	"net"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"time"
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

const (
	// maxAnswers is how many questions a beacon answers in a second. Each open list needs a unicast answer of its own.
	maxAnswers = 200
	// groupPause lies between two answers to the group on one network, which all who have asked hear.
	groupPause = queryEvery / 2
)

// Beacon answers for one game. Any goroutine may use it.
type Beacon struct {
	label   string // its DNS name, which no other has
	game    atomic.Pointer[Game]
	stop    context.CancelFunc
	running sync.WaitGroup
}

// Announce starts to answer for a game. Where there is no network, or none that
// lets it multicast, it keeps trying in silence: the game's address still works.
func Announce(g Game) *Beacon {
	ctx, stop := context.WithCancel(context.Background())
	b := &Beacon{label: "ackack-" + strings.ToLower(rand.Text()[:12]), stop: stop}
	b.Update(g)
	b.running.Go(func() { stayInGroup(ctx, b.serve) })
	return b
}

// Update changes what is said of the game.
func (b *Beacon) Update(g Game) { b.game.Store(&g) }

// Close stops answering. Lists forget the game within a few seconds.
func (b *Beacon) Close() {
	b.stop()
	b.running.Wait()
}

func (b *Beacon) serve(_ context.Context, m groupSocket) {
	var second time.Time
	answers := 0
	multicastAt := map[netip.Addr]time.Time{} // by this machine's address
	receive(m.socket, func(packet []byte, from netip.AddrPort) {
		if time.Since(second) > time.Second {
			second, answers = time.Now(), 0
		}
		g, device := asSeenFrom(*b.game.Load(), m.networks, from.Addr())
		if device == nil || answers == maxAnswers {
			return
		}
		unicast := from.Port() != mdnsPort
		reply := answer(packet, b.label, g, unicast)
		// A reply that is lost is asked for again.
		own := g.Address.Addr()
		switch {
		case reply == nil:
		case unicast:
			answers++
			_, _ = m.socket.WriteToUDPAddrPort(reply, from)
		case time.Since(multicastAt[own]) >= groupPause:
			multicastAt[own] = time.Now()
			multicast(m.socket, device, reply)
		}
	})
}

// asSeenFrom returns the game as one who asks from an address can reach it, and the
// interface that leads there. That is nil if there is no way.
func asSeenFrom(g Game, on []network, asker netip.Addr) (Game, *net.Interface) {
	bound := g.Address.Addr().Unmap()
	for _, n := range on {
		if n.Contains(asker) && (bound.IsUnspecified() || bound == n.Addr()) {
			g.Address = netip.AddrPortFrom(n.Addr(), g.Address.Port())
			return g, n.device
		}
	}
	return g, nil
}
