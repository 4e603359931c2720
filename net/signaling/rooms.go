//go:build !js

package signaling

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// maxDoors allows each seat a door, and one that it has left behind.
	maxDoors = 2 * wire.MaxMembers
	// knockTime is how long a guest waits for the hosts of a room's doors to prove alive.
	knockTime = time.Second
	// A key has this many bytes.
	minSecret, maxSecret = 16, 64
)

var errClosing = errors.New("the server is shutting down")

// Relay is the STUN and TURN service of a server's rooms.
type Relay interface {
	OpenRoom(code string)
	CloseRoom(code string)
	Pass(code string) *Pass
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
}

// Rooms is the [http.Handler] of a server's WebSockets. It knows nothing of
// lobbies or matches: a room is a few doors behind one code.
type Rooms struct {
	config RoomsConfig

	mu      sync.Mutex
	rooms   map[string]*room // by code; nil once closed
	callers map[*caller]bool
	quotas  quotas
	serving sync.WaitGroup
}

type room struct {
	key    RoomKey
	opener *quota
	doors  []*roomDoor // in the order in which guests try them
}

type roomDoor struct {
	*Hub
	name  string
	front bool
	host  *caller
}

// NewRooms returns a server without rooms.
func NewRooms(c RoomsConfig) *Rooms {
	return &Rooms{config: c, rooms: map[string]*room{}, callers: map[*caller]bool{}}
}

// Count returns how many rooms and WebSockets are open.
func (rs *Rooms) Count() (rooms, sockets int) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	return len(rs.rooms), len(rs.callers)
}

// Close ends every connection, and waits for that. Lobbies and matches go on over their own links.
func (rs *Rooms) Close() {
	rs.mu.Lock()
	for _, r := range rs.rooms {
		for _, d := range r.doors {
			d.close()
		}
	}
	for c := range rs.callers {
		c.dismiss()
	}
	rs.rooms = nil
	rs.mu.Unlock()
	rs.serving.Wait()
}

// ServeHTTP returns once it has the WebSocket, so that the request's memory is freed.
func (rs *Rooms) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	origin, trusted := rs.config.Inspect(r)
	c, query := accept(w, r, origin, trusted), r.URL.Query()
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
		c.refuse(err)
		return
	}
	rs.callers[c] = true
	rs.serving.Go(func() {
		if err := rs.serve(c, q, query); err != nil {
			c.refuse(err)
		}
		rs.mu.Lock()
		defer rs.mu.Unlock()
		delete(rs.callers, c)
		q.sockets--
	})
}

func (rs *Rooms) serve(c *caller, q *quota, query url.Values) error {
	if query.Has("claim") {
		return rs.serveDoor(c, q, version(query))
	}
	code, ok := ParseCode(query.Get("room"))
	if !ok {
		return errors.New("that is a server with many rooms: join one by its link or its code")
	}
	for {
		doors, err := rs.find(q, code, query.Get("door"))
		if err == nil {
			err = knock(doors).serveGuest(c, version(query))
		}
		// A door that closed meanwhile has left its room, which may have others.
		if !errors.Is(err, errHubClosed) {
			return err
		}
	}
}

// find returns a room's doors, or the one that is named.
func (rs *Rooms) find(q *quota, code, name string) (doors []*roomDoor, err error) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if r := rs.rooms[code]; r != nil {
		doors = slices.DeleteFunc(slices.Clone(r.doors), func(d *roomDoor) bool { return name != "" && d.name != name })
	}
	// A door's name cannot be guessed, and the answer does not say whether its room exists.
	if name == "" {
		err = q.guess(code, len(doors) > 0, time.Now())
	}
	if err == nil && len(doors) == 0 {
		const advice = "check the code, and that its players are still there; a host's phone must have the game on its screen"
		err = marked{fmt.Sprintf("the server has no room %s: %s", code, advice), ErrNoGame}
	}
	return doors, err
}

// knock returns the first door whose host is there. The socket of one whose
// machine has died, or gone to sleep, looks open for a while.
func knock(doors []*roomDoor) *roomDoor {
	if len(doors) == 1 {
		return doors[0]
	}
	answers := make([]chan bool, len(doors))
	for i, d := range doors {
		answers[i] = make(chan bool, 1)
		go func() { answers[i] <- d.host.answers() }()
	}
	for i, end := 0, time.Now().Add(knockTime); i < len(doors); i++ {
		select {
		case there := <-answers[i]:
			if there {
				return doors[i]
			}
		case <-time.After(max(time.Until(end), time.Millisecond)):
		}
	}
	return doors[0]
}

// serveDoor keeps a door for as long as its host stays.
func (rs *Rooms) serveDoor(c *caller, q *quota, version int) error {
	m, err := c.read(true)
	if err != nil || m.Claim == nil || min(len(m.Claim.Room), len(m.Claim.Door)) < minSecret || max(len(m.Claim.Room), len(m.Claim.Door)) > maxSecret {
		return errors.New("a door is claimed with a room's key")
	}
	code := m.Claim.Room.Code()
	d := &roomDoor{name: m.Claim.Door.Name(), front: m.Claim.Front, host: c, Hub: &Hub{
		version: version, loopback: rs.config.Loopback, last: m.Peer, members: map[wire.Peer]member{wire.Host: c},
		pass: func() *Pass { return rs.config.Relay.Pass(code) },
	}}
	if err := rs.add(q, m.Claim.Room, d); err != nil {
		return err
	}
	d.serveHost(c)
	rs.remove(code, d)
	d.remove(wire.Host)
	d.close()
	return nil
}

func (rs *Rooms) add(q *quota, key RoomKey, d *roomDoor) error {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	code := key.Code()
	r := rs.rooms[code]
	switch {
	case rs.rooms == nil:
		return errClosing
	case r != nil && r.key != key:
		return errCodeTaken
	case r != nil:
	case len(rs.rooms) >= rs.config.MaxRooms:
		return fmt.Errorf("the server is full: it takes %d rooms", rs.config.MaxRooms)
	case q.rooms >= rs.config.MaxRoomsEach:
		return fmt.Errorf("the server takes %d rooms from one address, and has them from yours", rs.config.MaxRoomsEach)
	default:
		r = &room{key: key, opener: q}
		rs.rooms[code] = r
		q.rooms++
		rs.config.Relay.OpenRoom(code)
	}

	switch old := slices.IndexFunc(r.doors, func(other *roomDoor) bool { return other.name == d.name }); {
	case old >= 0: // its host noticed the loss of a connection before the server did
		r.doors[old].close()
		r.doors[old] = d
	case len(r.doors) == maxDoors:
		return fmt.Errorf("the room has its %d doors", maxDoors)
	default:
		at := slices.IndexFunc(r.doors, func(other *roomDoor) bool { return d.front && !other.front })
		if at < 0 {
			at = len(r.doors)
		}
		r.doors = slices.Insert(r.doors, at, d)
	}
	d.welcome(d.host, wire.Host)
	return nil
}

func (rs *Rooms) remove(code string, d *roomDoor) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	r := rs.rooms[code]
	if r == nil {
		return
	}
	if r.doors = slices.DeleteFunc(r.doors, func(other *roomDoor) bool { return other == d }); len(r.doors) == 0 {
		delete(rs.rooms, code)
		r.opener.rooms--
		rs.config.Relay.CloseRoom(code)
	}
}
