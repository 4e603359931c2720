package ai

import (
	"cmp"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

const (
	// A squad goes in legs, from waypoint to waypoint, and so closes up at each.
	minLeg     = 30 // cells
	legTimeout = 25 * second

	// The coarse graph knows only the terrain. So a wall of buildings shows as
	// units that have stopped short, and only then are the cells around them searched.
	wallInterval  = 8 * second      // between searches
	wallWindow    = 48              // cells to each side of the unit
	goalTolerance = 5 * fixed.Cell  // for a goal in the middle of a full block
	stopTolerance = 10 * fixed.Cell // beyond a squad's radius
)

// squadControl carries out a squad's mission: it advances, retreats, besieges, snipes and breaks walls.
type squadControl struct {
	*blackboard
	attackStrength func() int32 // with which a squad is an army
	searchedWallAt *fixed.Tick
}

// lead gives a squad its next order, if it needs one.
func (c *squadControl) lead(s *squad) {
	switch threat := c.intel.threat.at(s.centre); {
	case s.orderedAt != 0 && c.now-s.orderedAt < lag:
	case c.snipeCommander(s):
	case s.mission == retreat:
		if threat < s.strength/2 || c.legDone(s) {
			c.regroup(s)
		}
	case c.outmatched(s):
		c.withdraw(s, order.Move)
	case s.mission == defend:
		c.chaseIntruders(s)
	case s.mission == answer:
		c.followCall(s)
	case c.besiege(s):
	case c.goals.searches >= maxSearches && s.orderedAt != 0:
	case c.legDone(s),
		threat < s.strength/4 && c.intel.netThreat(c.terrain.sectorAt(s.waypoint)) > c.goals.maxThreat(s):
		c.advance(s)
	}
}

func (c *squadControl) send(s *squad, how order.Kind, to fixed.Vec) {
	s.waypoint = c.terrain.Clamp(to)
	s.target, s.orderedAt = 0, c.now
	c.out.send(how, to, s.units...)
}

// focus has some of a squad's units attack one target.
func (c *squadControl) focus(s *squad, target order.UnitID, at fixed.Vec, units []*unit) {
	s.target, s.orderedAt = target, c.now
	c.out.attack(target, at, units...)
}

func (c *squadControl) withdraw(s *squad, how order.Kind) {
	s.mission, s.goal = retreat, c.front.rally
	if s.centre.Within(s.goal, cells(16)) && how == order.Move {
		s.goal = c.home
	}
	c.send(s, how, s.goal)
}

func (c *squadControl) legDone(s *squad) bool {
	radius := s.radius()
	there := count(s.units, func(u *unit) bool { return u.halted() || s.target == 0 && u.Pos.Within(s.waypoint, radius) })
	return s.orderedAt == 0 || int(there)*3 >= len(s.units)*2 || c.now-s.orderedAt > legTimeout
}

// regroup ends a retreat. A squad that is still an army looks for another goal, and any other joins the reserve.
func (c *squadControl) regroup(s *squad) {
	if s.strength < c.attackStrength() || s.centre.Within(c.front.rally, s.radius()+cells(minLeg)) {
		c.squads.disband(s)
		return
	}
	s.mission = attack
	c.advance(s)
}

func (c *squadControl) advance(s *squad) {
	goal, found := c.goals.pick(s)
	if !found {
		c.withdraw(s, order.AttackMove)
		c.squads.disband(s)
		return
	}
	s.goal = goal
	c.send(s, order.AttackMove, c.goals.routes.along(goal, s.legLength()))
}

// outmatched reports whether a squad is in a fight that it will lose, and can leave.
func (c *squadControl) outmatched(s *squad) bool {
	near := func(o *squad) bool { return o.centre.Within(s.centre, cells(24)) }
	ours := c.intel.support.at(s.centre) + strengthWhere(c.squads.all, near)
	return c.skill.cautious && c.terrain.travel(s.centre) > baseRadius &&
		c.intel.threat.at(s.centre) > percent(ours, c.goals.aggression(s)+45)
}

// chaseIntruders keeps a defending squad on the intruders near it, and disbands it when there are none.
func (c *squadControl) chaseIntruders(s *squad) {
	nearby := func(e *enemy) bool { return c.intel.intrudes(e) && e.pos.Within(s.goal, 2*defenceRadius) }
	switch e := c.intel.nearest(s.goal, nearby); {
	case e != nil:
		s.goal = e.pos
		moved := !s.waypoint.Within(s.goal, cells(6+distance(s.centre, s.goal)/3))
		if s.orderedAt == 0 || moved || c.legDone(s) && c.now-s.orderedAt > 3*lag {
			c.send(s, order.AttackMove, s.goal)
		}
	case c.legDone(s):
		c.squads.disband(s)
	}
}

// followCall leads a squad to an ally's ping, whatever waits there. Once it has come, it picks its own fights.
func (c *squadControl) followCall(s *squad) {
	switch call := c.team.callPos; {
	case c.now >= c.team.callUntil || s.centre.Within(call, s.radius()) && c.legDone(s):
		s.mission, s.goal = attack, call
		c.advance(s)
	case c.legDone(s):
		s.goal = call
		c.goals.routes.search(c.terrain, s.centre, s.chokePenalty())
		c.send(s, order.AttackMove, c.goals.routes.along(call, 2*minLeg))
	}
}

// besiege has the artillery take a turret or shield apart from beyond its reach, while the rest stand guard.
func (c *squadControl) besiege(s *squad) bool {
	if !c.skill.tactics {
		return false
	}
	isDefence := func(e *enemy) bool {
		return e.kind.IsBuilding() && (e.power > 0 || e.kind.role == shield) && e.pos.Within(s.centre, cells(26))
	}
	target := c.intel.nearest(s.centre, isDefence)
	if target == nil || c.intel.powerWhere(isDefence)*4 < s.strength {
		return false
	}
	outranges := func(u *unit) bool { return u.armed() && u.kind.reach > target.kind.reach+cells(2) }
	guns := filter(s.units, outranges)
	if strengthOf(guns)*3 < target.kind.power+s.strength/4 {
		return false
	}
	if s.target == target.id {
		return c.now-s.orderedAt < legTimeout
	}
	c.focus(s, target.id, target.pos, guns)
	s.waypoint = c.terrain.Clamp(toward(target.pos, s.centre, target.kind.reach+s.radius()))
	c.out.send(order.AttackMove, s.waypoint, filter(s.units, func(u *unit) bool { return !outranges(u) })...)
	return true
}

// snipeCommander turns all guns on an enemy commander that the squad can kill before it dies itself.
func (c *squadControl) snipeCommander(s *squad) bool {
	switch e := first(c.intel.commanders, func(e *enemy) bool { return c.worthSniping(s, e) }); {
	case e == nil:
		return false
	case s.target == e.id && !c.legDone(s) && c.now-s.orderedAt < 2*lag:
	case e.present:
		s.goal, s.waypoint = e.pos, e.pos
		snipers, spared := c.splitForSnipe(s, e)
		c.focus(s, e.id, e.pos, snipers)
		c.out.send(order.Move, toward(e.pos, s.centre, e.kind.Blast.Radius+s.radius()), spared...)
	default:
		c.send(s, order.Move, e.pos)
		s.goal, s.target = e.pos, e.id
	}
	if s.mission == retreat {
		s.mission = attack
	}
	return true
}

// splitForSnipe splits a squad into those who go for a commander, and those who keep out of its blast
// for the next enemy. It spares none unless half of the squad, at most, wins easily and soon.
func (c *squadControl) splitForSnipe(s *squad, e *enemy) (snipers, spared []*unit) {
	const soon = 10 // seconds
	if len(c.front.enemyStarts) < 2 {
		return filter(s.units, (*unit).armed), nil
	}
	armed := s.armedByArrival(e.pos)
	var strength, dps int32
	for i, u := range armed[:len(armed)/2] {
		strength += u.strength()
		dps += u.kind.dps
		if strength >= 2*c.intel.threat.at(e.pos) && dps >= e.health/soon {
			return armed[:i+1], append(filter(s.units, func(u *unit) bool { return !u.armed() }), armed[i+1:]...)
		}
	}
	return armed, nil
}

// worthSniping reports whether a squad should drop all else for an enemy commander.
// A wounded one is followed further, and into the fog.
func (c *squadControl) worthSniping(s *squad, e *enemy) bool {
	wounded := e.health <= e.kind.Health/2
	near := wounded && e.pos.Within(s.centre, s.radius()+cells(30)) ||
		e.present && e.pos.Within(s.centre, s.radius()+cells(10))
	strong := s.mission != retreat && s.strength >= percent(c.intel.threat.at(e.pos)+e.power, 65)
	return near && c.terrain.reachable(e.pos) && (strong || c.winsRace(s, e))
}

// winsRace reports whether a squad that shoots at nothing else destroys e before the guns around e destroy it.
func (c *squadControl) winsRace(s *squad, e *enemy) bool {
	var dps, health, theirDPS int64
	for _, u := range s.units {
		dps += int64(u.kind.dps)
		health += int64(u.Health)
	}
	needed := int64(e.health)
	for o := range each(c.intel.enemies) {
		switch {
		case o.power > 0 && !o.flies && (o.pos.Within(e.pos, cells(20)) || o.pos.Within(s.centre, cells(16))):
			theirDPS += int64(o.kind.dps)
		case o.kind.role == shield && o.pos.Within(e.pos, o.kind.Shield.Radius):
			needed += int64(o.kind.Shield.Strength)
		}
	}
	// The squad dwindles to nothing, which halves its damage, and some of it is always out of range.
	seconds := health/max(theirDPS, 1) - int64(max(distance(s.centre, e.pos)-12, 0)/4)
	return dps*seconds/3 >= needed
}

// breakWalls opens the way for a squad that has been stopped: it shoots
// through an enemy's wall, and blows up a building of its own.
func (c *squadControl) breakWalls() {
	for _, s := range c.squads.all {
		reach := s.radius() + stopTolerance
		stopped := func(u *unit) bool {
			return u.halted() && u.lastOrder.Kind == order.AttackMove && !u.Pos.Within(u.lastOrder.Pos, reach)
		}
		if c.now-*c.searchedWallAt < wallInterval || int(count(s.units, stopped))*2 < max(len(s.units), 1) {
			continue
		}
		*c.searchedWallAt = c.now
		u, routes := first(s.units, stopped), &c.goals.routes
		routes.search(c.terrain, u.Pos, 0)
		switch b := c.firstBlocker(u.Pos, routes.along(u.lastOrder.Pos, wallWindow-sectorSide)); {
		case b.kind == nil && s.id != reserve:
			// The wall has not been seen yet. A short leg along the route leads to it.
			c.send(s, order.AttackMove, routes.along(u.lastOrder.Pos, 2*sectorSide))
		case b.kind == nil:
		case b.owner == c.seat:
			c.out.issue(order.Command{Kind: order.SelfDestruct, Units: []order.UnitID{b.id}, On: true})
		case !c.frame.Friendly(b.owner):
			c.focus(s, b.id, b.pos, filter(s.units, (*unit).armed))
		}
	}
}

// firstBlocker returns the first building on the path that crosses the fewest cells of buildings.
// It returns the zero structure if a path is open, or there is none.
func (c *squadControl) firstBlocker(from, to fixed.Vec) structure {
	const side = 2 * wallWindow
	window := grid.Footprint(from, side)
	index := func(at grid.Cell) int32 { return (at.Y-window.Min.Y)*side + at.X - window.Min.X }
	buildings := []structure{{}}
	builtOn := make([]int32, side*side) // by cell: an index into buildings
	c.eachStructure(func(b structure) {
		if area := grid.Footprint(b.pos, b.kind.Size); b.kind.IsBuilding() && area.Overlaps(window) {
			for at := range cellsIn(area.Intersect(window)) {
				builtOn[index(at)] = int32(len(buildings))
			}
			buildings = append(buildings, b)
		}
	})

	// Each round floods all open ground, and leaves the next to start one cell deeper into the buildings.
	type step struct {
		cell  grid.Cell
		first int32 // of the buildings crossed
	}
	seen := make([]bool, side*side)
	for round := []step{{cell: grid.CellAt(from)}}; len(round) > 0; {
		var deeper []step
		for i := 0; i < len(round); i++ {
			at := round[i]
			if at.cell.Centre().Within(to, goalTolerance) {
				return buildings[at.first]
			}
			for _, next := range neighbours(at.cell) {
				if !contains(window, next) || seen[index(next)] || !c.terrain.At(next).Passable() {
					continue
				}
				seen[index(next)] = true
				if building := builtOn[index(next)]; building == 0 {
					round = append(round, step{next, at.first})
				} else {
					deeper = append(deeper, step{next, cmp.Or(at.first, building)})
				}
			}
		}
		round = deeper
	}
	return structure{}
}
