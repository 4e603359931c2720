package match

import (
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/view"
)

// maxHeld limits what one seat's commands may weigh while they wait out a
// pause: each counts its units, and heldOverhead more.
const (
	maxHeld      = 1 << 20
	heldOverhead = 64
)

// game is the world, the computer players, and what the people have set.
type game struct {
	setup *setup.Match
	play.Game
	controls

	// Scratch.
	frame   view.Frame
	scratch codec.Snapshot
}

// controls say how fast a game runs, and who plays its seats.
type controls struct {
	speed    setup.Speed
	speedBy  order.Seat
	paused   bool
	pausedBy order.Seat

	left        wire.Set // have resigned
	away        wire.Set // are played by a computer
	steppingOut wire.Set // will be away, not resign, when they quit

	needs [wire.MaxMembers]need

	held [order.MaxSeats]int32 // the weight of the commands that wait
}

func (c *controls) walk(w *codec.Walker) {
	codec.Int(w, "speed", &c.speed)
	codec.Int(w, "speed_by", &c.speedBy)
	w.Bool("paused", &c.paused)
	codec.Int(w, "paused_by", &c.pausedBy)
	codec.Int(w, "left", &c.left)
	codec.Int(w, "away", &c.away)
	codec.Int(w, "stepping_out", &c.steppingOut)
	for m := range wire.MaxMembers {
		c.needs[m].walk(w)
		codec.Int(w, "held", &c.held[m])
	}
}

// newGame returns a game in which nobody thinks. Its world is a snapshot, or with nil the set-up's.
func newGame(s *setup.Match, snapshot []byte) (g *game, err error) {
	g = &game{setup: s, controls: controls{speed: s.FirstSpeed()}}
	if snapshot == nil {
		snapshot = s.World
	}
	if snapshot != nil {
		g.World, err = sim.Restore(s.Rules, s.Map, snapshot)
	} else {
		start := sim.Setup{Seed: s.Seed, Options: s.Options, UnitLimit: s.UnitLimit}
		for _, seat := range s.Seats {
			start.Teams = append(start.Teams, seat.Team)
			start.Bonuses = append(start.Bonuses, seat.Bonus)
		}
		g.World, err = sim.New(s.Rules, s.Map, start)
	}
	if err != nil {
		return nil, err
	}
	g.World.Frame(view.Everyone, &g.frame)
	if len(g.frame.Players) != len(s.Seats) {
		return nil, fmt.Errorf("the world has %d seats, but the match has %d", len(g.frame.Players), len(s.Seats))
	}
	return g, nil
}

// seatMinds gives each computer's seat its mind: the stored one if that fits,
// and otherwise a fresh one, which takes over the world as it stands.
func (g *game) seatMinds() error {
	s := g.setup
	for i, seat := range s.Seats {
		switch {
		case !seat.Computer:
			continue
		case !seat.Level.Valid():
			return fmt.Errorf("seat %d: there is no computer %v", i+1, seat.Level)
		case !seat.Style.Valid():
			return fmt.Errorf("seat %d: there is no computer %v", i+1, seat.Style)
		}
		mind := g.newMind(wire.Member(i), seat.Level)
		stored := i < len(s.Minds) && len(s.Minds[i]) > 0 && ai.Level(s.Minds[i][0]) == seat.Level
		if stored && codec.Decode(s.Minds[i][1:], mind.Walk) != nil {
			mind = g.newMind(wire.Member(i), seat.Level)
		}
		mind.SetStyle(seat.Style)
		g.Minds[i] = mind
	}
	return nil
}

func (g *game) newMind(m wire.Member, level ai.Level) *ai.Mind {
	return ai.New(g.setup.Rules, g.setup.Map, order.Seat(m), level, g.setup.Seed)
}

// ended reports whether the world has had its last tick.
func (g *game) ended() bool {
	return g.Decided() || g.setup.MaxTicks > 0 && g.World.Tick() >= g.setup.MaxTicks
}

// hold issues a command, unless too many of the seat's wait for the next tick.
func (g *game) hold(seat order.Seat, c order.Command) {
	g.held[seat] = min(g.held[seat]+heldOverhead+int32(len(c.Units)), maxHeld+1)
	if g.held[seat] <= maxHeld {
		g.issue(seat, c)
	}
}

// issue queues a person's command. One who only watches computers has no units.
func (g *game) issue(seat order.Seat, c order.Command) {
	if g.Minds[seat] == nil {
		g.Give(seat, c)
	}
}

// standInLevel is how well a computer plays for a person who is away.
const standInLevel = ai.Normal

// standIn has a fresh mind take a person's army over as it stands.
func (g *game) standIn(m wire.Member) {
	if g.Minds[m] == nil {
		g.away = g.away.With(m)
		g.Minds[m] = g.newMind(m, standInLevel)
	}
}

// step runs one tick.
func (g *game) step() play.Turn {
	clear(g.held[:])
	return g.Step()
}

func (g *game) snapshot() *codec.Snapshot {
	world := new(codec.Snapshot)
	g.World.Capture(world)
	return world
}

// checksum is the world's.
func (g *game) checksum() codec.Checksum {
	g.World.Capture(&g.scratch)
	return g.scratch.Sum()
}

// save copies the whole game. A resignation that has yet to run is left out:
// it is that of a player who is leaving, and may be back when the match goes on.
func (g *game) save(replaces bool) record.State {
	world := g.snapshot()
	resigns := func(c order.Issued) bool { return c.Command.Kind == order.Resign }
	s := record.State{
		Stamp: record.Stamp{Tick: g.World.Tick(), Replaces: replaces, Sum: world.Sum(), Outcome: g.World.Outcome()},
		World: world.Bytes, Minds: make([][]byte, len(g.setup.Seats)),
		Pending: slices.DeleteFunc(slices.Clone(g.Waiting), resigns),
	}
	for i, mind := range g.Minds {
		if mind != nil {
			level := g.setup.Seats[i].Level
			if g.away.Has(wire.Member(i)) {
				level = standInLevel
			}
			s.Minds[i] = codec.Encode([]byte{byte(level)}, mind.Walk)
		}
	}
	return s
}

// adopt takes a copy over. People may have gone and come since it was made.
func (g *game) adopt(master *play.Game) {
	g.World = master.World
	for i, mind := range g.Minds {
		if mind == nil {
			continue
		}
		g.Minds[i] = master.Minds[i]
		if g.Minds[i] == nil {
			g.standIn(wire.Member(i))
		}
	}
}

// idle lets a tick pass in a world that is decided. If it is so here alone, the
// others have just used up their commands, and so must this peer.
func (g *game) idle() {
	if g.Decided() && !g.paused {
		g.Waiting = nil
		clear(g.held[:])
	}
}

// defeated are the seats that are out. Their players stay members, to watch and to chat.
func (g *game) defeated() wire.Set {
	seats := wire.Set(1<<len(g.setup.Seats) - 1)
	return seats.Where(func(m wire.Member) bool { return g.World.Defeated(order.Seat(m)) })
}

// dispensable are the members whom nobody need wait for. The last tick is confirmed by all, the losers too.
func (g *game) dispensable() wire.Set {
	if g.ended() {
		return 0
	}
	return g.defeated()
}

// onlooker reports whether a seat's whole team is out of a match that goes on. Its player may see through the fog.
func (g *game) onlooker(m wire.Member) bool {
	return !g.ended() && g.setup.Team(order.Seat(m))&^g.defeated() == 0
}

// hasComputerAlly reports whether a computer plays any seat of that seat's team.
func (g *game) hasComputerAlly(seat order.Seat) bool {
	return (g.setup.Team(seat) &^ g.defeated()).Where(func(m wire.Member) bool { return g.Minds[m] != nil }) != 0
}
