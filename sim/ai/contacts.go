package ai

import (
	"cmp"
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

// trackContacts brings the memory of moving enemies up to date with sight and radar.
func (m *Mind) trackContacts() {
	f, known := m.frame, m.contacts
	recall := func(c contact) *contact {
		i, found := slices.BinarySearchFunc(m.contacts[:len(known)], c, bySlot)
		if !found {
			m.contacts = append(m.contacts, c)
			i = len(m.contacts) - 1
		} else if m.contacts[i].id != c.id {
			m.contacts[i] = c
		}
		return &m.contacts[i]
	}
	for i := range f.Units {
		u := &f.Units[i]
		if k := &m.roster[u.Type]; !f.Friendly(u.Owner) && k.Class != rules.Building && u.Built == view.Full {
			c := contact{id: u.ID, typ: u.Type, flies: k.Class == rules.Air, owner: u.Owner, pos: m.land.Clamp(u.Pos),
				health: view.Share(int64(u.Health) * int64(view.Full) / int64(k.Health)), seenAt: m.now}
			*recall(c) = c
		}
	}
	for _, blip := range f.Blips {
		if blip.Class != rules.Building {
			c := recall(contact{id: blip.ID, flies: blip.Class == rules.Air, owner: blip.Owner, health: view.Full})
			c.pos, c.seenAt = m.land.Clamp(blip.Pos), m.now
		}
	}
	if len(m.contacts) > len(known) {
		slices.SortStableFunc(m.contacts, bySlot)
	}
	m.contacts = slices.DeleteFunc(m.contacts, m.gone)
}

func bySlot(a, b contact) int { return cmp.Compare(a.id.Slot(), b.id.Slot()) }

// gone reports whether a contact is dead, elsewhere, or too old to count.
func (m *Mind) gone(c contact) bool {
	age := m.now - c.seenAt
	switch {
	case int(c.owner) >= len(m.frame.Players) || m.frame.Players[c.owner].Defeated:
		return true
	case age == 0:
		return false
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
		m.fielded[t] = max(known[t], mass-int32(int64(mass)*int64(m.skill.period)/int64(4*minute))-1, 0)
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
