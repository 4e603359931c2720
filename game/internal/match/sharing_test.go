package match

import (
	"testing"
	"time"

	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// mayCommand reports whether Bo may command Ann's units, as Bo's game has it.
func (tb *table) mayCommand() bool {
	var f view.Frame
	tb.cores[1].Frame(1, &f)
	return f.MayCommand(0)
}

// annHeadsForTheMiddle reports whether Ann's commander is on its way to the middle.
func (tb *table) annHeadsForTheMiddle() bool {
	var f view.Frame
	tb.cores[1].Frame(1, &f)
	orders := f.OrdersOf(f.Unit(order.CommanderOf(0)))
	return len(orders) == 1 && orders[0].Kind == order.Move && orders[0].Pos == toMiddle().Pos
}

func TestSharedControlEndsAlikeOnEveryPeerOverABadLine(t *testing.T) {
	tb := talkers(t)
	tb.SetAll(netsim.Conditions{Loss: 15, Repeat: 10, Delay: 120 * ms, Jitter: 80 * ms})
	ann, bo, unit := tb.cores[0], tb.cores[1], order.CommanderOf(0)
	tb.must(ann.Submit(tb.Now(), order.Command{Kind: order.Share, To: 1, On: true}))
	tb.until("Bo may command", tb.mayCommand)
	tb.must(bo.Submit(tb.Now(), toMiddle(unit)))
	tb.until("Bo's order runs", tb.annHeadsForTheMiddle)

	tb.must(ann.Submit(tb.Now(), order.Command{Kind: order.Share, To: 1}))
	tb.must(ann.Submit(tb.Now(), order.Command{Kind: order.Stop, Units: []order.UnitID{unit}}))
	for tb.mayCommand() { // the last of these are still on their way when it ends
		tb.must(bo.Submit(tb.Now(), toMiddle(unit)))
		tb.Run(50 * ms)
	}
	tb.requireInStep(0, 1, 2)
	if tb.annHeadsForTheMiddle() || bo.Result().Desyncs != 0 {
		t.Errorf("a late order ran, or the peers differ: %+v", bo.Result())
	}
}

func TestADefeatedHelperCommandsForADroppedAllyWithoutSeeingMore(t *testing.T) {
	tb := talkers(t)
	bo := tb.cores[1]
	tb.must(tb.cores[0].Submit(tb.Now(), order.Command{Kind: order.Share, To: 1, On: true}))
	tb.must(bo.Submit(tb.Now(), order.Command{Kind: order.Resign}))
	tb.until("Bo may command", tb.mayCommand)
	tb.Attach(0, nil)
	tb.until("a computer plays for Ann", func() bool { return bo.game.Minds[0] != nil })
	tb.Run(3 * time.Second)
	tb.must(bo.Submit(tb.Now(), toMiddle(order.CommanderOf(0))))
	tb.Run(20 * time.Second)
	if !tb.annHeadsForTheMiddle() || bo.MaySeeAll() {
		t.Errorf("the computer overrode the order, or Bo may see all (%t)", bo.MaySeeAll())
	}
	tb.Attach(0, tb.cores[0])
	tb.requireInStep(0, 1, 2)
}
