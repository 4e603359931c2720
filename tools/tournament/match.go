package main

import (
	"slices"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// delay is the ticks from giving a command to its running, as over a slow network.
const delay = 3

// result is how a match went. Times are zero for what never happened.
type result struct {
	seed         uint64
	mapName      string
	outcome      view.Outcome
	ticks        fixed.Tick
	contact      fixed.Tick    // a player first saw an enemy
	tier         [4]fixed.Tick // by tier: the first such factory stood
	built        []int         // by type
	commandBytes int
}

// play runs one match. The seed picks the map and the starts too, so any match can be played again alone.
func (t *tournament) play(seed uint64) (result, error) {
	m := t.maps[seed%uint64(len(t.maps))]
	shift := int(seed / uint64(len(t.maps)) % uint64(len(t.entrants)))
	setup, seated := sim.Setup{Seed: seed}, slices.Concat(t.entrants[shift:], t.entrants[:shift])
	for _, e := range seated {
		setup.Teams = append(setup.Teams, e.team)
	}
	world, err := sim.New(t.rules, m, setup)
	if err != nil {
		return result{}, err
	}
	var minds []*ai.Mind
	for seat, e := range seated {
		minds = append(minds, ai.New(t.rules, m, order.Seat(seat), e.level, seed))
	}

	r := result{seed: seed, mapName: m.Name, built: make([]int, len(t.rules.Units)+1)}
	counted := map[unitAs]bool{}
	var frame view.Frame
	var underWay [delay][]order.Issued
	for world.Tick() < t.limit && !world.Outcome().Over {
		turn := &underWay[world.Tick()%delay]
		world.Step(*turn)
		*turn = (*turn)[:0]
		for seat, mind := range minds {
			if !mind.Due(world.Tick()) {
				continue
			}
			world.Frame(order.Seat(seat), &frame)
			r.observe(t.rules, &frame, counted)
			for _, c := range mind.Think(&frame) {
				r.commandBytes += len(codec.Encode(nil, c.Walk))
				*turn = append(*turn, order.Issued{Seat: order.Seat(seat), Command: c})
			}
		}
	}
	r.ticks, r.outcome = world.Tick(), world.Outcome()
	return r, nil
}

// unitAs is a unit as one type, so that an upgrade counts as built.
type unitAs struct {
	id  order.UnitID
	typ rules.TypeID
}

func (r *result) observe(roster *rules.Rules, f *view.Frame, counted map[unitAs]bool) {
	for i := range f.Units {
		u := &f.Units[i]
		if r.contact == 0 && !f.Friendly(u.Owner) {
			r.contact = f.Tick
		}
		if u.Owner != f.Seat || u.Built < view.Full || counted[unitAs{u.ID, u.Type}] {
			continue
		}
		counted[unitAs{u.ID, u.Type}] = true
		r.built[u.Type]++
		if kind := roster.Type(u.Type); kind.IsFactory() && r.tier[kind.Tier] == 0 {
			r.tier[kind.Tier] = f.Tick
		}
	}
}
