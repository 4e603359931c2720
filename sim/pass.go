package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
)

// makePass flies a plane's attack on a target: a bombing run, or a dogfight.
func (w *World) makePass(m mount, t target) {
	u, weapon := m.unit, m.weapon
	c := &u.course
	c.goal = w.terrain.Clamp(t.pos.Flat())
	aim, ticks := w.lead(weapon, m.muzzle(), t)
	distance := aim.Flat().Sub(u.pos).Len()

	// Too near, and there is no lining up: it flies on until there is room to turn and come back.
	tooNear, room := fixed.Cell, weapon.Range/2
	if weapon.Kind == rules.Bomb {
		release := u.def.Speed * fixed.Dist(ticks)
		tooNear = u.speed*fixed.Dist(ticks) - u.bombSight()
		room = release + w.turningRoom(u)/2 + fixed.Cell
	}
	switch {
	case distance < tooNear:
		c.phase = extending
	case distance > room || !u.pos.Within(w.terrain.Clamp(u.pos), airMargin-fixed.Cell):
		c.phase = parked
	}
	if c.phase == extending {
		u.bank(u.heading, u.def.Speed)
		return
	}
	speed := u.def.Speed
	if t.layer == rules.Sky && distance < weapon.Range*2/3 {
		// On its tail it keeps pace; in a turning fight it slows to turn tighter.
		along := fixed.Dist(t.velocity.Dot(u.heading.Vec(fixed.Cell)) >> fixed.CellBits)
		speed = fixed.Clamp(along, speed*6/10, speed)
	}
	w.flyAt(u, aim.Flat(), speed)
}

// bombSight is how far from where a bomb would fall by itself it can be put.
func (u *unit) bombSight() fixed.Dist { return u.speed + fixed.Cell/2 }
