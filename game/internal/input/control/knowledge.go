package control

import (
	"cmp"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// target is a unit, blip or ghost that an order can name.
type target struct {
	id     order.UnitID
	pos    fixed.Vec
	layer  rules.Layers
	enemy  bool
	friend *view.Unit
}

// test picks units.
type test func(*view.Unit, *rules.Unit) bool

func anyUnit(*view.Unit, *rules.Unit) bool { return true }

func isMobile(_ *view.Unit, t *rules.Unit) bool { return !t.IsBuilding() }

func isBuilder(_ *view.Unit, t *rules.Unit) bool { return t.IsBuilder() }

func isFighter(u *view.Unit, t *rules.Unit) bool { return isMobile(u, t) && !t.IsBuilder() }

// among returns the test for the units to which a command applies.
func among(audience order.Audience) test {
	return func(u *view.Unit, t *rules.Unit) bool {
		return audience.Includes(order.Subject{Type: t, Finished: u.Built == view.Full, Busy: u.HasPlans()})
	}
}

func hits(layer rules.Layers) test {
	return func(_ *view.Unit, t *rules.Unit) bool { return t.Hits(layer) }
}

func bySlot(a, b order.UnitID) int { return cmp.Compare(a.Slot(), b.Slot()) }

// knowledge is the match as the player knows it.
type knowledge struct {
	rules    *rules.Rules
	field    *grid.Map
	frame    *view.Frame // the newest one, or while commands are pending, their forecast
	revision int         // rises whenever the frame or the selection changes
}

// Frame returns the newest frame, amended by the commands that have yet to run.
// It is good until the next input or frame.
func (k *knowledge) Frame() *view.Frame { return k.frame }

// Revision is above 0, and changes whenever the frame or the selection has.
func (k *knowledge) Revision() int { return k.revision }

// Hostile reports whether a unit, blip or ghost is an enemy's.
func (k *knowledge) Hostile(id order.UnitID) bool { return k.target(id).enemy }

func (k *knowledge) target(id order.UnitID) target {
	if id == 0 {
		return target{}
	}
	if u := k.frame.Unit(id); u != nil {
		if k.frame.Friendly(u.Owner) {
			return target{id: id, pos: u.Pos, friend: u}
		}
		return target{id: id, pos: u.Pos, layer: k.rules.Type(u.Type).Layer, enemy: true}
	}
	for _, blip := range k.frame.Blips {
		if blip.ID == id {
			return target{id: id, pos: blip.Pos, layer: blip.Layer, enemy: true}
		}
	}
	for _, ghost := range k.frame.Ghosts {
		if ghost.ID == id {
			return target{id: id, pos: ghost.Pos, layer: k.rules.Type(ghost.Type).Layer, enemy: true}
		}
	}
	return target{}
}

func (k *knowledge) needsRepair(u *view.Unit) bool {
	return u != nil && (u.Built < view.Full || u.Health < k.rules.Type(u.Type).Health)
}

// owned returns all the player's units that pass a test, selected or not. See [knowledge.finds].
func (k *knowledge) owned(passes test) []order.UnitID {
	return k.commandable(func(u *view.Unit, t *rules.Unit) bool { return k.finds(u.Owner) && passes(u, t) })
}

// living drops the dead from ids that rise by slot.
func (k *knowledge) living(ids []order.UnitID) []order.UnitID {
	kept := ids[:0]
	for u := range k.frame.UnitsOf(ids) {
		kept = append(kept, u.ID)
	}
	return kept
}

// own also drops those that the player may no longer command.
func (k *knowledge) own(ids []order.UnitID) []order.UnitID {
	kept := ids[:0]
	for u := range k.frame.UnitsOf(ids) {
		if k.frame.MayCommand(u.Owner) {
			kept = append(kept, u.ID)
		}
	}
	return kept
}

func (k *knowledge) isCommander(u *view.Unit, _ *rules.Unit) bool { return u.Type == k.rules.Commander }
