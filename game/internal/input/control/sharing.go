package control

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file has what differs for the units of an ally who shares control. [view.Frame.MayCommand] tells who does.

// Share lets an ally command the player's units, or ends that.
func (g *gifts) Share(with order.Seat, on bool) {
	g.out.issue(order.Command{Kind: order.Share, To: with, On: on})
}

func (fc *forecast) foreseeSharing(command *order.Command) {
	if command.Kind == order.Share {
		f := &fc.foreseen
		f.Players = slices.Clone(f.Players)
		f.Players[f.Seat].Helpers.Set(command.To, command.On)
	}
}

// finds reports whether the keys that find units look at an owner's. They leave an ally's alone, so that
// none is taken from its work by habit, until the player is out and has no others.
func (k *knowledge) finds(owner order.Seat) bool {
	f := k.frame
	return f.MayCommand(owner) && (owner == f.Seat || f.Players[f.Seat].Defeated)
}

// commandable returns all units that the player may command and that pass a test, selected or not.
func (k *knowledge) commandable(passes test) []order.UnitID {
	var ids []order.UnitID
	for i := range k.frame.Units {
		if u := &k.frame.Units[i]; k.frame.MayCommand(u.Owner) && passes(u, k.rules.Type(u.Type)) {
			ids = append(ids, u.ID)
		}
	}
	return ids
}

// heeds returns the test for the commanded units that take a kind of command from the player.
func (k *knowledge) heeds(kind order.Kind) test {
	return func(u *view.Unit, t *rules.Unit) bool { return k.takes(u, t, kind) }
}

func (k *knowledge) takes(u *view.Unit, t *rules.Unit, kind order.Kind) bool {
	spec := kind.Spec()
	return among(spec.Heeds)(u, t) && (!spec.OwnerOnly || u.Owner == k.frame.Seat)
}

// stillSelected drops the dead from a selection, and from one of several those that the player may no longer command.
func (k *knowledge) stillSelected(ids []order.UnitID) []order.UnitID {
	if len(ids) > 1 && !k.Watches() {
		return k.own(ids)
	}
	return k.living(ids)
}

// firstRank returns the units that pass a test and are of the first rank that has any.
// Those of allies count only if none of the player's own passes.
func (k *knowledge) firstRank(ranks []test, passes test) []order.UnitID {
	for _, pool := range []func(test) []order.UnitID{k.owned, k.pickable} {
		for _, rank := range ranks {
			if ids := pool(func(u *view.Unit, t *rules.Unit) bool { return passes(u, t) && rank(u, t) }); len(ids) > 0 {
				return ids
			}
		}
	}
	return nil
}
