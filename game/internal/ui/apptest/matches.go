package apptest

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Meadow is a map that loads at once.
func Meadow() *grid.Map {
	m := grid.New(48, 48)
	m.Name = "Meadow"
	m.Starts = []fixed.Vec{grid.Cell{X: 10, Y: 10}.Corner(), grid.Cell{X: 38, Y: 38}.Corner()}
	m.Spots = []fixed.Vec{grid.Cell{X: 14, Y: 8}.Corner()}
	return m
}

// Duel is Ann against an easy computer, on the meadow.
func Duel() client.Config {
	seats := []setup.Seat{{Name: "Ann"}, {Team: 1, Colour: 1, Computer: true, Level: ai.Easy}}
	return client.Config{Setup: setup.Match{Rules: assets.Rules(), Map: Meadow(), Seats: seats, Seed: 1}}
}

// Teams is four against four on the meadow. The player has a factory and a tank.
func Teams(t *testing.T) client.Config {
	t.Helper()
	s, teams := setup.Match{Rules: assets.Rules(), Map: Meadow()}, []order.Team{}
	s.Map.Starts = nil
	for i := range int32(order.MaxSeats) {
		teams = append(teams, order.Team(i%2))
		s.Map.Starts = append(s.Map.Starts, grid.Cell{X: 6 + i/2*12, Y: 14 + i%2*30}.Corner())
		s.Seats = append(s.Seats, setup.Seat{Team: teams[i], Colour: uint8(i), Computer: i > 0, Level: ai.Normal})
	}
	world, err := sim.New(s.Rules, s.Map, sim.Setup{Teams: teams})
	for i, key := range []string{"land_factory", "tank"} {
		if err == nil {
			_, err = world.Place(0, s.Rules.Find(key), grid.Cell{X: 12 + 10*int32(i), Y: 18}.Corner(), 0)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	var snapshot codec.Snapshot
	world.Capture(&snapshot)
	s.World = snapshot.Bytes
	return client.Config{Setup: s}
}

// Find returns the player's first unit of a type, or nil.
func Find(b *board.Board, key string) *view.Unit {
	f, kind := b.Frame(), b.Setup.Rules.Find(key)
	if i := slices.IndexFunc(f.Units, func(u view.Unit) bool { return u.Type == kind && u.Owner == b.Seat }); i >= 0 {
		return &f.Units[i]
	}
	return nil
}

// TapAt looks at a place, and clicks it.
func (u *User) TapAt(b *board.Board, button *widget.Button, at fixed.Vec) {
	b.View.Camera.LookAt(camera.PlaceOf(at))
	u.Step()
	u.Tap(button, b.OnScreen(at))
}
