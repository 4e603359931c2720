package lobby

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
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

// Seat is a set-up's seat, with what only a lobby knows of it. No two have the same colour or the same start.
type Seat struct {
	setup.Seat
	Present bool // a person has it
	Closed  bool
	// Former is the name of whoever had the seat in the match before, or in a saved one.
	Former string

	// The rest describes a person, as an [Attendee]'s does.
	Peer      wire.Peer
	RoundTrip time.Duration
	Ready     bool
	// unlinked are the seats of other people to whom it has no link.
	unlinked wire.Set
}

// Kind says who has the seat.
func (s Seat) Kind() Kind {
	switch {
	case s.Present:
		return Person
	case s.Computer:
		return Computer
	case s.Closed:
		return Closed
	}
	return Open
}

// Taken reports whether anybody will play from the seat.
func (s Seat) Taken() bool { return s.Present || s.Computer }

func (s Seat) vacated() Seat {
	return Seat{Seat: setup.Seat{Team: s.Team, Colour: s.Colour, Start: s.Start, Bonus: s.Bonus}, Former: s.Former}
}

// Seats are those of one match. A game against the computer is set up with them too, without a room.
type Seats []Seat

// Reopen returns a match's seats as they are before its people have come.
func Reopen(players []setup.Seat) (seats Seats) {
	for i, player := range players {
		player.Start = uint8(i)
		seat := Seat{Seat: player, Former: player.Name}.vacated()
		if player.Computer {
			seat.Computer, seat.Level, seat.Style = true, player.Level, player.Style
		}
		seats = append(seats, seat)
	}
	return seats
}

// Of returns the seat of a peer, or -1.
func (s Seats) Of(p wire.Peer) int {
	return slices.IndexFunc(s, func(seat Seat) bool { return seat.Present && seat.Peer == p })
}

// At returns the seat that has a start, or -1.
func (s Seats) At(start int) int {
	return slices.IndexFunc(s, func(seat Seat) bool { return int(seat.Start) == start })
}

// Taken returns the seats that the match will have.
func (s Seats) Taken() (taken []setup.Seat) {
	for _, seat := range s {
		if seat.Taken() {
			taken = append(taken, seat.Seat)
		}
	}
	return taken
}

// FirstOpen returns the first seat that is open, or -1.
func (s Seats) FirstOpen() int {
	return slices.IndexFunc(s, func(seat Seat) bool { return seat.Kind() == Open })
}

// Fitted returns the seats for a map with that many starts, which they take in order.
// New seats are like fresh, each with a team and a colour of its own. Where there are
// too many, the closed ones go first, then the open ones, then the computers.
func (s Seats) Fitted(starts int, fresh Seat) (Seats, error) {
	s = slices.Clone(s)
	starts = min(starts, MaxSeats)
	for _, kind := range [...]Kind{Closed, Open, Computer} {
		for i := len(s) - 1; i >= 0 && len(s) > starts; i-- {
			if s[i].Kind() == kind {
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
		seat.Team = order.Team(to)
	case Colour:
		s[other].Colour, seat.Colour = seat.Colour, to
	case Start:
		s[other].Start, seat.Start = seat.Start, to
	case Bonus:
		seat.Bonus = c.To
	case Style:
		seat.Style = ai.Style(to)
	case Level:
		seat.Computer, seat.Closed = true, false
		seat.Level = ai.Level(to)
	case Vacancy:
		*seat = seat.vacated()
		seat.Closed = Kind(to) == Closed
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
	case c.Aspect >= Style && s[c.Seat].Present:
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
