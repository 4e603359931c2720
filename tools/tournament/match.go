package main

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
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
	steps, frames, thoughts time.Duration
	worstThought            time.Duration
}

func (c *cost) add(more cost) {
	*c = cost{c.steps + more.steps, c.frames + more.frames, c.thoughts + more.thoughts, max(c.worstThought, more.worstThought)}
}

// match is one under way.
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
	pictures := album{folder: t.sheets.folder, seed: seed}
	for over := false; !over; {
		m.Step()
		m.countKills(m.World)
		m.ticks, m.outcome = m.World.Tick(), m.World.Outcome()
		over = m.ticks >= t.limit || m.outcome.Over
		if m.ticks%censusEvery == 0 || over {
			m.World.Frame(view.Everyone, &m.frame)
			m.takeCensus(&m.frame)
		}
		if t.sheets.due(m.ticks, over) {
			m.World.Frame(view.Everyone, &m.frame)
			if err := pictures.add(drawPanel(t.rules, m.ground, &m.frame).RGBA, over); err != nil {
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
	ground, err := t.maps.of(seed / count)
	if err != nil {
		return nil, err
	}
	setup, seated := sim.Setup{Seed: seed}, slices.Concat(t.entrants[seed%count:], t.entrants[:seed%count])
	for _, e := range seated {
		setup.Teams = append(setup.Teams, e.team)
	}
	m := &match{ground: ground, result: result{seed: seed, mapName: ground.Name, seated: seated, tally: newTally(t.rules, setup.Teams)}}
	if m.World, err = sim.New(t.rules, ground, setup); err != nil {
		return nil, err
	}
	for seat, e := range seated {
		p, err := e.sit(t.rules, ground, order.Seat(seat), seed)
		if err != nil {
			return nil, err
		}
		m.Minds[seat] = observed{p, m}
		m.seated[seat].Style = p.Style()
	}
	m.Watch(m.enter)
	return m, nil
}

// enter times the world's stages.
func (m *match) enter(stage sim.Stage) {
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

// observed is a player whose thoughts are timed and counted.
type observed struct {
	player
	match *match
}

func (o observed) Think(f *view.Frame) []order.Command {
	m := o.match
	m.countBuilt(f)
	start := threadTime()
	commands := o.player.Think(f)
	thought := m.framing + threadTime() - start
	m.cost.add(cost{frames: m.framing, thoughts: thought, worstThought: thought})
	m.countCommands(commands)
	return commands
}
