package hud

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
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

// Course is how the players of a match stood over time, from its start to its very end.
type Course struct {
	Ticks   []fixed.Tick
	samples [][]view.Sample // by seat, one for each tick
}

// CourseOf takes the course from the frame that decides a match. It has no ticks if the match was too short for a sample.
func CourseOf(f *view.Frame) (c Course) {
	taken := len(f.HistoryOf(0))
	if taken == 0 {
		return c
	}
	for i := range fixed.Tick(taken + 1) {
		c.Ticks = append(c.Ticks, i*f.SampleInterval)
	}
	if f.Tick > c.Ticks[taken] {
		c.Ticks = append(c.Ticks, f.Tick)
	}
	for seat, p := range f.Players {
		end := view.Sample{Earned: p.Score.Earned, Army: p.Army, MassKilled: p.Score.MassKilled}
		c.samples = append(c.samples, slices.Concat([]view.Sample{{}}, f.HistoryOf(order.Seat(seat)), []view.Sample{end})[:len(c.Ticks)])
	}
	return c
}

// Curves returns each seat's values, one for each of the course's ticks.
func (g Graph) Curves(c Course) [][]float64 {
	curves := make([][]float64, len(c.samples))
	for seat, samples := range c.samples {
		curves[seat] = make([]float64, len(samples))
		for i := 1; i < len(samples); i++ {
			value := float64(g.of(samples[i]))
			if g.rate {
				value = (value - float64(g.of(samples[i-1]))) * float64(fixed.Second) / float64(c.Ticks[i]-c.Ticks[i-1])
			}
			curves[seat][i] = value / float64(rules.Whole)
		}
	}
	return curves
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
