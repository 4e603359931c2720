package control

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

const (
	// maxLivePlaces is how many places can be laid out within a drawn frame. The preview of more units
	// has only their shape while the line changes, and all their places once it has rested for restTime.
	maxLivePlaces = 600
	restTime      = 150 * time.Millisecond
	// layoutPause is the least time between two layouts. The line itself follows in every drawn frame.
	layoutPause = 30 * time.Millisecond
)

// preview is the places of the line that is being drawn.
type preview struct {
	places   []Place
	curve    []fixed.Vec // that they are for
	queued   bool
	insert   order.Insertion
	revision int
	at       time.Duration
	whole    bool // it has every unit
}

// markCurve shows the line that is being drawn, and where each unit would stand.
func (ov *overlay) markCurve(m *Marks, kind order.Kind) {
	p, curve := &ov.preview, ov.gesture.curve()
	changed := !slices.Equal(curve, p.curve) || ov.input.queues() != p.queued || ov.input.insertion() != p.insert
	scale := 1
	for len(ov.selection.ids) > maxLivePlaces*scale*scale {
		scale++
	}
	switch age := ov.input.Now - p.at; {
	case p.curve != nil && age < layoutPause:
	case changed, scale == 1 && p.revision != ov.known.revision:
		ov.layOut(kind, curve, scale)
	case !p.whole && age >= restTime:
		ov.layOut(kind, curve, 1)
	}
	m.Curve = Curve{kind, curve, p.places}
}

func (ov *overlay) layOut(kind order.Kind, curve []fixed.Vec, scale int) {
	places := ov.preview.places[:0]
	if command := ov.orders.marchCommand(kind); command.Line {
		places = ov.layout.placesFor(places, &command, scale)
	} else if len(command.Units) > 0 {
		places = append(places, Place{command.Units[0], ov.known.frame.Unit(command.Units[0]).Type, command.Pos})
	}
	in := ov.input
	ov.preview = preview{places, curve, in.queues(), in.insertion(), ov.known.revision, in.Now, scale == 1}
}
