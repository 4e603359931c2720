package sim

import (
	"math/bits"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file is how units that have nothing pressing to do answer fire, on themselves or on a friend nearby.

const (
	// alarmRange is how far from a friend that is hit units take notice.
	alarmRange = 16 * fixed.Cell
	// reserveRange is how far the rest of an army comes from, if those near are too few. A reserveGap ends an army.
	reserveRange = 48 * fixed.Cell
	reserveGap   = 4 * fixed.Cell
	// maxReserveCalls limits those calls for a seat in a tick, since each looks at a whole army.
	maxReserveCalls = 2
)

// alarm is a hit, as the victim's team knows it. Shots can be seen, so it knows what kind
// of unit fired, and from which side. Who and from where, it knows only by sight or radar.
type alarm struct {
	victim   *unit
	attacker order.UnitID // or 0
	foe      rules.TypeID
	shielded bool // the victim's shield took the shot, so nobody need step back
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

// raiseAlarm notes a hit by a shot. A team gets one alarm in a tick for each sector and layer.
func (w *World) raiseAlarm(victim *unit, by source, shielded bool) {
	corner := fixed.Vec{X: alarmRange, Y: alarmRange}
	if w.watchers.within(w.land.cellOf(victim.pos.Sub(corner)), w.land.cellOf(victim.pos.Add(corner)))&victim.team == 0 {
		return
	}
	def := w.rules.Type(by.unit.typ)
	raised := &w.alarmed[bits.TrailingZeros8(uint8(def.Layer))].teams[w.watchers.of(w.land.cellOf(victim.pos))]
	if *raised&victim.team != 0 {
		return
	}
	*raised |= victim.team
	a := alarm{victim: victim, foe: by.unit.typ, shielded: shielded}
	switch attacker := w.knownUnit(by.unit.id, victim.team); {
	case attacker != nil && attacker.health == 0:
		return
	case attacker != nil:
		a.attacker = attacker.id
		a.nearest, a.farthest = attacker.pos, attacker.pos
	default:
		a.nearest, a.farthest = w.guessOrigin(victim, by.way, def.RangeAgainst(victim.def.Layer)+victim.def.Radius)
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
	w.listeners = append(w.listeners[:0], w.near(a.victim.pos, alarmRange, a.victim.team, rules.AllLayers)...)
	odds := hopeless
	ready := func(b body) bool { return a.concerns(&w.units[b.slot]) && w.canAnswer(&w.units[b.slot], a) }
	if slices.ContainsFunc(w.listeners, ready) {
		odds = w.reckon(a)
		if odds < winning && w.callReserves(a) {
			odds = w.reckon(a)
		}
	}
	def := w.rules.Type(a.foe)
	for _, b := range w.listeners {
		u := &w.units[b.slot]
		switch {
		case !a.concerns(u):
			continue
		case w.canAnswer(u, a) && odds >= w.neededOdds(u, a):
			u.beginSortie(engaging)
			u.quarry, u.sortie.threat = a.attacker, threat{foe: a.foe, mark: a.farthest}
			if isReserve(u, def) {
				u.sortie.aid = a.front(u).Sub(u.sortie.post).Limit(reserveRange)
			}
		case !u.onTheWay() && !a.shielded && !w.exchangesFire(u):
			w.beginEvading(u, threat{foe: a.foe, mark: a.nearest}, a.attacker)
		}
		w.hunters = append(w.hunters, b.slot) // the attacker may die in this very tick
	}
}

// concerns reports whether a unit is free to answer an alarm, and does not do so already.
func (a *alarm) concerns(u *unit) bool {
	answers := u.sortie.mode == engaging && u.sortie.foe != rules.NoType || u.fighting() && u.guns[0].target == a.attacker
	return u.watchful && u.health > 0 && !answers
}

// exchangesFire reports whether a unit has an armed enemy in range. It does not turn its back on that.
func (w *World) exchangesFire(u *unit) bool {
	enemy := w.knownUnit(u.guns[0].target, u.team)
	return enemy != nil && !enemy.harmlessTo(u.team)
}

func (u *unit) canFight(attacker *rules.Unit) bool {
	return u.def.Hits(attacker.Layer) && u.sortie.wary == 0 && (!attacker.IsPlane() || u.def.IsPlane())
}

// canAnswer reports whether a unit can hope to get a shot at an attacker without leaving its leash.
func (w *World) canAnswer(u *unit, a *alarm) bool {
	def := w.rules.Type(a.foe)
	switch reach := u.def.RangeAgainst(def.Layer); {
	case !u.canFight(def):
		return false
	case u.onTheWay(): // it has the longer leash only once it answers
		return u.pos.Within(a.nearest, postLeash+reach)
	case isReserve(u, def) && u.doctrine.Stance != order.Roam: // its leash counts from the friend that was hit
		return a.front(u).Within(a.nearest, postLeash+reach+a.victim.def.Radius)
	default:
		return w.onLeash(u, a.nearest, reach)
	}
}

// front returns the place that an idle unit defends: the victim's, or its own if it is being driven back.
// That is never where either has chased to, or a whole army would be drawn forward, a leash at a time.
func (a *alarm) front(u *unit) fixed.Vec {
	of := a.victim
	if u.sortie.mode == evading {
		of = u
	}
	if post := of.sortie.post; of.sortie.mode != atEase && !post.Within(a.nearest, of.pos.Sub(a.nearest).Len()) {
		return post
	}
	return of.pos
}

func isReserve(u *unit, attacker *rules.Unit) bool {
	return u.watchful && u.idle() && !u.def.IsBuilder() && u.canFight(attacker)
}

// callReserves adds the rest of an idle army to the listeners, up to the first gap in it, and reports whether
// there is any. Otherwise a large army would meet a strong enemy a few ranks at a time.
func (w *World) callReserves(a *alarm) bool {
	calls := &w.seats[a.victim.owner].reserveCalls
	if *calls == maxReserveCalls {
		return false
	}
	*calls++
	def, centre, near := w.rules.Type(a.foe), a.victim.pos, len(w.listeners)
	reserves := slices.DeleteFunc(w.near(centre, reserveRange, a.victim.team, rules.AllLayers), func(b body) bool {
		return b.pos.Within(centre, alarmRange+fixed.Dist(b.radius)) || !isReserve(&w.units[b.slot], def)
	})
	ring := func(b body) int { return int((b.pos.Sub(centre).Len() - alarmRange) / reserveGap) }
	var manned uint64
	for _, b := range reserves {
		manned |= 1 << ring(b)
	}
	for _, b := range reserves {
		if ring(b) < bits.TrailingZeros64(^manned) {
			w.listeners = append(w.listeners, b)
		}
	}
	return len(w.listeners) > near
}
