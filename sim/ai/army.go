package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	defenceRadius = 22 * fixed.Cell
	longestWait   = 200 * second // for an attack to gather
)

// armyManager decides what the land units are for: it makes squads of the reserve, and gives them their missions.
type armyManager struct {
	*blackboard
	control squadControl
}

func (a *armyManager) update() {
	a.goals.searches = 0
	a.control.breakWalls()
	a.defend()
	a.answerPing()
	if a.now >= a.skill.firstAttack && a.every(4*second) {
		a.raid()
		a.attack()
	}
	for _, s := range a.squads.detached() {
		if len(s.units) > 0 && !a.merge(s) {
			a.control.lead(s)
		}
	}
	a.gatherReserve()
	a.squads.save()
}

// defend answers the worst intrusion that nobody answers yet, with the nearest units that suffice.
func (a *armyManager) defend() {
	var worst best[fixed.Vec]
	for e := range each(a.intel.enemies) {
		if a.intel.intrudes(e) && a.worthDefending(e.pos) {
			score := falloff(e.kind.mass+a.intel.threat.at(e.pos), a.terrain.travel(e.pos), baseRadius)
			if score > worst.score && a.deficit(e.pos) > 0 && a.canDefend(e.pos) {
				worst.offer(e.pos, score)
			}
		}
	}
	if !worst.found() {
		return
	}
	at, waiting := worst.choice, a.squads.reserve()
	for _, s := range a.squads.detached() {
		if a.deficit(at) > waiting.strength && a.recallable(s, at) {
			s.mission, s.goal = defend, at
			s.orderedAt = 0
		}
	}
	units := waiting.armedByArrival(at)
	sent := 0
	for need := a.deficit(at); need > 0 && sent < len(units); sent++ {
		need -= units[sent].strength()
	}
	defending := func(s *squad) bool {
		return s.mission == defend && len(s.units) > 0 && s.goal.Within(at, defenceRadius)
	}
	if s := a.squads.find(defending); s != nil {
		a.out.send(order.AttackMove, at, units[:sent]...)
		waiting.transfer(units[:sent], s)
	} else {
		a.squads.detach(units[:sent], defend, at)
	}
}

// worthDefending reports whether the reserve defends p. Far from home it would come too late, and never
// gather for an attack. So it goes far only for an ally's base, and leaves an outpost to whoever is near.
func (a *armyManager) worthDefending(p fixed.Vec) bool {
	if a.front.inBase(p) {
		return a.terrain.travel(p) <= 3*buildRadius
	}
	return a.terrain.travel(p) <= 2*buildRadius && !anyWithin(a.front.allyStarts, p, distance(p, a.home)*2/3)
}

// recallable reports whether a squad leaves its mission for an enemy at p that is a match for it.
// One that is nearer to an enemy's base than to p, or after a commander, does better to go on.
func (a *armyManager) recallable(s *squad, p fixed.Vec) bool {
	way := distance(s.centre, p)
	return a.skill.cautious && (s.mission == attack || s.mission == reinforce) &&
		!s.goal.Within(p, defenceRadius) && a.intel.threat.at(p) >= s.strength/4 &&
		way < 2*buildRadius && !anyWithin(a.front.enemyStarts, s.centre, way/2) &&
		all(a.intel.commanders, func(e *enemy) bool { return e.id != s.target })
}

// deficit returns the strength that must still be sent to win clearly at p.
func (a *armyManager) deficit(p fixed.Vec) int32 { return 2*a.intel.threat.at(p) + 1 - a.committed(p) }

// committed returns the strength of the squads that mean to fight at p.
func (a *armyManager) committed(p fixed.Vec) int32 {
	return strengthWhere(a.squads.detached(), func(s *squad) bool {
		return s.mission != retreat && s.mission != reinforce && s.goal.Within(p, defenceRadius)
	})
}

// canDefend reports whether to fight at p with all that can come. The base is worth worse
// odds, but only the commander is worth feeding new units to an army one by one.
func (a *armyManager) canDefend(p fixed.Vec) bool {
	ours := a.squads.reserve().strength + a.intel.support.at(p) + a.committed(p)
	ours += strengthWhere(a.squads.detached(), func(s *squad) bool { return a.recallable(s, p) })
	if a.terrain.travel(p) > baseRadius {
		return ours > a.intel.threat.at(p)
	}
	return !a.skill.cautious || ours >= percent(a.intel.threat.at(p), 70) || a.own.commanderNear(p) != nil
}

// answerPing sends every land unit that is not raiding or defending, and says how many come.
func (a *armyManager) answerPing() {
	call, found := a.team.takePing()
	if !found {
		return
	}
	coming := len(a.own.ready[bomber]) + len(a.own.ready[gunship])
	if a.terrain.reachable(call.pos) {
		if !a.eco.besieged {
			a.squads.detach(a.squads.reserve().units, answer, call.pos)
		}
		for _, s := range a.squads.detached() {
			if s.mission != raid && s.mission != defend {
				s.mission, s.orderedAt = answer, 0
				coming += len(s.units)
			}
		}
	}
	a.out.issue(order.Command{Kind: order.Ping, On: true, Pos: call.pos, To: call.from, Count: int32(coming)})
}

// raid sends the fastest units after the enemy's outposts.
func (a *armyManager) raid() {
	if !a.front.byLand || count(a.squads.detached(), func(s *squad) bool { return s.mission == raid }) >= a.skill.raids {
		return
	}
	raiders := filter(a.squads.reserve().units, func(u *unit) bool { return u.kind.role == raider })
	if size := int(min(1+a.now/(170*second), 7)); len(raiders) >= size {
		a.launch(raiders[:min(size+2, len(raiders))], raid)
	}
}

// attack sends the units that have gathered: to the main army if that is out, or else to become it.
func (a *armyManager) attack() {
	reach := a.squads.reserve().radius() + cells(12)
	wave := filter(a.squads.reserve().units, func(u *unit) bool { return u.Pos.Within(a.front.rally, reach) })
	strength, needed := strengthOf(wave), a.attackStrength()
	army := a.squads.mainArmy()
	if army != nil && army.strength+strength < percent(needed, 70) {
		army = nil // it is spent, and what followed it would be fed to the enemy bit by bit
	}
	switch {
	case army == nil && strength < needed:
	case army != nil && (strength < a.minReinforcement(army) || a.eco.besieged):
	case army != nil && strength < army.strength:
		a.squads.detach(wave, reinforce, army.centre)
	default:
		a.launch(wave, attack)
	}
}

// launch makes a squad of units from the reserve, if there is a goal for it.
func (a *armyManager) launch(units []*unit, task mission) {
	trial := squad{squadState: squadState{mission: task}, units: units}
	trial.measure()
	if goal, found := a.goals.pick(&trial); found {
		a.squads.detach(units, task, goal)
	}
}

// minWave returns the least strength that is worth sending anywhere.
func (a *armyManager) minWave() int32 {
	return percent(4*a.roster.typicalPower()+a.eco.earns(25*second), a.personality.wave)
}

// minReinforcement returns the least strength that is sent after the main army. Until then, it guards the base.
func (a *armyManager) minReinforcement(army *squad) int32 {
	if a.manyEnemies() {
		return max(a.minWave(), army.strength/2)
	}
	return max(a.minWave(), army.strength/4)
}

// manyEnemies reports whether there are so many that whoever spends an army first falls to the next.
func (a *armyManager) manyEnemies() bool { return len(a.front.enemyStarts) > 2 }

// attackStrength returns the strength with which an attack sets out: enough to
// overrun all that the enemy has shown, or else what a long wait brings.
func (a *armyManager) attackStrength() int32 {
	wait := min(a.now/6, longestWait)
	switch {
	case a.skill.armyCap > 0:
		return percent(a.own.armyMass, 60) + 2*a.roster.typicalPower()
	case a.eco.unitCapped:
		return a.roster.typicalPower()
	case slices.ContainsFunc(a.front.allyStarts, a.underAttack):
		wait /= 3 // the enemy's army is away from home, and soon there may be one ally less
	case a.manyEnemies():
		wait = percent(wait, 220)
	}
	return max(a.minWave(), min(percent(a.eco.earns(wait), a.personality.wave), percent(a.intel.landPower, 140)))
}

// underAttack reports whether an army, and not just a raid, stands in the base at a start.
func (a *armyManager) underAttack(start fixed.Vec) bool {
	inside := func(e *enemy) bool { return e.present && e.drives() && distance(e.pos, start) <= 3*baseRadius/2 }
	return a.intel.powerWhere(inside) >= a.minWave()
}

// merge joins reinforcements to an attack that they have met, and an attack to a stronger one.
func (a *armyManager) merge(s *squad) bool {
	into := a.squads.find(func(o *squad) bool {
		joins := s.mission == reinforce || s.mission == attack && o.strength >= s.strength
		return joins && o != s && o.mission == attack && len(o.units) > 0 && o.centre.Within(s.centre, o.radius()+s.radius())
	})
	if into != nil {
		a.out.send(order.AttackMove, into.waypoint, s.units...)
		s.transfer(s.units, into)
	}
	return into != nil
}

func (a *armyManager) gatherReserve() {
	reach := a.squads.reserve().radius() + cells(4)
	strays := filter(a.squads.reserve().units, func(u *unit) bool {
		return u.halted() && !u.reacting() && u.Flags&view.RollingOut == 0 && !u.Pos.Within(a.front.rally, reach) &&
			(u.orderedAt == 0 || a.now-u.orderedAt > 10*second)
	})
	a.out.send(order.AttackMove, a.front.rally, strays...)
}
