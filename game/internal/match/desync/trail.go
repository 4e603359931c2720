package desync

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
)

// historyLength is how many ticks' checksums a trail remembers.
const historyLength = 256

// Trail is what a peer keeps in case of a desync: every tick that is not
// confirmed yet, and the last that is. It formats nothing, and reuses the memory
// of what it forgets. The zero Trail is empty.
type Trail struct {
	confirmed *moment
	open      []*moment // the oldest first
	spare     []*moment

	history [historyLength]Sums // a ring
	kept    int                 // ticks, ever
}

// moment is one tick of a trail.
type moment struct {
	tick         fixed.Tick
	world, minds codec.Snapshot
	mindEnds     [order.MaxSeats]int // in the bytes of minds
	turn         Turn
}

func (m *moment) capture(g *play.Game) {
	m.tick = g.World.Tick()
	g.World.Capture(&m.world)
	m.minds.Reset()
	for seat, mind := range g.Minds {
		if mind != nil {
			mind.Walk(m.minds.Begin())
			m.minds.End(mindSections[5*seat:][:5])
		}
		m.mindEnds[seat] = len(m.minds.Bytes)
	}
}

// mindSections are the names of the minds' sections, five letters each.
const mindSections = "mind0mind1mind2mind3mind4mind5mind6mind7"

// state shares the moment's memory.
func (m *moment) state() *State {
	s, start := &State{World: m.world.Bytes}, 0
	for seat, end := range m.mindEnds {
		s.Minds[seat], start = m.minds.Bytes[start:end:end], end
	}
	return s
}

// Capture returns the state of a game.
func Capture(g *play.Game) *State {
	var m moment
	m.capture(g)
	return m.state()
}

// Keep adds the tick that a game has just made with that turn, and returns its checksums.
func (t *Trail) Keep(g *play.Game, turn play.Turn) (ofWorld, ofMinds codec.Checksum) {
	if len(t.spare) == 0 {
		t.spare = append(t.spare, new(moment))
	}
	m := t.spare[len(t.spare)-1]
	t.spare, t.open = t.spare[:len(t.spare)-1], append(t.open, m)
	m.capture(g)
	m.turn = Turn{Commands: turn.Commands, Given: int32(turn.Given), Flow: append(m.turn.Flow[:0], g.World.Flow()...)}

	sums := &t.history[t.kept%historyLength]
	sums.Tick, sums.Sections = m.tick, append(append(sums.Sections[:0], m.world.Sections...), m.minds.Sections...)
	t.kept++
	return m.world.Sum(), m.minds.Sum()
}

// Awaits reports whether a tick is the oldest that is not confirmed.
func (t *Trail) Awaits(tick fixed.Tick) bool { return len(t.open) > 0 && t.open[0].tick == tick }

// Size is that of the newest world, in bytes.
func (t *Trail) Size() int { return len(t.open[len(t.open)-1].world.Bytes) }

// Confirm notes that all agree on the oldest open tick, and forgets the one
// before. It returns the checksums that the tick has here.
func (t *Trail) Confirm() (ofWorld, ofMinds codec.Checksum) {
	if t.confirmed != nil {
		t.spare = append(t.spare, t.confirmed)
	}
	t.confirmed = t.open[0]
	t.open = slices.Delete(t.open, 0, 1)
	return t.confirmed.world.Sum(), t.confirmed.minds.Sum()
}

// Break forgets all but the checksums, for a world that has been replaced.
func (t *Trail) Break() { t.confirmed, t.open, t.spare = nil, nil, nil }

// Report returns the evidence about the oldest open tick.
func (t *Trail) Report(seat order.Seat) *Report {
	r := &Report{Seat: seat, Build: thisBuild(), Tick: t.open[0].tick, State: t.open[0].state().Clone()}
	if t.confirmed != nil {
		r.Confirmed = t.confirmed.state().Clone()
	}
	for _, m := range t.open {
		r.Turns = append(r.Turns, Turn{m.turn.Commands, m.turn.Given, slices.Clone(m.turn.Flow)})
	}
	for i := max(t.kept-historyLength, 0); i < t.kept; i++ {
		sums := t.history[i%historyLength]
		r.History = append(r.History, Sums{sums.Tick, slices.Clone(sums.Sections)})
	}
	return r
}
