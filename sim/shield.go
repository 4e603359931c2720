package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

// shield is the state of a generator's bubble.
type shield struct {
	strength int32
	outage   fixed.Tick // until it comes back, after it broke
}

func (w *World) unpowered(u *unit) bool { return u.kind.Upkeep > 0 && w.seats[u.owner].unpowered }

func (w *World) shieldUp(u *unit) bool {
	return u.shield.strength > 0 && u.shield.outage == 0 && !w.unpowered(u)
}

func (u *unit) encloses(p fixed.Vec3) bool {
	return p.Sub(u.pos.At(u.z)).LenSquared() < u.kind.Shield.Radius.Squared()
}

func (w *World) chargeShields() {
	for _, slot := range w.shields {
		if u := &w.units[slot]; !w.unpowered(u) {
			u.shield.strength = min(u.shield.strength+u.kind.Shield.Regain, u.kind.Shield.Strength)
			u.shield.outage = max(u.shield.outage-1, 0)
		}
	}
}

// absorb takes a shot on a shield. The one that breaks it is still stopped whole.
func (w *World) absorb(u *unit, damage int32, by blame) {
	w.note(Flow{kind: flowAbsorbed, by: by.unit, to: u.party(), number: by.shot, amount: damage})
	w.alert(unitAttacked, u)
	if u.shield.strength -= damage; u.shield.strength <= 0 {
		u.shield = shield{outage: u.kind.Shield.Restart}
		w.report(view.ShieldBroke, u)
	}
}

// sheltered reports whether a friendly shield stands between a unit and a burst.
func (w *World) sheltered(u *unit, burst fixed.Vec3) bool {
	for _, slot := range w.shields {
		if s := &w.units[slot]; s.team == u.team && w.shieldUp(s) && s.encloses(u.middle()) && !s.encloses(burst) {
			return true
		}
	}
	return false
}
