package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// commanderManager has the commander chase off what it and its guards beat, and run from the rest.
type commanderManager struct{ *blackboard }

func (c *commanderManager) update() {
	for _, u := range c.own.ready[commander] {
		if u.pending {
			continue
		}
		if c.inDanger(u) {
			if refuge := c.refuge(u); !u.Pos.Within(refuge, cells(3)) && !u.heading(order.Move, refuge, cells(6)) {
				c.out.send(order.Move, refuge, u)
			}
		} else if target := c.target(u); target != nil {
			if !u.heading(order.AttackMove, target.pos, cells(8)) {
				c.out.send(order.AttackMove, target.pos, u)
			}
		} else if c.terrain.travel(u.Pos) > c.leash()+16 && u.order.Kind != order.Move && u.order.Kind != order.Build {
			c.out.send(order.Move, c.home, u)
		}
	}
}

// leash returns how many cells from home the commander may work. It shortens as armies grow.
func (c *commanderManager) leash() int32 {
	if c.now < 6*minute {
		return baseRadius + 10
	}
	return baseRadius - 4
}

// inDanger reports whether the commander should leave where it is. It is slow, so it looks far.
func (c *commanderManager) inDanger(u *unit) bool {
	// Two commanders that die of each other's blast leave no winner.
	inBlast := slices.ContainsFunc(c.intel.commanders, func(e *enemy) bool {
		return e.present && u.Health < 2*e.kind.Blast.Damage && e.pos.Within(u.Pos, e.kind.Blast.Radius+cells(4))
	})
	danger := c.intel.powerWhere(func(e *enemy) bool {
		approaching := e.present && e.drives() && e.pos.Within(u.Pos, cells(26))
		return approaching || !e.flies && e.pos.Within(u.Pos, e.kind.reach+turretMargin)
	})
	return inBlast || danger > percent(u.kind.power, u.healthPercent())+c.intel.support.at(u.Pos)/2+c.escortStrength(u)
}

// escortStrength returns what the units around the commander add to the fights that it takes on. A hurt one counts
// on none, and no army counts for more than the commander itself, since large ones kill it before it gets away.
func (c *commanderManager) escortStrength(u *unit) (sum int32) {
	if u.healthPercent() < 50 {
		return 0
	}
	for _, units := range c.own.landArmy() {
		for _, friend := range units {
			if friend.Pos.Within(u.Pos, cells(20)) {
				sum += friend.strength()
			}
		}
	}
	return min(sum*3/2, u.kind.power)
}

// refuge returns the safest place in and around the base that does not lie beyond the nearest enemy:
// under a shield, behind the army, or at least with room to run on.
func (c *commanderManager) refuge(u *unit) fixed.Vec {
	nearest := best[fixed.Vec]{choice: c.front.enemyBase}
	for e := range each(c.intel.enemies) {
		if !e.flies {
			nearest.offer(e.pos, falloff(min(e.power, 200), distance(e.pos, u.Pos), 4))
		}
	}
	pursuer := nearest.choice
	pick := best[fixed.Vec]{choice: c.home}
	consider := func(p fixed.Vec, cover int32) {
		score := cover + c.intel.support.at(p)/2 - c.intel.threat.at(p) + 300*c.escapeRoutes(p, pursuer)
		score += 80*min(distance(p, pursuer), 30) - 10*distance(p, u.Pos) - 10*c.terrain.travel(p)
		if p.Sub(u.Pos).Dot(pursuer.Sub(u.Pos)) > 0 {
			score -= c.intel.threat.at(pursuer)
		}
		pick.offer(p, 1<<40+int64(score))
	}
	for _, s := range c.own.ready[shield] {
		if s.Shield > 0 {
			consider(awayFrom(s.Pos, pursuer, s.kind.Radius+cells(2)), s.Shield/8)
		}
	}
	for _, s := range c.squads.all {
		if (s.mission == defend || s.id == reserve) && len(s.units) > 0 && c.terrain.travel(s.centre) <= buildRadius {
			consider(c.terrain.Clamp(awayFrom(s.centre, pursuer, s.radius())), s.strength/2)
		}
	}
	for i, cost := range c.terrain.fromHome.cost {
		if cost <= buildRadius {
			consider(c.terrain.regions[i].centre, 0)
		}
	}
	return pick.choice
}

// escapeRoutes counts the ways to run on from p, of five between a pursuer's left and right. A corner has none.
func (c *commanderManager) escapeRoutes(p, pursuer fixed.Vec) (ways int32) {
	const length = 24
	left := p.Sub(pursuer).Angle() - fixed.Quarter
	for i := range fixed.Angle(5) {
		step := (left + i*(fixed.Quarter/2)).Vec(cells(length))
		if fixed.Abs(c.terrain.travel(p.Add(step))-c.terrain.travel(p)) <= 2*length {
			ways++
		}
	}
	return ways
}

// target returns an intruder that the commander can drive off with the units around it, or nil.
func (c *commanderManager) target(u *unit) *enemy {
	limit := percent(u.kind.power, u.healthPercent()*2/3) + c.escortStrength(u)*3/2
	return c.intel.nearest(u.Pos, func(e *enemy) bool {
		return e.present && e.drives() && e.power > 0 &&
			e.pos.Within(u.Pos, cells(16)) && !e.pos.Within(u.Pos, u.kind.reach) && c.terrain.travel(e.pos) <= c.leash() &&
			c.intel.threat.at(e.pos) < limit && c.intel.threat.at(e.pos) > u.kind.power/6
	})
}
