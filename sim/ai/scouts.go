package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// leadScouts keeps each scout going from one stale place to the next.
func (m *Mind) leadScouts() {
	for _, u := range m.own.ready[scout] {
		if !u.note.pending && (u.idle() || u.Pos.Within(u.order.Pos, u.kind.Sight/2)) {
			m.direct(view.Order{Kind: order.Move, Pos: m.lookout(u)}, u)
		}
	}
}

// lookout returns the place that a scout should see next.
func (m *Mind) lookout(u *unit) fixed.Vec {
	pick := best[fixed.Vec]{choice: m.intel.rally}
	offer := func(p fixed.Vec, interest int32) {
		worth := interest*int32(fixed.Clamp(m.unseenFor(p), 0, 5*minute)/second) + m.rand.Below(20)
		if m.flakAt(p) > 0 {
			worth /= 3
		}
		if !p.Within(u.Pos, u.kind.Sight) && (u.kind.Flies() || m.land.walk(p) != unreachable) {
			pick.offer(p, nearness(worth, apart(p, u.Pos), 60))
		}
	}
	if m.called(m.call.pos) {
		offer(m.call.pos, 100)
	}
	for _, start := range m.intel.enemyStarts {
		offer(start, 12)
	}
	for _, spot := range m.land.Spots {
		offer(spot, 4)
	}
	if m.hunting() {
		for s := range sectorID(m.land.sectors()) {
			offer(m.land.cellsOf(s).Centre(), 3)
		}
	}
	return pick.choice
}
