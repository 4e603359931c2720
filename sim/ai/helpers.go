package ai

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// A mind may stand in for a person who shares control. It then keeps its hands off what the helpers command.

// loanGrace is how long a unit stays with its helper after it has done what it was told.
const loanGrace = 30 * second

type helperMemory struct {
	helpers order.Seats // as of the last thought
	loans   []loan      // by rising id
}

// loan is a unit that a helper has commanded.
type loan struct {
	id    order.UnitID
	until fixed.Tick // 0 before the next thought
}

func (l *loan) walk(w *codec.Walker) {
	codec.Int(w, "id", &l.id)
	codec.Int(w, "until", &l.until)
}

func (h *helperMemory) noteLoans(commands []order.Issued) {
	known := len(h.loans)
	for c := range each(commands) {
		if !h.helpers.Has(c.Seat) {
			continue
		}
		for _, id := range c.Command.Units {
			h.loans = append(h.loans, loan{id: id})
		}
	}
	if len(h.loans) == known {
		return
	}
	slices.SortStableFunc(h.loans, func(a, b loan) int {
		return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.until, b.until))
	})
	h.loans = slices.CompactFunc(h.loans, func(a, b loan) bool { return a.id == b.id })
	h.loans = h.loans[:min(len(h.loans), maxUnits)]
}

// reviewLoans takes back the units that have stood idle for long enough, and all once nobody helps.
func (h *helperMemory) reviewLoans(s *situation) {
	f := &s.frame.Frame
	h.helpers = f.Players[s.seat].Helpers
	kept := h.loans[:0]
	for _, l := range h.loans {
		u := f.Unit(l.id)
		if u == nil || u.Owner != s.seat || h.helpers == 0 {
			continue
		}
		rallies := s.rules.Type(u.Type).IsFactory() // its orders never end
		if l.until == 0 || u.HasPlans() || len(f.OrdersOf(u)) > 0 && !rallies {
			l.until = s.now + loanGrace
		}
		if s.now < l.until {
			kept = append(kept, l)
		}
	}
	h.loans = kept
}

// withoutLoans takes the lent units out of commands, and drops those that were for no others.
func (h *helperMemory) withoutLoans(commands []order.Command) (kept []order.Command) {
	if len(h.loans) == 0 {
		return commands
	}
	lent := func(id order.UnitID) bool {
		_, found := slices.BinarySearchFunc(h.loans, id, func(l loan, id order.UnitID) int { return cmp.Compare(l.id, id) })
		return found
	}
	for _, c := range commands {
		forUnits := len(c.Units) > 0
		c.Units = slices.DeleteFunc(slices.Clone(c.Units), lent)
		if !forUnits || len(c.Units) > 0 {
			kept = append(kept, c)
		}
	}
	return kept
}
