// Command tournament plays computer players against each other over many seeds and maps,
// and reports who wins, the pace of the matches, and what each type of unit costs and destroys.
//
//	go run ./tools/tournament -ai hard,normal -seeds 100
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/rules"
)

const minute = 60 * fixed.Second

type tournament struct {
	rules    *rules.Rules
	maps     []*grid.Map // played in turn, for a round each
	entrants []entrant
	limit    fixed.Tick
	sheets   sheets
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "tournament:", lang.Error(err))
		os.Exit(1)
	}
}

func run() error {
	players := flag.String("ai", "normal,normal",
		"the players: a level, a level and a style (hard:rush), or one of "+strings.Join(trickNames(), ", "))
	teams := flag.String("teams", "", "a team from 1 to 8 for each player (default: each alone)")
	mapNames := flag.String("maps", "", `names or files of maps, or "generated", played in turn `+
		"(default: the built-in ones for so many players, and as many generated)")
	rulesFile := flag.String("rules", "", "a rules `file` (default: the built-in rules)")
	seeds := flag.Uint("seeds", 20, "the number of matches")
	first := flag.Uint64("first-seed", 1, "the seed of the first match")
	minutes := flag.Uint("minutes", 60, "game time after which a match counts as undecided")
	jobs := flag.Int("jobs", runtime.NumCPU(), "matches played at once")
	folder := flag.String("sheets", "", "draw each match on contact sheets in this `folder`")
	from := flag.Duration("from", time.Minute, "the game time of the first picture on the sheets")
	every := flag.Duration("every", time.Minute, "the game time between pictures")
	flag.Parse()
	if *seeds < 1 || *seeds > 100_000 || *minutes < 1 || *minutes > 10_000 || *jobs < 1 || flag.NArg() > 0 {
		return errors.New("want 1 to 100,000 seeds, 1 to 10,000 minutes, 1 job or more, and no arguments")
	}
	if min(*from, *every) < time.Second || max(*from, *every) > 10_000*time.Minute {
		return errors.New("want -from and -every between 1s and 10000m")
	}
	t := tournament{limit: fixed.Tick(*minutes) * minute}
	t.sheets = sheets{folder: *folder, from: ticks(*from), every: ticks(*every)}
	if err := t.load(*players, *teams, *mapNames, *rulesFile); err != nil {
		return err
	}
	results, err := t.playAll(*first, int(*seeds), *jobs)
	if err == nil {
		fmt.Print(t.report(results))
	}
	return err
}

func ticks(d time.Duration) fixed.Tick { return fixed.Tick(d/time.Second) * fixed.Second }

func (t *tournament) load(players, teams, mapNames, rulesFile string) (err error) {
	if t.entrants, err = parseEntrants(players, teams); err != nil {
		return err
	}
	t.rules = assets.Rules()
	if t.maps, err = loadMaps(mapNames, len(t.entrants)); err != nil || rulesFile == "" {
		return err
	}
	text, err := os.ReadFile(rulesFile)
	if err == nil {
		t.rules, err = rules.Parse(text)
	}
	return err
}

// playAll plays the matches, and prints a line on standard error as each ends.
func (t *tournament) playAll(first uint64, count, jobs int) ([]result, error) {
	results := make([]result, count)
	var group errgroup.Group
	group.SetLimit(jobs)
	for i := range results {
		group.Go(func() (err error) {
			runtime.LockOSThread() // for threadTime
			defer runtime.UnlockOSThread()
			if results[i], err = t.play(first + uint64(i)); err == nil {
				fmt.Fprintf(os.Stderr, "%d/%d  %s\n", i+1, count, t.line(&results[i]))
			}
			return err
		})
	}
	return results, group.Wait()
}

// entrant takes part in the tournament. From match to match it moves one start on.
type entrant struct {
	ai.Player
	trick *trick // instead, if not nil
	team  order.Team
}

func (e *entrant) name() string {
	if e.trick != nil {
		return e.trick.name
	}
	return e.String()
}

// newMind also settles the style, if the seed is to pick it.
func (e *entrant) newMind(r *rules.Rules, m *grid.Map, seat order.Seat, seed uint64) (play.Mind, error) {
	if e.trick != nil {
		return newTrickPlayer(e.trick, r, m, seat, seed)
	}
	mind := ai.New(r, m, seat, e.Level, seed)
	mind.SetStyle(e.Style)
	e.Style = mind.Style()
	return mind, nil
}

// parseEntrants reads the lists of -ai and -teams.
func parseEntrants(players, teams string) ([]entrant, error) {
	names, numbers := strings.Split(players, ","), strings.Split(teams, ",")
	if len(names) < 2 || len(names) > order.MaxSeats {
		return nil, fmt.Errorf("a match has 2 to %d players, not %d", order.MaxSeats, len(names))
	}
	if teams == "" {
		numbers = strings.Split("12345678", "")
	} else if len(numbers) != len(names) {
		return nil, fmt.Errorf("%d teams are given for %d players", len(numbers), len(names))
	}
	entrants := make([]entrant, len(names))
	for i, name := range names {
		team, err := strconv.Atoi(numbers[i])
		if err != nil || team < 1 || team > order.MaxSeats {
			return nil, fmt.Errorf("team %q is not a number from 1 to %d", numbers[i], order.MaxSeats)
		}
		e := &entrants[i]
		e.team = order.Team(team - 1)
		if t := slices.Index(trickNames(), strings.TrimSpace(name)); t >= 0 {
			e.trick = &tricks()[t]
		} else if e.Player, err = ai.ParsePlayer(name); err != nil {
			return nil, fmt.Errorf("%s; the one-trick players are %s", lang.Error(err), strings.Join(trickNames(), ", "))
		}
	}
	return entrants, nil
}

// loadMaps opens the named maps, with nil for "generated".
// Without names, it takes the built-in ones for so many players, and as many generated.
func loadMaps(names string, players int) (list []*grid.Map, err error) {
	for name := range strings.SplitSeq(cmp.Or(names, strings.Join(maps.Names(), ",")), ",") {
		var m *grid.Map
		if name != "generated" {
			if m, err = maps.Open(name); err != nil {
				return nil, err
			}
		}
		if names != "" {
			list = append(list, m)
		} else if len(m.Starts) == players {
			list = append(list, m, nil)
		}
	}
	return list, nil
}

// mapOf returns the map of a round. In a round, every player has every start once.
func (t *tournament) mapOf(round uint64) (*grid.Map, error) {
	if n := uint64(len(t.maps)); n > 0 && t.maps[round%n] != nil {
		return t.maps[round%n], nil
	}
	return maps.Generate(maps.Recipe{Players: len(t.entrants), Size: maps.SizeFor(len(t.entrants)), Seed: round})
}
