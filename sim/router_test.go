package sim

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

func TestAnOrderToAThousandInAMazeHoldsUpNobodyElse(t *testing.T) {
	c := stageCrowds(t, maze(128), Options{})
	army, own, other := c.scatter(us, 1000), c.scatter(us, 1), c.scatter(them, 1)
	c.tell(move(c.anywhere()), army...)
	c.run(2)
	if c.underWay(army...)() {
		t.Fatal("the order was too easy to show anything")
	}
	c.tell(move(c.anywhere()), own...)
	c.tell(move(c.anywhere()), other...)
	c.until(1, "another seat's unit under way", c.underWay(other...))
	c.until(1, "the same seat's unit under way", c.underWay(own...))
	c.until(8*second, "the thousand under way", c.underWay(army...))
}

func TestTheLatestOfManyOrdersIsServedSoonAndAllInTheEnd(t *testing.T) {
	c := stageCrowds(t, maze(64), Options{})
	units := c.scatter(us, 301)
	for _, id := range units[:300] {
		c.tell(move(c.anywhere()), id)
	}
	c.run(2)
	c.tell(move(c.anywhere()), units[300])
	c.until(2, "the latest under way", c.underWay(units[300]))
	if c.underWay(units...)() {
		t.Fatal("the orders were too easy to show anything")
	}
	c.until(10*second, "all under way", c.underWay(units...))
}

func TestWhatASeatIsServedDoesNotDependOnOtherSeats(t *testing.T) {
	m := maze(64)
	quiet, busy := stageCrowds(t, m, Options{}), stageCrowds(t, m, Options{})
	var army []order.UnitID
	for _, c := range []*crowds{quiet, busy} {
		others := c.scatter(7, 300)
		army = c.scatter(us, 300)
		goal := move(c.anywhere())
		if c == busy {
			c.tell(goal, others...)
		}
		c.tell(goal, army...)
	}
	for range second {
		quiet.step()
		busy.step()
		differs := func(id order.UnitID) bool { return quiet.unit(id).course.phase != busy.unit(id).course.phase }
		if slices.ContainsFunc(army, differs) {
			t.Fatalf("tick %d: other units have their routes", busy.tick)
		}
	}
}

func TestScatteredUnitsGetThroughAMazeByStretches(t *testing.T) {
	c := stageCrowds(t, maze(32), Options{})
	var raiders []order.UnitID
	for range 60 {
		x, y := c.anywhere()
		raiders = append(raiders, c.put(us, "raider", x, y))
	}
	c.tell(move(252, 252), raiders...)
	c.run(3)
	if !slices.ContainsFunc(c.routes, func(r route) bool { return r.left > 0 }) {
		t.Fatal("no route is a stretch")
	}
	twin, err := Restore(c.rules, c.terrain, capture(c.World).Bytes)
	if err != nil {
		t.Fatal(err)
	}
	for range 60 * second {
		c.step()
		twin.Step(nil)
	}
	if diff := firstDifference(c.World, twin); diff != "" {
		t.Fatal(diff)
	}
	c.settle(3000*fixed.Second, raiders...)
	for _, id := range raiders {
		c.wantNear(id, 252, 252, 20)
	}
}
