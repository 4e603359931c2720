package match

import (
	"errors"
	"slices"

	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// maxUnconfirmed bounds the ticks in the ledger. A checksum rides in the next
// bundle that its author seals, so an honest one is about MaxLead late at worst.
const maxUnconfirmed = 2 * lockstep.MaxLead

// sums are one peer's checksums for one tick.
type sums struct{ world, minds codec.Checksum }

// ledger compares the members' checksums, tick by tick. It reads them from
// agreed turns, our own included, so every peer finds a mismatch in the same turn.
type ledger struct {
	first fixed.Tick // the oldest tick that is not confirmed
	rows  []row      // from first on
	// states are ours, from first on: the evidence, should one turn out wrong.
	states []*state
	spare  []*state
}

// row holds the checksums reported for one tick. A member reports every tick,
// in order, so none needs a number.
type row struct {
	by   wire.Set
	sums [wire.MaxMembers]sums
}

// keep captures the game after a tick, and returns the checksums to report.
func (l *ledger) keep(g *game) sums {
	if len(l.spare) == 0 {
		l.spare = append(l.spare, new(state))
	}
	s := l.spare[len(l.spare)-1]
	l.spare = l.spare[:len(l.spare)-1]
	g.capture(s)
	l.states = append(l.states, s)
	return sums{world: s.world.Sum(), minds: s.minds.Sum()}
}

var errSumsAhead = errors.New("reports checksums for ticks that cannot have run")

// report enters m's checksums for its next ticks.
func (l *ledger) report(m wire.Member, reported []sums) error {
	i := 0
	for _, s := range reported {
		for i < len(l.rows) && l.rows[i].by.Has(m) {
			i++
		}
		if i == len(l.states)+maxUnconfirmed {
			return errSumsAhead
		}
		if i == len(l.rows) {
			l.rows = append(l.rows, row{})
		}
		l.rows[i].by, l.rows[i].sums[m] = l.rows[i].by.With(m), s
	}
	return nil
}

// settle confirms, and forgets, each tick for which all of members have reported
// the same. It stops at the first for which they differ, and describes that.
func (l *ledger) settle(members wire.Set) *Desync {
	for len(l.rows) > 0 && len(l.states) > 0 && l.missing(members) == 0 {
		if groups := l.rows[0].groups(); len(groups) > 1 {
			return l.describe(groups)
		}
		l.spare = append(l.spare, l.states[0])
		l.rows, l.states = slices.Delete(l.rows, 0, 1), slices.Delete(l.states, 0, 1)
		l.first++
	}
	return nil
}

// missing are those of members who have not reported the oldest tick.
func (l *ledger) missing(members wire.Set) wire.Set {
	if len(l.rows) == 0 {
		return members
	}
	return members &^ l.rows[0].by
}

// groups sorts the members by what they reported, the largest group first.
func (r *row) groups() []wire.Set {
	var groups []wire.Set
	for rest := r.by; rest != 0; {
		var group wire.Set
		var theirs sums
		for m := range rest.All() {
			if group == 0 || r.sums[m] == theirs {
				group, theirs = group.With(m), r.sums[m]
			}
		}
		groups, rest = append(groups, group), rest&^group
	}
	slices.SortStableFunc(groups, func(a, b wire.Set) int { return b.Len() - a.Len() })
	return groups
}

func (l *ledger) describe(groups []wire.Set) *Desync {
	d := &Desync{Tick: l.first, MindsOnly: true}
	worldOf := func(seat order.Seat) codec.Checksum { return l.rows[0].sums[seat].world }
	for _, group := range groups {
		seats := seatsOf(group)
		d.Groups = append(d.Groups, seats)
		d.MindsOnly = d.MindsOnly && worldOf(seats[0]) == worldOf(d.Groups[0][0])
	}
	return d
}
