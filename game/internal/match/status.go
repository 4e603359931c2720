package match

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// Seated reports whether this peer is a member: not watching, and not on its way back in.
func (c *Core) Seated() bool { return c.member != nil }

// Incidents are the reports that have come of the match's desyncs. Neither they nor the list change.
func (c *Core) Incidents() []*desync.Incident { return c.reports.incidents }

// Status describes the match as it stands.
func (c *Core) Status(now time.Duration) client.Status {
	g := c.game
	s := client.Status{
		Seat: c.config.Played(), Phase: c.phase, Tick: c.Tick(), Outcome: g.World.Outcome(),
		Speed: g.speed, SpeedBy: g.speedBy, Paused: g.paused, PausedBy: g.pausedBy, Left: seatsOf(g.left),
		Desync: c.recoverer.describe(), Reports: client.Reports{Gathering: c.Seated() && c.reports.awaited()},
		Chat: c.chat.lines, Err: msg.Of(c.err), Notice: c.notice, Origin: c.journal.origin.Unix(),
	}
	s.Drawings = c.chat.showing(s.Tick)
	if c.scene != nil {
		s.Verdicts = c.scene.Verdicts()
	}
	if !c.shared {
		return s
	}
	s.Presence = c.presence(now)
	s.Watchers = c.audience.Watchers(c.epoch.Members, c.Setup())
	if c.member == nil {
		c.follower.describe(now, &s)
		return s
	}
	stall := c.member.stall()
	s.Waiting, s.WaitingFor = seatsOf(stall.Late), stall.For
	s.DropIn = stall.DropIn
	s.VotedToWait, s.Continuing = seatsOf(stall.VotedToWait), seatsOf(stall.Continuing)
	return s
}

func (c *Core) presence(now time.Duration) client.Presence {
	g := c.game
	defeated := g.defeated()
	p := client.Presence{
		JoinedBy: c.joinedBy, NoQuorum: c.noQuorum(now), Delay: g.delay(), Slowest: seatsOf(g.slowest()),
		Away: seatsOf(g.away &^ defeated), Gone: seatsOf(g.away & defeated),
		Alone:    c.Seated() && c.epoch.Members.Without(c.self) == 0,
		Onlooker: !c.spectator() && g.onlooker(c.self),
	}
	p.NoReturn = c.noReturn(p.Alone)
	for m := range (c.epoch.Members | g.away&^defeated).All() {
		row := client.Peer{Seat: order.Seat(m), Delay: g.needs[m].delay, TickCost: g.needs[m].tickCost}
		row.Joining = g.away.Has(m) && c.donor.polled(now, m)
		if c.member != nil && m != c.self && c.epoch.Members.Has(m) {
			path := c.member.session.Path(m)
			row.RoundTrip = path.RoundTrip
			row.Loss, row.Silent = path.Loss, path.Silent
			if relays := c.router.Relays(now, m); relays != 0 {
				row.Relayed, row.Via = true, order.Seat(relays.First())
			}
		}
		p.Peers = append(p.Peers, row)
	}
	return p
}

func (c *Core) noQuorum(now time.Duration) bool {
	if c.member == nil {
		return c.follower.stranded(now)
	}
	return c.member.stall().NoQuorum
}

// noReturn reports whether the seat has no match to come back to, or must not come back to one.
// A fork can be scouted alone, or seen whole after a defeat, and is much like the copy that the others play.
func (p *peer) noReturn(alone bool) bool {
	g := p.game
	switch {
	case p.spectator():
		return false
	case p.phase == client.Over || g.left.Has(p.self):
		return true
	case p.forked() && p.config.Bot == 0: // a bot forks unasked, and has no use for what it sees
		return alone || g.onlooker(p.self) && g.away.Without(p.self) != 0
	}
	return alone && p.quit
}

// Result sums the match up as it stands. It takes a snapshot, so it is not cheap.
func (c *Core) Result() client.Result {
	m := &c.meter
	rate := m.bytes * 1000 / max((m.until-m.since).Milliseconds(), 1000)
	return client.Result{
		Ticks: c.Tick(), Checksum: c.game.checksum(), Winners: c.Setup().Winners(c.game.World.Outcome()),
		Drops: int(c.drops), Rejoins: int(c.rejoins), Ignored: c.ignored,
		Desyncs: int(c.vote.Desyncs), Recoveries: int(c.vote.Recoveries), Recovery: m.recovery,
		Stalled: c.stalled(), CommandP95: m.percentile(95), SentPerSecond: int(rate),
	}
}

func (c *Core) stalled() time.Duration {
	if c.member == nil {
		return c.meter.stalled
	}
	return c.meter.stalled + c.member.session.Stalled()
}

// meter measures this peer's ticks and its share of the network.
type meter struct {
	since, until time.Duration
	bytes        int64
	tickCost     time.Duration   // smoothed
	pending      []time.Duration // when each command that has not run was given
	stalled      time.Duration   // in sessions that have ended
	recovery     time.Duration   // the longest
	// waits counts commands by the milliseconds they waited, rounded up. The
	// last entry takes all that waited longer.
	waits    [10000]int32
	commands int64
}

// spent smooths a tick's time. A machine that was suspended in one is not slow for that.
func (m *meter) spent(d time.Duration) {
	m.tickCost += (min(d, 4*m.tickCost+10*time.Millisecond, maxTickCost) - m.tickCost) / 8
}

func (m *meter) sent(now time.Duration, out []wire.Datagram) {
	for _, d := range out {
		m.until, m.bytes = now, m.bytes+int64(len(d.Data))
	}
}

func (m *meter) commandRan(now time.Duration) {
	if len(m.pending) == 0 {
		return // an earlier incarnation gave it
	}
	waited := now - m.pending[0]
	m.pending = m.pending[1:]
	m.waits[min((waited+time.Millisecond-1).Milliseconds(), int64(len(m.waits)-1))]++
	m.commands++
}

func (m *meter) percentile(percent int64) time.Duration {
	ms := 0
	for seen := int64(m.waits[0]); seen*100 < m.commands*percent; seen += int64(m.waits[ms]) {
		ms++
	}
	return time.Duration(ms) * time.Millisecond
}
