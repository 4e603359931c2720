package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

func clock(t fixed.Tick) string { return fmt.Sprintf("%d:%02d", t/minute, t%minute/fixed.Second) }

func (t *tournament) teamName(team order.Team) string {
	var names []string
	for _, e := range t.entrants {
		if e.team == team {
			names = append(names, e.name())
		}
	}
	return fmt.Sprintf("team %d (%s)", team+1, strings.Join(names, ", "))
}

// verdict names the winner of a match, or says why there is none.
func (t *tournament) verdict(r *result) string {
	switch {
	case !r.outcome.Over:
		return "undecided"
	case r.outcome.Draw:
		return "drawn"
	}
	return t.teamName(r.outcome.Winner)
}

func (r *result) won(seat int) bool {
	return r.outcome.Over && !r.outcome.Draw && r.teams[seat] == r.outcome.Winner
}

func (t *tournament) line(r *result) string {
	var names []string
	for _, e := range r.seated {
		names = append(names, e.name())
	}
	return fmt.Sprintf("seed %d on %s (%s): %s at %s, with up to %d units and %d in a fight",
		r.seed, r.mapName, strings.Join(names, ", "), t.verdict(r), clock(r.ticks), r.mostUnits, r.largestFight)
}

func (t *tournament) report(results []result) string {
	return strings.Join([]string{t.wins(results), styles(results), pace(results), t.units(results), costs(results)}, "\n")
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
	var verdicts []string
	counts := map[string]int{}
	for i := range results {
		verdicts = append(verdicts, t.verdict(&results[i]))
		counts[verdicts[i]]++
	}
	slices.Sort(verdicts)
	for _, verdict := range slices.Compact(verdicts) {
		text += rate(verdict, counts[verdict], len(results))
	}
	return text
}

// styles tells how many of the seats in each style won, one-trick players aside.
func styles(results []result) (text string) {
	wins, seats := map[ai.Style]int{}, map[ai.Style]int{}
	for i := range results {
		for seat, e := range results[i].seated {
			if e.trick != nil {
				continue
			}
			if seats[e.Style]++; results[i].won(seat) {
				wins[e.Style]++
			}
		}
	}
	for _, style := range ai.Styles() {
		if seats[style] > 0 {
			text += rate(fmt.Sprint("style ", style), wins[style], seats[style])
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
	return fmt.Sprintf("%-16s %8d %8s %8s %8s %8s\n", name, n, format(values[0]), format(values[n/2]), format(values[(n*95+99)/100-1]), format(values[n-1]))
}

// account is the use of one type over all matches.
type account struct {
	wins, built      int
	spent, destroyed rules.Amount
	winnersArmy      rules.Amount // the mass that winners spent on it, if it fights and moves
}

func (t *tournament) account(results []result, id rules.TypeID) (a account) {
	kind := t.rules.Type(id)
	for i := range results {
		r, byWinners := &results[i], 0
		for seat, built := range r.built {
			if a.built += built[id]; r.won(seat) {
				byWinners += built[id]
			}
		}
		a.wins, a.destroyed = a.wins+min(byWinners, 1), a.destroyed+r.destroyed[id]
		if kind.Armed() && !kind.IsBuilding() && id != t.rules.Commander {
			a.winnersArmy += rules.Amount(byWinners) * kind.Cost.Mass
		}
	}
	a.spent = rules.Amount(a.built) * kind.Cost.Mass
	return a
}

func (t *tournament) units(results []result) string {
	var accounts []account
	var armies rules.Amount
	for i := range t.rules.Units {
		accounts = append(accounts, t.account(results, rules.TypeID(i+1)))
		armies += accounts[i].winnersArmy
	}
	text := fmt.Sprintf("%-16s %8s %8s %10s %10s %8s %14s\n", "", "in wins", "built", "spent", "destroyed", "ratio", "winners' army")
	for i, a := range accounts {
		text += fmt.Sprintf("%-16s %8d %8d %10d", t.rules.Units[i].Key, a.wins, a.built, a.spent/rules.Whole)
		if t.rules.Units[i].Armed() {
			text += fmt.Sprintf(" %10d %8.2f", a.destroyed/rules.Whole, float64(a.destroyed)/float64(max(a.spent, 1)))
		}
		if a.winnersArmy > 0 {
			text += fmt.Sprintf(" %13.1f%%", 100*float64(a.winnersArmy)/float64(armies))
		}
		text += "\n"
	}
	return text
}

func costs(results []result) string {
	var all cost
	var worstSeed uint64
	for i := range results {
		if r := &results[i]; r.cost.worstThought > all.worstThought {
			worstSeed = r.seed
		}
		all.add(results[i].cost)
	}
	share := func(d time.Duration) float64 { return 100 * d.Seconds() / max(all.steps, 1).Seconds() }
	return fmt.Sprintf("The steps took %.1f s of CPU. All thoughts took %.1f%% as much, %.1f%% for their frames, and the longest %.1f ms, with seed %d.\n",
		all.steps.Seconds(), share(all.thoughts), share(all.frames), 1000*all.worstThought.Seconds(), worstSeed)
}
