package ai

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// The seats of a scene.
const (
	us order.Seat = iota
	them
	ally
)

// scene is a frame put together by hand, on a plain of 160 by 160 cells. We start in the
// north-west, the enemy in the south-east and our ally in the south-west. Nothing in it moves.
type scene struct {
	*testing.T
	rules *rules.Rules
	plain *grid.Map
	frame view.Frame
	level Level
	mind  *Mind
}

func at(x, y int32) fixed.Vec { return grid.Cell{X: x, Y: y}.Corner() }

func newScene(t *testing.T, level Level, tick fixed.Tick) *scene {
	s := &scene{T: t, rules: assets.Rules(), plain: grid.New(160, 160), level: level}
	s.plain.Starts = []fixed.Vec{at(30, 30), at(130, 130), at(30, 130)}
	s.frame = view.Frame{Tick: tick, Players: []view.Player{{UnitLimit: 1000}, {Team: 1}, {}}}
	s.frame.Sight = view.Coverage{Width: 80, Height: 80, Bits: make([]uint64, 160)}
	s.frame.Radar = view.Coverage{Width: 80, Height: 80, Bits: make([]uint64, 160)}
	s.economy(200, 4000, 5, 170)
	return s
}

// economy sets the stores, and the incomes per second, all of which are in demand.
func (s *scene) economy(mass, energy, massIncome, energyIncome rules.Amount) {
	income := rules.Resources{Mass: massIncome * 100, Energy: energyIncome * 100}
	s.frame.Players[us].Economy = view.Economy{
		Stored:   rules.Resources{Mass: mass * rules.Whole, Energy: energy * rules.Whole},
		Capacity: rules.Resources{Mass: 650 * rules.Whole, Energy: 4000 * rules.Whole},
		Income:   income, Demand: rules.Resources{Mass: income.Mass, Energy: income.Mass * 7}, Pace: view.Full,
	}
}

// add puts so many units in a block from (x, y), and returns the id of the first.
func (s *scene) add(owner order.Seat, key string, count, x, y int32) order.UnitID {
	t, first := s.rules.Find(key), order.UnitID(len(s.frame.Units)+1)
	for i := range count {
		s.frame.Units = append(s.frame.Units, view.Unit{ID: first + order.UnitID(i), Type: t, Owner: owner,
			Pos: at(x+i%4, y+i/4), Health: s.rules.Type(t).Health, Built: view.Full})
	}
	return first
}

// think returns the commands of the next thought.
func (s *scene) think() []order.Command {
	if s.mind == nil {
		s.mind = New(s.rules, s.plain, us, s.level, 1)
		e := s.frame.Players[us].Economy
		s.mind.meanIncome, s.mind.meanDemand = e.Income.Mass, e.Demand
	}
	for s.frame.Tick++; !s.mind.Due(s.frame.Tick); {
		s.frame.Tick++
	}
	return s.mind.Think(&s.frame)
}

// await returns the first command of a kind, within half a minute, that names the unit.
func (s *scene) await(kind order.Kind, id order.UnitID) (order.Command, bool) {
	for end := s.frame.Tick + minute/2; s.frame.Tick < end; {
		for _, c := range s.think() {
			if c.Kind == kind && slices.Contains(c.Units, id) {
				return c, true
			}
		}
	}
	return order.Command{}, false
}

func (s *scene) expect(kind order.Kind, id order.UnitID) order.Command {
	s.Helper()
	c, found := s.await(kind, id)
	if !found {
		s.Fatalf("unit %d got no command of kind %d", id, kind)
	}
	return c
}
