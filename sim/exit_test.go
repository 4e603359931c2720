package sim

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// quickly makes factories and builders so fast that a test need not wait for them.
func quickly(r *rules.Rules) {
	for i := range r.Units {
		r.Units[i].BuildPower *= 20
	}
}

// stepRollingOut steps, and requires that a unit which leaves a factory is on that, or on ground that is open.
func (s *scene) stepRollingOut(site grid.Rect) {
	s.t.Helper()
	s.step()
	for i := range s.units {
		u := &s.units[i]
		if !u.exists() || !u.rollingOut() || u.def.Terrain != grid.Land {
			continue
		}
		// The very corner of the site belongs to the cell beyond.
		if site.Nearest(u.pos) != u.pos && !s.paths.Open(grid.Footprint(u.pos, 1)) {
			s.t.Fatalf("tick %d: a %s crosses a wall at %v", s.tick, u.def.Key, u.pos)
		}
	}
}

// ringFactory puts a factory on (20.5, 20.5) into a ring of buildings, and returns those by place.
func (s *scene) ringFactory(key string) (factory order.UnitID, ring map[grid.Cell]order.UnitID) {
	s.kind("storage").Size, s.kind("storage").Radius = 1, fixed.Cell/2
	factory, ring = s.put(us, key, 20.5, 20.5), map[grid.Cell]order.UnitID{}
	for y := int32(17); y <= 23; y++ {
		for x := int32(17); x <= 23; x++ {
			if x == 17 || x == 23 || y == 17 || y == 23 {
				ring[grid.Cell{X: x, Y: y}] = s.put(us, "storage", float64(x)+0.5, float64(y)+0.5)
			}
		}
	}
	return factory, ring
}

func (s *scene) reasons() (reasons []view.Reason) {
	for _, e := range s.log {
		if e.Kind == view.GaveUp {
			reasons = append(reasons, e.Reason)
		}
	}
	return reasons
}

func TestAFinishedUnitWaitsInsideUntilThereIsAWayOut(t *testing.T) {
	for _, gap := range []grid.Cell{{X: 17, Y: 22}, {X: 20, Y: 17}, {X: 23, Y: 23}} {
		s := stage(t, plain(64, 64), quickly).rich()
		factory, ring := s.ringFactory("land_factory")
		s.tell(s.producing("tank", 2), factory)
		s.run(5 * second)
		paid := *s.stores()
		s.run(shutInReminder)
		s.wantSpent(paid, rules.Resources{})
		shown, told := s.frame(us).Unit(factory), []view.Reason{view.NoWay, view.NoWay}
		if shown.Conduct != view.Blocked || shown.Progress != view.Full || !slices.Equal(s.reasons(), told) {
			t.Fatalf("the factory's conduct is %d at %d, after the reports %v", shown.Conduct, shown.Progress, s.reasons())
		}
		s.unit(ring[gap]).health = 0
		for range 15 * second {
			s.stepRollingOut(s.unit(factory).site())
		}
		tanks := s.all(us, "tank")
		if len(tanks) != 2 || slices.ContainsFunc(tanks, func(id order.UnitID) bool { return !s.unit(id).idle() }) {
			t.Errorf("with a gap at %v, %d tanks are out, and not all at rest", gap, len(tanks))
		}
	}
}

func TestAWideUnitWaitsForAGapOfItsOwnWidth(t *testing.T) {
	s := stage(t, plain(64, 64), quickly).rich()
	factory, ring := s.ringFactory("land_factory3")
	s.unit(ring[grid.Cell{X: 17, Y: 19}]).health = 0
	s.tell(s.producing("tank", 1), factory)
	s.tell(s.producing("assault_walker", 1), factory)
	s.run(15 * second)
	if tanks, walkers := len(s.all(us, "tank")), len(s.all(us, "assault_walker")); tanks != 1 || walkers != 0 {
		t.Fatalf("%d tanks and %d walkers came through a gap of one cell", tanks, walkers)
	}
	s.unit(ring[grid.Cell{X: 17, Y: 18}]).health = 0
	s.settle(20*second, s.nextMade("assault_walker"))
}

func TestAUnitWhoseExitIsBuiltOverTakesAnotherOrWaits(t *testing.T) {
	for _, end := range []string{"another gap", "the factory dies"} {
		s := stage(t, plain(64, 64), quickly).rich()
		factory, ring := s.ringFactory("land_factory")
		site := s.unit(factory).site()
		s.unit(ring[grid.Cell{X: 23, Y: 19}]).health = 0
		s.tell(s.producing("tank", 1), factory)
		tank := s.nextMade("tank")
		s.run(3)
		s.put(us, "storage", 23.5, 19.5)
		s.run(5 * second)
		if u := s.unit(tank); u.conduct != view.Blocked || site.Nearest(u.pos) != u.pos {
			t.Fatalf("the tank's conduct is %d at %v", u.conduct, u.pos)
		}
		s.unit(ring[grid.Cell{X: 17, Y: 21}]).health = 0
		if end == "the factory dies" {
			s.unit(factory).health = 0
			s.tell(move(13, 21.5), tank)
		}
		for range 15 * second {
			s.stepRollingOut(site)
		}
		s.wantNear(tank, 13.5, 21.5, 1)
	}
}

func TestAUnitLeavesByTheSideThatLeadsToItsRallyPoint(t *testing.T) {
	for _, x := range []float64{8, 88} {
		m := paint(paint(plain(96, 64), 46, 0, 51, 30, grid.Water, 0), 46, 35, 51, 64, grid.Water, 0)
		s := stage(t, m, quickly).rich()
		factory := s.put(us, "land_factory", 48.5, 32.5)
		s.tell(turnDoor(grid.East), factory)
		s.tell(move(x, 10), factory)
		s.tell(s.producing("tank", 1), factory)
		tank := s.nextMade("tank")
		s.settle(40*second, tank)
		s.wantNear(tank, x, 10, 1)
	}
}

func TestABoatIsHauledToWaterButNotOverACliff(t *testing.T) {
	for _, cliff := range []bool{false, true} {
		m := paint(plain(48, 32), 30, 0, 48, 32, grid.Water, 0)
		if cliff {
			paint(m, 28, 0, 29, 32, grid.Cliff, 0)
		}
		s := stage(t, m, quickly, tweak("raider", func(u *rules.Unit) { u.Terrain = 1 << grid.Water })).rich()
		s.tell(s.producing("raider", 1), s.put(us, "land_factory", 20.5, 16.5))
		s.run(15 * second)
		boats := s.all(us, "raider")
		if afloat := len(boats) == 1 && !s.unit(boats[0]).rollingOut(); afloat == cliff || cliff && len(boats) > 0 {
			t.Errorf("with a cliff (%v): %d boats, afloat: %v", cliff, len(boats), afloat)
		}
	}
}

// clutter returns a map with walls all about its middle, and a clear site for a factory there.
func (c *chaos) clutter() *grid.Map {
	m := plain(64, 64)
	for range 8 + c.Below(30) {
		x, y := 20+c.Below(20), 20+c.Below(20)
		paint(m, x, y, x+1+c.Below(5), y+1+c.Below(5), [...]grid.Terrain{grid.Water, grid.Cliff}[c.Below(2)], 0)
	}
	return paint(m, 30, 30, 35, 35, grid.Ground, 0)
}

// hasWayOut reports whether a unit of a type could drive from some side of a site to a place.
func (s *scene) hasWayOut(key string, site grid.Rect, to fixed.Vec) bool {
	space, width := s.spaces[s.typ(key)], s.kind(key).Size
	for y := site.Min.Y - width; y <= site.Max.Y; y++ {
		for x := site.Min.X - width; x <= site.Max.X; x++ {
			square := grid.Rect{Min: grid.Cell{X: x, Y: y}, Max: grid.Cell{X: x + width, Y: y + width}}
			if space.Connected(to, square.Centre()) &&
				(x >= site.Min.X && x+width <= site.Max.X || y >= site.Min.Y && y+width <= site.Max.Y) {
				return true
			}
		}
	}
	return false
}

func TestAmongRandomWallsNewUnitsGetOutOrWaitAndCrossNothing(t *testing.T) {
	var out, waiting int
	for seed := range uint64(120) {
		c := &chaos{Rand: fixed.Rand(seed)}
		s := stage(t, c.clutter(), quickly, tweak("assault_walker", func(u *rules.Unit) { u.Work /= 10 })).rich()
		factory := s.put(us, "land_factory3", 32.5, 32.5)
		build := func() {
			_, _ = s.Place(us, s.typ("generator"), at(32.5, 32.5).Add(c.Angle().Vec(length(4.2))), 0) // if there is room
		}
		for range c.Below(60) {
			build()
		}
		key, site, open := [...]string{"tank", "assault_walker"}[c.Below(2)], s.unit(factory).site(), at(5, 58)
		s.tell(turnDoor(grid.Side(c.Below(5))), factory)
		if c.oneIn(2) {
			s.tell(move(5, 58), factory)
		}
		s.tell(s.producing(key, 1), factory)
		hadWay, builtOver := s.hasWayOut(key, site, open), c.oneIn(3)
		for range 10 * second {
			s.stepRollingOut(site)
			if builtOver && len(s.all(us, key)) > 0 {
				build()
			}
		}
		switch made := s.all(us, key); {
		case len(made) == 0 && (hadWay || s.unit(factory).conduct != view.Blocked):
			t.Errorf("seed %d: no %s came out; there was a way: %v", seed, key, hadWay)
		case len(made) == 0:
			waiting++
		case s.unit(made[0]).rollingOut():
			if s.unit(made[0]).conduct != view.Blocked || s.hasWayOut(key, site, open) {
				t.Errorf("seed %d: the %s is still inside", seed, key)
			}
		case hadWay && !builtOver && !s.spaceOf(s.unit(made[0])).Connected(s.unit(made[0]).pos, open):
			t.Errorf("seed %d: the %s is walled in at %v", seed, key, s.unit(made[0]).pos)
		default:
			out++
		}
	}
	if out < 60 || waiting < 3 {
		t.Errorf("%d got out and %d waited, too few to tell", out, waiting)
	}
}

func TestNoFactorySiteOfADuelMapPutsUnitsBeyondAWall(t *testing.T) {
	for _, name := range []string{"cinder-pit", "twin-fords", "red-mesa"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m, err := maps.Open(name)
			if err != nil {
				t.Fatal(err)
			}
			checkFactorySites(t, m)
		})
	}
}

// checkFactorySites tries a factory on every legal site of a map that a start leads to.
func checkFactorySites(t *testing.T, m *grid.Map) {
	s := stage(t, m)
	def, tried := s.kind("land_factory3"), 0
	for i := range m.Width * m.Height {
		site := grid.Footprint(grid.Cell{X: i % m.Width, Y: i / m.Width}.Centre(), def.Size)
		if m.Site(site, false) != grid.NoObstacle || !s.spaces[s.typ("tank")].Connected(site.Centre(), m.Starts[0]) {
			continue
		}
		tried++
		factory := s.spawn(us, s.typ("land_factory3"), site.Centre(), 0)
		s.turnDoor(factory, grid.AnySide)
		s.occupy(factory)
		for _, key := range []string{"tank", "assault_walker"} {
			if fault := s.faultOfExit(key, factory); fault != "" {
				t.Errorf("a %s from a factory at (%v, %v) %s", key, inCells(factory.pos.X), inCells(factory.pos.Y), fault)
			}
		}
		s.remove(factory)
		s.flow = s.flow[:0]
	}
	if tried < 1000 {
		t.Errorf("only %d sites were tried", tried)
	}
}

func (s *scene) faultOfExit(key string, factory *unit) string {
	u := &unit{typ: s.typ(key), unitCache: unitCache{def: s.kind(key), team: factory.team}}
	space := s.spaceOf(u)
	exit, found := s.exitFor(u, factory, &task{})
	u.course.end = exit
	leadsOut := func(start fixed.Vec) bool { return s.hasWayOut(key, factory.site(), space.NearestFit(start)) }
	leadsTo := func(start fixed.Vec) bool { return space.Connected(exit, space.NearestFit(start)) }
	switch {
	case !slices.ContainsFunc(s.terrain.Starts, leadsOut):
		return ""
	case !found:
		return "finds no exit"
	case !space.Bare().Clear(u.inside(factory.site(), exit), exit):
		return fmt.Sprint("crosses a wall to ", exit)
	case !slices.ContainsFunc(s.terrain.Starts, leadsTo):
		return fmt.Sprint("is walled in at ", exit)
	case !space.Clear(exit, s.rallyBeyond(u, factory)):
		return "rallies beyond a wall"
	}
	return ""
}
