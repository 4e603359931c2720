package main

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// director plays a subject's match. At its cues it adds units, which the computer players may not command.
type director struct {
	*subject
	rules  *rules.Rules
	ground *grid.Map
	play.Game
	seen   view.Frame
	extras map[order.UnitID]bool
	random *rand.Rand
	err    error

	// Whose units are added, and the place from which theirs are measured.
	seat   order.Seat
	origin fixed.Vec
}

func newDirector(s *subject, r *rules.Rules, ground *grid.Map) (d *director, err error) {
	d = &director{subject: s, rules: r, ground: ground, extras: map[order.UnitID]bool{}}
	d.random = rand.New(rand.NewPCG(s.seed, 0))
	setup := sim.Setup{Seed: s.seed}
	for seat := range ground.Starts {
		setup.Teams, setup.Bonuses = append(setup.Teams, order.Team(seat)), append(setup.Bonuses, s.bonus)
		if !s.idle {
			d.Minds[seat] = restrained{ai.New(r, ground, order.Seat(seat), ai.Hard, s.seed), d.extras}
		}
	}
	d.World, err = sim.New(r, ground, setup)
	return d, err
}

func (d *director) step() {
	if cue := d.cues[d.World.Tick()]; cue != nil {
		cue(d)
	}
	d.Step()
}

// restrained is a mind whose commands leave the extras alone.
type restrained struct {
	*ai.Mind
	extras map[order.UnitID]bool
}

func (r restrained) Think(f *view.Frame) []order.Command {
	commands := r.Mind.Think(f)
	for i, c := range commands {
		commands[i].Units = slices.DeleteFunc(slices.Clone(c.Units), func(id order.UnitID) bool { return r.extras[id] })
	}
	return commands
}

// at returns the place so many cells east and south of the origin.
func (d *director) at(x, y float64) fixed.Vec { return d.origin.Add(camera.Place{X: x, Y: y}.Vec()) }

// put adds a unit at each pair of coordinates.
func (d *director) put(key string, heading fixed.Angle, xy ...float64) (ids []order.UnitID) {
	for p := range slices.Chunk(xy, 2) {
		id, err := d.World.Place(d.seat, d.rules.Find(key), d.at(p[0], p[1]), heading)
		ids = append(ids, id)
		d.extras[id] = true
		d.err = errors.Join(d.err, err)
	}
	return ids
}

func (d *director) give(c order.Command) { d.Give(d.seat, c) }

// troop is some units of a type, which start about so many cells behind their army's van.
type troop struct {
	key    string
	count  int
	behind float64
}

// advance scatters an army whose van is at van, and has each unit fight its way forward by the same step.
func (d *director) advance(army []troop, van, step camera.Place, breadth float64) {
	way := step.Vec()
	ahead := camera.PlaceOf(way.WithLen(fixed.Cell))
	for _, t := range army {
		for i := range t.count {
			back, across := t.behind+4*d.random.Float64(), breadth*((float64(i)+d.random.Float64())/float64(t.count)-0.5)
			x, y := van.X-back*ahead.X-across*ahead.Y, van.Y-back*ahead.Y+across*ahead.X
			d.give(order.Command{Kind: order.AttackMove, Units: d.put(t.key, way.Angle(), x, y), Pos: d.at(x, y).Add(way)})
		}
	}
}
