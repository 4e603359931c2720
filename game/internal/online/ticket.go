package online

import (
	"crypto/ed25519"
	"encoding/hex"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/net/wire"
)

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
