package faults

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// ballast is how many buildings are tried, to make a world that takes many pieces to send.
const ballast = 400

// drawLines gives each direction of each link its usual conditions.
func (r *run) drawLines() {
	worst := 1 + r.random.IntN(20)
	longest := 6 * ms * time.Duration(worst)
	for from := range r.links {
		for to := range r.links[from] {
			c := netsim.Conditions{Loss: r.random.IntN(worst), Repeat: r.random.IntN(worst), Delay: r.upTo(longest), Jitter: r.upTo(longest)}
			if r.random.IntN(4) == 0 {
				c.Loss, c.Burst = c.Loss/4, r.upTo(300*ms)
			}
			r.links[from][to] = c
		}
	}
}

// drawBadLine gives one seat a line that is far, lossy, narrow or all three, yet good enough to play on.
// Its player is then made to rejoin, often into a large world.
func (r *run) drawBadLine() {
	m, line := r.anySeat(), netsim.Conditions{Delay: r.upTo(300 * ms), Jitter: r.upTo(40 * ms), Loss: r.random.IntN(26)}
	if r.random.IntN(2) == 0 {
		line.Rate, line.Queue = 5<<10+r.random.IntN(20<<10), 100*ms+r.upTo(time.Second)
	}
	for other := range r.links {
		r.links[m][other], r.links[other][m] = line, line
	}
	r.note("peer %d has a bad line: %+v", m, line)
	if r.random.IntN(3) == 0 {
		r.setup.World = r.crowdedWorld()
		r.note("the world is crowded")
	}
	r.after(r.upTo(3*time.Second), func() { r.crash(m) })
}

func (r *run) crowdedWorld() []byte {
	s := &r.setup
	landing := sim.Setup{Seed: s.Seed}
	for _, seat := range s.Seats {
		landing.Teams = append(landing.Teams, seat.Team)
	}
	world, err := sim.New(s.Rules, s.Map, landing)
	if err != nil {
		panic("faults: the set-up is refused: " + err.Error())
	}
	kind := rules.TypeID(slices.IndexFunc(s.Rules.Units, func(u rules.Unit) bool { return u.Key == "storage" }))
	for range ballast {
		at := fixed.Vec{X: fixed.Dist(r.random.Int32N(s.Map.Width * int32(fixed.Cell))), Y: fixed.Dist(r.random.Int32N(s.Map.Height * int32(fixed.Cell)))}
		_, _ = world.Place(order.Seat(r.random.IntN(len(s.Seats))), kind, at, 0) // a place that is taken stays as it is
	}
	var snapshot codec.Snapshot
	world.Capture(&snapshot)
	return snapshot.Bytes
}
