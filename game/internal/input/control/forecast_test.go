package control

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestOrderLinesShowBeforeTheirTurnAndOnlyOnce(t *testing.T) {
	p := newPlayer(t)
	tank := p.command("tank")[0]
	p.setOrders(tank, view.Order{Kind: order.Patrol, Pos: at(40, 40)})
	seen := p.seen
	p.right(at(10, 10))
	p.in.Shift = true
	p.right(at(20, 10))
	want := []Line{{order.Move, p.on(tank), at(10, 10), tank}, {order.Move, at(10, 10), at(20, 10), 0}}
	check := func(when string) {
		t.Helper()
		if got := p.marks().Lines; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", when, got, want)
		}
	}
	check("at the click")
	if got := seen.OrdersOf(seen.Unit(tank)); len(seen.Orders) != 1 || got[0].Kind != order.Patrol {
		t.Errorf("the frame itself was changed to %v", seen.Orders)
	}
	p.Observe(seen)
	check("a tick later")
	seen.Orders[0] = view.Order{Kind: order.Move, Pos: at(10, 10)}
	p.Observe(seen)
	p.Settle(1)
	check("after the first has run")
	p.Settle(1)
	want = want[:1]
	check("after the second was ignored")
}

func TestALineIsForeseenWithoutCrossings(t *testing.T) {
	p := newPlayer(t)
	p.command("tank", "tank", "tank")
	p.dragWith(&p.in.Right, at(30, 20), at(10, 20))
	for i, line := range p.marks().Lines {
		if want := at(10+10*float64(i), 20); line.To != want {
			t.Errorf("tank %d is sent to %v, want %v", i, line.To, want)
		}
	}
}

func TestQueuesAndSwitchesAnswerAtOnce(t *testing.T) {
	p := newPlayer(t)
	factory, tank := p.command("land_factory")[0], p.kind("tank")
	p.setQueue(factory, view.Batch{Type: tank, Count: 2})
	for _, c := range []struct {
		shift, alt bool
		want       int32
	}{{false, false, 3}, {true, false, 8}, {false, true, 7}, {true, true, 2}, {true, true, 0}, {false, false, 1}} {
		p.in.Shift, p.in.Alt = c.shift, c.alt
		p.pick("tank")
		if p.Queued(tank) != c.want {
			t.Fatalf("%+v: the count is %d", c, p.Queued(tank))
		}
	}
	p.key("L", "Backspace")
	if !p.On(order.Repeat) || p.Queued(tank) != 0 {
		t.Errorf("repeat is %v, with %d queued", p.On(order.Repeat), p.Queued(tank))
	}
	p.key("L")
	if p.On(order.Repeat) {
		t.Error("a second press within the turn did not switch it off")
	}
}

func TestWhatTakesACancelledUnitsPlaceStartsFromNothing(t *testing.T) {
	p := newPlayer(t)
	factory, tank := p.command("land_factory")[0], p.kind("tank")
	p.setQueue(factory, view.Batch{Type: tank, Count: 2, Done: p.rules.Type(tank).Work * 45 / 100})
	for _, want := range []view.Share{450, 0} {
		p.Produce(tank, false)
		if p.Frame().Unit(factory).Progress != want {
			t.Errorf("the progress is %d, not %d", p.Frame().Unit(factory).Progress, want)
		}
	}
}
