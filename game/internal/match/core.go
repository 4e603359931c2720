package match

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/relay"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// A peer that has quit stays to see its last turn through, but no longer than
// this: briefly if its player wants to go, and longer if the match is over,
// since others may still need it to learn that.
const (
	shortLinger = 3 * time.Second
	longLinger  = 15 * time.Second
)

// Config is a set-up, and what is particular to this peer.
type Config struct {
	Setup Setup
	// Seat is the one played here. It is ignored when all seats are computers.
	Seat order.Seat
	// Key is the private half of the seat's key, in a network match.
	Key ed25519.PrivateKey
	// Join, unless zero, says that the match is under way, and how to catch up
	// with it. With view.Everyone for a seat, this peer is a spectator.
	Join Way
	// Rejoin is how to catch up after being dropped. Zero is the quickest way.
	Rejoin Way
	// Incarnation must be far from that of every other run of the program for
	// this seat. A runner picks one at random.
	Incarnation uint64
	// Name is what a spectator is announced as.
	Name string
	// Bot, unless zero, is the level of a computer player that gives this
	// seat's commands, through the network like a person's. It also makes the
	// recommended choices.
	Bot ai.Level
	// Practice has the computers of a solo match give no commands.
	Practice bool
	// InjectDesync, unless zero, is a tick after which this peer alone changes
	// one unit's health.
	InjectDesync fixed.Tick
	// Past, if not nil, is the record that Setup.World was taken from, or with
	// Join this seat's record of the match so far. The new record begins with it.
	Past *Recording
	// Witness, if not nil, is shown each turn before it runs, and the epoch that it is of.
	Witness func(*lockstep.Epoch, *lockstep.Turn)
}

// Core is one peer's match. It has no clock, goroutine or socket: its owner
// passes in the time, as a duration since any fixed moment, and calls Advance
// after each packet and at each Deadline.
type Core struct {
	config Config
	self   wire.Member
	shared bool // other peers take part, or may
	game   *game
	// firstTick is that of the set-up's world.
	firstTick fixed.Tick
	agreed

	keys     *wire.Keyring
	router   *relay.Router
	exchange *transfer.Exchange
	// A member has a session, and any other peer a joiner.
	session *lockstep.Session
	joiner  *joiner
	donor   donor

	bot     *bot
	outbox  outbox
	pacer   pacer
	history history
	journal *journal
	talk    talk

	mender   mender
	evidence evidence

	phase    Phase
	err      error
	notice   string
	joinedBy Way
	strikes  [wire.MaxNodes]int
	ignored  int
	quit     bool
	closeBy  time.Duration // once quit
	meter    meter
}

// NewCore builds the world, and waits for the first turn or looks for the others.
func NewCore(c Config) (*Core, error) {
	if err := c.Setup.Validate(); err != nil {
		return nil, err
	}
	members := c.Setup.people()
	core := &Core{self: wire.Member(c.Seat), shared: members.Len() > 1 || members != 0 && (c.Key != nil || c.Join != 0)}
	switch {
	case members == 0:
		// Somebody has to seal the turns, if only to watch.
		members, core.self, c.Seat, c.Bot, c.Join = wire.SetOf(0), 0, 0, 0, 0
	case c.Seat == view.Everyone && c.Join != 0:
		core.self, c.Bot, c.Key = wire.FirstSpectator, 0, nil
	case !members.Has(core.self):
		return nil, fmt.Errorf("seat %d is not a person's", c.Seat+1)
	case c.Key != nil && (len(c.Key) != ed25519.PrivateKeySize || wire.Key(c.Key[ed25519.SeedSize:]) != c.Setup.Seats[c.Seat].Key):
		return nil, fmt.Errorf("the key is not that of seat %d", c.Seat+1)
	}
	core.config = c
	var err error
	if core.game, err = newGame(&core.config.Setup); err != nil {
		return nil, err
	}
	core.firstTick = core.Tick()
	core.connect()
	core.epoch = lockstep.FirstEpoch(core.keys.Match, members)
	if c.Join != 0 {
		core.recallPast()
		core.joiner = newJoiner(c.Join, c.Incarnation)
	} else {
		core.becomeMember(0)
	}
	core.ledger.first, core.history.first = core.Tick(), core.Tick()
	core.checksum(nil, 0)
	return core, nil
}

func (c *Core) spectator() bool { return c.self >= wire.FirstSpectator }

// ErrNoSeat refuses a command from a spectator, or from a player who is rejoining.
var ErrNoSeat = errors.New("only a player who is in the match can do that")

func (c *Core) act(now time.Duration, a action) error {
	if c.session == nil {
		return ErrNoSeat
	}
	return c.outbox.add(now, a)
}

// Submit gives a command for this peer's seat. It runs on every peer in a turn
// shortly after, or if the match is paused, when that ends.
func (c *Core) Submit(now time.Duration, command order.Command) error {
	return c.act(now, action{kind: commandAction, command: command})
}

// Pause asks all peers to stop the world, or to go on. Any member may do either.
func (c *Core) Pause(now time.Duration, paused bool) error {
	return c.act(now, action{kind: pauseAction, paused: paused})
}

// SetSpeed asks all peers to change pace. A speed out of range becomes the nearest.
func (c *Core) SetSpeed(now time.Duration, speed Speed) error {
	return c.act(now, action{kind: speedAction, speed: min(max(speed, MinSpeed), MaxSpeed)})
}

// Leave quits the match, which resigns it unless it is over. Keep driving the
// core until it is Closed, or the others will wait for this peer.
func (c *Core) Leave(now time.Duration) { c.quitBy(now + shortLinger) }

// StepOut leaves without resigning: a computer plays the seat until its player rejoins.
func (c *Core) StepOut(now time.Duration) {
	if c.act(now, action{kind: excuseAction}) == nil && len(c.outbox.stream) <= wire.MaxPayload/2 {
		c.Leave(now)
	} else if !c.quit {
		c.quit, c.closeBy = true, now // the excuse would not make the last bundle, and being dropped does as well
	}
}

func (c *Core) quitBy(deadline time.Duration) {
	if !c.quit {
		if c.quit, c.closeBy = true, deadline; c.session != nil {
			c.session.Quit(c.outbox.payload())
		}
	}
	c.closeBy = min(c.closeBy, deadline)
}

// Closed reports whether the core has left and has nothing more to do.
func (c *Core) Closed(now time.Duration) bool {
	return c.quit && (c.session == nil || c.session.Done() || now >= c.closeBy)
}

// Advance does what is due, and returns the datagrams to send, in a slice that
// is good until the next call. It runs one tick at most, so that a peer that is
// behind still answers between ticks.
func (c *Core) Advance(now time.Duration) []wire.Datagram {
	switch {
	case c.session != nil:
		c.play(now)
	case !c.quit:
		c.follow(now)
	}
	c.send(now, c.exchange.Outgoing(now))
	out := c.router.Outgoing()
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
		if s.SetPeriod(c.Period()); c.shared {
			s.SetDelay(c.game.delay())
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
	case c.session != nil:
		return min(c.session.Deadline(), c.bot.deadline(), c.exchange.Deadline())
	case c.quit:
		return lockstep.Never
	default:
		return min(c.joiner.deadline(), c.exchange.Deadline())
	}
}

// becomeMember starts a session in the present epoch, which has this peer in it.
func (c *Core) becomeMember(now time.Duration) {
	config := lockstep.Config{Epoch: c.epoch, Self: c.self, Keys: c.keys, Period: c.Period()}
	if c.shared {
		config.Delay = c.game.delay()
	}
	c.session, c.joiner = lockstep.New(now, config), nil
	c.outbox, c.donor.followers, c.pacer = outbox{}, [wire.MaxNodes]follower{}, pacer{tickCost: c.pacer.tickCost, calmAt: now + calm}
	c.mender.spoken = false // it went with the outbox
	if c.config.Bot.Valid() {
		c.bot = newBot(&c.config)
	}
}

// expelled turns a member that the others have dropped into one who asks to come back.
func (c *Core) expelled(now time.Duration, d *lockstep.Decree) {
	incarnation := c.config.Incarnation + uint64(d.Last) + 1
	c.meter.stalled += c.session.Stalled()
	c.session, c.bot = nil, nil
	c.journal.abandonSaves()
	c.ledger.astray = false // as a member, its own checksums were compared
	c.joiner = newJoiner(max(c.config.Rejoin, Quickest), incarnation)
	c.joiner.played, c.joiner.hopeAt = true, now
	if d.Bar.Has(c.self) {
		c.fail(now, fmt.Errorf("the others dropped this player, whose game %v", d.Offence))
	}
}

func (c *Core) fail(now time.Duration, err error) {
	if c.phase == Starting || c.phase == Playing {
		c.phase, c.err = Failed, err
		c.Leave(now)
	}
}

func (c *Core) name(m wire.Member) string {
	if m >= wire.FirstSpectator {
		return "a spectator"
	}
	return c.config.Setup.Name(order.Seat(m))
}
