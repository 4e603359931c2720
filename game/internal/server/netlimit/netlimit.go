//go:build !js

// Package netlimit bounds what strangers can cost a listening port: in connections,
// in requests, and in time. A LAN host and the room server both stand behind it.
package netlimit

import (
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/net/signaling"
)

const (
	// A request may take requestTime to arrive, and a connection may wait idleTime for the next.
	requestTime = 10 * time.Second
	idleTime    = time.Minute
	// stallTime is how long a client may take to read stallBytes.
	stallTime  = 30 * time.Second
	stallBytes = 32 << 10
	// maxRequests come from one address in a meter's period. Loading the page takes five.
	maxRequests = 300
)

// NewServer returns an HTTP server that does not wait for slow clients, nor serve
// an address that asks too often. Origin tells a request's address.
func NewServer(handler http.Handler, origin func(*http.Request) netip.Addr) *http.Server {
	requests := NewMeter(maxRequests)
	return &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if requests.Allow(origin(r), time.Now()) {
				handler.ServeHTTP(w, r)
				return
			}
			w.Header().Set("Retry-After", "10")
			http.Error(w, lang.Text("server.too_many_requests"), http.StatusTooManyRequests)
		}),
		ReadTimeout: requestTime, IdleTimeout: idleTime, MaxHeaderBytes: 64 << 10,
		ErrorLog: log.New(io.Discard, "", 0), // a stranger's mistakes are no news
	}
}

// Origin returns the address at the far end of a request's connection.
func Origin(r *http.Request) netip.Addr {
	remote, _ := netip.ParseAddrPort(r.RemoteAddr) // without one, all such requests count together
	return remote.Addr().Unmap()
}

// Limits are the most connections in all, and from one address.
type Limits struct {
	Total, Each int
	// Shared, if not nil, tells the addresses that speak for many, as a proxy does.
	Shared func(netip.Addr) bool
}

// Listener closes the connections that are past its limits, and those whose client stops reading.
type Listener struct {
	net.Listener
	limits Limits

	mu    sync.Mutex
	conns map[*conn]bool
	each  map[netip.Prefix]int
}

func guard(l net.Listener, limits Limits) *Listener {
	return &Listener{Listener: l, limits: limits, conns: map[*conn]bool{}, each: map[netip.Prefix]int{}}
}

// Accept returns the next connection that is within the limits.
func (l *Listener) Accept() (net.Conn, error) {
	for {
		raw, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if c := l.admit(raw); c != nil {
			return c, nil
		}
		_ = raw.Close() // it was never used
	}
}

func (l *Listener) admit(raw net.Conn) *conn {
	remote, _ := netip.ParseAddrPort(raw.RemoteAddr().String())
	c := &conn{Conn: raw, listener: l, network: signaling.Network(remote.Addr())}
	shared := l.limits.Shared != nil && l.limits.Shared(remote.Addr().Unmap())
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.conns) >= l.limits.Total || l.each[c.network] >= l.limits.Each && !shared {
		return nil
	}
	l.conns[c] = true
	l.each[c.network]++
	return c
}

// Count returns how many connections are open.
func (l *Listener) Count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.conns)
}

// Cut closes every connection, also those that an HTTP server has handed over.
func (l *Listener) Cut() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for c := range l.conns {
		_ = c.Conn.Close() // its owner finds out, and closes it too
	}
}

type conn struct {
	net.Conn
	listener *Listener
	network  netip.Prefix
}

// Write asks for steady progress, so a large file may take long on a slow connection.
func (c *conn) Write(data []byte) (total int, err error) {
	for total < len(data) && err == nil {
		_ = c.SetWriteDeadline(time.Now().Add(stallTime)) // if that fails, so does the write
		var n int
		n, err = c.Conn.Write(data[total:min(total+stallBytes, len(data))])
		total += n
	}
	return total, err
}

func (c *conn) Close() error {
	l := c.listener
	l.mu.Lock()
	if l.conns[c] {
		delete(l.conns, c)
		l.each[c.network]--
		if l.each[c.network] == 0 {
			delete(l.each, c.network)
		}
	}
	l.mu.Unlock()
	return c.Conn.Close()
}

const (
	meterPeriod = 10 * time.Second
	// maxMetered is how many addresses are counted in one period. A flood from
	// more, which may be forged, is not held against whoever comes after it.
	maxMetered = 1 << 16
)

// Meter allows each address so many of something in ten seconds. It is safe for concurrent use.
type Meter struct {
	limit int

	mu     sync.Mutex
	since  time.Time
	counts map[netip.Prefix]int
}

// NewMeter returns a meter that has counted nothing.
func NewMeter(limit int) *Meter { return &Meter{limit: limit} }

// Allow counts one more, and reports whether that is within the limit.
func (m *Meter) Allow(ip netip.Addr, now time.Time) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if now.Sub(m.since) >= meterPeriod {
		m.since, m.counts = now, map[netip.Prefix]int{}
	}
	network := signaling.Network(ip)
	count := m.counts[network] + 1
	if count > 1 || len(m.counts) < maxMetered {
		m.counts[network] = count
	}
	return count <= m.limit
}
