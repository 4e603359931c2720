//go:build !js

package turn

import (
	"errors"
	"net"
	"os"
	"sync"
	"time"

	pionturn "github.com/pion/turn/v5"
	"golang.org/x/time/rate"

	"github.com/ackack-rts/ackack/game/internal/server/netlimit"
)

const (
	// An allocation may ask for a burst of permissions and channels, then so many
	// in a second. A link needs one of each for every address of its far end.
	permitBurst, permitRate = 128, 0.5
	// maxRequests come over UDP from one address in ten seconds. It limits what
	// can be reflected at an address that is forged.
	maxRequests = 10_000
	// streamTime is how long a TCP connection may be without an allocation.
	streamTime = 20 * time.Second
)

// clients are the sockets that have an allocation, and what each may yet ask for.
type clients struct {
	mu  sync.Mutex
	all map[string]*rate.Limiter
}

func clientKey(addr net.Addr) string { return addr.Network() + addr.String() }

func (c *clients) events() pionturn.EventHandler {
	return pionturn.EventHandler{
		OnAllocationCreated: func(client, _ net.Addr, _, _, _ string, _ net.Addr, _ int) {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.all[clientKey(client)] = rate.NewLimiter(permitRate, permitBurst)
		},
		OnAllocationDeleted: func(client, _ net.Addr, _, _, _ string) {
			c.mu.Lock()
			defer c.mu.Unlock()
			delete(c.all, clientKey(client))
		},
	}
}

func (c *clients) find(client net.Addr) *rate.Limiter {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.all[clientKey(client)]
}

// permit only bounds how many permissions there are; [port.WriteTo] decides where
// packets go. A link tries all of its far end's addresses, and would ask again at
// every check for each that was refused, holding up the one that works.
func (c *clients) permit(client net.Addr, _ net.IP) bool {
	permits := c.find(client)
	return permits != nil && permits.Allow()
}

// metered drops the requests of an address that sends too many.
type metered struct {
	net.PacketConn
	requests *netlimit.Meter
}

func meter(conn net.PacketConn) metered { return metered{conn, netlimit.NewMeter(maxRequests)} }

func (m metered) ReadFrom(buffer []byte) (int, net.Addr, error) {
	for {
		n, from, err := m.PacketConn.ReadFrom(buffer)
		// Anything else is data, which gets no answer and has its room's limit.
		request := n >= 2 && buffer[0]&0xc1 == 0 && buffer[1]&0x10 == 0
		switch {
		case err != nil && n > 0: // too large, as Windows tells it; an error would end the service
		case !request || m.requests.Allow(addrPort(from).Addr(), time.Now()):
			return n, from, err
		}
	}
}

// watched closes the connections that have no allocation.
type watched struct {
	net.Listener
	clients *clients
}

func (w watched) Accept() (net.Conn, error) {
	conn, err := w.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &stream{conn, w.clients, time.Now()}, nil
}

type stream struct {
	net.Conn
	clients *clients
	checked time.Time
}

func (s *stream) Read(buffer []byte) (int, error) {
	for {
		_ = s.SetReadDeadline(s.checked.Add(streamTime)) // if that fails, so does the read
		n, err := s.Conn.Read(buffer)
		if !errors.Is(err, os.ErrDeadlineExceeded) || s.clients.find(s.RemoteAddr()) == nil {
			return n, err
		}
		s.checked = time.Now()
	}
}
