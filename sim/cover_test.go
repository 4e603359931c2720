package sim_test

import (
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestOppositeBuildingsSeeEquallyFarTowardsEachOther(t *testing.T) {
	r, m := assets.Rules(), grid.New(96, 96)
	m.Starts = append(m.Starts, m.Bounds().Centre())
	for _, c := range []grid.Cell{{X: 20, Y: 20}, {X: 21, Y: 20}, {X: 48, Y: 20}, {X: 21, Y: 71}} {
		w, err := sim.New(r, m, sim.Setup{Teams: []order.Team{0, 1}, Empty: true})
		if err != nil {
			t.Fatal(err)
		}
		var frames [2]view.Frame
		for seat, place := range []grid.Cell{c, {X: m.Width - c.X, Y: m.Height - c.Y}} {
			if _, err := w.Place(order.Seat(seat), r.Find("generator"), place.Corner(), 0); err != nil {
				t.Fatal(err)
			}
			w.Frame(order.Seat(seat), &frames[seat])
		}
		for i := range m.Width * m.Height {
			p := grid.Cell{X: i % m.Width, Y: i / m.Width}.Centre()
			if frames[0].Sight.Covers(p) != frames[1].Sight.Covers(m.Size().Sub(p)) {
				t.Fatalf("of the buildings at %v and opposite, only one sees %v or its opposite", c, grid.CellAt(p))
			}
		}
	}
}
