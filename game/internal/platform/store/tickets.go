package store

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/sim/msg"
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
	t.Version = ticketVersion
	t.Kept = time.Now().UTC()
	return msg.Wrap(writeTOML(&s.files, t.file(), t), "store.ticket_not_kept")
}

// Discard throws a ticket away.
func (s *Tickets) Discard(t Ticket) error {
	if err := s.files.remove(t.file()); !errors.Is(err, fs.ErrNotExist) {
		return msg.Wrap(err, "store.ticket_not_deleted")
	}
	return nil
}

// List returns the tickets, the newest first. It discards those that have
// expired, and passes over files that it cannot use.
func (s *Tickets) List() []Ticket {
	var tickets []Ticket
	for _, name := range s.files.names("") {
		if !strings.HasPrefix(name, ticketPrefix) || !strings.HasSuffix(name, ticketSuffix) {
			continue
		}
		var t Ticket
		switch {
		case !readTOML(&s.files, name, &t) || t.Version != ticketVersion || t.file() != name:
		case time.Since(t.Kept) > ticketLife:
			_ = s.Discard(t) // it is tried again next time
		default:
			tickets = append(tickets, t)
		}
	}
	slices.SortFunc(tickets, func(a, b Ticket) int { return b.Kept.Compare(a.Kept) })
	return tickets
}
