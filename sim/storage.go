package sim

import "github.com/ackack-rts/ackack/sim/rules"

// keepSurpluses lets what the stores hold beyond their capacity stay there until it is spent.
func (w *World) keepSurpluses() {
	for i := range w.seats {
		s := &w.seats[i]
		over := s.economy.Stored.Sub(s.economy.Capacity)
		s.kept = rules.Resources{Mass: max(over.Mass, 0), Energy: max(over.Energy, 0)}
	}
}

// refund gives a seat mass back, whether or not its store has room.
func (s *seat) refund(mass rules.Amount) {
	s.economy.Stored.Mass += mass
	s.kept.Mass += mass
}

func (s *seat) addStorage(def *rules.Unit) { s.economy.Capacity = s.economy.Capacity.Add(def.Stores) }

// spill loses what the stores cannot hold.
func (s *seat) spill() {
	stored, most := &s.economy.Stored, s.economy.Capacity.Add(s.kept)
	stored.Mass = min(stored.Mass, most.Mass)
	stored.Energy = min(stored.Energy, most.Energy)
}
