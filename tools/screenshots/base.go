package main

import (
	"errors"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// architect lays a base out in cells from the first start.
type architect struct {
	world *sim.World
	rules *rules.Rules
	start fixed.Vec
	err   error
}

func (a *architect) at(x, y float64) fixed.Vec {
	return a.start.Add(fixed.Vec{X: fixed.Dist(x * float64(fixed.Cell)), Y: fixed.Dist(y * float64(fixed.Cell))})
}

// row places n units of a type, from (x, y) eastwards, step cells apart.
func (a *architect) row(key string, x, y float64, n int, step float64) (ids []order.UnitID) {
	for i := range n {
		id, err := a.world.Place(0, a.rules.Find(key), a.at(x+float64(i)*step, y), fixed.Quarter/3)
		ids, a.err = append(ids, id), errors.Join(a.err, err)
	}
	return ids
}

func (a *architect) one(key string, x, y float64) []order.UnitID { return a.row(key, x, y, 1, 0) }

// stageBase gives a photo a late base at work.
func stageBase(photo *game.Photo) error {
	field, err := maps.Open(photo.Map)
	if err != nil {
		return err
	}
	a := architect{rules: assets.Rules(), start: field.Starts[0]}
	if a.world, err = sim.New(a.rules, field, sim.Setup{Seed: photo.Seed, Teams: []order.Team{0, 1}}); err != nil {
		return err
	}
	for _, spot := range field.Spots {
		if spot.Sub(a.start).LenSquared() < spot.Sub(field.Starts[1]).LenSquared() {
			_, err := a.world.Place(0, a.rules.Find("extractor2"), spot, 0)
			a.err = errors.Join(a.err, err)
		}
	}
	a.furnish()
	land, second, air := a.one("land_factory3", -1.5, -7.5), a.one("land_factory2", 12.5, -6.5), a.one("air_factory3", -13.5, -0.5)
	crew := append(a.row("engineer2", -6, 2.5, 3, 1.6), a.row("engineer", -5, 9.5, 2, 4)...)
	produce := func(factory []order.UnitID, key string, n int32) order.Command {
		return order.Command{Kind: order.Produce, Units: factory, Type: a.rules.Find(key), Count: n}
	}
	photo.Opening = []order.Command{
		{Kind: order.Build, Units: crew[:3], Type: a.rules.Find("reactor"), Pos: a.at(-3, 6)},
		{Kind: order.Build, Units: crew[3:], Type: a.rules.Find("gun_turret"), Pos: a.at(-12, 9)},
		{Kind: order.Move, Units: land, Pos: a.at(5, -2)},
		{Kind: order.Move, Units: second, Pos: a.at(24, 3)},
		{Kind: order.Patrol, Units: air, Pos: a.at(18, -2)},
		produce(land, "assault_walker", 3), produce(land, "heavy_tank", 10), produce(land, "flak", 4), produce(land, "lancer", 2),
		produce(second, "tank", 12), produce(air, "interceptor", 3), produce(air, "gunship", 6),
	}
	var snapshot codec.Snapshot
	a.world.Capture(&snapshot)
	photo.World, photo.Select, photo.Look = snapshot.Bytes, land[0], a.at(2.5, -0.5)
	return a.err
}

// furnish places what needs no orders.
func (a *architect) furnish() {
	a.row("reactor", -16, -7, 2, 4)
	a.row("generator", -16, 5, 3, 2)
	a.row("generator", -16, 7, 2, 2)
	a.row("storage", -13.5, -14.5, 7, 3)
	a.one("shield", -8.5, -2.5)
	a.one("shield", 14.5, 7.5)
	a.one("radar", 4, -9)
	a.one("aa_turret", 17, -9)
	a.one("aa_turret", 11, 10)
	a.one("gun_turret", 18, 5)
	a.one("gun_turret", 18, 8)
	a.one("colossus", 3.5, 4.5)
	a.row("assault_walker", 7.5, -1.5, 2, 2.6)
	a.row("heavy_tank", 7.5, 1.2, 5, 1.8)
	a.row("siege_launcher", 8, 3.4, 4, 1.7)
	a.row("gunship", 21, -4, 2, 2.4)
}
