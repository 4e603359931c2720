package ai_test

import (
	"fmt"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// field returns a plain with two starts, and six mass spots at each.
func field() *grid.Map {
	m := grid.New(128, 96)
	m.Name = "Field"
	for _, x := range []int32{22, 106} {
		m.Starts = append(m.Starts, grid.Cell{X: x, Y: 48}.Corner())
		for i := range int32(6) {
			m.Spots = append(m.Spots, grid.Cell{X: x - 10 + i%2*20, Y: 30 + i/2*20}.Corner())
		}
	}
	return m
}

func TestACommanderInHidingIsHuntedDown(t *testing.T) {
	t.Parallel()
	m := newMatch(t, assets.Rules(), field(), 8, ai.Normal, ai.Normal)
	m.minds[1] = nil
	m.world.Frame(1, &m.frame)
	edge := grid.Cell{X: 70, Y: 1}.Centre()
	hide := order.Command{Kind: order.Move, Units: []order.UnitID{m.frame.Units[0].ID}, Pos: edge}
	m.inFlight[0] = []order.Issued{{Seat: 1, Command: hide}}
	m.wantWinner(t, 0, 15*minute)
}

func TestAnEnemyBeyondTheWaterIsBeatenFromTheAir(t *testing.T) {
	t.Parallel()
	islands := field()
	for i := range islands.Terrain {
		if x := int32(i) % islands.Width; x >= 50 && x < 78 {
			islands.Terrain[i] = grid.Water
		}
	}
	newMatch(t, assets.Rules(), islands, 9, ai.Hard, ai.Normal).wantWinner(t, 0, 30*minute)
}

func TestALowUnitLimitLeavesRoomForAnArmy(t *testing.T) {
	t.Parallel()
	m := duel(t, 11, ai.Normal, ai.Normal)
	var err error
	limited := sim.Setup{Seed: 11, Teams: []order.Team{0, 1}, UnitLimit: 50}
	if m.world, err = sim.New(m.rules, m.ground, limited); err != nil {
		t.Fatal(err)
	}
	m.minds[1] = nil
	m.wantWinner(t, 0, 20*minute)
}

func TestChangedRulesArePlayed(t *testing.T) {
	t.Parallel()
	r := assets.Rules()
	r.Type(r.Find("land_factory")).Builds = []rules.TypeID{r.Find("engineer"), r.Find("heavy_tank")}
	for i := range r.Units {
		u := &r.Units[i]
		u.Key, u.Name = fmt.Sprint("thing", i), "Thing"
		u.Beats = nil
		u.Cost.Energy *= 2
	}
	newMatch(t, r, field(), 10, ai.Normal, ai.Easy).wantWinner(t, 0, 30*minute)
}

func TestAWallOfBuildingsIsBrokenWhoeverBuiltIt(t *testing.T) {
	for name, owner := range map[string]order.Seat{"its own": 0, "the enemy's": 1} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The only pass lies far from the straight way, and a double wall fills it. Nothing flies.
			ridge := field()
			for i := range ridge.Terrain {
				if x, y := int32(i)%ridge.Width, int32(i)/ridge.Width; x >= 60 && x < 68 && (y < 6 || y >= 15) {
					ridge.Terrain[i] = grid.Rock
				}
			}
			r := assets.Rules()
			for _, key := range []string{"commander", "engineer", "engineer2"} {
				r.Type(r.Find(key)).Builds = []rules.TypeID{r.Find("extractor"), r.Find("generator"), r.Find("land_factory")}
			}
			m := newMatch(t, r, ridge, 12, ai.Normal, ai.Normal)
			m.minds[1] = nil
			for i := range int32(6) {
				site := grid.Cell{X: 62 + i/3*3, Y: 7 + i%3*3}.Centre()
				if _, err := m.world.Place(owner, r.Find("storage"), site, 0); err != nil {
					t.Fatal(err)
				}
			}
			m.wantWinner(t, 0, 12*minute)
		})
	}
}
