package online

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/msg"
)

// A match ends its sessions. For a rematch the host opens its lobby again, at the same address
// and as it was left, and the others join that anew. Their seats wait for them by name.
const (
	// returnTimeout allows for a host whose game is still finishing the match.
	returnTimeout = 10 * time.Second
	returnEvery   = 500 * time.Millisecond
)

const errHostStillPlaying msg.Code = "online.host_still_playing"

// previousMatch is what a player brings from a match to its lobby, so as not to be asked for the password again.
type previousMatch struct {
	match matchID
	gate  lobby.Access
}

// rematchPlan is the way back to the lobby that a match came from.
type rematchPlan struct {
	// config is a host's. A guest needs only its Player, and the address.
	config  HostConfig
	hosts   bool
	address string
}

// planRematch is called as the match starts here.
func (p *peer) planRematch(setup setup.Match) *rematchPlan {
	game := &p.game
	c := HostConfig{
		Player: p.self.Player, Setup: setup, Through: p.endpoint.inRoom(), Claim: p.view.Claim,
		seats: lobby.Reopen(setup.Seats), hostSeat: game.seatOf(game.host),
	}
	c.Name = p.self.displayName()
	c.InjectDesync = 0
	c.previous = previousMatch{game.match, game.gate}
	address, hosts := game.address, game.host == p.self.publicKey()
	switch {
	case p.lobby == nil && !c.Through && c.hostSeat >= 0 && len(game.members[c.hostSeat].endpoints) > 0:
		address = game.members[c.hostSeat].endpoints[0] // it may have come in through any player
	case p.host != nil && !p.view.Saved:
		// The match has lost the open seats, and its map has the starts in another order.
		c.Setup.Map = p.lobby.setup.Map
		c.seats, c.hostSeat = p.view.Seats, p.view.Self
	}
	c.Setup.Seed = rand.Uint64N(1_000_000)
	c.Setup.Seats = nil
	if c.Setup.Minds != nil { // a saved match begins anew
		c.Setup.World, c.Setup.Minds = nil, nil
		c.Setup.Pending = nil
	}
	if hosts && !c.Through {
		c.Listen = p.endpoint.listener.address()
	}
	return &rematchPlan{c, hosts, address}
}

// Rematch returns a new session in the lobby that this one's match came from. Call it once that
// match is Done. Its next match has a record and a ticket of its own. A guest's failure shows in the View.
func (s *Session) Rematch(sink record.Sink, data *Data) (*Session, error) {
	plan := s.View().rematch
	if plan == nil {
		return nil, errors.New("there has been no match")
	}
	c := plan.config
	c.Record, c.Data = sink, data
	if plan.hosts {
		return Host(c)
	}
	return newSession(View{}, func(ctx context.Context, next *Session) error {
		j := joiner{ctx, next, c.Player}
		for end := time.Now().Add(returnTimeout); ; time.Sleep(returnEvery) {
			err := j.tryAll(&candidate{address: plan.address}, nil)
			switch {
			case j.settled(err):
				return err
			case time.Now().Before(end):
			case errors.Is(err, errHostStillPlaying):
				return err
			default:
				return msg.Error("online.no_rematch")
			}
		}
	}), nil
}
