package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// How long enemies are remembered once out of sight. A commander is never forgotten.
const (
	landMemory = 75 * second
	airMemory  = 20 * second
)

// trackContacts brings the memory of moving enemies up to date with sight
// and radar. All three lists are in the order of slots, and are merged.
func (m *Mind) trackContacts() {
	f, old, blips := m.frame, m.contacts, m.frame.Blips
	m.contacts, m.intel.lastContacts = m.intel.lastContacts[:0], old
	// pass keeps what is remembered of the slots before one, and returns what is of that slot.
	pass := func(slot int32) (was contact) {
		for ; len(old) > 0 && old[0].id.Slot() <= slot; old = old[1:] {
			if old[0].id.Slot() == slot {
				was = old[0]
			} else if !m.gone(old[0]) {
				m.contacts = append(m.contacts, old[0])
			}
		}
		return was
	}
	keep := func(c contact) {
		if c.pos, c.seenAt = m.land.Clamp(c.pos), m.now; !f.Players[c.owner].Defeated {
			m.contacts = append(m.contacts, c)
		}
	}
	blipsBefore := func(slot int32) {
		for ; len(blips) > 0 && blips[0].ID.Slot() < slot; blips = blips[1:] {
			if blip := &blips[0]; blip.Locomotion != rules.Static {
				c := pass(blip.ID.Slot())
				if c.id != blip.ID {
					c = contact{id: blip.ID, flies: blip.Locomotion == rules.Flying, health: view.Full}
				}
				c.pos, c.owner = blip.Pos, blip.Owner
				keep(c)
			}
		}
	}
	for i := range f.Units {
		u := &f.Units[i]
		if k := &m.roster[u.Type]; !f.Friendly(u.Owner) && !k.IsBuilding() && u.Built == view.Full {
			blipsBefore(u.ID.Slot())
			pass(u.ID.Slot())
			keep(contact{id: u.ID, typ: u.Type, flies: k.Flies(), owner: u.Owner, pos: u.Pos,
				health: view.Share(int64(u.Health) * int64(view.Full) / int64(k.Health))})
		}
	}
	blipsBefore(maxUnits)
	pass(maxUnits)
}

// gone reports whether a contact is dead, elsewhere, or too old to count.
func (m *Mind) gone(c contact) bool {
	age := m.now - c.seenAt
	switch {
	case int(c.owner) >= len(m.frame.Players) || m.frame.Players[c.owner].Defeated:
		return true
	case c.flies:
		return age > airMemory
	case age > landMemory && m.roster[c.typ].role != commander:
		return true
	}
	// One that slipped over the edge of sight is still about; one that vanished in plain view is not.
	const step = 5 * fixed.Cell
	for _, around := range [...]fixed.Vec{{}, {X: step}, {X: -step}, {Y: step}, {Y: -step}} {
		if p := m.land.Clamp(c.pos.Add(around)); !m.frame.Sight.Covers(p) && !m.frame.Radar.Covers(p) {
			return false
		}
	}
	return true
}

// noteSight records which sectors are in sight.
func (m *Mind) noteSight() {
	const tiles = int32(sectorSide * fixed.Cell / view.Tile)
	sight := &m.frame.Sight
	for row := range m.land.rows {
		y := min(row*tiles+tiles/2, sight.Height-1)
		for column := range m.land.columns {
			if sight.Tile(min(column*tiles+tiles/2, sight.Width-1), y) {
				m.seenAt[row*m.land.columns+column] = m.now
			}
		}
	}
}

// unseenFor returns how long ago p was last in sight.
func (m *Mind) unseenFor(p fixed.Vec) fixed.Tick { return m.now - m.seenAt[m.land.sectorAt(p)] }

// tallyEnemy keeps the most mass of each type that was known at once. It halves in about three minutes.
func (m *Mind) tallyEnemy() {
	known := filled(m.intel.known, len(m.roster), 0)
	for i := range m.intel.foes {
		k := m.intel.foes[i].kind
		known[k.id] += k.mass
	}
	for t, mass := range m.fielded {
		m.fielded[t] = max(known[t], mass-int32(int64(mass)*int64(m.period)/int64(4*minute))-1, 0)
	}
	m.intel.known = known
}

// enemyPower returns the power of the land units that the enemy is thought to have.
func (m *Mind) enemyPower() int32 {
	var sum int64
	for t, mass := range m.fielded {
		if k := &m.roster[t]; k.role.marches() || k.id == rules.NoType {
			sum += int64(mass) * int64(k.power) / int64(k.mass)
		}
	}
	return int32(min(sum, 1<<24))
}

// enemyMass returns the mass that the enemy is thought to have in these roles.
func (m *Mind) enemyMass(wanted ...role) int32 {
	var sum int32
	for t, mass := range m.fielded {
		if slices.Contains(wanted, m.roster[t].role) {
			sum += mass
		}
	}
	return sum
}
