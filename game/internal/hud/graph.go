package hud

import (
	"math"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Graph is a measure of the players over the course of a match.
type Graph struct {
	Name, Unit string
	of         func(view.Sample) rules.Amount
	rate       bool // shows the growth in a second, not the total
}

// Graphs lists the measures.
func Graphs() []Graph {
	return []Graph{
		{"Income", "Mass a second, reclaim included", func(s view.Sample) rules.Amount { return s.Earned.Mass }, true},
		{"Energy", "Energy a second", func(s view.Sample) rules.Amount { return s.Earned.Energy }, true},
		{"Army", "Mass of all fighters", func(s view.Sample) rules.Amount { return s.Army }, false},
		{"Kills", "Mass destroyed so far", func(s view.Sample) rules.Amount { return s.MassKilled }, false},
	}
}

// Curve returns a value for the start of the match, and one for each sample.
func (g Graph) Curve(samples []view.Sample, interval fixed.Tick) []float64 {
	curve := make([]float64, len(samples)+1)
	var before rules.Amount
	for i, sample := range samples {
		now := g.of(sample)
		if curve[i+1] = float64(now) / float64(rules.Whole); g.rate {
			curve[i+1] = float64(now-before) / float64(rules.Whole) * float64(fixed.Second) / float64(interval)
		}
		before = now
	}
	return curve
}

// RoundStep returns the least of 1, 2, 5, 10, 20 and so on that is no smaller than v.
func RoundStep(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(max(v, 1))))
	for _, factor := range []float64{1, 2, 5} {
		if power*factor >= v {
			return power * factor
		}
	}
	return power * 10
}
