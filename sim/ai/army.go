package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// squadID names a squad. Land units in none are the reserve, which waits at the rally point.
type squadID uint8

const reserve squadID = 0

type mission uint8

const (
	attack    mission = iota // the best prize that it can win
	raid                     // what is hardly guarded
	defend                   // intruders, and then back to the reserve
	retreat                  // out of a lost fight
	reinforce                // the main army
	answer                   // an ally's ping
)

// squad is land units that move and fight together.
type squad struct {
	id        squadID
	mission   mission
	goal      fixed.Vec
	leg       fixed.Vec    // where it was last sent, on the way to the goal
	target    order.UnitID // what it was last told to attack
	orderedAt fixed.Tick
}

// troop is a squad as it stands in this thought.
type troop struct {
	squad
	units    []*unit
	centre   fixed.Vec // the place of its most central unit
	strength int32
}

func (t *troop) measure() {
	var x, y, weight int64
	t.strength = 0
	for _, u := range t.units {
		w := int64(u.kind.mass)
		x, y, weight = x+w*int64(u.Pos.X), y+w*int64(u.Pos.Y), weight+w
		t.strength += u.strength()
	}
	mean := fixed.Vec{X: fixed.Dist(x / max(weight, 1)), Y: fixed.Dist(y / max(weight, 1))}
	var central best[fixed.Vec]
	for _, u := range t.units {
		central.offer(u.Pos, 1<<50-u.Pos.Sub(mean).LenSquared())
	}
	t.centre = central.choice
}

// girth returns how far the troop spreads when it stands together.
func (t *troop) girth() fixed.Dist { return cells(5 + int32(fixed.Sqrt(int64(len(t.units))))) }

// squeeze returns the cells of detour that the troop would rather go than file through a gap.
func (t *troop) squeeze() int32 { return min(int32(len(t.units))/3, maxSqueeze) }

// leadArmy commands the land units.
func (m *Mind) leadArmy() {
	m.breakWalls()
	m.defendTurf()
	m.answerPings()
	m.sendRaid()
	m.sendAttack()
	for i := 1; i < len(m.troops); i++ {
		if t := &m.troops[i]; len(t.units) > 0 && !m.merge(t) {
			m.lead(t)
		}
	}
	m.gatherReserve()
	m.squads = m.squads[:0]
	for _, t := range m.troops[1:] {
		if len(t.units) > 0 {
			m.squads = append(m.squads, t.squad)
		}
	}
}

// muster sorts the land units into troops. The first is the reserve.
func (m *Mind) muster() {
	m.troops = append(slices.Grow(m.troops[:0], maxSquads+1), troop{})
	for _, s := range m.squads {
		m.troops = append(m.troops, troop{squad: s})
	}
	for r := fighter; r <= titan; r++ {
		for _, u := range m.own.ready[r] {
			t := &m.troops[max(slices.IndexFunc(m.troops, func(t troop) bool { return t.id == u.note.squad }), 0)]
			t.units, u.note.squad = append(t.units, u), t.id
		}
	}
	for i := range m.troops {
		m.troops[i].measure()
	}
}

// detach makes a squad of units from the reserve. It returns nil if there are too many squads.
func (m *Mind) detach(units []*unit, task mission, goal fixed.Vec) *troop {
	if len(m.troops) > maxSquads || len(units) == 0 {
		return nil
	}
	id := reserve + 1
	for slices.ContainsFunc(m.troops, func(t troop) bool { return t.id == id }) {
		id++
	}
	m.troops = append(m.troops, troop{squad: squad{id: id, mission: task, goal: goal}})
	t := &m.troops[len(m.troops)-1]
	m.transfer(units, &m.troops[0], t)
	return t
}

func (m *Mind) transfer(units []*unit, from, to *troop) {
	for _, u := range units {
		u.note.squad = to.id
	}
	to.units = append(to.units, units...)
	from.units = slices.DeleteFunc(from.units, func(u *unit) bool { return u.note.squad != from.id })
	from.measure()
	to.measure()
}

// merge joins reinforcements to an attack that they have met, and an attack to a stronger one.
func (m *Mind) merge(t *troop) bool {
	for i := 1; i < len(m.troops) && (t.mission == attack || t.mission == reinforce); i++ {
		o := &m.troops[i]
		if o != t && o.mission == attack && len(o.units) > 0 && (o.strength >= t.strength || t.mission == reinforce) &&
			o.centre.Within(t.centre, o.girth()+t.girth()) {
			m.direct(view.Order{Kind: order.AttackMove, Pos: o.leg}, t.units...)
			m.transfer(t.units, t, o)
			return true
		}
	}
	return false
}

// gatherReserve keeps the reserve at the rally point.
func (m *Mind) gatherReserve() {
	t := &m.troops[0]
	var strays []*unit
	for _, u := range t.units {
		if u.idle() && u.Flags&view.RollingOut == 0 && !u.Pos.Within(m.intel.rally, t.girth()+cells(4)) &&
			(u.note.toldAt == 0 || m.now-u.note.toldAt > 10*second) {
			strays = append(strays, u)
		}
	}
	m.direct(view.Order{Kind: order.AttackMove, Pos: m.intel.rally}, strays...)
}
