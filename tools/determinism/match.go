package main

import (
	"fmt"
	"io"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/rules"
)

const (
	seats        = order.MaxSeats
	defaultTicks = 180 * fixed.Second
)

// match gives each seat one of everything, so that all of the simulation runs within minutes.
type match struct {
	play.Game
	snapshot codec.Snapshot
}

func stage(r *rules.Rules, terrain *grid.Map, seed uint64) (*match, error) {
	setup := sim.Setup{Seed: seed}
	for seat := range order.Team(seats) {
		setup.Teams = append(setup.Teams, seat%4)
	}
	world, err := sim.New(r, terrain, setup)
	if err != nil {
		return nil, err
	}
	m, random := &match{Game: play.Game{World: world}}, fixed.Rand(seed)
	for seat := range order.Seat(seats) {
		m.Minds[seat] = ai.New(r, terrain, seat, ai.Easy+ai.Level(seat%3), seed)
		home, foe := terrain.Starts[seat], terrain.Starts[seat^1]
		var army []order.UnitID
		for i := range r.Units {
			kind, at := rules.TypeID(i+1), home
			if kind == r.Commander {
				continue
			}
			if !r.Type(kind).IsBuilding() {
				at = home.Add(foe.Sub(home).Scale(1, 2)) // both armies, so that the shortest guns reach
			}
			id, err := place(world, terrain, &random, seat, r.Type(kind), kind, at)
			if err != nil {
				return nil, err
			}
			if !r.Type(kind).IsBuilding() {
				army = append(army, id)
			}
		}
		// Something for the commander and the turrets to shoot at.
		if _, err := world.Place(seat, r.Find("tank"), foe, 0); err != nil {
			return nil, err
		}
		m.Give(seat, order.Command{Kind: order.AttackMove, Units: army, Pos: foe})
	}
	return m, nil
}

// place tries ever farther from a point.
func place(w *sim.World, terrain *grid.Map, random *fixed.Rand, seat order.Seat, unit *rules.Unit, kind rules.TypeID, near fixed.Vec) (id order.UnitID, err error) {
	for try := range fixed.Dist(400) {
		at := near.Add(random.Scatter((24 + try) * fixed.Cell / 4))
		if unit.OnSpot {
			at = terrain.Spots[random.Below(int32(len(terrain.Spots)))]
		}
		if id, err = w.Place(seat, kind, at, random.Angle()); err == nil {
			break
		}
	}
	return id, err
}

func (m *match) play(out io.Writer, ticks fixed.Tick) error {
	for m.World.Tick() < ticks {
		m.Step()
		if _, err := out.Write(m.sums()); err != nil {
			return err
		}
	}
	return nil
}

// sums is a line with the checksum of each section of the world, and of the minds together.
func (m *match) sums() []byte {
	line := fmt.Append(nil, "tick ", m.World.Tick())
	m.World.Capture(&m.snapshot)
	w := m.snapshot.Begin()
	for _, mind := range m.Minds {
		mind.Walk(w)
	}
	m.snapshot.End("minds")
	for _, section := range m.snapshot.Sections {
		line = fmt.Appendf(line, " %s=%v", section.Name, section.Sum)
	}
	return append(line, '\n')
}
