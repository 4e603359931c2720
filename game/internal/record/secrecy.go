package record

import (
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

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

// Reason begins a sentence that says why something is withheld, and for how long.
func (f Secrecy) Reason() string {
	return "this match may still be running, so until " + f.Until.Local().Format("2 Jan, 15:04")
}

// Allows says why the match cannot go on with so many people, and this game in a seat or with view.Everyone in none.
func (f Secrecy) Allows(seat order.Seat, people int) error {
	switch {
	case f.Hides(seat):
		return fmt.Errorf("%s it goes on only with a person in seat %d, whose record this is", f.Reason(), f.Seat+1)
	case f.Contested && people < 2:
		return fmt.Errorf("%s it goes on only with another person", f.Reason())
	}
	return nil
}
