package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

func clock(t fixed.Tick) string { return fmt.Sprintf("%d:%02d", t/minute, t%minute/fixed.Second) }

func (t *tournament) teamName(team order.Team) string {
	var levels []string
	for _, e := range t.entrants {
		if e.team == team {
			levels = append(levels, e.level.String())
		}
	}
	return fmt.Sprintf("team %d (%s)", team+1, strings.Join(levels, ", "))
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

func (t *tournament) line(r *result) string {
	return fmt.Sprintf("seed %d on %s: %s at %s", r.seed, r.mapName, t.verdict(r), clock(r.ticks))
}

func (t *tournament) report(results []result) string {
	var verdicts []string
	for i := range results {
		verdicts = append(verdicts, t.verdict(&results[i]))
	}
	slices.Sort(verdicts)
	var text []byte
	for _, verdict := range slices.Compact(slices.Clone(verdicts)) {
		wins := len(slices.DeleteFunc(slices.Clone(verdicts), func(v string) bool { return v != verdict }))
		low, high := wilson(wins, len(results))
		text = fmt.Appendf(text, "%s: %d of %d (95%% interval: %.0f%% to %.0f%%)\n", verdict, wins, len(results), 100*low, 100*high)
	}

	text = fmt.Appendf(text, "\n%-14s %8s %8s %8s %8s\n", "", "matches", "least", "median", "most")
	kilobytes := func(n int32) string { return fmt.Sprintf("%d kB", n/1000) }
	text = spread(text, "contact", results, clock, func(r *result) fixed.Tick { return r.contact })
	text = spread(text, "tier 2", results, clock, func(r *result) fixed.Tick { return r.tier[2] })
	text = spread(text, "tier 3", results, clock, func(r *result) fixed.Tick { return r.tier[3] })
	text = spread(text, "length", results, clock, func(r *result) fixed.Tick { return r.ticks })
	text = spread(text, "commands", results, kilobytes, func(r *result) int32 { return int32(r.commandBytes) })

	text = fmt.Appendf(text, "\n%-14s %8s %8s %10s\n", "", "matches", "built", "mass")
	for i := range t.rules.Units {
		var matches, built int
		for _, r := range results {
			matches, built = matches+min(r.built[i+1], 1), built+r.built[i+1]
		}
		u := &t.rules.Units[i]
		text = fmt.Appendf(text, "%-14s %8d %8d %10d\n", u.Key, matches, built, rules.Amount(built)*u.Cost.Mass/rules.Whole)
	}
	return string(text)
}

// spread appends a row on a figure, over the matches in which it is not zero.
func spread[T ~int32](text []byte, name string, results []result, format func(T) string, figure func(*result) T) []byte {
	var values []T
	for i := range results {
		if v := figure(&results[i]); v != 0 {
			values = append(values, v)
		}
	}
	if len(values) == 0 {
		return fmt.Appendf(text, "%-14s %8d\n", name, 0)
	}
	slices.Sort(values)
	return fmt.Appendf(text, "%-14s %8d %8s %8s %8s\n", name, len(values), format(values[0]), format(values[len(values)/2]), format(values[len(values)-1]))
}

// wilson returns Wilson's 95% interval for a rate of wins.
func wilson(wins, matches int) (low, high float64) {
	const z = 1.96
	n := float64(matches)
	p := float64(wins) / n
	middle, half := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max((middle-half)/(1+z*z/n), 0), (middle + half) / (1 + z*z/n)
}
