package sim

import (
	"math/bits"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file is how units that have nothing pressing to do answer fire, on themselves or on a friend nearby.

const (
	// alarmRange is how far from a friend that is hit units take notice.
	alarmRange = 16 * fixed.Cell
	// supportRange is how far from an attacker its friends count for the odds.
	supportRange = 10 * fixed.Cell
)

// alarm is a hit, as the victim's team knows it. Shots can be seen, so it knows what kind
// of unit fired, and from which side. Who and from where, it knows only by sight or radar.
type alarm struct {
	victim   *unit
	attacker *unit // or nil
	foe      rules.TypeID
	// The attacker is on the line between these two.
	nearest, farthest fixed.Vec
}

// keepWatch says that a unit is free to answer fire in this tick.
func (w *World) keepWatch(u *unit) {
	if !u.def.IsBuilding() && u.takesInitiative() {
		u.watchful = true
		w.watchers.teams[w.watchers.of(w.land.cellOf(u.pos))] |= u.team
	}
}

// raiseAlarm notes a hit by a shot that flew one way. A team gets one alarm in a tick for each sector and layer.
func (w *World) raiseAlarm(victim *unit, by actor, way fixed.Vec) {
	corner := fixed.Vec{X: alarmRange, Y: alarmRange}
	if w.watchers.within(w.land.cellOf(victim.pos.Sub(corner)), w.land.cellOf(victim.pos.Add(corner)))&victim.team == 0 {
		return
	}
	def := w.rules.Type(by.typ)
	raised := &w.alarmed[bits.TrailingZeros8(uint8(def.Layer))].teams[w.watchers.of(w.land.cellOf(victim.pos))]
	if *raised&victim.team != 0 {
		return
	}
	*raised |= victim.team
	a := alarm{victim: victim, attacker: w.knownUnit(by.id, victim.team), foe: by.typ}
	switch {
	case a.attacker != nil && a.attacker.health == 0:
		return
	case a.attacker != nil:
		a.nearest, a.farthest = a.attacker.pos, a.attacker.pos
	default:
		a.nearest, a.farthest = w.guessOrigin(victim, way, def.RangeAgainst(victim.def.Layer))
	}
	w.alarms = append(w.alarms, a)
}

// guessOrigin returns where a shot from the fog can have come from: between the edge of sight and the end of its range.
func (w *World) guessOrigin(victim *unit, way fixed.Vec, reach fixed.Dist) (nearest, farthest fixed.Vec) {
	back, sight := way.Angle()+fixed.Half, &w.knowledge[victim.team.first()].sight
	seen := view.Tile
	for seen < reach && sight.Covers(victim.pos.Add(back.Vec(seen))) {
		seen += view.Tile
	}
	return w.terrain.Clamp(victim.pos.Add(back.Vec(seen - view.Tile))), w.terrain.Clamp(victim.pos.Add(back.Vec(reach)))
}

// answerAlarms lets those who keep watch fight back, or step out of range.
func (w *World) answerAlarms() {
	for i := range w.alarms {
		w.answer(&w.alarms[i])
	}
	w.alarms = w.alarms[:0]
	clear(w.watchers.teams)
	for i := range w.alarmed {
		clear(w.alarmed[i].teams)
	}
}

func (w *World) answer(a *alarm) {
	var quarry order.UnitID
	if a.attacker != nil {
		quarry = a.attacker.id
	}
	def, odds := w.rules.Type(a.foe), unreckoned
	w.listeners = append(w.listeners[:0], w.near(a.victim.pos, alarmRange, a.victim.team, rules.AllLayers)...)
	for _, b := range w.listeners {
		u := &w.units[b.slot]
		if !u.watchful || u.health == 0 || u.sortie.mode == engaging && u.sortie.foe != rules.NoType {
			continue
		}
		if u.fighting() && u.guns[0].target == quarry {
			continue // it answers from where it stands
		}
		w.hunters = append(w.hunters, b.slot) // the attacker may die in this very tick
		if w.canAnswer(u, a) {
			if odds == unreckoned {
				odds = w.reckon(a)
			}
			if odds >= u.neededOdds(def) {
				u.beginSortie(engaging)
				u.quarry, u.sortie.threat = quarry, threat{a.foe, a.farthest}
				continue
			}
		}
		if foe := w.knownUnit(u.guns[0].target, u.team); !u.onTheWay() && (foe == nil || foe.harmlessTo(u)) {
			w.beginEvading(u, threat{a.foe, a.nearest}, quarry)
		}
	}
}

// canAnswer reports whether a unit can hope to get a shot at an attacker without leaving its leash.
func (w *World) canAnswer(u *unit, a *alarm) bool {
	def := w.rules.Type(a.foe)
	reach := u.def.RangeAgainst(def.Layer)
	if reach == 0 || u.sortie.wary > 0 || def.IsPlane() && !u.def.IsPlane() {
		return false
	}
	// A unit on its way has the longer leash only once it answers.
	if u.onTheWay() {
		return u.pos.Within(a.farthest, postLeash+reach)
	}
	return w.onLeash(u, a.farthest, reach)
}

// outlook is how a fight should end.
type outlook uint8

const (
	unreckoned outlook = iota
	hopeless
	doubtful
	winning
)

// neededOdds returns the outlook at which a unit takes on an attacker. What can follow it is
// better fought than fled, but a turret need not be stormed, and a builder is too dear to risk.
func (u *unit) neededOdds(attacker *rules.Unit) outlook {
	switch {
	case attacker.IsBuilding() || u.def.IsBuilder():
		return winning
	case u.task.kind == order.Guard:
		return hopeless
	default:
		return doubtful
	}
}

func firepower(def *rules.Unit, against rules.Layers) (sum int64) {
	for i := range def.Weapons {
		if weapon := &def.Weapons[i]; weapon.Targets&against != 0 {
			sum += 100 * int64(weapon.Damage) / int64(max(weapon.Reload, 1))
		}
	}
	return sum
}

// reckon compares those who hear an alarm with the attacker and its friends in sight, by
// Lanchester's square law: a side's strength is its health times its firepower.
func (w *World) reckon(a *alarm) outlook {
	def, team := w.rules.Type(a.foe), a.victim.team
	var ourHealth, ourFire, count, approach int64
	var layers rules.Layers
	for _, b := range w.listeners {
		u := &w.units[b.slot]
		if fire := firepower(u.def, def.Layer); fire > 0 && (u.watchful || u.sortie.mode == engaging) {
			gap := min(a.farthest.Sub(u.pos).Len(), def.RangeAgainst(u.def.Layer)) - u.def.RangeAgainst(def.Layer)
			approach += int64(max(gap, 0) / max(u.def.Speed, 1))
			ourHealth, ourFire = ourHealth+int64(u.health), ourFire+fire
			layers |= u.def.Layer
			count++
		}
	}
	var theirHealth, theirFire int64
	if a.attacker == nil || a.attacker.seenBy&team == 0 {
		theirHealth, theirFire = int64(def.Health), firepower(def, layers)
	}
	for _, b := range w.near(a.farthest, supportRange, ^team, rules.AllLayers) {
		enemy := &w.units[b.slot]
		if fire := firepower(enemy.def, layers); fire > 0 && enemy.seenBy&team != 0 && enemy.finished() {
			theirHealth, theirFire = theirHealth+int64(enemy.health), theirFire+fire
		}
	}
	ourHealth -= theirFire * approach / max(count, 1) / 100
	// The roots keep the products in range, whatever the rules.
	ours, theirs := fixed.Sqrt(ourHealth)*fixed.Sqrt(ourFire), fixed.Sqrt(theirHealth)*fixed.Sqrt(theirFire)
	switch {
	case 2*ours >= 3*theirs:
		return winning
	case 2*ours >= theirs:
		return doubtful
	default:
		return hopeless
	}
}
