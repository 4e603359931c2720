package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// shot is a projectile. A beam is one that covers its whole way in its first tick.
type shot struct {
	id       uint32
	typ      rules.TypeID // of the shooter
	weapon   uint8        // of the shooter's
	owner    order.Seat
	shooter  order.UnitID
	target   order.UnitID
	promise  int32 // the damage that its target can count on
	life     fixed.Tick
	from     fixed.Vec3 // where it was a tick ago
	pos      fixed.Vec3
	velocity fixed.Vec3
	aim      fixed.Vec3 // where a missile last saw its target
}

func (w *World) weaponOf(s *shot) *rules.Weapon { return &w.rules.Type(s.typ).Weapons[s.weapon] }

// flyShots moves each shot by a tick's flight, or up to the first thing in its way.
func (w *World) flyShots() {
	flying := w.shots[:0]
	for i := range w.shots {
		s := &w.shots[i]
		weapon := w.weaponOf(s)
		if weapon.Kind == rules.Missile {
			w.home(s, weapon)
		}
		hit := w.trace(s, weapon)
		s.from = s.pos
		s.pos = s.pos.Add(s.velocity.Scale(int64(min(hit.when, wholeTick)), int64(wholeTick)))
		s.life--
		if hit.when != noContact || s.life <= 0 {
			w.strike(s, weapon, hit)
			continue
		}
		if weapon.Kind == rules.Shell || weapon.Kind == rules.Artillery || weapon.Kind == rules.Bomb {
			s.velocity.Z -= w.rules.Gravity
		}
		flying = append(flying, *s)
	}
	w.shots = flying
}

// countIncoming tells each unit how much damage is on its way.
func (w *World) countIncoming() {
	for i := range w.shots {
		if u := w.unit(w.shots[i].target); u != nil {
			u.expect(w.shots[i].promise)
		}
	}
}

// home bends a missile's way towards its target, as far as it can turn.
func (w *World) home(s *shot, weapon *rules.Weapon) {
	if enemy := w.unit(s.target); enemy != nil {
		ticks := min(enemy.middle().Sub(s.pos).Len()/weapon.Speed, fixed.Dist(fixed.Second))
		s.aim = enemy.middle().Add(enemy.velocity.Scale(int64(ticks), 1).At(0))
	}
	change := s.aim.Sub(s.pos).WithLen(weapon.Speed).Sub(s.velocity)
	if most := weapon.Speed.Scale(int64(weapon.Homing), radian); change.LenSquared() > most.Squared() {
		change = change.WithLen(most)
	}
	s.velocity = s.velocity.Add(change).WithLen(weapon.Speed)
}

// strike ends a shot where it is.
func (w *World) strike(s *shot, weapon *rules.Weapon, hit contact) {
	event := view.Event{
		Kind: view.Hit, Struck: hit.struck, Type: s.typ, Weapon: s.weapon, Owner: s.owner,
		Pos: s.pos, From: s.from, Heading: s.velocity.Flat().Angle(),
	}
	by := source{s.owner, actor{s.shooter, s.typ}, s.id}
	if hit.unit == nil {
		w.note(Flow{kind: flowMissed, by: by.unit, number: s.id})
	}
	switch hit.struck {
	case view.StruckShield:
		event.Unit = hit.unit.id
		w.absorb(hit.unit, weapon.Damage, by)
	case view.StruckUnit:
		w.hurt(hit.unit, weapon.Damage, by)
	case view.StruckGround:
		if t := w.terrain.At(grid.CellAt(s.pos.Flat())); t == grid.Water || t == grid.Shallows {
			event.Struck = view.StruckWater
		}
	default:
	}
	w.events = append(w.events, event)
	if weapon.Splash == 0 || hit.struck == view.StruckShield {
		return
	}
	for _, b := range w.near(s.pos.Flat(), weapon.Splash, ^only(w.seats[s.owner].team), weapon.Targets) {
		if u := &w.units[b.slot]; u != hit.unit && !w.shielded(u, s.pos) {
			w.hurt(u, u.share(s.pos, weapon.Damage, weapon.Splash), by)
		}
	}
}
