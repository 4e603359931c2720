package online

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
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

// Going on from the record of a match that may still be running shows what its fog hides. So a player does
// one or the other: keeps the seat in that match, or goes on from the record.

// CheckVacant fails if a game with this data is playing the record's match, or a network match that goes on from it.
func (d *Data) CheckVacant(rec *record.Match) error {
	if d == nil || !rec.Secrecy(time.Now()).Holds() {
		return nil
	}
	atPath := func(t store.Ticket) bool { return t.Record != "" && library.BusyAt(t.Record) }
	inLibrary := func(e library.Entry) bool {
		if !e.Busy {
			return false
		}
		data, _ := d.library.Read(e) // what cannot be read does not open
		live, err := record.Open(record.Skim(data))
		return err == nil && live.Shared() &&
			live.Setup.Seed == rec.Setup.Seed && live.Setup.Map.Name == rec.Setup.Map.Name
	}
	entries, _ := d.library.List() // without a library, no game writes to it
	if slices.ContainsFunc(d.ticketsOf(rec), atPath) || slices.ContainsFunc(entries, inLibrary) {
		return msg.Error("online.still_seated")
	}
	return nil
}

// GiveUpSeat throws away the tickets to the record's seat and to any match that goes on from it,
// if it may still be running.
func (d *Data) GiveUpSeat(rec *record.Match) (err error) {
	if d == nil || !rec.Secrecy(time.Now()).Holds() {
		return nil
	}
	for _, t := range d.ticketsOf(rec) {
		err = errors.Join(err, d.tickets.Discard(t))
	}
	return err
}

func (d *Data) ticketsOf(rec *record.Match) []store.Ticket {
	return slices.DeleteFunc(d.tickets.List(), func(t store.Ticket) bool {
		key := ticketKey(t)
		return key == nil || publicKey(key) != rec.MakersKey() && t.Resumes != seedOf(&rec.Setup)
	})
}

func seedOf(setup *setup.Match) string { return strconv.FormatUint(setup.Seed, 16) }

// resumes names the records that a match goes on from, if any. Its keys are new, but its seed is theirs.
func resumes(setup *setup.Match) string {
	if len(setup.World) == 0 {
		return ""
	}
	return seedOf(setup)
}

// checkSaved says why the host of a saved match cannot start it with the seats as they are.
func (h *lobbyHost) checkSaved() error {
	past, seats := h.game.past, h.room.State().Seats
	if past == nil {
		return nil
	}
	people := filter(seats, func(s lobby.Seat) bool { return !s.Computer && !s.Closed })
	// A host who only watches has the index -1, which is view.Everyone.
	if err := past.Secrecy(time.Now()).Allows(order.Seat(seats.Of(wire.Host)), len(people)); err != nil {
		return err
	}
	return h.self.Data.CheckVacant(past)
}
