package store

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
)

const (
	ticketVersion = 1
	ticketPrefix  = "seat-"
	ticketSuffix  = ".toml"
	// ticketLife is how long after it was last kept a ticket is thrown away.
	ticketLife = 24 * time.Hour
)

// Ticket is what a game needs to get its seat in a running match back, once it
// has been started again. Whoever has the ticket can take the seat.
type Ticket struct {
	Version int       `toml:"version"`
	Kept    time.Time `toml:"kept"`

	// Match names the match, in hexadecimal.
	Match string `toml:"match"`
	Seat  int    `toml:"seat"`
	// Secret is the private half of the seat's key, in hexadecimal.
	Secret string `toml:"secret"`
	// Incarnation is that of the game that took the seat last.
	Incarnation uint32 `toml:"incarnation"`
	// Addresses are where the match's other peers could be reached, and Own
	// where this one could.
	Addresses []string `toml:"addresses"`
	Own       []string `toml:"own_addresses"`
	// Record is the path of the seat's record, unless that is in the library.
	Record string `toml:"record,omitempty"`

	// Resumes is the seed, in hexadecimal, of a match that goes on from a record.
	Resumes string `toml:"resumes,omitempty"`

	// Name and Map are for the player to know the match by.
	Name string `toml:"name"`
	Map  string `toml:"map"`
}

// LeadsTo reports whether the ticket's match was played at an address.
func (t Ticket) LeadsTo(address string) bool {
	return slices.Contains(t.Addresses, address) || slices.Contains(t.Own, address)
}

// Each ticket is a file of its own, so that several games can share a folder.
func (t Ticket) file() string {
	return fmt.Sprintf("%s%.8x-%d%s", ticketPrefix, t.Match, t.Seat, ticketSuffix)
}

// Tickets keeps the tickets of one data folder. Any goroutine may use it.
type Tickets struct{ files Store }

// OpenTickets returns the tickets in dir, or if that is "" in the user's own folder.
func OpenTickets(dir string) *Tickets { return &Tickets{Store{dir: dir}} }

// Keep stores a ticket, in place of any earlier one for its seat.
func (s *Tickets) Keep(t Ticket) error {
	t.Version, t.Kept = ticketVersion, time.Now().UTC()
	data, err := toml.Marshal(t)
	if err == nil {
		err = s.files.write(t.file(), data)
	}
	if err != nil {
		return fmt.Errorf("the seat's key could not be kept, so a restarted game could not rejoin: %w", err)
	}
	return nil
}

// Discard throws a ticket away.
func (s *Tickets) Discard(t Ticket) error {
	if err := s.files.remove(t.file()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the seat's key could not be deleted: %w", err)
	}
	return nil
}

// List returns the tickets, the newest first. It discards those that have
// expired, and passes over files that it cannot use.
func (s *Tickets) List() []Ticket {
	var tickets []Ticket
	for _, name := range s.files.names() {
		if !strings.HasPrefix(name, ticketPrefix) || !strings.HasSuffix(name, ticketSuffix) {
			continue
		}
		var t Ticket
		data, err := s.files.read(name, maxSize)
		switch {
		case err != nil || toml.Unmarshal(data, &t) != nil || t.Version != ticketVersion || t.file() != name:
		case time.Since(t.Kept) > ticketLife:
			_ = s.Discard(t) // it is tried again next time
		default:
			tickets = append(tickets, t)
		}
	}
	slices.SortFunc(tickets, func(a, b Ticket) int { return b.Kept.Compare(a.Kept) })
	return tickets
}
