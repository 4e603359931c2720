package online

import (
	"crypto/ed25519"
	"encoding/hex"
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

// renewEvery keeps a ticket's date near the time at which its game was last running.
const renewEvery = 5 * time.Minute

// ticketMatch returns what no game plays, if the ticket is damaged.
func ticketMatch(t store.Ticket) matchID {
	id, err := hex.DecodeString(t.Match)
	if err != nil || len(id) != len(matchID{}) {
		return matchID{1}
	}
	return matchID(id)
}

// ticketKey returns nil if the ticket is damaged.
func ticketKey(t store.Ticket) ed25519.PrivateKey {
	seed, err := hex.DecodeString(t.Secret)
	if err != nil || len(seed) != ed25519.SeedSize {
		return nil
	}
	return ed25519.NewKeyFromSeed(seed)
}

func (id *identity) ticketsTo(match matchID) []store.Ticket {
	return filter(id.tickets(), func(t store.Ticket) bool { return ticketMatch(t) == match && ticketKey(t) != nil })
}

// anyKeyTo returns the key of any seat that the player has in a match, or nil.
func (id *identity) anyKeyTo(match matchID) ed25519.PrivateKey {
	if tickets := id.ticketsTo(match); len(tickets) > 0 {
		return ticketKey(tickets[0])
	}
	return nil
}

// takeTicket finds the player's seat in the running match of a hello. Games that share a data
// folder have a ticket each, and the seat to take is one that is not heard, by preference with the player's name.
func (id *identity) takeTicket(h *hello) error {
	tickets := id.ticketsTo(h.match)
	if len(tickets) == 0 {
		return lobby.ErrStarted
	}
	vacant := filter(tickets, func(t store.Ticket) bool { return !h.present.Has(wire.Member(t.Seat)) })
	if len(vacant) == 0 {
		return errSeatTaken
	}
	named := slices.IndexFunc(vacant, func(t store.Ticket) bool { return t.Name == id.Name })
	id.ticket = vacant[max(0, named)]
	id.key = ticketKey(id.ticket)
	// The clock outdoes a ticket that was restored from a backup.
	id.ticket.Incarnation = max(id.ticket.Incarnation+1, uint32(time.Now().Unix()))
	return nil
}

// ticketState is what should be stored for a seat: its ticket, unless that is void.
type ticketState struct {
	ticket store.Ticket
	void   bool
}

// ticketWriter stores a seat's ticket on a goroutine of its own, so that a slow disk
// holds no packet up.
type ticketWriter struct {
	last   ticketState // that was handed over
	newest chan ticketState
	done   chan struct{}
}

// newTicketWriter has stored the first ticket when it returns, or says why not. Later
// ones only have fresher addresses, so their failure is not worth telling.
func newTicketWriter(tickets *store.Tickets, first store.Ticket) (*ticketWriter, error) {
	w := &ticketWriter{ticketState{ticket: first}, make(chan ticketState, 1), make(chan struct{})}
	err := tickets.Keep(first)
	go w.run(tickets, w.last)
	return w, err
}

func (w *ticketWriter) run(tickets *store.Tickets, state ticketState) {
	defer close(w.done)
	renew := time.NewTicker(renewEvery)
	defer renew.Stop()
	for {
		select {
		case <-renew.C:
		case next, open := <-w.newest:
			if !open {
				return
			}
			if next.void && !state.void {
				_ = tickets.Discard(next.ticket) // or it expires
			}
			state = next
		}
		if !state.void {
			_ = tickets.Keep(state.ticket)
		}
	}
}

func (w *ticketWriter) keep(state ticketState) {
	if state.void == w.last.void && slices.Equal(state.ticket.Addresses, w.last.ticket.Addresses) {
		return
	}
	select {
	case <-w.newest:
	default:
	}
	w.last = state
	w.newest <- state
}

func (w *ticketWriter) close() {
	close(w.newest)
	<-w.done
}
