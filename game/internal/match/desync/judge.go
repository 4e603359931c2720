package desync

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/view"
)

// mind loads a seat's mind, and checks it. It is nil if the state has none.
func (m *Match) mind(s *State, seat order.Seat) (play.Mind, error) {
	switch {
	case len(s.Minds[seat]) == 0:
		return nil, nil
	case int(seat) >= min(len(m.Names), len(m.Map.Starts)):
		return nil, fmt.Errorf("there is a mind for seat %d, but no such seat", seat)
	}
	mind := ai.New(m.Rules, m.Map, seat, ai.Normal, 0) // the stored level and seed replace these
	return mind, codec.Decode(s.Minds[seat], mind.Walk)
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
	for seat := range g.Minds {
		if g.Minds[seat], err = m.mind(s, order.Seat(seat)); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// Agrees simulates a report's tick again, from the confirmed state before it,
// and reports whether this program comes to the same state.
func (m *Match) Agrees(r *Report) (bool, error) {
	if len(r.Confirmed.World) == 0 {
		return false, errors.New("no tick was confirmed before this one")
	}
	g, err := m.Load(&r.Confirmed)
	if err != nil {
		return false, fmt.Errorf("the confirmed state does not load: %w", err)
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
