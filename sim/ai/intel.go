package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	// How long enemies are remembered once out of sight. A commander is never forgotten.
	landMemory = 75 * second
	airMemory  = 20 * second

	// How far beyond its range an enemy is a threat. One that moves threatens what it can reach soon.
	turretMargin = 4 * fixed.Cell
	mobileMargin = 10 * fixed.Cell
)

type intelMemory struct {
	seenAt   []fixed.Tick // by sector: when it was last in sight
	peakMass []int32      // by type: the most enemy mass known at once. It halves in about three minutes.
}

type contact struct {
	id     order.UnitID
	typ    rules.TypeID // NoType for a blip that was never in sight
	flies  bool
	owner  order.Seat
	pos    fixed.Vec
	health view.Share
	seenAt fixed.Tick
}

type enemy struct {
	id       order.UnitID
	kind     *kind
	pos      fixed.Vec
	flies    bool
	present  bool // in sight, on radar, or a building: it can be attacked
	health   int32
	power    int32
	airPower int32
}

func (e *enemy) drives() bool { return !e.flies && !e.kind.IsBuilding() }

// intel tracks the enemy through the fog, and keeps the influence maps.
type intel struct {
	*blackboard
	*intelMemory
	contacts *[]contact

	enemies    []enemy
	commanders []*enemy     // among them
	mass       [roles]int32 // peakMass by role
	landPower  int32        // of the land units in peakMass
	threat     influenceMap // enemy power against the surface
	antiAir    influenceMap // enemy power against aircraft
	support    influenceMap // the power of turrets and allies
	territory  influenceMap // the mass of friendly buildings

	spare []contact // a buffer to reuse
}

func (in *intel) update() {
	in.recordSight()
	in.trackContacts()
	in.listEnemies()
	in.estimateForces()
	maps := [...]*influenceMap{&in.threat, &in.antiAir, &in.support, &in.territory}
	for _, m := range maps {
		m.reset(in.terrain)
	}
	in.mapEnemies()
	in.mapFriends()
	for _, m := range maps {
		m.spreadClusters()
	}
}

func (in *intel) recordSight() {
	for row := range in.terrain.rows {
		for column := range in.terrain.columns {
			middle := cell(column*sectorSide+sectorSide/2, row*sectorSide+sectorSide/2)
			if in.frame.inSight(in.terrain.Clamp(middle.Corner())) {
				in.seenAt[row*in.terrain.columns+column] = in.now
			}
		}
	}
}

// trackContacts merges the old contacts with the units in sight and the blips. All three are in the order of slots.
func (in *intel) trackContacts() {
	old, blips := *in.contacts, in.frame.Blips
	*in.contacts, in.spare = in.spare[:0], old
	// takeOld carries over the old contacts before a slot, and returns that of the slot itself.
	takeOld := func(slot int32) (was contact) {
		for ; len(old) > 0 && old[0].id.Slot() <= slot; old = old[1:] {
			if old[0].id.Slot() == slot {
				was = old[0]
			} else if !in.stale(old[0]) {
				*in.contacts = append(*in.contacts, old[0])
			}
		}
		return was
	}
	takeBlipsBefore := func(slot int32) {
		for ; len(blips) > 0 && blips[0].ID.Slot() < slot; blips = blips[1:] {
			if blip := &blips[0]; blip.Locomotion != rules.Static {
				c := takeOld(blip.ID.Slot())
				if c.id != blip.ID {
					c = contact{id: blip.ID, flies: blip.Locomotion == rules.Flying, health: view.Full}
				}
				in.addContact(c, blip.Owner, blip.Pos)
			}
		}
	}
	for u := range each(in.frame.Units) {
		if k := &in.roster[u.Type]; !in.frame.Friendly(u.Owner) && !k.IsBuilding() && u.Built == view.Full {
			takeBlipsBefore(u.ID.Slot())
			takeOld(u.ID.Slot())
			health := view.Share(int64(u.Health) * int64(view.Full) / int64(k.Health))
			in.addContact(contact{id: u.ID, typ: u.Type, flies: k.Flies(), health: health}, u.Owner, u.Pos)
		}
	}
	takeBlipsBefore(maxUnits)
	takeOld(maxUnits)
}

func (in *intel) addContact(c contact, owner order.Seat, pos fixed.Vec) {
	if !in.frame.Players[owner].Defeated {
		c.owner = owner
		c.pos, c.seenAt = in.terrain.Clamp(pos), in.now
		*in.contacts = append(*in.contacts, c)
	}
}

// stale reports whether a contact is dead, elsewhere, or too old to count.
func (in *intel) stale(c contact) bool {
	switch age := in.now - c.seenAt; {
	case int(c.owner) >= len(in.frame.Players) || in.frame.Players[c.owner].Defeated:
		return true
	case c.flies:
		return age > airMemory
	case age > landMemory && in.roster[c.typ].role != commander:
		return true
	}
	// One that slipped over the edge of sight is still about; one that vanished in plain view is not.
	const step = 5 * fixed.Cell
	return all([]fixed.Vec{{}, {X: step}, {X: -step}, {Y: step}, {Y: -step}}, func(offset fixed.Vec) bool {
		p := in.terrain.Clamp(c.pos.Add(offset))
		return in.frame.inSight(p) || in.frame.onRadar(p)
	})
}

func (in *intel) listEnemies() {
	in.enemies, in.commanders = in.enemies[:0], in.commanders[:0]
	addStatic := func(id order.UnitID, k *kind, pos fixed.Vec, built view.Share, health int32) {
		e := enemy{id: id, kind: k, pos: pos, present: true, health: health}
		if built == view.Full {
			e.power, e.airPower = k.power, k.airPower
		}
		in.enemies = append(in.enemies, e)
	}
	for u := range each(in.frame.Units) {
		if k := &in.roster[u.Type]; !in.frame.Friendly(u.Owner) && (k.IsBuilding() || u.Built < view.Full) {
			addStatic(u.ID, k, u.Pos, u.Built, u.Health)
		}
	}
	for _, g := range in.frame.Ghosts {
		if !in.frame.Players[g.Owner].Defeated {
			addStatic(g.ID, &in.roster[g.Type], g.Pos, g.Built, in.roster[g.Type].Health)
		}
	}
	for _, c := range *in.contacts {
		k, health := &in.roster[c.typ], int32(c.health)/10
		share := powerAtHealth(health)
		if c.typ == rules.NoType {
			share += int32(min(in.now, 20*minute) / (6 * second)) // blips get bigger as a match goes on
		}
		in.enemies = append(in.enemies, enemy{id: c.id, kind: k, pos: c.pos, flies: c.flies, present: c.seenAt == in.now,
			health: percent(k.Health, health), power: percent(k.power, share), airPower: percent(k.airPower, share)})
	}
	for e := range each(in.enemies) {
		if e.kind.role == commander {
			in.commanders = append(in.commanders, e)
		}
	}
}

func (in *intel) estimateForces() {
	var known [rules.MaxTypes + 1]int32
	for e := range each(in.enemies) {
		known[e.kind.id] += e.kind.mass
	}
	clear(in.mass[:])
	var power int64
	for k := range each(in.roster) {
		peak := &in.peakMass[k.id]
		*peak = max(known[k.id], *peak-int32(int64(*peak)*int64(in.period)/int64(4*minute))-1, 0)
		in.mass[k.role] += *peak
		if k.role.inLandArmy() || k.id == rules.NoType {
			power += int64(*peak) * int64(k.power) / int64(k.mass)
		}
	}
	in.landPower = int32(min(power, 1<<24))
}

func (in *intel) mapEnemies() {
	for e := range each(in.enemies) {
		switch {
		case !e.kind.IsBuilding():
			reach := fixed.Clamp(e.kind.reach, cells(7), cells(12)) + mobileMargin
			in.antiAir.cluster(e.pos, reach, e.airPower)
			if !e.flies {
				in.threat.cluster(e.pos, reach, e.power)
			}
		case e.power+e.airPower > 0:
			reach := min(e.kind.reach, cells(18)) + turretMargin
			in.threat.spread(e.pos, reach, e.power)
			in.antiAir.spread(e.pos, reach, e.airPower)
		}
	}
}

func (in *intel) mapFriends() {
	for u := range each(in.frame.Units) {
		if !in.frame.Friendly(u.Owner) {
			continue
		}
		k := &in.roster[u.Type]
		if k.IsBuilding() || k.role == commander {
			in.territory.cluster(u.Pos, cells(16), k.mass)
		}
		switch {
		case u.Built < view.Full || k.power == 0 || k.Flies():
		case k.IsBuilding():
			in.support.spread(u.Pos, k.reach, k.power)
		case u.Owner != in.seat:
			in.support.cluster(u.Pos, cells(18), k.power)
		}
	}
}

func (in *intel) unseenFor(p fixed.Vec) fixed.Tick { return in.now - in.seenAt[in.terrain.sectorAt(p)] }

// strikeAircraft returns the mass that the enemy is thought to have in bombers and gunships.
func (in *intel) strikeAircraft() int32 { return in.mass[bomber] + in.mass[gunship] }

func (in *intel) powerWhere(test func(*enemy) bool) (power int32) {
	for i := range in.enemies {
		if e := &in.enemies[i]; test(e) {
			power += e.power
		}
	}
	return power
}

// nearest returns the enemy nearest to p that passes a test, or nil.
func (in *intel) nearest(p fixed.Vec, test func(*enemy) bool) *enemy {
	var pick best[*enemy]
	for e := range each(in.enemies) {
		if test(e) {
			pick.offer(e, falloff(1, distance(e.pos, p), 8))
		}
	}
	return pick.choice
}

// intrudes reports whether an enemy is among the team's buildings, where land units can get at it.
func (in *intel) intrudes(e *enemy) bool {
	return e.present && !e.flies && (e.drives() || e.kind.Armed()) &&
		in.territory.at(e.pos) > 0 && in.terrain.reachable(e.pos)
}

func (in *intel) dangerous(p fixed.Vec) bool {
	cover := in.support.at(p)
	if u := in.own.commanderNear(p); u != nil {
		cover += u.strength()
	}
	return in.threat.at(p) > cover
}

// safeToReach reports whether a builder can drive from home to p without meeting the enemy.
func (in *intel) safeToReach(p fixed.Vec) bool {
	t := in.terrain
	if !t.reachable(p) || in.dangerous(p) {
		return false
	}
	for at := t.regionAt(p); t.fromHome.cost[at] > baseRadius; at = t.fromHome.previous[at] {
		if in.netThreat(t.regions[at].sector) > 0 {
			return false
		}
	}
	return true
}

func (in *intel) netThreat(s sectorID) int32 { return in.threat.values[s] - in.support.values[s] }

// influenceMap holds, for each sector, the sum of the amounts that reach it.
type influenceMap struct {
	terrain  *terrain
	values   []int32   // by sector
	clusters []cluster // by sector
	occupied []sectorID
}

// cluster is the units of one sector. Its place and radius are sums, weighted by amount.
type cluster struct{ amount, x, y, radius int64 }

func (m *influenceMap) reset(t *terrain) {
	if m.terrain == nil {
		*m = influenceMap{terrain: t, values: make([]int32, t.sectors()), clusters: make([]cluster, t.sectors())}
	}
	clear(m.values)
}

func (m *influenceMap) at(p fixed.Vec) int32 { return m.values[m.terrain.sectorAt(p)] }

// spread adds amount to each sector whose middle is within about radius of p.
func (m *influenceMap) spread(p fixed.Vec, radius fixed.Dist, amount int32) {
	const side = sectorSide * fixed.Cell
	radius = max(radius, side*3/4)
	west, east := max(p.X-radius+side/2, 0)/side, min((p.X+radius-side/2)/side, fixed.Dist(m.terrain.columns-1))
	north, south := max(p.Y-radius+side/2, 0)/side, min((p.Y+radius-side/2)/side, fixed.Dist(m.terrain.rows-1))
	for y := north; y <= south; y++ {
		room := radius.Squared() - (y*side + side/2 - p.Y).Squared()
		row := m.values[int32(y)*m.terrain.columns:]
		for x := west; x <= east && room >= 0; x++ {
			if (x*side + side/2 - p.X).Squared() <= room {
				row[x] += amount
			}
		}
	}
}

// cluster is spread, put off until spreadClusters, so that a crowd costs no more than one unit at its middle.
func (m *influenceMap) cluster(p fixed.Vec, radius fixed.Dist, amount int32) {
	if amount <= 0 {
		return
	}
	s := m.terrain.sectorAt(p)
	c := &m.clusters[s]
	if c.amount == 0 {
		m.occupied = append(m.occupied, s)
	}
	n := int64(amount)
	*c = cluster{c.amount + n, c.x + n*int64(p.X), c.y + n*int64(p.Y), c.radius + n*int64(radius)}
}

func (m *influenceMap) spreadClusters() {
	for _, s := range m.occupied {
		c := m.clusters[s]
		middle := fixed.Vec{X: fixed.Dist(c.x / c.amount), Y: fixed.Dist(c.y / c.amount)}
		m.spread(middle, fixed.Dist(c.radius/c.amount), int32(c.amount))
		m.clusters[s] = cluster{}
	}
	m.occupied = m.occupied[:0]
}
