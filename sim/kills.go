package sim

import (
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/rules"
)

// Kills lists the units that were shot or blown up in the last step: the type
// that dealt the last blow, and the victim's. It is for statistics, and reads the flow trace.
func (w *World) Kills() iter.Seq2[rules.TypeID, rules.TypeID] {
	return func(yield func(killer, victim rules.TypeID) bool) {
		for i, death := range w.flow {
			if death.kind != flowDied {
				continue
			}
			for _, blow := range slices.Backward(w.flow[:i]) {
				if (blow.kind == flowHit || blow.kind == flowBlast) && blow.to.id == death.by.id {
					if !yield(blow.by.typ, death.by.typ) {
						return
					}
					break
				}
			}
		}
	}
}
