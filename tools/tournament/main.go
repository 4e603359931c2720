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
	"sync"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
)

const minute = 60 * fixed.Second

// longest bounds the times of pictures.
const longest = 10_000 * time.Minute

type tournament struct {
	rules    *rules.Rules
	maps     rota
	entrants []entrant
	limit    fixed.Tick
	sheets   sheets
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "tournament:", err)
		os.Exit(1)
	}
}

func run() error {
	var (
		players   = flag.String("ai", "normal,normal", "the players: a level, a level and a style (hard:rush), or one of "+strings.Join(trickNames(), ", "))
		teams     = flag.String("teams", "", "a team from 1 to 8 for each player (default: each alone)")
		mapNames  = flag.String("maps", "", `names or files of maps, or "generated", played in turn (default: the built-in ones for so many players, and as many generated)`)
		rulesFile = flag.String("rules", "", "a rules `file` (default: the built-in rules)")
		seeds     = flag.Uint("seeds", 20, "the number of matches")
		first     = flag.Uint64("first-seed", 1, "the seed of the first match")
		minutes   = flag.Uint("minutes", 60, "game time after which a match counts as undecided")
		jobs      = flag.Int("jobs", runtime.NumCPU(), "matches played at once")
		folder    = flag.String("sheets", "", "draw each match on contact sheets in this `folder`")
		from      = flag.Duration("from", time.Minute, "the game time of the first picture on the sheets")
		every     = flag.Duration("every", time.Minute, "the game time between pictures")
	)
	flag.Parse()
	if *seeds < 1 || *seeds > 100_000 || *minutes < 1 || *minutes > 10_000 || *jobs < 1 || flag.NArg() > 0 {
		return errors.New("want 1 to 100,000 seeds, 1 to 10,000 minutes, 1 job or more, and no arguments")
	}
	if min(*from, *every) < time.Second || max(*from, *every) > longest {
		return errors.New("want -from and -every between 1s and 10000m")
	}
	t := tournament{limit: fixed.Tick(*minutes) * minute, sheets: sheets{*folder, ticks(*from), ticks(*every)}}
	if err := t.enter(*players, *teams); err != nil {
		return err
	}
	if err := t.load(*rulesFile, *mapNames); err != nil {
		return err
	}
	results, err := t.playAll(*first, int(*seeds), *jobs)
	if err != nil {
		return err
	}
	fmt.Print(t.report(results))
	return nil
}

func ticks(d time.Duration) fixed.Tick { return fixed.Tick(d/time.Second) * fixed.Second }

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
	return t.maps.load(mapNames, len(t.entrants))
}

// playAll plays the matches, and tells of each on standard error as it ends.
func (t *tournament) playAll(first uint64, count, jobs int) ([]result, error) {
	results, failures := make([]result, count), make([]error, count)
	next := make(chan int)
	var players sync.WaitGroup
	for range min(jobs, count) {
		players.Go(func() {
			runtime.LockOSThread() // for threadTime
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
