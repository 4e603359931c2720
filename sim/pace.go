package sim

import (
	"math"
	"math/bits"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/formation"
)

const (
	pacePeriod = fixed.Second // between the times at which groups take stock
	// legsAhead is how many queued legs of a march a member counts for, so that those who are on them wait for it.
	legsAhead = 3
	// A member may be placeSlack behind its place in the group, and farther ahead in a large one, which would
	// otherwise never get up to speed. The rest it makes up in closingTime.
	placeSlack  = fixed.Cell / 2
	closingTime = 3 * fixed.Second
	// A group eases off for a member that is trailingBy behind, and too slow to catch up otherwise.
	trailingBy = 3 * fixed.Cell
	// Members that are farther than groupReach, and twice the group's spread, from its body are on their own.
	groupReach = 20 * fixed.Cell
	// escortRange is how near to its goal an army must be for its aircraft to go on ahead to their places.
	escortRange = 6 * fixed.Cell
)

// roster is the groups that keep a common pace, as counted in this tick. Groups have no state of their own:
// a member is whoever has the group's number in its order, so none is missed when it dies or leaves.
type roster struct {
	marchers []marcher
	groups   []tally
	table    []int32 // an open hash table of the groups, counted from 1
}

// marcher is a unit's part in one group.
type marcher struct {
	slot    int32
	key     uint32 // the group's number; then the index of the group's tally
	current bool   // it is on that leg, and not on one before
}

// tally is what is known of a group.
type tally struct {
	key        uint32
	slowest    fixed.Dist // of the land units, or 0
	slowestAir fixed.Dist
	x, y       mean      // of the places of the land units
	all, body  mean      // of the ways that they have to go; body is without the outliers
	nearest    fixed.Vec // the land unit that is nearest to their middle
	nearestBy  int64     // its squared distance from the middle
	farthestBy int64     // the same of the farthest
	fights     bool      // a member of the body has a target
	trailing   bool      // a member needs the others to ease off
}

type mean struct{ sum, count int64 }

func (m *mean) add(d fixed.Dist) {
	m.sum += int64(d)
	m.count++
}

func (m mean) value() fixed.Dist { return fixed.Dist(m.sum / max(m.count, 1)) }

func (t *tally) middle() fixed.Vec { return fixed.Vec{X: t.x.value(), Y: t.y.value()} }

// keepPace sets the pace of all who advance or patrol in a group, and the places of the aircraft that go with them.
func (w *World) keepPace() {
	if w.tick%pacePeriod != 0 {
		return
	}
	r := &w.roster
	w.callRoll()
	for _, m := range r.marchers {
		r.groups[m.key].count(&w.units[m.slot], m.current)
	}
	for _, m := range r.marchers {
		r.groups[m.key].findBody(&w.units[m.slot], m.current)
	}
	for _, m := range r.marchers {
		if u := &w.units[m.slot]; m.current && u.def.Flies() {
			r.groups[m.key].lead(u)
		} else if m.current {
			u.task.place.pace = r.groups[m.key].paceOf(u)
		}
	}
}

// callRoll lists the members of all groups.
func (w *World) callRoll() {
	r := &w.roster
	r.marchers, r.groups = r.marchers[:0], r.groups[:0]
	for i := range w.units {
		u := &w.units[i]
		if !u.exists() || !u.marching() {
			continue
		}
		w.measureWay(u)
		if p := &u.task.place; p.pace > 0 {
			r.marchers = append(r.marchers, marcher{int32(i), p.group, true})
		}
		for leg := 0; leg < min(len(u.queue), legsAhead) && u.queue[leg].place.group != 0; leg++ {
			if p := &u.queue[leg].place; p.pace > 0 {
				r.marchers = append(r.marchers, marcher{int32(i), p.group, false})
			}
		}
	}
	size := bits.Len(uint(2 * len(r.marchers)))
	r.table = slices.Grow(r.table[:0], 1<<size)[:1<<size]
	clear(r.table)
	for i := range r.marchers {
		r.marchers[i].key = r.find(r.marchers[i].key, size)
	}
}

// find returns the index of a group's tally, which it adds if there is none.
func (r *roster) find(key uint32, sizeBits int) uint32 {
	const golden = 0x9e3779b1
	at := key * golden >> (32 - sizeBits)
	for r.table[at] != 0 && r.groups[r.table[at]-1].key != key {
		at = (at + 1) % uint32(len(r.table))
	}
	if r.table[at] == 0 {
		r.groups = append(r.groups, tally{key: key, nearestBy: math.MaxInt64})
		r.table[at] = int32(len(r.groups))
	}
	return uint32(r.table[at] - 1)
}

// marching reports whether a unit is with a group that it was ordered with.
func (u *unit) marching() bool { return u.task.place.group != 0 && !u.retreats() }

// heldUp reports whether a land unit gets nowhere, or has stopped to work. Nobody waits for it, as they do for a fight.
func (u *unit) heldUp() bool {
	working := u.labour.job != 0 || u.labour.wreck != 0
	return working || u.course.stalled >= maxStall/2 || u.course.phase == arrived && u.course.goal == u.task.pos
}

// measureWay notes how far a land unit has to go to its place. One that has turned to fight keeps its last figure.
func (w *World) measureWay(u *unit) {
	c, p := &u.course, &u.task.place
	switch {
	case c.goal != u.task.pos || p.pace == 0:
	case c.phase == straight:
		c.toGo = c.end.Sub(u.pos).Len()
	case c.phase == routed:
		c.toGo = w.route(c.route).toGo(c.leg, u.pos, c.end)
	}
}

func (t *tally) count(u *unit, current bool) {
	slowest := &t.slowest
	if u.def.Flies() {
		slowest = &t.slowestAir
	}
	if *slowest == 0 || u.def.Speed < *slowest {
		*slowest = u.def.Speed
	}
	if u.def.Flies() || u.heldUp() {
		return
	}
	t.x.add(u.pos.X)
	t.y.add(u.pos.Y)
	if current && u.course.toGo > 0 {
		t.all.add(u.course.toGo)
	}
}

// near reports whether a member is near enough to where most of the group is to belong to its body.
func (t *tally) near(u *unit) bool {
	return u.course.toGo > 0 && fixed.Abs(u.course.toGo-t.all.value()) <= groupReach+2*u.task.place.spread
}

func (t *tally) findBody(u *unit, current bool) {
	if u.def.Flies() || u.heldUp() {
		return
	}
	by := u.pos.Sub(t.middle()).LenSquared()
	t.farthestBy = max(t.farthestBy, by)
	if by < t.nearestBy {
		t.nearest, t.nearestBy = u.pos, by
	}
	if current && t.near(u) {
		t.body.add(u.course.toGo)
		t.fights = t.fights || u.fighting()
		hasReserve := u.def.Speed > t.slowest*5/4
		trails := u.course.toGo > t.all.value()+trailingBy+u.task.place.spread/2
		t.trailing = t.trailing || trails && !hasReserve && u.course.stalled == 0
	}
}

// paceOf returns how fast a land unit should go to get to its place in the moving group. That also sorts the
// ranks on the way, as artillery that starts in front is ahead of its place. Only the unarmed stop, behind a fight.
func (t *tally) paceOf(u *unit) fixed.Dist {
	p := &u.task.place
	if t.body.count == 0 || u.course.toGo == 0 {
		return t.slowest
	}
	pace, least := t.slowest, t.slowest/2
	if t.trailing {
		pace = pace * 7 / 8
	}
	switch {
	case u.course.hemmed || u.course.stalled > 0 || !t.near(u):
		least = t.slowest // in a gap or a jam it would hold up the very ones that it waits for
	case p.role == formation.Unarmed && t.fights:
		least = 0
	case p.role != formation.Vanguard:
		least = t.slowest / 4
	}
	behind := u.course.toGo - t.body.value()
	behind -= fixed.Clamp(behind, -placeSlack-p.spread/4, placeSlack)
	return fixed.Clamp(pace+behind/fixed.Dist(closingTime), max(least, 1), u.def.Speed)
}

// lead gives an aircraft its station over the land units of its group, while there are any that have a way to go.
func (t *tally) lead(u *unit) {
	p := &u.task.place
	p.pace = t.slowestAir
	u.course.aim = fixed.Vec{}
	// The middle of an army that is strung out may be where none of it is.
	army := t.nearest.Add(t.middle().Sub(t.nearest).Limit(4 * fixed.Cell))
	if t.x.count > 0 && !army.Within(u.task.pos.Sub(p.offset), escortRange) {
		u.course.aim = army.Add(p.offset.Limit(max(fixed.Dist(fixed.Sqrt(t.farthestBy)), escortRange)))
	}
}
