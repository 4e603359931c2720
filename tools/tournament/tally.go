package main

import (
	"slices"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const censusEvery = 10 * fixed.Second

// A fight is the armed units that move in a square about as large as a screen, while a shot is in
// flight there for every fifty of them, and no team has more than three quarters.
const (
	fightSide = 64 * fixed.Cell
	fightStep = fightSide / 4
)

// tally is what is counted in a match. Times are zero for what never happened.
type tally struct {
	rules *rules.Rules
	teams []order.Team // by seat

	contact      fixed.Tick     // a player first saw an enemy
	tier         [4]fixed.Tick  // by tier: the first such factory stood
	built        [][]int        // by seat and type
	destroyed    []rules.Amount // by type: the mass of what it killed, commanders aside
	mostUnits    int32          // at once, without buildings
	largestFight int32
	commandBytes int32

	counted []unitAs // by slot
}

// unitAs is a unit as one type, so that an upgrade counts as built.
type unitAs struct {
	id  order.UnitID
	typ rules.TypeID
}

func newTally(r *rules.Rules, teams []order.Team) tally {
	t := tally{rules: r, teams: teams, destroyed: make([]rules.Amount, len(r.Units)+1)}
	for range teams {
		t.built = append(t.built, make([]int, len(r.Units)+1))
	}
	return t
}

func (t *tally) countCommands(commands []order.Command) {
	for _, c := range commands {
		t.commandBytes += int32(len(codec.Encode(nil, c.Walk)))
	}
}

func (t *tally) countKills(w *sim.World) {
	for killer, victim := range w.Kills() {
		if victim != t.rules.Commander {
			t.destroyed[killer] += t.rules.Type(victim).Cost.Mass
		}
	}
}

// countBuilt reads a player's own frame.
func (t *tally) countBuilt(f *view.Frame) {
	for i := range f.Units {
		u := &f.Units[i]
		if t.contact == 0 && !f.Friendly(u.Owner) {
			t.contact = f.Tick
		}
		if u.Owner != f.Seat || u.Built < view.Full {
			continue
		}
		slot := int(u.ID.Slot())
		for len(t.counted) <= slot {
			t.counted = append(t.counted, unitAs{})
		}
		if t.counted[slot] == (unitAs{u.ID, u.Type}) {
			continue
		}
		t.counted[slot] = unitAs{u.ID, u.Type}
		t.built[u.Owner][u.Type]++
		if kind := t.rules.Type(u.Type); kind.IsFactory() && t.tier[kind.Tier] == 0 {
			t.tier[kind.Tier] = f.Tick
		}
	}
}

// square is a place on the grid of fightStep.
type square struct{ x, y fixed.Dist }

type melee struct {
	units [order.MaxSeats]int32 // by team
	shots int32
}

// takeCensus reads a frame without fog.
func (t *tally) takeCensus(f *view.Frame) {
	melees := map[square]*melee{} // by the south-east corner
	around := func(p fixed.Vec, add func(*melee)) {
		const steps = fightSide / fightStep
		for i := range steps * steps {
			corner := square{p.X/fightStep + i%steps, p.Y/fightStep + i/steps}
			if melees[corner] == nil {
				melees[corner] = new(melee)
			}
			add(melees[corner])
		}
	}
	var units int32
	for i := range f.Units {
		u := &f.Units[i]
		if kind := t.rules.Type(u.Type); !kind.IsBuilding() && u.Built == view.Full {
			if units++; kind.Armed() {
				around(u.Pos, func(m *melee) { m.units[t.teams[u.Owner]]++ })
			}
		}
	}
	for _, shot := range f.Shots {
		around(shot.Pos.Flat(), func(m *melee) { m.shots++ })
	}
	t.mostUnits = max(t.mostUnits, units)
	for _, m := range melees {
		var all int32
		for _, n := range m.units {
			all += n
		}
		if m.shots*50 >= all && slices.Max(m.units[:])*4 <= all*3 {
			t.largestFight = max(t.largestFight, all)
		}
	}
}
