package match

import (
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// A record holds the whole world, so that of a running match would let its player see through the fog. It therefore
// notes what is at stake, and when. The notes are in every copy, and nothing outside the file is asked.
const (
	// weighEvery is how often the stake is worked out, which takes a status.
	weighEvery = 2 * time.Second
	// renewFogEvery is how often an unchanged stake is noted again, with a newer time.
	renewFogEvery = 5 * time.Minute
	// fogLife is how long a note holds: until the ticket that was kept beside it has expired.
	fogLife = 24*time.Hour + renewFogEvery
)

// fogNotes is what a journal has noted of the stake.
type fogNotes struct {
	began   time.Time     // the core's time zero
	now     time.Duration // as of the last [Core.Recorded]
	last    record.Fog
	weighAt time.Duration
}

// noteFog brings the record's note up to date.
func (c *Core) noteFog() {
	if !c.Recording() {
		return
	}
	n := &c.journal.fog
	n.weighAt = n.now + weighEvery
	fog := record.Fog{Stake: c.stake(n.now), At: n.began.Add(n.now)}
	if fog.Stake != n.last.Stake || fog.Stake != record.Settled && fog.At.Sub(n.last.At) >= renewFogEvery {
		n.last = fog
		c.Note(fog)
	}
}

// firstStake is the one that a record begins with, before anything is known of the match.
func (c *Core) firstStake() record.Stake {
	if c.spectator() || c.Setup().people().Len() < 2 {
		return record.Settled
	}
	return record.Contested
}

func (c *Core) stake(now time.Duration) record.Stake {
	if c.firstStake() == record.Settled || c.game.ended() {
		return record.Settled
	}
	// A record ends before its maker's resignation runs, so those who have left count as defeated.
	g := c.game
	var mayWin wire.Set
	out := g.defeated() | g.left
	for seat := range c.Setup().Seats {
		if !out.Has(wire.Member(seat)) {
			mayWin |= c.Setup().team(order.Seat(seat))
		}
	}
	others := mayWin & c.Setup().people().Without(c.self) &^ g.left
	present := others &^ g.away
	// Only without a fork is this the one copy of the match, which ends when its last person goes.
	lastOut := g.away.Has(c.self) && c.Seated() && !c.forked() && c.Setup().people()&^(g.away|g.left) == 0
	switch {
	case !mayWin.Has(c.self) || others == 0 || lastOut:
		return record.Settled
	case present == 0 || c.Status(now).Stranded:
		return record.Deserted
	}
	return record.Contested
}

// Fog is how a record may be used while its match may still be running. The zero value allows all.
type Fog struct {
	// Seat is the only one whose view may be shown, and from which the match may go on.
	Seat  order.Seat
	Until time.Time
	// Contested says that other people were playing when the record ended. Going on without any would be scouting.
	Contested bool
}

// Fog returns what holds at a time.
func (r *Recording) Fog(now time.Time) Fog {
	note := r.LastFog()
	// A note from far in the future was made by a wrong clock, and must not hold for years.
	if note.Stake == record.Settled || r.Seat == view.Everyone || now.Sub(note.At).Abs() >= fogLife {
		return Fog{}
	}
	return Fog{Seat: r.Seat, Until: note.At.Add(fogLife), Contested: note.Stake != record.Deserted}
}

// MakersKey tells one seat of one network match from all others. A watcher's record has none.
func (r *Recording) MakersKey() wire.Key {
	if r.Seat == view.Everyone {
		return wire.Key{}
	}
	return r.Setup.Seats[r.Seat].Key
}

// Holds reports whether anything is withheld.
func (f Fog) Holds() bool { return !f.Until.IsZero() }

// Hides reports whether the view of a seat, or of view.Everyone, is withheld.
func (f Fog) Hides(seat order.Seat) bool { return f.Holds() && seat != f.Seat }

// Reason begins a sentence that says why something is withheld, and for how long.
func (f Fog) Reason() string {
	return "this match may still be running, so until " + f.Until.Local().Format("2 Jan, 15:04")
}

// Allows says why the match cannot go on with so many people, and this game in a seat or with view.Everyone in none.
func (f Fog) Allows(seat order.Seat, people int) error {
	switch {
	case f.Hides(seat):
		return fmt.Errorf("%s it goes on only with a person in seat %d, whose record this is", f.Reason(), f.Seat+1)
	case f.Contested && people < 2:
		return fmt.Errorf("%s it goes on only with another person", f.Reason())
	}
	return nil
}
