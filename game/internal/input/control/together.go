package control

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// AimPing makes the next click a ping.
func (c *Controller) AimPing() { c.aim, c.drag = aim{ping: true}, drag{} }

// AimsPing reports whether a ping waits for its click.
func (c *Controller) AimsPing() bool { return c.aim.ping }

// Pinging reports whether this frame's keys, or a click in it, would ping.
func (c *Controller) Pinging() bool { return c.pingKey || c.clickPings() }

func (c *Controller) clickPings() bool {
	return c.aim.ping || c.in.Alt && c.aim.kind == order.None && !c.drag.active
}

// ping reports whether it has used the frame's click.
func (c *Controller) ping() bool {
	clicked := c.in.Left.Pressed && c.clickPings()
	if c.in.Pointer.Covered || !clicked && !c.pingKey {
		return false
	}
	c.out.Ping, c.out.PingAt, c.aim.ping = true, c.field.Clamp(c.in.Pointer.At), false
	return clicked
}

// Giftable returns the selected units that an ally could be given.
func (c *Controller) Giftable() []order.UnitID {
	return c.those(func(u *view.Unit, _ *rules.Unit) bool { return u.Type != c.rules.Commander && u.Countdown == 0 })
}

// GiveUnits hands the selection to an ally, as far as its unit limit allows.
func (c *Controller) GiveUnits(to order.Seat) {
	ally, units := &c.frame.Players[to], c.Giftable()
	switch room := int(ally.UnitLimit - ally.Units); {
	case len(units) == 0:
		c.refuse("refusal.nothing_to_give")
	case room <= 0:
		c.refuse("refusal.ally_at_limit")
	default:
		units = units[:min(len(units), room)]
		c.send(order.Command{Kind: order.GiveUnits, Units: units, To: to})
		c.selected = slices.DeleteFunc(c.selected, func(id order.UnitID) bool {
			_, given := slices.BinarySearchFunc(units, id, bySlot)
			return given
		})
		c.hand.fresh = false
		c.Disarm()
	}
}

// GiveResources sends an ally as much of an amount as the player has and the ally can store.
func (c *Controller) GiveResources(to order.Seat, amount rules.Resources) {
	own, theirs := c.frame.Players[c.frame.Seat].Economy, c.frame.Players[to].Economy
	within := func(a, limit rules.Resources) rules.Resources {
		return rules.Resources{Mass: max(min(a.Mass, limit.Mass), 0), Energy: max(min(a.Energy, limit.Energy), 0)}
	}
	nothing := func(a rules.Resources) bool { return a.Mass < rules.Whole && a.Energy < rules.Whole }
	if amount = within(amount, own.Stored); nothing(amount) {
		c.refuse("refusal.store_empty")
	} else if amount = within(amount, theirs.Capacity.Sub(theirs.Stored)); nothing(amount) {
		c.refuse("refusal.ally_store_full")
	} else {
		c.issue(order.Command{Kind: order.GiveResources, To: to, Amount: amount})
	}
}
