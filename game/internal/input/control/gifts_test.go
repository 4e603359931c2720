package control

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestAPingLeavesTheSelectionAlone(t *testing.T) {
	p := newPlayer(t)
	units := p.command("tank")
	for name, ping := range map[string]func(){
		"key":  func() { p.hover(at(20, 9)); p.key("Backquote") },
		"Alt":  func() { p.in.Alt = true; p.left(at(20, 9)); p.in.Alt = false },
		"tile": func() { p.AimPing(); p.dragWith(&p.in.Left, at(20, 9), at(20.1, 9)) },
	} {
		ping()
		if out := p.Take(); !out.Ping || out.PingAt != at(20, 9) || out.Commands != nil || p.AimsPing() {
			t.Errorf("by %s: got %+v", name, out)
		}
		p.wantSelected(units...)
	}
	p.AimPing()
	p.right(at(20, 9))
	if out := p.Take(); out.Ping || out.Commands != nil || p.AimsPing() {
		t.Errorf("a right click did not just drop the ping: %+v", out)
	}
}

func TestUnitsAreGivenWithoutTheCommanderAndWithinTheLimit(t *testing.T) {
	p := newPlayer(t)
	units := p.command("commander", "tank", "tank", "tank")
	p.SetGroup(1)
	p.GiveUnits(ally)
	p.wantRefusal("Your ally is at the unit limit.")
	p.seen.Players[ally].UnitLimit = 2
	p.GiveUnits(ally)
	p.want(order.Command{Kind: order.GiveUnits, Units: units[1:3], To: ally})
	p.wantSelected(units[0], units[3])
	p.seen.Unit(units[1]).Owner = ally
	p.Observe(p.seen)
	if len(p.Group(1)) != 3 {
		t.Errorf("the group is %v", p.Group(1))
	}
	p.key("Home")
	p.GiveUnits(ally)
	p.wantRefusal("Select the units to give. The commander stays yours.")
}

func TestResourcesAreGivenAsFarAsBothStoresAllow(t *testing.T) {
	p := newPlayer(t)
	mass := func(n rules.Amount) rules.Resources { return rules.Resources{Mass: n * rules.Whole} }
	p.GiveResources(ally, mass(100))
	p.wantRefusal("You have none of that in store.")
	p.seen.Players[me].Economy.Stored = mass(80)
	p.GiveResources(ally, mass(100))
	p.wantRefusal("Your ally's store is full.")
	p.seen.Players[ally].Economy = view.Economy{Stored: mass(20), Capacity: mass(50)}
	p.GiveResources(ally, mass(100))
	p.want(order.Command{Kind: order.GiveResources, To: ally, Amount: mass(30)})
}
