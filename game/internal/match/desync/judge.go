package desync

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// mind loads a seat's mind, and checks it. It is nil if the state has none.
func (m *Match) mind(s *State, seat order.Seat) (*ai.Mind, error) {
	switch {
	case len(s.Minds[seat]) == 0:
		return nil, nil
	case int(seat) >= min(len(m.Names), len(m.Map.Starts)):
		return nil, fmt.Errorf("there is a mind for seat %d, but no such seat", seat)
	}
	mind := ai.New(m.Rules, m.Map, seat, ai.Normal, 0) // the stored level and seed replace these
	return mind, codec.Decode(s.Minds[seat], mind.Walk)
}

// Load returns the world and the minds of a state from anywhere, or why it is not fit to be played.
func (m *Match) Load(s *State) (*sim.World, []*ai.Mind, error) {
	world, err := sim.Restore(m.Rules, m.Map, s.World)
	if err != nil {
		return nil, nil, err
	}
	var frame view.Frame
	if world.Frame(view.Everyone, &frame); len(frame.Players) != len(m.Names) {
		return nil, nil, fmt.Errorf("the world has %d seats, but the match has %d", len(frame.Players), len(m.Names))
	}
	minds := make([]*ai.Mind, order.MaxSeats)
	for seat := range minds {
		if minds[seat], err = m.mind(s, order.Seat(seat)); err != nil {
			return nil, nil, err
		}
	}
	return world, minds[:len(m.Names)], nil
}

// Agrees simulates a report's tick again, from the confirmed state before it,
// and reports whether this program comes to the same state.
func (m *Match) Agrees(r *Report) (bool, error) {
	if len(r.Confirmed.World) == 0 {
		return false, errors.New("no tick was confirmed before this one")
	}
	world, minds, err := m.Load(&r.Confirmed)
	if err != nil {
		return false, fmt.Errorf("the confirmed state does not load: %w", err)
	}
	turn, want := r.turn(), r.State
	commands := slices.Clone(turn.Commands[:turn.Given])
	var frame view.Frame
	for i, mind := range minds {
		seat := order.Seat(i)
		switch {
		case mind == nil || len(want.Minds[seat]) == 0:
			// A computer that has just taken the seat over has no mind to start from.
			minds[seat], want.Minds[seat] = nil, nil
			for _, c := range turn.Commands[turn.Given:] {
				if c.Seat == seat {
					commands = append(commands, c)
				}
			}
		default:
			if mind.Hear(turn.Commands[:turn.Given]); !mind.Due(world.Tick()) {
				continue
			}
			world.Frame(seat, &frame)
			for _, c := range mind.Think(&frame) {
				commands = append(commands, order.Issued{Seat: seat, Command: c})
			}
		}
	}
	world.Step(commands)
	return Capture(world, minds).Equal(&want), nil
}
