package online

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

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
