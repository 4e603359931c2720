package control

import (
	"time"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// Button is a mouse button during one frame. A quick click is Pressed and Released at once.
type Button struct{ Down, Pressed, Released bool }

// Area is a rectangle on the map.
type Area struct{ Low, High fixed.Vec }

func between(a, b fixed.Vec) Area {
	return Area{fixed.Vec{X: min(a.X, b.X), Y: min(a.Y, b.Y)}, fixed.Vec{X: max(a.X, b.X), Y: max(a.Y, b.Y)}}
}

func (a Area) touches(p fixed.Vec, radius fixed.Dist) bool {
	return p.X+radius >= a.Low.X && p.X-radius <= a.High.X && p.Y+radius >= a.Low.Y && p.Y-radius <= a.High.Y
}

// Pointer is what the pointer is on.
type Pointer struct {
	At    fixed.Vec
	Unit  order.UnitID // a unit, blip or ghost
	Wreck order.WreckID
	// Point is the length on the map of one point of the screen. It makes gestures feel alike at any zoom.
	Point fixed.Dist
	// Covered says that the HUD is in the way: a drag goes on, but none starts.
	Covered bool
}

// Input is one frame of the player's doings.
type Input struct {
	Now                 time.Duration // since any fixed moment
	Pointer             Pointer
	Screen              Area // what the window shows
	Left, Right         Button
	Shift, Control, Alt bool
	Keys                []Key // that went down
}

// Latches stand in for Shift. They are two, so that a queue left on never mixes selections.
type Latches struct {
	// Queue puts orders after those given, and makes a factory's one five. Another selection ends it.
	Queue bool
	// Add makes the selection grow. An order ends it.
	Add bool
}

// doubleTime is the longest pause within a double click, or a double press of a key.
const doubleTime = 400 * time.Millisecond

// repetition remembers the last thing done that means more when it is done twice.
type repetition struct {
	key  Key
	unit order.UnitID
	at   time.Duration
}

// inputState is the newest input, and what lasts of earlier ones.
type inputState struct {
	Input
	latches Latches
	repeat  repetition
}

func (in *inputState) queues() bool { return in.Shift || in.latches.Queue }

func (in *inputState) adds() bool { return in.Shift || in.latches.Add }

func (in *inputState) repeated(key Key, unit order.UnitID, within time.Duration) bool {
	last := in.repeat
	in.repeat = repetition{key, unit, in.Now}
	return last.key == key && last.unit == unit && in.Now-last.at <= within
}
