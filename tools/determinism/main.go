// Determinism plays one match of eight computer players with every type of unit,
// and prints each tick's checksums. It needs no window, so it builds for any
// platform, and every platform must print the same:
//
//	diff <(go run ./tools/determinism) <(GOARCH=386 go run ./tools/determinism)
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/rules"
)

func main() {
	ticks := flag.Int("ticks", int(defaultTicks), "play `N` ticks")
	seed := flag.Uint64("seed", 1, "start the random numbers from `N`")
	flag.Parse()
	if err := run(*seed, fixed.Tick(*ticks)); err != nil {
		fmt.Fprintln(os.Stderr, "determinism:", lang.Error(err))
		os.Exit(1)
	}
}

func run(seed uint64, ticks fixed.Tick) error {
	terrain, err := maps.ForSeats(seats)
	if err != nil {
		return err
	}
	m, err := newMatch(assets.Rules(), terrain, seed)
	if err != nil {
		return err
	}
	return m.play(os.Stdout, ticks)
}

const (
	seats        = order.MaxSeats
	defaultTicks = 180 * fixed.Second
)

// match gives each seat one of everything, so that all of the simulation runs within minutes.
type match struct {
	play.Game
	rules    *rules.Rules
	terrain  *grid.Map
	random   fixed.Rand
	snapshot codec.Snapshot
}

func newMatch(r *rules.Rules, terrain *grid.Map, seed uint64) (m *match, err error) {
	m = &match{rules: r, terrain: terrain, random: fixed.Rand(seed)}
	m.World, err = sim.New(r, terrain, sim.Setup{Seed: seed, Teams: []order.Team{0, 1, 2, 3, 0, 1, 2, 3}})
	for seat := order.Seat(0); seat < seats && err == nil; seat++ {
		m.Minds[seat] = ai.New(r, terrain, seat, ai.Easy+ai.Level(seat%3), seed)
		err = m.equip(seat)
	}
	return m, err
}

// equip places a seat's buildings at home, and its army halfway to its enemy's, so that the shortest guns reach.
func (m *match) equip(seat order.Seat) (err error) {
	home, enemy := m.terrain.Starts[seat], m.terrain.Starts[seat^1]
	army := order.Command{Kind: order.AttackMove, Pos: enemy}
	for t := rules.TypeID(1); int(t) <= len(m.rules.Units) && err == nil; t++ {
		if m.rules.Type(t).IsBuilding() {
			_, err = m.place(seat, t, home)
		} else if t != m.rules.Commander {
			var id order.UnitID
			id, err = m.place(seat, t, home.Add(enemy.Sub(home).Scale(1, 2)))
			army.Units = append(army.Units, id)
		}
	}
	m.Give(seat, army)
	// Something for the commander and the turrets to shoot at.
	_, tankErr := m.World.Place(seat, m.rules.Find("tank"), enemy, 0)
	return errors.Join(err, tankErr)
}

// place tries ever farther from a point.
func (m *match) place(seat order.Seat, t rules.TypeID, near fixed.Vec) (id order.UnitID, err error) {
	for try := range fixed.Dist(400) {
		at := near.Add(m.random.Scatter((24 + try) * fixed.Cell / 4))
		if m.rules.Type(t).OnSpot {
			at = m.terrain.Spots[m.random.Below(int32(len(m.terrain.Spots)))]
		}
		if id, err = m.World.Place(seat, t, at, m.random.Angle()); err == nil {
			break
		}
	}
	return id, err
}

func (m *match) play(out io.Writer, ticks fixed.Tick) error {
	for m.World.Tick() < ticks {
		m.Step()
		if _, err := out.Write(m.checksums()); err != nil {
			return err
		}
	}
	return nil
}

// checksums returns a line with the checksum of each section of the world, and of the minds together.
func (m *match) checksums() []byte {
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
