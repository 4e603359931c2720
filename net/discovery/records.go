//go:build !js

package discovery

import (
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	dns "golang.org/x/net/dns/dnsmessage"
)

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
