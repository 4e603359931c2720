package online

import (
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/signaling"
)

// A match ends its sessions. For a rematch the host opens its lobby again, at the same address
// and as it was left, and the others join that anew. Their seats wait for them by name.
const (
	// returnPatience allows for a host whose game is still finishing the match.
	returnPatience = 10 * time.Second
	returnEvery    = 500 * time.Millisecond
)

var (
	errNotBack  = errors.New("the host is still in the match")
	errHostGone = errors.New("the host has left, so there is no rematch")
)

// returning is what a player brings from a match to its lobby, so as not to be asked for the password again.
type returning struct {
	from matchID
	gate lobby.Gate
}

// reunion is the way back to the lobby that a match came from.
type reunion struct {
	// config is a host's. A guest needs only its Player, and the address.
	config  HostConfig
	hosts   bool
	address string
}

// reunion is made as the match starts here.
func (p *peer) reunion(setup match.Setup) *reunion {
	r := &reunion{config: HostConfig{Player: p.player, Through: p.throughServer(), Claim: p.view.Claim}, hosts: p.opener == p.publicKey(), address: p.address}
	c := &r.config
	c.Name, c.InjectDesync, c.returning = p.name(), 0, returning{p.match, p.gate}
	c.Setup, c.hostSeat = setup, slices.IndexFunc(setup.Seats, func(s match.Seat) bool { return s.Key == p.opener })
	c.seats = lobbySeats(setup.Seats)
	switch {
	case p.guest == nil && !c.Through && c.hostSeat >= 0 && len(p.members[c.hostSeat].doors) > 0:
		r.address = p.members[c.hostSeat].doors[0] // it may have come in through any player
	case p.room != nil && !p.view.Saved:
		// The match has lost the open seats, and its map has the starts in another order.
		c.Setup.Map, c.seats, c.hostSeat = p.setup.Map, p.view.Seats, p.view.Self
	}
	c.Setup.Seed, c.Setup.Seats = rand.Uint64N(1_000_000), nil
	if c.Setup.Minds != nil { // a saved match begins anew
		c.Setup.World, c.Setup.Minds, c.Setup.Pending = nil, nil, nil
	}
	if r.hosts && !c.Through {
		c.Listen = p.door.listening()
	}
	return r
}

// reclaim lets a host who has rejoined its match open the same room again after it.
func (p *peer) reclaim(key signaling.RoomKey) {
	if p.view.HostsRematch() {
		r := *p.view.reunion
		r.config.Claim, p.view.reunion = key, &r
		p.session.publish(p.view)
	}
}

// Rematch returns a new session in the lobby that this one's match came from. Call it once that
// match is Done. Its next match has a record and a ticket of its own. A guest's failure shows in the View.
func (s *Session) Rematch(sink record.Sink, data *Data) (*Session, error) {
	r := s.View().reunion
	if r == nil {
		return nil, errors.New("there has been no match")
	}
	c := r.config
	if c.Record, c.Data = sink, data; r.hosts {
		return Host(c)
	}
	next, ctx := newSession(View{})
	go next.conduct(func() error {
		for end := time.Now().Add(returnPatience); ; time.Sleep(returnEvery) {
			switch err := visit(ctx, next, c.Player, &lead{address: r.address}, nil); {
			case next.settles(ctx, err):
				return err
			case time.Now().Before(end):
			case errors.Is(err, errNotBack):
				return err
			default:
				return errHostGone
			}
		}
	})
	return next, nil
}
