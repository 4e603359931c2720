package match

import (
	"crypto/ed25519"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/view"
)

// Core is one peer's match. It has no clock, goroutine or socket: its owner
// passes in the time, as a duration since any fixed moment, and calls Advance
// after each packet and at each Deadline.
type Core struct {
	config    client.Config
	witness   func(*lockstep.Epoch, *lockstep.Turn) // or nil
	self      wire.Member
	shared    bool       // other peers take part, or may
	firstTick fixed.Tick // of the set-up's world

	// These are equal on every peer.
	game *game
	agreed

	// A member has a session, and any other peer a joiner.
	session *lockstep.Session
	joiner  *joiner
	post

	// These fill its bundles.
	outbox    outbox
	pacer     pacer
	whisperer whisperer
	bot       *bot

	// These keep what the turns have brought: for followers, the record and the player.
	donor   donor
	archive archive
	journal *journal
	talk    talk
	meter   meter

	// These work after a desync.
	mender   mender
	evidence evidence

	phase    client.Phase
	err      error // why it has Failed
	notice   string
	joinedBy client.CatchUp
	quit     bool
	closeBy  time.Duration // once quit

	// A member stays after the lastTurn of a match while it owesEnd to a spectator, and looks again at owesUntil.
	lastTurn  wire.Turn
	owesEnd   bool
	owesUntil time.Duration
}

// NewCore builds the world, and waits for the first turn or looks for the others.
func NewCore(config client.Config) (*Core, error) {
	if err := config.Setup.Validate(); err != nil {
		return nil, err
	}
	c := &Core{config: config}
	members, err := c.findSelf()
	if err != nil {
		return nil, err
	}
	if c.game, err = newGame(c.Setup(), config.Practice); err != nil {
		return nil, err
	}
	c.connect()
	c.firstTick, c.epoch = c.Tick(), lockstep.FirstEpoch(c.keys.Match, members)
	c.talk, c.evidence = talk{setup: c.Setup(), self: c.self}, evidence{self: c.self}
	c.audience = newAudience(config.Audience)
	c.whisperer = whisperer{self: c.self, keys: c.keys, incarnation: config.Incarnation}
	if c.config.Join != 0 {
		c.recallPast()
		c.joiner = newJoiner(c.config.Join, c.config.Incarnation)
	} else {
		c.becomeMember(0)
	}
	c.ledger.first = c.Tick()
	c.archive.restart(c.Tick())
	c.checksum(play.Turn{})
	if c.shared {
		c.makeCheckpoint()
	}
	return c, nil
}

// SpillTo keeps the older commands for those who rejoin, which otherwise stay in memory. Call it before the first turn.
func (c *Core) SpillTo(s Spill) { c.archive.spill = s }

// Witness has f shown each turn before it runs, and the epoch that it is of.
func (c *Core) Witness(f func(*lockstep.Epoch, *lockstep.Turn)) { c.witness = f }

// findSelf works out which peer this is, and returns the members that the match begins with.
func (c *Core) findSelf() (wire.Set, error) {
	config, members := &c.config, c.config.Setup.People()
	c.self = wire.Member(config.Seat)
	c.shared = members.Len() > 1 || members != 0 && (config.Key != nil || config.Join != 0)
	switch key := config.Key; {
	case members == 0:
		// Somebody has to seal the turns, if only to watch.
		members, c.self, config.Seat, config.Bot, config.Join = wire.SetOf(0), 0, 0, 0, 0
	case config.Seat == view.Everyone && config.Join != 0:
		c.self, config.Bot, config.Key = wire.FirstSpectator, 0, nil
	case !members.Has(c.self):
		return 0, fmt.Errorf("seat %d is not a person's", config.Seat+1)
	case key != nil && (len(key) != ed25519.PrivateKeySize || wire.Key(key[ed25519.SeedSize:]) != config.Setup.Seats[c.self].Key):
		return 0, fmt.Errorf("the key is not that of seat %d", config.Seat+1)
	}
	return members, nil
}

func (c *Core) spectator() bool { return c.self >= wire.FirstSpectator }

// Advance does what is due, and returns the datagrams to send, in a slice that
// is good until the next call. It runs one tick at most, so that a peer that is
// behind still answers between ticks.
func (c *Core) Advance(now time.Duration) []wire.Datagram {
	switch {
	case c.session != nil:
		c.play(now)
	case !c.quit:
		c.join(now)
	}
	c.send(now, c.exchange.Outgoing(now))
	out := c.router.Outgoing()
	for i := range out {
		out[i].Spectator = c.donor.hailers[out[i].To].spectator.Key
	}
	c.meter.sent(now, out)
	return out
}

// play is a member's part.
func (c *Core) play(now time.Duration) {
	s := c.session
	for _, command := range c.bot.due(now) {
		if err := c.Submit(now, command); err != nil {
			c.notice = err.Error()
		}
	}
	c.mend(now)
	for s.SealDue(now) {
		c.announce(now)
		s.Seal(c.outbox.payload())
	}
	if turn, ok := s.Next(now); ok {
		c.run(now, &turn)
		s.SetPeriod(c.Period())
		if c.shared {
			s.SetDelay(c.game.delay())
			s.SetDispensable(c.game.dispensable())
		}
	} else if c.bot != nil {
		s.Continue()
	}
	c.send(now, s.Outgoing(now))
	c.feedFollowers(now)
	if decree := s.Expelled(); decree != nil {
		c.expelled(now, decree)
	}
}

// Deadline is when Advance next has work, if no packet comes first.
func (c *Core) Deadline() time.Duration {
	switch {
	case c.owesEnd:
		return min(c.session.Deadline(), c.owesUntil)
	case c.session != nil:
		return min(c.session.Deadline(), c.bot.deadline(), c.exchange.Deadline())
	case c.quit:
		return lockstep.Never
	case len(c.joiner.follower.turns) > 0 && c.hurries():
		return 0
	default:
		return min(c.joiner.deadline(), c.exchange.Deadline())
	}
}

// Period is the time until the next turn.
func (c *Core) Period() time.Duration {
	if c.phase > client.Playing || c.recovering() || c.game.paused || c.game.ended() {
		return setup.NormalSpeed.Period()
	}
	period := c.game.speed.Period()
	for _, n := range c.game.needs {
		period = max(period, n.period())
	}
	return period
}

// Spent tells the core how long its last tick took, which it cannot measure.
func (c *Core) Spent(d time.Duration) { c.pacer.spent(d) }

// becomeMember starts a session in the present epoch, which has this peer in it.
func (c *Core) becomeMember(now time.Duration) {
	config := lockstep.Config{Epoch: c.epoch, Self: c.self, Keys: c.keys, Period: c.Period()}
	if c.shared {
		config.Delay = c.game.delay()
	}
	c.session, c.joiner = lockstep.New(now, config), nil
	c.outbox, c.donor.hailers, c.pacer = outbox{}, [wire.MaxNodes]hailer{}, pacer{tickCost: c.pacer.tickCost, calmAt: now + calm}
	c.mender.spoken = false // it went with the outbox
	if c.shared {
		c.session.SetDispensable(c.game.dispensable())
		_ = c.act(now, action{kind: botAction, bot: c.config.Bot != 0}) // an empty outbox has room
	}
	if c.config.Bot.Valid() {
		c.bot = newBot(&c.config)
	}
}

// expelled turns a member that the others have dropped into one who asks to come back.
func (c *Core) expelled(now time.Duration, d *lockstep.Reconfig) {
	incarnation := c.config.Incarnation + uint64(d.Last) + 1
	c.meter.stalled += c.session.Stalled()
	c.session, c.bot, c.owesEnd = nil, nil, false
	c.journal.abandonSaves()
	c.ledger.astray = false // as a member, its own checksums were compared
	c.joiner = newJoiner(max(c.config.Rejoin, client.Quickest), incarnation)
	c.joiner.played, c.joiner.hopeAt = true, now
	if d.Bar.Has(c.self) {
		c.fail(now, fmt.Errorf("the others dropped this player, whose game %v", d.Offence))
	}
}

func (c *Core) name(m wire.Member) string {
	if m >= wire.FirstSpectator {
		return "a spectator"
	}
	return c.config.Setup.Name(order.Seat(m))
}
