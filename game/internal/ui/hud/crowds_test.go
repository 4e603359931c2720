package hud

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestFightersThatStandTogetherAreCountedByOwner(t *testing.T) {
	r, f := assets.Rules(), &view.Frame{Tick: 1}
	at := func(x, y fixed.Dist) fixed.Vec { return fixed.Vec{X: x * fixed.Cell, Y: y * fixed.Cell} }
	row := func(owner order.Seat, key string, count, x, y fixed.Dist) {
		for i := range count {
			f.Units = append(f.Units, view.Unit{Owner: owner, Type: r.Find(key), Pos: at(x+2*i, y), Built: view.Full})
		}
	}
	row(0, "tank", 9, 10, 10)
	row(0, "raider", 9, 10, 12)
	row(0, "tank", 1, 18, 11)
	row(0, "engineer", 9, 10, 8)
	row(1, "tank", 5, 12, 11)
	row(0, "tank", 4, 60, 60)
	var crowds Crowds
	for range 2 {
		got, want := crowds.Armies(r, f, 4*fixed.Cell), []Crowd{{0, 19, at(18, 11)}, {1, 5, at(16, 11)}}
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		f.Tick++
	}
}

func TestAFieldOfWrecksIsWorthTheirMass(t *testing.T) {
	f := &view.Frame{Tick: 1}
	for _, x := range []fixed.Dist{2, 4, 6, 50} {
		f.Wrecks = append(f.Wrecks, view.Wreck{Pos: fixed.Vec{X: x * fixed.Cell}, Mass: 40 * rules.Whole})
	}
	got, want := new(Crowds).Salvage(f, 4*fixed.Cell), []Crowd{{Total: 120, Heart: fixed.Vec{X: 4 * fixed.Cell}}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheHeartOfABentColumnLiesOnIt(t *testing.T) {
	f := &view.Frame{Tick: 1}
	for i := range fixed.Dist(30) {
		for _, pos := range []fixed.Vec{{X: i * fixed.Cell}, {Y: i * fixed.Cell}} {
			f.Wrecks = append(f.Wrecks, view.Wreck{Pos: pos, Mass: 40 * rules.Whole})
		}
	}
	if got := new(Crowds).Salvage(f, 2*fixed.Cell); len(got) != 1 || min(got[0].Heart.X, got[0].Heart.Y) != 0 {
		t.Errorf("got %v", got)
	}
}
