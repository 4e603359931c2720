//go:build !js

package discovery

import (
	"crypto/rand"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/net/ipv4"
)

// maxAnswers is how many questions a beacon answers in a second. Each open list asks one.
const maxAnswers = 200

// Beacon answers for one game. Any goroutine may use it.
type Beacon struct {
	label      string // its DNS name, which no other has
	game       atomic.Pointer[Game]
	stop, done chan struct{}
}

// Announce starts to answer for a game. Where there is no network, or none that
// lets it multicast, it keeps trying in silence: the game's address still works.
func Announce(g Game) *Beacon {
	b := &Beacon{label: "ackack-" + strings.ToLower(rand.Text()[:12]), stop: make(chan struct{}), done: make(chan struct{})}
	b.Update(g)
	go b.run()
	return b
}

// Update changes what is said of the game.
func (b *Beacon) Update(g Game) { b.game.Store(&g) }

// Close stops answering. Lists forget the game within a few seconds.
func (b *Beacon) Close() {
	close(b.stop)
	<-b.done
}

func (b *Beacon) run() {
	defer close(b.done)
	var socket *net.UDPConn
	var listening chan struct{}
	var joined []network
	for tick := time.Tick(time.Second); ; {
		// A socket's groups die with their interfaces, so any change gets a new one.
		now := networks(multicasting)
		same := slices.EqualFunc(now, joined, func(a, b network) bool { return a.Prefix == b.Prefix && a.device.Index == b.device.Index })
		if socket == nil || !same {
			hush(socket, listening)
			if joined, socket = now, listen(now); socket != nil {
				listening = make(chan struct{})
				go b.serve(socket, now, listening)
			}
		}
		select {
		case <-tick:
		case <-b.stop:
			hush(socket, listening)
			return
		}
	}
}

func hush(socket *net.UDPConn, listening <-chan struct{}) {
	if socket != nil {
		_ = socket.Close() // it has nothing unsent
		<-listening
	}
}

// listen joins the group wherever it can, on a port that it shares with other responders.
func listen(on []network) (socket *net.UDPConn) {
	for _, n := range on {
		if socket == nil {
			socket, _ = net.ListenMulticastUDP("udp4", n.device, group())
		} else {
			_ = ipv4.NewPacketConn(socket).JoinGroup(n.device, group())
		}
	}
	return socket
}

func (b *Beacon) serve(socket *net.UDPConn, on []network, done chan<- struct{}) {
	defer close(done)
	multicast := ipv4.NewPacketConn(socket)
	_, _ = multicast.SetMulticastLoopback(true), multicast.SetMulticastTTL(255) // only other programs' browsers need these
	var second time.Time
	answers := 0
	receive(socket, func(packet []byte, from netip.AddrPort) {
		if time.Since(second) > time.Second {
			second, answers = time.Now(), 0
		}
		g, device := facing(*b.game.Load(), on, from.Addr())
		if device == nil || answers == maxAnswers {
			return
		}
		plain := from.Port() != mdnsPort
		reply := answer(packet, b.label, g, plain)
		if reply == nil {
			return
		}
		// A reply that is lost is asked for again.
		if answers++; plain {
			_, _ = socket.WriteToUDPAddrPort(reply, from)
		} else if multicast.SetMulticastInterface(device) == nil {
			_, _ = socket.WriteToUDP(reply, group())
		}
	})
}

// facing returns the game as one who asks from an address can reach it, and the
// interface that leads there. That is nil if there is no way.
func facing(g Game, on []network, asker netip.Addr) (Game, *net.Interface) {
	bound := g.Address.Addr().Unmap()
	for _, n := range on {
		if n.Contains(asker) && (bound.IsUnspecified() || bound == n.Addr()) {
			g.Address = netip.AddrPortFrom(n.Addr(), g.Address.Port())
			return g, n.device
		}
	}
	return g, nil
}

// receive hands over a socket's packets until it is closed.
func receive(socket *net.UDPConn, take func([]byte, netip.AddrPort)) {
	buffer := make([]byte, maxPacket)
	for {
		n, from, err := socket.ReadFromUDPAddrPort(buffer)
		switch {
		case err == nil:
			take(buffer[:n], netip.AddrPortFrom(from.Addr().Unmap(), from.Port()))
		case errors.Is(err, net.ErrClosed):
			return
		default:
			time.Sleep(10 * time.Millisecond) // Windows reports oversized and undeliverable packets here
		}
	}
}
