// Command tournament plays computer players against each other over many seeds and maps,
// and reports who wins, the pace of the matches, and what each type of unit costs and destroys.
//
//	go run ./tools/tournament -ai hard,normal -seeds 100
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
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
