package desync

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/view"
)

// historyLength is how many ticks' checksums a trail remembers.
const historyLength = 256

// Trail is what a peer keeps in case of a desync: every tick that is not
// confirmed yet, and the last that is. It formats nothing, and reuses the memory
// of what it forgets. The zero Trail is empty.
type Trail struct {
	confirmed *keptTick
	open      []*keptTick // the oldest first
	spare     []*keptTick

	history [historyLength]Sums // a ring
	kept    int                 // ticks, ever
}

// keptTick is one tick of a trail.
type keptTick struct {
	tick         fixed.Tick
	world, minds codec.Snapshot
	mindEnds     [order.MaxSeats]int // in the bytes of minds
	turn         Turn
}

func (m *keptTick) capture(g *play.Game) {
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

// state is a copy, since the tick's memory is used again.
func (m *keptTick) state() *State {
	s := &State{World: bytes.Clone(m.world.Bytes)}
	start := 0
	for seat, end := range m.mindEnds {
		s.Minds[seat], start = bytes.Clone(m.minds.Bytes[start:end]), end
	}
	return s
}

// Capture returns the state of a game.
func Capture(g *play.Game) *State {
	var m keptTick
	m.capture(g)
	return m.state()
}

// Keep adds the tick that a game has just made with that turn, and returns its checksums.
func (t *Trail) Keep(g *play.Game, turn play.Turn) (ofWorld, ofMinds codec.Checksum) {
	if len(t.spare) == 0 {
		t.spare = append(t.spare, new(keptTick))
	}
	m := t.spare[len(t.spare)-1]
	t.spare, t.open = t.spare[:len(t.spare)-1], append(t.open, m)
	m.capture(g)
	m.turn = Turn{Commands: turn.Commands, Given: int32(turn.Given), Flow: append(m.turn.Flow[:0], g.World.Flow()...)}

	sums := &t.history[t.kept%historyLength]
	sums.Tick = m.tick
	sums.Sections = append(append(sums.Sections[:0], m.world.Sections...), m.minds.Sections...)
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
	r := &Report{Seat: seat, Build: thisBuild(), Tick: t.open[0].tick, State: *t.open[0].state()}
	if t.confirmed != nil {
		r.Confirmed = *t.confirmed.state()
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

// Load returns the game of a state from anywhere, or why it is not fit to be played.
func (m *Match) Load(s *State) (*play.Game, error) {
	world, err := sim.Restore(m.Rules, m.Map, s.World)
	if err != nil {
		return nil, err
	}
	var frame view.Frame
	world.Frame(view.Everyone, &frame)
	if len(frame.Players) != len(m.Names) {
		return nil, fmt.Errorf("the world has %d seats, but the match has %d", len(frame.Players), len(m.Names))
	}
	g := &play.Game{World: world}
	for seat, stored := range s.Minds {
		if len(stored) == 0 {
			continue
		}
		if seat >= min(len(m.Names), len(m.Map.Starts)) {
			return nil, fmt.Errorf("there is a mind for seat %d, but no such seat", seat)
		}
		g.Minds[seat] = ai.New(m.Rules, m.Map, order.Seat(seat), ai.Normal, 0) // the stored level and seed replace these
		if err := codec.Decode(stored, g.Minds[seat].Walk); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// Agrees simulates a report's tick again, from the confirmed state before it,
// and reports whether this program comes to the same state.
func (m *Match) Agrees(r *Report) (bool, error) {
	if len(r.Confirmed.World) == 0 {
		return false, msg.Error("match.report.none_confirmed")
	}
	g, err := m.Load(&r.Confirmed)
	if err != nil {
		return false, msg.Wrap(err, "match.report.confirmed_does_not_load")
	}
	turn, want := r.turn(), r.State
	g.Waiting = slices.Clone(turn.Commands[:turn.Given])
	for seat := range order.Seat(len(m.Names)) {
		// A computer that has just taken the seat over has no mind to start from.
		if g.Minds[seat] == nil || len(want.Minds[seat]) == 0 {
			g.Minds[seat] = script(turn.Commands[turn.Given:])
			want.Minds[seat] = nil
		}
	}
	g.Step()
	return Capture(g).Equal(&want), nil
}

// script is a mind that gives its seat's recorded commands again, and remembers nothing.
type script []order.Issued

func (script) Hear([]order.Issued) {}
func (script) Due(fixed.Tick) bool { return true }
func (script) Walk(*codec.Walker)  {}

func (s script) Think(f *view.Frame) (commands []order.Command) {
	for _, c := range s {
		if c.Seat == f.Seat {
			commands = append(commands, c.Command)
		}
	}
	return commands
}
