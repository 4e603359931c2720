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
	switch foe := w.unit(t.target); {
	case foe != nil && foe.knownTo(u.team):
		u.quarry, t.pos = foe.id, foe.pos
		if foe.kind.IsBuilding() && foe.seenBy&u.team != 0 {
			t.typ = foe.typ
		}
		w.engage(u, w.markOf(u, foe))
	case t.target == 0 || t.typ != rules.NoType && !w.seesSite(team, t.typ, t.pos):
		w.engage(u, w.groundMark(t.pos))
	case u.kind.IsBuilding() || w.knowledge[team].sight.Covers(t.pos) && foe == nil:
		return true
	default:
		u.begin(task{kind: order.AttackMove, pos: w.terrain.Clamp(t.pos)})
	}
	return false
}

// engage brings a unit to where it can shoot at a mark.
func (w *World) engage(u *unit, m mark) {
	if u.kind.IsBuilding() {
		return
	}
	at := m.pos.Flat()
	switch a := u.mountFor(m.layer); {
	case u.kind.IsPlane():
		w.makePass(a, m)
	case u.pos.Within(at, a.weapon.MinRange):
		w.backOff(u, at)
	case !a.inRange(m, a.weapon.Range/16) || !w.lineOfFire(a, m):
		w.travel(u, trip{goal: at})
	default:
		w.standAndShoot(a, m)
	}
}

// standAndShoot holds a unit's ground, unless friends behind it need the room to get into range.
func (w *World) standAndShoot(a mount, m mark) {
	u, weapon := a.unit, a.weapon
	at := m.pos.Flat()
	u.course.stalled = 0
	switch {
	case u.course.urged > 0 && !u.pos.Within(at, m.radius+max(weapon.Range/4, weapon.MinRange+fixed.Cell)):
		u.steer(at, 0, false)
	case u.kind.Flies() || weapon.Turn == 0:
		u.heading = u.heading.Toward(at.Sub(u.pos).Angle(), u.kind.Turn)
	}
}

func (w *World) backOff(u *unit, from fixed.Vec) {
	to := u.pos.Add(u.pos.Sub(from).Angle().Vec(3 * fixed.Cell))
	if u.kind.Flies() {
		w.hover(u, trip{goal: to})
		return
	}
	u.course.park()
	u.steer(to, 0, false)
}

// skirmish fights what a unit meets on its way, and reports whether there is anything.
func (w *World) skirmish(u *unit) bool {
	if !u.kind.Armed() || u.switches.Has(order.HoldingFire) {
		u.quarry = 0
		return false
	}
	hunts := u.kind.Flies() || u.kind.Weapons[0].Targets&rules.Surface != 0
	if foe := w.unit(u.guns[0].target); foe != nil && hunts && !u.kind.IsPlane() {
		if u.shouldKeepAway(foe) {
			w.backOff(u, foe.pos)
		} else {
			w.standAndShoot(u.mount(0), w.markOf(u, foe))
		}
		return true
	}
	foe := w.unit(u.quarry)
	if foe != nil && !foe.knownTo(u.team) {
		foe = nil
	}
	// A plane stays with its quarry, for it is out of sight on every turn.
	if w.every(fixed.Second/2, u) && (foe == nil || !u.kind.IsPlane() || w.overkill(foe) || !u.pos.Within(foe.pos, 2*u.kind.Sight+w.turningRoom(u))) {
		foe = w.findQuarry(u, hunts)
	}
	if u.quarry = 0; foe == nil {
		return false
	}
	u.quarry = foe.id
	if hunts {
		w.engage(u, w.markOf(u, foe))
	}
	return true
}

// shouldKeepAway reports whether a unit that far outranges and outruns a foe has let it come too near.
func (u *unit) shouldKeepAway(foe *unit) bool {
	if !u.kind.Drives() || !foe.kind.Drives() || u.kind.Speed <= foe.kind.Speed {
		return false
	}
	theirs := foe.kind.RangeAgainst(u.kind.Layer)
	return theirs > 0 && u.kind.Weapons[0].Range*5 >= theirs*8 && u.pos.Within(foe.pos, theirs+keepAway)
}

// findQuarry returns the enemy in sight that is most worth leaving the way for.
// Anti-air on the ground hunts nothing: it stops short of what could hurt it,
// and so stays behind the army that it came with.
func (w *World) findQuarry(u *unit, hunts bool) *unit {
	weapon := &u.kind.Weapons[0]
	if !hunts {
		return w.bestFoe(u, weapon.Range*3/4, rules.Surface, func(foe *unit) bool { return foe.kind.Hits(u.kind.Layer) })
	}
	return w.bestFoe(u, max(u.kind.Sight, weapon.Range), weapon.Targets, func(foe *unit) bool {
		if u.kind.Flies() {
			return true
		}
		// What lies across a cliff or a lake is not worth a detour.
		space := w.spaceOf(u)
		short := (foe.kind.Radius + space.Clearance()) * 3 / 2
		return !foe.kind.Flies() && space.Clear(u.pos, foe.pos.Add(u.pos.Sub(foe.pos).Limit(short)))
	})
}

// standGuard is what an idle unit does: fighter planes go for aircraft that come near their post.
func (w *World) standGuard(u *unit) {
	if !u.kind.IsPlane() || u.kind.MainWeapon().Targets != rules.Sky {
		return
	}
	post := u.course.goal
	if !u.pos.Within(post, 2*u.kind.Sight) {
		u.quarry = 0
		return
	}
	w.skirmish(u)
	u.course.goal = post
}

// retaliate sends an idle fighter that is shot at from beyond its range after the attacker, and back.
func (w *World) retaliate(u *unit, attacker order.UnitID) {
	if !u.idle() || u.fighting() || !u.kind.Drives() || u.kind.IsBuilder() || u.switches.Has(order.HoldingFire) || !w.active(u) {
		return
	}
	foe := w.unit(attacker)
	if foe == nil || foe.health == 0 || !foe.kind.Drives() || !u.kind.Hits(foe.kind.Layer) || foe.seenBy&u.team == 0 {
		return
	}
	if !u.mountFor(foe.kind.Layer).inRange(w.markOf(u, foe), 0) && w.spaceOf(u).Clear(u.pos, foe.pos) {
		w.give(u, task{kind: order.AttackMove, pos: foe.pos}, false)
		w.give(u, task{kind: order.AttackMove, pos: u.pos}, true)
	}
}
