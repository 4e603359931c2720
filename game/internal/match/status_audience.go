package match

import (
	"time"

	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/order"
)

// Gallery says who watches a network match.
type Gallery struct {
	// Spectators are watching. Callers wait for a player to [Core.Admit] them.
	Spectators, Callers []Spectator
	// Dismissed were refused or sent away, whether or not they have gone.
	Dismissed []wire.Key
	// SpectatorDelay is how far behind those who are not Live are kept, by the match's clock.
	SpectatorDelay time.Duration
	// Behind says that this peer is one of them.
	Behind bool
}

// Lag returns words such as "live" and "2 minutes behind".
func (g *Gallery) Lag(s Spectator) string {
	if s.Live {
		return lobby.DescribeDelay(0)
	}
	return lobby.DescribeDelay(g.SpectatorDelay)
}

func (c *Core) describeGallery(now time.Duration, s *Status) {
	s.SpectatorDelay = time.Duration(c.audience.delay) * NormalSpeed.Period()
	if j := c.joiner; j != nil && j.access(now) == delayed {
		// Its own turns are old, and would leave it wondering why the world stands still.
		donor := &j.sources[j.donor]
		s.Behind = true
		if donor.paused && len(j.follower.turns) == 0 {
			s.Paused, s.PausedBy = true, order.Seat(donor.pausedBy)
		}
	}
	var names []string
	for _, r := range c.audience.present(c.epoch.Members) {
		if names == nil {
			names = c.config.Setup.seatNames()
		}
		r.Name, r.Live = lobby.Distinct(r.Name, names), r.access == live
		names = append(names, r.Name)
		switch {
		case r.access >= delayed:
			s.Spectators = append(s.Spectators, r.Spectator)
		case r.access == undecided && c.session != nil:
			s.Callers = append(s.Callers, r.Spectator)
		}
	}
	for _, r := range c.audience.rulings {
		if r.access == sentAway {
			s.Dismissed = append(s.Dismissed, r.Key)
		}
	}
}
