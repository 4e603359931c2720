package control

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestOneKeySelectsAllThatIsIdleOrAllFactories(t *testing.T) {
	p := newPlayer(t)
	units := p.command("commander", "engineer", "engineer", "engineer", "land_factory", "air_factory")
	p.add(ally, "engineer", 5, 9)
	p.add(ally, "land_factory", 15, 9)
	p.setOrders(units[2], view.Order{Kind: order.Move})
	p.setQueue(units[4], view.Batch{Type: p.kind("tank"), Count: 1})
	p.key("Control+Period")
	p.wantSelected(units[1], units[3])
	p.key("Control+Slash")
	p.wantSelected(units[5])
	p.key("Control+F")
	p.wantSelected(units[4], units[5])
}
