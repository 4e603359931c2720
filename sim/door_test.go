package sim

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

func turnDoor(door grid.Side) order.Command { return order.Command{Kind: order.TurnDoor, Door: door} }

// rich gives our seat the means to build whatever it likes.
func (s *scene) rich() *scene {
	s.options.HeadStart = MaxHeadStart
	s.seats[us].economy.Stored = s.headStart()
	return s
}

// nextMade steps until there is one more unit of a type, and returns that.
func (s *scene) nextMade(key string) order.UnitID {
	s.t.Helper()
	before := len(s.all(us, key))
	s.until(120*second, "a new "+key, s.has(us, key, before+1))
	return s.all(us, key)[before]
}

func TestUnitsLeaveByTheDoorThatWasOrdered(t *testing.T) {
	for door := grid.South; door <= grid.East; door++ {
		for factory, product := range map[string]string{"land_factory": "tank", "air_factory": "interceptor"} {
			s := stage(t, plain(48, 48)).rich()
			build := s.building(factory, 20.5, 20.5)
			build.Door = door
			s.tell(build, s.put(us, "commander", 15, 15))
			built := s.nextMade(factory)
			s.tell(s.producing(product, 1), built)
			made := s.nextMade(product)
			if got := s.unit(made).heading; got.Apart(door.Outwards()) > s.kind(product).Turn {
				t.Errorf("a new %s faces %d, want %d", product, got, door.Outwards())
			}
			s.settle(20*second, made)
			want := at(20.5, 20.5).Add(door.Outwards().Vec(length(6.5)))
			if got := s.unit(made).course.goal; got != want {
				t.Errorf("a new %s waits at %v, want %v", product, got, want)
			}
		}
	}
}

func TestADoorTurnsOnCommand(t *testing.T) {
	s := stage(t, plain(48, 48))
	factory := s.put(us, "land_factory", 10.5, 20.5)
	s.tell(order.Command{Kind: order.Patrol, Pos: at(40, 40)}, factory)
	for _, c := range []struct{ ask, want grid.Side }{
		{grid.North, grid.North}, {grid.East + 1, grid.North}, {grid.AnySide, grid.East},
	} {
		s.tell(turnDoor(c.ask), factory)
		s.step()
		u := s.unit(factory)
		if u.door() != c.want || u.queue[len(u.queue)-1].pos != u.start() {
			t.Errorf("asked for side %d: the door is on %d, want %d; its patrol starts at %v, want %v",
				c.ask, u.door(), c.want, u.queue[len(u.queue)-1].pos, u.start())
		}
	}
}

func TestABuildOrderWithAnImpossibleDoorIsIgnored(t *testing.T) {
	s := stage(t, plain(48, 48))
	builder, build := s.put(us, "commander", 5, 5), s.building("land_factory", 20.5, 20.5)
	build.Door = grid.East + 1
	s.tell(build, builder)
	s.step()
	if !s.unit(builder).idle() {
		t.Error("the builder took the order")
	}
}

func TestTheDefaultDoorIsTheOneThatTheFrameForetells(t *testing.T) {
	random := fixed.Rand(1)
	place := func() fixed.Vec { return grid.Cell{X: 8 + random.Below(32), Y: 8 + random.Below(32)}.Centre() }
	var doors [grid.East + 1]int
	for range 150 {
		s := stage(t, plain(48, 48))
		scout := s.put(us, "scout_plane", 24, 24)
		for range 14 {
			_, _ = s.Place(order.Seat(random.Below(3)/2), s.typ("storage"), place(), 0) // some sites are taken
		}
		s.step()
		s.unit(scout).health = 0 // and leaves ghosts
		s.step()
		pos := place()
		want := s.frame(us).OpenSide(s.rules, s.terrain, grid.Footprint(pos, s.kind("land_factory").Size))
		if id, err := s.Place(us, s.typ("land_factory"), pos, 0); err == nil {
			doors[want]++
			if got := s.unit(id).door(); got != want {
				t.Fatalf("the door at %v is on side %d, and the frame said %d", pos, got, want)
			}
		}
	}
	if min(doors[grid.South], doors[grid.West], doors[grid.North], doors[grid.East]) == 0 {
		t.Errorf("a side was never chosen: %v", doors)
	}
}

// turned returns a square map turned a quarter to the right.
func turned(m *grid.Map) *grid.Map {
	out := plain(m.Width, m.Height)
	for y := range m.Height {
		for x := range m.Width {
			out.Terrain[out.Index(grid.Cell{X: m.Height - 1 - y, Y: x})] = m.At(grid.Cell{X: x, Y: y})
		}
	}
	return out
}

func TestDoorsExitsAndStepsOffASiteTurnWithTheMap(t *testing.T) {
	for seed := range uint64(60) {
		c := &chaos{Rand: fixed.Rand(seed)}
		m := c.clutter()
		if seed%10 == 0 {
			m = plain(64, 64) // where all is a tie
		}
		centre, middle := at(32.5, 32.5), at(32, 32)
		var first [4]fixed.Vec
		for turns := range 4 {
			s := stage(t, m)
			site := grid.Footprint(centre, s.kind("land_factory").Size)
			tank := s.unit(s.put(us, "tank", inCells(centre.X), inCells(centre.Y)))
			off, _ := s.wayOff(site, tank)
			s.remove(tank)
			factory := s.unit(s.put(us, "land_factory", inCells(centre.X), inCells(centre.Y)))
			tank = &unit{typ: s.typ("tank"), unitCache: unitCache{def: s.kind("tank"), team: factory.team}}
			tank.course.end, _ = s.exitFor(tank, factory, &task{})
			got := [...]fixed.Vec{off, factory.start(), tank.course.end, s.rallyBeyond(tank, factory)}
			if turns == 0 {
				first = got
			}
			for i, name := range [...]string{"step off", "door", "exit", "rally point"} {
				if !got[i].Within(first[i], fixed.Cell/4) {
					t.Errorf("seed %d, %d turns: the %s is at %v, want %v", seed, turns, name, got[i], first[i])
				}
				first[i] = middle.Add(first[i].Sub(middle).Right())
			}
			m, centre = turned(m), middle.Add(centre.Sub(middle).Right())
		}
	}
}
