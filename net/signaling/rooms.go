//go:build !js

package signaling

import (
	"errors"
	"maps"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// maxEndpoints allows each seat an endpoint, and one that it has left behind.
	maxEndpoints = 2 * wire.MaxMembers
	// aliveTimeout is how long a guest waits for the hosts of a room's endpoints to prove alive.
	aliveTimeout = time.Second
	// A key has this many bytes.
	minSecret, maxSecret = 16, 64
)

const errClosing msg.Code = "signaling.server_closing"

// Relay is the STUN and TURN service of a server's rooms.
type Relay interface {
	OpenRoom(code string)
	CloseRoom(code string)
	Pass(code string) *Credentials
}

// RoomsConfig describes a server's rooms.
type RoomsConfig struct {
	// MaxRooms is the limit in all, and MaxRoomsEach of those that one address has opened.
	MaxRooms, MaxRoomsEach int
	// Loopback says that the server can be reached from its own machine only.
	Loopback bool
	Relay    Relay
	// Inspect returns the address that a request is from, and whether to let it
	// in although its page may be another site's.
	Inspect func(*http.Request) (origin netip.Addr, trusted bool)
	// Words gives a refusal its sentence, for games of the protocols before messages had codes.
	Words func(msg.Message) string
}

// Rooms is the [http.Handler] of a server's WebSockets. It knows nothing of
// lobbies or matches: a room is a few endpoints behind one code.
type Rooms struct {
	config RoomsConfig

	mu      sync.Mutex
	rooms   map[string]*room // by code; nil once closed
	clients map[*client]bool
	quotas  quotas
	serving sync.WaitGroup
}

type room struct {
	key       RoomKey
	opener    *quota
	endpoints []*hosted // in the order in which guests try them
}

type hosted struct {
	*Endpoint
	name  string
	front bool
	host  *client
}

// NewRooms returns a server without rooms.
func NewRooms(c RoomsConfig) *Rooms {
	return &Rooms{config: c, rooms: map[string]*room{}, clients: map[*client]bool{}}
}

// Count returns how many rooms and WebSockets are open.
func (rs *Rooms) Count() (rooms, sockets int) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	return len(rs.rooms), len(rs.clients)
}

// Close ends every connection, and waits for that. Lobbies and matches go on over their own links.
func (rs *Rooms) Close() {
	rs.mu.Lock()
	for _, r := range rs.rooms {
		for _, e := range r.endpoints {
			e.close()
		}
	}
	for c := range rs.clients {
		c.dismiss()
	}
	rs.rooms = nil
	rs.mu.Unlock()
	rs.serving.Wait()
}

// ServeHTTP returns once it has the WebSocket, so that the request's memory is freed.
func (rs *Rooms) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	origin, trusted := rs.config.Inspect(r)
	query := r.URL.Query()
	c := accept(w, r, origin, trusted)
	if c == nil {
		return
	}
	rs.mu.Lock()
	defer rs.mu.Unlock()
	q, err := rs.quotas.connect(origin, time.Now())
	if rs.rooms == nil {
		err = errClosing
	}
	if err != nil {
		c.refuse(err, rs.config.Words)
		return
	}
	rs.clients[c] = true
	rs.serving.Go(func() {
		if err := rs.serve(c, q, query); err != nil {
			c.refuse(err, rs.config.Words)
		}
		rs.mu.Lock()
		defer rs.mu.Unlock()
		delete(rs.clients, c)
		q.sockets--
	})
}

func (rs *Rooms) serve(c *client, q *quota, query url.Values) error {
	if query.Has("claim") {
		return rs.serveClaim(c, q)
	}
	code, ok := ParseCode(query.Get("room"))
	if !ok {
		return msg.Error("signaling.is_a_server")
	}
	for {
		endpoints, err := rs.find(q, code, query.Get("door"))
		if err == nil {
			err = firstAlive(endpoints).serveGuest(c)
		}
		// An endpoint that closed meanwhile has left its room, which may have others.
		if !errors.Is(err, errEndpointClosed) {
			return err
		}
	}
}

// find returns a room's endpoints, or the one that is named.
func (rs *Rooms) find(q *quota, code, name string) (endpoints []*hosted, err error) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if r := rs.rooms[code]; r != nil {
		otherName := func(e *hosted) bool { return name != "" && e.name != name }
		endpoints = slices.DeleteFunc(slices.Clone(r.endpoints), otherName)
	}
	// An endpoint's name cannot be guessed, and the answer does not say whether its room exists.
	if name == "" {
		err = q.guess(code, len(endpoints) > 0, time.Now())
	}
	if err == nil && len(endpoints) == 0 {
		err = &classed{ErrAbsent, msg.New("signaling.no_room", msg.Text("Code", code))}
	}
	return endpoints, err
}

// firstAlive returns the first endpoint whose host is there. The socket of one whose
// machine has died, or gone to sleep, looks open for a while.
func firstAlive(endpoints []*hosted) *hosted {
	if len(endpoints) == 1 {
		return endpoints[0]
	}
	answers := make([]chan bool, len(endpoints))
	for i, e := range endpoints {
		answers[i] = make(chan bool, 1)
		go func() { answers[i] <- e.host.answers() }()
	}
	for i, end := 0, time.Now().Add(aliveTimeout); i < len(endpoints); i++ {
		select {
		case there := <-answers[i]:
			if there {
				return endpoints[i]
			}
		case <-time.After(max(time.Until(end), time.Millisecond)):
		}
	}
	return endpoints[0]
}

func isSecret(key string) bool { return len(key) >= minSecret && len(key) <= maxSecret }

// serveClaim keeps an endpoint for as long as its host stays.
func (rs *Rooms) serveClaim(c *client, q *quota) error {
	m, err := c.read(true)
	if err != nil || m.Claim == nil || !isSecret(string(m.Claim.Room)) || !isSecret(string(m.Claim.Endpoint)) {
		return msg.Error("signaling.bad_claim")
	}
	code := m.Claim.Room.Code()
	e := &hosted{name: m.Claim.Endpoint.Name(), front: m.Claim.Front, host: c, Endpoint: &Endpoint{
		version: c.version, loopback: rs.config.Loopback, last: m.Peer, members: map[wire.Peer]member{wire.Host: c},
		pass: func() *Credentials { return rs.config.Relay.Pass(code) },
	}}
	if err := rs.add(q, m.Claim.Room, e); err != nil {
		return err
	}
	e.relay(c, wire.Host)
	rs.remove(code, e)
	e.remove(wire.Host)
	e.close()
	return nil
}

func (rs *Rooms) add(q *quota, key RoomKey, e *hosted) error {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	code := key.Code()
	r := rs.rooms[code]
	switch {
	case rs.rooms == nil:
		return errClosing
	case r != nil && r.key != key:
		return &classed{errCodeTaken, msg.New("signaling.code_taken")}
	case r != nil:
	case len(rs.rooms) >= rs.config.MaxRooms:
		return msg.Error("signaling.server_full", msg.Int("Limit", rs.config.MaxRooms))
	case q.rooms >= rs.config.MaxRoomsEach:
		return msg.Error("signaling.too_many_rooms", msg.Int("Limit", rs.config.MaxRoomsEach))
	default:
		r = &room{key: key, opener: q}
		rs.rooms[code] = r
		q.rooms++
		rs.config.Relay.OpenRoom(code)
	}

	old := slices.IndexFunc(r.endpoints, func(other *hosted) bool { return other.name == e.name })
	switch {
	case old >= 0: // its host noticed the loss of a connection before the server did
		r.endpoints[old].close()
		r.endpoints[old] = e
	case len(r.endpoints) == maxEndpoints:
		return msg.Error("signaling.room_full", msg.Int("Limit", maxEndpoints))
	default:
		at := slices.IndexFunc(r.endpoints, func(other *hosted) bool { return e.front && !other.front })
		if at < 0 {
			at = len(r.endpoints)
		}
		r.endpoints = slices.Insert(r.endpoints, at, e)
	}
	e.welcome(e.host, wire.Host)
	return nil
}

func (rs *Rooms) remove(code string, e *hosted) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	r := rs.rooms[code]
	if r == nil {
		return
	}
	r.endpoints = slices.DeleteFunc(r.endpoints, func(other *hosted) bool { return other == e })
	if len(r.endpoints) == 0 {
		delete(rs.rooms, code)
		r.opener.rooms--
		rs.config.Relay.CloseRoom(code)
	}
}

// What one address may ask of a server. A whole LAN party may be behind it.
const (
	maxSocketsEach = 256
	// Each of these has a burst, and then a rate in one second.
	dialBurst, dialRate   = 256, 10
	guessBurst, guessRate = 20, 0.2

	// forgetAfter is when an idle address has its bursts back, and needs no record.
	forgetAfter = 2 * time.Minute
	maxQuotas   = 1 << 16
)

// quota is what one address uses.
type quota struct {
	sockets, rooms int
	dials, guesses *rate.Limiter
	lastGuess      string
	seen           time.Time
}

// quotas has a quota for each address that was seen lately.
type quotas struct {
	byNetwork map[netip.Prefix]*quota
	swept     time.Time
}

// Network returns what counts as one caller: an IPv4 address, or the /64 in
// which an IPv6 host can pick any.
func Network(ip netip.Addr) netip.Prefix {
	ip = ip.Unmap().WithZone("")
	return netip.PrefixFrom(ip, min(ip.BitLen(), 64)).Masked()
}

// connect counts one more socket, or says why not.
func (qs *quotas) connect(origin netip.Addr, now time.Time) (*quota, error) {
	if now.Sub(qs.swept) > forgetAfter/4 {
		maps.DeleteFunc(qs.byNetwork, func(_ netip.Prefix, q *quota) bool {
			return q.sockets+q.rooms == 0 && now.Sub(q.seen) > forgetAfter
		})
		qs.swept = now
		if len(qs.byNetwork) == 0 {
			qs.byNetwork = map[netip.Prefix]*quota{} // a map never shrinks
		}
	}
	q := qs.byNetwork[Network(origin)]
	if q == nil {
		if len(qs.byNetwork) == maxQuotas {
			return nil, msg.Error("signaling.server_busy")
		}
		q = &quota{dials: rate.NewLimiter(dialRate, dialBurst), guesses: rate.NewLimiter(guessRate, guessBurst)}
		qs.byNetwork[Network(origin)] = q
	}
	q.seen = now
	switch {
	case q.sockets == maxSocketsEach:
		return nil, msg.Error("signaling.too_many_sockets", msg.Int("Limit", maxSocketsEach))
	case !q.dials.AllowN(now, 1):
		return nil, msg.Error("signaling.too_many_dials")
	}
	q.sockets++
	return q, nil
}

// guess counts a code that leads nowhere, unless it is the same one again. Past
// the limit a right code is refused as well, or trying them all would go on working.
func (q *quota) guess(code string, right bool, now time.Time) error {
	switch {
	case code == q.lastGuess:
	case q.guesses.TokensAt(now) < 1:
		return msg.Error("signaling.too_many_guesses")
	case !right:
		q.guesses.AllowN(now, 1)
		q.lastGuess = code
	}
	return nil
}
