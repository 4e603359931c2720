package sim

import (
	"math"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// gun is the state of a unit's weapon.
type gun struct {
	turret fixed.Angle // relative to the hull
	reload fixed.Tick  // until it can fire
	target order.UnitID
	quarry order.UnitID // whom the unit's task is after, in range or not
}

const (
	turretCone = 4 * fixed.Degree  // how far off a turret may point when it fires
	fixedCone  = 25 * fixed.Degree // the same for a weapon fixed to the hull
	armTurn    = 30 * fixed.Degree // per tick, of a builder without a weapon
	maxFlight  = 120 * fixed.Second
)

// muzzle returns where a unit's shots start from, but for the length of the barrel.
func (u *unit) muzzle() fixed.Vec3 { return u.pos.At(u.z + u.kind.Height*3/4) }

func (w *World) fireWeapons() {
	for i := range w.units {
		w.breathe(i)
		u := &w.units[i]
		switch {
		case !w.active(u):
		case u.kind.Armed():
			u.gun.reload = max(u.gun.reload-1, 0)
			if m, ok := w.pickMark(u); ok && !u.is(rollingOut) {
				w.aimAndFire(u, m)
			} else {
				w.restTurret(u, u.kind.Weapon.Turn)
			}
		case u.kind.IsBuilder():
			w.restTurret(u, armTurn)
		}
	}
}

// restTurret turns a mobile unit's turret to its work, or else ahead.
func (w *World) restTurret(u *unit, turn fixed.Angle) {
	if u.kind.Class == rules.Building {
		return
	}
	var bearing fixed.Angle
	if at, working := w.workplace(u); working {
		bearing = at.Sub(u.pos).Angle() - u.heading
	}
	u.gun.turret = u.gun.turret.Toward(bearing, turn)
}

func (w *World) aimAndFire(u *unit, m mark) {
	weapon, from := &u.kind.Weapon, u.muzzle()
	aim, ticks := w.lead(u, from, m)
	way := aim.Flat().Sub(u.pos)
	bearing := way.Angle()
	u.gun.turret = u.gun.turret.Toward(bearing-u.heading, weapon.Turn)
	if u.gun.reload > 0 || m.id != 0 && w.doomed(w.unit(m.id)) {
		return
	}
	off := (u.heading + u.gun.turret).Apart(bearing)
	switch {
	case weapon.Kind == rules.Bomb:
		if !way.Within(u.velocity.Scale(int64(ticks), 1), u.bombSight()) {
			return
		}
	case off > fixedCone || off > turretCone && weapon.Turn > 0:
		return
	case m.id != 0 && m.id != u.gun.quarry && !w.lineOfFire(u, m):
		u.gun.target = 0
		return
	}
	// At point-blank range the barrel would reach past the mark.
	distance := way.Len()
	from = from.Add(bearing.Vec(min(weapon.Muzzle, distance/2)).At(0))
	spread := weapon.Spread.Scale(int64(min(distance, weapon.Range)), int64(weapon.Range))
	if m.blip {
		spread += spread/2 + fixed.Cell/2
	}
	w.fire(u, m, from, aim.Add(w.random.Scatter(spread).At(0)), ticks)
}

// lead returns where a mark will be when a shot gets there, if it keeps its course, and after how many ticks.
func (w *World) lead(u *unit, from fixed.Vec3, m mark) (aim fixed.Vec3, ticks fixed.Tick) {
	aim, ticks = m.pos, w.flightTime(u, from, m.pos)
	if kind := u.kind.Weapon.Kind; m.velocity == (fixed.Vec{}) || kind == rules.Beam || kind == rules.Missile {
		return aim, ticks
	}
	farthest := u.kind.Weapon.Range/2 + 4*fixed.Cell
	if u.kind.Weapon.Kind == rules.Artillery {
		farthest = u.kind.Weapon.Range / 4 // it is laid for slow things, and fast ones run in under it
	}
	aim = m.pos.Add(m.velocity.Scale(int64(ticks), 1).Limit(farthest).At(0))
	ticks = w.flightTime(u, from, aim)
	return m.pos.Add(m.velocity.Scale(int64(ticks), 1).Limit(farthest).At(0)), ticks
}

func (w *World) flightTime(u *unit, from, to fixed.Vec3) fixed.Tick {
	weapon := &u.kind.Weapon
	switch weapon.Kind {
	case rules.Beam:
		return 0
	case rules.Bomb:
		return 1 + fixed.Tick(fixed.Sqrt(2*int64(from.Z-to.Z)/int64(w.rules.Gravity)))
	}
	distance := to.Sub(from).Flat().Len() - weapon.Muzzle
	if weapon.Kind == rules.Artillery {
		// A near mark is lobbed at all the more steeply, so that the arc stays high.
		distance = (distance + weapon.Range) / 2
	}
	return fixed.Clamp(fixed.Tick((distance+weapon.Speed/2)/weapon.Speed), 1, maxFlight)
}

// fire starts a shot that would reach aim after so many ticks.
func (w *World) fire(u *unit, m mark, from, aim fixed.Vec3, ticks fixed.Tick) {
	weapon, way := &u.kind.Weapon, aim.Sub(from)
	u.gun.reload = weapon.Reload
	w.events = append(w.events, view.Event{Kind: view.Fired, Type: u.typ, Owner: u.owner, Unit: u.id, Pos: from, Heading: u.heading + u.gun.turret})

	w.lastShot++
	s := shot{id: w.lastShot, typ: u.typ, owner: u.owner, shooter: u.id, target: m.id, pos: from, from: from}
	switch weapon.Kind {
	case rules.Beam:
		s.velocity, s.life = way.Add(way.WithLen(fixed.Cell)), 1
	case rules.Shell, rules.Artillery, rules.Bomb:
		// Gravity pulls after each tick's flight, so over n ticks it takes n(n-1)/2 times its strength.
		s.velocity, s.life = way.Scale(1, int64(ticks)), 2*maxFlight
		s.velocity.Z += w.rules.Gravity * fixed.Dist(ticks-1) / 2
	case rules.Missile:
		if m.layer == rules.Surface {
			distance := way.Flat().Len()
			way.Z += distance.Scale(3*int64(distance), 2*int64(weapon.Range)+int64(distance))
		}
		s.velocity, s.life, s.aim = way.WithLen(weapon.Speed), 2*ticks+fixed.Second, aim
	case rules.Flak:
		s.velocity, s.life = way.Scale(1, int64(ticks)), ticks
	default:
		s.velocity = way.WithLen(weapon.Speed)
		s.life = min(fixed.Tick(max(way.Len(), weapon.Range)/weapon.Speed)+2, maxFlight)
	}
	line := Flow{kind: flowFired, by: u.party(), number: s.id, amount: int32(way.Flat().Angle())}
	if foe := w.unit(m.id); foe != nil {
		line.to = foe.party()
		// A slow shot at a moving mark is no sure thing, and should not keep others from firing.
		s.promise = weapon.Damage
		if weapon.Kind != rules.Missile && !(fixed.Vec{}).Within(m.velocity.Scale(int64(ticks), 1), 4*m.radius) {
			s.promise /= 3
		}
		foe.expect(s.promise)
	}
	w.note(line)
	w.shots = append(w.shots, s)
}

func (u *unit) expect(damage int32) { u.incoming = min(u.incoming+damage, math.MaxInt32/2) }
