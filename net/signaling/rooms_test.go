//go:build !js

package signaling

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/net/wire"
)

// countingRelay counts the rooms that are open.
type countingRelay struct{ open atomic.Int32 }

func (r *countingRelay) OpenRoom(string)             { r.open.Add(1) }
func (r *countingRelay) CloseRoom(string)            { r.open.Add(-1) }
func (*countingRelay) Pass(code string) *Credentials { return &Credentials{Port: 3478, Username: code} }

func newRooms(most, each int) *Rooms {
	return NewRooms(RoomsConfig{
		MaxRooms: most, MaxRoomsEach: each, Relay: new(countingRelay), Words: lang.Message,
		Inspect: func(*http.Request) (netip.Addr, bool) { return netip.MustParseAddr("127.0.0.1"), false },
	})
}

// testServer is a server on loopback whose rooms can be replaced, as by a restart.
type testServer struct {
	t      *testing.T
	server string
	rooms  atomic.Pointer[Rooms]
}

func newTestServer(t *testing.T, rooms *Rooms) *testServer {
	h := &testServer{t: t}
	h.rooms.Store(rooms)
	serve := func(w http.ResponseWriter, r *http.Request) { h.rooms.Load().ServeHTTP(w, r) }
	web := httptest.NewServer(http.HandlerFunc(serve))
	t.Cleanup(web.Close)
	t.Cleanup(func() { h.rooms.Load().Close() })
	h.server = web.URL + "/"
	return h
}

func (h *testServer) open(key RoomKey) (endpoint *RoomEndpoint, link string) {
	h.t.Helper()
	endpoint, err := OpenRoom(h.t.Context(), h.server, key)
	if err != nil {
		h.t.Fatal(err)
	}
	h.t.Cleanup(endpoint.Close)
	return endpoint, h.server + endpoint.Room.Code
}

func (h *testServer) add(key RoomKey) *RoomEndpoint {
	endpoint := AddEndpoint(h.server, key, NewEndpointKey())
	h.t.Cleanup(endpoint.Close)
	eventually(h.t, "the endpoint", func() bool { return endpoint.Credentials() != nil })
	return endpoint
}

func claimTo(key RoomKey) message {
	return message{Type: typeClaim, Claim: &claim{key, NewEndpointKey(), true}}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// requireLeadsTo dials an address, and returns the guest that the endpoint has heard.
func requireLeadsTo(t *testing.T, address string, endpoint *RoomEndpoint) *Conn {
	t.Helper()
	guest := dial(t, address)
	guest.Send(wire.Host, "hello")
	expect(t, endpoint.Conn, Event{From: guest.Self, Signal: "hello", Origin: "127.0.0.1"})
	return guest
}

func TestARoomsLinkLeadsToItsHostAndThenToWhoeverIsLeft(t *testing.T) {
	rooms := newRooms(9, 9)
	h := newTestServer(t, rooms)
	host, link := h.open("")
	member := h.add(host.Key)
	guest := requireLeadsTo(t, link, host)
	host.Send(guest.Self, "come in")
	expect(t, guest, Event{From: wire.Host, Signal: "come in"})
	if got := guest.Credentials().URLs()[0]; got != "stun:127.0.0.1:3478" {
		t.Errorf("the guest is sent to %s", got)
	}
	requireLeadsTo(t, member.Room.String(), member)

	host.Close()
	expect(t, guest, Event{From: wire.Host, Left: true})
	requireLeadsTo(t, link, member)
	again, _ := h.open(host.Key) // as for a rematch
	requireLeadsTo(t, link, again)

	again.Close()
	member.Close()
	eventually(t, "the room to close", func() bool { open, sockets := rooms.Count(); return open+sockets == 0 })
	_, err := Dial(t.Context(), link)
	if !errors.Is(err, ErrNoGame) || rooms.config.Relay.(*countingRelay).open.Load() != 0 {
		t.Errorf("the closed room gave %v", err)
	}
}

func TestAGuestIsLedPastAnEndpointWhoseHostIsAsleep(t *testing.T) {
	h := newTestServer(t, newRooms(9, 9))
	key := NewRoomKey()
	asleep, _, err := serverTarget(h.server, "claim").open(t.Context(), new(claimTo(key)))
	if err != nil {
		t.Fatal(err)
	}
	defer asleep.close() // it reads nothing, and so answers no ping
	requireLeadsTo(t, h.server+key.Code(), h.add(key))
}

func TestAnEndpointOpensItsRoomAgainAndReusesNoNumber(t *testing.T) {
	h := newTestServer(t, newRooms(9, 9))
	host, link := h.open("")
	before, pass := requireLeadsTo(t, link, host), host.Credentials()
	h.rooms.Swap(newRooms(9, 9)).Close()
	if event, open := <-before.Events(); open {
		t.Errorf("the server's end was told as %+v", event)
	}
	eventually(t, "the endpoint", func() bool { return host.Credentials() != pass && !host.Down() })
	if after := requireLeadsTo(t, link, host); after.Self <= before.Self {
		t.Errorf("guest %d came after guest %d", after.Self, before.Self)
	}
}

func TestACodeBelongsToOneKey(t *testing.T) {
	keys := map[string]RoomKey{}
	var first, second RoomKey
	for i := 0; first == ""; i++ {
		second = RoomKey(fmt.Sprintf("%020d", i))
		first, keys[second.Code()] = keys[second.Code()], second
	}
	h := newTestServer(t, newRooms(9, 9))
	owner, link := h.open(first)
	if other, _ := h.open(second); other.Room.Code == owner.Room.Code {
		t.Error("two rooms have one code")
	}
	requireLeadsTo(t, link, owner)
}

func TestTheLimitsOnRoomsAreNamed(t *testing.T) {
	for want, rooms := range map[string]*Rooms{"the server is full": newRooms(1, 9), "from one address": newRooms(9, 1)} {
		h := newTestServer(t, rooms)
		host, _ := h.open("")
		_, err := OpenRoom(t.Context(), h.server, "")
		requireError(t, err, want)
		for range maxEndpoints - 1 {
			h.open(host.Key)
		}
		_, err = OpenRoom(t.Context(), h.server, host.Key)
		requireError(t, err, "has its 16 endpoints")
		_, err = OpenRoom(t.Context(), h.server, "short")
		requireError(t, err, "claimed with a room's key")
	}
}

func TestAServerAndAPlayersGameAreToldApart(t *testing.T) {
	_, err := Dial(t.Context(), newTestServer(t, newRooms(9, 9)).server)
	requireError(t, err, "join one by its link or its code")
	address, _ := serve(t)
	_, err = OpenRoom(t.Context(), address+"/", "")
	requireError(t, err, "not a server")
}

func TestAnAddressHasAQuota(t *testing.T) {
	var qs quotas
	now := time.Unix(1e9, 0)
	connect := func(ip string) (*quota, error) { return qs.connect(netip.MustParseAddr(ip), now) }
	var q *quota
	for i := range maxSocketsEach {
		q, _ = connect(fmt.Sprintf("2001:db8::%x", i))
	}
	_, err := connect("2001:db8::ffff")
	requireError(t, err, "256 connections from one address")
	q.sockets = 0
	_, err = connect("2001:db8::1")
	requireError(t, err, "too often")
	if _, err := connect("2001:db8:0:1::1"); err != nil {
		t.Errorf("a neighbour got %v", err)
	}

	for i := range 10 * guessBurst { // a guest that waits for its room asks for the same one
		if err := q.guess(fmt.Sprint(i/10), false, now); err != nil {
			t.Fatalf("guess %d: %v", i, err)
		}
	}
	requireError(t, q.guess("right", true, now), "too many wrong codes")
	if err := q.guess("right", true, now.Add(6*time.Second)); err != nil {
		t.Errorf("later: %v", err)
	}

	now = now.Add(2 * forgetAfter)
	if _, err := connect("192.0.2.1"); err != nil || len(qs.byNetwork) != 2 {
		t.Errorf("got %v, and %d records; only the idle one should be gone", err, len(qs.byNetwork))
	}
}

// pipes is a listener in memory, where synctest's clock works.
type pipes chan net.Conn

func servePipes(t *testing.T, rooms *Rooms) pipes {
	listener := make(pipes)
	go http.Serve(listener, rooms) //nolint:errcheck // it returns only once closed
	t.Cleanup(func() { close(listener) })
	t.Cleanup(rooms.Close)
	return listener
}

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (pipes) Close() error   { return nil }
func (pipes) Addr() net.Addr { return &net.TCPAddr{} }

func (p pipes) dial(t *testing.T, query string, say ...message) *websocket.Conn {
	transport := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		near, far := net.Pipe()
		p <- far
		return near, nil
	}}
	url := serverTarget("http://hall.test/", query).url
	options := &websocket.DialOptions{HTTPClient: &http.Client{Transport: transport}}
	socket, _, err := websocket.Dial(t.Context(), url, options) //nolint:bodyclose // the library closes it
	for _, m := range say {
		err = errors.Join(err, wsjson.Write(t.Context(), socket, m))
	}
	if err != nil {
		t.Fatal(err)
	}
	synctest.Wait()
	return socket
}

// drain keeps a socket answering pings.
func drain(socket *websocket.Conn) {
	for err := error(nil); err == nil; {
		_, _, err = socket.Read(context.Background())
	}
}

func (rs *Rooms) largestBacklog() (most int) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	for c := range rs.clients {
		c.mu.Lock()
		most = max(most, c.backlog)
		c.mu.Unlock()
	}
	return most
}

func TestAGuestIsLedPastAnEndpointThatClosesAfterItAnswered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		listener, key := servePipes(t, newRooms(9, 9)), NewRoomKey()
		endpoint := func() *websocket.Conn {
			return listener.dial(t, "claim", claimTo(key))
		}
		asleep, leaver := endpoint(), endpoint() // the first keeps the guest waiting
		defer asleep.CloseNow()                  //nolint:errcheck // the test is over
		go drain(leaver)
		go drain(endpoint())

		guest := listener.dial(t, "room="+key.Code())
		defer guest.CloseNow() //nolint:errcheck // the test is over
		_ = leaver.CloseNow()
		var m message
		if err := wsjson.Read(t.Context(), guest, &m); err != nil || m.Type != typeWelcome {
			t.Errorf("the guest got %+v, %v", m, err)
		}
	})
}

func TestSilentAndSlowCallersTimeOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rooms, key := newRooms(9, 9), NewRoomKey()
		listener := servePipes(t, rooms)
		signal := message{Type: typeSignal, Text: strings.Repeat("x", maxMessage/2)}

		go drain(listener.dial(t, "claim", claimTo(key)))
		deaf := listener.dial(t, "room="+key.Code(), signal)
		defer deaf.CloseNow() //nolint:errcheck // the test is over
		signal.Peer = 1
		go drain(listener.dial(t, "room="+key.Code(), slices.Repeat([]message{signal}, 100)...))
		go drain(listener.dial(t, "room="+key.Code())) // says nothing
		go drain(listener.dial(t, "claim"))            // claims nothing
		synctest.Wait()
		if most := rooms.largestBacklog(); most == 0 || most > maxBacklog {
			t.Errorf("%d bytes wait for the client that does not read", most)
		}

		for _, step := range []struct {
			wait    time.Duration
			sockets int
		}{{heartbeat, 5}, {idleTimeout - heartbeat + time.Second, 2}, {time.Hour, 2}} {
			time.Sleep(step.wait)
			if _, sockets := rooms.Count(); sockets != step.sockets {
				t.Errorf("%v later there are %d sockets, want %d", step.wait, sockets, step.sockets)
			}
		}
	})
}

func TestServersAndRoomsAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		" Play.Example.test ":             "https://play.example.test/",
		"play.example.test:443/ackack":    "https://play.example.test/ackack/",
		"play.example.test:8080":          "http://play.example.test:8080/",
		"http://play.example.test:80/":    "http://play.example.test/",
		"https://hall.test/KQMBTX?join=1": "https://hall.test/",
		"192.0.2.1":                       "http://192.0.2.1:7717/",
		"::1":                             "http://[::1]:7717/",
		"den":                             "http://den:7717/",
		"":                                "no server",
		"a b":                             "not a server's address",
		"ws://den":                        "not a server's address", "den:0": "between 1 and 65535",
	} {
		if got, err := ParseServer(text); err != nil {
			requireError(t, err, want)
		} else if got != want {
			t.Errorf("the server %q became %q, want %q", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"hall.test/kqm-btx":                            "https://hall.test/KQMBTX",
		"http://192.0.2.1:9/games/KQMBTX/?bot=easy#no": "http://192.0.2.1:9/games/KQMBTX",
		"https://hall.test/KQMBTX#0123456789abcdef":    "https://hall.test/KQMBTX#0123456789abcdef",
		"http://den.test:9/index.html":                 "den.test:9",
		"https://hall.test/KQMBT":                      "names no room",
	} {
		if got, err := ParseAddress(text); err != nil {
			requireError(t, err, want)
		} else if got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"kqm btx\n": "KQMBTX", "KQM–BTX": "KQMBTX", "laptop": "", "KQMBTXX": "", "KQМBT": "",
	} {
		if got, _ := ParseCode(text); got != want {
			t.Errorf("the code %q became %q, want %q", text, got, want)
		}
	}
}

func FuzzAnAddressIsReadTheSameTwice(f *testing.F) {
	for _, text := range []string{
		"hall.test/kqm-btx", "http://[::1]:80/a%20b/KQMBTX#0123456789abcdef", "den:007", "::1", ":1:", ":::", "den:1:2",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if once, err := ParseAddress(text); err == nil && len(once) < maxAddress {
			if twice, err := ParseAddress(once); twice != once {
				t.Errorf("%q became %q, and then %q, %v", text, once, twice, err)
			}
		}
	})
}
