package cli

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/bake"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/setup/lint"
	"github.com/ackack-rts/ackack/game/scenes"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// matchOptions describe a match.
type matchOptions struct {
	mapName, rulesPath string
	computers          []setup.Seat
	teams              []order.Team
	seed               uint64
	maxTicks           fixed.Tick
	speed              setup.Speed
}

// randomSeed returns a seed that is short enough to read out.
func randomSeed() uint64 { return rand.Uint64N(1_000_000) }

// newMatchOptions has so many normal computers, unless --ai names others.
func newMatchOptions(computers int) matchOptions {
	normal := []setup.Seat{{Computer: true, Level: ai.Normal}}
	return matchOptions{seed: randomSeed(), computers: slices.Repeat(normal, computers)}
}

func (m *matchOptions) flags(aiHelp msg.Code) []flag {
	return []flag{
		textFlag("map", "cli.flag.map", &m.mapName),
		valueFlag("ai", aiHelp, &m.computers, listOf(setup.ParseComputer)),
		valueFlag("teams", "cli.flag.teams", &m.teams, listOf(parseTeam)),
		valueFlag("seed", "cli.flag.seed", &m.seed, parseSeed),
		intFlag("max-ticks", "cli.flag.max_ticks", &m.maxTicks, 1, math.MaxInt32),
	}
}

func (m *matchOptions) speedFlag() flag {
	return valueFlag("speed", "cli.flag.speed", &m.speed, parseSpeed)
}

func parseTeam(text string) (order.Team, error) {
	team, err := parseInt(text, 1, order.MaxSeats)
	return order.Team(team - 1), err
}

func parseSpeed(text string) (setup.Speed, error) {
	const normal = float64(setup.NormalSpeed)
	const low, high = float64(setup.MinSpeed) / normal, float64(setup.MaxSpeed) / normal
	factor, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(factor) || factor < low || factor > high {
		return 0, msg.Error("cli.value.not_speed", msg.Text("Min", fmt.Sprint(low)), msg.Text("Max", fmt.Sprint(high)))
	}
	return setup.Speed(math.Round(factor * normal)), nil
}

// setup loads the map and the rules, and seats that many people before the computers.
func (m *matchOptions) setup(ctx context.Context, e *env, people int) (s setup.Match, err error) {
	s = setup.Match{Seed: m.seed, MaxTicks: m.maxTicks, Speed: m.speed}
	s.Seats = append(make([]setup.Seat, people), m.computers...)
	n := len(s.Seats)
	switch {
	case n < 2 || n > order.MaxSeats:
		return s, usageError{msg.Error("cli.usage.seats", msg.Int("Max", order.MaxSeats), msg.Int("Seats", n))}
	case m.teams != nil && len(m.teams) != n:
		return s, usageError{msg.Error("cli.usage.teams_for_seats", msg.Count(len(m.teams)), msg.Int("Seats", n))}
	case m.teams != nil && slices.Min(m.teams) == slices.Max(m.teams):
		return s, usageError{msg.Error("cli.usage.one_team")}
	}
	for i := range s.Seats {
		s.Seats[i].Colour = uint8(i)
		s.Seats[i].Team = order.Team(i)
		if m.teams != nil {
			s.Seats[i].Team = m.teams[i]
		}
	}

	s.Rules, err = e.loadRules(m.rulesPath)
	if err != nil {
		return s, err
	}
	if m.mapName == "" {
		s.Map, err = maps.ForSeats(n)
	} else {
		s.Map, err = e.findMap(ctx, m.mapName)
	}
	if err != nil {
		return s, err
	}
	return s, s.Validate()
}

// findMap opens a map by its name or path, looking among the player's own too, and prints its warnings.
func (e *env) findMap(ctx context.Context, name string) (*grid.Map, error) {
	m, warnings, err := bake.FindMap(ctx, name, store.MapsDir(e.dataDir))
	e.printWarnings(name, warnings)
	return m, err
}

// loadRules reads a rules file and prints its warnings, or without a path returns the built-in rules.
func (e *env) loadRules(path string) (*rules.Rules, error) {
	if path == "" {
		return assets.Rules(), nil
	}
	r, err := scenes.ReadRules(maps.Disk{}, path)
	if err == nil {
		e.printWarnings(path, lint.Rules(r))
	}
	return r, err
}

func (e *env) printWarnings(path string, warnings []msg.Message) {
	for _, warning := range warnings {
		e.progress(lang.Text("cli.file.warning", msg.Text("Path", path), msg.Part("Warning", warning)))
	}
}

// recordDestination is where the record of a match without a window goes.
func (e *env) recordDestination(path string) *library.Destination {
	return library.Open(e.dataDir).Destination(path, library.Bots, func(err error) {
		e.progress(lang.Text("cli.warning", msg.Text("Warning", oneLine(err))))
	})
}
