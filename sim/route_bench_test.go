package sim

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

// mazePitch is a corridor of six cells and its walls.
const mazePitch = 8

// maze returns a square maze with one way between any two of its rooms, which is long and winding.
func maze(rooms int32) *grid.Map {
	side := rooms * mazePitch
	m := paint(plain(side, side), 0, 0, side, side, grid.Rock, 0)
	m.Starts = []fixed.Vec{at(4, 4)}
	random, dug := fixed.Rand(1), map[grid.Cell]bool{{}: true}
	for trail := []grid.Cell{{}}; len(trail) > 0; {
		here := trail[len(trail)-1]
		var fresh []grid.Cell
		for _, step := range []grid.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
			next := grid.Cell{X: here.X + step.X, Y: here.Y + step.Y}
			if !dug[next] && min(next.X, next.Y) >= 0 && max(next.X, next.Y) < rooms {
				fresh = append(fresh, next)
			}
		}
		if len(fresh) == 0 {
			trail = trail[:len(trail)-1]
			continue
		}
		next := fresh[random.Below(int32(len(fresh)))]
		paint(m, min(here.X, next.X)*mazePitch+1, min(here.Y, next.Y)*mazePitch+1,
			(max(here.X, next.X)+1)*mazePitch-1, (max(here.Y, next.Y)+1)*mazePitch-1, grid.Ground, 0)
		dug[next] = true
		trail = append(trail, next)
	}
	return m
}

// crowds is eight seats, each its own team, with unarmed units scattered over a map.
type crowds struct {
	*scene
	random fixed.Rand
}

func stageCrowds(t testing.TB, m *grid.Map, options Options) *crowds {
	t.Helper()
	setup := Setup{Seed: 1, Teams: []order.Team{0, 1, 2, 3, 4, 5, 6, 7}, Empty: true, Options: options}
	return &crowds{stageWith(t, assets.Rules(), m, setup), 1}
}

func (c *crowds) anywhere() (x, y float64) {
	return float64(c.random.Below(c.terrain.Width)) + 0.5, float64(c.random.Below(c.terrain.Height)) + 0.5
}

func (c *crowds) scatter(seat order.Seat, count int) (ids []order.UnitID) {
	for range count {
		x, y := c.anywhere()
		ids = append(ids, c.put(seat, "engineer", x, y))
	}
	return ids
}

// underWay tells whether each of the units has had a way, at one of the times that it was asked.
func (c *crowds) underWay(ids ...order.UnitID) func() bool {
	waiting := slices.Clone(ids)
	return func() bool {
		waiting = slices.DeleteFunc(waiting, func(id order.UnitID) bool { return c.unit(id).course.phase != lost })
		return len(waiting) == 0
	}
}

// slowestTick keeps the least time that each tick took in any run, since all that disturbs a run makes it slower.
type slowestTick []time.Duration

func (times *slowestTick) run(s *scene, ticks int, afterEach func()) {
	for i := range ticks {
		began := time.Now()
		s.Step(s.commands)
		took := time.Since(began)
		s.commands = nil
		if i == len(*times) {
			*times = append(*times, took)
		}
		(*times)[i] = min((*times)[i], took)
		afterEach()
	}
}

func (times *slowestTick) report(b *testing.B) {
	b.Helper()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(slices.Max(*times).Seconds()*1000, "ms/worst-tick")
}

func benchmarkOrders(b *testing.B, m *grid.Map, seats order.Seat) {
	var times slowestTick
	var waited fixed.Tick
	for b.Loop() {
		c := stageCrowds(b, m, Options{})
		var armies [][]order.UnitID
		for seat := range seats {
			armies = append(armies, c.scatter(seat, 1000))
		}
		c.step()
		for _, army := range armies {
			c.tell(move(c.anywhere()), army...)
		}
		allSetOut := c.underWay(slices.Concat(armies...)...)
		waited = 0
		times.run(c.scene, 700, func() {
			if waited == 0 && allSetOut() {
				waited = c.tick - 1
			}
		})
	}
	times.report(b)
	b.ReportMetric(float64(waited), "ticks/last-sets-out")
}

func BenchmarkOrdersInAMaze(b *testing.B) {
	m := maze(128)
	for _, seats := range []order.Seat{1, 8} {
		b.Run(fmt.Sprint(seats, " seats"), func(b *testing.B) { benchmarkOrders(b, m, seats) })
	}
}

// busyGround returns a world in which 4,000 units have goals of their own, and sites for as many generators.
func busyGround(b *testing.B, m *grid.Map, options Options) (c *crowds, sites []fixed.Vec) {
	b.Helper()
	c = stageCrowds(b, m, options)
	units := c.scatter(us, 3000)
	units = append(units, c.scatter(them, 1000)...)
	for _, id := range units {
		c.tell(move(c.anywhere()), id)
	}
	c.until(300*second, "all under way", c.underWay(units...))
	for len(sites) < 4000 {
		site := grid.Footprint(at(c.anywhere()), 2)
		taken := func(p fixed.Vec) bool { return grid.Footprint(p, 2).Overlaps(site) }
		if c.paths.Open(site) && len(c.standingOn(site.Grow(1))) == 0 && !slices.ContainsFunc(sites, taken) {
			sites = append(sites, site.Centre())
		}
	}
	return c, sites
}

func BenchmarkBuildingsComeAndGoAmongRoutes(b *testing.B) {
	m, err := maps.Open("the-narrows")
	if err != nil {
		b.Fatal(err)
	}
	b.Run("fog", func(b *testing.B) { benchmarkBuildings(b, m, Options{}) })
	b.Run("no fog", func(b *testing.B) { benchmarkBuildings(b, m, Options{NoFog: true}) })
}

func benchmarkBuildings(b *testing.B, m *grid.Map, options Options) {
	var times slowestTick
	for b.Loop() {
		c, sites := busyGround(b, m, options)
		c.units = slices.Grow(c.units, 6*len(sites))
		var buildings []order.UnitID
		began := c.tick
		c.Watch(func(stage Stage) {
			switch {
			case stage == Economy && c.tick == began+1:
				for _, site := range sites {
					buildings = append(buildings, c.startConstruction(us, c.typ("generator"), site, grid.AnySide).id)
				}
			case stage == Deaths && c.tick == began+30:
				for _, id := range buildings {
					c.unit(id).health = 0
				}
			}
		})
		times.run(c.scene, 60, func() {})
	}
	times.report(b)
}
