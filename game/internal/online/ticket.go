package online

import (
	"crypto/ed25519"
	"encoding/hex"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/store"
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

// keeper stores a seat's ticket on a goroutine of its own, so that a slow disk
// holds no packet up. A nil keeper stores nothing.
type keeper struct {
	tickets *store.Tickets
	newest  chan store.Ticket
	done    chan struct{}
}

// newKeeper has stored the first ticket when it returns, or says why not. Later
// ones only have fresher addresses, so their failure is not worth telling.
func newKeeper(tickets *store.Tickets, first store.Ticket) (*keeper, error) {
	k := &keeper{tickets, make(chan store.Ticket, 1), make(chan struct{})}
	err := tickets.Keep(first)
	go func() {
		defer close(k.done)
		renew := time.NewTicker(renewEvery)
		defer renew.Stop()
		for ticket := first; ; _ = tickets.Keep(ticket) {
			select {
			case <-renew.C:
			case next, open := <-k.newest:
				if ticket = next; !open {
					return
				}
			}
		}
	}()
	return k, err
}

func (k *keeper) keep(t store.Ticket) {
	if k == nil {
		return
	}
	select {
	case <-k.newest:
	default:
	}
	t.Addresses = slices.Clone(t.Addresses)
	k.newest <- t
}

// close throws the ticket away if it is spent.
func (k *keeper) close(t store.Ticket, spent bool) {
	if k == nil {
		return
	}
	close(k.newest)
	if <-k.done; spent {
		_ = k.tickets.Discard(t) // or it expires
	}
}
