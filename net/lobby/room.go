package lobby

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/ackack-rts/ackack/net/wire"
)

// Letter is a message from the room to one guest.
type Letter struct {
	To   wire.Peer
	Data []byte
}

// Room is the host's side of a lobby.
type Room struct {
	version  string
	closed   wire.Set
	content  []byte // as a message
	digest   [sha256.Size]byte
	capacity int

	seats   []Seat
	links   map[wire.Peer][]wire.Peer // as each guest reported them
	started bool

	saved    bool // see Restore
	hostSeat int

	outbox []Letter
	stale  bool // the guests need the state again
}

var errStarted = errors.New("the match has already started")

// NewRoom returns a room without seats, for guests of the same version. Call
// SetContent and AddSeat before the first guest comes.
func NewRoom(version string) *Room {
	return &Room{version: version, links: map[wire.Peer][]wire.Peer{}}
}

// SetContent changes what is to be played, which has room for capacity seats.
// Open seats beyond that go; taken ones make it an error.
func (r *Room) SetContent(data []byte, capacity int) error {
	taken := len(slices.DeleteFunc(slices.Clone(r.seats), func(s Seat) bool { return s.Kind == Open }))
	switch {
	case r.started:
		return errStarted
	case r.saved:
		return errSaved
	case len(data) > MaxContent:
		return fmt.Errorf("the map and rules take %d bytes; the limit is %d", len(data), MaxContent)
	case taken > capacity:
		return fmt.Errorf("that map has room for %d players, and %d seats are taken", capacity, taken)
	}
	r.content, r.digest, r.capacity = message{kind: content, data: data}.encode(), sha256.Sum256(data), min(capacity, MaxSeats)
	for i := len(r.seats) - 1; len(r.seats) > r.capacity; i-- {
		if r.seats[i].Kind == Open {
			r.seats = slices.Delete(r.seats, i, i+1)
		}
	}
	r.broadcast(r.content)
	r.changed()
	return nil
}

// AddSeat adds an open seat, with a team and a colour of its own.
func (r *Room) AddSeat() error {
	if r.started {
		return errStarted
	}
	if r.saved {
		return errSaved
	}
	if len(r.seats) == r.capacity {
		return fmt.Errorf("the map has room for %d players", r.capacity)
	}
	var seat Seat
	for slices.ContainsFunc(r.seats, func(s Seat) bool { return s.Team == seat.Team }) {
		seat.Team++
	}
	for slices.ContainsFunc(r.seats, func(s Seat) bool { return s.Colour == seat.Colour }) {
		seat.Colour++
	}
	r.seats = append(r.seats, seat)
	r.changed()
	return nil
}

// RemoveSeat takes away a seat that no person has.
func (r *Room) RemoveSeat(i int) error {
	if err := r.vacant(i); err != nil {
		return err
	}
	if r.saved {
		return errSaved
	}
	r.seats = slices.Delete(r.seats, i, i+1)
	r.changed()
	return nil
}

// SetComputer gives a seat that no person has to a computer player.
func (r *Room) SetComputer(i int, level uint8) error { return r.assign(i, Computer, level) }

// SetOpen opens a computer's seat to people.
func (r *Room) SetOpen(i int) error { return r.assign(i, Open, 0) }

func (r *Room) assign(i int, kind Kind, level uint8) error {
	if err := r.vacant(i); err != nil {
		return err
	}
	r.seats[i].Kind, r.seats[i].Level = kind, level
	r.changed()
	return nil
}

// SetSide changes any seat's team and colour. If another player has that colour,
// the seat gets the next that none has.
func (r *Room) SetSide(i int, team, colour uint8) error {
	if err := r.editable(i); err != nil {
		return err
	}
	if r.saved {
		return errSaved
	}
	if max(team, colour) >= MaxSeats {
		return fmt.Errorf("there are only %d teams and colours", MaxSeats)
	}
	seat := &r.seats[i]
	holder := func() int { return slices.IndexFunc(r.seats, func(s Seat) bool { return s.Colour == colour }) }
	for h := holder(); h >= 0 && h != i; h = holder() {
		if r.seats[h].Kind == Open {
			r.seats[h].Colour = seat.Colour
			break
		}
		colour = (colour + 1) % MaxSeats
	}
	if seat.Team != team || seat.Colour != colour {
		seat.Team, seat.Colour = team, colour
		r.changed()
	}
	return nil
}

func (r *Room) editable(i int) error {
	if r.started {
		return errStarted
	}
	if i < 0 || i >= len(r.seats) {
		return fmt.Errorf("there is no seat %d", i+1)
	}
	return nil
}

func (r *Room) vacant(i int) error {
	if err := r.editable(i); err != nil {
		return err
	}
	if r.seats[i].Kind == Person {
		return fmt.Errorf("%s has that seat", r.seats[i].Name)
	}
	return nil
}

// Start closes the open seats and begins the match, unless there is an obstacle.
func (r *Room) Start() error {
	if r.started {
		return errStarted
	}
	if err := r.State().Obstacle(); err != nil {
		return err
	}
	for i, seat := range r.seats {
		if seat.Kind == Open {
			r.closed = r.closed.With(wire.Member(i))
		}
	}
	r.seats = slices.DeleteFunc(r.seats, func(s Seat) bool { return s.Kind == Open })
	r.started, r.stale = true, true
	return nil
}

// Receive takes in a guest's message. If it returns an error the guest has been
// sent that as its refusal, and has no seat.
func (r *Room) Receive(from wire.Peer, data []byte) error {
	i := r.State().SeatOf(from)
	if r.started && i >= 0 {
		return nil // it crossed the start on its way
	}
	m, err := decode(data)
	switch {
	case err != nil:
	case i < 0 && m.kind == hello:
		err = r.admit(from, m)
	case i < 0:
		return nil // sent before its refusal reached it
	case m.kind == move:
		r.reseat(i, int(m.seat)) // another may have been quicker
	case m.kind == choice && r.saved:
	case m.kind == choice:
		err = r.SetSide(i, m.team, m.colour)
	case m.kind == consent:
		// Consent to terms that have changed since counts for nothing.
		ready := bytes.Equal(m.data, terms(r.version, r.digest, r.seats))
		r.seats[i].Ready, r.stale = ready, r.stale || ready != r.seats[i].Ready
	case m.kind == links:
		r.links[from], r.stale = m.peers, true
	default:
		err = errors.New("unexpected lobby message")
	}
	if err != nil {
		r.Leave(from)
		r.outbox = append(r.outbox, Letter{from, message{kind: refusal, text: cleanText(err.Error(), maxText)}.encode()})
	}
	return err
}

func (r *Room) admit(p wire.Peer, m message) error {
	switch {
	case m.text != r.version:
		return fmt.Errorf("the versions differ: the host has %s, the guest %s", r.version, m.text)
	case r.started:
		return errStarted
	case r.State().Full():
		return fmt.Errorf("the lobby is full: all %d seats are taken", len(r.seats))
	case slices.ContainsFunc(r.seats, func(s Seat) bool { return s.Key == m.key }):
		return errors.New("a seat needs a key of its own")
	}
	name := r.uniqueName(m.name)
	i := r.seatFor(name)
	r.seats[i].Kind, r.seats[i].Peer, r.seats[i].Name, r.seats[i].Key = Person, p, name, m.key
	r.outbox = append(r.outbox, Letter{p, r.content})
	r.changed()
	return nil
}

func (r *Room) uniqueName(wish string) string {
	name := wish
	for n := 2; slices.ContainsFunc(r.seats, func(s Seat) bool { return s.Name == name }); n++ {
		name = cleanText(wish, MaxName-2) + " " + strconv.Itoa(n)
	}
	return name
}

// Leave opens the seat of a guest who has gone, unless the match has started.
func (r *Room) Leave(p wire.Peer) {
	if i := r.State().SeatOf(p); i >= 0 && !r.started {
		r.seats[i] = r.seats[i].opened()
		delete(r.links, p)
		r.changed()
	}
}

// changed notes that the terms are new, so nobody has agreed to them.
func (r *Room) changed() {
	for i := range r.seats {
		r.seats[i].Ready = false
	}
	r.stale = true
}

// State returns a copy of the room's state.
func (r *Room) State() State {
	seats := slices.Clone(r.seats)
	for i := range seats {
		for j, other := range seats {
			if i != j && seats[i].Kind == Person && other.Kind == Person && !slices.Contains(r.links[seats[i].Peer], other.Peer) {
				seats[i].Unlinked = seats[i].Unlinked.With(wire.Member(j))
			}
		}
	}
	return State{Seats: seats, Started: r.started, Closed: r.closed, Saved: r.saved}
}

// Outgoing returns the letters to send, in order. Call it after every other call.
func (r *Room) Outgoing() []Letter {
	if r.stale {
		r.broadcast(message{kind: update, state: r.State()}.encode())
	}
	out := r.outbox
	r.outbox, r.stale = nil, false
	return out
}

func (r *Room) broadcast(data []byte) {
	for _, seat := range r.seats {
		if seat.Kind == Person {
			r.outbox = append(r.outbox, Letter{seat.Peer, data})
		}
	}
}
