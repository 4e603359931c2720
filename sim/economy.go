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
	kind     jobKind
	priority order.Priority
	payer    order.Seat
	worker   int32 // slot
	target   int32 // slot
	effort   rules.Work
}

// priorityAt returns that of a builder's job. One without a priority of its own helps a building at the building's.
func (u *unit) priorityAt(kind jobKind, target *unit) order.Priority {
	own := u.switches.Priority()
	if own == order.NormalPriority && kind == producing && target.owner == u.owner {
		return target.switches.Priority()
	}
	return own
}

// runEconomy collects income and pays upkeep. Each priority then shares what is left among its jobs alike.
func (w *World) runEconomy() {
	w.collect()
	var asked [order.Priorities]bool
	for _, j := range w.jobs {
		_, price := w.quote(j, j.effort)
		w.seats[j.payer].ask(j, price)
		asked[j.priority] = true
	}
	for i := range w.seats {
		w.seats[i].budget()
	}
	for _, priority := range order.ByPriority() {
		if asked[priority] {
			w.fund(priority)
		}
	}
	for i := range w.seats {
		w.seats[i].averagePace()
		w.seats[i].spill()
	}
}

func (s *seat) ask(j job, price rules.Resources) {
	s.economy.Demand = s.economy.Demand.Add(price)
	s.economy.Funding[j.priority].Power += int64(j.effort)
	s.demands[j.priority] = s.demands[j.priority].Add(price)
}

// fund carries out the jobs of one priority, at the pace that the scarcer resource allows.
func (w *World) fund(priority order.Priority) {
	for i := range w.seats {
		w.seats[i].setPace(priority)
	}
	for _, j := range w.jobs {
		if j.priority == priority {
			w.carryOut(j)
		}
	}
}

func (s *seat) setPace(priority order.Priority) {
	demand := s.demands[priority]
	s.available.Mass = min(s.available.Mass, s.economy.Stored.Mass)
	s.available.Energy = min(s.available.Energy, s.economy.Stored.Energy)
	byMass, byEnergy := paceOf(s.available.Mass, demand.Mass), paceOf(s.available.Energy, demand.Energy)
	s.pace = min(byMass, byEnergy)
	// What rounding leaves of the scarce resource is kept for this priority's next tick.
	switch s.pace {
	case fullPace:
	case byMass:
		s.available.Mass = 0
	default:
		s.available.Energy = 0
	}
	if funding := &s.economy.Funding[priority]; funding.Power > 0 {
		funding.Pace = view.Share(s.pace * int64(view.Full) / fullPace)
	}
}

func (s *seat) averagePace() {
	var power, done int64
	for _, f := range s.economy.Funding {
		power += f.Power
		done += f.Power * int64(f.Pace)
	}
	s.economy.Pace = view.Full
	if power > 0 {
		s.economy.Pace = view.Share(done / power)
	}
}

func (w *World) collect() {
	counts := len(w.keepers) > 0
	if counts {
		clear(w.census[:len(w.seats)])
	}
	for i := range w.seats {
		s := &w.seats[i]
		s.economy = view.Economy{Stored: s.economy.Stored, Capacity: w.headStart()}
		s.upkeep, s.demands = 0, [order.Priorities]rules.Resources{}
	}
	for i := range w.units {
		if u := &w.units[i]; w.active(u) {
			s := &w.seats[u.owner]
			s.addIncome(u.def)
			s.addStorage(u.def)
			s.upkeep += u.def.Upkeep
			if counts {
				w.countStock(u)
			}
		}
	}
}

// budget takes in a seat's income, and pays its upkeep before any work.
func (s *seat) budget() {
	s.earn()
	s.payUpkeep()
	s.economy.Demand.Energy += s.upkeep
	s.available = s.economy.Stored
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
		return effort, def.PaidFor(effort / repairDiscount)
	case j.kind == producing && u.making() == nil:
		return 0, rules.Resources{}
	case j.kind == producing:
		def, done = w.rules.Type(u.batches[0].Type), u.batches[0].Done
	}
	effort = min(effort, def.Work-done)
	return effort, def.PaidFor(done + effort).Sub(def.PaidFor(done))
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
		u.batches[0].Done += effort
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
