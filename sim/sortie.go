package sim

import (
	"math"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file is what a unit does of its own accord: it leaves its post or its way for a fight, on a leash, and returns.

// Leashes: how far from its post, its ward or its way a unit follows an enemy.
const (
	// postLeash is enough to reach a siege launcher from the edge of its range.
	postLeash    = 20 * fixed.Cell
	wayLeash     = 12 * fixed.Cell
	builderLeash = 8 * fixed.Cell
	roamLeash    = 48 * fixed.Cell
)

const (
	// chaseTime is the longest that a unit follows an enemy without getting a shot.
	chaseTime = 15 * fixed.Second
	// waryTime is how long it starts no other chase, after one that it had to break off.
	waryTime = 10 * fixed.Second
	// settleTime is how long it tries to get to the very spot that it left.
	settleTime = 5 * fixed.Second
	// keepAway is the margin that a skirmisher keeps beyond its enemy's range: enough to turn round in.
	keepAway = 3 * fixed.Cell
	// lookPeriod is the time between a unit's looks round for an enemy.
	lookPeriod = fixed.Second / 2
)

// sortieMode is the stage of a sortie.
type sortieMode uint8

const (
	atEase sortieMode = iota
	engaging
	evading
	returning
	yielding   // it is idle, and has been pushed aside
	resettling // after that
	sortieModes
)

// sortie is a unit's own part in a fight. A new task begins without one.
type sortie struct {
	mode   sortieMode
	post   fixed.Vec  // where it began
	waited fixed.Tick // without a shot, or out of danger
	wary   fixed.Tick // until it chases again
	threat
	position
}

// threat is an enemy that a unit stays with when that is out of sight: one that has fired on it, or a plane's quarry.
type threat struct {
	foe   rules.TypeID // NoType for none
	mark  fixed.Vec    // where it was last known, or is guessed, to be
	slack fixed.Dist   // in the leash, for one that comes to the aid of a friend
}

// position is a place that a unit makes for, to get a shot or to be safe.
type position struct {
	spot  fixed.Vec  // zero for none; no unit fits there
	retry fixed.Tick // until it searches again, after finding none
}

func (p *position) hasSpot() bool { return p.spot != fixed.Vec{} }

// beginSortie notes the post that a unit leaves, unless it is still away from an earlier one.
func (u *unit) beginSortie(mode sortieMode) {
	s := &u.sortie
	if s.mode == atEase {
		s.post = u.pos
		if u.def.IsPlane() && u.idle() {
			s.post = u.course.goal
		}
	}
	*s = sortie{mode: mode, post: s.post, wary: s.wary}
}

// endFight sends a unit back. One that roams stays where it is.
func (u *unit) endFight() {
	u.quarry = 0
	u.beginSortie(returning)
	if u.doctrine.Stance == order.Roam {
		u.sortie.post = u.pos
	}
}

// breakOff ends a chase that leads nowhere. An enemy that has fired will do so again, so the unit leaves its range.
func (w *World) breakOff(u *unit) {
	threat, quarry := u.sortie.threat, u.quarry
	u.endFight()
	u.sortie.wary = waryTime
	if threat.foe != rules.NoType && !u.onTheWay() {
		threat.slack = 0
		w.beginEvading(u, threat, quarry)
	}
}

func (u *unit) onTheWay() bool { return u.task.kind == order.AttackMove || u.task.kind == order.Patrol }

// takesInitiative reports whether a unit may move of its own accord. One that holds its fire lies low.
func (u *unit) takesInitiative() bool {
	return u.doctrine.Stance != order.HoldPosition && !u.switches.Has(order.HoldingFire)
}

// onLeash reports whether a place is within a unit's leash, and so much more.
func (w *World) onLeash(u *unit, p fixed.Vec, slack fixed.Dist) bool {
	leash, post := postLeash, u.sortie.post
	if u.sortie.mode == atEase {
		post = u.pos
	}
	switch {
	case u.doctrine.Stance == order.Roam:
		leash = roamLeash
	case u.def.IsPlane():
		leash = 2 * u.def.Sight
	case u.def.IsBuilder():
		leash = builderLeash
	case u.onTheWay() && u.sortie.foe == rules.NoType:
		leash = wayLeash
	}
	switch {
	case u.onTheWay():
		return nearLine(post, u.task.pos, p, leash+slack)
	case u.task.kind == order.Guard:
		post = u.task.pos
		if ward := w.unit(u.task.target); ward != nil {
			slack += ward.def.Radius
		}
	}
	return p.Within(post, leash+slack+u.sortie.slack)
}

// react carries on with a unit's fight or flight, and reports whether that takes up its tick.
func (w *World) react(u *unit) bool {
	s := &u.sortie
	s.wary = max(s.wary-1, 0)
	if u.task.hunts() && u.task.waited > 0 && w.knownUnit(u.task.target, u.team) != nil {
		*s = sortie{} // the target that it was waiting for has shown
	}
	switch {
	case s.mode == engaging:
		return w.fight(u)
	case s.mode == evading:
		return w.evade(u)
	case u.idle() || s.wary > 0:
	case !u.onTheWay() || nearLine(s.post, u.task.pos, u.pos, wayLeash/4) || u.course.phase == routed:
		*s = sortie{}
	}
	return false
}

// standBy is what an idle unit does.
func (w *World) standBy(u *unit) {
	s := &u.sortie
	w.keepWatch(u)
	seeks := u.doctrine.Stance == order.Roam || u.def.IsPlane() && u.def.Armed() && u.def.Weapons[0].Targets == rules.Sky
	switch {
	case seeks && w.skirmish(u):
	case u.def.IsBuilder() && w.mendRetreated(u):
		u.beginSortie(returning)
	case s.mode == returning:
		w.returnToPost(u)
	case u.makingWay():
		w.resettle(u)
	case u.fighting() && (u.def.Hovers || u.def.Drives() && u.def.Weapons[0].Turn == 0):
		if enemy := w.knownUnit(u.guns[0].target, u.team); enemy != nil {
			u.heading = u.heading.Toward(enemy.pos.Sub(u.pos).Angle(), u.def.Turn)
		}
	}
}

func (w *World) returnToPost(u *unit) {
	s := &u.sortie
	if u.pos.Within(s.post, 3*fixed.Cell) {
		s.waited++ // another may stand on the post by now
	}
	back := s.waited > settleTime && u.def.Drives() || w.travel(u, trip{goal: w.terrain.Clamp(s.post)})
	u.conduct = view.Obeying
	switch {
	case !back:
		u.conduct = view.Returning
	case s.wary == 0:
		*s = sortie{}
	}
}

// skirmish starts a fight with what a unit meets, and reports whether there is anything.
func (w *World) skirmish(u *unit) bool {
	if !u.def.Armed() || u.switches.Has(order.HoldingFire) {
		return false
	}
	if w.inSights(u) == nil {
		if u.sortie.wary > 0 || !w.every(lookPeriod, u) {
			return false
		}
		enemy := w.findQuarry(u)
		if enemy == nil {
			return false
		}
		u.quarry = enemy.id
	}
	u.beginSortie(engaging)
	return w.fight(u)
}

// hunts reports whether a unit goes after enemies. Anti-air on the ground would never catch its own.
func (u *unit) hunts() bool { return u.def.Flies() || u.def.Weapons[0].Targets&rules.Surface != 0 }

// inSights returns the enemy that a unit has a shot at, if it is one to stop for.
func (w *World) inSights(u *unit) *unit {
	if !u.fighting() || u.def.IsPlane() || !u.hunts() {
		return nil
	}
	enemy := w.knownUnit(u.guns[0].target, u.team)
	switch {
	case enemy == nil || enemy.id == u.quarry:
	case u.task.kind == order.Guard && !w.onLeash(u, u.pos, 0):
		return nil
	case u.sortie.mode == engaging && u.sortie.foe != rules.NoType && enemy.harmlessTo(u):
		return nil
	}
	return enemy
}

// harmlessTo reports whether u's team sees that a unit has no weapon.
func (enemy *unit) harmlessTo(u *unit) bool {
	return enemy.seenBy&u.team != 0 && (!enemy.def.Armed() || !enemy.finished())
}

// fight carries on with a fight that a unit took up by itself, and reports whether it lasts.
func (w *World) fight(u *unit) bool {
	s := &u.sortie
	switch {
	case u.switches.Has(order.HoldingFire) || !u.def.Armed():
		u.endFight()
		return false
	case u.task.kind == order.Guard && !w.followWard(u):
		u.endFight()
		return false
	}
	u.conduct = view.Engaging
	if enemy := w.inSights(u); enemy != nil {
		w.exchangeFire(u, enemy)
		return true
	}
	enemy := w.updateQuarry(u)
	switch {
	case enemy == nil && s.foe == rules.NoType:
		u.conduct = view.Obeying
		u.endFight()
		return false
	case !u.hunts() && s.foe == rules.NoType:
		w.hangBack(u, enemy)
		return true
	case !w.onLeash(u, u.pos, w.turningRoom(u)) || s.waited > u.chaseLimit() || !w.chase(u, enemy):
		u.conduct = view.Obeying
		w.breakOff(u)
		return s.mode == evading
	}
	return true
}

func (u *unit) chaseLimit() fixed.Tick {
	return chaseTime + fixed.Tick(u.sortie.slack/max(u.def.Speed, 1))
}

func (w *World) exchangeFire(u, enemy *unit) {
	s := &u.sortie
	s.waited, s.position = 0, position{}
	switch {
	case u.doctrine.Stance != order.HoldPosition && u.shouldKeepAway(enemy):
		w.backOff(u, enemy.pos)
		if u.onTheWay() {
			s.post = u.pos // being driven back is no chase
		}
	case enemy.harmlessTo(u):
		w.keepWatch(u)
		fallthrough
	default:
		w.standAndShoot(u.mount(0), w.targetOf(u, enemy))
	}
}

// updateQuarry returns the known enemy that a unit is after, if any. It stays with a threat while that lives.
func (w *World) updateQuarry(u *unit) *unit {
	s := &u.sortie
	enemy := w.knownUnit(u.quarry, u.team)
	keeps := enemy != nil && s.foe != rules.NoType && !w.overkill(u.team, enemy)
	lostIt := enemy == nil && u.quarry != 0 && s.foe == rules.NoType
	turning := enemy == nil && u.quarry != 0 && s.foe != rules.NoType && u.def.IsPlane()
	if !keeps && !turning && (lostIt || w.every(lookPeriod, u)) {
		if next := w.findQuarry(u); next != nil || s.foe == rules.NoType {
			enemy = next
			u.quarry = 0
		}
	}
	if enemy == nil {
		return nil
	}
	u.quarry = enemy.id
	if u.def.IsPlane() && enemy.seenBy&u.team != 0 {
		s.foe = enemy.typ // it loses sight of its quarry on every turn
	}
	if s.foe != rules.NoType {
		s.mark = enemy.pos
	}
	return enemy
}

// chase takes a unit towards its quarry, or to where its threat should be, and reports whether there is still hope.
func (w *World) chase(u, enemy *unit) bool {
	s := &u.sortie
	if u.course.stalled == 0 {
		s.waited++
	}
	if u.def.IsPlane() && u.guns[0].reload > 0 {
		s.waited = 0
	}
	switch {
	case enemy != nil:
		return w.engage(u, w.targetOf(u, enemy)) != balked
	case u.def.IsPlane():
		w.makePass(u.mount(0), w.groundTarget(s.mark))
		if u.course.phase != extending && u.pos.Within(s.mark, u.def.Sight/2) && s.waited > fixed.Second {
			s.foe = rules.NoType
		}
	case w.travel(u, trip{goal: w.terrain.Clamp(s.mark)}) || u.pos.Within(s.mark, u.def.Sight/2):
		if !u.pos.Within(s.mark, u.def.Sight) {
			return false
		}
		s.foe = rules.NoType
	}
	return true
}

// hangBack keeps anti-air out of the range of an enemy that it cannot shoot at, behind the army that it came with.
func (w *World) hangBack(u, enemy *unit) {
	if enemy.seenBy&u.team != 0 && u.pos.Within(enemy.pos, dangerRange(enemy.def, enemy.z, u)) {
		w.backOff(u, enemy.pos)
	}
}

// shouldKeepAway reports whether a unit that far outranges and outruns an enemy has let it come too near.
func (u *unit) shouldKeepAway(enemy *unit) bool {
	if !u.def.Drives() || !enemy.def.Drives() || u.def.Speed <= enemy.def.Speed || enemy.seenBy&u.team == 0 {
		return false
	}
	theirs := enemy.def.RangeAgainst(u.def.Layer)
	return theirs > 0 && u.def.Weapons[0].Range*5 >= theirs*8 && u.pos.Within(enemy.pos, theirs+keepAway)
}

// findQuarry returns the enemy in sight that is most worth leaving the post or the way for.
func (w *World) findQuarry(u *unit) *unit {
	weapon, s := &u.def.Weapons[0], &u.sortie
	answers := s.foe != rules.NoType && !u.def.IsPlane()
	if !u.hunts() && !answers {
		return w.reasonToHangBack(u)
	}
	// A plane that holds its position cannot shoot without a pass, so it makes those at what comes into range.
	reach := max(u.def.Sight, weapon.Range)
	if u.doctrine.Stance == order.HoldPosition {
		if !u.def.IsPlane() {
			return nil
		}
		reach = weapon.Range
	}
	// One that has only left its post to answer fire starts nothing new.
	defends := answers || u.idle() && u.doctrine.Stance != order.Roam && weapon.Targets != rules.Sky
	suits := func(enemy *unit) bool {
		switch {
		case !w.onLeash(u, enemy.pos, weapon.Range/2):
			return false
		case defends && (enemy.harmlessTo(u) || enemy.def.IsBuilding() && !w.mayBeFoe(u, enemy)):
			return false
		case u.def.Flies() || answers:
			return true
		}
		// What lies across a cliff or a lake is not worth a detour.
		space := w.spaceOf(u)
		short := (w.targetOf(u, enemy).radius + space.Clearance()) * 3 / 2
		return !enemy.def.Flies() && space.Clear(u.pos, enemy.pos.Add(u.pos.Sub(enemy.pos).Limit(short)))
	}
	for i := range u.targets {
		enemy := w.knownUnit(u.targets[i].target, u.team)
		if enemy != nil && enemy.def.Layer&weapon.Targets != 0 && enemy.pos.Within(u.pos, reach) && suits(enemy) {
			return enemy
		}
	}
	if enemy := w.bestEnemy(u, reach, weapon.Targets, suits); enemy != nil || !u.def.Drives() || defends {
		return enemy
	}
	// What is in range behind a cliff may need only a few steps aside.
	return w.bestEnemy(u, weapon.Range, weapon.Targets, func(enemy *unit) bool { return w.onLeash(u, enemy.pos, weapon.Range) })
}

// mayBeFoe reports whether a building could be the threat that a unit is after, by what its team knows.
func (w *World) mayBeFoe(u, building *unit) bool {
	if foe := u.sortie.foe; foe == rules.NoType || !w.rules.Type(foe).IsBuilding() {
		return false
	}
	return building.seenBy&u.team == 0 || building.typ == u.sortie.foe
}

// reasonToHangBack returns an enemy in sight that could hurt anti-air on its way, if friends are there to fight it.
// Alone, it goes on as it was told.
func (w *World) reasonToHangBack(u *unit) *unit {
	if !u.onTheWay() || u.doctrine.Stance == order.HoldPosition {
		return nil
	}
	enemy := w.bestEnemy(u, u.def.Sight, rules.Surface, func(enemy *unit) bool {
		return enemy.seenBy&u.team != 0 && enemy.finished() && enemy.def.Hits(u.def.Layer) &&
			u.pos.Within(enemy.pos, max(dangerRange(enemy.def, enemy.z, u)+fixed.Cell, u.def.Weapons[0].Range*3/4))
	})
	if enemy == nil {
		return nil
	}
	everywhere := int64(math.MaxInt64)
	for b := range w.land.outwards(u.pos, u.def.Sight, u.team, &everywhere) {
		if friend := &w.units[b.slot]; friend.sortie.mode == engaging && friend.def.Hits(rules.Surface) {
			return enemy
		}
	}
	return nil
}
