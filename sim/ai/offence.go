package ai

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
	size := int(min(1+m.now/(170*second), 7))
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
	army := m.mainArmy()
	if army != nil && army.strength+wave.strength < percent(m.waveStrength(), 70) {
		army = nil // it is spent, and what followed it would be fed to the enemy bit by bit
	}
	switch {
	case army == nil && wave.strength < m.waveStrength():
	case army != nil && (wave.strength < m.leastFollowing(army) || m.budget.besieged):
	case army != nil && wave.strength < army.strength:
		m.detach(wave.units, reinforce, army.centre)
	default:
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
	return percent(4*m.roster.usualPower()+m.earns(25*second), m.habits.wave)
}

// leastFollowing returns the least strength that is sent after the main army. Until then, it guards the base.
func (m *Mind) leastFollowing(army *troop) int32 {
	if m.amongMany() {
		return max(m.leastWave(), army.strength/2)
	}
	return max(m.leastWave(), army.strength/4)
}

// amongMany reports whether there are so many enemies that whoever spends an army first is the next one's prey.
func (m *Mind) amongMany() bool { return len(m.intel.enemyStarts) > 2 }

// waveStrength returns the strength with which an attack sets out: enough to
// overrun all that the enemy has shown, or else what a long wait brings.
func (m *Mind) waveStrength() int32 {
	usual := m.roster.usualPower()
	if m.skill.restraint > 0 {
		return percent(m.own.armyMass(), 60) + 2*usual
	}
	if m.budget.crowded {
		return usual
	}
	wait := min(m.now/6, longestWait)
	switch {
	case m.allyPressed():
		wait /= 3 // the enemy's army is away from home, and soon there may be one ally less
	case m.amongMany():
		wait = percent(wait, 220)
	}
	return max(m.leastWave(), min(percent(m.earns(wait), m.habits.wave), percent(m.enemyPower(), 140)))
}

const longestWait = 200 * second
