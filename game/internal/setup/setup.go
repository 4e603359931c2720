// Package setup is what all peers agree on before a match: its rules, its map, its seats and its options.
package setup

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Match is what all peers agree on before the first turn.
type Match struct {
	Rules *rules.Rules
	Map   *grid.Map
	Seats []Seat
	Seed  uint64
	// UnitLimit is per seat; zero is the simulation's default.
	UnitLimit int32
	Options   sim.Options
	// MaxTicks ends the match undecided at that tick, unless it is zero.
	MaxTicks fixed.Tick
	// Speed is the speed at the start; zero is NormalSpeed.
	Speed Speed
	// World, if not nil, is a snapshot to start from instead of the landing.
	World []byte
	// Minds go with a World that was saved. Pending are the commands of the first tick.
	Minds   [][]byte
	Pending []order.Issued
}

// Seat describes one player, wherever a match is set up: in a lobby, a skirmish, the settings or a command.
type Seat struct {
	// Name may be empty; see [Match.Label].
	Name   string
	Team   order.Team
	Colour uint8
	// Start is the one of the map's that the seat has picked. In a [Match] it is zero: see [Match.Place].
	Start uint8
	// Computer seats think on every peer, at their Level and in their Style.
	Computer bool
	Level    ai.Level
	Style    ai.Style
	// Bonus is per cent more from the seat's extractors and generators.
	Bonus int32
	// Key checks what the seat's person signs, in a match of several people.
	Key wire.Key
}

// ParseComputer reads a computer's seat, as in "hard" or "hard:rush".
func ParseComputer(text string) (Seat, error) {
	p, err := ai.ParsePlayer(text)
	return Seat{Computer: err == nil, Level: p.Level, Style: p.Style}, err
}

// Speed is the pace of the match, in percent of the normal one.
type Speed int32

// The range of speeds.
const (
	MinSpeed    Speed = 10
	NormalSpeed Speed = 100
	MaxSpeed    Speed = 10000
)

// Period is the time that a tick takes at this speed.
func (s Speed) Period() time.Duration {
	return time.Second * time.Duration(NormalSpeed) / (time.Duration(fixed.Second) * time.Duration(s))
}

// Valid reports whether the speed is in range.
func (s Speed) Valid() bool { return s >= MinSpeed && s <= MaxSpeed }

// FirstSpeed is the one that the match begins with.
func (s *Match) FirstSpeed() Speed { return cmp.Or(s.Speed, NormalSpeed) }

// format is the version of a set-up's bytes. No release has written an earlier one.
const format = 4

// Limits of a set-up that is read.
const (
	MaxName    = 256     // bytes
	MaxPending = 1 << 20 // commands
)

// Walk writes, reads or prints the set-up. One that was read must pass Validate.
func (s *Match) Walk(w *codec.Walker) {
	w.Format(format, format)
	if w.Reading() {
		s.Rules, s.Map = new(rules.Rules), new(grid.Map)
	}
	codec.Int(w, "seed", &s.Seed)
	codec.Int(w, "unit_limit", &s.UnitLimit)
	codec.Int(w, "max_ticks", &s.MaxTicks)
	codec.Int(w, "speed", &s.Speed)
	s.Options.Walk(w)
	codec.Slice(w, "seats", &s.Seats, order.MaxSeats, (*Seat).Walk)
	s.Rules.Walk(w)
	s.Map.Walk(w)
	codec.Bytes(w, "world", &s.World, wire.MaxMessage)
	codec.Slice(w, "minds", &s.Minds, order.MaxSeats, func(mind *[]byte, w *codec.Walker) {
		codec.Bytes(w, "", mind, wire.MaxMessage)
	})
	codec.Slice(w, "pending", &s.Pending, MaxPending, WalkIssued)
}

// Walk visits all of the seat but its Start.
func (s *Seat) Walk(w *codec.Walker) {
	w.String("name", &s.Name, MaxName)
	codec.Int(w, "team", &s.Team)
	codec.Int(w, "colour", &s.Colour)
	w.Bool("computer", &s.Computer)
	codec.Int(w, "level", &s.Level)
	wire.WalkArray(w, "key", s.Key[:])
	codec.Int(w, "bonus", &s.Bonus)
	codec.Int(w, "style", &s.Style)
}

// Validate reports the first reason why the rules, the map and the options make
// no match, whoever takes the seats.
func (s *Match) Validate() error {
	switch {
	case s.Rules == nil || s.Map == nil:
		return msg.Error("setup.incomplete")
	case s.Speed != 0 && !s.Speed.Valid():
		return msg.Error("setup.speed", msg.Int("Speed", s.Speed), msg.Int("Min", MinSpeed), msg.Int("Max", MaxSpeed))
	case s.MaxTicks < 0:
		return msg.Error("setup.negative_ticks")
	}
	if err := s.Rules.Validate(); err != nil {
		return msg.Wrap(err, "setup.rules")
	}
	if err := s.Map.Validate(); err != nil {
		return msg.Wrap(err, "setup.map")
	}
	if len(s.Seats) > len(s.Map.Starts) {
		return msg.Error("setup.too_many_seats",
			msg.Text("Map", s.Map.Name), msg.Count(len(s.Map.Starts)), msg.Int("Seats", len(s.Seats)))
	}
	return nil
}

// Place gives the match these seats. Seat i of a match lands on start i, so the map's starts
// are put in that order, in a copy. Those that the seats have picked must be the map's, and differ.
func (s *Match) Place(seats []Seat) {
	placed := *s.Map
	placed.Starts, s.Seats = nil, slices.Clone(seats)
	for i, seat := range seats {
		placed.Starts = append(placed.Starts, s.Map.Starts[seat.Start])
		s.Seats[i].Start = 0
	}
	for start, at := range s.Map.Starts {
		if !slices.ContainsFunc(seats, func(seat Seat) bool { return int(seat.Start) == start }) {
			placed.Starts = append(placed.Starts, at)
		}
	}
	s.Map = &placed
}

// Alone leaves one seat to a person, or with [view.Everyone] none. Computers take the other people's.
func (s *Match) Alone(person order.Seat) {
	for i := range s.Seats {
		switch seat := &s.Seats[i]; {
		case i == int(person):
			seat.Computer = false
		case !seat.Computer:
			seat.Computer, seat.Level = true, ai.Normal
		}
	}
}

// WithoutWorld returns the set-up as a latecomer may have it. The world that a saved
// match goes on from has no fog, and is not far behind. Its ID is not the match's.
func (s *Match) WithoutWorld() Match {
	bare := *s
	bare.World, bare.Minds, bare.Pending = nil, nil, nil
	return bare
}

// Version names the code that two peers need alike to stay in step.
func Version() string {
	return fmt.Sprintf("simulation %v with computer player %v", sim.Version, ai.Version)
}

// ID names the match. It covers all that must be equal for two peers to stay in step.
func (s *Match) ID() [sha256.Size]byte {
	return sha256.Sum256(codec.Encode([]byte(Version()), s.Walk))
}

// People are the seats that are not computers. A seat's number is also its
// player's number as a member of the lockstep session.
func (s *Match) People() wire.Set {
	var people wire.Set
	for i, seat := range s.Seats {
		if !seat.Computer {
			people = people.With(wire.Member(i))
		}
	}
	return people
}

// AllSeats are the numbers of the seats.
func (s *Match) AllSeats() (all []order.Seat) {
	for seat := range s.Seats {
		all = append(all, order.Seat(seat))
	}
	return all
}

// Team is a seat and its allies.
func (s *Match) Team(seat order.Seat) wire.Set {
	var team wire.Set
	for i, other := range s.Seats {
		if other.Team == s.Seats[seat].Team {
			team = team.With(wire.Member(i))
		}
	}
	return team
}

// Winners are the seats that have won, if any have.
func (s *Match) Winners(o view.Outcome) []order.Seat {
	var winners []order.Seat
	for i, seat := range s.Seats {
		if o.Over && !o.Draw && seat.Team == o.Winner {
			winners = append(winners, order.Seat(i))
		}
	}
	return winners
}

var computerLabels = map[ai.Level]msg.Code{
	ai.Easy: "setup.easy_computer", ai.Normal: "setup.normal_computer", ai.Hard: "setup.hard_computer",
}

// Label is what to call a seat: its person's name, or else "Computer 2 (hard)" or "Player 3".
func (s *Match) Label(seat order.Seat) msg.Message {
	number := msg.Int("Seat", int(seat)+1)
	switch {
	case int(seat) >= len(s.Seats):
	case s.Seats[seat].Name != "":
		return msg.Literal(s.Seats[seat].Name)
	case s.Seats[seat].Computer:
		return msg.New(computerLabels[s.Seats[seat].Level], number)
	}
	return msg.New("setup.player", number)
}

// Labels are those of several seats, for a [msg.Part] that lists them.
func (s *Match) Labels(seats ...order.Seat) []msg.Message {
	labels := make([]msg.Message, len(seats))
	for i, seat := range seats {
		labels[i] = s.Label(seat)
	}
	return labels
}

// SeatNames are the labels as a desync's file has them, whatever the language.
func (s *Match) SeatNames() (names []string) {
	for i, seat := range s.Seats {
		label := fmt.Sprint("Player ", i+1)
		if seat.Computer {
			label = fmt.Sprintf("Computer %d (%v)", i+1, seat.Level)
		}
		names = append(names, cmp.Or(seat.Name, label))
	}
	return names
}

// WalkIssued writes, reads or prints a command with its author.
func WalkIssued(c *order.Issued, w *codec.Walker) {
	codec.Int(w, "seat", &c.Seat)
	if c.Seat >= order.MaxSeats {
		w.Fail(errors.New("there is no such seat"))
	}
	c.Command.Walk(w)
}
