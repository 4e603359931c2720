package lobby

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/net/untrusted"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

// delivery is a message from the room to one guest.
type delivery struct {
	to   wire.Peer
	data []byte // nil for a last one that would not be heard
	// state marks an update, and last says that the guest is out.
	state, last bool
}

// Room is the host's side of a lobby. This file has what the host may do to it,
// requests.go what the guests may, and readycheck.go what happens with time.
type Room struct {
	version string
	content []byte

	state    State
	guests   []*guestInfo // one for each visitor
	hostSeat int          // the one to give it
	check    readyCheck

	outbox []delivery
	stale  bool // the guests need the state again
	// tripsStale says that a round trip has changed. The guests hear of that with their pings.
	tripsStale bool
}

// The reasons why a guest gets no seat, and why a change is refused.
const (
	ErrStarted  msg.Code = "lobby.started"
	ErrFull     msg.Code = "lobby.full"
	ErrHostOnly msg.Code = "lobby.host_only"
	errSaved    msg.Code = "lobby.saved"
)

// NewRoom returns a room for guests of the same version. Call SetContent before the first one comes.
func NewRoom(version string) *Room { return &Room{version: version} }

// SetContent changes what is to be played, on a map with that many starts. See [Seats.Fitted].
func (r *Room) SetContent(data []byte, starts int) error {
	if err := r.editable(); err != nil {
		return err
	}
	if len(data) > MaxContent {
		return msg.Error("lobby.content_too_large", msg.Int("Size", len(data)), msg.Int("Limit", MaxContent))
	}
	if starts != len(r.state.Seats) {
		seats, err := r.state.Seats.Fitted(starts, Seat{})
		if err != nil {
			return err
		}
		r.state.Seats = seats
	}
	r.content, r.state.content = data, sha256.Sum256(data)
	r.changed()
	return nil
}

// Arrange gives a room that nobody is in yet its seats, of which the host is to have the
// one with that index. A person's seat is opened, and waits for a guest of that name.
// With saved set they are those of a saved match, and stay as they are.
func (r *Room) Arrange(seats Seats, host int, saved bool) error {
	switch {
	case len(seats) > len(r.state.Seats):
		return msg.Error("lobby.too_many_seats", msg.Count(len(r.state.Seats)), msg.Int("Seats", len(seats)))
	case len(r.guests) > 0 || host < 0 || host >= len(seats) || seats[host].Kind() > Person:
		return msg.Error("lobby.host_needs_seat")
	}
	seats = slices.Clone(seats)
	for i, seat := range seats {
		if seat.Present {
			seats[i] = seat.vacated()
			seats[i].Former = untrusted.Text(seat.Name, MaxName)
		}
	}
	if !saved && len(seats) < len(r.state.Seats) {
		seats, _ = seats.Fitted(len(r.state.Seats), Seat{Closed: true}) // adding cannot fail
	}
	r.state.Seats, r.hostSeat = seats, host
	r.state.Saved = saved
	return nil
}

// SetOptions changes the match's options.
func (r *Room) SetOptions(options string) error {
	if len(options) > maxOptions {
		return fmt.Errorf("the options take %d bytes; the limit is %d", len(options), maxOptions)
	}
	err := r.editable()
	if err == nil && options != r.state.Options {
		r.state.Options = options
		r.changed()
	}
	return err
}

// Change changes any seat. In a saved match, it can only give a seat to a computer or open it.
func (r *Room) Change(c Change) error {
	assigns := c.Aspect == Level || c.Aspect == Style || c.Aspect == Vacancy && c.To == int32(Open)
	if err := r.editable(); err != nil && (r.state.Started || !assigns) {
		return err
	}
	before := slices.Clone(r.state.Seats)
	err := r.state.Seats.Apply(c)
	if !slices.Equal(before, r.state.Seats) {
		r.changed()
	}
	return err
}

// SetAccess changes who may come in. Those who are in stay, except for spectators who are no longer allowed.
func (r *Room) SetAccess(a Access) error {
	if r.state.Started {
		return ErrStarted
	}
	for a.NoSpectators() && len(r.state.Spectators) > 0 {
		r.expel(r.state.Spectators[0].Peer, ErrNoSpectators, "lobby.left")
	}
	before := r.state.Access
	r.state.Access = a
	r.stale = true
	if a.Watching != before.Watching {
		r.announce(msg.New("lobby.new_terms", msg.Part("Terms", a.Watching.Message())))
	}
	if a.Salt != before.Salt || a.Watching != before.Watching {
		r.changed()
	}
	return nil
}

// Kick sends a guest away. Only the Access can keep it away.
func (r *Room) Kick(p wire.Peer) error {
	switch {
	case r.state.Started:
		return ErrStarted
	case p == wire.Host || !r.state.Has(p):
		return msg.Error("lobby.no_such_guest")
	}
	r.expel(p, ErrKicked, "lobby.removed")
	return nil
}

func (r *Room) editable() error {
	switch {
	case r.state.Started:
		return ErrStarted
	case r.state.Saved:
		return errSaved
	}
	return nil
}

// changed notes that the terms are new, so nobody has agreed to them.
func (r *Room) changed() {
	for i := range r.state.Seats {
		r.state.Seats[i].Ready = false
	}
	r.cancelStart(msg.New("lobby.cancelled_changed"))
	r.stale = true
}

// State returns a copy of the room's state.
func (r *Room) State() State {
	s := r.state.clone()
	for i := range s.Seats {
		seat := &s.Seats[i]
		for j, other := range s.Seats {
			bothPeople := i != j && seat.Present && other.Present
			if bothPeople && !slices.Contains(r.guestInfo(seat.Peer).links, other.Peer) {
				seat.unlinked = seat.unlinked.With(wire.Member(j))
			}
		}
	}
	return s
}

// outgoing returns the deliveries to send, in order. Call it after every other call.
func (r *Room) outgoing() []delivery {
	if r.stale {
		data := message{kind: update, state: r.State()}.encode()
		for _, c := range r.guests {
			r.outbox = append(r.outbox, delivery{to: c.peer, data: data, state: true})
		}
	} else if r.tripsStale {
		r.send(wire.Host, r.pingMessage(0))
	}
	out := r.outbox
	r.outbox = nil
	r.stale, r.tripsStale = false, false
	return out
}

func (r *Room) send(to wire.Peer, m message) {
	r.outbox = append(r.outbox, delivery{to: to, data: m.encode()})
}

func (r *Room) broadcast(m message) {
	for _, c := range r.guests {
		r.send(c.peer, m)
	}
}
