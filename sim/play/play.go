// Package play is the game's one loop: the computer players think, and the world steps.
//
// Matches, replays, the desync judge, benchmarks and tools all run a [Game], so
// what is measured or judged is what players run. Like the world it is pure.
package play

import (
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Thinking is the stage of a tick in which the computer players decide.
const Thinking sim.Stage = "computers"

// Mind plays a seat from its fogged frames. Package ai has the game's own.
type Mind interface {
	// Hear is told the people's commands of every tick, for the pings among them and those to its own units.
	Hear(given []order.Issued)
	// Due reports whether it wants to think before the step that follows this tick.
	Due(fixed.Tick) bool
	Think(*view.Frame) []order.Command
	// Walk visits all that it remembers.
	Walk(*codec.Walker)
}

// Director gives commands for any seat, and follows what comes of them. A scene's run is one.
type Director interface {
	// Due returns the commands that are to run in a tick.
	Due(fixed.Tick) []order.Issued
	// Observe is shown the world after every tick, and must not change it.
	Observe(*sim.World)
}

// Game is a world, its computer players, and the commands that wait for its next tick.
type Game struct {
	World *sim.World
	// Minds are by seat, and nil where a person plays.
	Minds   [order.MaxSeats]Mind
	Waiting []order.Issued
	// Director is nil in a match. A snapshot does not hold it, but a record has its commands.
	Director Director

	frame   view.Frame      // scratch, for the minds
	watcher func(sim.Stage) // or nil
}

// Turn is the commands of one tick, in the order in which they ran.
type Turn struct {
	Commands []order.Issued
	// Given is how many of them had been waiting. The rest are the computer players' and the director's.
	Given int
}

// Give has a command run in the next tick.
func (g *Game) Give(seat order.Seat, c order.Command) {
	g.Waiting = append(g.Waiting, order.Issued{Seat: seat, Command: c})
}

// Step runs one tick, with the commands that wait and those of the computer players.
func (g *Game) Step() Turn {
	thought := g.think(g.Waiting)
	if g.Director != nil {
		thought = append(thought, g.Director.Due(g.World.Tick()+1)...)
	}
	turn := Turn{Commands: append(g.Waiting, thought...), Given: len(g.Waiting)}
	g.run(turn.Commands)
	return turn
}

// Replay runs one tick with recorded commands, the computer players' among them. Any
// minds think along and are not heeded, so that they end up as they were in the match.
func (g *Game) Replay(commands []order.Issued) {
	g.think(commands)
	g.run(commands)
}

func (g *Game) run(commands []order.Issued) {
	g.Waiting = nil
	g.World.Step(commands)
	if g.Director != nil {
		g.Director.Observe(g.World)
	}
}

// Decided reports whether the match has been won or drawn. A game with a director goes on whatever happens.
func (g *Game) Decided() bool { return g.Director == nil && g.World.Outcome().Over }

// think returns the commands of the minds, which hear what was given.
func (g *Game) think(given []order.Issued) (commands []order.Issued) {
	for i, mind := range g.Minds {
		if mind == nil {
			continue
		}
		mind.Hear(given)
		for _, c := range g.Ask(order.Seat(i), mind) {
			commands = append(commands, order.Issued{Seat: order.Seat(i), Command: c})
		}
	}
	return commands
}

// Ask shows a mind a seat's frame, if it is due, and returns what it would do.
func (g *Game) Ask(seat order.Seat, mind Mind) []order.Command {
	if !mind.Due(g.World.Tick()) {
		return nil
	}
	g.enter(Thinking)
	defer g.enter(sim.Resting)
	g.World.Frame(seat, &g.frame)
	g.enter(Thinking) // making the frame was a stage of its own
	return mind.Think(&g.frame)
}

// Watch is [sim.World.Watch], with [Thinking] as one more stage.
func (g *Game) Watch(watcher func(sim.Stage)) {
	g.watcher = watcher
	g.World.Watch(watcher)
}

func (g *Game) enter(stage sim.Stage) {
	if g.watcher != nil {
		g.watcher(stage)
	}
}
