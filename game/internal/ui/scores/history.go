// Package scores is how the players of a match stand and stood: their totals, and graphs over time.
//
// The result of a match, the list of records and those who watch all show them with it. It reads
// frames and nothing else, so it knows no more than their seat does, and nothing of the future.
package scores

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// History is how the players stood from a match's start to the newest frame. The zero value is ready.
type History struct {
	frame    view.Frame // only its players and their samples
	revision int
}

// Observe takes the newest frame. What dies after the match is decided does not count.
func (h *History) Observe(f *view.Frame) {
	old := &h.frame
	if old.Outcome.Over && f.Outcome.Over && f.Tick >= old.Tick {
		return
	}
	h.revision++
	h.frame = view.Frame{
		Tick: f.Tick, Seat: f.Seat, Outcome: f.Outcome, SampleInterval: f.SampleInterval,
		Players: append(old.Players[:0], f.Players...), Samples: append(old.Samples[:0], f.Samples...),
	}
}

// Tick is the time that it reaches to.
func (h *History) Tick() fixed.Tick { return h.frame.Tick }

// Knows reports whether a seat's figures are known.
func (h *History) Knows(seat order.Seat) bool { return h.frame.Outcome.Over || h.frame.Friendly(seat) }

// Sampled reports whether the match has lasted long enough for a graph to say anything.
func (h *History) Sampled() bool { return len(h.frame.Samples) > 0 }

// Measure is something of which there is a graph.
type Measure struct {
	Name, Unit msg.Code
	of         func(view.Sample) rules.Amount
	rate       bool // shows the growth in a second, not the total
}

// Measures are all of them. The list must not be changed.
var Measures = []Measure{
	{"scores.army", "scores.army_unit", func(s view.Sample) rules.Amount { return s.Army }, false},
	{"scores.income", "scores.income_unit", func(s view.Sample) rules.Amount { return s.Earned.Mass }, true},
	{"scores.energy", "scores.energy_unit", func(s view.Sample) rules.Amount { return s.Earned.Energy }, true},
	{"scores.kills", "scores.kills_unit", func(s view.Sample) rules.Amount { return s.MassKilled }, false},
}

// curve is a line of a graph: one player's, or the sum of a team's.
type curve struct {
	seat   order.Seat // of a team: its first
	values []float64  // one for each of the history's ticks
}

// ticks are the start, the times of the samples, and the newest frame's.
func (h *History) ticks() []fixed.Tick {
	f, taken := &h.frame, 0
	for seat := range f.Players {
		taken = max(taken, len(f.HistoryOf(order.Seat(seat))))
	}
	ticks := make([]fixed.Tick, taken+1, taken+2)
	for i := range ticks {
		ticks[i] = fixed.Tick(i) * f.SampleInterval
	}
	if f.Tick > ticks[taken] {
		ticks = append(ticks, f.Tick)
	}
	return ticks
}

// curves returns those of the known players, or of their teams, in the order of the teams.
func (h *History) curves(m Measure, ticks []fixed.Tick, byTeam bool) (curves []curve) {
	for _, team := range Teams(h.frame.Players) {
		for i, seat := range team {
			if !h.Knows(seat) {
				break
			}
			if i == 0 || !byTeam {
				curves = append(curves, curve{seat, make([]float64, len(ticks))})
			}
			h.addTo(curves[len(curves)-1].values, m, ticks, seat)
		}
	}
	return curves
}

func (h *History) addTo(values []float64, m Measure, ticks []fixed.Tick, seat order.Seat) {
	samples, p := h.frame.HistoryOf(seat), &h.frame.Players[seat]
	at := func(i int) float64 {
		switch {
		case i == 0:
			return 0
		case i <= len(samples):
			return float64(m.of(samples[i-1]))
		}
		return float64(m.of(view.Sample{Earned: p.Score.Earned, Army: p.Army, MassKilled: p.Score.MassKilled}))
	}
	for i := 1; i < len(ticks); i++ {
		value := at(i)
		if m.rate {
			from := i - 1
			if i > len(samples) { // the last stretch may be one tick, in which a single wreck would be a peak
				from = max(0, i-2)
			}
			value = (value - at(from)) * float64(fixed.Second) / float64(ticks[i]-ticks[from])
		}
		values[i] += value / float64(rules.Whole)
	}
}

// Teams returns the seats of each team that has any, in the order of the teams' numbers.
func Teams(players []view.Player) [][]order.Seat {
	teams := make([][]order.Seat, order.MaxSeats)
	for seat, p := range players {
		teams[p.Team] = append(teams[p.Team], order.Seat(seat))
	}
	return slices.DeleteFunc(teams, func(team []order.Seat) bool { return team == nil })
}

// HasAllies reports whether any two players are on one team.
func HasAllies(players []view.Player) bool {
	var taken [order.MaxSeats]bool
	for _, p := range players {
		if taken[p.Team] {
			return true
		}
		taken[p.Team] = true
	}
	return false
}
