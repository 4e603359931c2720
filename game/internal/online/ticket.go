package online

import (
	"crypto/ed25519"
	"encoding/hex"
	"slices"
	"time"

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

func ticketSeat(t store.Ticket) wire.Member { return wire.Member(t.Seat) }

// keepTicket has the store follow the ticket, and hold none while the seat has no way back.
func (p *peer) keepTicket() {
	if p.keeper != nil {
		p.keeper.keep(holding{p.ticket, p.link.runner.Status().NoReturn})
	}
}

// holding is what should be stored for a seat: its ticket, unless that is void.
type holding struct {
	ticket store.Ticket
	void   bool
}

// keeper stores a seat's ticket on a goroutine of its own, so that a slow disk
// holds no packet up. A nil keeper stores nothing.
type keeper struct {
	last   holding // that was handed over
	newest chan holding
	done   chan struct{}
}

// newKeeper has stored the first ticket when it returns, or says why not. Later
// ones only have fresher addresses, so their failure is not worth telling.
func newKeeper(tickets *store.Tickets, first store.Ticket) (*keeper, error) {
	k := &keeper{holding{ticket: first}, make(chan holding, 1), make(chan struct{})}
	err := tickets.Keep(first)
	go k.run(tickets, k.last)
	return k, err
}

func (k *keeper) run(tickets *store.Tickets, h holding) {
	defer close(k.done)
	renew := time.NewTicker(renewEvery)
	defer renew.Stop()
	for {
		select {
		case <-renew.C:
		case next, open := <-k.newest:
			if !open {
				return
			}
			if next.void && !h.void {
				_ = tickets.Discard(next.ticket) // or it expires
			}
			h = next
		}
		if !h.void {
			_ = tickets.Keep(h.ticket)
		}
	}
}

func (k *keeper) keep(h holding) {
	if h.void == k.last.void && slices.Equal(h.ticket.Addresses, k.last.ticket.Addresses) {
		return
	}
	select {
	case <-k.newest:
	default:
	}
	k.last = h
	k.newest <- h
}

func (k *keeper) close() {
	if k != nil {
		close(k.newest)
		<-k.done
	}
}
