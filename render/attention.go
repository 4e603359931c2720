package render

import "github.com/ackack-rts/ackack/sim/order"

// attention is what the player's pointer has to do with a unit.
type attention uint8

const (
	hovered attention = 1 << iota
	selected
)

// border is how white an icon's border is.
func (a attention) border() float32 {
	switch {
	case a&selected != 0:
		return 1
	case a != 0:
		return .55
	}
	return 0
}

// attentions are those that an overlay gives to units. They go by
// whole ids, since a ghost outlives its building, whose slot goes to another unit.
type attentions struct {
	selected []order.UnitID // by slot
	hovered  order.UnitID
	count    int // of the selected and the hovered
}

func (a *attentions) set(o *Overlay) {
	clear(a.selected)
	for _, id := range o.Selected {
		if lack := int(id.Slot()) + 1 - len(a.selected); lack > 0 {
			a.selected = append(a.selected, make([]order.UnitID, lack)...)
		}
		a.selected[id.Slot()] = id
	}
	if a.hovered, a.count = o.Hover, len(o.Selected); o.Hover != 0 {
		a.count++
	}
}

func (a *attentions) to(id order.UnitID) (given attention) {
	if slot := int(id.Slot()); slot < len(a.selected) && a.selected[slot] == id {
		given = selected
	}
	if id == a.hovered {
		given |= hovered
	}
	return given
}
