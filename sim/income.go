package sim

import "github.com/ackack-rts/ackack/sim/rules"

func (s *seat) addIncome(def *rules.Unit) { s.economy.Income = s.economy.Income.Add(def.Makes) }

// earn stores what a seat's units have made and reclaimed in this tick.
func (s *seat) earn() {
	e := &s.economy
	e.Income = percent(e.Income, 100+s.bonus).Add(rules.Resources{Mass: s.reclaimed})
	e.Reclaimed = s.reclaimed
	e.Stored = e.Stored.Add(e.Income)
	s.score.Earned = s.score.Earned.Add(e.Income)
	s.kept.Mass += s.reclaimed // it has left its wreck, so a full store must not spill it
	s.reclaimed = 0
}
