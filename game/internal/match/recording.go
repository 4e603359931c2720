package match

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Recording is a record whose set-up has been understood. It never changes.
type Recording struct {
	*record.Record
	// Setup has no state: that is in the record's snapshots.
	Setup Setup
}

// Open checks a record's set-up. It takes what [record.Read] returns.
func Open(r *record.Record, err error) (*Recording, error) {
	if err != nil {
		return nil, err
	}
	rec := &Recording{Record: r}
	if err = codec.Decode(r.Setup, rec.Setup.Walk); err == nil {
		err = rec.Setup.Validate()
	}
	if err == nil {
		err = rec.checkSeats()
	}
	switch {
	case errors.Is(err, codec.ErrVersion):
		return nil, fmt.Errorf("it was %w", err)
	case err != nil:
		return nil, fmt.Errorf("%w (%w)", record.ErrDamaged, err)
	}
	return rec, nil
}

// checkSeats also makes the names safe to show: a record may come from anyone.
func (r *Recording) checkSeats() error {
	seats := r.Setup.Seats
	if len(seats) == 0 || r.Seat != view.Everyone && int(r.Seat) >= len(seats) {
		return errors.New("its maker has no seat")
	}
	for i := range seats {
		seat := &seats[i]
		if seat.Team >= order.MaxSeats || seat.Colour >= order.MaxSeats || seat.Computer && !seat.Level.Valid() {
			return fmt.Errorf("seat %d is impossible", i+1)
		}
		if seat.Name != "" {
			seat.Name = lobby.CleanName(seat.Name)
		}
	}
	return nil
}

// Outcome is how the match stood at the record's last snapshot.
func (r *Recording) Outcome() view.Outcome { return r.Snapshots[len(r.Snapshots)-1].Outcome }

// Winners are the seats that won, if any did.
func (r *Recording) Winners() []order.Seat { return r.Setup.winners(r.Outcome()) }

// Shared reports whether several people played.
func (r *Recording) Shared() bool { return r.Setup.people().Len() > 1 }

// Warning says in a sentence what is missing from the record, or is empty.
func (r *Recording) Warning() string {
	if r.Damage == nil {
		return ""
	}
	return fmt.Sprintf("the record plays up to %s (tick %d), where %v", hud.Clock(r.Last()), r.Last(), r.Damage)
}

// Resume returns the match as it stood at a tick, ready to go on. The seats are
// the recorded ones; see [Setup.Alone]. There is no tick limit.
//
// It runs the turns since the snapshot before that tick, so it may take a second.
// The computer players think along, and end up with the minds that they had.
func (r *Recording) Resume(ctx context.Context, tick fixed.Tick) (Config, error) {
	p := &Playback{recording: r, thinking: true}
	if err := p.Seek(ctx, tick); err != nil {
		return Config{}, err
	}
	state := p.game.save(true)
	c := Config{Setup: r.Setup, Seat: r.Seat, Past: r}
	c.Setup.Seats, c.Setup.MaxTicks = slices.Clone(r.Setup.Seats), 0
	c.Setup.World, c.Setup.Minds, c.Setup.Pending = state.World, state.Minds, p.pending
	return c, nil
}
