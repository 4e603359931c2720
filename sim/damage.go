package sim

import (
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// fallTicks is for how long a shot-down aircraft flies on before it is a wreck on the ground.
const fallTicks = 4

// source is who did some damage.
type source struct {
	seat order.Seat
	unit actor
	shot uint32    // 0 for a blast
	way  fixed.Vec // that the shot flew
}

func (w *World) hurt(u *unit, damage int32, by source) {
	if damage <= 0 || u.health <= 0 {
		return
	}
	line := Flow{kind: flowHit, by: by.unit, to: u.actor(), number: by.shot, amount: damage}
	if by.shot == 0 {
		line.kind = flowBlast
	}
	w.note(line)
	u.health = max(u.health-damage, 0)
	attacker := &w.seats[by.seat]
	if only(attacker.team) == u.team {
		return
	}
	if u.id == w.seats[u.owner].commander {
		w.alert(commanderAttacked, u)
	} else {
		w.alert(unitAttacked, u)
	}
	if u.retreat == overruled && u.idle() {
		u.retreat = fit
	}
	if by.shot != 0 {
		w.raiseAlarm(u, by, false)
	}
	if u.health > 0 {
		return
	}
	if u.finished() {
		attacker.score.Killed++
	}
	attacker.score.MassKilled += u.massInside()
}

// share returns what a unit takes of a burst: all at the centre, half at the rim, nothing beyond.
func (u *unit) share(burst fixed.Vec3, damage int32, radius fixed.Dist) int32 {
	across := max(burst.Flat().Sub(u.pos).Len()-u.def.Radius, 0)
	up := burst.Z - fixed.Clamp(burst.Z, u.z, u.z+u.def.Height)
	distance := fixed.Vec{X: across, Y: up}.Len()
	if distance > radius {
		return 0
	}
	return falloff(damage, distance, radius)
}

// massInside returns the mass that has gone into a unit.
func (u *unit) massInside() rules.Amount { return u.def.PaidFor(u.def.Work - u.unbuilt).Mass }

// removeDead lets the dead explode, and those that this kills in turn, and then removes them all.
func (w *World) removeDead() {
	w.dying = w.dying[:0]
	for i := range w.units {
		u := &w.units[i]
		if u.fuse > 0 {
			u.fuse--
			if u.fuse == 0 {
				u.health = 0
			}
		}
		if u.exists() && (u.health <= 0 || u.cancelled) {
			u.health = 0
			w.dying = append(w.dying, int32(i))
		}
	}
	for done := 0; done < len(w.dying); { // each blast may add to the list
		w.explode(&w.units[w.dying[done]])
		done++
	}
	if len(w.dying) > 0 {
		w.forgetDead()
	}
	for _, slot := range w.dying {
		w.destroy(&w.units[slot])
	}
}

func (w *World) destroy(u *unit) {
	owner, id := u.owner, u.id
	if u.finished() {
		w.seats[owner].score.Lost++
	}
	if u.cancelled {
		w.report(view.Removed, u)
	} else {
		w.report(view.Died, u)
		pos := u.pos
		if u.def.Flies() {
			pos = pos.Add(u.velocity.Scale(fallTicks, 1))
		}
		pos = w.terrain.Clamp(pos)
		if w.terrain.At(grid.CellAt(pos)) != grid.Water {
			w.leaveWreck(u, pos)
		}
	}
	w.remove(u)
	if !w.options.Annihilation && id == w.seats[owner].commander {
		w.defeat(owner)
	}
}

// Kills lists the units that were shot or blown up in the last step: the type
// that dealt the last blow, and the victim's. It is for statistics, and reads the flow trace.
func (w *World) Kills() iter.Seq2[rules.TypeID, rules.TypeID] {
	return func(yield func(killer, victim rules.TypeID) bool) {
		for i, death := range w.flow {
			if death.kind != flowDied {
				continue
			}
			for _, blow := range slices.Backward(w.flow[:i]) {
				if (blow.kind == flowHit || blow.kind == flowBlast) && blow.to.id == death.by.id {
					if !yield(blow.by.typ, death.by.typ) {
						return
					}
					break
				}
			}
		}
	}
}
