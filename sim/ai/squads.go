package ai

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

const (
	maxSquads         = 16
	reserve   squadID = 0 // the land units in no other squad. They wait at the rally point.
)

type squadID uint8

type mission uint8

const (
	attack    mission = iota // the best target that it can beat
	raid                     // what is hardly guarded
	defend                   // intruders, and then back to the reserve
	retreat                  // out of a lost fight
	reinforce                // the main army
	answer                   // an ally's ping
)

type squadState struct {
	id        squadID
	mission   mission
	goal      fixed.Vec
	waypoint  fixed.Vec    // where it was last sent, on the way to the goal
	target    order.UnitID // what it was last told to attack
	orderedAt fixed.Tick
}

type squad struct {
	squadState
	units    []*unit
	centre   fixed.Vec // the place of its most central unit
	strength int32
}

func (s *squad) measure() {
	s.centre = medoid(s.units, func(u *unit) (fixed.Vec, int32) { return u.Pos, u.kind.mass })
	s.strength = strengthOf(s.units)
}

func (s *squad) radius() fixed.Dist { return cells(5 + int32(fixed.Sqrt(int64(len(s.units))))) }

// legLength returns the cells between waypoints. In less than its own length, its front would block its rear.
func (s *squad) legLength() int32 { return max(minLeg, 3*int32(fixed.Sqrt(int64(len(s.units))))) }

// chokePenalty returns the cells of detour that the squad would rather go than file through a choke point.
func (s *squad) chokePenalty() int32 { return min(int32(len(s.units))/3, maxChokePenalty) }

func (s *squad) armedByArrival(p fixed.Vec) []*unit {
	arrival := func(u *unit) fixed.Dist { return cells(distance(u.Pos, p)) / max(u.kind.Speed, 1) }
	units := filter(s.units, (*unit).armed)
	slices.SortStableFunc(units, func(a, b *unit) int { return cmp.Compare(arrival(a), arrival(b)) })
	return units
}

func (s *squad) transfer(units []*unit, to *squad) {
	for _, u := range units {
		u.squad = to.id
	}
	to.units = append(to.units, units...)
	s.units = slices.DeleteFunc(s.units, func(u *unit) bool { return u.squad != s.id })
	s.measure()
	to.measure()
}

// squadList keeps track of which land unit is in which squad.
type squadList struct {
	own   *census
	saved *[]squadState
	all   []*squad // the reserve first
	pool  [maxSquads + 1]squad
}

func (l *squadList) reserve() *squad    { return l.all[0] }
func (l *squadList) detached() []*squad { return l.all[1:] }

// update sorts the land units into the squads that were saved.
func (l *squadList) update() {
	l.all = l.all[:0]
	l.add(squadState{id: reserve})
	for _, state := range *l.saved {
		l.add(state)
	}
	for _, units := range l.own.landArmy() {
		for _, u := range units {
			s := cmp.Or(l.find(func(s *squad) bool { return s.id == u.squad }), l.reserve())
			s.units = append(s.units, u)
			u.squad = s.id
		}
	}
	for _, s := range l.all {
		s.measure()
	}
}

func (l *squadList) save() {
	*l.saved = (*l.saved)[:0]
	for _, s := range l.detached() {
		if len(s.units) > 0 {
			*l.saved = append(*l.saved, s.squadState)
		}
	}
}

func (l *squadList) add(state squadState) *squad {
	s := &l.pool[len(l.all)]
	*s = squad{squadState: state, units: s.units[:0]}
	l.all = append(l.all, s)
	return s
}

// detach makes a squad of units from the reserve, unless there are too many squads.
func (l *squadList) detach(units []*unit, task mission, goal fixed.Vec) {
	if len(l.all) > maxSquads || len(units) == 0 {
		return
	}
	id := reserve + 1
	for l.find(func(s *squad) bool { return s.id == id }) != nil {
		id++
	}
	l.reserve().transfer(units, l.add(squadState{id: id, mission: task, goal: goal}))
}

func (l *squadList) disband(s *squad) { s.transfer(s.units, l.reserve()) }

// find returns the first detached squad that passes a test, or nil.
func (l *squadList) find(test func(*squad) bool) *squad { return first(l.detached(), test) }

func (l *squadList) firstAttack() *squad {
	return l.find(func(s *squad) bool { return s.mission == attack })
}

// mainArmy returns the strongest attack, or nil. A level that caps its army has none.
func (l *squadList) mainArmy() *squad {
	var pick best[*squad]
	for _, s := range l.detached() {
		if s.mission == attack && l.own.skill.armyCap == 0 {
			pick.offer(s, int64(s.strength))
		}
	}
	return pick.choice
}

func strengthWhere(squads []*squad, test func(*squad) bool) (strength int32) {
	for _, s := range squads {
		if test(s) {
			strength += s.strength
		}
	}
	return strength
}
