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

// game is the state that is equal on every peer, because only agreed turns
// change it. It knows nothing of clocks or of which peer it is on.
type game struct {
	setup *setup.Match
	play.Game
	terms
	frame view.Frame // scratch
}

// terms are all of a game but what the loop has.
type terms struct {
	speed    setup.Speed
	speedBy  order.Seat
	paused   bool
	pausedBy order.Seat

	left    wire.Set // have resigned
	away    wire.Set // are played by a computer
	excused wire.Set // will be away, not resign, when they quit

	needs [wire.MaxMembers]need

	held [order.MaxSeats]int32 // the weight of the commands that wait
}

func (t *terms) walk(w *codec.Walker) {
	codec.Int(w, "speed", &t.speed)
	codec.Int(w, "speed_by", &t.speedBy)
	w.Bool("paused", &t.paused)
	codec.Int(w, "paused_by", &t.pausedBy)
	codec.Int(w, "left", &t.left)
	codec.Int(w, "away", &t.away)
	codec.Int(w, "excused", &t.excused)
	for m := range wire.MaxMembers {
		t.needs[m].walk(w)
		codec.Int(w, "held", &t.held[m])
	}
}

// newGame returns the game at its first tick. In practice, the computers have no minds.
func newGame(s *setup.Match, practice bool) (*game, error) {
	g, err := newWorld(s)
	if err != nil {
		return nil, err
	}
	g.Waiting = slices.Clone(s.Pending)
	if practice {
		return g, nil
	}
	return g, g.seatMinds()
}

// newWorld returns a game in which nobody thinks.
func newWorld(s *setup.Match) (*game, error) {
	g := &game{setup: s, terms: terms{speed: s.FirstSpeed()}}
	landing := sim.Setup{Seed: s.Seed, Options: s.Options, UnitLimit: s.UnitLimit}
	for _, seat := range s.Seats {
		landing.Teams, landing.Bonuses = append(landing.Teams, seat.Team), append(landing.Bonuses, seat.Bonus)
	}
	var err error
	if s.World != nil {
		g.World, err = sim.Restore(s.Rules, s.Map, s.World)
	} else {
		g.World, err = sim.New(s.Rules, s.Map, landing)
	}
	if err != nil {
		return nil, err
	}
	if g.World.Frame(view.Everyone, &g.frame); len(g.frame.Players) != len(s.Seats) {
		return nil, fmt.Errorf("the world has %d seats, but the match has %d", len(g.frame.Players), len(s.Seats))
	}
	return g, nil
}

// gameAt returns a game without minds, whose world is a snapshot or with nil the first.
func gameAt(s *setup.Match, snapshot []byte) (*game, error) {
	from := *s
	if snapshot != nil {
		from.World = snapshot
	}
	g, err := newWorld(&from)
	if err == nil {
		g.setup = s
	}
	return g, err
}

func (g *game) seatMinds() error {
	for i, seat := range g.setup.Seats {
		if !seat.Computer {
			continue
		}
		if !seat.Level.Valid() {
			return fmt.Errorf("seat %d: there is no computer %v", i+1, seat.Level)
		}
		if !seat.Style.Valid() {
			return fmt.Errorf("seat %d: there is no computer %v", i+1, seat.Style)
		}
		mind := recall(g.setup, order.Seat(i))
		mind.SetStyle(seat.Style)
		g.Minds[i] = mind
	}
	return nil
}

// ended reports whether the world has had its last tick.
func (g *game) ended() bool {
	return g.World.Outcome().Over || g.setup.MaxTicks > 0 && g.World.Tick() >= g.setup.MaxTicks
}

// apply performs one action of the member in that seat.
func (g *game) apply(seat order.Seat, a action) {
	switch a.kind {
	case commandAction:
		g.hold(seat, a.command)
	case pingAction:
		g.hold(seat, order.Command{Kind: order.Ping, Pos: a.pos})
	case pauseAction:
		g.paused, g.pausedBy = a.paused, seat
	case saveAction: // changes nothing: it only takes its place among the commands
	case speedAction:
		if a.speed.Valid() {
			g.speed, g.speedBy = a.speed, seat
		}
	case excuseAction:
		g.excused = g.excused.With(wire.Member(seat))
	case needAction:
		g.needs[seat] = a.need
	}
}

// hold issues a command, unless too many of the seat's wait for the next tick.
func (g *game) hold(seat order.Seat, c order.Command) {
	if g.held[seat] = min(g.held[seat]+heldOverhead+int32(len(c.Units)), maxHeld+1); g.held[seat] <= maxHeld {
		g.issue(seat, c)
	}
}

// issue queues a person's command. One who only watches computers has no units.
func (g *game) issue(seat order.Seat, c order.Command) {
	if g.Minds[seat] == nil {
		g.Give(seat, c)
	}
}

// leave takes a member out of the game, and lifts its pause. One who quits
// without an excuse resigns. For any other, a computer plays on.
func (g *game) leave(m wire.Member, quit bool) {
	seat := order.Seat(m)
	if quit && !g.excused.Has(m) {
		g.left = g.left.With(m)
		g.issue(seat, order.Command{Kind: order.Resign})
	} else {
		g.standIn(m)
	}
	g.paused = g.paused && g.pausedBy != seat
	g.excused, g.needs[m] = g.excused.Without(m), need{}
}

// standInLevel is how well a computer plays for a person who is away.
const standInLevel = ai.Normal

// standIn has a fresh mind take a person's army over as it stands.
func (g *game) standIn(m wire.Member) {
	if s := g.setup; g.Minds[m] == nil {
		g.away, g.Minds[m] = g.away.With(m), ai.New(s.Rules, s.Map, order.Seat(m), standInLevel, s.Seed)
	}
}

// admit gives a person's army back.
func (g *game) admit(m wire.Member) {
	g.away, g.left, g.Minds[m] = g.away.Without(m), g.left.Without(m), nil
}

// step runs one tick.
func (g *game) step() play.Turn {
	clear(g.held[:])
	return g.Step()
}

// save copies the whole game. A resignation that has yet to run is left out:
// it is that of a player who is leaving, and may be back when the match goes on.
func (g *game) save(replaces bool) record.State {
	var world codec.Snapshot
	g.World.Capture(&world)
	s := record.State{
		Stamp: record.Stamp{Tick: g.World.Tick(), Replaces: replaces, Sum: world.Sum(), Outcome: g.World.Outcome()},
		World: world.Bytes, Minds: make([][]byte, len(g.setup.Seats)),
		Pending: slices.DeleteFunc(slices.Clone(g.Waiting), func(c order.Issued) bool { return c.Command.Kind == order.Resign }),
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
func (g *game) adopt(r *replica) {
	g.World = r.game.World
	for i, mind := range g.Minds {
		if mind == nil {
			continue
		}
		if g.Minds[i] = r.game.Minds[i]; g.Minds[i] == nil {
			g.standIn(wire.Member(i))
		}
	}
}

// idle lets a tick pass in a world that is decided. If it is so here alone, the
// others have just used up their commands, and so must this peer.
func (g *game) idle() {
	if g.World.Outcome().Over && !g.paused {
		g.Waiting = nil
		clear(g.held[:])
	}
}

// recall returns a seat's mind: the stored one if that fits, and otherwise a
// fresh one, which takes over the world as it stands.
func recall(s *setup.Match, seat order.Seat) *ai.Mind {
	level := s.Seats[seat].Level
	fresh := func() *ai.Mind { return ai.New(s.Rules, s.Map, seat, level, s.Seed) }
	if int(seat) < len(s.Minds) && len(s.Minds[seat]) > 0 && ai.Level(s.Minds[seat][0]) == level {
		if mind := fresh(); codec.Decode(s.Minds[seat][1:], mind.Walk) == nil {
			return mind
		}
	}
	return fresh()
}
