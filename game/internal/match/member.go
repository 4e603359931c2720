package match

import (
	"cmp"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
)

// ErrNoSeat refuses an action of a spectator, or of a player who is rejoining.
const ErrNoSeat msg.Code = "match.no_seat"

// member is this peer while it has a seat: its lockstep session, and what fills its bundles.
type member struct {
	*peer
	session *lockstep.Session
	outbox  outbox
	pacer   pacer
	callers []client.Spectator // as last announced
	bot     *bot               // or nil
}

func newMember(now time.Duration, p *peer) *member {
	config := lockstep.Config{Epoch: p.epoch, Self: p.self, Keys: p.keys, Period: p.Period()}
	if p.shared {
		config.Delay = p.game.delay()
	}
	m := &member{peer: p, session: lockstep.New(now, config), pacer: pacer{reviewAt: now + reviewEvery}}
	if p.shared {
		m.session.SetDispensable(p.game.dispensable())
		_ = m.act(action{kind: botAction, on: p.config.Bot != 0}) // an empty outbox has room
	}
	if c := &p.config; c.Bot.Valid() {
		m.bot = &bot{mind: p.game.newMind(p.self, c.Bot), seat: c.Seat, random: fixed.Rand(c.Setup.Seed + uint64(c.Seat))}
	}
	return m
}

// act sends an action on its way to a turn. Nothing takes effect before it comes back in one, even here.
// A nil member, which is a follower's, refuses it.
func (m *member) act(a action) error {
	if m == nil {
		return ErrNoSeat
	}
	return m.outbox.add(a)
}

// seal makes the next bundle, and announces in it what has changed here.
func (m *member) seal(now time.Duration, callers []client.Spectator) {
	if m.shared {
		need := m.pacer.next(now, m.session.NeededDelay(), m.meter.tickCost)
		if need != m.pacer.announced && m.act(action{kind: needAction, need: need}) == nil {
			m.pacer.announced = need
		}
		if !slices.Equal(callers, m.callers) && m.act(action{kind: callersAction, spectators: callers}) == nil {
			m.callers = callers
		}
	}
	m.session.Seal(m.outbox.payload())
}

// applyPace tells the session what the turns so far have decided about the next.
func (m *member) applyPace() {
	m.session.SetPeriod(m.Period())
	if m.shared {
		m.session.SetDelay(m.game.delay())
		m.session.SetDispensable(m.game.dispensable())
	}
}

// stall is the session's wait for others, if that is worth telling the player, or else zero.
func (m *member) stall() lockstep.Stall {
	if s := m.session.Stall(); s.For >= time.Second && !s.Brief && m.phase <= client.Playing {
		return s
	}
	return lockstep.Stall{}
}

// bot stands in for the person at this peer. Unlike a computer seat it thinks
// here alone, and its commands cross the network. A nil bot does nothing.
type bot struct {
	mind   *ai.Mind
	seat   order.Seat
	random fixed.Rand

	commands []order.Command
	at       time.Duration // when to give them
}

// think decides on commands, and on a moment before the next tick to give them.
// A person's clicks are not in step with the ticks either.
func (b *bot) think(now, period time.Duration, g *play.Game) {
	if b == nil || !b.mind.Due(g.World.Tick()) {
		return
	}
	if len(b.commands) == 0 {
		b.at = now + time.Duration(b.random.Next()%uint64(period))
	}
	b.commands = append(b.commands, g.Ask(b.seat, b.mind)...)
}

// due hands over the commands whose moment has come.
func (b *bot) due(now time.Duration) []order.Command {
	if now < b.deadline() {
		return nil
	}
	commands := b.commands
	b.commands = nil
	return commands
}

func (b *bot) deadline() time.Duration {
	if b == nil || len(b.commands) == 0 {
		return lockstep.Never
	}
	return b.at
}

// Each member says in its bundles what it needs: the delay that hides its worst
// link, and the time that its machine takes for a tick. The match takes the
// greatest of each, so everybody has the same delay, and one slow machine slows
// all evenly instead of making them stop and go.

const (
	// firstDelay holds until links have been measured. It hides a round trip of about 90 ms.
	firstDelay = 100 * time.Millisecond
	delayStep  = 10 * time.Millisecond
	// reviewEvery is how often a member reconsiders its tick cost, and lowers its delay by a step.
	reviewEvery = 2 * time.Second
	// maxTickCost limits how far one member can slow the match.
	maxTickCost = 800 * time.Millisecond
)

// need is what one member asks of the match's pace.
type need struct{ delay, tickCost time.Duration }

func (n *need) walk(w *codec.Walker) {
	codec.Int(w, "delay", &n.delay)
	codec.Int(w, "tick_cost", &n.tickCost)
	n.delay = min(max(n.delay, 0), lockstep.MaxDelay)
	n.tickCost = min(max(n.tickCost, 0), maxTickCost)
}

// period leaves a fifth of the time for packets, and for ticks that are worse than the mean.
func (n need) period() time.Duration { return n.tickCost * 5 / 4 }

// greatestNeed is the longest delay and the highest tick cost of any member.
func (c *controls) greatestNeed() (most need) {
	for _, n := range c.needs {
		most = need{max(most.delay, n.delay), max(most.tickCost, n.tickCost)}
	}
	return most
}

func (c *controls) delay() time.Duration  { return cmp.Or(c.greatestNeed().delay, firstDelay) }
func (c *controls) period() time.Duration { return max(c.speed.Period(), c.greatestNeed().period()) }

// slowest are the members who cannot keep up with the speed.
func (c *controls) slowest() wire.Set {
	return everyone.Where(func(m wire.Member) bool { return c.needs[m].period() > c.speed.Period() })
}

// pacer decides what this peer needs.
type pacer struct {
	announced need
	reviewAt  time.Duration
}

// next returns the need to announce. The delay goes up at once, for a late turn
// stops everyone, and down by steps, so that it does not swing.
func (p *pacer) next(now, measured, tickCost time.Duration) need {
	n := p.announced
	measured = (measured + delayStep - 1).Truncate(delayStep)
	if n.delay == 0 {
		n.delay = max(firstDelay, measured)
	}
	if measured > n.delay {
		n.delay = measured
		p.reviewAt = min(p.reviewAt, now+reviewEvery)
	}
	if now >= p.reviewAt {
		p.reviewAt = now + reviewEvery
		if spare := n.delay - measured; spare > 0 {
			n.delay -= max(spare/4, delayStep).Truncate(delayStep)
		}
		if (tickCost - n.tickCost).Abs() > n.tickCost/8 {
			n.tickCost = tickCost.Round(10 * time.Microsecond)
		}
	}
	return n
}
