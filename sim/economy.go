package sim

import (
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	fullPace = 1 << 16
	// repairDiscount divides the price of repairing, compared with building anew.
	repairDiscount = 2
)

// jobKind tells what a builder's effort goes into.
type jobKind uint8

const (
	constructing jobKind = iota
	producing            // the first of a building's queue
	repairing
)

// job is one builder's effort in one tick. Its owner pays, whoever owns the target.
type job struct {
	kind   jobKind
	payer  order.Seat
	worker int32 // slot
	target int32 // slot
	effort rules.Work
}

// paidFor returns what so much work on a unit costs. Each step is charged as the
// difference of two such sums, so the steps add up to the exact price.
func paidFor(def *rules.Unit, work rules.Work) rules.Resources {
	return rules.Resources{
		Mass:   def.Cost.Mass * rules.Amount(work) / rules.Amount(def.Work),
		Energy: def.Cost.Energy * rules.Amount(work) / rules.Amount(def.Work),
	}
}

// runEconomy collects income, pays upkeep, and shares what is left among all jobs alike.
func (w *World) runEconomy() {
	w.collect()
	for _, j := range w.jobs {
		_, price := w.quote(j, j.effort)
		economy := &w.seats[j.payer].economy
		economy.Demand = economy.Demand.Add(price)
	}
	for i := range w.seats {
		w.seats[i].budget()
	}
	for _, j := range w.jobs {
		w.carryOut(j)
	}
	for i := range w.seats {
		w.seats[i].spill()
	}
}

func (w *World) collect() {
	for i := range w.seats {
		s := &w.seats[i]
		s.economy = view.Economy{Stored: s.economy.Stored, Capacity: w.headStart()}
		s.upkeep = 0
	}
	for i := range w.units {
		if u := &w.units[i]; w.active(u) {
			s := &w.seats[u.owner]
			s.addIncome(u.def)
			s.addStorage(u.def)
			s.upkeep += u.def.Upkeep
		}
	}
}

// budget takes in a seat's income, pays its upkeep first, and sets the pace of its work by the scarcer resource.
func (s *seat) budget() {
	e := &s.economy
	s.earn()
	s.payUpkeep()
	s.pace = min(paceOf(e.Stored.Mass, e.Demand.Mass), paceOf(e.Stored.Energy, e.Demand.Energy))
	e.Pace = view.Share(s.pace * int64(view.Full) / fullPace)
	e.Demand.Energy += s.upkeep
}

func paceOf(have, want rules.Amount) int64 {
	if have >= want {
		return fullPace
	}
	return int64(have) * fullPace / int64(want)
}

// quote returns how much of an effort a job can use, and what that costs.
func (w *World) quote(j job, effort rules.Work) (rules.Work, rules.Resources) {
	u := &w.units[j.target]
	def, done := u.def, u.def.Work-u.unbuilt
	switch {
	case j.kind == repairing:
		wanted := (int64(def.Health-u.health)*int64(def.Work) + int64(def.Health) - 1) / int64(def.Health)
		effort = min(effort, rules.Work(wanted))
		return effort, paidFor(def, effort/repairDiscount)
	case j.kind == producing && len(u.batches) == 0:
		return 0, rules.Resources{}
	case j.kind == producing:
		def, done = w.rules.Type(u.batches[0].Type), u.labour.output
	}
	effort = min(effort, def.Work-done)
	return effort, paidFor(def, done+effort).Sub(paidFor(def, done))
}

func (w *World) carryOut(j job) {
	s := &w.seats[j.payer]
	e := &s.economy
	effort, price := w.quote(j, rules.Work(int64(j.effort)*s.pace/fullPace))
	// Rounding can leave the last job a hair short.
	for price.Mass > e.Stored.Mass || price.Energy > e.Stored.Energy {
		effort, price = w.quote(j, effort*15/16)
	}
	if effort == 0 {
		return
	}
	e.Stored = e.Stored.Sub(price)
	e.Spent = e.Spent.Add(price)
	u := &w.units[j.target]
	w.note(Flow{kind: flowWorked, by: w.units[j.worker].actor(), to: u.actor(), amount: int32(effort)})
	switch j.kind {
	case constructing:
		w.construct(u, effort)
	case producing:
		u.labour.output += effort
	case repairing:
		u.addRepair(effort)
	}
}

// construct adds work to an unfinished unit, whose health grows with it.
func (w *World) construct(u *unit, effort rules.Work) {
	healthAt := func(unbuilt rules.Work) int32 {
		return int32(int64(u.def.Health-1) * int64(u.def.Work-unbuilt) / int64(u.def.Work))
	}
	u.health = min(u.health+healthAt(u.unbuilt-effort)-healthAt(u.unbuilt), u.def.Health)
	u.unbuilt -= effort
	if u.unbuilt == 0 {
		u.fillShield()
		if !u.blocksGround() {
			w.vacate(u)
		}
		w.complete(u)
	}
}

func (w *World) complete(u *unit) {
	w.seats[u.owner].score.Built++
	w.report(view.Completed, u)
}

// addRepair turns work into health, and keeps what is short of a whole point.
func (u *unit) addRepair(effort rules.Work) {
	total := int64(u.labour.repaired) + int64(effort)*int64(u.def.Health)
	u.health = int32(min(int64(u.health)+total/int64(u.def.Work), int64(u.def.Health)))
	u.labour.repaired = rules.Work(total % int64(u.def.Work))
}

func (u *unit) built() view.Share {
	return view.Share(int64(u.def.Work-u.unbuilt) * int64(view.Full) / int64(u.def.Work))
}
