package control

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// gifts gives units and resources to allies.
type gifts struct {
	known     *knowledge
	out       *outbox
	selection *selection
	gesture   *gesture
}

// GiveUnits hands the selection to an ally, as far as its unit limit allows.
func (g *gifts) GiveUnits(to order.Seat) {
	ally, units := &g.known.frame.Players[to], g.selection.Giftable()
	switch room := int(ally.UnitLimit - ally.Units); {
	case len(units) == 0:
		g.out.refuse("refusal.nothing_to_give")
	case room <= 0:
		g.out.refuse("refusal.ally_at_limit")
	default:
		units = units[:min(len(units), room)]
		g.out.send(order.Command{Kind: order.GiveUnits, Units: units, To: to})
		g.selection.set(slices.DeleteFunc(g.selection.ids, func(id order.UnitID) bool {
			_, given := slices.BinarySearchFunc(units, id, bySlot)
			return given
		}))
		g.gesture.Disarm()
	}
}

// GiveResources sends an ally as much of an amount as the player has and the ally can store.
func (g *gifts) GiveResources(to order.Seat, amount rules.Resources) {
	own, theirs := g.known.frame.Players[g.known.frame.Seat].Economy, g.known.frame.Players[to].Economy
	within := func(a, limit rules.Resources) rules.Resources {
		return rules.Resources{Mass: max(min(a.Mass, limit.Mass), 0), Energy: max(min(a.Energy, limit.Energy), 0)}
	}
	nothing := func(a rules.Resources) bool { return a.Mass < rules.Whole && a.Energy < rules.Whole }
	offered := within(amount, own.Stored)
	switch taken := within(offered, theirs.Capacity.Sub(theirs.Stored)); {
	case nothing(offered):
		g.out.refuse("refusal.store_empty")
	case nothing(taken):
		g.out.refuse("refusal.ally_store_full")
	default:
		g.out.issue(order.Command{Kind: order.GiveResources, To: to, Amount: taken})
	}
}
