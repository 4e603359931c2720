//go:build !js

package discovery

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"
)

const (
	queryEvery = time.Second
	// expireAfter allows for two answers in a row being lost.
	expireAfter = 3*queryEvery + queryEvery/2
	maxGames    = 256
)

// Browser keeps a live list of games. Any goroutine may use it.
type Browser struct {
	stop    context.CancelFunc
	running sync.WaitGroup

	mu   sync.Mutex
	list list
}

// Browse starts to ask. It does so in both of the ways that multicast DNS has, since either may be blocked.
func Browse() *Browser {
	ctx, stop := context.WithCancel(context.Background())
	b := &Browser{stop: stop}
	b.running.Go(func() { stayInGroup(ctx, b.queryMulticast) })
	queryAll := func() {
		for _, n := range networks(multicasting) {
			b.running.Go(func() { b.queryUnicast(ctx, n) })
		}
	}
	b.running.Go(func() { repeat(ctx, queryAll) })
	return b
}

// queryMulticast has the answers go to the group. A firewall lets those in, where it would
// drop one that comes straight back: that is from another address than the one asked.
func (b *Browser) queryMulticast(ctx context.Context, m groupSocket) {
	var asking sync.WaitGroup
	defer asking.Wait()
	asking.Go(func() {
		repeat(ctx, func() {
			for _, n := range m.networks {
				multicast(m.socket, n.device, question())
			}
		})
	})
	b.listen(m.socket, m.networks)
}

// queryUnicast asks once on one network, from a port of its own. The answers come straight to it, even
// where another program keeps the group's port to itself, or a wireless network loses most multicasts.
func (b *Browser) queryUnicast(ctx context.Context, n network) {
	socket, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(n.Addr(), 0)))
	if err != nil {
		return // the address has just gone
	}
	ctx, cancel := context.WithTimeout(ctx, queryEvery)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	multicast(socket, n.device, question())
	b.listen(socket, []network{n})
}

// listen lists the games on some networks that a socket hears of, until it is closed.
func (b *Browser) listen(socket *net.UDPConn, on []network) {
	receive(socket, func(packet []byte, _ netip.AddrPort) {
		g, ok := parse(packet)
		near := func(n network) bool { return n.Contains(g.Address.Addr()) }
		if ok && slices.ContainsFunc(on, near) {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.list.hear(g, time.Now())
		}
	})
}

// Games returns the games that answer, by name.
func (b *Browser) Games() []Game {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.list.games(time.Now())
}

// Close stops asking.
func (b *Browser) Close() {
	b.stop()
	b.running.Wait()
}

// list has each game once, however many peers and networks it is heard from.
type list []entry

type entry struct {
	Game
	heard time.Time
}

func (l *list) hear(g Game, now time.Time) {
	// An address that answers for another game is done with the one before.
	*l = slices.DeleteFunc(*l, func(e entry) bool {
		return now.Sub(e.heard) > expireAfter || e.Address == g.Address && e.ID != g.ID
	})
	i := slices.IndexFunc(*l, func(e entry) bool { return e.ID == g.ID })
	switch {
	case i < 0 && len(*l) < maxGames:
		*l = append(*l, entry{g, now})
	case i < 0:
	case (*l)[i].Address == g.Address || now.Sub((*l)[i].heard) > queryEvery+queryEvery/2:
		// A game keeps its address for as long as that answers.
		(*l)[i] = entry{g, now}
	}
}

func (l *list) games(now time.Time) (games []Game) {
	for _, e := range *l {
		if now.Sub(e.heard) <= expireAfter {
			games = append(games, e.Game)
		}
	}
	slices.SortFunc(games, func(a, b Game) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) })
	return games
}
