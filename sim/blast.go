package sim

import "github.com/ackack-rts/ackack/sim/rules"

// explode sets off a dying unit's blast. What a defeated seat leaves behind goes quietly.
func (w *World) explode(u *unit) {
	blast := u.def.Blast
	if blast.Damage == 0 || blast.Radius == 0 || !w.active(u) {
		return
	}
	for _, b := range w.near(u.pos, blast.Radius, allTeams, rules.AllLayers) {
		if victim := &w.units[b.slot]; victim.health > 0 {
			w.hurt(victim, victim.share(u.middle(), blast.Damage, blast.Radius), source{seat: u.owner, unit: u.actor()})
			if victim.health == 0 {
				w.dying = append(w.dying, b.slot)
			}
		}
	}
}
