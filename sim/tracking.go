package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// This file is what a unit remembers of the enemies that it was told to shoot.

// maxTargets limits the targets that are set for a unit.
const maxTargets = 32

// knownUnit returns a unit that a team sees or has on radar, or nil.
func (w *World) knownUnit(id order.UnitID, team teams) *unit {
	if u := w.unit(id); u != nil && u.knownTo(team) {
		return u
	}
	return nil
}

// setTarget gives a unit an enemy to shoot at before all others.
func (w *World) setTarget(u *unit, t task, c *order.Command) {
	if !c.Keeps() {
		u.targets = u.targets[:0]
	}
	isSet := slices.ContainsFunc(u.targets, func(set task) bool { return set.target == t.target })
	if t.target != 0 && !isSet && len(u.targets) < maxTargets && u.def.Hits(w.layerOfTarget(&t)) {
		t.kind = order.SetTarget
		u.targets = slices.Insert(u.targets, c.TargetIndex(len(u.targets)), t)
	}
}

// aimsAtPlace reports whether an attack fires at its place, unless its target is known: the ground, or a building.
func (t *task) aimsAtPlace() bool { return t.radius == 0 && (t.target == 0 || t.typ != rules.NoType) }

func (t *task) hunts() bool {
	return t.target != 0 && (t.kind == order.Attack && t.radius == 0 || t.kind == order.SetTarget)
}

// track notes where a unit's targets are, for as long as its team knows.
func (w *World) track(u *unit) {
	hunts := u.sortie.foe != rules.NoType
	note := func(t *task) {
		if !t.hunts() {
			return
		}
		hunts = true
		if enemy := w.knownUnit(t.target, u.team); enemy != nil {
			t.pos = enemy.pos
			switch {
			case !enemy.def.IsBuilding() && enemy.finished(): // it may have been remembered while it was being built
				t.typ = rules.NoType
			case enemy.seenBy&u.team != 0:
				t.typ = enemy.typ
			}
		}
	}
	note(&u.task)
	for i := range u.queue {
		note(&u.queue[i])
	}
	for i := range u.targets {
		note(&u.targets[i])
	}
	if hunts {
		w.hunters = append(w.hunters, u.id.Slot())
	}
}

// forgetDead ends the orders against those that are dying in their hunters' sight, on their radar, or with their seat.
func (w *World) forgetDead() {
	for _, slot := range w.hunters {
		u := &w.units[slot]
		dead := func(id order.UnitID) bool {
			enemy := w.unit(id)
			return enemy != nil && enemy.health == 0 && (enemy.knownTo(u.team) || w.seats[enemy.owner].defeated)
		}
		over := func(t task) bool { return t.hunts() && dead(t.target) }
		if dead(u.quarry) {
			u.sortie.foe = rules.NoType
		}
		u.targets = slices.DeleteFunc(u.targets, over)
		u.queue = slices.DeleteFunc(u.queue, over)
		if over(u.task) {
			u.next()
		}
	}
}
