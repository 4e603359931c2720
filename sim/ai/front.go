package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// Distances in cells.
const (
	baseRadius     = 28
	buildRadius    = 70  // how far a base spreads while it has room
	overflowRadius = 160 // and how far once it is full
	nearEnemy      = 130 // by road
	closeEnemy     = 110 // likewise
)

// front tells where the other players are, and from that the front and the rear of the base.
type front struct {
	*blackboard

	seats       []order.Seat // by where they start, so that a seat's number breaks no tie
	allyStarts  []fixed.Vec  // of those still playing
	enemyStarts []fixed.Vec  // likewise
	enemyBase   fixed.Vec    // the nearest of them
	byLand      bool         // it can be driven to
	rally       fixed.Vec    // where the army gathers
	rear        fixed.Vec    // the side of the base away from the enemy
}

// update takes the squad that is out attacking, or nil.
func (f *front) update(attacker *squad) {
	f.listSeats()
	f.allyStarts, f.enemyStarts = f.allyStarts[:0], f.enemyStarts[:0]
	nearest := best[fixed.Vec]{choice: f.terrain.Size().Scale(1, 2)}
	for _, seat := range f.seats {
		switch start := f.terrain.Starts[seat]; {
		case f.isAlly(seat):
			f.allyStarts = append(f.allyStarts, start)
		case !f.frame.Players[seat].Defeated && !f.frame.Friendly(seat):
			f.enemyStarts = append(f.enemyStarts, start)
			nearest.offer(start, 2*unreachable-int64(f.terrain.travel(start)+distance(f.home, start)))
		}
	}
	f.enemyBase = nearest.choice
	f.byLand = f.terrain.reachable(f.enemyBase)
	f.rear = f.terrain.Clamp(awayFrom(f.home, f.enemyBase, cells(10)))
	if f.terrain.travel(f.rear) > 30 {
		f.rear = f.home
	}
	f.rally = f.home
	if f.byLand {
		f.rally = f.rallyPoint(attacker)
	}
}

func (f *front) listSeats() {
	f.seats = f.seats[:0]
	for seat := range order.Seat(len(f.frame.Players)) {
		f.seats = append(f.seats, seat)
	}
	starts := f.terrain.Starts
	slices.SortStableFunc(f.seats, func(a, b order.Seat) int { return comparePlaces(starts[a], starts[b]) })
}

// rallyPoint returns a place as far forward as the route is quiet, or with the enemy close by one behind the base.
// It lies toward the start under attack: elsewhere, reinforcements would have to drive back through new arrivals.
func (f *front) rallyPoint(attacker *squad) (rally fixed.Vec) {
	target := best[fixed.Vec]{choice: f.enemyBase}
	for _, start := range f.enemyStarts {
		if attacker != nil && f.terrain.reachable(start) {
			target.offer(start, falloff(1, distance(start, attacker.goal), baseRadius))
		}
	}
	for forward := fixed.Clamp(f.enemyTravel()*36/100, 16, 70); forward >= 16; forward -= 12 {
		rally = f.terrain.armyRoutes.along(target.choice, forward)
		if f.intel.threat.at(rally) <= f.own.armyMass {
			return rally
		}
	}
	if f.intel.threat.at(f.rear) < f.intel.threat.at(rally) {
		return f.rear
	}
	return rally
}

func (f *front) enemyTravel() int32 { return f.terrain.travel(f.enemyBase) }

// depth tells how far p lies toward the enemy: 0 at home, 50 halfway, 100 at an enemy's start.
func (f *front) depth(p fixed.Vec) int32 {
	ours, theirs := distance(p, f.home), int32(unreachable)
	for _, start := range f.enemyStarts {
		theirs = min(theirs, distance(p, start))
	}
	return ours * 100 / max(ours+theirs, 1)
}

// sheltered reports whether p is far enough behind the front for what takes minutes to build.
func (f *front) sheltered(p fixed.Vec) bool { return f.depth(p) < 38 || !f.byLand && f.depth(p) < 45 }

// inBase reports whether p lies in the base of the mind or of an ally.
func (f *front) inBase(p fixed.Vec) bool {
	return f.terrain.travel(p) <= buildRadius || anyWithin(f.allyStarts, p, buildRadius*2/3)
}

// anyWithin reports whether one of the starts is at most so many cells from p.
func anyWithin(starts []fixed.Vec, p fixed.Vec, radius int32) bool {
	return slices.ContainsFunc(starts, func(start fixed.Vec) bool { return distance(p, start) <= radius })
}

// commanderMissing reports whether the enemy's base has been seen and no commander is known.
func (f *front) commanderMissing() bool {
	return len(f.intel.commanders) == 0 && f.intel.seenAt[f.terrain.sectorAt(f.enemyBase)] > 0
}

// bombards reports whether the mind means to win with strategic guns, which reach an enemy that no army can.
func (b *blackboard) bombards() bool {
	gun := b.roster.cheapest(strategicGun)
	return b.skill.tactics && !b.front.byLand && gun != nil && gun.buildable &&
		b.home.Within(b.front.enemyBase, percent(gun.reach, 90))
}

// spots reports whether its guns stand, and need scouts to find them their targets.
func (b *blackboard) spots() bool { return len(b.own.ready[strategicGun]) > 0 && b.bombards() }
