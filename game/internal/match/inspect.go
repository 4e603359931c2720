package match

import (
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/view"
)

// What a core's owner may ask of it between two calls. None of this changes the match.

// Setup is what the match was started with. Do not change it.
func (c *Core) Setup() *setup.Match { return &c.config.Setup }

// Seat is the one played here, or view.Everyone for one who only watches.
func (c *Core) Seat() order.Seat { return c.config.Played() }

// Shared reports whether other peers take part, or may.
func (c *Core) Shared() bool { return c.shared }

// Seated reports whether this peer is a member: not watching, and not on its way back in.
func (c *Core) Seated() bool { return c.session != nil }

// Phase is that of the Status, which costs more.
func (c *Core) Phase() client.Phase { return c.phase }

// Leaving reports whether this peer has quit, or the match has ended for it.
func (c *Core) Leaving() bool { return c.quit }

// Stopped reports whether the world is paused, or has had its last tick.
func (c *Core) Stopped() bool { return c.game.paused || c.game.ended() }

// Speed is the one that was asked for. A slow machine makes the [Core.Period] longer.
func (c *Core) Speed() setup.Speed { return c.game.speed }

// Pending is how many of this peer's commands have yet to run.
func (c *Core) Pending() int { return len(c.outbox.given) }

// Game is for reading and watching. To change it is a desync, unless the match has no other peer.
func (c *Core) Game() *play.Game { return &c.game.Game }

// Tick is the world's newest tick.
func (c *Core) Tick() fixed.Tick { return c.game.World.Tick() }

// Frame fills f with what a seat, or view.Everyone, knows at the newest tick.
func (c *Core) Frame(seat order.Seat, f *view.Frame) { c.game.World.Frame(seat, f) }

// MaySeeAll reports whether lifting the fog here can help nobody.
func (c *Core) MaySeeAll() bool {
	return !c.shared || c.game.ended() || c.spectator() || c.game.onlooker(c.self)
}

func seatsOf(members wire.Set) []order.Seat {
	var seats []order.Seat
	for m := range members.All() {
		seats = append(seats, order.Seat(m))
	}
	return seats
}

// Incidents are the reports that have come of the match's desyncs. Neither they nor the list change.
func (c *Core) Incidents() []*desync.Incident { return c.evidence.incidents }
