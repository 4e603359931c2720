//go:build !js

package discovery

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	dns "golang.org/x/net/dns/dnsmessage"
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

const (
	service = "_ackack._tcp.local."
	// textFormat numbers the keys of the TXT record.
	textFormat = "1"
	// lifetime is how many seconds other programs may keep an answer.
	lifetime = 10
	maxText  = 255 // bytes of one key and its value
)

func question() []byte {
	q := dns.Question{Name: dns.MustNewName(service), Type: dns.TypePTR, Class: dns.ClassINET}
	return pack(&dns.Message{Questions: []dns.Question{q}})
}

func pack(m *dns.Message) []byte {
	data, err := m.Pack()
	if err != nil {
		panic(fmt.Sprint("discovery: ", err))
	}
	return data
}

// answer returns the reply of the beacon with that label to a packet, or nil if
// that asks nothing of it. A legacy unicast query (RFC 6762, 6.7), which comes from
// a port of its own, needs its question repeated.
func answer(packet []byte, label string, g Game, unicast bool) []byte {
	var parser dns.Parser
	header, err := parser.Start(packet)
	if err != nil || header.Response || header.OpCode != 0 {
		return nil
	}
	instance, host := label+"."+service, label+".local."
	questions, _ := parser.AllQuestions() // a broken packet has none
	asked := slices.IndexFunc(questions, func(q dns.Question) bool {
		return slices.Contains([]string{service, instance, host}, strings.ToLower(q.Name.String()))
	})
	if asked < 0 {
		return nil
	}

	record := func(name string, body dns.ResourceBody) dns.Resource {
		header := dns.ResourceHeader{Name: dns.MustNewName(name), Class: dns.ClassINET, TTL: lifetime}
		return dns.Resource{Header: header, Body: body}
	}
	m := dns.Message{Header: dns.Header{Response: true, Authoritative: true}, Answers: []dns.Resource{
		record(service, &dns.PTRResource{PTR: dns.MustNewName(instance)}),
		record(instance, &dns.SRVResource{Target: dns.MustNewName(host), Port: g.Address.Port()}),
		record(instance, &dns.TXTResource{TXT: g.text()}),
		record(host, &dns.AResource{A: g.Address.Addr().As4()}),
	}}
	if unicast {
		m.ID, m.Questions = header.ID, questions[asked:asked+1]
	}
	return pack(&m)
}

func (g Game) text() []string {
	text := []string{
		"txtvers=" + textFormat, "id=" + g.ID, "name=" + g.Name, "map=" + g.Map, "version=" + g.Version,
		fmt.Sprint("players=", g.Players), fmt.Sprint("seats=", g.Seats), fmt.Sprint("running=", g.Running),
		fmt.Sprint("locked=", g.Locked), fmt.Sprint("spectators=", !g.NoSpectators), "machine=" + g.Machine,
	}
	for i, pair := range text {
		text[i] = strings.ToValidUTF8(pair[:min(len(pair), maxText)], "")
	}
	return text
}

// parse reads a beacon's answer.
func parse(packet []byte) (g Game, ok bool) {
	var m dns.Message
	if m.Unpack(packet) != nil || !m.Response {
		return g, false
	}
	var ip netip.Addr
	var port uint16
	text := map[string]string{}
	for _, r := range slices.Concat(m.Answers, m.Additionals) {
		ours := strings.HasSuffix(strings.ToLower(r.Header.Name.String()), "."+service)
		switch body := r.Body.(type) {
		case *dns.AResource:
			ip = netip.AddrFrom4(body.A)
		case *dns.SRVResource:
			if ours {
				port = body.Port
			}
		case *dns.TXTResource:
			for _, pair := range body.TXT {
				if ours {
					key, value, _ := strings.Cut(pair, "=")
					text[key] = value
				}
			}
		}
	}
	count := func(key string) uint8 {
		n, _ := strconv.ParseUint(text[key], 10, 8) // a strange number is no reason to hide a game
		return uint8(n)
	}
	return Game{
		ID: text["id"], Name: text["name"], Map: text["map"], Version: text["version"], Machine: text["machine"],
		Players: count("players"), Seats: count("seats"), Running: text["running"] == "true",
		Locked: text["locked"] == "true", NoSpectators: text["spectators"] == "false",
		Address: netip.AddrPortFrom(ip, port),
	}, ip.IsValid() && port != 0 && text["id"] != ""
}
