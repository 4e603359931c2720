package sim

import (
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
	foe  rules.TypeID // NoType for none
	mark fixed.Vec    // where it was last known, or is guessed, to be
	aid  fixed.Vec    // from the post to the friend that it helps; the leash runs along that
}

// position is a place that a unit makes for, to get a shot or to be safe.
type position struct {
	spot  fixed.Vec  // zero for none; no unit fits there
	retry fixed.Tick // until it searches again, after finding none
	steps uint8      // how often it has had to look for safety, since it was last out of danger for a while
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
		threat.aid = fixed.Vec{}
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
	return nearLine(post, post.Add(u.sortie.aid), p, leash+slack)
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
	case u.fighting() && u.def.Armed() && (u.def.Hovers || u.def.Drives() && u.def.Weapons[0].Turn == 0):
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
