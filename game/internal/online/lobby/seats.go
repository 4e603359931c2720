package lobby

import (
	"slices"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

// MaxSeats is the most seats in a room. There are as many teams and colours.
const MaxSeats = wire.MaxMembers

// Kind tells who has a seat.
type Kind uint8

// The kinds of seat.
const (
	Open Kind = iota // for the next person who joins
	Person
	Computer
	Closed
)

// Seat is one place in the match.
type Seat struct {
	Kind Kind
	// No two seats have the same Colour, or the same Start among the map's.
	Team, Colour, Start uint8
	// Level and Style are a computer's. Like Bonus, they mean nothing to the lobby.
	Level, Style uint8
	Bonus        int32
	// Former is the name of whoever had the seat in the match before, or in a saved one.
	Former string

	// The rest describes a person.
	Attendee
	Ready bool
	// unlinked are the seats of other people to whom it has no link.
	unlinked wire.Set
}

// Taken reports whether anybody will play from the seat.
func (s Seat) Taken() bool { return s.Kind == Person || s.Kind == Computer }

func (s Seat) vacated() Seat {
	return Seat{Team: s.Team, Colour: s.Colour, Start: s.Start, Bonus: s.Bonus, Former: s.Former}
}

// Seats are those of one match. A game against the computer is set up with them too, without a room.
type Seats []Seat

// Of returns the seat of a peer, or -1.
func (s Seats) Of(p wire.Peer) int {
	return slices.IndexFunc(s, func(seat Seat) bool { return seat.Kind == Person && seat.Peer == p })
}

// At returns the seat that has a start, or -1.
func (s Seats) At(start int) int {
	return slices.IndexFunc(s, func(seat Seat) bool { return int(seat.Start) == start })
}

// Taken returns the seats that the match will have.
func (s Seats) Taken() Seats {
	return slices.DeleteFunc(slices.Clone(s), func(seat Seat) bool { return !seat.Taken() })
}

// FirstOpen returns the first seat that is open, or -1.
func (s Seats) FirstOpen() int {
	return slices.IndexFunc(s, func(seat Seat) bool { return seat.Kind == Open })
}

// Fitted returns the seats for a map with that many starts, which they take in order.
// New seats are like fresh, each with a team and a colour of its own. Where there are
// too many, the closed ones go first, then the open ones, then the computers.
func (s Seats) Fitted(starts int, fresh Seat) (Seats, error) {
	s = slices.Clone(s)
	starts = min(starts, MaxSeats)
	for _, kind := range [...]Kind{Closed, Open, Computer} {
		for i := len(s) - 1; i >= 0 && len(s) > starts; i-- {
			if s[i].Kind == kind {
				s = slices.Delete(s, i, i+1)
			}
		}
	}
	if len(s) > starts {
		return nil, msg.Error("lobby.too_many_people", msg.Count(starts), msg.Int("People", len(s)))
	}
	for len(s) < starts {
		seat := fresh
		for slices.ContainsFunc(s, func(other Seat) bool { return other.Team == seat.Team }) {
			seat.Team++
		}
		for slices.ContainsFunc(s, func(other Seat) bool { return other.Colour == seat.Colour }) {
			seat.Colour++
		}
		s = append(s, seat)
	}
	for i := range s {
		s[i].Start = uint8(i)
	}
	return s, nil
}

// Aspect is what a Change is to.
type Aspect uint8

// The aspects. A guest may change those up to Start, of its own seat.
const (
	Team Aspect = iota
	Colour
	Start
	Bonus
	Style
	Level   // gives the seat to a computer
	Vacancy // to Open or Closed
)

// Change sets one aspect of one seat.
type Change struct {
	Seat   int
	Aspect Aspect
	To     int32
}

// Apply makes a change. Whichever seat has the colour or the start gets this one's in exchange.
func (s Seats) Apply(c Change) error {
	if err := s.check(c); err != nil {
		return err
	}
	seat, to := &s[c.Seat], uint8(c.To)
	other := s.holder(c)
	switch c.Aspect {
	case Team:
		seat.Team = to
	case Colour:
		s[other].Colour, seat.Colour = seat.Colour, to
	case Start:
		s[other].Start, seat.Start = seat.Start, to
	case Bonus:
		seat.Bonus = c.To
	case Style:
		seat.Style = to
	case Level:
		seat.Kind, seat.Level = Computer, to
	case Vacancy:
		*seat = seat.vacated()
		seat.Kind = Kind(to)
	}
	return nil
}

func (s Seats) check(c Change) error {
	switch {
	case c.Seat < 0 || c.Seat >= len(s):
		return msg.Error("lobby.no_such_seat", msg.Int("Seat", c.Seat+1))
	case c.Aspect > Vacancy || c.To < 0 || c.Aspect == Vacancy && c.To != int32(Open) && c.To != int32(Closed):
		return msg.Error("lobby.bad_change")
	case c.Aspect <= Colour && c.To >= MaxSeats:
		return msg.Error("lobby.no_such_team", msg.Int("Limit", MaxSeats))
	case c.Aspect == Start && int(c.To) >= len(s):
		return msg.Error("lobby.no_such_start", msg.Count(len(s)))
	case c.Aspect >= Style && s[c.Seat].Kind == Person:
		return msg.Error("lobby.seat_taken", msg.Text("Name", s[c.Seat].Name))
	}
	return nil
}

// holder returns the seat that has the colour or the start that a change asks for, or else the change's own.
func (s Seats) holder(c Change) int {
	for i, seat := range s {
		if c.Aspect == Colour && int32(seat.Colour) == c.To || c.Aspect == Start && int32(seat.Start) == c.To {
			return i
		}
	}
	return c.Seat
}

// TakesFromAnother reports whether a change would take a colour or a start from another player. A guest's may not.
func (s Seats) TakesFromAnother(c Change) bool {
	other := s.holder(c)
	return other != c.Seat && s[other].Taken()
}
