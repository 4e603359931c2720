package main

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
)

func clock(t fixed.Tick) string { return fmt.Sprintf("%d:%02d", t/minute, t%minute/fixed.Second) }

// names lists the entrants that pass a test.
func names(entrants []entrant, test func(entrant) bool) string {
	var list []string
	for _, e := range entrants {
		if test(e) {
			list = append(list, e.name())
		}
	}
	return strings.Join(list, ", ")
}

// verdict names the winner of a match, or says why there is none.
func (t *tournament) verdict(r *result) string {
	switch {
	case !r.outcome.Over:
		return "undecided"
	case r.outcome.Draw:
		return "drawn"
	}
	winners := names(t.entrants, func(e entrant) bool { return e.team == r.outcome.Winner })
	return fmt.Sprintf("team %d (%s)", r.outcome.Winner+1, winners)
}

func (r *result) won(seat int) bool {
	return r.outcome.Over && !r.outcome.Draw && r.teams[seat] == r.outcome.Winner
}

func (t *tournament) line(r *result) string {
	seated := names(r.seated, func(entrant) bool { return true })
	return fmt.Sprintf("seed %d on %s (%s): %s at %s, with up to %d units and %d in a fight",
		r.seed, r.mapName, seated, t.verdict(r), clock(r.ticks), r.mostUnits, r.largestFight)
}

func (t *tournament) report(results []result) string {
	tables := []string{t.wins(results), starts(results), styles(results), pace(results), t.units(results), costs(results)}
	return strings.Join(tables, "\n")
}

func rate(name string, wins, matches int) string {
	low, high := wilson(wins, matches)
	return fmt.Sprintf("%s: %d of %d (95%% interval: %.0f%% to %.0f%%)\n", name, wins, matches, 100*low, 100*high)
}

// wilson returns Wilson's 95% interval for a rate of wins.
func wilson(wins, matches int) (low, high float64) {
	const z = 1.96
	n := float64(matches)
	p := float64(wins) / n
	middle, half := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max((middle-half)/(1+z*z/n), 0), (middle + half) / (1 + z*z/n)
}

func (t *tournament) wins(results []result) (text string) {
	counts := map[string]int{}
	for i := range results {
		counts[t.verdict(&results[i])]++
	}
	for _, verdict := range slices.Sorted(maps.Keys(counts)) {
		text += rate(verdict, counts[verdict], len(results))
	}
	return text
}

// starts tells how often each start of each map won. It leaves out maps that had only one round.
func starts(results []result) (text string) {
	byMap := map[string][]*result{}
	for i := range results {
		byMap[results[i].mapName] = append(byMap[results[i].mapName], &results[i])
	}
	for _, name := range slices.Sorted(maps.Keys(byMap)) {
		matches := byMap[name]
		if len(matches) <= len(matches[0].seated) {
			continue
		}
		for seat := range matches[0].seated {
			var wins int
			for _, r := range matches {
				if r.won(seat) {
					wins++
				}
			}
			text += rate(fmt.Sprintf("start %d on %s", seat+1, name), wins, len(matches))
		}
	}
	return text
}

// styles tells how many of the seats in each style won, one-trick players aside.
func styles(results []result) (text string) {
	for _, style := range ai.Styles() {
		var wins, seats int
		for i := range results {
			for seat, e := range results[i].seated {
				if e.trick == nil && e.Style == style {
					seats++
					if results[i].won(seat) {
						wins++
					}
				}
			}
		}
		if seats > 0 {
			text += rate(fmt.Sprint("style ", style), wins, seats)
		}
	}
	return text
}

func pace(results []result) string {
	whole := func(n int32) string { return fmt.Sprint(n) }
	kilobytes := func(n int32) string { return fmt.Sprintf("%d kB", n/1000) }
	return fmt.Sprintf("%-16s %8s %8s %8s %8s %8s\n", "", "matches", "least", "median", "95%", "most") +
		spread("contact", results, clock, func(r *result) fixed.Tick { return r.contact }) +
		spread("tier 2", results, clock, func(r *result) fixed.Tick { return r.tier[2] }) +
		spread("tier 3", results, clock, func(r *result) fixed.Tick { return r.tier[3] }) +
		spread("length", results, clock, func(r *result) fixed.Tick { return r.ticks }) +
		spread("units at once", results, whole, func(r *result) int32 { return r.mostUnits }) +
		spread("in one fight", results, whole, func(r *result) int32 { return r.largestFight }) +
		spread("commands", results, kilobytes, func(r *result) int32 { return r.commandBytes })
}

// spread returns a row on a figure, over the matches in which it is not zero.
func spread[T ~int32](name string, results []result, format func(T) string, figure func(*result) T) string {
	var values []T
	for i := range results {
		if v := figure(&results[i]); v != 0 {
			values = append(values, v)
		}
	}
	n := len(values)
	if n == 0 {
		return fmt.Sprintf("%-16s %8d\n", name, 0)
	}
	slices.Sort(values)
	return fmt.Sprintf("%-16s %8d %8s %8s %8s %8s\n",
		name, n, format(values[0]), format(values[n/2]), format(values[(n*95+99)/100-1]), format(values[n-1]))
}

// units tells how each type was used over all matches.
func (t *tournament) units(results []result) string {
	var wins, built, destroyed, inArmies [rules.MaxTypes + 1]int64 // by type; the last is mass that winners spent
	var armies int64
	for i := range results {
		for index, kind := range t.rules.Units {
			r, id := &results[i], rules.TypeID(index+1)
			var byWinners int64
			for seat := range r.seated {
				built[id] += r.built[seat][id]
				if r.won(seat) {
					byWinners += r.built[seat][id]
				}
			}
			wins[id] += min(byWinners, 1)
			destroyed[id] += int64(r.destroyed[id])
			if kind.Armed() && !kind.IsBuilding() && id != t.rules.Commander {
				inArmies[id] += byWinners * int64(kind.Cost.Mass)
				armies += byWinners * int64(kind.Cost.Mass)
			}
		}
	}
	text := "                  in wins    built      spent  destroyed    ratio  winners' army\n"
	for index, kind := range t.rules.Units {
		id := index + 1
		spent := built[id] * int64(kind.Cost.Mass)
		text += fmt.Sprintf("%-16s %8d %8d %10d", kind.Key, wins[id], built[id], spent/int64(rules.Whole))
		if kind.Armed() {
			text += fmt.Sprintf(" %10d %8.2f", destroyed[id]/int64(rules.Whole), float64(destroyed[id])/float64(max(spent, 1)))
		}
		if inArmies[id] > 0 {
			text += fmt.Sprintf(" %13.1f%%", 100*float64(inArmies[id])/float64(armies))
		}
		text += "\n"
	}
	return text
}

func costs(results []result) string {
	var all cost
	for i := range results {
		all.steps += results[i].cost.steps
		all.frames += results[i].cost.frames
		all.thoughts += results[i].cost.thoughts
	}
	worst := slices.MaxFunc(results, func(a, b result) int { return int(a.cost.worstThought - b.cost.worstThought) })
	share := func(d time.Duration) float64 { return 100 * d.Seconds() / max(all.steps, 1).Seconds() }
	return fmt.Sprintf("The steps took %.1f s of CPU. All thoughts took %.1f%% as much, %.1f%% for their frames, "+
		"and the longest %.1f ms, with seed %d.\n",
		all.steps.Seconds(), share(all.thoughts), share(all.frames), 1000*worst.cost.worstThought.Seconds(), worst.seed)
}
