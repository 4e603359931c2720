package control

import (
	"slices"

	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Groups is the number of control groups, one for each digit.
const Groups = 10

// group is a control group. An auto group is one that new units join.
type group struct {
	members  []order.UnitID // rising by slot
	recruits []rules.TypeID // the types that join it, which join no other
}

// groups stores and recalls the control groups.
type groups struct {
	*shared
	selector *selector

	all [Groups]group
	// veterans are by slot the units that are not new. They are kept only while there is an auto group. The event of
	// a unit's completion would not do: frames are dropped in a hidden window, and missed during a rejoin.
	veterans []order.UnitID
}

// Group returns the members of a control group.
func (g *groups) Group(n int) []order.UnitID { return g.all[n].members }

// Recruits returns the types whose new units join a group. Only an auto group has any.
func (g *groups) Recruits(n int) []rules.TypeID { return g.all[n].recruits }

// GroupIsSelection reports whether the selection is just the members of a group, be that none.
func (g *groups) GroupIsSelection(n int) bool { return slices.Equal(g.all[n].members, g.selection.ids) }

// SetGroup makes the selection a control group, or with Shift adds it to that. An auto group stays one, for the
// types that it is given.
func (g *groups) SetGroup(n int) { g.store(n, len(g.all[n].recruits) > 0) }

// SetAutoGroup is [groups.SetGroup] for a group that new units join. With the group itself selected,
// or nothing, it keeps the members and turns their joining on or off.
func (g *groups) SetAutoGroup(n int) {
	switch own := &g.all[n]; {
	case g.selection.Commands() && !g.GroupIsSelection(n):
		g.store(n, true)
	case len(own.recruits) > 0:
		own.recruits = nil
		g.out.asked.Cue = Selected
	case len(own.members) > 0:
		g.recruit(n, g.typesOf(own.members))
		g.out.asked.Cue = Selected
	default:
		g.out.refuse("refusal.no_selection")
	}
}

func (g *groups) store(n int, auto bool) {
	own, chosen := &g.all[n], g.selection.those(anyUnit)
	if !g.input.adds() {
		*own = group{}
	}
	own.members = sortedBySlot(slices.Concat(own.members, chosen))
	// Units that are split off an auto group leave it. To store all of it, as with the whole army, is no split.
	for i := range g.all {
		if other := &g.all[i]; i != n && len(other.recruits) > 0 {
			if left := without(other.members, chosen); len(left) > 0 {
				other.members = left
			}
		}
	}
	if auto {
		g.recruit(n, g.typesOf(chosen))
	}
	g.out.asked.Cue = Selected
}

// recruit has new units of some types join a group, and no longer any other. A building is new in its lowest tier.
func (g *groups) recruit(n int, types []rules.TypeID) {
	r := g.known.rules
	for i := range r.Units {
		kind := rules.TypeID(i + 1)
		if !slices.ContainsFunc(types, func(of rules.TypeID) bool { return upgradesTo(r, r.Type(kind), r.Type(of)) }) {
			continue
		}
		for other := range g.all {
			g.all[other].recruits = slices.DeleteFunc(g.all[other].recruits, func(t rules.TypeID) bool { return t == kind })
		}
		g.all[n].recruits = append(g.all[n].recruits, kind)
	}
	g.meetNewUnits(func(*view.Unit) {})
}

// RecallGroup selects a control group. The second time in a row it centres on it.
func (g *groups) RecallGroup(n int) {
	members := g.all[n].members
	if len(members) == 0 {
		if len(g.all[n].recruits) > 0 {
			g.out.refuse("groups.waits", msg.Int("Number", n))
		}
		return
	}
	g.selector.choose(members)
	if g.input.repeated(actions.Group.At(n), 0, DoubleTime) {
		g.out.look(g.known.medoid(members))
	}
}

// updateGroups drops the units that are gone, and lets new ones join unless the player has put them into a group.
func (g *groups) updateGroups() {
	for n := range g.all {
		g.all[n].members = g.known.own(g.all[n].members)
	}
	if !slices.ContainsFunc(g.all[:], func(one group) bool { return len(one.recruits) > 0 }) {
		return
	}
	var joined [Groups][]order.UnitID
	g.meetNewUnits(func(u *view.Unit) {
		if n := g.recruiter(u); n >= 0 {
			joined[n] = append(joined[n], u.ID)
		}
	})
	for n, ids := range joined {
		if len(ids) > 0 {
			g.all[n].members = sortedBySlot(append(ids, g.all[n].members...))
		}
	}
}

// recruiter returns the group that a unit would join if it were new, or -1.
func (g *groups) recruiter(u *view.Unit) int {
	n := slices.IndexFunc(g.all[:], func(one group) bool { return slices.Contains(one.recruits, u.Type) })
	if n < 0 || slices.ContainsFunc(g.all[:], func(one group) bool { return has(one.members, u.ID) }) {
		return -1
	}
	return n
}

// meetNewUnits makes veterans of the player's finished units, and passes on those that were none.
func (g *groups) meetNewUnits(meet func(*view.Unit)) {
	f := g.known.frame
	for i := range f.Units {
		if u := &f.Units[i]; u.Owner == f.Seat && u.Built == view.Full && g.enlist(u.ID) {
			meet(u)
		}
	}
}

// enlist makes a unit a veteran, and reports whether it was none.
func (g *groups) enlist(id order.UnitID) bool {
	slot := int(id.Slot())
	if missing := slot + 1 - len(g.veterans); missing > 0 {
		g.veterans = append(g.veterans, make([]order.UnitID, missing)...)
	}
	isNew := g.veterans[slot] != id
	g.veterans[slot] = id
	return isNew
}

// Outsiders returns the units that are in no group, although new ones of their types join one.
func (g *groups) Outsiders() []order.UnitID {
	return g.known.owned(func(u *view.Unit, _ *rules.Unit) bool { return u.Built == view.Full && g.recruiter(u) >= 0 })
}

// RestoreGroups brings back the groups of a saved match, without the units that are gone or another's.
func (g *groups) RestoreGroups(members [][]order.UnitID) {
	for n, ids := range members[:min(len(members), Groups)] {
		g.all[n].members = g.known.own(sortedBySlot(ids))
	}
}

// RestoreRecruits follows that for the auto groups. Units that were finished while the player was away join now.
func (g *groups) RestoreRecruits(types [][]rules.TypeID, outsiders []order.UnitID) {
	unknown := func(t rules.TypeID) bool { return !g.known.rules.Has(t) }
	for n, stored := range types[:min(len(types), Groups)] {
		g.all[n].recruits = slices.DeleteFunc(slices.Clone(stored), unknown)
	}
	clear(g.veterans)
	for _, id := range outsiders {
		g.enlist(id)
	}
	g.updateGroups()
}
