package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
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

// Clock gives the time of a tick, as in 4:05 or 1:04:05.
func Clock(t fixed.Tick) string {
	s := t / fixed.Second
	if s >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
	}
	return fmt.Sprintf("%d:%02d", s/60, s%60)
}

// fogLife is how long a note of the fog holds: until the ticket that was kept beside it has expired.
const fogLife = 24*time.Hour + FogRenewal

// FogRenewal is how often an unchanged stake is noted again, with a newer time.
const FogRenewal = 5 * time.Minute

// Secrecy is how a record may be used while its match may still be running. The zero value allows all.
type Secrecy struct {
	// Seat is the only one whose view may be shown, and from which the match may go on.
	Seat  order.Seat
	Until time.Time
	// Contested says that other people were playing when the record ended. Going on without any would be scouting.
	Contested bool
}

// Secrecy returns what holds at a time.
func (r *Match) Secrecy(now time.Time) Secrecy {
	note := r.LastFog()
	// A note from far in the future was made by a wrong clock, and must not hold for years.
	if note.Stake == Settled || r.Seat == view.Everyone || now.Sub(note.At).Abs() >= fogLife {
		return Secrecy{}
	}
	return Secrecy{Seat: r.Seat, Until: note.At.Add(fogLife), Contested: note.Stake != Deserted}
}

// MakersKey tells one seat of one network match from all others. A watcher's record has none.
func (r *Match) MakersKey() wire.Key {
	if r.Seat == view.Everyone {
		return wire.Key{}
	}
	return r.Setup.Seats[r.Seat].Key
}

// Holds reports whether anything is withheld.
func (f Secrecy) Holds() bool { return !f.Until.IsZero() }

// Hides reports whether the view of a seat, or of view.Everyone, is withheld.
func (f Secrecy) Hides(seat order.Seat) bool { return f.Holds() && seat != f.Seat }

func (f Secrecy) until() msg.Arg { return msg.Text("Until", f.Until.Local().Format("2 Jan, 15:04")) }

// InReplay tells a viewer whose view the replay is limited to, and for how long.
func (f Secrecy) InReplay(s *setup.Match) msg.Message {
	return msg.New("secrecy.replay", f.until(), msg.Part("Name", s.Label(f.Seat)))
}

// InList says the same in short, beside the record's entry.
func (f Secrecy) InList() msg.Message { return msg.New("secrecy.one_view", f.until()) }

// OnResuming says how the match may go on, and what that costs.
func (f Secrecy) OnResuming() msg.Message {
	if f.Contested {
		return msg.New("secrecy.own_seat_and_person", f.until())
	}
	return msg.New("secrecy.own_seat", f.until())
}

// Allows says why the match cannot go on with so many people, and this game in a seat or with view.Everyone in none.
func (f Secrecy) Allows(seat order.Seat, people int) error {
	switch {
	case f.Hides(seat):
		return msg.Error("secrecy.makers_seat", f.until(), msg.Int("Seat", f.Seat+1))
	case f.Contested && people < 2:
		return msg.Error("secrecy.another_person", f.until())
	}
	return nil
}

// Battle is a stretch of a record in which much was destroyed.
type Battle struct {
	From, To fixed.Tick
	// Place is where the losses were heaviest.
	Place     fixed.Vec
	Destroyed int64 // mass
}

const (
	battleLength = 14 * fixed.Second
	battleLead   = 4 * fixed.Second // before the first loss
	battleGap    = 40 * fixed.Second
	maxBattles   = 200
)

// Battles finds the record's battles from its checks alone, without simulating
// it. Fighting seldom stops altogether, so they are its peaks: the stretches with
// more than the usual losses that have no heavier one nearby.
func (r *Match) Battles() []Battle {
	var stretches []Battle
	var total int64
	for i := range r.Spans {
		if r.Spans[i].Check.Destroyed > 0 {
			b := r.stretchFrom(i)
			stretches, total = append(stretches, b), total+b.Destroyed
		}
	}
	slices.SortStableFunc(stretches, func(a, b Battle) int { return cmp.Compare(b.Destroyed, a.Destroyed) })
	var battles []Battle
	for _, b := range stretches {
		if len(battles) == maxBattles || b.Destroyed < total/int64(len(stretches))*2/3 {
			break
		}
		if !slices.ContainsFunc(battles, func(other Battle) bool { return fixed.Abs(b.From-other.From) < battleGap }) {
			battles = append(battles, b)
		}
	}
	slices.SortFunc(battles, func(a, b Battle) int { return cmp.Compare(a.From, b.From) })
	return battles
}

func (r *Match) stretchFrom(first int) Battle {
	start := r.Spans[first].From
	b, heaviest := Battle{From: max(start-battleLead, r.First())}, int32(0)
	for _, s := range r.Spans[first:] {
		if s.From >= start+battleLength {
			break
		}
		if lost := s.Check.Destroyed; lost > 0 {
			b.To = s.To
			b.Destroyed += int64(lost)
			if lost > heaviest {
				heaviest, b.Place = lost, s.Check.Place
			}
		}
	}
	return b
}
