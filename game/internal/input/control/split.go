package control

import (
	"cmp"
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file has the ways that take a part of the selection.

// damageSteps are the shares of health, in per cent, below which [selector.damaged] looks in turn.
var damageSteps = [...]int64{100, 60, 30}

// damaged finds those among several selected units, or else on the screen, where buildings come only if nothing
// that moves is damaged. Of a selection that is all damaged it finds the worse off.
func (s *selector) damaged() []order.UnitID {
	below := func(percent int64) test {
		return func(u *view.Unit, t *rules.Unit) bool {
			return u.Built == view.Full && int64(u.Health)*100 < int64(t.Health)*percent
		}
	}
	if selected := len(s.selection.ids); selected > 1 && !s.input.adds() {
		for _, percent := range damageSteps {
			if found := s.selection.those(below(percent)); len(found) < selected {
				return found
			}
		}
		return s.selection.ids
	}
	var found []order.UnitID
	hurt := below(damageSteps[0])
	for _, buildings := range [...]bool{false, true} {
		for u := range s.unitsOf(func(t *rules.Unit) bool { return t.IsBuilding() == buildings }, OnScreen) {
			if hurt(u, s.known.rules.Type(u.Type)) {
				found = append(found, u.ID)
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return found
}

// theRest finds what was left out when the selection last shrank to a part of itself.
func (s *selector) theRest() []order.UnitID { return s.rest }

// keepRest notes what the next selection leaves out of this one, if it is a part of this one or is the rest itself.
func (s *selector) keepRest(next []order.UnitID) {
	now := s.selection.ids
	switch left := without(now, next); {
	case len(next) > 0 && slices.Equal(next, now):
	case len(next) > 0 && (len(left)+len(next) == len(now) || slices.Equal(next, s.rest)):
		s.rest = left
	default:
		s.rest = nil
	}
}

func sizeOfHalf(whole int) int {
	if whole < 2 {
		return 0
	}
	return (whole + 1) / 2
}

// half finds half of each selected type: those on one side, as the selection is cut across its length.
// It is the side towards the pointer or, without one on the map, towards the middle of the screen.
func (s *selector) half() []order.UnitID {
	ids := s.selection.those(anyUnit)
	if len(ids) < 2 {
		return nil
	}
	type ranked struct {
		*view.Unit
		far float64 // from that side
	}
	byDistance := func(a, b ranked) int { return cmp.Or(cmp.Compare(a.far, b.far), bySlot(a.ID, b.ID)) }
	var byType [rules.MaxTypes + 1][]ranked
	far := s.lengthwise(ids)
	for u := range s.known.frame.UnitsOf(ids) {
		byType[u.Type] = append(byType[u.Type], ranked{u, far(u.Pos)})
	}
	var half, odd []ranked // the latter are the middle ones of their types
	for _, units := range &byType {
		slices.SortFunc(units, byDistance)
		half = append(half, units[:len(units)/2]...)
		if len(units)%2 == 1 {
			odd = append(odd, units[len(units)/2])
		}
	}
	slices.SortFunc(odd, byDistance)
	half = append(half, odd[:sizeOfHalf(len(ids))-len(half)]...)
	for i, u := range half {
		ids[i] = u.ID
	}
	return ids[:len(half)]
}

// lengthwise returns a measure along the units' principal axis, which falls towards what the player looks at.
func (s *selector) lengthwise(ids []order.UnitID) func(fixed.Vec) float64 {
	middle := s.known.middle(ids)
	var xx, xy, yy float64
	for u := range s.known.frame.UnitsOf(ids) {
		d := u.Pos.Sub(middle)
		x, y := float64(d.X), float64(d.Y)
		xx += x * x
		xy += x * y
		yy += y * y
	}
	south, east := math.Sincos(math.Atan2(2*xy, xx-yy) / 2)
	along := func(p fixed.Vec) float64 { return float64(p.X-middle.X)*east + float64(p.Y-middle.Y)*south }
	focus := s.input.Pointer.At
	if s.input.Pointer.Covered {
		focus = s.input.Screen.middle()
	}
	if along(focus) > 0 {
		east, south = -east, -south
	}
	return along
}
