package keymap

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/render/widget"
)

// Firefox opens its own menu on Shift and a right click, so a match has a second Shift: Space, held.
// Ctrl will not do, since with the build keys it closes the tab, and window managers take Alt's clicks.

// secondShiftKey is the usual one. A tap of it goes to the last alert.
const secondShiftKey = ebiten.KeySpace

// longestTap is the time after which the key was held to see the queues, though nothing was clicked.
const longestTap = 500 * time.Millisecond

type secondShift struct {
	down   bool
	since  time.Duration
	long   bool
	served bool // as Shift, for a click or a key
}

// apply makes a hold of the key Shift, and a tap a press at its end.
func (s *secondShift) apply(in *widget.Input) {
	if in.Hit(secondShiftKey) {
		*s = secondShift{down: true, since: in.Now}
		in.Pressed = slices.DeleteFunc(in.Pressed, func(key ebiten.Key) bool { return key == secondShiftKey })
	}
	if !s.down {
		return
	}
	in.Shift = true
	s.served = s.served || len(in.Pressed) > 0 || in.Left != widget.Button{} || in.Right != widget.Button{}
	if slices.Contains(in.Held, secondShiftKey) {
		s.long = in.Now-s.since > longestTap
		return
	}
	if !s.served && !s.long {
		in.Pressed = append(in.Pressed, secondShiftKey)
	}
	s.down = false
}

// SecondShiftName returns the label of the key that the player holds in place of Shift.
func (k *Keyboard) SecondShiftName() string { return k.Label(k.Bindings.KeyFor(secondShiftKey)) }

// HoldsSecondShift reports whether the frame's Shift may be that key.
func (k *Keyboard) HoldsSecondShift() bool { return k.second.down }
