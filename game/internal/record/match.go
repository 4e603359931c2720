package record

import (
	"errors"
	"fmt"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Match is a record whose set-up has been understood. It never changes.
type Match struct {
	*Record
	// Setup has no state: that is in the record's snapshots.
	Setup setup.Match
}

// Open checks a record's set-up. It takes what [Read] returns.
func Open(r *Record, err error) (*Match, error) {
	if err != nil {
		return nil, err
	}
	rec := &Match{Record: r}
	if err = codec.Decode(r.Setup, rec.Setup.Walk); err == nil {
		err = rec.Setup.Validate()
	}
	if err == nil {
		err = rec.checkSeats()
	}
	switch {
	case errors.Is(err, codec.ErrVersion):
		return nil, msg.Wrap(err, "setup.newer")
	case err != nil:
		return nil, Damaged(err)
	}
	return rec, nil
}

// checkSeats also makes the names safe to show: a record may come from anyone.
func (r *Match) checkSeats() error {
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
func (r *Match) Outcome() view.Outcome { return r.Snapshots[len(r.Snapshots)-1].Outcome }

// Winners are the seats that won, if any did.
func (r *Match) Winners() []order.Seat { return r.Setup.Winners(r.Outcome()) }

// Shared reports whether several people played.
func (r *Match) Shared() bool { return r.Setup.People().Len() > 1 }

// Missing says what is missing from the record, or is zero.
func (r *Match) Missing() msg.Message {
	return msg.Of(msg.Wrap(r.Damage, "record.plays_up_to", msg.Text("Clock", Clock(r.Last())), msg.Int("Tick", r.Last())))
}

// Warning says in a sentence what is missing from the record, or is empty.
func (r *Match) Warning() string {
	if r.Damage == nil {
		return ""
	}
	return fmt.Sprintf("the record plays up to %s (tick %d), where %v", Clock(r.Last()), r.Last(), r.Damage)
}

// Clock gives the time of a tick, as in 4:05 or 1:04:05.
func Clock(t fixed.Tick) string {
	s := t / fixed.Second
	if s >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
	}
	return fmt.Sprintf("%d:%02d", s/60, s%60)
}
