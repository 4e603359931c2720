package online

import (
	"path/filepath"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// Player describes whoever plays at this peer.
type Player struct {
	Name string
	// Bot, unless zero, is the level of a computer player that takes the seat.
	// It is always ready, and as the host starts when the seats are full.
	Bot ai.Level
	// InjectDesync is passed on to [client.Config].
	InjectDesync fixed.Tick
	// Record is where the match is recorded.
	Record record.Sink

	// Listen is where the page and the signalling are served: "address:port", of
	// which either part may be left out. A host's default is DefaultPort on every
	// interface. A guest's is the port that it joined at, or any if that is in use.
	Listen string
	// Server is the room server that the player has named, if any. It is contacted
	// only to join by a bare code, or to host through it.
	Server string
	// Page is the address that a browser has the game from.
	Page string
	// Data is nil for a player that cannot rejoin after a restart.
	Data *Data
	// Rejoin is how to catch up with a running match. Zero is the quickest way.
	Rejoin client.CatchUp
	// Spectate has the player watch, without a seat.
	Spectate bool
	// Password is the lobby's, for its host, and otherwise the one to try.
	Password string
	// Find, if not nil, is asked for the game on a computer whose name the network's DNS does not know.
	Find func(Player) Finder

	previous previousMatch // if it comes back from one to its lobby
}

// Data is what a player keeps from one start of the game to the next: the
// tickets to its seats, and the records that it can catch up from.
type Data struct {
	tickets    *store.Tickets
	library    *library.Library
	recordPath string
}

// OpenData returns the data in a folder, or with "" in the user's own.
// RecordPath is where matches are recorded, if not in its library.
func OpenData(dir, recordPath string) *Data {
	if absolute, err := filepath.Abs(recordPath); err == nil && recordPath != "" {
		recordPath = absolute
	}
	return &Data{store.OpenTickets(dir), library.Open(dir), recordPath}
}

func (p Player) tickets() []store.Ticket {
	if p.Data == nil || p.Spectate {
		return nil
	}
	return p.Data.tickets.List()
}

// recordsSearched is how many of the newest records may be a seat's own: one for
// each game that shares the folder, and some matches played since.
const recordsSearched = 2 * wire.MaxMembers

// RecordOf returns the newest record that the holder of a ticket's seat made, or nil.
func (p Player) RecordOf(t store.Ticket) *record.Match {
	secret := ticketKey(t)
	if secret == nil {
		return nil
	}
	key := publicKey(secret)
	own := func(data []byte, err error) *record.Match {
		if err != nil {
			return nil
		}
		skimmed, err := record.Open(record.Skim(data))
		if err != nil || int(skimmed.Seat) != t.Seat || t.Seat >= len(skimmed.Setup.Seats) || skimmed.MakersKey() != key {
			return nil
		}
		whole, _ := record.Open(record.Read(data)) // without one, there are other ways to catch up
		return whole
	}
	if t.Record != "" {
		if r := own(library.ReadFile(t.Record)); r != nil {
			return r
		}
	}
	entries, _ := p.Data.library.List()
	for _, e := range entries[:min(len(entries), recordsSearched)] {
		if e.Kind == library.Named || e.Modified.Before(t.Kept.Add(-renewEvery)) {
			continue
		}
		if r := own(p.Data.library.Read(e)); r != nil {
			return r
		}
	}
	return nil
}
