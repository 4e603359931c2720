package match

import (
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/order"
)

// A defeated player stays a member, to watch and to chat, but the match no longer depends on it.

// defeated are the seats that are out.
func (g *game) defeated() wire.Set {
	var out wire.Set
	for seat := range g.setup.Seats {
		if g.World.Defeated(order.Seat(seat)) {
			out = out.With(wire.Member(seat))
		}
	}
	return out
}

// dispensable are the members whom nobody need wait for. The last tick is confirmed by all, the losers too.
func (g *game) dispensable() wire.Set {
	if g.ended() {
		return 0
	}
	return g.defeated()
}

// onlooker reports whether a seat's whole team is out of a match that goes on. Its player may see through the fog.
func (g *game) onlooker(m wire.Member) bool {
	return !g.ended() && g.setup.Team(order.Seat(m))&^g.defeated() == 0
}

// hasComputerAlly reports whether a computer plays any seat of that seat's team.
func (g *game) hasComputerAlly(seat order.Seat) bool {
	for m := range (g.setup.Team(seat) &^ g.defeated()).All() {
		if g.Minds[m] != nil {
			return true
		}
	}
	return false
}
