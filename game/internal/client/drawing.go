package client

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// The limits of drawing on the map.
const (
	// MaxStrokePoints is the most points of one line.
	MaxStrokePoints = 64
	// MaxDrawings is the most lines of one player. A further one takes the place of the oldest.
	MaxDrawings = 32
	// DrawingLife is in the match's time, so a plan that is drawn in a pause stays.
	DrawingLife = 45 * fixed.Second
)

// Drawing is a line that this peer's player or an ally has drawn on the map.
type Drawing struct {
	Number int // counts from 1
	From   order.Seat
	Until  fixed.Tick
	Points []fixed.Vec // at least two, all on the map
}
