package bench

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/nav"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// PathsResult compares the ways driven with the optimal ones.
type PathsResult struct {
	Arrived   int
	RatioMean float64
	RatioMax  float64
}

// Paths drives one raider along each problem. It has arrived when it has stopped within the goal's cell.
func Paths(ctx context.Context, m *grid.Map, problems []Problem) (PathsResult, error) {
	var result PathsResult
	var measured float64
	r := assets.Rules()
	for _, p := range problems {
		trial, err := stageTrip(r, m, p, r.Find("raider"), []fixed.Vec{p.Start.Centre()})
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return result, err
		}
		at, driven := p.Start.Centre(), 0.0
		leg := func(to fixed.Vec) float64 { return math.Hypot(cells(to.X-at.X), cells(to.Y-at.Y)) }
		for limit := timeFor(r, "raider", p, 1); trial.busy() && trial.Tick() < limit; {
			trial.Step()
			driven += leg(trial.Seen.Units[0].Pos)
			at = trial.Seen.Units[0].Pos
		}
		trial.Close()
		if trial.busy() || grid.CellAt(at) != p.Goal {
			continue
		}
		result.Arrived++
		if p.Optimal > 0 {
			ratio := (driven + leg(p.Goal.Centre())) / p.Optimal
			measured++
			result.RatioMean += (ratio - result.RatioMean) / measured
			result.RatioMax = max(result.RatioMax, ratio)
		}
	}
	return result, nil
}

// CrowdResult tells how a group got along.
type CrowdResult struct {
	Arrived int
	Ticks   fixed.Tick
	TickMax time.Duration
}

// Crowd sends tanks as one group along the longest problem. A tank has arrived
// when it has stopped on one of the cells nearest to the goal by road, counting
// four cells for each tank.
func Crowd(ctx context.Context, m *grid.Map, problems []Problem, units int) (CrowdResult, error) {
	var result CrowdResult
	p := slices.MaxFunc(problems, func(a, b Problem) int { return cmp.Compare(a.Optimal, b.Optimal) })
	r, roads := assets.Rules(), nav.New(m).Space(grid.Land, 1)
	trial, err := stageTrip(r, m, p, r.Find("tank"), roads.Spread(nil, p.Start.Centre(), fixed.Cell, units))
	if err != nil {
		return result, err
	}
	defer trial.Close()
	for limit := timeFor(r, "tank", p, units); trial.busy() && trial.Tick() < limit; {
		if err := ctx.Err(); err != nil {
			return result, err
		}
		result.TickMax = max(result.TickMax, trial.Step())
	}
	nearGoal := make([]bool, len(m.Terrain))
	for _, place := range roads.Spread(nil, p.Goal.Centre(), fixed.Cell, 4*units) {
		nearGoal[m.Index(grid.CellAt(place))] = true
	}
	for i := range trial.Seen.Units {
		if u := &trial.Seen.Units[i]; len(trial.Seen.OrdersOf(u)) == 0 && nearGoal[m.Index(grid.CellAt(u.Pos))] {
			result.Arrived++
		}
	}
	result.Ticks = trial.Tick()
	return result, nil
}

// timeFor allows four times the optimal drive, a minute, and two seconds a unit for passing through a gap.
func timeFor(r *rules.Rules, key string, p Problem, units int) fixed.Tick {
	return fixed.Tick(4*p.Optimal/cells(r.Type(r.Find(key)).Speed)) + (60+2*fixed.Tick(units))*fixed.Second
}

// stageTrip puts units on places, all facing east, and returns one order for them to go to a problem's goal.
func stageTrip(r *rules.Rules, m *grid.Map, p Problem, t rules.TypeID, places []fixed.Vec) (*Peer, error) {
	withStart := *m
	withStart.Starts = []fixed.Vec{p.Start.Centre()}
	w, err := sim.New(r, &withStart, sim.Setup{Teams: []order.Team{0}, UnitLimit: sim.MaxUnitLimit, Empty: true})
	if err != nil {
		return nil, err
	}
	move := order.Command{Kind: order.Move, Pos: p.Goal.Centre()}
	for _, place := range places {
		id, err := w.Place(0, t, place, 0)
		if err != nil {
			return nil, err
		}
		move.Units = append(move.Units, id)
	}
	return NewPeer(setup.Match{Rules: r, Map: &withStart, Seats: Seats(1)}, w, []order.Issued{{Command: move}}, nil)
}

// Limits of a scenario file.
const (
	maxProblems = 100_000
	maxLine     = 1 << 16 // bytes
)

// Problem is a way to find, and the length in cells of the shortest one in eight directions.
type Problem struct {
	Start, Goal grid.Cell
	Optimal     float64
}

// lines hands out the lines of a file that are not blank, and knows where it is.
type lines struct {
	scanner *bufio.Scanner
	number  int
}

func readLines(r io.Reader) *lines {
	scanner := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	scanner.Buffer(nil, maxLine)
	return &lines{scanner: scanner}
}

func (l *lines) next() (string, bool) {
	for l.scanner.Scan() {
		l.number++
		if line := strings.TrimSpace(l.scanner.Text()); line != "" {
			return line, true
		}
	}
	return "", false
}

// fault returns an error for the current line, unless reading failed before it.
func (l *lines) fault(text string) error {
	if err := l.scanner.Err(); err != nil {
		return fmt.Errorf("line %d: %w", l.number+1, err)
	}
	return fmt.Errorf("line %d: %s", max(l.number, 1), text)
}

// ReadMap reads a map in the format of the Moving AI Lab's grid benchmarks.
func ReadMap(r io.Reader) (*grid.Map, error) {
	in := readLines(r)
	width, height, err := readHeader(in)
	if err != nil {
		return nil, err
	}
	m := grid.New(max(width, grid.MinSide), max(height, grid.MinSide))
	for i := range m.Terrain {
		m.Terrain[i] = grid.Water
	}
	for y := range height {
		row, _ := in.next()
		if len(row) != int(width) {
			return nil, in.fault(fmt.Sprintf("row %d has %d cells, not %d", y, len(row), width))
		}
		for x := range width {
			switch row[x] {
			case '.', 'G', 'S':
				m.Terrain[m.Index(grid.Cell{X: x, Y: y})] = grid.Ground
			case '@', 'O', 'T', 'W':
			default:
				return nil, in.fault(fmt.Sprintf("%q is no kind of terrain", row[x]))
			}
		}
	}
	return m, nil
}

func readHeader(in *lines) (width, height int32, err error) {
	for {
		line, _ := in.next()
		words := strings.Fields(line)
		switch {
		case line == "map" && width > 0 && height > 0:
			return width, height, nil
		case len(words) == 2 && words[0] == "type":
		case len(words) == 2 && (words[0] == "width" || words[0] == "height"):
			side, err := strconv.Atoi(words[1])
			if err != nil || side < 1 || side > grid.MaxSide {
				return 0, 0, in.fault(fmt.Sprintf("the %s must be 1 to %d", words[0], grid.MaxSide))
			}
			if words[0] == "width" {
				width = int32(side)
			} else {
				height = int32(side)
			}
		default:
			return 0, 0, in.fault(`a map starts with the lines "type", "height", "width" and "map"`)
		}
	}
}

// ReadProblems reads the scenario file that goes with a map.
func ReadProblems(r io.Reader, m *grid.Map) ([]Problem, error) {
	in := readLines(r)
	if line, _ := in.next(); !strings.HasPrefix(line, "version") {
		return nil, in.fault(`a scenario starts with the line "version 1"`)
	}
	var problems []Problem
	for line, ok := in.next(); ok; line, ok = in.next() {
		p, err := parseProblem(strings.Fields(line))
		switch {
		case err != nil:
			return nil, in.fault(err.Error())
		case !m.At(p.Start).Passable() || !m.At(p.Goal).Passable():
			return nil, in.fault("the start or the goal is not on open ground; is this the right map?")
		case len(problems) == maxProblems:
			return nil, in.fault(fmt.Sprintf("there are more than %d problems", maxProblems))
		}
		problems = append(problems, p)
	}
	if len(problems) == 0 || in.scanner.Err() != nil {
		return nil, in.fault("there are no problems")
	}
	return problems, nil
}

// parseProblem counts from the end of a row, because the map's name may hold spaces.
func parseProblem(words []string) (p Problem, err error) {
	if len(words) < 9 {
		return p, errors.New("a problem has nine columns")
	}
	words = words[len(words)-5:]
	for i, field := range []*int32{&p.Start.X, &p.Start.Y, &p.Goal.X, &p.Goal.Y} {
		n, err := strconv.ParseInt(words[i], 10, 32)
		if err != nil {
			return p, fmt.Errorf("%q is no cell number", words[i])
		}
		*field = int32(n)
	}
	p.Optimal, err = strconv.ParseFloat(words[4], 64)
	if err != nil || math.IsNaN(p.Optimal) || p.Optimal < 0 || p.Optimal > grid.MaxSide*grid.MaxSide {
		return p, fmt.Errorf("%q is no length", words[4])
	}
	return p, nil
}
