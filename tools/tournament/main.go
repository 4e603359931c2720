// Command tournament plays computer players against each other over many seeds and maps,
// and reports who wins, the pace of the matches, and what gets built.
//
//	go run ./tools/tournament -ai hard,normal -seeds 40
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

const minute = 60 * fixed.Second

// entrant is a computer player. From match to match it moves one start on.
type entrant struct {
	level ai.Level
	team  order.Team
}

type tournament struct {
	rules    *rules.Rules
	maps     []*grid.Map
	entrants []entrant
	limit    fixed.Tick
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "tournament:", err)
		os.Exit(1)
	}
}

func run() error {
	var (
		levels    = flag.String("ai", "normal,normal", "a level for each player")
		teams     = flag.String("teams", "", "a team from 1 to 8 for each player (default: each alone)")
		mapNames  = flag.String("maps", "twin-fords,red-mesa", "names or files of maps, played in turn")
		rulesFile = flag.String("rules", "", "a rules `file` (default: the built-in rules)")
		seeds     = flag.Uint("seeds", 20, "the number of matches")
		first     = flag.Uint64("first-seed", 1, "the seed of the first match")
		minutes   = flag.Uint("minutes", 60, "game time after which a match counts as undecided")
		jobs      = flag.Int("jobs", runtime.NumCPU(), "matches played at once")
	)
	flag.Parse()
	if *seeds < 1 || *seeds > 100_000 || *minutes < 1 || *minutes > 10_000 || *jobs < 1 || flag.NArg() > 0 {
		return errors.New("want 1 to 100,000 seeds, 1 to 10,000 minutes, 1 job or more, and no arguments")
	}
	t := tournament{limit: fixed.Tick(*minutes) * minute}
	if err := errors.Join(t.enter(*levels, *teams), t.load(*rulesFile, *mapNames)); err != nil {
		return err
	}
	results, err := t.playAll(*first, int(*seeds), *jobs)
	if err != nil {
		return err
	}
	fmt.Print(t.report(results))
	return nil
}

func (t *tournament) enter(levels, teams string) error {
	for i, name := range strings.Split(levels, ",") {
		level, err := ai.ParseLevel(name)
		if err != nil {
			return err
		}
		t.entrants = append(t.entrants, entrant{level, order.Team(i)})
	}
	if teams == "" {
		return nil
	}
	numbers := strings.Split(teams, ",")
	if len(numbers) != len(t.entrants) {
		return fmt.Errorf("%d teams are given for %d players", len(numbers), len(t.entrants))
	}
	for i, text := range numbers {
		n, err := strconv.Atoi(text)
		if err != nil || n < 1 || n > order.MaxSeats {
			return fmt.Errorf("team %q is not a number from 1 to %d", text, order.MaxSeats)
		}
		t.entrants[i].team = order.Team(n - 1)
	}
	return nil
}

func (t *tournament) load(rulesFile, mapNames string) error {
	t.rules = assets.Rules()
	if rulesFile != "" {
		text, err := os.ReadFile(rulesFile)
		if err != nil {
			return err
		}
		if t.rules, err = rules.Parse(text); err != nil {
			return err
		}
	}
	for name := range strings.SplitSeq(mapNames, ",") {
		m, err := maps.Open(name)
		if err != nil {
			return err
		}
		t.maps = append(t.maps, m)
	}
	return nil
}

// playAll plays the matches, and tells of each on standard error as it ends.
func (t *tournament) playAll(first uint64, count, jobs int) ([]result, error) {
	results, failures := make([]result, count), make([]error, count)
	next := make(chan int)
	var players sync.WaitGroup
	for range min(jobs, count) {
		players.Go(func() {
			for i := range next {
				if results[i], failures[i] = t.play(first + uint64(i)); failures[i] == nil {
					fmt.Fprintf(os.Stderr, "%d/%d  %s\n", i+1, count, t.line(&results[i]))
				}
			}
		})
	}
	for i := range count {
		next <- i
	}
	close(next)
	players.Wait()
	for _, err := range failures {
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}
