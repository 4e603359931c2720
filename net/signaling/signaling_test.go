//go:build !js

package signaling

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/net/wire"
)

func serve(t *testing.T) (address string, host *Conn) {
	endpoint, host := NewEndpoint(true)
	server := httptest.NewServer(endpoint)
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
	if err == nil || !strings.Contains(lang.Error(err), want) {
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
		t.Fatalf("got %+v from a closed endpoint", event)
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

// A game of protocol 4 reads only the text and the cause of a refusal. A later one is sent no text.
func TestGamesOfOtherProtocolsAreToldWhyTheyAreRefused(t *testing.T) {
	game, _ := serve(t)
	server := newTestServer(t, newRooms(9, 9)).server
	for _, c := range []struct{ url, text, cause, words string }{
		{game + "?version=4", "the guest 4", "", "the guest 4"},
		{game + "?version=77", "", "", "the guest 77"},
		{server + "?version=4&room=KQMBTX", "has no room", "absent", "has no room"},
	} {
		socket, _, err := websocket.Dial(t.Context(), c.url, nil) //nolint:bodyclose // the library closes it
		if err != nil {
			t.Fatal(err)
		}
		var m message
		err = errors.Join(wsjson.Read(t.Context(), socket, &m), socket.CloseNow())
		if err != nil || m.Cause != c.cause || !strings.Contains(m.Text, c.text) || (m.Text == "") != (c.text == "") {
			t.Errorf("%s: got %+v, %v", c.url, m, err)
		}
		requireError(t, m.refusal(), c.words)
	}
	requireError(t, message{Text: "an old\x1b host's words"}.refusal(), "an old host's words")
}

func TestPagesOfOtherSitesAreRefused(t *testing.T) {
	endpoint, _ := NewEndpoint(true)
	endpoint.Trust([]string{"peer.test:7717", "plain.test:80"})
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
		endpoint.ServeHTTP(response, request)
		if (response.Code == http.StatusForbidden) != refused {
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
