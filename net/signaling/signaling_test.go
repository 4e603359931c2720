//go:build !js

package signaling

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/ackack-rts/ackack/net/wire"
)

func serve(t *testing.T) (address string, host *Conn) {
	hub, host := NewHub(true)
	server := httptest.NewServer(hub)
	t.Cleanup(server.Close)
	t.Cleanup(host.Close)
	return server.URL, host
}

func dial(t *testing.T, address string) *Conn {
	t.Helper()
	c, err := Dial(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func expect(t *testing.T, c *Conn, want Event) {
	t.Helper()
	if got := <-c.Events(); got != want {
		t.Fatalf("peer %d got %+v, want %+v", c.Self, got, want)
	}
}

func requireError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestSignalsReachTheirRecipientUnderTheirSendersName(t *testing.T) {
	address, host := serve(t)
	a, b := dial(t, address), dial(t, address)
	if a.Self != 1 || b.Self != 2 || !b.Loopback {
		t.Fatalf("the guests are %+v and %+v", a, b)
	}
	a.Send(99, "to nobody")
	a.Send(b.Self, "one")
	expect(t, b, Event{From: a.Self, Signal: "one"})
	b.Send(wire.Host, "two")
	expect(t, host, Event{From: b.Self, Signal: "two", Origin: "127.0.0.1"})
	host.Send(a.Self, "three")
	expect(t, a, Event{From: wire.Host, Signal: "three"})

	a.Close()
	expect(t, host, Event{From: a.Self, Left: true})
	expect(t, b, Event{From: a.Self, Left: true})
	host.Close()
	if event, open := <-b.Events(); open {
		t.Fatalf("got %+v from a closed hub", event)
	}
}

func TestAGuestPastALimitIsDisconnected(t *testing.T) {
	address, host := serve(t)
	large, many := dial(t, address), dial(t, address)
	large.Send(99, strings.Repeat("x", maxMessage))
	expect(t, host, Event{From: large.Self, Left: true})
	for range maxBurst {
		many.Send(99, "x")
	}
	expect(t, host, Event{From: many.Self, Left: true})

	for range maxPeers - 1 {
		dial(t, address)
	}
	_, err := Dial(t.Context(), address)
	requireError(t, err, "the host is full")
}

func TestAnotherProtocolVersionIsNamed(t *testing.T) {
	address, _ := serve(t)
	socket, _, err := websocket.Dial(t.Context(), address+Path+"?version=77", nil) //nolint:bodyclose // the library closes it
	if err != nil {
		t.Fatal(err)
	}
	defer socket.CloseNow() //nolint:errcheck // the test is over
	var m message
	if err := wsjson.Read(t.Context(), socket, &m); err != nil || m.Type != typeRefusal || !strings.Contains(m.Text, "the guest 77") {
		t.Fatalf("got %+v, %v", m, err)
	}
}

func TestPagesOfOtherSitesAreRefused(t *testing.T) {
	hub, _ := NewHub(true)
	hub.Trust([]string{"peer.test:7717", "plain.test:80"})
	for origin, refused := range map[string]bool{
		"http://game.test": false, "http://peer.test:7717": false, "http://plain.test": false,
		"http://other.test": true, "http://peer.test:7718": true, "https://peer.test:7717": true, "null": true,
	} {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://game.test"+Path, nil)
		for key, value := range map[string]string{
			"Connection": "Upgrade", "Upgrade": "websocket", "Origin": origin,
			"Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
		} {
			request.Header.Set(key, value)
		}
		response := httptest.NewRecorder()
		if hub.ServeHTTP(response, request); (response.Code == http.StatusForbidden) != refused {
			t.Errorf("a page of %s got status %d", origin, response.Code)
		}
	}
}

func TestAWrongAddressIsExplained(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	_, err := Dial(t.Context(), server.URL)
	requireError(t, err, "not an AckAck game")
	server.Close()
	_, err = Dial(t.Context(), server.URL)
	requireError(t, err, "no game at "+server.Listener.Addr().String())
}

func TestAddressesAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"\t10.0.0.2:80\n":            "10.0.0.2:80",
		"den.test":                   "den.test:7717",
		"HTTP://den.test:9/?bot=yes": "den.test:9",
		"::1":                        "[::1]:7717",
		"[::1]:5":                    "[::1]:5",
	} {
		if got, err := ParseAddress(text); got != want {
			t.Errorf("%q became %q, %v; want %q", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"": "empty", "a b": "not an address", ":80": "not an address", "den.test:x": "not an address",
		"ftp://den.test": "not an address", "den.test:70000": "between 1 and 65535",
	} {
		_, err := ParseAddress(text)
		requireError(t, err, want)
	}
}
