package control

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// maxPins limits each of the lists of [pins].
const maxPins = 128

// Pin marks what the selection is to attack, a target that is set for it, or where it retreats to.
type Pin struct {
	Kind   order.Kind
	Pos    fixed.Vec
	Target order.UnitID
	Later  bool // another target comes first
}

// Door is the side on which a factory has its door, or will have it.
type Door struct {
	Type rules.TypeID
	Pos  fixed.Vec
	Side grid.Side
}

// pins are the marks that the selected units share, so that even an army shows them. They hold for a revision.
type pins struct {
	revision int
	list     []Pin
	legs     []Line // from one target to the next
	circles  []Circle
	doors    []Door
	index    map[Pin]int // into list, by kind and target, or without a target by place
}

func (p *pins) gather(s *selection) {
	if p.revision == s.known.revision {
		return
	}
	if p.index == nil {
		p.index = map[Pin]int{}
	}
	clear(p.index)
	*p = pins{s.known.revision, p.list[:0], p.legs[:0], p.circles[:0], p.doors[:0], p.index}
	f := s.known.frame
	for u, t := range s.commanded() {
		p.addTargets(f.OrdersOf(u))
		p.addTargets(f.TargetsOf(u))
		if u.Doctrine.RetreatAt > 0 {
			p.add(Pin{Kind: order.Retreat, Pos: u.Doctrine.Refuge})
		}
		if t.IsFactory() && len(p.doors) < maxPins {
			p.doors = append(p.doors, Door{u.Type, u.Pos, grid.DoorOf(u.Heading)})
		}
	}
}

func (p *pins) addTargets(orders []view.Order) {
	var before *view.Order
	for i := range orders {
		o := &orders[i]
		switch {
		case !o.Kind.Spec().Targets.Has(order.Enemy):
			continue
		case o.Radius > 0:
			if circle := (Circle{o.Kind, o.Pos, o.Radius}); len(p.circles) < maxPins && !slices.Contains(p.circles, circle) {
				p.circles = append(p.circles, circle)
			}
		case p.add(Pin{Kind: o.Kind, Pos: o.Pos, Target: o.Target, Later: before != nil}) && before != nil:
			p.legs = append(p.legs, Line{Kind: o.Kind, From: before.Pos, To: o.Pos})
		}
		before = o
	}
}

// add reports whether the pin is a new one.
func (p *pins) add(pin Pin) bool {
	key := Pin{Kind: pin.Kind, Target: pin.Target}
	if pin.Target == 0 {
		key.Pos = pin.Pos
	}
	if i, known := p.index[key]; known {
		p.list[i].Later = p.list[i].Later && pin.Later
		return false
	}
	if len(p.list) == maxPins {
		return false
	}
	p.index[key] = len(p.list)
	p.list = append(p.list, pin)
	return true
}
