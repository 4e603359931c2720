package online

import (
	"path/filepath"

	"github.com/ackack-rts/ackack/game/internal/library"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/store"
	"github.com/ackack-rts/ackack/net/wire"
)

// recordsSearched is how many of the newest records may be a seat's own: one for
// each game that shares the folder, and some matches played since.
const recordsSearched = 2 * wire.MaxMembers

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

func (p Player) recordPath() string {
	if p.Data == nil {
		return ""
	}
	return p.Data.recordPath
}

// ownRecord returns the newest record that the holder of a ticket's seat made, or nil.
func (p Player) ownRecord(t store.Ticket, key wire.Key) *match.Recording {
	own := func(data []byte, err error) *match.Recording {
		if err != nil {
			return nil
		}
		skimmed, err := match.Open(record.Skim(data))
		if err != nil || int(skimmed.Seat) != t.Seat || t.Seat >= len(skimmed.Setup.Seats) || skimmed.Setup.Seats[t.Seat].Key != key {
			return nil
		}
		whole, _ := match.Open(record.Read(data)) // without one, there are other ways to catch up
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
