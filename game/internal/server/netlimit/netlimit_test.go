//go:build !js

package netlimit

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

// wire is a listener in memory, where synctest's clock works and a client may have any address.
type wire chan net.Conn

type far struct {
	net.Conn
	from string
}

func (f far) RemoteAddr() net.Addr {
	return net.TCPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(f.from), 1))
}

func (w wire) Accept() (net.Conn, error) {
	if c, open := <-w; open {
		return c, nil
	}
	return nil, net.ErrClosed
}

func (wire) Close() error   { return nil }
func (wire) Addr() net.Addr { return &net.TCPAddr{} }

func (w wire) dial(from, say string) net.Conn {
	client, server := net.Pipe()
	w <- far{server, from}
	if say != "" {
		_, _ = io.WriteString(client, say) // the test looks at what comes of it
	}
	synctest.Wait()
	return client
}

// serveOn serves a megabyte at every path, to those who do not begin with a zero.
func serveOn(t *testing.T, limits Limits) (wire, *Listener) {
	w := make(wire)
	l := guard(w, limits)
	_, pages := Split(l, func(first byte) bool { return first == 0 })
	server := NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(make([]byte, 1<<20)) // the test counts what arrives
	}), Origin)
	go func() { _ = server.Serve(pages) }() // it returns only once closed
	t.Cleanup(func() { close(w); l.Cut() })
	return w, l
}

func TestConnectionsPastALimitAreClosedAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, l := serveOn(t, Limits{Total: 6, Each: 2, Shared: netip.Addr.IsPrivate})
		first := w.dial("192.0.2.1", "")
		for i, step := range []struct {
			from string
			open int
		}{
			{"192.0.2.1", 2}, {"192.0.2.1", 2}, {"10.0.0.1", 3}, {"10.0.0.1", 4}, {"10.0.0.1", 5},
			{"192.0.2.2", 6}, {"192.0.2.3", 6},
		} {
			w.dial(step.from, "")
			if l.Count() != step.open {
				t.Fatalf("after step %d there are %d connections, want %d", i, l.Count(), step.open)
			}
		}
		_ = first.Close() // a pipe never fails to
		synctest.Wait()
		w.dial("192.0.2.1", "")
		if l.Count() != 6 {
			t.Error("a closed connection kept its place")
		}
	})
}

func TestSilentAndSlowClientsTimeOut(t *testing.T) {
	const request = "GET / HTTP/1.1\r\nHost: den\r\n"
	for say, limit := range map[string]time.Duration{
		"":                                    requestTime,
		request:                               requestTime,
		request + "\r\n":                      stallTime, // and reads nothing
		request + "Content-Length: 9\r\n\r\n": requestTime + stallTime,
	} {
		synctest.Test(t, func(t *testing.T) {
			w, l := serveOn(t, Limits{Total: 9, Each: 9})
			client := w.dial("192.0.2.1", say)
			if say == request {
				go io.Copy(io.Discard, client) //nolint:errcheck // it takes the refusal
			}
			time.Sleep(limit - time.Second)
			before := l.Count()
			time.Sleep(2 * time.Second)
			if before != 1 || l.Count() != 0 {
				t.Errorf("%q: %d connections before %v, and %d after", say, before, limit, l.Count())
			}
		})
	}
}

func TestASteadyReaderMayTakeItsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, _ := serveOn(t, Limits{Total: 9, Each: 9})
		client := w.dial("192.0.2.1", "GET / HTTP/1.0\r\n\r\n")
		for range (1 << 20) / stallBytes {
			time.Sleep(stallTime / 3)
			if _, err := io.ReadFull(client, make([]byte, stallBytes)); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestAnAddressThatAsksTooOftenWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		handler := NewServer(http.NotFoundHandler(), Origin).Handler
		status := func(from string) int {
			r, w := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil), httptest.NewRecorder()
			r.RemoteAddr = from + ":1"
			handler.ServeHTTP(w, r)
			return w.Code
		}
		for range maxRequests - 1 {
			status("192.0.2.1")
		}
		last, over, other := status("192.0.2.1"), status("192.0.2.1"), status("192.0.2.2")
		time.Sleep(meterPeriod)
		if got := [4]int{last, over, other, status("192.0.2.1")}; got != [4]int{404, 429, 404, 404} {
			t.Errorf("got the statuses %v", got)
		}
	})
}

func TestABusyPortIsMarked(t *testing.T) {
	l, err := Listen("127.0.0.1:0", Limits{})
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	if _, err := Listen(l.Bound().String(), Limits{}); !errors.Is(err, ErrInUse) {
		t.Errorf("got %v", err)
	}
}
