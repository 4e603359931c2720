package ai

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestBothStartsOfADuelMapSeeTheSameMap(t *testing.T) {
	for _, name := range maps.Names() {
		m, err := maps.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		if len(m.Starts) != 2 {
			continue
		}
		_, first := orient(m, 0)
		_, other := orient(m, 1)
		if compareMaps(first, other) != 0 || first.Starts[0] != other.Starts[1] {
			t.Errorf("%s looks different from its second start", name)
		}
	}
}

func TestOfFourEqualSeatsEachIsTheNearestEnemyOfOne(t *testing.T) {
	for name, starts := range map[string][]fixed.Vec{
		"corners": {at(20, 20), at(140, 140), at(140, 20), at(20, 140)},
		"sides":   {at(80, 20), at(20, 80), at(140, 80), at(80, 140)},
	} {
		s := newScene(t, Hard, 0)
		s.plain.Starts = starts
		s.frame.Players = []view.Player{{Team: 0}, {Team: 1}, {Team: 2}, {Team: 3}}
		var chosen []fixed.Vec
		for seat := range order.Seat(len(starts)) {
			s.mind, s.frame.Seat = New(s.rules, s.plain, seat, Hard, 1), seat
			s.think()
			chosen = append(chosen, s.mind.orientation.toWorld(s.mind.front.enemyBase))
		}
		if !all(starts, func(start fixed.Vec) bool { return slices.Contains(chosen, start) }) {
			t.Errorf("%s: they go for %v", name, chosen)
		}
	}
}

func TestAlliesInAnyCornerShareOneGridOfStreets(t *testing.T) {
	for _, size := range []grid.Cell{{X: 96, Y: 96}, {X: 101, Y: 74}} {
		m := grid.New(size.X, size.Y)
		m.Starts = []fixed.Vec{at(10, 20), at(size.X-20, 10), at(size.X-10, size.Y-20), at(10, size.Y-20)}
		blocks := func(seat order.Seat) (centres []fixed.Vec) {
			mind := New(assets.Rules(), m, seat, Hard, 1)
			g := mind.builders.sites.grid
			for block := range int32(len(g.taken)) {
				centres = append(centres, mind.orientation.toWorld(g.area(block).Centre()))
			}
			slices.SortFunc(centres, comparePlaces)
			return centres
		}
		for seat := order.Seat(1); seat < 4; seat++ {
			if got, want := blocks(seat), blocks(0); len(got) < 40 || !slices.Equal(got, want) {
				t.Errorf("on %v, seat %d has the blocks %v, and the first %v", size, seat, got, want)
			}
		}
	}
}

func TestAPingIsAnsweredWhereItWasGivenFromAnyCorner(t *testing.T) {
	s := newScene(t, Hard, minute)
	s.plain.Starts = []fixed.Vec{at(120, 130), at(30, 30), at(30, 130)}
	s.think()
	s.mind.Hear([]order.Issued{{Seat: ally, Command: order.Command{Kind: order.Ping, Pos: at(100, 110)}}})
	tank := s.add(us, "tank", 4, 116, 120)
	if c := s.expect(order.AttackMove, tank); !c.Pos.Within(at(100, 110), cells(2)) {
		t.Errorf("the tanks go to %v", grid.CellAt(c.Pos))
	}
}

// BenchmarkTurnFrame is what an orientation adds to a thought about 40,000 units, each with an order.
func BenchmarkTurnFrame(b *testing.B) {
	f := view.Frame{Units: make([]view.Unit, 40_000), Orders: make([]view.Order, 40_000)}
	turned := turnedFrame{orientation: orientation{size: at(512, 512), flipX: true, transpose: true}}
	turned.fill(&f)
	b.ReportAllocs()
	for b.Loop() {
		turned.fill(&f)
	}
}

func BenchmarkOrient(b *testing.B) {
	m := grid.New(512, 512)
	m.Starts = []fixed.Vec{at(400, 30)}
	b.ReportAllocs()
	for b.Loop() {
		orient(m, 0)
	}
}
