// Package client is the one boundary between a screen and a match: intents go in, and frames,
// status and files come out.
//
// Those are plain data, and a record that an [Engine] is given has bytes of its own. So a screen cannot
// tell what stands behind it: a live match or a replay on a goroutine (package realtime), or either
// of them in a Web Worker (package remote). Nothing here can step a world, or see through its fog.
package client

import (
	"context"
	"crypto/ed25519"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Match is a live match or a replay. Any goroutine may call its methods, and none waits for a tick.
// Send it [Leave] when it is no longer wanted, even if it is over.
type Match interface {
	// Send asks for something. What comes of it shows in a later frame or status.
	Send(Intent)
	// NextFrame returns the oldest frame that has not been taken, or nil. Pass it to Recycle when done with it.
	NextFrame() *Frame
	Recycle(*Frame)
	Status() Status
	// Changed yields when there may be another frame or status, for one reader.
	Changed() <-chan struct{}
	// Files yields saves and desync reports, to be stored. It is closed with Done, and answers no [Save] after.
	Files() <-chan File
	// Done is closed once the match is over, failed or left, its link is closed and its record written.
	// A decided match yields frames for some seconds more, which count for nothing.
	Done() <-chan struct{}
}

// Engine is what can run a world. What fails only later ends the [Match], and shows in [Status.Err].
type Engine interface {
	Play(Config, Ports) (Match, error)
	// Replay starts at the record's first tick, paused.
	Replay(*record.Match) (Match, error)
	// Resume returns a recorded match as it stood at a tick, ready to go on. It may take a second.
	Resume(context.Context, *record.Match, fixed.Tick) (setup.Match, error)
	// Siege stages the battle behind the title menu.
	Siege(context.Context, setup.Match) (Siege, error)
}

// Siege is a solo match in which the armies are about to meet, at Front.
type Siege struct {
	Setup setup.Match
	Front fixed.Vec
}

// Config is a set-up, and what is particular to this peer.
type Config struct {
	Setup setup.Match
	// Seat is the one played here. It is ignored when all seats are computers.
	Seat order.Seat
	// Key is the private half of the seat's key, in a network match.
	Key ed25519.PrivateKey
	// Join, unless zero, says that the match is under way, and how to catch up
	// with it. With view.Everyone for a seat, this peer is a spectator.
	Join CatchUp
	// Rejoin is how to catch up after being dropped. Zero is the quickest way.
	Rejoin CatchUp
	// Incarnation must be far from that of every other run of the program for
	// this seat. Zero has an engine pick one at random.
	Incarnation uint64
	// Name is what a spectator is announced as.
	Name string
	// Audience is for those who begin the match. A peer that joins is sent it.
	Audience Audience
	// Headless says that nobody looks at this peer: it makes no frames, and a spectator need not keep a pace.
	Headless bool
	// Paused has a solo match wait at its first tick.
	Paused bool
	// HurryTo has a solo match run as fast as it can up to that tick, making no frames on the way.
	HurryTo fixed.Tick
	// Bot, unless zero, is the level of a computer player that gives this
	// seat's commands, through the network like a person's. It also makes the
	// recommended choices.
	Bot ai.Level
	// Practice has the computers give no commands. The match must have no other peer.
	Practice bool
	// Scene, if not nil, stages the world and gives commands, and the computers give none.
	// The match must have no other peer.
	Scene *Scene
	// InjectDesync, unless zero, is a tick after which this peer alone changes
	// one unit's health.
	InjectDesync fixed.Tick
	// Past, if not nil, is the record that Setup.World was taken from, or with
	// Join this seat's record of the match so far. The new record begins with it.
	Past *record.Match
}

// Played is the seat played here, or view.Everyone for one who only watches.
func (c *Config) Played() order.Seat {
	if c.Setup.People() == 0 {
		return view.Everyone
	}
	return c.Seat
}

// Audience is what the lobby has settled about spectators.
type Audience struct {
	lobby.Watching
	// Invited were in the lobby when all readied. They watch live.
	Invited []Spectator
}

// Ports are a match's ways to the network and to the disk. Either may be nil.
type Ports struct {
	Link   Link
	Record record.Sink
}

// Link carries datagrams between this peer and the others. It vouches for who
// each is from, and may lose any: the match notices, and relays or asks again.
type Link interface {
	// Send never blocks.
	Send(wire.Datagram)
	Incoming() <-chan wire.Datagram
	// Close is called once, when the match needs the link no more.
	Close()
}

// Await waits until a match is Done, and sums it up.
func Await(m Match) Result {
	<-m.Done()
	return m.Status().Result
}
