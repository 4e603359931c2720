package cli

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/phrase"
)

// matchFlags describe a match.
type matchFlags struct {
	mapName, rulesPath string
	computers          []ai.Player
	teams              []order.Team
	seed               uint64
	maxTicks           fixed.Tick
	speed              match.Speed
}

// maxRandomSeed keeps a seed that the game picks short enough to read out.
const maxRandomSeed = 1_000_000

func (m *matchFlags) bind(flags *flag.FlagSet, aiUsage string) {
	m.seed = rand.Uint64N(maxRandomSeed)
	flags.StringVar(&m.mapName, "map", "", "play on `MAP`: a name from \"ackack map list\", a generated map's, or a file (default: one that fits)")
	flags.StringVar(&m.rulesPath, "rules", "", "take the units from `FILE`, begun with \"ackack rules export\"")
	flags.Func("ai", aiUsage+"; a style may follow each, as in hard:rush (balanced, rush, economy, air or turtle)", list(&m.computers, ai.ParsePlayer))
	flags.Func("teams", "a `LIST` of each seat's team, such as 1,1,2,2 (default: each alone)", list(&m.teams, func(text string) (order.Team, error) {
		team, err := number(text, 1, order.MaxSeats)
		return order.Team(team - 1), err
	}))
	flags.Func("seed", "start the random numbers from `N` (default: a new one)", seedFlag(&m.seed))
	flags.Func("max-ticks", "stop undecided after `N` ticks, of which ten make a second", tick(&m.maxTicks))
}

func (m *matchFlags) bindSpeed(flags *flag.FlagSet) {
	flags.Func("speed", "play `X` times as fast", func(text string) error {
		const normal = float64(match.NormalSpeed)
		x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if low, high := float64(match.MinSpeed)/normal, float64(match.MaxSpeed)/normal; err != nil || !(x >= low && x <= high) {
			return fmt.Errorf("it must be a number from %v to %v", low, high)
		}
		m.speed = match.Speed(math.Round(x * normal))
		return nil
	})
}

// setup loads the map and the rules, and seats that many people before the computers.
func (m *matchFlags) setup(e *env, people int) (match.Setup, error) {
	s := match.Setup{Seed: m.seed, MaxTicks: m.maxTicks, Speed: m.speed, Seats: make([]match.Seat, people)}
	for _, p := range m.computers {
		s.Seats = append(s.Seats, match.Seat{Computer: true, Level: p.Level, Style: p.Style})
	}
	switch n := len(s.Seats); {
	case n < 2 || n > order.MaxSeats:
		return s, usagef("a match has 2 to %d seats, not %d", order.MaxSeats, n)
	case m.teams != nil && len(m.teams) != n:
		return s, usagef("--teams names %s for %d seats", phrase.Count(len(m.teams), "team"), n)
	case m.teams != nil && slices.Min(m.teams) == slices.Max(m.teams):
		return s, usagef("--teams puts all seats on one team")
	}
	for i := range s.Seats {
		s.Seats[i].Team, s.Seats[i].Colour = order.Team(i), uint8(i)
		if m.teams != nil {
			s.Seats[i].Team = m.teams[i]
		}
	}

	var err error
	if s.Rules, err = e.loadRules(m.rulesPath); err != nil {
		return s, err
	}
	if m.mapName == "" {
		s.Map, err = maps.ForSeats(len(s.Seats))
	} else {
		s.Map, err = e.findMap(m.mapName)
	}
	if err != nil {
		return s, err
	}
	return s, s.Validate()
}

func bindPlayer(flags *flag.FlagSet, p *online.Player) {
	flags.StringVar(&p.Name, "name", "", "appear to the others as `TEXT`")
	flags.Func("bot", "open no window, and let a computer of `LEVEL` easy, normal or hard play the seat", func(text string) (err error) {
		p.Bot, err = ai.ParseLevel(text)
		return err
	})
	flags.Func("rejoin", "catch up with a running match in that `WAY`: snapshot, replay or own (default: the quickest)", func(text string) (err error) {
		p.Rejoin, err = match.ParseWay(strings.ToLower(strings.TrimSpace(text)))
		return err
	})
	flags.Func("inject-desync", "change one unit's health at `TICK`, on this peer alone", tick(&p.InjectDesync))
}

// The range of a window's sides, in pixels.
const (
	minWindowSide = 240
	maxWindowSide = 16384
)

func bindWindow(flags *flag.FlagSet, l *launch.Options) {
	flags.Func("window", "open a window of `WxH` pixels", func(text string) error {
		width, height, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
		var errs [2]error
		l.Width, errs[0] = number(width, minWindowSide, maxWindowSide)
		l.Height, errs[1] = number(height, minWindowSide, maxWindowSide)
		if errs[0] != nil || errs[1] != nil {
			return fmt.Errorf("it must look like 1280x720, each side from %d to %d", minWindowSide, maxWindowSide)
		}
		return nil
	})
}

// given reports whether the command line has one of those flags, and names it.
func given(flags *flag.FlagSet, names ...string) (name string, ok bool) {
	flags.Visit(func(f *flag.Flag) {
		if slices.Contains(names, f.Name) {
			name, ok = f.Name, true
		}
	})
	return name, ok
}

// number reads a whole number from low to high.
func number(text string, low, high int) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < low || n > high {
		return 0, fmt.Errorf("%q is not a whole number from %d to %d", text, low, high)
	}
	return n, nil
}

// intFlag declares a flag for a whole number from low to high, and returns its value.
func intFlag(flags *flag.FlagSet, name string, initial, low, high int, usage string) *int {
	flags.Func(name, fmt.Sprintf("%s (default %d)", usage, initial), func(text string) (err error) {
		initial, err = number(text, low, high)
		return err
	})
	return &initial
}

func seedFlag(seed *uint64) func(string) error {
	return func(text string) (err error) {
		if *seed, err = strconv.ParseUint(strings.TrimSpace(text), 10, 64); err != nil {
			return errors.New("it must be a whole number, 0 or more")
		}
		return nil
	}
}

func tick(t *fixed.Tick) func(string) error {
	return func(text string) error {
		n, err := number(text, 1, math.MaxInt32)
		*t = fixed.Tick(n)
		return err
	}
}

// list reads items with commas between them.
func list[T any](items *[]T, read func(string) (T, error)) func(string) error {
	return func(text string) error {
		*items = nil
		for word := range strings.SplitSeq(text, ",") {
			item, err := read(word)
			if err != nil {
				return err
			}
			*items = append(*items, item)
		}
		return nil
	}
}
