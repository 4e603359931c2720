package match

import (
	"errors"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
)

func (c *Core) receiveFeed(now time.Duration, from wire.Member, message []byte) error {
	var news feed
	j := c.joiner
	if err := wire.Decode(message, news.walk); err != nil || j == nil || !j.feeders.Has(from) {
		return err
	}
	f := &j.follower
	for _, t := range news.turns {
		if t.Number == c.turn+wire.Turn(len(f.turns))+1 && f.size < maxBacklog {
			f.push(t)
		}
	}
	f.final = f.final || news.final
	if f.final || f.unacked >= feedWindow/4 {
		j.hailAt = now
	}
	return nil
}

// follow runs a turn if one is due, and otherwise sees to it that more come.
func (c *Core) follow(now time.Duration) {
	j, f := c.joiner, &c.joiner.follower
	if c.hurries() {
		f.due = min(f.due, now)
	}
	if len(f.turns) > 0 && now >= f.due {
		c.runFed(now)
		return
	}
	sound, known := f.verdict(now, j.sources.answering(now))
	switch {
	case known && !sound && c.phase == client.Playing && !c.recovering():
		c.resync(now, errors.New("the other players have another world"))
	case len(f.turns) > 0:
	case !j.keepFed(now, c.turn):
		j.retry()
	case known && !c.spectator():
		c.askForSeat(now)
	}
	if known && sound && len(f.marks) == keptMarks {
		j.rejects = 0
	}
}

// hurries reports whether turns run as fast as they can. A spectator who was kept
// behind gets all the rest when the match ends, and watches that at its own pace.
func (c *Core) hurries() bool {
	f := &c.joiner.follower
	switch {
	case !c.spectator():
		return true
	case f.final:
		return c.config.Headless || c.game.paused || c.recovering()
	}
	return len(f.turns) > cushion
}

// askForSeat signs a ticket for the present epoch, once this peer has caught up
// and its seat's last holder has been dropped. Its hails then carry that.
func (c *Core) askForSeat(now time.Duration) {
	j, f := c.joiner, &c.joiner.follower
	switch caughtUp := j.sources[j.donor].turn <= c.turn+cushion; {
	case c.epoch.Barred.Has(c.self):
		c.fail(now, errors.New("the others have dropped this seat for good"))
	case caughtUp && !c.epoch.Members.Has(c.self) && !c.game.ended() && f.ticketFor != c.epoch.Tag():
		f.ticket, f.ticketFor, j.hailAt = c.epoch.JoinRequest(c.keys, c.self, j.incarnation), c.epoch.Tag(), now
	}
}

func (c *Core) runFed(now time.Duration) {
	j := c.joiner
	f := &j.follower
	turn := f.pop()
	if !c.fits(&turn) {
		c.resync(now, errors.New("its turns do not follow from its world"))
		return
	}
	c.run(now, &turn)
	j.since = now
	if turn.Reconfig == nil {
		f.due = max(f.due+c.Period(), now+c.Period()/2)
	}
	if c.ledger.astray {
		c.resync(now, errors.New("the world here differs from the players'"))
	} else {
		c.takeSeat(now)
	}
}

// fits reports whether a turn can be the next. A member's session sees to that; a donor might not.
func (c *Core) fits(t *lockstep.Turn) bool {
	if d := t.Reconfig; d != nil {
		return t.Epoch == c.epoch.Tag() && d.Last == c.turn && (d.Join.Incarnation == 0 || c.config.Setup.People().Has(d.Join.Seat))
	}
	return t.Epoch == c.epoch.Tag() && t.Members == c.epoch.Members
}

// takeSeat makes this peer a member, if the turn just run has admitted it.
func (c *Core) takeSeat(now time.Duration) {
	if e := &c.epoch; !c.quit && e.Members.Has(c.self) && e.Incarnations[c.self] == c.joiner.incarnation && e.Opened == c.turn {
		c.becomeMember(now)
	}
}
