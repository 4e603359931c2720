package record

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
)

// Battle is a stretch of a record in which much was destroyed.
type Battle struct {
	From, To fixed.Tick
	// Place is where the losses were heaviest.
	Place     fixed.Vec
	Destroyed int64 // mass
}

const (
	battleLength = 14 * fixed.Second
	battleLead   = 4 * fixed.Second // before the first loss
	battleGap    = 40 * fixed.Second
	maxBattles   = 200
)

// Battles finds the record's battles from its checks alone, without simulating
// it. Fighting seldom stops altogether, so they are its peaks: the stretches with
// more than the usual losses that have no heavier one nearby.
func (r *Match) Battles() []Battle {
	var stretches []Battle
	var total int64
	for i := range r.Spans {
		if r.Spans[i].Check.Destroyed > 0 {
			b := r.stretchFrom(i)
			stretches, total = append(stretches, b), total+b.Destroyed
		}
	}
	slices.SortStableFunc(stretches, func(a, b Battle) int { return cmp.Compare(b.Destroyed, a.Destroyed) })
	var battles []Battle
	for _, b := range stretches {
		if len(battles) == maxBattles || b.Destroyed < total/int64(len(stretches))*2/3 {
			break
		}
		if !slices.ContainsFunc(battles, func(other Battle) bool { return fixed.Abs(b.From-other.From) < battleGap }) {
			battles = append(battles, b)
		}
	}
	slices.SortFunc(battles, func(a, b Battle) int { return cmp.Compare(a.From, b.From) })
	return battles
}

func (r *Match) stretchFrom(first int) Battle {
	start := r.Spans[first].From
	b, heaviest := Battle{From: max(start-battleLead, r.First())}, int32(0)
	for _, s := range r.Spans[first:] {
		if s.From >= start+battleLength {
			break
		}
		if lost := s.Check.Destroyed; lost > 0 {
			if b.To, b.Destroyed = s.To, b.Destroyed+int64(lost); lost > heaviest {
				heaviest, b.Place = lost, s.Check.Place
			}
		}
	}
	return b
}
