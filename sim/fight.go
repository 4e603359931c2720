package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// keepAway is the margin that a skirmisher keeps beyond its enemy's range: enough to turn round in.
const keepAway = 3 * fixed.Cell

// attack goes after the ordered target, knowing no more than the unit's team does.
func (w *World) attack(u *unit) (done bool) {
	t, team := &u.task, u.team.first()
	u.quarry = 0
	switch enemy := w.unit(t.target); {
	case enemy != nil && enemy.knownTo(u.team):
		u.quarry = enemy.id
		t.pos = enemy.pos
		if enemy.def.IsBuilding() && enemy.seenBy&u.team != 0 {
			t.typ = enemy.typ
		}
		w.engage(u, w.targetOf(u, enemy))
	case t.target == 0 || t.typ != rules.NoType && !w.seesSite(team, t.typ, t.pos):
		w.engage(u, w.groundTarget(t.pos))
	case u.def.IsBuilding() || w.knowledge[team].sight.Covers(t.pos) && enemy == nil:
		return true
	default:
		u.begin(task{kind: order.AttackMove, pos: w.terrain.Clamp(t.pos)})
	}
	return false
}

// engage brings a unit to where it can shoot at a target.
func (w *World) engage(u *unit, aim target) {
	if u.def.IsBuilding() {
		return
	}
	at := aim.pos.Flat()
	switch a := u.mountFor(aim.layer); {
	case u.def.IsPlane():
		w.makePass(a, aim)
	case u.pos.Within(at, a.weapon.MinRange):
		w.backOff(u, at)
	case !a.inRange(aim, a.weapon.Range/16) || !w.lineOfFire(a, aim):
		w.travel(u, trip{goal: at})
	default:
		w.standAndShoot(a, aim)
	}
}

// standAndShoot holds a unit's ground, unless friends behind it need the room to get into range.
func (w *World) standAndShoot(m mount, aim target) {
	u, weapon := m.unit, m.weapon
	at := aim.pos.Flat()
	u.course.stalled = 0
	switch {
	case u.course.urged > 0 && !u.pos.Within(at, aim.radius+max(weapon.Range/4, weapon.MinRange+fixed.Cell)):
		u.steer(at, 0, false)
	case u.def.Flies() || weapon.Turn == 0:
		u.heading = u.heading.Toward(at.Sub(u.pos).Angle(), u.def.Turn)
	}
}

func (w *World) backOff(u *unit, from fixed.Vec) {
	to := u.pos.Add(u.pos.Sub(from).Angle().Vec(3 * fixed.Cell))
	if u.def.Flies() {
		w.hover(u, trip{goal: to})
		return
	}
	u.course.park()
	u.steer(to, 0, false)
}

// skirmish fights what a unit meets on its way, and reports whether there is anything.
func (w *World) skirmish(u *unit) bool {
	if !u.def.Armed() || u.switches.Has(order.HoldingFire) {
		u.quarry = 0
		return false
	}
	hunts := u.def.Flies() || u.def.Weapons[0].Targets&rules.Surface != 0
	if enemy := w.unit(u.guns[0].target); enemy != nil && hunts && !u.def.IsPlane() {
		if u.shouldKeepAway(enemy) {
			w.backOff(u, enemy.pos)
		} else {
			w.standAndShoot(u.mount(0), w.targetOf(u, enemy))
		}
		return true
	}
	enemy := w.unit(u.quarry)
	if enemy != nil && !enemy.knownTo(u.team) {
		enemy = nil
	}
	if w.every(fixed.Second/2, u) && !w.keepsChasing(u, enemy) {
		enemy = w.findQuarry(u, hunts)
	}
	u.quarry = 0
	if enemy == nil {
		return false
	}
	u.quarry = enemy.id
	if hunts {
		w.engage(u, w.targetOf(u, enemy))
	}
	return true
}

// keepsChasing reports whether a plane stays with its quarry, which is out of its sight on every turn.
func (w *World) keepsChasing(u, enemy *unit) bool {
	if enemy == nil || !u.def.IsPlane() || w.overkill(enemy) {
		return false
	}
	return u.pos.Within(enemy.pos, 2*u.def.Sight+w.turningRoom(u))
}

// shouldKeepAway reports whether a unit that far outranges and outruns an enemy has let it come too near.
func (u *unit) shouldKeepAway(enemy *unit) bool {
	if !u.def.Drives() || !enemy.def.Drives() || u.def.Speed <= enemy.def.Speed {
		return false
	}
	theirs := enemy.def.RangeAgainst(u.def.Layer)
	return theirs > 0 && u.def.Weapons[0].Range*5 >= theirs*8 && u.pos.Within(enemy.pos, theirs+keepAway)
}

// findQuarry returns the enemy in sight that is most worth leaving the way for.
// Anti-air on the ground hunts nothing: it stops short of what could hurt it,
// and so stays behind the army that it came with.
func (w *World) findQuarry(u *unit, hunts bool) *unit {
	weapon := &u.def.Weapons[0]
	if !hunts {
		threatens := func(enemy *unit) bool { return enemy.def.Hits(u.def.Layer) }
		return w.bestEnemy(u, weapon.Range*3/4, rules.Surface, threatens)
	}
	return w.bestEnemy(u, max(u.def.Sight, weapon.Range), weapon.Targets, func(enemy *unit) bool {
		if u.def.Flies() {
			return true
		}
		// What lies across a cliff or a lake is not worth a detour.
		space := w.spaceOf(u)
		short := (enemy.def.Radius + space.Clearance()) * 3 / 2
		return !enemy.def.Flies() && space.Clear(u.pos, enemy.pos.Add(u.pos.Sub(enemy.pos).Limit(short)))
	})
}

// guardAirspace is what an idle unit does: fighter planes go for aircraft that come near their post.
func (w *World) guardAirspace(u *unit) {
	if !u.def.IsPlane() || u.def.MainWeapon().Targets != rules.Sky {
		return
	}
	post := u.course.goal
	if !u.pos.Within(post, 2*u.def.Sight) {
		u.quarry = 0
		return
	}
	w.skirmish(u)
	u.course.goal = post
}

// retaliate sends an idle fighter that is shot at from beyond its range after the attacker, and back.
func (w *World) retaliate(u *unit, attacker order.UnitID) {
	isFighter := u.def.Drives() && !u.def.IsBuilder()
	if !isFighter || !u.idle() || u.fighting() || u.switches.Has(order.HoldingFire) || !w.active(u) {
		return
	}
	enemy := w.unit(attacker)
	if enemy == nil || enemy.health == 0 || !enemy.def.Drives() || enemy.seenBy&u.team == 0 {
		return
	}
	aim := w.targetOf(u, enemy)
	if u.def.Hits(aim.layer) && !u.mountFor(aim.layer).inRange(aim, 0) && w.spaceOf(u).Clear(u.pos, enemy.pos) {
		w.give(u, task{kind: order.AttackMove, pos: enemy.pos}, false)
		w.give(u, task{kind: order.AttackMove, pos: u.pos}, true)
	}
}
