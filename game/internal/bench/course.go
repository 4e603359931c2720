package bench

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ackack-rts/ackack/sim/grid"
)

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
