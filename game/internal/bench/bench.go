// Package bench stages the simulation's benchmarks. They play an ordinary network match whose
// only peer is this one, so each tick has its lockstep turn, its checksum, its entry in the
// record and a player's fogged frame.
package bench

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Peer is a match under measurement. It runs in virtual time, one tick for each call.
type Peer struct {
	*match.Core
	// Seen is the newest frame of the watched seat, which at first is seat 0.
	Seen view.Frame

	now      time.Duration
	recorder *record.Recorder
}

// NewPeer takes seat 0 of a staged world, in which nobody thinks. The commands run in the first tick.
// The record goes to sink, or with nil nowhere.
func NewPeer(s setup.Match, world *sim.World, commands []order.Issued, sink record.Sink) (*Peer, error) {
	var snapshot codec.Snapshot
	world.Capture(&snapshot)
	s.World, s.Pending = snapshot.Bytes, commands
	return start(s, sink)
}

func start(s setup.Match, sink record.Sink) (*Peer, error) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	s.Seats[0].Computer = false
	s.Seats[0].Key = wire.Key(key[ed25519.SeedSize:])
	core, err := match.NewCore(client.Config{Setup: s, Key: key, Practice: true})
	if err != nil {
		return nil, err
	}
	sink = cmp.Or[record.Sink](sink, nowhere{})
	p := &Peer{Core: core, recorder: record.NewRecorder(sink, "", core.Record(time.Now()))}
	p.Frame(0, &p.Seen)
	return p, nil
}

// Seats returns so many, each its own team.
func Seats(count int) []setup.Seat {
	seats := make([]setup.Seat, count)
	for i := range seats {
		seats[i] = setup.Seat{Team: order.Team(i), Colour: uint8(i), Computer: true, Level: ai.Hard}
	}
	return seats
}

// Step runs a tick, unless the match is decided, and returns the processor time that it took.
func (p *Peer) Step() time.Duration {
	before := cputime.Used()
	for tick := p.Tick(); p.Tick() == tick && !p.Stopped(); {
		p.now = max(p.now, p.Deadline())
		p.Advance(p.now)
	}
	p.recorder.Add(p.Recorded(p.now)...)
	p.Frame(p.Seen.Seat, &p.Seen)
	return cputime.Used() - before
}

// Close waits until the record is written.
func (p *Peer) Close() { <-p.recorder.Close() }

// count returns the living units of all seats.
func (p *Peer) count() int {
	var all view.Frame
	p.Frame(view.Everyone, &all)
	return len(all.Units)
}

// busy reports whether a unit in the frame has orders, or is about to.
func (p *Peer) busy() bool { return len(p.Seen.Orders)+len(p.Game().Waiting) > 0 }

// nowhere takes a record, so that the disk is not measured.
type nowhere struct{}

func (n nowhere) Begin(string, []byte) (record.File, error) { return n, nil }
func (nowhere) Failed(error)                                {}
func (nowhere) Write(data []byte) (int, error)              { return len(data), nil }
func (nowhere) Reread(int) ([]byte, error)                  { return nil, errors.ErrUnsupported }
func (nowhere) Sync() error                                 { return nil }
func (nowhere) Close() error                                { return nil }

func cells(d fixed.Dist) float64 { return float64(d) / float64(fixed.Cell) }

func distance(cells float64) fixed.Dist { return fixed.Dist(cells*float64(fixed.Cell) + 0.5) }
