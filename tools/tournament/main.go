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

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

const minute = 60 * fixed.Second

// generated stands in a list of maps for a new one each time round.
const generated = "generated"

type tournament struct {
	rules    *rules.Rules
	maps     []*grid.Map // nil for a generated one
	entrants []entrant
	limit    fixed.Tick
	sheets   string // the folder for contact sheets, if any

	lastGenerated struct {
		sync.Mutex
		round  uint64
		ground *grid.Map
	}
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
		sheets    = flag.String("sheets", "", "draw each match, minute by minute, into a picture in this `folder`")
	)
	flag.Parse()
	if *seeds < 1 || *seeds > 100_000 || *minutes < 1 || *minutes > 10_000 || *jobs < 1 || flag.NArg() > 0 {
		return errors.New("want 1 to 100,000 seeds, 1 to 10,000 minutes, 1 job or more, and no arguments")
	}
	t := tournament{limit: fixed.Tick(*minutes) * minute, sheets: *sheets}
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
	if mapNames == "" {
		return t.loadFitting()
	}
	for name := range strings.SplitSeq(mapNames, ",") {
		if name == generated {
			t.maps = append(t.maps, nil)
			continue
		}
		m, err := maps.Open(name)
		if err != nil {
			return err
		}
		t.maps = append(t.maps, m)
	}
	return nil
}

func (t *tournament) loadFitting() error {
	for _, name := range maps.Names() {
		m, err := maps.Open(name)
		if err != nil {
			return err
		}
		if len(m.Starts) == len(t.entrants) {
			t.maps = append(t.maps, m, nil)
		}
	}
	if len(t.maps) == 0 {
		t.maps = append(t.maps, nil)
	}
	return nil
}

// mapOf returns the map of a round, in which every player has every start once.
func (t *tournament) mapOf(round uint64) (*grid.Map, error) {
	if m := t.maps[round%uint64(len(t.maps))]; m != nil {
		return m, nil
	}
	last := &t.lastGenerated
	last.Lock()
	defer last.Unlock()
	if last.ground == nil || last.round != round {
		m, err := maps.Generate(maps.Recipe{Players: len(t.entrants), Size: maps.SizeFor(len(t.entrants)), Seed: round})
		if err != nil {
			return nil, err
		}
		last.ground, last.round = m, round
	}
	return last.ground, nil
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
