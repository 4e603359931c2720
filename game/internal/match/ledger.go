package match

import (
	"errors"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// maxUnconfirmed bounds the ticks in the ledger. A checksum rides in the next
// bundle that its author seals, so an honest one is about MaxLead late at worst.
const maxUnconfirmed = 2 * lockstep.MaxLead

// sums are one peer's checksums for one tick.
type sums struct{ world, minds codec.Checksum }

func (s *sums) walk(w *codec.Walker) {
	codec.Int(w, "world", &s.world)
	codec.Int(w, "minds", &s.minds)
}

// ledger compares the members' checksums, tick by tick. It reads them from
// agreed turns, our own included, so every peer finds a mismatch in the same turn.
type ledger struct {
	first fixed.Tick // the oldest tick that is not confirmed
	rows  []row      // from first on
	// since is the first tick that each member must report: one who has just joined has run no earlier one.
	since [wire.MaxMembers]fixed.Tick

	// trail has this peer's own states, for ticks from first on: the evidence,
	// should one turn out wrong. A peer that has just joined lacks the oldest.
	trail desync.Trail
	// astray says that the members have confirmed a tick that is otherwise here.
	// That can befall only a peer that follows them.
	astray bool
}

// row holds the checksums reported for one tick.
type row struct {
	by   wire.Set
	sums [wire.MaxMembers]sums
}

// walk visits what is the same on every peer.
func (l *ledger) walk(w *codec.Walker) {
	codec.Int(w, "first", &l.first)
	for m := range l.since {
		codec.Int(w, "since", &l.since[m])
	}
	codec.Slice(w, "rows", &l.rows, maxUnconfirmed+1, func(r *row, w *codec.Walker) {
		codec.Int(w, "by", &r.by)
		for m := range r.by.All() {
			r.sums[m].walk(w)
		}
	})
}

// restart begins anew, at the tick of a world that all have loaded.
func (l *ledger) restart(tick fixed.Tick) {
	l.first, l.rows, l.since, l.astray = tick, nil, [wire.MaxMembers]fixed.Tick{}, false
	l.trail.Break()
}

func (l *ledger) row(tick fixed.Tick) *row {
	for len(l.rows) <= int(tick-l.first) {
		l.rows = append(l.rows, row{})
	}
	return &l.rows[tick-l.first]
}

var errSumsAhead = errors.New("it reports checksums for ticks that cannot have run")

// report enters m's checksums. It does not go by this peer's tick, which is
// behind the others' if the match was decided in its world alone.
func (l *ledger) report(m wire.Member, reported checksums) error {
	if len(reported.sums) > 0 && int64(reported.first)+int64(len(reported.sums))-1 > int64(l.first)+maxUnconfirmed {
		return errSumsAhead
	}
	for i, s := range reported.sums {
		if tick := reported.first + fixed.Tick(i); tick >= l.first && !l.row(tick).by.Has(m) {
			r := l.row(tick)
			r.by, r.sums[m] = r.by.With(m), s
		}
	}
	return nil
}

// forget strikes out the reports of a member that has gone.
func (l *ledger) forget(m wire.Member) {
	for i := range l.rows {
		l.rows[i].by = l.rows[i].by.Without(m)
	}
}

// settle confirms, and forgets, each tick for which all of members have reported
// the same. It stops at the first for which they differ, and returns who agrees with whom.
func (l *ledger) settle(members wire.Set, newest fixed.Tick) []wire.Set {
	for members != 0 && l.first <= newest && l.missing(members) == 0 {
		r := l.row(l.first)
		if groups := r.groups(); len(groups) > 1 {
			return groups
		}
		if l.trail.Awaits(l.first) {
			world, minds := l.trail.Confirm()
			l.astray = l.astray || r.by != 0 && r.sums[r.by.First()] != sums{world, minds}
		}
		l.rows = slices.Delete(l.rows, 0, 1)
		l.first++
	}
	return nil
}

// missing are those of members who owe their report of the oldest tick.
func (l *ledger) missing(members wire.Set) wire.Set {
	missing := members &^ l.row(l.first).by
	for m := range missing.All() {
		if l.since[m] > l.first {
			missing = missing.Without(m)
		}
	}
	return missing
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

// worldsAgree reports whether only the minds differ at the oldest tick.
func (l *ledger) worldsAgree() bool {
	r := l.row(l.first)
	for m := range r.by.All() {
		if r.sums[m].world != r.sums[r.by.First()].world {
			return false
		}
	}
	return true
}
