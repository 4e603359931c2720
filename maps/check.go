package maps

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/maps/internal/survey"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/nav"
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
	Cell    grid.Cell
	Message msg.Message
}

// Check measures a valid map, and lists what is wrong with it.
func Check(m *grid.Map) Report { return check(m, waysFrom(survey.New(m), m.Starts), tolerance) }

func waysFrom(ground *survey.Ground, starts []fixed.Vec) (ways []survey.Distances) {
	for _, start := range starts {
		ways = append(ways, ground.From(start))
	}
	return ways
}

type checker struct {
	Report
	m    *grid.Map
	ways []survey.Distances // from each start
}

func check(m *grid.Map, ways []survey.Distances, enemyTolerance int64) Report {
	c := &checker{m: m, ways: ways}
	for seat := range m.Starts {
		c.Starts = append(c.Starts, c.measure(seat))
	}
	if len(m.Starts) == 1 {
		c.report(m.Starts[0], "maps.check.only_start")
	}
	connected := c.checkRoutes()
	c.checkPlaces()
	c.checkMass()
	if connected {
		c.checkEnemies(enemyTolerance)
	}
	return c.Report
}

func (c *checker) report(at fixed.Vec, code msg.Code, args ...msg.Arg) {
	c.Problems = append(c.Problems, Problem{grid.CellAt(at), msg.New(code, args...)})
}

// reportStart notes a problem of a seat's start. Players count those from 1.
func (c *checker) reportStart(seat int, code msg.Code, args ...msg.Arg) {
	c.report(c.m.Starts[seat], code, append(args, msg.Int("Start", seat+1))...)
}

// waysTo returns the length of a seat's way to a spot, and of the shortest of the others'.
func waysTo(ways []survey.Distances, seat int, spot fixed.Vec) (own, rival fixed.Dist) {
	rival = survey.Unreachable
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
			p := cell.Centre()
			if c.m.At(cell) == grid.Ground && start.Within(p, baseReach) && ways.To(p) <= 2*baseReach {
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
		} else if own != survey.Unreachable && !exceeds(own, rival, tolerance) {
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
func reached(ways survey.Distances, places []fixed.Vec) (distances []fixed.Dist) {
	for _, p := range places {
		if d := ways.To(p); d != survey.Unreachable {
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
			layer := routes.Space(grid.Land, width)
			from, goal := layer.NearestFit(c.m.Starts[seat]), layer.NearestFit(c.m.Starts[0])
			end := layer.Reachable(from, goal)
			atHome := from.Within(c.m.Starts[seat], baseReach) && goal.Within(c.m.Starts[0], baseReach)
			if end == goal && atHome && layer.Fits(from) {
				continue
			}
			code := msg.Code("maps.check.narrow")
			if width == 1 {
				code, connected = "maps.check.cut_off", false
			}
			c.reportStart(seat, code, msg.Int("Width", width), cellArg("Cell", grid.CellAt(end)))
			break
		}
	}
	return connected
}

func (c *checker) checkPlaces() {
	cutOff := func(p fixed.Vec) bool {
		return !slices.ContainsFunc(c.ways, func(w survey.Distances) bool { return w.To(p) != survey.Unreachable })
	}
	for seat, s := range c.Starts {
		if s.Room < baseCells {
			c.reportStart(seat, "maps.check.no_room",
				msg.Int("Room", s.Room), cellsArg("Reach", baseReach), msg.Int("Needed", baseCells))
		}
	}
	for _, spot := range c.m.Spots {
		if cutOff(spot) {
			c.report(spot, "maps.check.blocked_spot")
		}
	}
	for _, wreck := range c.m.Wrecks {
		if cutOff(wreck.Pos) {
			c.report(wreck.Pos, "maps.check.blocked_wreck")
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

// cellsArg rounds to the nearest cell, as the table of "map check" does above the problems.
func cellsArg(arg string, d fixed.Dist) msg.Arg { return msg.Int(arg, (d+fixed.Cell/2)/fixed.Cell) }

func exceeds(d, least fixed.Dist, percent int64) bool {
	return int64(d)*100 > int64(least)*(100+percent)
}

func (c *checker) checkMass() {
	richest := c.best(func(s StartReport) int { return -s.NearbyMass })
	widest := c.best(func(s StartReport) int { return -s.OwnMass })
	nearest := c.best(func(s StartReport) int { return int(cmp.Or(s.ToMass, survey.Unreachable)) })
	most, least := c.Starts[richest].NearbyMass, c.Starts[nearest].ToMass
	for seat, s := range c.Starts {
		switch {
		case most == 0:
			c.reportStart(seat, "maps.check.no_mass", cellsArg("Drive", nearby))
		case s.NearbyMass < most:
			c.reportStart(seat, "maps.check.nearby_mass",
				msg.Count(s.NearbyMass), cellsArg("Drive", nearby), msg.Int("Rival", richest+1), msg.Int("Most", most))
		case s.OwnMass+s.ContestedMass < c.Starts[widest].OwnMass:
			c.reportStart(seat, "maps.check.own_mass",
				msg.Count(s.OwnMass+s.ContestedMass), msg.Int("Rival", widest+1), msg.Int("Most", c.Starts[widest].OwnMass))
		case exceeds(s.ToMass, least, tolerance):
			c.reportStart(seat, "maps.check.far_mass",
				cellsArg("Drive", s.ToMass), msg.Int("Rival", nearest+1), cellsArg("Least", least))
		}
	}
}

// checkEnemies compares each seat's nearest enemy with the others' nearest, its second with their second, and so on.
func (c *checker) checkEnemies(percent int64) {
	codes := [...]msg.Code{
		"maps.check.enemy1", "maps.check.enemy2", "maps.check.enemy3", "maps.check.enemy4",
		"maps.check.enemy5", "maps.check.enemy6", "maps.check.enemy7",
	}
	known := len(c.Starts[c.best(func(s StartReport) int { return len(s.ToEnemies) })].ToEnemies)
	for seat, s := range c.Starts {
		for n, d := range s.ToEnemies[:known] {
			other := c.best(func(s StartReport) int { return int(s.ToEnemies[n]) })
			if least := c.Starts[other].ToEnemies[n]; exceeds(d, least, percent) {
				c.reportStart(seat, codes[n], cellsArg("Drive", d), msg.Int("Rival", other+1), cellsArg("Least", least))
				break
			}
		}
	}
}
