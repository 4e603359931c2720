package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// volleysForCommander is the most volleys of all its guns that a commander may outlast, and still be worth them.
const volleysForCommander = 3

// gunManager aims each strategic gun at what is most worth shelling in its range.
type gunManager struct{ *blackboard }

func (g *gunManager) update() {
	for _, u := range g.own.ready[strategicGun] {
		if e := first(g.intel.commanders, func(e *enemy) bool { return g.canKill(u, e) }); e != nil {
			g.shellCommander(u, e)
		} else if !g.busy(u) {
			if e := g.bestTarget(u); e != nil && e.id != u.order.Target {
				g.out.attack(e.id, e.pos, u)
			}
		}
	}
}

func inRange(gun *unit, e *enemy) bool {
	return !e.flies && e.pos.Within(gun.Pos, gun.kind.reach) && !e.pos.Within(gun.Pos, gun.kind.MainWeapon().MinRange)
}

// canKill reports whether the guns together would soon kill a commander, whose place is known well enough.
func (g *gunManager) canKill(gun *unit, e *enemy) bool {
	volley := int32(len(g.own.ready[strategicGun])) * gun.kind.MainWeapon().Damage
	return inRange(gun, e) && e.health <= volleysForCommander*volley && (e.present || g.intel.unseenFor(e.pos) < minute/2)
}

// shellCommander fires at a commander, or at the ground where it was last seen.
func (g *gunManager) shellCommander(gun *unit, e *enemy) {
	switch {
	case e.present && gun.order.Target != e.id:
		g.out.attack(e.id, e.pos, gun)
	case !e.present && !gun.heading(order.Attack, e.pos, fixed.Cell):
		g.out.attack(0, e.pos, gun)
	}
}

// busy reports whether a gun should stay on its target. Without sight, only a few shells make sure of it.
func (g *gunManager) busy(gun *unit) bool {
	since, firingBlind := g.now-gun.orderedAt, gun.order.Target != 0 && g.intel.unseenFor(gun.order.Pos) > minute
	return since < 4*lag || firingBlind && since < 4*gun.kind.MainWeapon().Reload
}

// bestTarget returns what a gun should shell, or nil. It leaves to the other guns what they are shelling.
func (g *gunManager) bestTarget(gun *unit) *enemy {
	var pick best[*enemy]
	for e := range each(g.intel.enemies) {
		if !inRange(gun, e) || !e.present || e.drives() && e.kind.role != commander {
			continue
		}
		value := int64(e.kind.mass) << 16 / int64(max(e.health, 0)+gun.kind.MainWeapon().Damage+1)
		if g.intel.unseenFor(e.pos) > minute {
			value = 1 + int64(g.random.Below(int32(min(value, 1<<30))+1)) // it may be rubble by now, so the shells go round
		}
		shelling := func(other *unit) bool { return other != gun && other.order.Target == e.id }
		pick.offer(e, 1+value/int64(1+3*count(g.own.ready[strategicGun], shelling)))
	}
	return pick.choice
}
