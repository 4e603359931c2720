package effects

import (
	"github.com/ackack-rts/ackack/assets/f32"
)

// dice is the random stream of the effects. Nothing else draws from it.
type dice struct{ f32.Random }

func (d *dice) chance(share float32) bool { return d.Between(0, 1) < share }

// step returns a step in any direction, of a length from low to high.
func (d *dice) step(low, high float32) vec { return polar(d.Between(0, turn), d.Between(low, high)) }
