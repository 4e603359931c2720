package client

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// FlatOut is a replay's speed when it plays as fast as the machine can.
const FlatOut = setup.MaxSpeed + 1

// Replay is what a replay was asked for, and how far it has come. It is zero for a live match.
type Replay struct {
	Active      bool
	First, Last fixed.Tick
	Watched     order.Seat // whose fog shows, or view.Everyone
	// Fogged says that the record's match may still be running, so no other seat may be watched.
	Fogged bool
	// Seeking says that the replay is on its way to Target.
	Seeking bool
	Target  fixed.Tick
	Drift   Drift
}

// Drift tells how a playback has differed from its record.
type Drift struct {
	// Checked counts the checksums that were compared, and Differed those that did not match.
	Checked, Differed int
	// First is the tick of the first that did not.
	First fixed.Tick
}

// ReplayStatus is that of a replay before it has done anything.
func ReplayStatus(rec *record.Match) Status {
	r := Replay{Active: true, First: rec.First(), Last: rec.Last(), Watched: view.Everyone}
	if secrecy := rec.Secrecy(time.Now()); secrecy.Holds() {
		r.Watched, r.Fogged = secrecy.Seat, true
	}
	return Status{Seat: view.Everyone, Phase: Playing, Tick: r.First, Speed: setup.NormalSpeed, Paused: true, Replay: r}
}

// Position is where a replay is, or is about to be.
func (s Status) Position() fixed.Tick {
	if s.Replay.Seeking {
		return s.Replay.Target
	}
	return s.Tick
}

// Foresee applies an intent to a replay's status. A replay asks nobody, so two
// quick presses of a key must add up. A live match waits for the agreed turn.
func (s *Status) Foresee(intent Intent) {
	r := &s.Replay
	if !r.Active {
		return
	}
	switch intent := intent.(type) {
	case Pause:
		s.Paused = bool(intent)
	case SetSpeed:
		s.Speed = fixed.Clamp(setup.Speed(intent), setup.MinSpeed, FlatOut)
	case Watch:
		if !r.Fogged {
			r.Watched = order.Seat(intent)
		}
	case Seek:
		r.Seeking, r.Target = true, fixed.Clamp(fixed.Tick(intent), r.First, r.Last)
		s.Err = msg.Message{}
	}
}
