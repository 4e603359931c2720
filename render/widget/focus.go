package widget

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

func (c Control) takesFocus() bool { return c.focusable && !c.Disabled }

// focused returns the index of the control that has the keyboard, or -1.
func (u *UI) focused() int {
	return slices.IndexFunc(u.controls, func(c Control) bool { return c.takesFocus() && c.key() == u.focus })
}

// moveFocus follows Tab in the order of description, and the arrows by position.
func (u *UI) moveFocus() {
	if u.keysUsed {
		return
	}
	from, to := u.focused(), -1
	switch {
	case u.in.hitOrRepeated(ebiten.KeyTab) && u.in.Shift:
		to = u.nextInOrder(max(from, 0), -1)
	case u.in.hitOrRepeated(ebiten.KeyTab):
		to = u.nextInOrder(from, 1)
	case u.in.hitOrRepeated(ebiten.KeyArrowDown):
		to = u.nextToward(from, Point{0, 1})
	case u.in.hitOrRepeated(ebiten.KeyArrowUp):
		to = u.nextToward(from, Point{0, -1})
	case u.in.hitOrRepeated(ebiten.KeyArrowRight):
		to = u.nextToward(from, Point{1, 0})
	case u.in.hitOrRepeated(ebiten.KeyArrowLeft):
		to = u.nextToward(from, Point{-1, 0})
	}
	if to >= 0 {
		u.focus, u.showFocus = u.controls[to].key(), true
	}
}

func (u *UI) nextInOrder(from, step int) int {
	n := len(u.controls)
	for i := 1; i <= n; i++ {
		if at := (from + i*step + n) % n; u.controls[at].takesFocus() {
			return at
		}
	}
	return -1
}

func (u *UI) nextToward(from int, way Point) int {
	if from < 0 {
		return u.nextInOrder(from, 1)
	}
	origin, best, least := u.controls[from].Rect.Middle(), from, math.Inf(1)
	for i, c := range u.controls {
		p := c.Rect.Middle()
		ahead := (p.X-origin.X)*way.X + (p.Y-origin.Y)*way.Y
		aside := math.Abs((p.X-origin.X)*way.Y - (p.Y-origin.Y)*way.X)
		// Rows are wide, so sideways moves must keep to theirs, and upright ones need not.
		cost := ahead + aside*(0.2+4*math.Abs(way.X))
		if c.takesFocus() && ahead > 1 && cost < least {
			best, least = i, cost
		}
	}
	return best
}

// sideways returns -1 or 1 if the player steps a focused control with the arrows, and else 0.
func (u *UI) sideways(s State) int {
	switch {
	case !s.focused || u.keysUsed:
		return 0
	case u.in.hitOrRepeated(ebiten.KeyArrowLeft):
		u.keysUsed, u.showFocus = true, true
		return -1
	case u.in.hitOrRepeated(ebiten.KeyArrowRight):
		u.keysUsed, u.showFocus = true, true
		return 1
	}
	return 0
}

func (u *UI) focusRing(r Rect, s State) {
	if s.focused && u.showFocus {
		u.Outline(r.Inset(-3, -3), corner+2, 1.5, Ink)
	}
}
