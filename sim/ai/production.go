package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	scoutPause = 50 * second // between scouts, which seldom come back
	batchTime  = 10 * second // of work that a factory is given at once
)

// produce keeps every factory's queue short, so that it can follow the match, but never empty.
func (m *Mind) produce() {
	for _, r := range [...]role{landFactory, airFactory} {
		for _, u := range m.own.ready[r] {
			if !m.hungry(u) {
				continue
			}
			if k := m.nextUnit(u); k != nil {
				count := int32(1)
				if k.role != builder && k.role != scout && m.now > 4*minute {
					count = int32(fixed.Clamp(u.kind.BuildPower*rules.Work(batchTime)/k.Work, 1, 8))
				}
				m.enqueue(u, k.id, count)
				m.own.add(k, count)
			}
		}
	}
}

// hungry reports whether a factory is about to run out of work. A level that dawdles notices only once it has.
func (m *Mind) hungry(u *unit) bool {
	queue := m.frame.QueueOf(u.Unit)
	if u.note.queued != rules.NoType || m.upgrading(u) || len(queue) > 1 {
		return false
	}
	return len(queue) == 0 || m.skill.dawdle == 0 && queue[0].Count == 1 && u.Progress > view.Full/3
}

// nextUnit returns what a factory should make, or nil if the mass is needed more elsewhere.
func (m *Mind) nextUnit(factory *unit) *kind {
	c := &m.own
	if k := m.roster.finest(factory.kind, raider, 0); k != nil && m.now < 2*minute && m.intel.byLand && c.count[builder] >= 1 && c.count[raider] == 0 {
		return k // to find the enemy
	}
	for _, id := range slices.Backward(factory.kind.Builds) {
		if k := &m.roster[id]; k.role == builder && m.needsBuilder(k) {
			return k
		}
	}
	if k := m.roster.finest(factory.kind, scout, 0); k != nil && c.count[scout] < 1+int32(m.now/(12*minute)) && m.now-m.scoutedAt > scoutPause {
		m.scoutedAt = m.now
		return k
	}
	outdated := factory.kind.Tier < c.tier && factory.kind.role == landFactory
	if outdated && m.budget.crowded {
		return nil
	}
	if !m.allows(0) {
		return nil
	}
	flying := c.mass[interceptor] + c.mass[bomber] + c.mass[gunship]
	if factory.kind.role == airFactory && (m.budget.dark || !m.budget.flush && flying > percent(c.armyMass(), m.airShare())+m.enemyMass(bomber, gunship)/2) {
		return nil
	}
	if factory.kind.role == landFactory && !m.intel.byLand && c.armyMass()-flying > flying/4+m.enemyMass(bomber, gunship)/2 {
		return nil
	}
	// Whatever is furthest below its share of the army.
	var pick best[*kind]
	for _, id := range factory.kind.Builds {
		k := &m.roster[id]
		pick.offer(k, m.share(k)<<20/int64(max(c.massOf[id], 0)+k.mass/2+100))
	}
	return pick.choice
}

// allows reports whether the level lets the army grow by so much mass.
func (m *Mind) allows(mass int32) bool {
	minutes := int32(min(m.now/minute, 100))
	return m.skill.restraint == 0 || m.own.armyMass()+m.own.mass[bigGun]+mass <= m.skill.restraint*minutes*minutes
}

func (m *Mind) needsBuilder(k *kind) bool {
	c := &m.own
	have := c.massOf[k.id] / k.mass
	if m.budget.cramped && have >= 2 {
		return false
	}
	if k.Tier > 1 {
		return have < min(2+m.earns(second)/25, m.skill.builders/2)
	}
	wanted := 3 + c.count[extractor]/5 + min(int32(m.now/minute), 2) + fixed.Clamp(m.backlog/2, 0, 24)
	if m.budget.flush && m.now > 3*minute {
		wanted += 4
	}
	if m.budget.spilling && m.now > 3*minute {
		wanted += 6
	}
	// Early on, fighters come between the builders.
	guarded := have < 3 || c.armyMass() >= (have-2)*k.mass*100/m.habits.wave
	return have < min(wanted, m.skill.builders) && (guarded && !m.budget.besieged || c.count[builder] < 2)
}

// share returns the weight of a kind in the army that the mind would like.
func (m *Mind) share(k *kind) int64 {
	weight := m.roleShare(k.role)
	if k.Drives() && k.role != escort && !m.land.admits(k.Size, m.intel.enemy) {
		return 0
	}
	switch player := &m.frame.Players[m.seat]; {
	case !k.Drives():
	case m.deadlocked() || player.UnitLimit > 0 && player.Units > player.UnitLimit/2:
		weight *= 1 << (3 * k.Tier) / 8 // what room there is, at the front or under the limit, goes to the greatest
	case m.swarms() && k.Tier == 1 && k.role != escort:
		weight *= 3
	}
	weight = percent(weight*100, m.habits.taste[k.id])
	if m.skill.counters && k.role != escort && k.role != interceptor {
		weight = percent(weight, m.edge(k))
	}
	return int64(weight)
}

// swarms reports whether the mind puts numbers before tiers. For their mass, cheap units fight
// as well as dear ones, and in a match of many seats they can hold several fronts. Too many jam the roads.
func (m *Mind) swarms() bool {
	return len(m.frame.Players) > 3 && m.own.fighters() < 1000 && !m.deadlocked()
}

// deadlocked reports whether the match has gone on for so long that numbers will not decide it.
// It then takes the greatest units, and aircraft, to get through or over a front in a narrow place.
func (m *Mind) deadlocked() bool { return m.now >= 38*minute }

func (m *Mind) roleShare(r role) int32 {
	army := max(m.own.armyMass(), 0) + 200
	switch r {
	case fighter, gunship:
		return 100
	case bomber:
		return 70
	case raider:
		if m.land.walk(m.intel.enemy) < closeEnemy {
			return min(m.skill.raiders, 15) // nothing lies out of an army's reach
		}
		if m.now < 4*minute && m.enemyMass(raider) < 150 {
			// The further apart the bases are, the more outposts lie open. Many enemy raiders call for their counters instead.
			return percent(m.skill.raiders, 20*fixed.Clamp(m.land.walk(m.intel.enemy)-nearEnemy+50, 10, 50))
		}
		return m.skill.raiders
	case artillery:
		return 30 + min(m.enemyMass(turret, shield)/15, 45)
	case escort:
		if m.now < 5*minute && m.enemyMass(bomber, gunship) == 0 {
			return 0
		}
		return 10 + min(m.enemyMass(bomber, gunship)*250/army, 120)
	case interceptor:
		if m.own.mass[interceptor] > m.enemyMass(interceptor, bomber, gunship)+m.earns(5*second) {
			return 5
		}
		return 25 + min((m.enemyMass(bomber, gunship)*4+m.enemyMass(interceptor))*200/army, 100)
	}
	return 0
}

// edge returns, in percent, how well a kind does against what the enemy has been seen to field.
func (m *Mind) edge(k *kind) int32 {
	var total, beaten, beatenBy int64
	for t, mass := range m.fielded {
		other := &m.roster[t]
		if other.power == 0 || other.role == commander || other.id == rules.NoType {
			continue
		}
		total += int64(mass)
		if slices.Contains(k.Beats, other.id) {
			beaten += int64(mass)
		}
		if slices.Contains(other.Beats, k.id) {
			beatenBy += int64(mass)
		}
	}
	return int32(100 + (300*beaten-90*beatenBy)/max(total+300, 1))
}
