package nav

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// aroundABuilding returns a plain with a building in its middle, and places on a circle round that.
func aroundABuilding() (sp *Space, middle fixed.Vec, places []fixed.Vec) {
	m := grid.New(64, 64)
	g := New(m)
	middle = m.Bounds().Centre()
	g.Block(grid.Footprint(middle, 4))
	for i := range fixed.Angle(16) {
		places = append(places, middle.Add((i * (fixed.Quarter / 4)).Vec(12*fixed.Cell)))
	}
	return g.Space(grid.Land, 1), middle, places
}

func TestAGoalInABuildingIsMovedToItsNearSide(t *testing.T) {
	sp, middle, places := aroundABuilding()
	for _, from := range places {
		beside, _ := sp.Beside(from, middle)
		for _, end := range []fixed.Vec{sp.Reachable(from, middle), beside} {
			if !sp.Clear(from, end) {
				t.Errorf("from %v, the way to %v leads round the building", from, end)
			}
		}
	}
}

func TestOppositeWaysRoundABuildingAreAlike(t *testing.T) {
	sp, middle, places := aroundABuilding()
	opposite := func(p fixed.Vec) fixed.Vec { return middle.Add(middle.Sub(p)) }
	for _, from := range places {
		there, _ := sp.Route(from, opposite(from))
		bend := there[1]
		if back, _ := sp.Route(opposite(from), from); !back[1].Within(opposite(bend), fixed.Cell/4) {
			t.Errorf("from %v the way bends at %v, and from the other side at %v", from, bend, back[1])
		}
	}
}
