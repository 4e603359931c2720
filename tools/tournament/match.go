package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// delay is the ticks from giving a command to its running, as over a slow network.
const delay = 3

// result is how a match went.
type result struct {
	seed    uint64
	mapName string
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

// match is one under way.
type match struct {
	result
	world    *sim.World
	players  []player // by seat
	frame    view.Frame
	underWay [delay][]order.Issued
}

// play runs one match. The seed picks the map and the starts too, so any match can be played again alone.
func (t *tournament) play(seed uint64) (result, error) {
	count := uint64(len(t.entrants))
	ground, err := t.mapOf(seed / count)
	if err != nil {
		return result{}, err
	}
	setup, seated := sim.Setup{Seed: seed}, slices.Concat(t.entrants[seed%count:], t.entrants[:seed%count])
	for _, e := range seated {
		setup.Teams = append(setup.Teams, e.team)
	}
	m := match{result: result{seed: seed, mapName: ground.Name, tally: newTally(t.rules, setup.Teams)}}
	if m.world, err = sim.New(t.rules, ground, setup); err != nil {
		return result{}, err
	}
	pictures := sheet{rules: t.rules, ground: ground}
	for seat, e := range seated {
		p, err := e.sit(t.rules, ground, order.Seat(seat), seed)
		if err != nil {
			return result{}, err
		}
		m.players, m.styles = append(m.players, p), append(m.styles, p.Style())
		pictures.names = append(pictures.names, fmt.Sprintf("%s (%v)", e.name(), p.Style()))
	}

	for over := false; !over; {
		m.step()
		over = m.world.Tick() >= t.limit || m.world.Outcome().Over
		if m.world.Tick()%censusEvery == 0 || over {
			m.world.Frame(view.Everyone, &m.frame)
			m.takeCensus(&m.frame)
			if t.sheets != "" && (m.world.Tick()%minute == 0 || over) {
				pictures.draw(&m.frame)
			}
		}
	}
	m.ticks, m.outcome, m.counted = m.world.Tick(), m.world.Outcome(), nil
	if t.sheets != "" {
		err = pictures.save(filepath.Join(t.sheets, fmt.Sprintf("%d.png", seed)))
	}
	return m.result, err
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
		m.cost = cost{m.cost.steps, m.cost.frames + framing, m.cost.thoughts + thought, max(m.cost.worstThought, thought)}
		m.countCommands(commands)
		for _, c := range commands {
			*turn = append(*turn, order.Issued{Seat: order.Seat(seat), Command: c})
		}
	}
}
