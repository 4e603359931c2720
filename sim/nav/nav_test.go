package nav

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// drawn makes a grid from a picture in which # is a wall, and returns the centres of the cells marked a and b.
func drawn(picture string) (g *Grid, a, b fixed.Vec) {
	rows := strings.Fields(picture)
	m := grid.New(int32(len(rows[0])), int32(len(rows)))
	for y, row := range rows {
		for x, mark := range row {
			c := grid.Cell{X: int32(x), Y: int32(y)}
			switch mark {
			case '#':
				m.Terrain[m.Index(c)] = grid.Rock
			case 'a':
				a = c.Centre()
			case 'b':
				b = c.Centre()
			}
		}
	}
	return New(m), a, b
}

func lengthOf(points []fixed.Vec) (cells float64) {
	for i := 1; i < len(points); i++ {
		cells += float64(points[i].Sub(points[i-1]).Len()) / float64(fixed.Cell)
	}
	return cells
}

func TestARouteBendsOnlyAtCorners(t *testing.T) {
	g, a, b := drawn(`
		a...........
		............
		########....
		########....
		............
		.b..........`)
	if points, _ := g.Space(grid.Land, 1).Route(a, b); len(points) != 4 || lengthOf(points) > 18.3 {
		t.Errorf("%.1f cells by %v", lengthOf(points), points)
	}
}

func TestNoRouteSlipsBetweenDiagonalWalls(t *testing.T) {
	g, a, b := drawn(`
		a..#
		..#.
		.#..
		#..b`)
	space := g.Space(grid.Land, 1)
	if points, _ := space.Route(a, b); points != nil || space.Clear(a, b) {
		t.Errorf("got through by %v", points)
	}
	if got := grid.CellAt(space.Reachable(a, b)); got != (grid.Cell{X: 1, Y: 1}) {
		t.Errorf("the nearest reachable cell is %v", got)
	}
}

func randomMap(random *fixed.Rand) *grid.Map {
	m := grid.New(8+random.Below(140), 8+random.Below(140))
	density := random.Below(25)
	for i := range m.Terrain {
		if random.Below(100) < density*density/16 {
			m.Terrain[i] = grid.Water
		}
	}
	return m
}

func anyFreeCell(random *fixed.Rand, sp *Space) fixed.Vec {
	return sp.NearestFit(sp.placeOf(grid.Cell{X: random.Below(sp.rows.width), Y: random.Below(sp.rows.height)}))
}

// costsFrom is the plain search that Route must match: every cell, in eight directions.
func costsFrom(sp *Space, from grid.Cell) map[grid.Cell]float64 {
	costs := map[grid.Cell]float64{from: 0}
	for queue := []grid.Cell{from}; len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		for _, d := range directions() {
			next, cost := grid.Cell{X: c.X + d.X, Y: c.Y + d.Y}, costs[c]+math.Hypot(float64(d.X), float64(d.Y))
			if old, seen := costs[next]; sp.canStep(c, d.X, d.Y) && (!seen || cost < old-1e-6) {
				costs[next], queue = cost, append(queue, next)
			}
		}
	}
	return costs
}

func shortest(sp *Space, from, to grid.Cell) float64 {
	if cost, reached := costsFrom(sp, from)[to]; reached {
		return cost
	}
	return math.Inf(1)
}

func TestRoutesAreDrivableAndNoLongerThanAPlainSearchFinds(t *testing.T) {
	random := fixed.Rand(1)
	for round := range 90 {
		sp := New(randomMap(&random)).Space(grid.Land, 1<<(round%3))
		from, to := anyFreeCell(&random, sp), anyFreeCell(&random, sp)
		if !sp.Fits(from) {
			continue
		}
		points, _ := sp.Route(from, to)
		want := shortest(sp, sp.cellOf(from), sp.cellOf(to))
		reachable := sp.Reachable(from, to) == to
		if reachable == math.IsInf(want, 1) || reachable != (points != nil) || lengthOf(points) > want+0.05 {
			t.Fatalf("round %d: reachable %v, in %.2f cells; want %.2f", round, reachable, lengthOf(points), want)
		}
		for i := 1; i < len(points); i++ {
			if !sp.Clear(points[i-1], points[i]) {
				t.Fatalf("round %d: leg %d of %v is blocked", round, i, points)
			}
		}
	}
}

func TestAClearLineFitsAllAlongAndSlidingAlwaysFits(t *testing.T) {
	random := fixed.Rand(2)
	for round := range 60 {
		sp := New(randomMap(&random)).Space(grid.Land, 1<<(round%3))
		p := anyFreeCell(&random, sp)
		for i := 0; i < 200 && sp.Fits(p); i++ {
			step := random.Scatter(4 * fixed.Cell)
			fitsAllAlong := true
			for part := range int64(257) {
				fitsAllAlong = fitsAllAlong && sp.Fits(p.Add(step.Scale(part, 256)))
			}
			if sp.Clear(p, p.Add(step)) && !fitsAllAlong {
				t.Fatalf("round %d: %v is called clear from %v", round, step, p)
			}
			next := sp.Slide(p, step)
			if !sp.Fits(next) || sp.Reachable(p, next) != next {
				t.Fatalf("round %d: slid from %v into or through a wall, to %v", round, p, next)
			}
			p = next
		}
	}
}

func TestAnswersAndCostsDoNotDependOnHistory(t *testing.T) {
	random := fixed.Rand(3)
	for round := range 30 {
		m := randomMap(&random)
		used, fresh := New(m), New(m)
		site := func() grid.Rect {
			return grid.Footprint(anyFreeCell(&random, fresh.Space(grid.Land, 1)), 1+random.Below(5))
		}
		for range 10 {
			gone := site()
			used.Block(gone)
			narrow := used.Space(grid.Land, 1)
			narrow.Route(anyFreeCell(&random, narrow), anyFreeCell(&random, narrow))
			used.Unblock(gone)
		}
		stays := site()
		used.Block(stays)
		fresh.Block(stays)
		width := int32(1) << (round % 3)
		from, to := anyFreeCell(&random, fresh.Space(grid.Land, width)), anyFreeCell(&random, fresh.Space(grid.Land, width))
		got, gotSteps := used.Space(grid.Land, width).Route(from, to)
		want, wantSteps := fresh.Space(grid.Land, width).Route(from, to)
		if !slices.Equal(got, want) || gotSteps != wantSteps {
			t.Fatalf("round %d: %v in %d steps, want %v in %d", round, got, gotSteps, want, wantSteps)
		}
	}
}

func TestSpreadFillsTheRoomBeforeItCrossesAWall(t *testing.T) {
	g, a, _ := drawn(`
		...#....
		..a#....
		...#....
		...#....
		........`)
	places := g.Space(grid.Land, 1).Spread(nil, a, fixed.Cell, 12)
	if len(places) != 12 || slices.ContainsFunc(places, func(p fixed.Vec) bool { return p.X > 3*fixed.Cell }) {
		t.Errorf("got %v", places)
	}
}

// A flood over the cells is the plain labelling that the sectors must match.
func TestRegionsAndNearestPlacesMatchAFloodAsBuildingsComeAndGo(t *testing.T) {
	random := fixed.Rand(4)
	for round := range 30 {
		g := New(randomMap(&random))
		sp := g.Space(grid.Land, 1<<(round%3))
		var sites []grid.Rect
		for range 40 {
			sites = append(sites, grid.Footprint(anyFreeCell(&random, sp), 1+random.Below(9)))
			g.Block(sites[len(sites)-1])
			if random.Below(3) == 0 {
				g.Unblock(sites[0])
				sites = sites[1:]
			}
		}
		from := anyFreeCell(&random, sp)
		if !sp.Fits(from) {
			continue
		}
		reached := costsFrom(sp, sp.cellOf(from))
		for range 20 {
			cell := grid.Cell{X: random.Below(sp.rows.width), Y: random.Below(sp.rows.height)}
			goal, want := sp.placeOf(cell), int64(math.MaxInt64)
			for c := range reached {
				want = min(want, sp.placeOf(c).Sub(goal).LenSquared())
			}
			got := sp.Reachable(from, goal)
			if _, ok := reached[sp.cellOf(got)]; !ok || got.Sub(goal).LenSquared() != want {
				t.Fatalf("round %d: the nearest to %v is not %v", round, goal, got)
			}
			square := grid.Rect{Min: cell, Max: grid.Cell{X: cell.X + sp.width, Y: cell.Y + sp.width}}
			fits := g.terrain.Site(square, false) == grid.NoObstacle && !slices.ContainsFunc(sites, square.Overlaps)
			if sp.Fits(goal) != fits || sp.columns.free(cell.Y, cell.X) != fits {
				t.Fatalf("round %d: a unit fits on %v: got %v", round, square, !fits)
			}
		}
	}
}

func TestStretchesLeadToTheGoalByAWayThatIsNotMuchLonger(t *testing.T) {
	random, stretches := fixed.Rand(5), 0
	for round := range 12 {
		m := grid.New(500, 400)
		for range 150 {
			site := grid.Footprint(grid.Cell{X: random.Below(500), Y: random.Below(400)}.Centre(), 4+random.Below(30))
			site = site.Intersect(m.Bounds())
			for y := site.Min.Y; y < site.Max.Y; y++ {
				for x := site.Min.X; x < site.Max.X; x++ {
					m.Terrain[m.Index(grid.Cell{X: x, Y: y})] = grid.Water
				}
			}
		}
		sp := New(m).Space(grid.Land, 1<<(round%3))
		from := sp.NearestFit(fixed.Vec{})
		goal := sp.Reachable(from, m.Size())
		whole, _ := sp.Route(from, goal)
		best, driven := lengthOf(whole), 0.0
		var planner Planner
		for left := int32(math.MaxInt32); left > 0; stretches++ {
			way := planner.Route(sp, from, goal, 0)
			if way.Left >= left || way.Points[0] != from {
				t.Fatalf("round %d: %+v leads no nearer than %d", round, way, left)
			}
			driven += lengthOf(way.Points)
			from, left = way.Points[len(way.Points)-1], way.Left
		}
		if from != goal || driven > best*1.15 {
			t.Errorf("round %d: %.0f cells to %v, want about %.0f to %v", round, driven, from, best, goal)
		}
	}
	if stretches < 36 {
		t.Errorf("only %d stretches were planned", stretches)
	}
}
