package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// maxRetreatAt is the highest share of its health, in per cent, at which a unit can be told to retreat.
const maxRetreatAt = 95

// instruct changes a unit's doctrine.
func (w *World) instruct(u *unit, c *order.Command) {
	switch d := &u.doctrine; {
	case c.Kind == order.SetStance && c.Stance < order.Stances:
		d.Stance = c.Stance
	case c.Kind == order.Prefer && c.Class < order.Classes:
		d.Prefers = c.Class
	case c.Kind == order.Retreat && c.Count <= 0:
		d.RetreatAt, d.Refuge = 0, fixed.Vec{}
	case c.Kind == order.Retreat:
		d.RetreatAt, d.Refuge = uint8(min(c.Count, maxRetreatAt)), w.terrain.Clamp(c.Pos)
	}
}
