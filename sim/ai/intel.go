package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// foe is an enemy unit or building, seen or remembered.
type foe struct {
	id       order.UnitID
	kind     *kind
	pos      fixed.Vec
	flies    bool
	present  bool // in sight, on radar, or a building: it can be attacked
	health   int32
	power    int32
	airPower int32
}

func (e *foe) drives() bool { return !e.flies && !e.kind.IsBuilding() }

// intel is the mind's picture of the map. Its fields by sector hold what bears on that sector.
type intel struct {
	foes       []foe
	commanders []*foe  // among them
	threat     []int32 // enemy power against the surface
	flak       []int32 // enemy power against aircraft
	support    []int32 // the power of turrets and allies
	turf       []int32 // the mass of friendly buildings

	// Memory to reuse.
	known        []int32
	brushes      [2]brush
	lastContacts []contact

	allyStarts  []fixed.Vec // of those still playing
	enemyStarts []fixed.Vec // likewise
	enemy       fixed.Vec   // the nearest of them
	byLand      bool        // it can be driven to
	rally       fixed.Vec   // where the army gathers
	rear        fixed.Vec   // the side of the base away from the enemy
}

// Beyond its range, a unit that moves is a threat to what it can get at soon.
const (
	turretMargin = 4 * fixed.Cell
	moverMargin  = 10 * fixed.Cell
)

func (m *Mind) gatherIntel() {
	in, sectors := &m.intel, int(m.land.sectors())
	m.noteSight()
	m.trackContacts()
	m.listFoes()
	m.tallyEnemy()
	in.threat, in.flak = filled(in.threat, sectors, 0), filled(in.flak, sectors, 0)
	in.support, in.turf = filled(in.support, sectors, 0), filled(in.turf, sectors, 0)
	ground, sky := &in.brushes[0], &in.brushes[1]
	for i := range in.foes {
		e := &in.foes[i]
		switch {
		case !e.kind.IsBuilding():
			reach := fixed.Clamp(e.kind.reach, cells(7), cells(12)) + moverMargin
			if sky.add(m.land, e.pos, reach, e.airPower); !e.flies {
				ground.add(m.land, e.pos, reach, e.power)
			}
		case e.power+e.airPower > 0:
			reach := min(e.kind.reach, cells(18)) + turretMargin
			m.land.spread(in.threat, e.pos, reach, e.power)
			m.land.spread(in.flak, e.pos, reach, e.airPower)
		}
	}
	ground.paint(m.land, in.threat)
	sky.paint(m.land, in.flak)
	m.mapFriends()
	m.faceEnemy()
}

func (m *Mind) listFoes() {
	f, in := m.frame, &m.intel
	in.foes = in.foes[:0]
	standing := func(id order.UnitID, k *kind, pos fixed.Vec, built view.Share, health int32) {
		e := foe{id: id, kind: k, pos: pos, present: true, health: health}
		if built == view.Full {
			e.power, e.airPower = k.power, k.airPower
		}
		in.foes = append(in.foes, e)
	}
	for i := range f.Units {
		u := &f.Units[i]
		if k := &m.roster[u.Type]; !f.Friendly(u.Owner) && (k.IsBuilding() || u.Built < view.Full) {
			standing(u.ID, k, u.Pos, u.Built, u.Health)
		}
	}
	for _, g := range f.Ghosts {
		if !f.Players[g.Owner].Defeated {
			standing(g.ID, &m.roster[g.Type], g.Pos, g.Built, m.roster[g.Type].Health)
		}
	}
	for _, c := range m.contacts {
		k, health := &m.roster[c.typ], int32(c.health)/10
		share := vigour(health)
		if c.typ == rules.NoType {
			share += int32(min(m.now, 20*minute) / (6 * second)) // blips get bigger as a match goes on
		}
		in.foes = append(in.foes, foe{c.id, k, c.pos, c.flies, c.seenAt == m.now,
			percent(k.Health, health), percent(k.power, share), percent(k.airPower, share)})
	}
	in.commanders = in.commanders[:0]
	for i := range in.foes {
		if e := &in.foes[i]; e.kind.role == commander {
			in.commanders = append(in.commanders, e)
		}
	}
}

func (m *Mind) mapFriends() {
	f, turf, allies := m.frame, &m.intel.brushes[0], &m.intel.brushes[1]
	for i := range f.Units {
		u := &f.Units[i]
		if !f.Friendly(u.Owner) {
			continue
		}
		k := &m.roster[u.Type]
		if k.IsBuilding() || k.role == commander {
			turf.add(m.land, u.Pos, cells(16), k.mass)
		}
		switch {
		case u.Built < view.Full || k.power == 0 || k.Flies():
		case k.IsBuilding():
			m.land.spread(m.intel.support, u.Pos, k.reach, k.power)
		case u.Owner != m.seat:
			allies.add(m.land, u.Pos, cells(18), k.power)
		}
		if u.Owner != m.seat && k.IsBuilder() {
			if orders := f.OrdersOf(u); len(orders) > 0 && orders[0].Kind == order.Build {
				m.own.plans = append(m.own.plans, plan{kind: &m.roster[orders[0].Type], pos: orders[0].Pos})
			}
		}
	}
	turf.paint(m.land, m.intel.turf)
	allies.paint(m.land, m.intel.support)
}

func (m *Mind) threatAt(p fixed.Vec) int32  { return m.intel.threat[m.land.sectorAt(p)] }
func (m *Mind) supportAt(p fixed.Vec) int32 { return m.intel.support[m.land.sectorAt(p)] }
func (m *Mind) flakAt(p fixed.Vec) int32    { return m.intel.flak[m.land.sectorAt(p)] }

// dangerous reports whether p is no place for a builder.
func (m *Mind) dangerous(p fixed.Vec) bool {
	shelter := m.supportAt(p)
	if u := m.commanderNear(p); u != nil {
		shelter += u.strength()
	}
	return m.threatAt(p) > shelter
}

// safeToReach reports whether a builder can drive from home to p without meeting the enemy.
func (m *Mind) safeToReach(p fixed.Vec) bool {
	l := m.land
	if l.walk(p) == unreachable || m.dangerous(p) {
		return false
	}
	for at := l.patchAt(p); l.fromHome.cost[at] > baseRadius; at = l.fromHome.from[at] {
		if s := l.patches[at].sector; m.intel.threat[s] > m.intel.support[s] {
			return false
		}
	}
	return true
}
