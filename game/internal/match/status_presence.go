package match

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/sim/order"
)

func (c *Core) describePresence(now time.Duration, s *client.Status) {
	g := c.game
	defeated := g.defeated()
	s.JoinedBy, s.Delay, s.Slowest = c.joinedBy, g.delay(), seatsOf(g.slowest())
	s.Away, s.Gone = seatsOf(g.away&^defeated), seatsOf(g.away&defeated)
	s.Alone, s.NoReturn = c.alone(), c.noReturn()
	s.Onlooker = !c.spectator() && g.onlooker(c.self)
	if c.session == nil {
		s.NoQuorum = c.joiner.stranded(now)
		joining := c.joiner.describe(now)
		if watching := c.spectator() && joining.Step == client.Entering; !watching && c.phase <= client.Playing {
			s.Joining = joining
		}
	} else if h := c.session.Stall(); h.For >= noticeAfter && !h.Brief && c.phase != client.Over && c.phase != client.Failed {
		s.Waiting, s.WaitingFor, s.DropIn, s.NoQuorum = seatsOf(h.Late), h.For, h.DropIn, h.NoQuorum
		s.VotedToWait, s.Continuing = seatsOf(h.VotedToWait), seatsOf(h.Continuing)
	}
	for m := range (c.epoch.Members | g.away&^defeated).All() {
		p := client.Peer{Seat: order.Seat(m), Delay: g.needs[m].delay, TickCost: g.needs[m].tickCost, Joining: g.away.Has(m) && c.donor.hailed(now, m)}
		if c.session != nil && m != c.self && c.epoch.Members.Has(m) {
			path := c.session.Path(m)
			p.RoundTrip, p.Loss, p.Silent = path.RoundTrip, path.Loss, path.Silent
			if relays := c.router.Relays(now, m); relays != 0 {
				p.Relayed, p.Via = true, order.Seat(relays.First())
			}
		}
		s.Peers = append(s.Peers, p)
	}
}
