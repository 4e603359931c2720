package match

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/order"
)

func (c *Core) describeGallery(now time.Duration, s *client.Status) {
	s.SpectatorDelay = time.Duration(c.audience.delay) * setup.NormalSpeed.Period()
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
			names = c.config.Setup.SeatNames()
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
