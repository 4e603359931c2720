package main

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// beat reports true in one thought of every so many seconds.
func beat(f *view.Frame, seconds fixed.Tick) bool { return f.Tick/fixed.Second%seconds == 0 }

// findQuarry follows the enemy's commander. Where that has left, it guesses anew around its start.
func (p *trickster) findQuarry(f *view.Frame) {
	foe := slices.IndexFunc(f.Players, func(o view.Player) bool { return !o.Defeated && o.Team != f.Players[p.seat].Team })
	switch seen := slices.IndexFunc(f.Units, func(u view.Unit) bool { return u.Type == p.rules.Commander && !f.Friendly(u.Owner) }); {
	case seen >= 0:
		p.quarry = f.Units[seen]
	case foe < 0:
	case p.quarry.Pos == fixed.Vec{}:
		p.quarry.Pos = p.ground.Starts[foe]
	case f.Sight.Covers(p.quarry.Pos):
		random := fixed.Rand(f.Tick)
		away := grid.Cell{X: random.Below(81) - 40, Y: random.Below(81) - 40}.Corner()
		p.quarry.Pos = p.ground.Clamp(p.ground.Starts[foe].Add(away))
	}
}

// own returns the player's finished units of a type.
func (p *trickster) own(f *view.Frame, typ rules.TypeID) (ids []order.UnitID) {
	for i := range f.Units {
		if u := &f.Units[i]; u.Owner == p.seat && u.Type == typ && u.Built == view.Full && u.Flags&view.RollingOut == 0 {
			ids = append(ids, u.ID)
		}
	}
	return ids
}

// hunt sends units at the enemy's commander, or in that way to where it is thought to be.
func (p *trickster) hunt(f *view.Frame, way order.Kind, units []order.UnitID) {
	c := order.Command{Kind: way, Units: units, Pos: p.quarry.Pos}
	if f.Unit(p.quarry.ID) != nil {
		c = order.Command{Kind: order.Attack, Units: units, Target: p.quarry.ID}
	}
	if len(units) > 0 {
		p.commands = append(p.commands, c)
	}
}

// rushWithCommander marches the commander on the enemy's, with the first tanks and all that follow.
func (p *trickster) rushWithCommander(f *view.Frame) {
	const setOut = 100 * fixed.Second
	tanks, commander := p.own(f, p.rules.Find("tank")), p.own(f, p.rules.Commander)
	if p.borrowed = tanks; f.Tick < setOut || len(commander) == 0 {
		return
	}
	if p.borrowed = slices.Concat(tanks, commander); !beat(f, 3) {
		return
	}
	// It does not want to die of the other's blast.
	self, blast := f.Unit(commander[0]), p.rules.Type(p.rules.Commander).Blast
	if self.Health < blast.Damage+500 {
		p.commands = append(p.commands, order.Command{Kind: order.Move, Units: commander, Pos: p.ground.Starts[p.seat]})
		p.hunt(f, order.AttackMove, tanks)
		return
	}
	p.hunt(f, order.AttackMove, commander)
	if self.Pos.Within(p.quarry.Pos, 30*fixed.Cell) {
		p.hunt(f, order.AttackMove, tanks)
	} else if len(tanks) > 0 {
		p.commands = append(p.commands, order.Command{Kind: order.AttackMove, Units: tanks, Pos: self.Pos})
	}
}

// bombCommander hides bombers at home until they can kill a commander in two passes.
func (p *trickster) bombCommander(f *view.Frame) {
	bomber := p.rules.Find("bomber")
	needed := int(p.rules.Type(p.rules.Commander).Health/p.rules.Type(bomber).Weapons[0].Damage/2) + 4
	p.borrowed = p.own(f, bomber)
	p.sortie = slices.DeleteFunc(p.sortie, func(id order.UnitID) bool { return f.Unit(id) == nil })
	if len(p.borrowed)-len(p.sortie) >= needed {
		p.sortie = slices.Clone(p.borrowed)
	}
	p.hunt(f, order.Move, slices.DeleteFunc(slices.Clone(p.sortie), func(id order.UnitID) bool {
		orders := f.OrdersOf(f.Unit(id))
		return len(orders) > 0 && orders[0].Kind == order.Attack && f.Unit(p.quarry.ID) != nil
	}))
}

// creep has the commander and a few engineers build turret after turret, each
// under the guns of the last, on the way to the enemy's commander.
func (p *trickster) creep(f *view.Frame) {
	const setOut, stride, gang = 90 * fixed.Second, 13, 4
	commander, turret := p.own(f, p.rules.Commander), p.rules.Find("gun_turret")
	if f.Tick < setOut || len(commander) == 0 || !beat(f, 2) {
		return
	}
	for _, id := range slices.Concat(commander, p.own(f, p.rules.Find("engineer"))) {
		if len(p.borrowed) < min(1+int(f.Tick/minute), 1+gang) && !slices.Contains(p.borrowed, id) {
			p.borrowed = append(p.borrowed, id)
		}
	}
	self, crew := f.Unit(commander[0]), slices.Clone(p.borrowed)
	if prey := f.Unit(p.quarry.ID); prey != nil && self.Health > prey.Health+p.rules.Type(prey.Type).Blast.Damage {
		p.hunt(f, order.Move, commander)
		return
	}
	if self.Health < p.rules.Type(self.Type).Health/2 {
		p.commands = append(p.commands, order.Command{Kind: order.Move, Units: commander, Pos: p.ground.Starts[p.seat]})
		return
	}
	if orders := f.OrdersOf(self); len(orders) > 0 && orders[0].Kind == order.Build {
		hands := slices.DeleteFunc(crew, func(id order.UnitID) bool { return id == self.ID })
		p.commands = append(p.commands, order.Command{Kind: order.Guard, Units: hands, Target: self.ID})
		return
	}
	// The first turret stands halfway. Under fire, the next is built on the spot.
	way, ahead := wayBetween(p.ground, self.Pos, p.quarry.Pos), stride
	if len(p.own(f, turret)) == 0 && self.Pos.Within(p.ground.Starts[p.seat], 40*fixed.Cell) {
		ahead = len(way) / 2
	}
	if slices.ContainsFunc(f.Units, func(u view.Unit) bool {
		return !f.Friendly(u.Owner) && p.rules.Type(u.Type).Armed() && u.Pos.Within(self.Pos, 11*fixed.Cell)
	}) {
		ahead = 0
	}
	aim, random := way[min(ahead, len(way)-1)], fixed.Rand(f.Tick)
	for range 20 {
		near := aim.Add(grid.Cell{X: random.Below(7) - 3, Y: random.Below(7) - 3}.Corner())
		if site, obstacle := f.Site(p.rules, p.ground, turret, near); obstacle == grid.NoObstacle {
			p.commands = append(p.commands, order.Command{Kind: order.Build, Units: crew, Type: turret, Pos: site})
			return
		}
	}
	p.commands = append(p.commands, order.Command{Kind: order.Move, Units: crew, Pos: way[min(2*stride, len(way)-1)]})
}

// wayBetween returns the middles of the cells on a shortest way over land, or just the start if there is none.
func wayBetween(m *grid.Map, from, to fixed.Vec) []fixed.Vec {
	start, goal := grid.CellAt(from), grid.CellAt(to)
	next, reached := make([]grid.Cell, len(m.Terrain)), make([]bool, len(m.Terrain))
	for queue := []grid.Cell{goal}; len(queue) > 0 && !reached[m.Index(start)]; queue = queue[1:] {
		for _, step := range [...]grid.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}} {
			if c := (grid.Cell{X: queue[0].X + step.X, Y: queue[0].Y + step.Y}); m.At(c).Passable() && !reached[m.Index(c)] {
				reached[m.Index(c)], next[m.Index(c)], queue = true, queue[0], append(queue, c)
			}
		}
	}
	way := []fixed.Vec{from}
	for c := start; reached[m.Index(c)] && c != goal; c = next[m.Index(c)] {
		way = append(way, c.Centre())
	}
	return way
}
