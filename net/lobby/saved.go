package lobby

import (
	"errors"
	"fmt"
	"slices"
)

var errSaved = errors.New("a saved match keeps its map, its seats and its teams")

// Restore gives a new room the seats of a saved match, after SetContent. They
// keep their number, teams and colours. The host gets the seat with that index,
// and each guest the open one whose Former name it has, or else the first.
func (r *Room) Restore(seats []Seat, host int) error {
	if len(r.seats) > 0 || len(seats) > r.capacity || host < 0 || host >= len(seats) || seats[host].Kind != Open {
		return errors.New("the saved seats do not fit the room")
	}
	r.seats, r.saved, r.hostSeat = slices.Clone(seats), true, host
	for i := range r.seats {
		r.seats[i].Former = cleanText(r.seats[i].Former, MaxName)
	}
	r.changed()
	return nil
}

// seatFor returns the seat that a new guest gets, or -1.
func (r *Room) seatFor(name string) int {
	state := r.State()
	if !r.saved {
		return state.firstOpen()
	}
	if !slices.ContainsFunc(r.seats, func(s Seat) bool { return s.Kind == Person }) {
		return r.hostSeat
	}
	if i := slices.IndexFunc(r.seats, func(s Seat) bool { return s.Kind == Open && s.Former == name }); i >= 0 {
		return i
	}
	// A newcomer may have come first, and makes way.
	own := slices.IndexFunc(r.seats, func(s Seat) bool { return s.Kind == Person && s.Former == name && s.Name != name })
	if own >= 0 && own != r.hostSeat && r.reseat(own, state.firstOpen()) {
		return own
	}
	return state.firstOpen()
}

// reseat moves a person to a seat of a saved match, if that is open.
func (r *Room) reseat(from, to int) bool {
	if !r.saved || to < 0 || to >= len(r.seats) || r.seats[to].Kind != Open {
		return false
	}
	a, b := &r.seats[from], &r.seats[to]
	b.Kind, b.Peer, b.Name, b.Key = Person, a.Peer, a.Name, a.Key
	*a = a.opened()
	if from == r.hostSeat {
		r.hostSeat = to
	}
	r.changed()
	return true
}

func (s Seat) opened() Seat { return Seat{Team: s.Team, Colour: s.Colour, Former: s.Former} }

// unfilled says which seat of a saved match still needs a player.
func (s State) unfilled() error {
	i := s.firstOpen()
	switch {
	case !s.Saved || i < 0:
		return nil
	case s.Seats[i].Former == "":
		return fmt.Errorf("seat %d needs a person or a computer", i+1)
	}
	return fmt.Errorf("waiting for %s, or for another to take that seat", s.Seats[i].Former)
}

// TakeSeat asks to move to an open seat of a saved match.
func (g *Guest) TakeSeat(seat int) { g.send(message{kind: move, seat: uint8(seat)}) }
