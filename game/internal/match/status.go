package match

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

// noticeAfter is how long a wait lasts before it is worth telling the player.
const noticeAfter = time.Second

// Status describes the match as it stands.
func (c *Core) Status(now time.Duration) client.Status {
	g := c.game
	s := client.Status{
		Phase: c.phase, Tick: c.Tick(), Outcome: g.World.Outcome(), Speed: g.speed, SpeedBy: g.speedBy,
		Paused: g.paused, PausedBy: g.pausedBy, Left: seatsOf(g.left),
		Desync: c.describeRecovery(), Reports: client.Reports{Gathering: c.gathering()},
		Chat: c.talk.heard, Err: msg.Of(c.err), Seat: c.Seat(),
	}
	if c.notice != "" {
		s.Notice = msg.Literal(c.notice)
	}
	if c.shared {
		c.describePresence(now, &s)
		c.describeGallery(now, &s)
	}
	return s
}

// Notify sets the status's notice, until there is other news.
func (c *Core) Notify(notice string) { c.notice = notice }

// Result sums the match up as it stands. It takes a snapshot, so it is not cheap.
func (c *Core) Result() client.Result {
	var snapshot codec.Snapshot
	c.game.World.Capture(&snapshot)
	r := client.Result{
		Ticks: c.Tick(), Checksum: snapshot.Sum(),
		Drops: int(c.drops), Rejoins: int(c.rejoins), Ignored: c.ignored,
		Desyncs: int(c.vote.Desyncs), Recoveries: int(c.vote.Recoveries), Recovery: c.meter.recovery,
		Stalled: c.stalled(), CommandP95: c.meter.percentile(95), SentPerSecond: c.meter.rate(),
	}
	r.Winners = c.config.Setup.Winners(c.game.World.Outcome())
	return r
}

func (c *Core) stalled() time.Duration {
	if c.session == nil {
		return c.meter.stalled
	}
	return c.meter.stalled + c.session.Stalled()
}
