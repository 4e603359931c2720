package match

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	// defaultDelay hides a round trip of up to about 90 ms.
	defaultDelay = 100 * time.Millisecond
	// A peer that has quit stays to see its last turn through, but no longer
	// than this: briefly if its player wants to go, and longer if the match is
	// over, since others may still need it to learn that.
	shortLinger = 3 * time.Second
	longLinger  = 15 * time.Second
)

// Config is a set-up, and what is particular to this peer.
type Config struct {
	Setup Setup
	// Seat is the one played here. It is ignored when all seats are computers.
	Seat order.Seat
	// Key is the private half of the seat's key, in a match of several people.
	Key ed25519.PrivateKey
	// Join, unless zero, says that the match is under way, and how to catch up
	// with it. With view.Everyone for a seat, this peer is a spectator.
	Join Way
	// Rejoin is how to catch up after being dropped. Zero is the quickest way.
	Rejoin Way
	// Name is what a spectator is announced as.
	Name string
	// Bot, unless zero, is the level of a computer player that gives this
	// seat's commands, through the network like a person's.
	Bot ai.Level
	// InjectDesync, unless zero, is a tick after which this peer alone changes
	// one unit's health.
	InjectDesync fixed.Tick
	// Delay is how far ahead of a turn a network peer seals its commands. Zero
	// is 100 ms.
	Delay time.Duration
	// Past, if not nil, is the record that Setup.World was taken from. The new
	// record then begins with it.
	Past *Recording
}

// Core is one peer's match. It has no clock, goroutine or socket: its owner
// passes in the time, as a duration since any fixed moment, and calls Advance
// after each packet and at each Deadline.
type Core struct {
	config  Config
	self    wire.Member
	shared  bool // other peers take part
	session *lockstep.Session
	game    *game
	bot     *bot

	outbox  outbox
	inboxes [wire.MaxMembers]inbox
	ledger  ledger
	journal *journal

	phase   Phase
	desync  *Desync
	err     error
	notice  string
	quit    bool
	closeBy time.Duration // once quit
	meter   meter
}

// NewCore builds the world, and waits for the first turn.
func NewCore(c Config) (*Core, error) {
	if err := c.Setup.Validate(); err != nil {
		return nil, err
	}
	members := c.Setup.people()
	if members == 0 {
		// Somebody has to seal the turns, if only to watch.
		members, c.Seat, c.Bot = wire.SetOf(0), 0, 0
	}
	core := &Core{config: c, self: wire.Member(c.Seat), shared: members.Len() > 1}
	if !members.Has(core.self) {
		return nil, fmt.Errorf("seat %d is not a person's", c.Seat+1)
	}
	var err error
	if core.game, err = newGame(&core.config.Setup); err != nil {
		return nil, err
	}
	if c.Bot.Valid() {
		core.bot = newBot(&core.config)
	}

	session := lockstep.Config{Members: members, Self: core.self, Period: core.game.speed.Period()}
	if core.shared {
		session.Match, session.Delay = c.Setup.ID(), cmp.Or(c.Delay, defaultDelay)
	}
	core.session = lockstep.New(session)
	core.ledger.first = core.Tick()
	core.checksum()
	return core, nil
}

// Tick is the world's newest tick.
func (c *Core) Tick() fixed.Tick { return c.game.world.Tick() }

// Frame fills f with what a seat, or view.Everyone, knows at the newest tick.
func (c *Core) Frame(seat order.Seat, f *view.Frame) { c.game.world.Frame(seat, f) }

// maySeeAll reports whether lifting the fog here can help nobody.
func (c *Core) maySeeAll() bool {
	if !c.shared || c.game.ended() {
		return true
	}
	f := &c.game.frame
	c.Frame(c.config.Seat, f)
	team := f.Players[c.config.Seat].Team
	return !slices.ContainsFunc(f.Players, func(p view.Player) bool { return p.Team == team && !p.Defeated })
}

// Submit gives a command for this peer's seat. It runs on every peer in a turn
// shortly after, or if the match is paused, when that ends.
func (c *Core) Submit(now time.Duration, command order.Command) error {
	return c.outbox.add(now, action{kind: commandAction, command: command})
}

// Pause asks all peers to stop the world, or to go on. Anyone may do either.
func (c *Core) Pause(now time.Duration, paused bool) error {
	return c.outbox.add(now, action{kind: pauseAction, paused: paused})
}

// SetSpeed asks all peers to change pace. A speed out of range becomes the nearest.
func (c *Core) SetSpeed(now time.Duration, speed Speed) error {
	return c.outbox.add(now, action{kind: speedAction, speed: min(max(speed, MinSpeed), MaxSpeed)})
}

// Leave quits the match, which resigns it unless it is over. Keep driving the
// core until it is Closed, or the others will wait for this peer.
func (c *Core) Leave(now time.Duration) { c.quitBy(now + shortLinger) }

func (c *Core) quitBy(deadline time.Duration) {
	if !c.quit {
		c.session.Quit(c.outbox.payload())
		c.quit, c.closeBy = true, deadline
	}
	c.closeBy = min(c.closeBy, deadline)
}

// Closed reports whether the core has left and has nothing more to do.
func (c *Core) Closed(now time.Duration) bool {
	return c.quit && (c.session.Done() || now >= c.closeBy)
}

// Deliver takes in a packet from another peer, and keeps its bytes.
func (c *Core) Deliver(now time.Duration, d wire.Datagram) {
	if err := c.session.Receive(now, d.From, d.Data); err != nil {
		c.notice = fmt.Sprintf("ignored a packet from %s: %v", c.name(d.From), err)
	}
	if fork, ok := c.session.Forked(); ok {
		c.fail(now, forkError(fork, c.name(fork.With)))
	}
}

func forkError(fork lockstep.Fork, name string) error {
	if fork.Turn == 1 {
		return fmt.Errorf("%s has other rules, another map or another set-up", name)
	}
	return fmt.Errorf("%s holds other commands for turn %d: some player's game has told two others different things", name, fork.Turn)
}

// Advance does what is due, and returns the packets to send. It runs one turn at
// most, so that a peer that is behind still answers between ticks.
func (c *Core) Advance(now time.Duration) []wire.Datagram {
	for _, command := range c.bot.due(now) {
		if err := c.Submit(now, command); err != nil {
			c.notice = err.Error()
		}
	}
	for c.session.SealDue(now) {
		c.session.Seal(c.outbox.payload())
	}
	if turn, ok := c.session.Next(now); ok {
		c.run(now, turn)
	}
	out := c.session.Outgoing(now)
	c.meter.sent(now, out)
	return out
}

// Deadline is when Advance next has work, if no packet comes first.
func (c *Core) Deadline() time.Duration {
	return min(c.session.Deadline(), c.bot.deadline())
}

// run performs one agreed turn. It steps the world once or not at all: turns
// keep flowing through a pause and after a desync, so members can still speak.
func (c *Core) run(now time.Duration, turn lockstep.Turn) {
	if c.phase == Starting {
		c.phase = Playing
		c.meter.start(now)
	}
	for m := range turn.Members.All() {
		c.read(now, m, turn.Bundles[m])
	}
	if c.phase == Playing && c.shared {
		c.compare(now, turn.Members&^c.game.left)
	}
	if turn.Bundles[c.self].Quit {
		c.endRecord()
	}

	period := NormalSpeed.Period()
	switch {
	case c.phase != Playing:
	case c.game.ended():
		// The result stands only once all have confirmed the last tick.
		if len(c.ledger.states) == 0 {
			c.phase = Over
			c.quitBy(now + longLinger)
		}
	case !c.game.paused:
		period = c.game.speed.Period()
		c.step(now, period)
	}
	c.session.SetPeriod(period)
}

// read takes in one member's bundle.
func (c *Core) read(now time.Duration, m wire.Member, b wire.Bundle) {
	reported, actions, err := c.inboxes[m].read(b.Payload)
	if err != nil {
		c.notice = fmt.Sprintf("ignored a bundle from %s: %v", c.name(m), err)
	}
	for _, a := range actions {
		c.game.apply(order.Seat(m), a)
		if a.kind == saveAction {
			c.saveRan(m)
		}
		if m == c.self {
			c.meter.ran(now - c.outbox.given[0])
			c.outbox.given = c.outbox.given[1:]
		}
	}
	if b.Quit {
		c.game.leave(order.Seat(m))
	}
	if c.phase == Playing {
		if err := c.ledger.report(m, reported); err != nil {
			c.fail(now, fmt.Errorf("%s %w", c.name(m), err))
		}
	}
}

// compare checks the checksums of those who stay, and stops the world on a mismatch.
func (c *Core) compare(now time.Duration, staying wire.Set) {
	if c.desync = c.ledger.settle(staying); c.desync != nil {
		c.phase = Desynced
	} else if len(c.ledger.states) > maxUnconfirmed {
		names := c.config.Setup.Names(seatsOf(c.ledger.missing(staying)))
		c.fail(now, errors.New("no more checksums come from "+names))
	}
}

func (c *Core) step(now, period time.Duration) {
	c.game.think()
	c.journal.stepped(c.game, c.game.advance())
	if c.Tick() == c.config.InjectDesync {
		c.game.world.Corrupt()
	}
	c.checksum()
	c.bot.think(now, period, c.game.world)
}

// checksum reports the newest tick to the others. Alone, nobody would compare.
func (c *Core) checksum() {
	if c.shared {
		c.outbox.sums = append(c.outbox.sums, c.ledger.keep(c.game))
	}
}

func (c *Core) fail(now time.Duration, err error) {
	if c.phase == Starting || c.phase == Playing {
		c.phase, c.err = Failed, err
		c.Leave(now)
	}
}

func (c *Core) name(m wire.Member) string { return c.config.Setup.Name(order.Seat(m)) }
