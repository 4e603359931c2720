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
	u.gun.quarry = 0
	switch foe := w.unit(t.target); {
	case foe != nil && foe.knownTo(u.team):
		u.gun.quarry, t.pos = foe.id, foe.pos
		if foe.kind.Class == rules.Building && foe.seenBy&u.team != 0 {
			t.typ = foe.typ
		}
		w.engage(u, w.markOf(u, foe))
	case t.target == 0 || t.typ != rules.NoType && !w.seesSite(team, t.typ, t.pos):
		w.engage(u, w.groundMark(t.pos))
	case u.kind.Class == rules.Building || w.knowledge[team].sight.Covers(t.pos) && foe == nil:
		return true
	default:
		u.begin(task{kind: order.AttackMove, pos: w.terrain.Clamp(t.pos)})
	}
	return false
}

// engage brings a unit to where it can shoot at a mark.
func (w *World) engage(u *unit, m mark) {
	at := m.pos.Flat()
	switch {
	case u.kind.Class == rules.Building:
	case u.isPlane():
		w.makePass(u, m)
	case u.pos.Within(at, u.kind.Weapon.MinRange):
		w.backOff(u, at)
	case !w.inRange(u, m, u.kind.Weapon.Range/16) || !w.lineOfFire(u, m):
		w.travel(u, trip{goal: at})
	default:
		w.standAndShoot(u, m)
	}
}

// standAndShoot holds a unit's ground, unless friends behind it need the room to get into range.
func (w *World) standAndShoot(u *unit, m mark) {
	at, weapon := m.pos.Flat(), &u.kind.Weapon
	u.course.stalled = 0
	switch {
	case u.course.urged > 0 && !u.pos.Within(at, m.radius+max(weapon.Range/4, weapon.MinRange+fixed.Cell)):
		u.steer(at, 0, false)
	case u.kind.Class == rules.Air || weapon.Turn == 0:
		u.heading = u.heading.Toward(at.Sub(u.pos).Angle(), u.kind.Turn)
	}
}

func (w *World) backOff(u *unit, from fixed.Vec) {
	to := u.pos.Add(u.pos.Sub(from).Angle().Vec(3 * fixed.Cell))
	if u.kind.Class == rules.Air {
		w.hover(u, trip{goal: to})
		return
	}
	u.course.park()
	u.steer(to, 0, false)
}

// skirmish fights what a unit meets on its way, and reports whether there is anything.
func (w *World) skirmish(u *unit) bool {
	if !u.kind.Armed() || u.is(holdingFire) {
		u.gun.quarry = 0
		return false
	}
	hunts := u.kind.Class == rules.Air || u.kind.Weapon.Targets&rules.Surface != 0
	if foe := w.unit(u.gun.target); foe != nil && hunts && !u.isPlane() {
		if u.shouldKeepAway(foe) {
			w.backOff(u, foe.pos)
		} else {
			w.standAndShoot(u, w.markOf(u, foe))
		}
		return true
	}
	foe := w.unit(u.gun.quarry)
	if foe != nil && !foe.knownTo(u.team) {
		foe = nil
	}
	// A plane stays with its quarry, for it is out of sight on every turn.
	if w.every(fixed.Second/2, u) && (foe == nil || !u.isPlane() || w.doomed(foe) || !u.pos.Within(foe.pos, 2*u.kind.Sight+w.turningRoom(u))) {
		foe = w.findQuarry(u, hunts)
	}
	if u.gun.quarry = 0; foe == nil {
		return false
	}
	u.gun.quarry = foe.id
	if hunts {
		w.engage(u, w.markOf(u, foe))
	}
	return true
}

// shouldKeepAway reports whether a unit that far outranges and outruns a foe has let it come too near.
func (u *unit) shouldKeepAway(foe *unit) bool {
	theirs := foe.kind.Weapon.Range
	return u.kind.Class == rules.Land && foe.kind.Class == rules.Land && foe.kind.Weapon.Targets&rules.Surface != 0 &&
		u.kind.Speed > foe.kind.Speed && u.kind.Weapon.Range*5 >= theirs*8 && u.pos.Within(foe.pos, theirs+keepAway)
}

// findQuarry returns the enemy in sight that is most worth leaving the way for.
// Anti-air on the ground hunts nothing: it stops short of what could hurt it,
// and so stays behind the army that it came with.
func (w *World) findQuarry(u *unit, hunts bool) *unit {
	weapon := &u.kind.Weapon
	if !hunts {
		return w.bestFoe(u, weapon.Range*3/4, rules.Surface, func(foe *unit) bool { return foe.kind.Weapon.Targets&rules.Surface != 0 })
	}
	return w.bestFoe(u, max(u.kind.Sight, weapon.Range), weapon.Targets, func(foe *unit) bool {
		if u.kind.Class == rules.Air {
			return true
		}
		// What lies across a cliff or a lake is not worth a detour.
		layer := w.layerOf(u)
		short := (foe.kind.Radius + layer.Clearance()) * 3 / 2
		return foe.kind.Class != rules.Air && layer.Clear(u.pos, foe.pos.Add(u.pos.Sub(foe.pos).Limit(short)))
	})
}

// standGuard is what an idle unit does: fighter planes go for aircraft that come near their post.
func (w *World) standGuard(u *unit) {
	if !u.isPlane() || u.kind.Weapon.Targets != rules.Sky {
		return
	}
	post := u.course.goal
	if !u.pos.Within(post, 2*u.kind.Sight) {
		u.gun.quarry = 0
		return
	}
	w.skirmish(u)
	u.course.goal = post
}

// retaliate sends an idle fighter that is shot at from beyond its range after the attacker, and back.
func (w *World) retaliate(u *unit, attacker order.UnitID) {
	if !u.idle() || u.gun.target != 0 || u.kind.Class != rules.Land || u.kind.IsBuilder() || u.is(holdingFire) || !w.active(u) {
		return
	}
	foe := w.unit(attacker)
	if foe == nil || foe.health == 0 || foe.kind.Class != rules.Land || u.kind.Weapon.Targets&rules.Surface == 0 || foe.seenBy&u.team == 0 {
		return
	}
	if !w.inRange(u, w.markOf(u, foe), 0) && w.layerOf(u).Clear(u.pos, foe.pos) {
		w.give(u, task{kind: order.AttackMove, pos: foe.pos}, false)
		w.give(u, task{kind: order.AttackMove, pos: u.pos}, true)
	}
}
