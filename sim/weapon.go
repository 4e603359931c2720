package sim

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// gun is the state of one of a unit's weapons.
type gun struct {
	turret fixed.Angle // relative to the hull
	reload uint16      // ticks until it can fire; this narrow, a gun is one word to compare and copy
	target order.UnitID
}

// mount is a weapon on its unit.
type mount struct {
	unit   *unit
	weapon *rules.Weapon
	index  uint8 // among the unit's weapons
}

func (u *unit) mount(i int) mount { return mount{u, &u.def.Weapons[i], uint8(i)} }

// mountFor returns an armed unit's first weapon that can shoot at a layer, or else its main one.
func (u *unit) mountFor(layer rules.Layers) mount {
	for i := range u.def.Weapons {
		if u.def.Weapons[i].Targets&layer != 0 {
			return u.mount(i)
		}
	}
	return u.mount(0)
}

func (m mount) gun() *gun { return &m.unit.guns[m.index] }

// muzzle returns where the weapon's shots start from, but for the length of the barrel.
func (m mount) muzzle() fixed.Vec3 {
	u := m.unit
	pos := u.pos
	if m.weapon.Offset != 0 {
		pos = pos.Add(u.heading.Vec(m.weapon.Offset))
	}
	return pos.At(u.z + muzzleHeight(u.def))
}

func muzzleHeight(def *rules.Unit) fixed.Dist { return def.Height * 3 / 4 }

// fighting reports whether the unit's main weapon has a target.
func (u *unit) fighting() bool { return u.guns[0].target != 0 }

const (
	turretCone = 4 * fixed.Degree  // how far off a turret may point when it fires
	fixedCone  = 25 * fixed.Degree // the same for a weapon fixed to the hull
	armTurn    = 30 * fixed.Degree // per tick, of a builder without a weapon
	maxFlight  = 120 * fixed.Second
)

func (w *World) fireWeapons() {
	for i := range w.units {
		u := &w.units[i]
		switch {
		case !w.active(u):
		case u.def.Armed():
			for k := range u.def.Weapons {
				w.operate(u.mount(k))
			}
		case u.def.IsBuilder():
			w.restTurret(u, &u.guns[0], armTurn)
		}
	}
}

// operate reloads a weapon, aims it, and fires it if it can.
func (w *World) operate(m mount) {
	g := m.gun()
	if g.reload > 0 {
		g.reload--
	}
	if t, ok := w.pickTarget(m); ok && !m.unit.rollingOut() {
		w.aimAndFire(m, t)
	} else {
		w.restTurret(m.unit, g, m.weapon.Turn)
	}
}

// restTurret turns a mobile unit's turret to its work, or else ahead.
func (w *World) restTurret(u *unit, g *gun, turn fixed.Angle) {
	if u.def.IsBuilding() {
		return
	}
	var bearing fixed.Angle
	if at, working := w.workplace(u); working {
		bearing = at.Sub(u.pos).Angle() - u.heading
	}
	g.turret = g.turret.Toward(bearing, turn)
}

func (w *World) aimAndFire(m mount, t target) {
	u, weapon, g := m.unit, m.weapon, m.gun()
	turret := m.muzzle()
	aim, ticks := w.lead(weapon, turret, t)
	way := aim.Sub(turret).Flat()
	bearing := way.Angle()
	g.turret = g.turret.Toward(bearing-u.heading, weapon.Turn)
	if g.reload > 0 || t.id != 0 && w.overkill(u.team, w.unit(t.id)) {
		return
	}
	off := (u.heading + g.turret).Apart(bearing)
	switch {
	case weapon.Kind == rules.Bomb:
		if !way.Within(u.velocity.Scale(int64(ticks), 1), u.bombSight()) {
			return
		}
	case off > fixedCone || off > turretCone && weapon.Turn > 0:
		return
	case !w.lineOfFire(m, t):
		g.target = 0
		return
	}
	sol := w.solve(weapon, turret, t)
	spread := weapon.Spread.Scale(int64(min(sol.distance, weapon.Range)), int64(weapon.Range))
	if t.blip {
		spread += spread/2 + fixed.Cell/2
	}
	// Past the edge of a rock, only the shots that stray to the open side are fired.
	stray, astray := w.seats[u.owner].random.Scatter(spread).At(0), t
	astray.pos = t.pos.Add(stray)
	if w.lineOfFire(m, astray) {
		sol.aim = sol.aim.Add(stray)
		if w.pokesIn(turret, sol.from, ^u.team) {
			sol.from = turret
		}
		w.fire(m, t, sol)
	}
}

// fire starts a shot.
func (w *World) fire(m mount, t target, sol solution) {
	u, weapon, g := m.unit, m.weapon, m.gun()
	g.reload = uint16(weapon.Reload)
	w.events = append(w.events, view.Event{
		Kind: view.Fired, Type: u.typ, Weapon: m.index, Owner: u.owner, Unit: u.id,
		Pos: sol.from, Heading: u.heading + g.turret,
	})
	w.lastShot++
	s := w.launch(weapon, sol, t.layer)
	s.id, s.target = w.lastShot, t.id
	s.shooter, s.owner = u.id, u.owner
	s.typ, s.weapon = u.typ, m.index
	line := Flow{kind: flowFired, by: u.actor(), number: s.id, amount: int32(sol.aim.Sub(sol.from).Flat().Angle())}
	if enemy := w.unit(t.id); enemy != nil {
		line.to = enemy.actor()
		s.promise = w.promise(m, t, sol, enemy)
		w.expect(&s, enemy)
	}
	w.note(line)
	w.shots = append(w.shots, s)
}

// promise returns the damage that friends can count on from a shot.
// One that is no sure thing should not keep them from firing.
func (w *World) promise(m mount, t target, sol solution, enemy *unit) int32 {
	weapon, team := m.weapon, m.unit.team
	damage := weapon.Damage
	if weapon.Kind != rules.Missile && !(fixed.Vec{}).Within(t.velocity.Scale(int64(sol.ticks), 1), 4*t.radius) {
		damage /= 3
	}
	lastStraw := int64(*w.incoming(team.first(), enemy))+int64(damage) >= int64(enemy.health)
	if lastStraw && !t.blip && w.screened(weapon, sol, team, enemy) {
		return 0
	}
	return damage
}

// screened reports whether another enemy in sight stands in the way of a flat shot at one on the ground.
func (w *World) screened(weapon *rules.Weapon, sol solution, team teams, enemy *unit) bool {
	if weapon.Kind == rules.Artillery || weapon.Kind == rules.Missile || weapon.Kind == rules.Bomb || enemy.def.Flies() {
		return false
	}
	way := sol.aim.Sub(sol.from)
	line := shot{pos: sol.from, velocity: way}
	arrives := enemy.contact(&line, 0, true)
	middle := sol.from.Flat().Add(way.Flat().Scale(1, 2))
	return slices.ContainsFunc(w.near(middle, sol.distance/2, ^team, weapon.Targets), func(b body) bool {
		other := &w.units[b.slot]
		return other != enemy && other.seenBy&team != 0 && other.contact(&line, 0, true) < arrives
	})
}

// incoming returns the damage that a team's shots are bringing to a unit. No team knows of another's.
func (w *World) incoming(team order.Team, u *unit) *int32 { return &w.promised[team][u.id.Slot()] }

func (w *World) expect(s *shot, enemy *unit) {
	sum := w.incoming(w.seats[s.owner].team, enemy)
	*sum = min(*sum+s.promise, math.MaxInt32/2)
}
