package match

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
)

// bot stands in for the person at this peer. Unlike a computer seat it thinks
// here alone, and its commands cross the network. A nil bot does nothing.
type bot struct {
	mind   *ai.Mind
	seat   order.Seat
	random fixed.Rand

	commands []order.Command
	at       time.Duration // when to give them
}

func newBot(c *client.Config) *bot {
	s := &c.Setup
	return &bot{mind: ai.New(s.Rules, s.Map, c.Seat, c.Bot, s.Seed), seat: c.Seat, random: fixed.Rand(s.Seed + uint64(c.Seat))}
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
