package keymap

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/render/widget"
)

// Firefox opens its own menu on Shift and a right click, so a match has a second Shift: the last alert's key, held.
// Ctrl will not do, since with the build keys it closes the tab, and window managers take Alt's clicks.

// longestTap is the time after which the key was held to see the queues, though nothing was clicked.
const longestTap = 500 * time.Millisecond

type secondShift struct {
	key    ebiten.Key
	down   bool
	since  time.Duration
	long   bool
	served bool // as Shift, for a click or a key
}

// apply makes a hold of the key Shift, and a tap a press at its end.
func (s *secondShift) apply(in *widget.Input, isItsKey func(ebiten.Key) bool) {
	if i := slices.IndexFunc(in.Pressed, isItsKey); i >= 0 {
		*s = secondShift{key: in.Pressed[i], down: true, since: in.Now}
		in.Pressed = slices.Delete(in.Pressed, i, i+1)
	}
	if !s.down {
		return
	}
	s.served = s.served || len(in.Pressed) > 0 || in.Left != widget.Button{} || in.Right != widget.Button{}
	s.down = slices.Contains(in.Held, s.key)
	if s.down {
		s.long = in.Now-s.since > longestTap
	}
	if s.down || s.served || s.long {
		in.Shift = true
	} else {
		in.Pressed = append(in.Pressed, s.key)
	}
}

// SecondShiftName returns the label of the key that the player holds in place of Shift.
func (k *Keyboard) SecondShiftName() string { return k.Name(actions.LastAlert) }

// HoldsSecondShift reports whether the frame's Shift may be that key.
func (k *Keyboard) HoldsSecondShift() bool { return k.second.down }
