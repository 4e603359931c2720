package match

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/order"
)

// A record holds the whole world, so that of a running match would let its player see through the fog. It therefore
// notes what is at stake, and when. The notes are in every copy, and nothing outside the file is asked.
const (
	// weighEvery is how often the stake is worked out, which takes a status.
	weighEvery = 2 * time.Second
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
	if fog.Stake != n.last.Stake || fog.Stake != record.Settled && fog.At.Sub(n.last.At) >= record.FogRenewal {
		n.last = fog
		c.Note(fog)
	}
}

// firstStake is the one that a record begins with, before anything is known of the match.
func (c *Core) firstStake() record.Stake {
	if c.spectator() || c.Setup().People().Len() < 2 {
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
			mayWin |= c.Setup().Team(order.Seat(seat))
		}
	}
	others := mayWin & c.Setup().People().Without(c.self) &^ g.left
	present := others &^ g.away
	// Only without a fork is this the one copy of the match, which ends when its last person goes.
	lastOut := g.away.Has(c.self) && c.Seated() && !c.forked() && c.Setup().People()&^(g.away|g.left) == 0
	switch {
	case !mayWin.Has(c.self) || others == 0 || lastOut:
		return record.Settled
	case present == 0 || c.Status(now).NoQuorum:
		return record.Deserted
	}
	return record.Contested
}
