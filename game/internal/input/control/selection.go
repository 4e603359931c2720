package control

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Groups is the number of control groups, one for each digit.
const Groups = 10

// test picks units.
type test func(*view.Unit, *rules.Unit) bool

func anyUnit(*view.Unit, *rules.Unit) bool       { return true }
func isMobile(_ *view.Unit, t *rules.Unit) bool  { return !t.IsBuilding() }
func isBuilder(_ *view.Unit, t *rules.Unit) bool { return t.IsBuilder() }
func isFighter(u *view.Unit, t *rules.Unit) bool { return isMobile(u, t) && !t.IsBuilder() }

// Selection returns the selected units: the player's own, or one of someone else's to look at.
func (c *Controller) Selection() []order.UnitID { return c.selected }

// Group returns the members of a control group.
func (c *Controller) Group(n int) []order.UnitID { return c.groups[n] }

// RestoreGroups brings back the groups of a saved match, without the units that are gone or another's.
func (c *Controller) RestoreGroups(groups [][]order.UnitID) {
	for n, group := range groups[:min(len(groups), Groups)] {
		c.groups[n] = slices.Compact(c.own(slices.SortedFunc(slices.Values(group), bySlot)))
	}
}

// commanded yields the selected units that the player owns.
func (c *Controller) commanded() iter.Seq2[*view.Unit, *rules.Unit] {
	return func(yield func(*view.Unit, *rules.Unit) bool) {
		for u := range c.frame.UnitsOf(c.selected) {
			if u.Owner == c.frame.Seat && !yield(u, c.rules.Type(u.Type)) {
				return
			}
		}
	}
}

// those returns the commanded units that pass a test.
func (c *Controller) those(passes test) []order.UnitID {
	var ids []order.UnitID
	for u, t := range c.commanded() {
		if passes(u, t) {
			ids = append(ids, u.ID)
		}
	}
	return ids
}

// owned returns all the player's units that pass a test, selected or not.
func (c *Controller) owned(passes test) []order.UnitID {
	var ids []order.UnitID
	for i := range c.frame.Units {
		if u := &c.frame.Units[i]; u.Owner == c.frame.Seat && passes(u, c.rules.Type(u.Type)) {
			ids = append(ids, u.ID)
		}
	}
	return ids
}

// living drops the dead from ids that rise by slot.
func (c *Controller) living(ids []order.UnitID) []order.UnitID {
	kept := ids[:0]
	for u := range c.frame.UnitsOf(ids) {
		kept = append(kept, u.ID)
	}
	return kept
}

// own also drops those that have been given away.
func (c *Controller) own(ids []order.UnitID) []order.UnitID {
	kept := ids[:0]
	for u := range c.frame.UnitsOf(ids) {
		if u.Owner == c.frame.Seat {
			kept = append(kept, u.ID)
		}
	}
	return kept
}

func bySlot(a, b order.UnitID) int { return cmp.Compare(a.Slot(), b.Slot()) }

func (c *Controller) isSelected(id order.UnitID) bool {
	_, found := slices.BinarySearchFunc(c.selected, id, bySlot)
	return found
}

// choose makes ids the selection, or with Shift adds them to it.
func (c *Controller) choose(ids []order.UnitID) {
	if c.adds() {
		ids = append(c.those(anyUnit), ids...)
	}
	c.replace(ids)
}

func (c *Controller) replace(ids []order.UnitID) {
	c.selected = slices.Compact(slices.SortedFunc(slices.Values(ids), bySlot))
	c.aim, c.page, c.latches.Queue, c.hand.fresh = aim{}, 0, false, false
	if len(ids) > 0 {
		c.out.Cue = Selected
	}
}

// Narrow keeps only the selected units of a type, or with Shift drops those.
func (c *Controller) Narrow(to rules.TypeID) {
	c.replace(c.those(func(u *view.Unit, _ *rules.Unit) bool { return (u.Type == to) != c.adds() }))
}

func (c *Controller) click(id order.UnitID) {
	u := c.frame.Unit(id)
	switch {
	case u == nil:
		c.choose(nil)
	case u.Owner != c.frame.Seat:
		if !c.adds() {
			c.replace([]order.UnitID{id})
		}
	case c.repeated("", id, doubleTime) || c.in.Control:
		c.choose(c.owned(func(o *view.Unit, _ *rules.Unit) bool { return o.Type == u.Type && c.in.Screen.touches(o.Pos, 0) }))
	case c.adds() && c.isSelected(id):
		c.replace(c.those(func(o *view.Unit, _ *rules.Unit) bool { return o.ID != id }))
	default:
		c.choose([]order.UnitID{id})
	}
}

// box selects the fighters in an area; failing those the builders, and failing those the buildings.
// With Control, builders come along with the fighters.
func (c *Controller) box(area Area) {
	ranks := []test{isFighter, isMobile, anyUnit}
	if c.in.Control {
		ranks = ranks[1:]
	}
	var ids []order.UnitID
	for _, rank := range ranks {
		ids = c.owned(func(u *view.Unit, t *rules.Unit) bool { return rank(u, t) && area.touches(u.Pos, t.Radius/2) })
		if len(ids) > 0 {
			break
		}
	}
	c.choose(ids)
}

// SetGroup makes the selection a control group, or with Shift adds it to that.
func (c *Controller) SetGroup(n int) {
	members := c.those(anyUnit)
	if c.adds() {
		members = append(members, c.groups[n]...)
	}
	slices.SortFunc(members, bySlot)
	c.groups[n], c.out.Cue = slices.Compact(members), Selected
}

// RecallGroup selects a control group. The second time in a row it centres on it.
func (c *Controller) RecallGroup(n int) {
	if len(c.groups[n]) == 0 {
		return
	}
	c.choose(c.groups[n])
	if c.repeated(Key(rune('0'+n)), 0, doubleTime) {
		c.look(c.heart(c.groups[n]))
	}
}

// find selects a unit and centres on it. If it is selected already, the player wants a closer look.
func (c *Controller) find(id order.UnitID) {
	c.out.Close = c.isSelected(id)
	c.choose([]order.UnitID{id})
	c.look(c.frame.Unit(id).Pos)
}

// SelectCommander selects the commander, and centres on it.
func (c *Controller) SelectCommander() {
	if ids := c.owned(func(u *view.Unit, _ *rules.Unit) bool { return u.Type == c.rules.Commander }); len(ids) > 0 {
		c.find(ids[0])
	}
}

// SelectArmy selects every armed unit that moves, the commander aside. The second time in a row it centres on them.
func (c *Controller) SelectArmy() {
	army := c.owned(func(u *view.Unit, t *rules.Unit) bool { return isFighter(u, t) && t.Armed() && u.Built == view.Full })
	if len(army) == 0 {
		c.refuse("refusal.no_army")
		return
	}
	c.choose(army)
	if c.repeated(KeyArmy, 0, doubleTime) {
		c.look(c.heart(army))
	}
}

// SelectIdle selects the next idle engineer in turn, and centres on it.
func (c *Controller) SelectIdle() { c.findNext(c.Idle(), "refusal.no_idle_engineer") }

// SelectIdleFactory does the same for factories.
func (c *Controller) SelectIdleFactory() { c.findNext(c.IdleFactories(), "refusal.no_idle_factory") }

func (c *Controller) findNext(idle []order.UnitID, ifNone msg.Code) {
	if len(idle) == 0 {
		c.refuse(ifNone)
		return
	}
	c.lastIdle = idle[max(0, slices.IndexFunc(idle, func(id order.UnitID) bool { return id.Slot() > c.lastIdle.Slot() }))]
	c.find(c.lastIdle)
}

// heart returns the place of the unit nearest to the middle of them all: the
// middle itself may be empty ground between two halves of a group.
func (c *Controller) heart(ids []order.UnitID) fixed.Vec {
	var x, y int64
	for _, id := range ids {
		at := c.frame.Unit(id).Pos
		x, y = x+int64(at.X), y+int64(at.Y)
	}
	middle := fixed.Vec{X: fixed.Dist(x / int64(len(ids))), Y: fixed.Dist(y / int64(len(ids)))}
	away := func(id order.UnitID) int64 { return c.frame.Unit(id).Pos.Sub(middle).LenSquared() }
	return c.frame.Unit(slices.MinFunc(ids, func(a, b order.UnitID) int { return cmp.Compare(away(a), away(b)) })).Pos
}
