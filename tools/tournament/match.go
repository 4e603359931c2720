package main

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// result is how a match went.
type result struct {
	seed    uint64
	mapName string
	seated  []entrant // by seat, in the styles that they played
	outcome view.Outcome
	ticks   fixed.Tick
	tally
	cost cost
}

// cost is CPU time. A thought includes the making of its frame.
type cost struct {
	steps, frames, thoughts, worstThought time.Duration
}

type match struct {
	result
	ground *grid.Map
	play.Game
	frame view.Frame

	stage   sim.Stage
	since   time.Duration // the stage began, by the thread's clock
	framing time.Duration // the newest frame took
}

// play runs one match.
func (t *tournament) play(seed uint64) (result, error) {
	m, err := t.setUp(seed)
	if err != nil {
		return result{}, err
	}
	sheets := t.sheets
	for over := false; !over; {
		m.Step()
		for killer, victim := range m.World.Kills() {
			if victim != t.rules.Commander {
				m.destroyed[killer] += t.rules.Type(victim).Cost.Mass
			}
		}
		m.ticks, m.outcome = m.World.Tick(), m.World.Outcome()
		over = m.ticks >= t.limit || m.outcome.Over
		if m.ticks%countInterval == 0 || over {
			m.World.Frame(view.Everyone, &m.frame)
			m.countUnits(&m.frame)
		}
		if sheets.due(m.ticks, over) {
			m.World.Frame(view.Everyone, &m.frame)
			if err := sheets.add(seed, drawPanel(t.rules, m.ground, &m.frame), over); err != nil {
				return result{}, err
			}
		}
	}
	m.counted = nil
	return m.result, nil
}

// setUp seats the players. The seed picks the map and the starts too, so any match can be played again alone.
func (t *tournament) setUp(seed uint64) (*match, error) {
	count := uint64(len(t.entrants))
	ground, err := t.mapOf(seed / count)
	if err != nil {
		return nil, err
	}
	m := &match{ground: ground, result: result{seed: seed, mapName: ground.Name}}
	m.tally = tally{rules: t.rules, destroyed: map[rules.TypeID]rules.Amount{}, counted: map[int32]unitAs{}}
	m.seated = slices.Concat(t.entrants[seed%count:], t.entrants[:seed%count])
	for seat, e := range m.seated {
		m.teams[seat] = e.team
		m.built[seat] = map[rules.TypeID]int64{}
	}
	if m.World, err = sim.New(t.rules, ground, sim.Setup{Seed: seed, Teams: m.teams[:count]}); err != nil {
		return nil, err
	}
	for seat := range m.seated {
		mind, err := m.seated[seat].newMind(t.rules, ground, order.Seat(seat), seed)
		if err != nil {
			return nil, err
		}
		m.Minds[seat] = timedMind{mind, m}
	}
	m.Watch(m.timeStage)
	return m, nil
}

// timeStage adds up the time of the stage that ends as another begins.
func (m *match) timeStage(stage sim.Stage) {
	if stage == m.stage {
		return
	}
	now := threadTime()
	switch m.stage {
	case sim.Framing:
		m.framing = now - m.since
	case sim.Resting, play.Thinking:
	default:
		m.cost.steps += now - m.since
	}
	m.stage, m.since = stage, now
}

// timedMind is a mind whose thoughts are timed and counted.
type timedMind struct {
	play.Mind
	match *match
}

func (t timedMind) Think(f *view.Frame) []order.Command {
	m := t.match
	m.countBuilt(f)
	start := threadTime()
	commands := t.Mind.Think(f)
	thought := m.framing + threadTime() - start
	m.cost.frames += m.framing
	m.cost.thoughts += thought
	m.cost.worstThought = max(m.cost.worstThought, thought)
	for _, c := range commands {
		m.commandBytes += int32(len(codec.Encode(nil, c.Walk)))
	}
	return commands
}

// A fight is the armed units that move in a square about as large as a screen, while a shot is in
// flight there for every fifty of them, and no team has more than three quarters.
const (
	countInterval = 10 * fixed.Second // for fights and units
	fightSide     = 64 * fixed.Cell
	fightStep     = fightSide / 4
)

// tally is what is counted in a match. Times are zero for what never happened.
type tally struct {
	rules *rules.Rules
	teams [order.MaxSeats]order.Team // by seat

	contact      fixed.Tick                             // a player first saw an enemy
	tier         [4]fixed.Tick                          // by tier: the first such factory stood
	built        [order.MaxSeats]map[rules.TypeID]int64 // by seat
	destroyed    map[rules.TypeID]rules.Amount          // the mass of what it killed, commanders aside
	mostUnits    int32                                  // at once, without buildings
	largestFight int32
	commandBytes int32

	counted map[int32]unitAs // by slot
}

// unitAs is a unit as one type, so that an upgrade counts as built.
type unitAs struct {
	id  order.UnitID
	typ rules.TypeID
}

// countBuilt reads a player's own frame.
func (t *tally) countBuilt(f *view.Frame) {
	for _, u := range f.Units {
		if t.contact == 0 && !f.Friendly(u.Owner) {
			t.contact = f.Tick
		}
		if u.Owner != f.Seat || u.Built < view.Full || t.counted[u.ID.Slot()] == (unitAs{u.ID, u.Type}) {
			continue
		}
		t.counted[u.ID.Slot()] = unitAs{u.ID, u.Type}
		t.built[u.Owner][u.Type]++
		if kind := t.rules.Type(u.Type); kind.IsFactory() && t.tier[kind.Tier] == 0 {
			t.tier[kind.Tier] = f.Tick
		}
	}
}

// countUnits reads a frame without fog.
func (t *tally) countUnits(f *view.Frame) {
	type fight struct {
		byTeam       [order.MaxSeats]int32
		units, shots int32
	}
	fights := map[fixed.Vec]*fight{} // by the south-east corner, in fightSteps
	around := func(p fixed.Vec, add func(*fight)) {
		const steps = fightSide / fightStep
		for i := range steps * steps {
			corner := fixed.Vec{X: p.X/fightStep + i%steps, Y: p.Y/fightStep + i/steps}
			if fights[corner] == nil {
				fights[corner] = new(fight)
			}
			add(fights[corner])
		}
	}
	var units int32
	for _, u := range f.Units {
		if kind := t.rules.Type(u.Type); !kind.IsBuilding() && u.Built == view.Full {
			units++
			if kind.Armed() {
				around(u.Pos, func(c *fight) { c.byTeam[t.teams[u.Owner]]++ })
			}
		}
	}
	for _, shot := range f.Shots {
		around(shot.Pos.Flat(), func(c *fight) { c.shots++ })
	}
	t.mostUnits = max(t.mostUnits, units)
	for _, c := range fights {
		for _, n := range c.byTeam {
			c.units += n
		}
		if c.shots*50 >= c.units && slices.Max(c.byTeam[:])*4 <= c.units*3 {
			t.largestFight = max(t.largestFight, c.units)
		}
	}
}
