package match

import (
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
	battleLead = 5 * fixed.Second // before the first loss
	battleLull = 8 * fixed.Second // without losses, which ends it
	// A war of attrition is cut into battles, so that there is something to jump to.
	battleLimit = 90 * fixed.Second
)

// Battles finds the record's battles from its checks alone, without simulating it.
func (r *Recording) Battles() []Battle {
	var battles []Battle
	var heaviest int32
	var total int64
	for _, s := range r.Spans {
		lost := s.Check.Destroyed
		if lost <= 0 {
			continue
		}
		if n := len(battles); n == 0 || s.From-battles[n-1].To > battleLull || s.To-battles[n-1].From > battleLimit {
			battles, heaviest = append(battles, Battle{From: max(s.From-battleLead, r.First())}), 0
		}
		b := &battles[len(battles)-1]
		b.To, b.Destroyed, total = s.To, b.Destroyed+int64(lost), total+int64(lost)
		if lost > heaviest {
			heaviest, b.Place = lost, s.Check.Place
		}
	}
	// A lone scout's death is no battle.
	least := total / int64(max(len(battles), 1)) / 8
	return slices.DeleteFunc(battles, func(b Battle) bool { return b.Destroyed < least })
}
