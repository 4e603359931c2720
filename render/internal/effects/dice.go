package effects

import (
	"github.com/ackack-rts/ackack/assets/f32"
)

// dice is the random stream of the effects. Nothing else draws from it.
type dice uint64

// roll returns a number from low to high.
func (d *dice) roll(low, high float32) float32 {
	*d = *d*6364136223846793005 + 1442695040888963407
	return f32.Mix(low, high, float32(*d>>40)/(1<<24))
}

func (d *dice) chance(share float32) bool { return d.roll(0, 1) < share }

// step returns a step in any direction, of a length from low to high.
func (d *dice) step(low, high float32) vec { return polar(d.roll(0, turn), d.roll(low, high)) }
