package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

const (
	sortie        squadID = 1               // of the aircraft that are out together. The others wait at their station.
	stationRadius         = 22 * fixed.Cell // the room that aircraft take while they circle
)

// airManager has interceptors guard the sky, and bombers and gunships strike where the anti-air is weak.
type airManager struct{ *blackboard }

func (a *airManager) update() {
	station := a.terrain.Clamp(a.home.Add(a.front.rally).Scale(1, 2))
	if call := a.team.callPos; a.team.called(call) && a.intel.antiAir.at(call) == 0 {
		station = call
	}
	a.leadWing(a.own.ready[bomber], a.home, a.groundTarget)
	a.leadWing(a.own.ready[gunship], station, a.groundTarget)
	for _, wing := range a.own.ready[bomber : gunship+1] {
		if leader := first(wing, onSortie); leader != nil && a.hasAirSuperiority() {
			station = a.terrain.Clamp(leader.order.Pos) // interceptors cover the strike
		}
	}
	if a.intel.antiAir.at(station) > a.own.mass[interceptor]/2 {
		station = a.home
	}
	a.leadWing(a.own.ready[interceptor], station, a.airTarget)
}

func onSortie(u *unit) bool { return u.squad == sortie }

// hasAirSuperiority reports whether the mind has at least the interceptors that the enemy was seen with.
func (a *airManager) hasAirSuperiority() bool {
	return a.own.mass[interceptor] >= a.intel.mass[interceptor]
}

// leadWing commands the aircraft of one role. New ones never follow a sortie
// one by one: they gather at the station until they are enough for their own.
func (a *airManager) leadWing(wing []*unit, station fixed.Vec, chooseTarget func([]*unit) *enemy) {
	gathered := filter(wing, func(u *unit) bool { return !onSortie(u) && u.Pos.Within(station, 2*stationRadius) })
	if out := filter(wing, onSortie); len(out) > 0 && a.now-out[0].orderedAt >= lag {
		a.strike(out, chooseTarget(out))
	}
	if len(gathered) > 0 {
		a.strike(gathered, chooseTarget(gathered))
	}
	strays := filter(wing, func(u *unit) bool {
		stationed := u.heading(order.Move, station, stationRadius) || u.idle() && u.Pos.Within(station, stationRadius)
		reacting := u.idle() && u.reacting()
		return !onSortie(u) && !stationed && !reacting && !u.pending
	})
	a.out.send(order.Move, station, strays...)
}

// strike sends a group on a sortie against a target, or ends its sortie if that is nil.
func (a *airManager) strike(group []*unit, target *enemy) {
	state := sortie
	switch {
	case target == nil:
		state = reserve
	case target.present:
		a.out.attack(target.id, target.pos, filter(group, func(u *unit) bool {
			return u.order.Target != target.id && (u.order.Pos != target.pos || u.order.Kind == order.Move)
		})...)
	default: // only what is known now can be attacked, so they go and look
		a.out.send(order.Move, target.pos, filter(group, func(u *unit) bool { return u.order.Pos != target.pos })...)
	}
	for _, u := range group {
		u.squad = state
	}
}

// airTarget returns the aircraft that interceptors can shoot down without being shot down themselves, or nil.
func (a *airManager) airTarget(group []*unit) *enemy {
	var power int32
	for _, u := range group {
		power += percent(u.kind.airPower, powerAtHealth(u.healthPercent()))
	}
	var pick best[*enemy]
	for e := range each(a.intel.enemies) {
		if !e.flies || !e.present || e.kind.role == scout && a.front.depth(e.pos) >= 40 {
			continue
		}
		value, limit := e.kind.mass, power/2
		if a.intel.territory.at(e.pos) > 0 {
			value, limit = 4*value, power*3/2
		}
		if a.intel.antiAir.at(e.pos) <= percent(limit, a.aggression(group)) {
			pick.offer(e, targetScore(group[0], e, value, 30))
		}
	}
	return pick.choice
}

// groundTarget returns the best target whose anti-air bombers or gunships can bear, or nil.
func (a *airManager) groundTarget(group []*unit) *enemy {
	var mass, salvo int32
	for _, u := range group {
		mass += u.kind.mass
		for _, weapon := range u.kind.Weapons {
			if weapon.Targets&rules.Surface != 0 {
				salvo += weapon.Damage * int32(max(4*second/weapon.Reload, 1))
			}
		}
	}
	// Deep strikes wait for numbers, and for more under an enemy sky.
	needed := a.eco.earns(10 * second)
	if !a.front.byLand {
		needed += a.eco.earns(fixed.Tick(min(2*a.impatience(), 50)) * second) // only one great blow ends such a match
	}
	if !a.hasAirSuperiority() {
		needed += a.intel.mass[interceptor] - a.own.mass[interceptor]/2
	}
	deep := a.now >= a.skill.firstAttack && (onSortie(group[0]) || mass >= needed || a.eco.unitCapped)
	power := strengthOf(group)
	var pick best[*enemy]
	for e := range each(a.intel.enemies) {
		if e.flies || !e.present && e.kind.role != commander || !deep && !a.intel.intrudes(e) && !a.team.called(e.pos) {
			continue
		}
		value, limit := a.strikeValue(e, salvo, power)
		score := targetScore(group[0], e, value, 40)
		if score > pick.score && a.antiAirOnWay(group[0].Pos, e.pos) <= percent(limit, a.aggression(group)) {
			pick.offer(e, score)
		}
	}
	return pick.choice
}

// strikeValue returns what a target is worth to a group of such salvo and power, and the anti-air that it risks for it.
func (a *airManager) strikeValue(e *enemy, salvo, power int32) (value, limit int32) {
	passes := max(e.health, 0)/max(salvo, 1) + 1
	value = 10 * min(e.kind.mass, 2000) / (passes + 1)
	if e.drives() && e.kind.role != commander {
		value += percent(value, min(a.intel.threat.at(e.pos)/5, 300)) // in a crowd, no shot is wasted
	}
	switch {
	case e.kind.role == commander && (passes == 1 || passes == 2 && a.skill.tactics):
		return 100 * value, 2 * power
	case a.team.called(e.pos):
		return 10 * value, 2 * power
	case e.kind.role == commander:
		value /= passes // it would be repaired before they had done
	case a.intel.intrudes(e):
		return 3 * value, power
	case e.kind.role == extractor || e.kind.role == builder || e.kind.role == generator:
		value *= 3
	}
	return value, power / 2
}

// aggression returns, in percent, how much more anti-air than usual a group will face.
// Turning back under fire saves few, so one that is out goes on.
func (a *airManager) aggression(group []*unit) int32 {
	aggression := 100 + a.impatience()
	if onSortie(group[0]) {
		aggression += 60
	}
	if a.eco.unitCapped {
		aggression *= 3
	}
	return aggression
}

// targetScore favours what is near a group's leader, and the target that it has already, so that it finishes its run.
func targetScore(leader *unit, e *enemy, value, half int32) int64 {
	score := falloff(value, distance(e.pos, leader.Pos), half)
	if leader.order.Target == e.id {
		score *= 4
	}
	return score
}

func (a *airManager) antiAirOnWay(from, to fixed.Vec) (worst int32) {
	steps := int64(distance(from, to)/(2*sectorSide) + 1)
	for i := range steps {
		worst = max(worst, a.intel.antiAir.at(to.Add(from.Sub(to).Scale(i, steps))))
	}
	return worst
}

// scoutManager keeps each scout going from one place that is long unseen to the next.
type scoutManager struct{ *blackboard }

func (s *scoutManager) update() {
	for _, u := range s.own.ready[scout] {
		if !u.pending && (u.halted() || u.Pos.Within(u.order.Pos, u.kind.Sight/2)) {
			s.out.send(order.Move, s.destination(u), u)
		}
	}
}

func (s *scoutManager) destination(u *unit) fixed.Vec {
	pick := best[fixed.Vec]{choice: s.front.rally}
	offer := func(interest int32, places ...fixed.Vec) {
		for _, p := range places {
			value := interest*int32(fixed.Clamp(s.intel.unseenFor(p), 0, 5*minute)/second) + s.random.Below(20)
			if s.intel.antiAir.at(p) > 0 {
				value /= 3
			}
			if !p.Within(u.Pos, u.kind.Sight) && (u.kind.Flies() || s.terrain.reachable(p)) {
				pick.offer(p, falloff(value, distance(p, u.Pos), 60))
			}
		}
	}
	if s.team.called(s.team.callPos) {
		offer(100, s.team.callPos)
	}
	if s.spots() {
		for _, e := range s.intel.commanders {
			offer(400, e.pos)
		}
	}
	offer(12, s.front.enemyStarts...)
	offer(4, s.terrain.Spots...)
	if s.front.commanderMissing() {
		for sector := range sectorID(s.terrain.sectors()) {
			offer(3, s.terrain.sectorArea(sector).Centre())
		}
	}
	return pick.choice
}
