package main

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// delay is the ticks from giving a command to its running, as over a slow network.
const delay = 3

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
	ground   *grid.Map
	world    *sim.World
	players  []player // by seat
	frame    view.Frame
	underWay [delay][]order.Issued
}

// play runs one match.
func (t *tournament) play(seed uint64) (result, error) {
	m, err := t.setUp(seed)
	if err != nil {
		return result{}, err
	}
	pictures := album{folder: t.sheets.folder, seed: seed}
	for over := false; !over; {
		m.step()
		m.ticks, m.outcome = m.world.Tick(), m.world.Outcome()
		over = m.ticks >= t.limit || m.outcome.Over
		if m.ticks%censusEvery == 0 || over {
			m.world.Frame(view.Everyone, &m.frame)
			m.takeCensus(&m.frame)
		}
		if t.sheets.due(m.ticks, over) {
			m.world.Frame(view.Everyone, &m.frame)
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
	if m.world, err = sim.New(t.rules, ground, setup); err != nil {
		return nil, err
	}
	for seat, e := range seated {
		p, err := e.sit(t.rules, ground, order.Seat(seat), seed)
		if err != nil {
			return nil, err
		}
		m.players, m.seated[seat].Style = append(m.players, p), p.Style()
	}
	return m, nil
}

func (m *match) step() {
	turn := &m.underWay[m.world.Tick()%delay]
	start := threadTime()
	m.world.Step(*turn)
	m.cost.steps += threadTime() - start
	m.countKills(m.world)
	*turn = (*turn)[:0]
	for seat, p := range m.players {
		if !p.Due(m.world.Tick()) {
			continue
		}
		start := threadTime()
		m.world.Frame(order.Seat(seat), &m.frame)
		framing := threadTime() - start
		m.countBuilt(&m.frame)
		start = threadTime()
		commands := p.Think(&m.frame)
		thought := framing + threadTime() - start
		m.cost.add(cost{frames: framing, thoughts: thought, worstThought: thought})
		m.countCommands(commands)
		for _, c := range commands {
			*turn = append(*turn, order.Issued{Seat: order.Seat(seat), Command: c})
		}
	}
}
