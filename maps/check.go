package maps

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/maps/internal/survey"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/nav"
	"github.com/ackack-rts/ackack/sim/phrase"
)

// What [Check] asks of a map.
const (
	baseReach = 12 * fixed.Cell // around a start, where about 450 cells lie
	baseCells = 300             // of those can be built on

	nearby = 36 * fixed.Cell // a drive to mass

	tolerance = 10 // percent, by which the seats' distances may differ
)

// Report is what [Check] has found.
type Report struct {
	Starts   []StartReport
	Problems []Problem
}

// StartReport measures what a seat has. Distances are as driven.
type StartReport struct {
	Cell grid.Cell
	// Room counts the cells close by that can be built on.
	Room int
	// NearbyMass counts the spots that are a short drive away, and no nearer to another start.
	NearbyMass int
	// OwnMass counts all spots that are clearly nearest to this start, and
	// ContestedMass those that another is about as near to.
	OwnMass, ContestedMass int
	// ToMass is the mean distance to the nearest spots, as many as are a seat's share.
	ToMass fixed.Dist
	// ToEnemies are the distances to the other starts that can be reached, the nearest first.
	ToEnemies []fixed.Dist
}

// Problem is something that makes a map unfair, or a part of it useless.
type Problem struct {
	Cell grid.Cell
	Text string
}

// String gives the problem with its cell.
func (p Problem) String() string { return fmt.Sprintf("cell %s: %s", cellName(p.Cell), p.Text) }

// Check measures a valid map, and lists what is wrong with it.
func Check(m *grid.Map) Report { return check(m, waysFrom(survey.New(m), m.Starts), tolerance) }

func waysFrom(ground *survey.Ground, starts []fixed.Vec) (ways []survey.Ways) {
	for _, start := range starts {
		ways = append(ways, ground.From(start))
	}
	return ways
}

type checker struct {
	Report
	m    *grid.Map
	ways []survey.Ways // from each start
}

func check(m *grid.Map, ways []survey.Ways, enemyTolerance int64) Report {
	c := &checker{m: m, ways: ways}
	for seat := range m.Starts {
		c.Starts = append(c.Starts, c.measure(seat))
	}
	if len(m.Starts) == 1 {
		c.complain(m.Starts[0], "this is the only start; a match needs two")
	}
	connected := c.checkRoutes()
	c.checkPlaces()
	c.checkMass()
	if connected {
		c.checkEnemies(enemyTolerance)
	}
	return c.Report
}

func (c *checker) complain(at fixed.Vec, format string, args ...any) {
	c.Problems = append(c.Problems, Problem{grid.CellAt(at), fmt.Sprintf(format, args...)})
}

// waysTo returns the length of a seat's way to a spot, and of the shortest of the others'.
func waysTo(ways []survey.Ways, seat int, spot fixed.Vec) (own, rival fixed.Dist) {
	rival = survey.NoWay
	for other, w := range ways {
		if other != seat {
			rival = min(rival, w.To(spot))
		}
	}
	return ways[seat].To(spot), rival
}

func (c *checker) measure(seat int) StartReport {
	start, ways := c.m.Starts[seat], c.ways[seat]
	s := StartReport{Cell: grid.CellAt(start)}
	around := grid.Footprint(start, 2*int32(baseReach/fixed.Cell)+2)
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x := around.Min.X; x < around.Max.X; x++ {
			cell := grid.Cell{X: x, Y: y}
			if c.m.At(cell) == grid.Ground && start.Within(cell.Centre(), baseReach) && ways.To(cell.Centre()) <= 2*baseReach {
				s.Room++
			}
		}
	}
	for _, spot := range c.m.Spots {
		own, rival := waysTo(c.ways, seat, spot)
		if own <= min(nearby, rival) {
			s.NearbyMass++
		}
		if exceeds(rival, own, tolerance) {
			s.OwnMass++
		} else if own != survey.NoWay && !exceeds(own, rival, tolerance) {
			s.ContestedMass++
		}
	}
	toSpots := reached(ways, c.m.Spots)
	toSpots = toSpots[:min(len(toSpots), len(c.m.Spots)/len(c.m.Starts))]
	var sum int64
	for _, d := range toSpots {
		sum += int64(d)
	}
	s.ToMass = fixed.Dist(sum / int64(max(1, len(toSpots))))
	s.ToEnemies = reached(ways, slices.Delete(slices.Clone(c.m.Starts), seat, seat+1))
	return s
}

// reached returns the distances to those places that have a way, the nearest first.
func reached(ways survey.Ways, places []fixed.Vec) (distances []fixed.Dist) {
	for _, p := range places {
		if d := ways.To(p); d != survey.NoWay {
			distances = append(distances, d)
		}
	}
	slices.Sort(distances)
	return distances
}

// checkRoutes asks the simulation's own router. It reports whether the narrowest units get through.
func (c *checker) checkRoutes() (connected bool) {
	routes, connected := nav.New(c.m), true
	for seat := 1; seat < len(c.m.Starts); seat++ {
		for _, width := range []int32{1, 2, 4} {
			layer := routes.Layer(width)
			from, goal := layer.NearestFit(c.m.Starts[seat]), layer.NearestFit(c.m.Starts[0])
			end := layer.Reachable(from, goal)
			if end == goal && from.Within(c.m.Starts[seat], baseReach) && goal.Within(c.m.Starts[0], baseReach) && layer.Fits(from) {
				continue
			}
			units := fmt.Sprintf("units %d cells wide", width)
			if width == 1 {
				units, connected = "land units", false
			}
			c.complain(c.m.Starts[seat], "%s cannot reach start 1 from start %d; they get no nearer than cell %s", units, seat+1, cellName(grid.CellAt(end)))
			break
		}
	}
	return connected
}

func (c *checker) checkPlaces() {
	cutOff := func(p fixed.Vec) bool {
		return !slices.ContainsFunc(c.ways, func(w survey.Ways) bool { return w.To(p) != survey.NoWay })
	}
	for seat, s := range c.Starts {
		if s.Room < baseCells {
			c.complain(c.m.Starts[seat], "start %d has no room for a base: %d cells within %d can be built on, and it needs %d", seat+1, s.Room, baseReach/fixed.Cell, baseCells)
		}
	}
	for _, spot := range c.m.Spots {
		if cutOff(spot) {
			c.complain(spot, "this mass spot is blocked: no start has a way to it")
		}
	}
	for _, wreck := range c.m.Wrecks {
		if cutOff(wreck.Pos) {
			c.complain(wreck.Pos, "this wreck is blocked: no start has a way to it")
		}
	}
}

// best returns the first seat with the least of something.
func (c *checker) best(of func(StartReport) int) (seat int) {
	for i, s := range c.Starts {
		if of(s) < of(c.Starts[seat]) {
			seat = i
		}
	}
	return seat
}

// wholeCells rounds to the nearest, as the table of "map check" does above the problems.
func wholeCells(d fixed.Dist) fixed.Dist { return (d + fixed.Cell/2) / fixed.Cell }

func exceeds(d, least fixed.Dist, percent int64) bool {
	return int64(d)*100 > int64(least)*(100+percent)
}

func (c *checker) checkMass() {
	richest := c.best(func(s StartReport) int { return -s.NearbyMass })
	widest := c.best(func(s StartReport) int { return -s.OwnMass })
	nearest := c.best(func(s StartReport) int { return int(cmp.Or(s.ToMass, survey.NoWay)) })
	for seat, s := range c.Starts {
		switch most, least := c.Starts[richest].NearbyMass, c.Starts[nearest].ToMass; {
		case most == 0:
			c.complain(c.m.Starts[seat], "start %d has no mass within a drive of %d cells", seat+1, nearby/fixed.Cell)
		case s.NearbyMass < most:
			c.complain(c.m.Starts[seat], "unequal mass: start %d has %s within a drive of %d cells, and start %d has %d",
				seat+1, phrase.Count(s.NearbyMass, "spot"), nearby/fixed.Cell, richest+1, most)
		case s.OwnMass+s.ContestedMass < c.Starts[widest].OwnMass:
			c.complain(c.m.Starts[seat], "unequal mass: start %d can claim %s, and start %d is clearly the nearest to %d",
				seat+1, phrase.Count(s.OwnMass+s.ContestedMass, "spot"), widest+1, c.Starts[widest].OwnMass)
		case exceeds(s.ToMass, least, tolerance):
			c.complain(c.m.Starts[seat], "unequal mass: start %d drives a mean of %d cells to its share of the spots, and start %d only %d",
				seat+1, wholeCells(s.ToMass), nearest+1, wholeCells(least))
		}
	}
}

// checkEnemies compares each seat's nearest enemy with the others' nearest, its second with their second, and so on.
func (c *checker) checkEnemies(percent int64) {
	ordinals := [...]string{"", "second ", "third ", "fourth ", "fifth ", "sixth ", "seventh "}
	known := len(c.Starts[c.best(func(s StartReport) int { return len(s.ToEnemies) })].ToEnemies)
	for seat, s := range c.Starts {
		for n, d := range s.ToEnemies[:known] {
			other := c.best(func(s StartReport) int { return int(s.ToEnemies[n]) })
			if least := c.Starts[other].ToEnemies[n]; exceeds(d, least, percent) {
				c.complain(c.m.Starts[seat], "unequal distances: start %d drives %d cells to its %snearest enemy, and start %d only %d",
					seat+1, wholeCells(d), ordinals[n], other+1, wholeCells(least))
				break
			}
		}
	}
}
