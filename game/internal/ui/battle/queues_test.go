package battle

import (
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/view"
)

// waypoints are in sight on a phone that looks at the first, and too far for the tank to reach in a moment.
var waypoints = []fixed.Vec{
	grid.Cell{X: 38, Y: 22}.Corner(), grid.Cell{X: 42, Y: 22}.Corner(), grid.Cell{X: 34, Y: 23}.Corner(),
	grid.Cell{X: 42, Y: 25}.Corner(), grid.Cell{X: 38, Y: 25}.Corner(),
}

// awaitWay ends the pause, and waits until the simulation itself sends the tank by some of the waypoints.
func (u *user) awaitWay(b *Battle, indexes ...int) {
	u.T.Helper()
	tank := apptest.Find(b.Board, "tank").ID
	u.Press(ebiten.KeyF9)
	u.Await("the tank's orders", func() bool {
		f := &b.View.Frame.Frame
		leadsTo := func(o view.Order, i int) bool { return o.Pos.Within(waypoints[i], fixed.Cell) }
		return slices.EqualFunc(f.OrdersOf(f.Unit(tank)), indexes, leadsTo)
	})
}

func TestTheTilesForAQueueComeWithIt(t *testing.T) {
	u, b := inTeams(t)
	u.Press(ebiten.KeyF9)
	u.Read("Paused")
	u.Press(ebiten.KeyF2)
	for i, place := range waypoints[:3] {
		if shown := u.Shows("Skip") || u.Shows("Insert"); shown != (i > 1) {
			t.Errorf("with %d orders there are %q", i, u.UI.Texts())
		}
		u.In.Shift = true
		u.TapAt(b.Board, &u.In.Right, place)
		u.In.Shift = false
		u.Step()
	}
	u.Click("Skip order", "Insert orders")
	u.Read("First")
	u.TapAt(b.Board, &u.In.Right, waypoints[3])
	u.TapAt(b.Board, &u.In.Left, waypoints[0].Add(fixed.Vec{X: 4 * fixed.Cell}))
	u.CheckLayout("a picked waypoint")
	u.Click("Remove order")
	u.awaitWay(b, 3, 2)
}

func TestFingersEditAQueue(t *testing.T) {
	u, b := inTeams(t)
	u.Press(ebiten.KeyF9)
	u.Read("Paused")
	u.TakeUp(apptest.Slates()[0])
	u.touchUnit(b, "tank")
	b.Visit(waypoints[0])
	u.Touch("Queue")
	at := func(i int) widget.Point { return b.OnScreen(waypoints[i]) }
	for i := range 3 {
		u.TouchAt(at(i))
	}
	u.Stroke(time.Second, at(1), at(3))
	u.Stroke(time.Second, at(2), at(2))
	u.CheckTargets("a picked waypoint")
	u.Touch("Remove order", "More orders", "Skip order", "Insert orders")
	u.CheckTargets("the tiles for a queue")
	u.Touch("More orders")
	u.TouchAt(at(4))
	u.awaitWay(b, 4, 3)
}
