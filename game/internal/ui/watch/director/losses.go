package director

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// gunfire is the share of its shooter's mass that a shot counts for. It brings the guns into the picture, shows a
// fight on shields, and is all that the first frame after a seek can tell.
const gunfire = 0.03

// sighting is a unit as the last look found it.
type sighting struct {
	id     order.UnitID
	kind   rules.TypeID
	owner  order.Seat
	health int32
	pos    fixed.Vec
}

// countLosses compares a frame's units with those of the last look. Events would not do: at high
// speeds most ticks get no frame.
func (d *Director) countLosses(f *view.Frame) {
	old := d.seen
	lose := func(s sighting, health int32) {
		t := d.rules.Type(s.kind)
		if !f.Players[s.owner].Defeated { // or the camera would dwell on its collapse, while the others fight
			d.losses.add(s.pos, massOf(t)*float64(health)/float64(t.Health))
		}
	}
	vanish := func(s sighting) {
		if f.Friendly(s.owner) { // an enemy may only have gone into the fog
			lose(s, s.health)
		}
	}
	for i := range f.Units {
		u := &f.Units[i]
		for len(old) > 0 && old[0].id != u.ID && old[0].id.Slot() <= u.ID.Slot() {
			vanish(old[0])
			old = old[1:]
		}
		if len(old) > 0 && old[0].id == u.ID {
			lose(old[0], old[0].health-u.Health)
			old = old[1:]
		}
	}
	for _, s := range old {
		vanish(s)
	}

	d.seen = d.seen[:0]
	for i := range f.Units {
		u := &f.Units[i]
		d.seen = append(d.seen, sighting{u.ID, u.Type, u.Owner, u.Health, u.Pos})
	}
	for _, shot := range f.Shots {
		d.losses.add(shot.Pos.Flat(), gunfire*massOf(d.rules.Type(shot.Shooter)))
	}
	for _, e := range f.Events {
		if e.Kind == view.Fired {
			d.losses.add(e.Pos.Flat(), gunfire*massOf(d.rules.Type(e.Type)))
		}
	}
}
