package sim

import (
	"math"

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
	return pos.At(u.z + u.def.Height*3/4)
}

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
	from := m.muzzle()
	aim, ticks := w.lead(weapon, from, t)
	way := aim.Sub(from).Flat()
	bearing := way.Angle()
	g.turret = g.turret.Toward(bearing-u.heading, weapon.Turn)
	if g.reload > 0 || t.id != 0 && w.overkill(w.unit(t.id)) {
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
	case t.id != 0 && t.id != u.quarry && !w.lineOfFire(m, t):
		g.target = 0
		return
	}
	// At point-blank range the barrel would reach past the target.
	distance := way.Len()
	from = from.Add(bearing.Vec(min(weapon.Muzzle, distance/2)).At(0))
	spread := weapon.Spread.Scale(int64(min(distance, weapon.Range)), int64(weapon.Range))
	if t.blip {
		spread += spread/2 + fixed.Cell/2
	}
	w.fire(m, t, from, aim.Add(w.seats[u.owner].random.Scatter(spread).At(0)), ticks)
}

// lead returns where a target will be when a shot gets there, if it keeps its course, and after how many ticks.
func (w *World) lead(weapon *rules.Weapon, from fixed.Vec3, t target) (aim fixed.Vec3, ticks fixed.Tick) {
	ticks = w.flightTime(weapon, from, t.pos)
	if t.velocity == (fixed.Vec{}) || weapon.Kind == rules.Beam || weapon.Kind == rules.Missile {
		return t.pos, ticks
	}
	farthest := weapon.Range/2 + 4*fixed.Cell
	if weapon.Kind == rules.Artillery {
		farthest = weapon.Range / 4 // it is laid for slow things, and fast ones run in under it
	}
	aim = t.pos.Add(t.velocity.Scale(int64(ticks), 1).Limit(farthest).At(0))
	ticks = w.flightTime(weapon, from, aim)
	return t.pos.Add(t.velocity.Scale(int64(ticks), 1).Limit(farthest).At(0)), ticks
}

func (w *World) flightTime(weapon *rules.Weapon, from, to fixed.Vec3) fixed.Tick {
	switch weapon.Kind {
	case rules.Beam:
		return 0
	case rules.Bomb:
		return 1 + fixed.Tick(fixed.Sqrt(2*int64(from.Z-to.Z)/int64(w.rules.Gravity)))
	}
	distance := to.Sub(from).Flat().Len() - weapon.Muzzle
	if weapon.Kind == rules.Artillery {
		// A near target is lobbed at all the more steeply, so that the arc stays high.
		distance = (distance + weapon.Range) / 2
	}
	return fixed.Clamp(fixed.Tick((distance+weapon.Speed/2)/weapon.Speed), 1, maxFlight)
}

// fire starts a shot that would reach aim after so many ticks.
func (w *World) fire(m mount, t target, from, aim fixed.Vec3, ticks fixed.Tick) {
	u, weapon, g := m.unit, m.weapon, m.gun()
	g.reload = uint16(weapon.Reload)
	w.events = append(w.events, view.Event{
		Kind: view.Fired, Type: u.typ, Weapon: m.index, Owner: u.owner, Unit: u.id, Pos: from, Heading: u.heading + g.turret,
	})

	w.lastShot++
	s := shot{
		id: w.lastShot, typ: u.typ, weapon: m.index, owner: u.owner, shooter: u.id, target: t.id, pos: from, from: from,
	}
	way := aim.Sub(from)
	switch weapon.Kind {
	case rules.Beam:
		s.velocity, s.life = way.Add(way.WithLen(fixed.Cell)), 1
	case rules.Shell, rules.Artillery, rules.Bomb:
		// Gravity pulls after each tick's flight, so over n ticks it takes n(n-1)/2 times its strength.
		s.velocity, s.life = way.Scale(1, int64(ticks)), 2*maxFlight
		s.velocity.Z += w.rules.Gravity * fixed.Dist(ticks-1) / 2
	case rules.Missile:
		if t.layer == rules.Surface {
			distance := way.Flat().Len()
			way.Z += distance.Scale(3*int64(distance), 2*int64(weapon.Range)+int64(distance))
		}
		s.velocity, s.life = way.WithLen(weapon.Speed), 2*ticks+fixed.Second
		s.aim = aim
	case rules.Flak:
		s.velocity, s.life = way.Scale(1, int64(ticks)), ticks
	default:
		s.velocity = way.WithLen(weapon.Speed)
		s.life = min(fixed.Tick(max(way.Len(), weapon.Range)/weapon.Speed)+2, maxFlight)
	}
	line := Flow{kind: flowFired, by: u.actor(), number: s.id, amount: int32(way.Flat().Angle())}
	if enemy := w.unit(t.id); enemy != nil {
		line.to = enemy.actor()
		// A slow shot at a moving target is no sure thing, and should not keep others from firing.
		s.promise = weapon.Damage
		if weapon.Kind != rules.Missile && !(fixed.Vec{}).Within(t.velocity.Scale(int64(ticks), 1), 4*t.radius) {
			s.promise /= 3
		}
		enemy.expect(s.promise)
	}
	w.note(line)
	w.shots = append(w.shots, s)
}

func (u *unit) expect(damage int32) { u.incoming = min(u.incoming+damage, math.MaxInt32/2) }
