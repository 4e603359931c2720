package sim

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// chaos makes random worlds and commands from a seed.
type chaos struct {
	fixed.Rand
	*scene
}

func (c *chaos) oneIn(n int32) bool { return c.Below(n) == 0 }

func (c *chaos) place(m *grid.Map) fixed.Vec {
	size := m.Size()
	return fixed.Vec{X: fixed.Dist(c.Below(int32(size.X))), Y: fixed.Dist(c.Below(int32(size.Y)))}
}

func (c *chaos) randomMap() *grid.Map {
	m := grid.New(24+c.Below(60), 24+c.Below(60))
	for range c.Below(40) {
		x, y := c.Below(m.Width), c.Below(m.Height)
		paint(m, x, y, min(x+1+c.Below(9), m.Width), min(y+1+c.Below(9), m.Height), grid.Terrain(c.Below(6)),
			grid.Level(c.Below(40)))
	}
	for range 12 {
		spot := grid.Cell{X: 1 + c.Below(m.Width-1), Y: 1 + c.Below(m.Height-1)}
		paint(m, spot.X-1, spot.Y-1, spot.X+1, spot.Y+1, grid.Ground, 0)
		if len(m.Starts) < 4 {
			m.Starts = append(m.Starts, spot.Corner())
		} else {
			m.Spots = append(m.Spots, spot.Corner())
		}
		m.Wrecks = append(m.Wrecks, grid.Wreck{Unit: "heavy_tank", Pos: c.place(m)})
	}
	return m
}

func (c *chaos) randomWorld(t testing.TB) {
	r := assets.Rules()
	r.WreckLife = 20 * second
	for i := range r.Units {
		r.Units[i].BuildPower *= 1 + rules.Work(c.Below(30)) // so that things get finished
		if r.Units[i].Armed() && c.oneIn(2) {
			r.Units[i].Weapons[0].Damage = 1 // and that some live to see it
		}
		if c.oneIn(3) {
			c.addParts(r, &r.Units[i])
		}
	}
	setup := Setup{Seed: c.Next(), UnitLimit: 30 + c.Below(40), Empty: c.oneIn(2)}
	setup.Options = Options{NoFog: c.oneIn(5), Annihilation: c.oneIn(3), HeadStart: c.Below(MaxHeadStart)}
	for range 2 + c.Below(3) {
		setup.Teams = append(setup.Teams, order.Team(c.Below(3)*7/2))
	}
	c.scene = stageWith(t, r, c.randomMap(), setup)
	for range 100 {
		// There may be no room, and then there is one unit fewer.
		_, _ = c.Place(order.Seat(c.Below(int32(len(c.seats)))), rules.TypeID(1+c.Below(int32(len(r.Units)))),
			c.place(c.terrain), c.Angle())
	}
}

func (c *chaos) anyUnit() *unit { return &c.units[c.Below(int32(len(c.units)))] }

// unitCommand returns a kind of command for units, other than those that would soon leave a seat without any.
func (c *chaos) unitCommand() order.Kind {
	for {
		kind := order.Kind(c.Below(int32(order.Kinds)))
		if kind.Spec().Heeds != order.NoUnits && kind != order.SelfDestruct && kind != order.GiveUnits {
			return kind
		}
	}
}

// command is mostly one that makes sense for some unit, with now and then a field of garbage.
func (c *chaos) command() order.Issued {
	actor := c.anyUnit()
	cmd := order.Command{
		Kind: c.unitCommand(), Units: []order.UnitID{actor.id},
		Queue: c.oneIn(3), Line: c.oneIn(4), On: c.oneIn(3), Pos: c.place(c.terrain), End: c.place(c.terrain),
		Radius: fixed.Dist(c.Below(30)) * fixed.Cell, Count: c.Below(8) - 2,
		Stance: order.Stance(c.Below(int32(order.Stances) + 1)), Class: order.Class(c.Below(int32(order.Classes) + 1)),
		Door: grid.Side(c.Below(int32(grid.East) + 2)),
	}
	for range c.Below(4) {
		cmd.Bends = append(cmd.Bends, c.place(c.terrain))
	}
	if c.oneIn(3) {
		cmd.Insert, cmd.Follows = order.Insertion(c.Below(int32(order.Insertions)+1)), uint16(c.Below(3))
	}
	// Half of the new orders ask for an id that is taken.
	if tasks := c.tasksOf(actor); len(tasks) > 0 && (cmd.Kind.IsEdit() || c.oneIn(2)) {
		cmd.Order = tasks[c.Below(int32(len(tasks)))].id
		cmd.Becomes = [...]order.ID{0, tasks[0].id, order.NewID(actor.owner, order.ByPlayer, uint32(c.Below(9)))}[c.Below(3)]
	} else if c.oneIn(2) {
		cmd.Order = order.NewID(actor.owner, order.ByPlayer, uint32(c.Below(9)))
	}
	if cmd.Kind == order.Retreat {
		cmd.Count *= 25
	}
	for range c.Below(60) {
		cmd.Units = append(cmd.Units, c.anyUnit().id)
	}
	if c.oneIn(2) {
		cmd.Target, cmd.Wreck = c.anyUnit().id, order.WreckID(c.Below(int32(c.lastWreck)+1))
	}
	if actor.exists() && actor.def.BuildPower > 0 && !c.oneIn(3) {
		cmd.Kind, cmd.Type = order.Produce, actor.def.Upgrade
		if builds := actor.def.Builds; len(builds) > 0 && !c.oneIn(5) {
			cmd.Type = builds[c.Below(int32(len(builds)))]
		}
		if actor.def.IsBuilder() {
			cmd.Kind, cmd.Pos = order.Build, actor.pos.Add(c.Scatter(8*fixed.Cell))
		}
	}
	c.varyProduction(&cmd, actor)
	if c.oneIn(12) {
		cmd.Kind, cmd.To = order.GiveUnits+order.Kind(c.Below(2)), order.Seat(c.Below(5))
		cmd.Amount = rules.Resources{Mass: rules.Amount(c.Next()) >> c.Below(64),
			Energy: rules.Amount(c.Next()) >> c.Below(64)}
	}
	if c.oneIn(20) {
		cmd.Kind = [...]order.Kind{order.OfferDraw, order.AnswerDraw}[c.Below(2)]
	}
	issued := order.Issued{Seat: actor.owner, Command: cmd}
	c.garble(&issued)
	return issued
}

func (c *chaos) garble(issued *order.Issued) {
	cmd := &issued.Command
	junk := [...]int32{int32(c.Next()), -1 << 31, 1<<31 - 1, -1}[c.Below(4)]
	switch c.Below(40) {
	case 0:
		issued.Seat = order.Seat(c.Below(10))
	case 1:
		cmd.Kind = order.Kind(junk)
	case 2:
		cmd.Pos = fixed.Vec{X: fixed.Dist(junk), Y: fixed.Dist(-junk)}
	case 3:
		cmd.End, cmd.Radius = fixed.Vec{X: fixed.Dist(junk), Y: fixed.Dist(junk)}, fixed.Dist(junk)
	case 4:
		cmd.Target = order.UnitID(junk)
		cmd.Wreck = order.WreckID(junk)
		cmd.Units[0] = order.UnitID(junk)
	case 5:
		cmd.Type = rules.TypeID(c.Next())
	case 6:
		cmd.Count = junk
	case 7:
		cmd.Kind, cmd.Units = order.SelfDestruct, cmd.Units[:1]
	case 8:
		cmd.Bends = append(cmd.Bends, fixed.Vec{X: fixed.Dist(junk), Y: fixed.Dist(junk)})
	case 9:
		cmd.End = cmd.Pos
	case 10:
		cmd.Order, cmd.Becomes = order.ID(junk), order.ID(c.Next())
	case 20, 21:
		cmd.Kind, cmd.To = order.Share, order.Seat(c.Below(5))
		cmd.On = !c.oneIn(4)
	}
}

// wealth returns all resources in the world, stored, built in or lying about, and what a tick adds to them.
func (w *World) wealth() (held, made rules.Resources) {
	for i := range w.seats {
		held = held.Add(w.seats[i].economy.Stored)
	}
	for i := range w.units {
		u := &w.units[i]
		if !u.exists() {
			continue
		}
		held = held.Add(u.def.PaidFor(u.def.Work - u.unbuilt))
		for _, b := range u.batches {
			held = held.Add(w.rules.Type(b.Type).PaidFor(b.Done))
		}
		if u.finished() {
			made = made.Add(u.def.Makes)
			// An upgrade that is paid for counts from the tick in which it is delivered.
			if slices.ContainsFunc(u.batches, func(b view.Batch) bool {
				return b.Type == u.def.Upgrade && b.Done == w.rules.Type(b.Type).Work
			}) {
				made = made.Add(w.rules.Type(u.def.Upgrade).Makes)
			}
		}
	}
	for _, k := range w.wrecks {
		held.Mass += k.mass
	}
	return held, made
}

func playChaos(t *testing.T, seed uint64) {
	c := &chaos{Rand: fixed.Rand(seed)}
	c.randomWorld(t)
	var twin *World
	var frame view.Frame
	for range 50 * second {
		if c.oneIn(60) || twin == nil {
			var err error
			if twin, err = Restore(c.rules, c.terrain, capture(c.World).Bytes); err != nil {
				t.Fatalf("tick %d: %v", c.tick, err)
			}
		}
		for c.oneIn(3) {
			c.commands = append(c.commands, c.command())
		}
		before, made := c.wealth()
		twin.Step(c.commands)
		c.step()
		seat := order.Seat(c.Below(5))
		if int(seat) >= len(c.seats) {
			seat = view.Everyone
		}
		c.Frame(seat, &frame)
		if after, _ := c.wealth(); after.Mass > before.Mass+made.Mass || after.Energy > before.Energy+made.Energy {
			t.Fatalf("tick %d: %+v and an income of %+v became %+v", c.tick, before, made, after)
		}
		if err := c.validate(); err != nil {
			t.Fatalf("tick %d: %v", c.tick, err)
		}
		requireScoresAddUp(t, c.World)
		if diff := firstDifference(c.World, twin); diff != "" {
			t.Fatal(diff)
		}
	}
}

func TestRandomCommandsInRandomWorldsBreakNothing(t *testing.T) {
	for seed := range uint64(40) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			playChaos(t, seed)
		})
	}
}

// FuzzRandomCommands tries more seeds for as long as it is left to run.
func FuzzRandomCommands(f *testing.F) {
	f.Add(uint64(1000))
	f.Fuzz(playChaos)
}

// addParts gives a unit a shield, more weapons, and more terrain or another layer.
func (c *chaos) addParts(r *rules.Rules, u *rules.Unit) {
	u.Shield = rules.Shield{Strength: 200, Radius: 2 * fixed.Cell, Regain: 1, Restart: second}
	for _, key := range []string{"mortar", "flak", "lancer"}[c.Below(3):] {
		u.Weapons = append(u.Weapons, r.Type(r.Find(key)).Weapons[0])
	}
	if u.Drives() {
		u.Terrain = grid.Crossable
	} else {
		u.Layer ^= rules.AllLayers
	}
}
