package match

import (
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/recovery"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/order"
)

// ErrNoSeat refuses a command from a spectator, or from a player who is rejoining.
var ErrNoSeat = errors.New("only a player who is in the match can do that")

// act sends an action on its way to a turn. Nothing takes effect before it comes back in one, even here.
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
func (c *Core) SetSpeed(now time.Duration, speed setup.Speed) error {
	return c.act(now, action{kind: speedAction, speed: min(max(speed, setup.MinSpeed), setup.MaxSpeed)})
}

// Admit lets a caller watch, or else refuses it. That also sends away one who is watching. Any member may do either.
func (c *Core) Admit(now time.Duration, s client.Spectator, welcome bool) error {
	return c.act(now, action{kind: admitAction, spectators: []client.Spectator{s}, welcome: welcome})
}

// Vote casts this peer's ballot, or changes it. One that is late does nothing.
func (c *Core) Vote(now time.Duration, b client.Vote) error {
	word := recovery.Word{Round: b.Round, Step: client.Voting, Claim: b.Copy}
	if b.Expel {
		word.Without = wire.SetOf(wire.Member(b.Suspect))
	}
	return c.act(now, action{kind: recoveryAction, word: word})
}

// WaitLonger is [client.WaitLonger].
func (c *Core) WaitLonger(now time.Duration) {
	if c.session != nil {
		c.session.Wait(now)
	}
}

// Continue is [client.Continue].
func (c *Core) Continue(now time.Duration) {
	if c.session != nil {
		c.session.Continue()
	} else if c.joiner.stranded(now) {
		c.continueAlone(now)
	}
}

// announce puts what has changed here into the next bundle.
func (c *Core) announce(now time.Duration) {
	if !c.shared {
		return
	}
	p := &c.pacer
	if n := p.next(now, c.session.NeededDelay()); n != p.said && c.act(now, action{kind: needAction, need: n}) == nil {
		p.said = n
	}
	callers := c.donor.callers(now)
	if !slices.Equal(callers, p.callers) && c.act(now, action{kind: callersAction, spectators: callers}) == nil {
		p.callers = callers
	}
}

// A peer that has quit stays to see its last turn through, but no longer than
// this: briefly if its player wants to go, and longer if the match is over,
// since others may still need it to learn that.
const (
	shortLinger = 3 * time.Second
	longLinger  = 15 * time.Second
)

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

// alone reports whether no other peer holds the match, so that nobody could let this one back in.
func (c *Core) alone() bool { return c.session != nil && c.epoch.Members.Without(c.self) == 0 }

// forked reports whether those who are away may be playing another copy of the match.
func (c *Core) forked() bool { return c.epoch.Match != c.keys.Match }

// noReturn reports whether the seat has no match to come back to, or must not come back to one.
// A fork can be scouted alone, or seen whole after a defeat, and is much like the copy that the others play.
func (c *Core) noReturn() bool {
	g := c.game
	switch {
	case c.spectator():
		return false
	case c.phase == client.Over || g.left.Has(c.self):
		return true
	case c.forked() && c.config.Bot == 0: // a bot forks unasked, and has no use for what it sees
		return c.alone() || g.onlooker(c.self) && g.away.Without(c.self) != 0
	}
	return c.alone() && c.quit
}

func (c *Core) fail(now time.Duration, err error) {
	if c.phase == client.Starting || c.phase == client.Playing {
		c.phase, c.err = client.Failed, err
		c.Leave(now)
	}
}

// Closed reports whether the core has left and has nothing more to do.
func (c *Core) Closed(now time.Duration) bool {
	return c.quit && (c.session == nil || c.session.Done() && !c.owesEnd || now >= c.closeBy)
}
