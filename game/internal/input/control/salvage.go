package control

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	// crew is how many builders are too many for one wreck.
	crew = 3
	// Wrecks are one field if they lie in squares that touch. Those are of fieldSquare, or from afar of fieldPoints.
	fieldSquare = 3 * fixed.Cell
	fieldPoints = 7
	// fieldReach is how far from the click a field may go on. Late in a match, wrecks line the whole front.
	fieldReach = 32 * fixed.Cell
)

// Afar reports whether the view is from so far that a wreck is a speck, which nobody could mean by itself.
func (p Pointer) Afar() bool { return p.Point > fixed.Cell/9 }

// salvage makes a click on a wreck mean its whole field, where the player would mean that.
type salvage struct {
	*shared

	last  fieldKey // the pointer may rest on a field for many frames
	found Circle
}

type fieldKey struct {
	revision int
	wreck    order.WreckID
	square   fixed.Dist
}

// fieldAt returns the circle that a click to reclaim would cover, if it is more than one wreck: from afar, and with
// several builders. Near by, a player who queues the click is listing wrecks one by one.
func (s *salvage) fieldAt(p Pointer) (Circle, bool) {
	if p.Wreck == 0 || !p.Afar() && s.input.queues() {
		return Circle{}, false
	}
	if key := (fieldKey{s.known.revision, p.Wreck, max(fieldSquare, fieldPoints*p.Point)}); key != s.last {
		s.last, s.found = key, fieldAround(s.known.frame.Wrecks, key.wreck, key.square)
	}
	return s.found, s.found.Radius > 0 && (p.Afar() || s.hasCrew())
}

func (s *salvage) hasCrew() bool {
	builders := 0
	for _, t := range s.selection.examples() {
		if t.IsBuilder() {
			builders++
		}
	}
	return builders >= crew
}

// widen returns the orders for a click, which for one on a wreck may be about its field.
// A wreck that the player can tell from its field is taken first.
func (s *salvage) widen(click order.Command, p Pointer) []order.Command {
	if click.Kind != order.Reclaim {
		return []order.Command{click}
	}
	field, whole := s.fieldAt(p)
	area := order.Command{Kind: order.Reclaim, Units: click.Units, Pos: field.Centre, Radius: field.Radius}
	switch {
	case !whole:
		return []order.Command{click}
	case p.Afar():
		return []order.Command{area}
	}
	return []order.Command{click, area}
}

// fieldAround returns the circle around the wrecks that hang together with one. That of a lone wreck has no radius.
func fieldAround(wrecks []view.Wreck, id order.WreckID, side fixed.Dist) Circle {
	var start fixed.Vec
	for i := range wrecks {
		if wrecks[i].ID == id {
			start = wrecks[i].Pos
		}
	}
	squareOf := func(p fixed.Vec) [2]fixed.Dist { return [2]fixed.Dist{p.X / side, p.Y / side} }
	squares := map[[2]fixed.Dist][]fixed.Vec{}
	for i := range wrecks {
		if p := wrecks[i].Pos; p.Within(start, fieldReach) {
			squares[squareOf(p)] = append(squares[squareOf(p)], p)
		}
	}
	var field []fixed.Vec
	for open := [][2]fixed.Dist{squareOf(start)}; len(open) > 0; open = open[1:] {
		at := open[0]
		if squares[at] == nil {
			continue
		}
		field = append(field, squares[at]...)
		delete(squares, at)
		for i := range fixed.Dist(9) {
			open = append(open, [2]fixed.Dist{at[0] + i%3 - 1, at[1] + i/3 - 1})
		}
	}
	if len(field) < 2 {
		return Circle{}
	}
	return circleAround(field)
}

func circleAround(places []fixed.Vec) Circle {
	bounds := Area{places[0], places[0]}
	for _, p := range places {
		bounds = Area{between(bounds.Low, p).Low, between(bounds.High, p).High}
	}
	circle := Circle{Kind: order.Reclaim, Centre: bounds.middle()}
	for _, p := range places {
		circle.Radius = max(circle.Radius, p.Sub(circle.Centre).Len()+fixed.Cell)
	}
	return circle
}
