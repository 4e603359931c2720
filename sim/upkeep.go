package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
)

// A seat whose income is short of its upkeep gets power back once it has stored restartReserve's worth.
const restartReserve = 10 * fixed.Second

// unpowered reports whether a unit's radar and shield are down for lack of energy.
func (w *World) unpowered(u *unit) bool { return u.def.Upkeep > 0 && w.seats[u.owner].unpowered }

// payUpkeep pays for all of a seat's units, or for none.
func (s *seat) payUpkeep() {
	e := &s.economy
	needed := s.upkeep
	if s.unpowered && e.Income.Energy < s.upkeep {
		needed *= rules.Amount(restartReserve)
	}
	s.unpowered = e.Stored.Energy < needed
	if !s.unpowered {
		e.Stored.Energy -= s.upkeep
		e.Spent.Energy = s.upkeep
	}
}
