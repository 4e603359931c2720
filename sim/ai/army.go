package ai

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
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

// leadArmy commands the land units.
func (m *Mind) leadArmy() {
	m.muster()
	m.defendTurf()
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

// defendTurf answers the worst intrusion that nobody answers yet, with the nearest units that suffice.
func (m *Mind) defendTurf() {
	waiting := &m.troops[0]
	var worst best[fixed.Vec]
	for i := range m.intel.foes {
		if e := &m.intel.foes[i]; m.intrudes(e) {
			score := nearness(e.kind.mass+m.threatAt(e.pos), m.land.walk(e.pos), baseRadius)
			if score > worst.score && m.lacking(e.pos) > 0 && m.canDefend(e.pos, waiting.strength) {
				worst.offer(e.pos, score)
			}
		}
	}
	if !worst.found() {
		return
	}
	at := worst.choice
	units := slices.DeleteFunc(slices.Clone(waiting.units), func(u *unit) bool { return u.kind.power == 0 })
	slices.SortStableFunc(units, func(a, b *unit) int { return cmp.Compare(arrival(a, at), arrival(b, at)) })
	count := 0
	for need := m.lacking(at); need > 0 && count < len(units); count++ {
		need -= units[count].strength()
	}
	for i := 1; i < len(m.troops) && count > 0; i++ {
		if t := &m.troops[i]; t.mission == defend && len(t.units) > 0 && t.goal.Within(at, defenceRadius) {
			m.direct(view.Order{Kind: order.AttackMove, Pos: at}, units[:count]...)
			m.transfer(units[:count], waiting, t)
			return
		}
	}
	m.detach(units[:count], defend, at)
}

const defenceRadius = 22 * fixed.Cell

func arrival(u *unit, p fixed.Vec) fixed.Dist { return cells(apart(u.Pos, p)) / max(u.kind.Speed, 1) }

// intrudes reports whether an enemy is among the team's buildings, where land units can get at it.
func (m *Mind) intrudes(e *foe) bool {
	return e.present && !e.flies && (e.drives() || e.kind.Armed()) &&
		m.intel.turf[m.land.sectorAt(e.pos)] > 0 && m.land.walk(e.pos) != unreachable
}

// lacking returns the strength that must still be sent to win clearly at p.
func (m *Mind) lacking(p fixed.Vec) int32 {
	need := percent(m.threatAt(p), 200) + 1
	for i := 1; i < len(m.troops); i++ {
		if t := &m.troops[i]; t.mission != retreat && t.mission != reinforce && t.goal.Within(p, defenceRadius) {
			need -= t.strength
		}
	}
	return need
}

// canDefend reports whether to fight at p with this much more strength. For the base there is no choice.
func (m *Mind) canDefend(p fixed.Vec, strength int32) bool {
	return m.land.walk(p) <= baseRadius || strength+m.supportAt(p)+m.threatAt(p) >= m.lacking(p)
}

// sendRaid sends the fastest units after the enemy's outposts.
func (m *Mind) sendRaid() {
	var parties int32
	for _, t := range m.troops[1:] {
		if t.mission == raid {
			parties++
		}
	}
	if parties >= m.skill.raids || !m.intel.byLand || m.now < m.skill.truce || !m.every(4*second) {
		return
	}
	party := troop{squad: squad{mission: raid}}
	size := int(min(1+m.now/(fixed.Tick(120)*second), 7))
	for _, u := range m.troops[0].units {
		if u.kind.role == raider && len(party.units) < size+2 {
			party.units = append(party.units, u)
		}
	}
	if len(party.units) < size {
		return
	}
	party.measure()
	if goal, found := m.pickGoal(&party); found {
		m.detach(party.units, raid, goal)
	}
}

// sendAttack sends the units that have gathered: to the main army if that is out, or else to become it.
func (m *Mind) sendAttack() {
	if m.now < m.skill.truce || !m.every(4*second) {
		return
	}
	waiting := &m.troops[0]
	wave := troop{squad: squad{mission: attack}}
	for _, u := range waiting.units {
		if u.Pos.Within(m.intel.rally, waiting.girth()+cells(12)) {
			wave.units = append(wave.units, u)
		}
	}
	wave.measure()
	if army := m.mainArmy(); army != nil && wave.strength < army.strength {
		if wave.strength >= m.leastWave() && !m.budget.besieged {
			m.detach(wave.units, reinforce, army.centre)
		}
	} else if wave.strength >= m.waveStrength() {
		if goal, found := m.pickGoal(&wave); found {
			m.detach(wave.units, attack, goal)
		}
	}
}

// mainArmy returns the strongest attack, or nil. A level that keeps its army small has none.
func (m *Mind) mainArmy() *troop {
	var pick best[*troop]
	for i := 1; i < len(m.troops) && m.skill.restraint == 0; i++ {
		if t := &m.troops[i]; t.mission == attack {
			pick.offer(t, int64(t.strength))
		}
	}
	return pick.choice
}

// leastWave returns the least strength that is worth sending anywhere.
func (m *Mind) leastWave() int32 {
	return percent(4*m.roster[rules.NoType].power+m.earns(25*second), m.habits.wave)
}

// waveStrength returns the strength with which an attack sets out: enough to
// overrun all that the enemy has shown, or else what a long wait brings.
func (m *Mind) waveStrength() int32 {
	usual := m.roster[rules.NoType].power
	if m.skill.restraint > 0 {
		return percent(m.own.armyMass(), 60) + 2*usual
	}
	if m.budget.crowded {
		return usual
	}
	patience := percent(m.earns(min(m.now/6, longestWait)), m.habits.wave)
	return max(m.leastWave(), min(patience, percent(m.enemyPower(), 150)))
}

const longestWait = 200 * second

// every reports true in one thought of each such span of time.
func (m *Mind) every(span fixed.Tick) bool { return m.now%span < m.skill.period }
