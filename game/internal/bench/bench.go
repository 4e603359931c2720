// Package bench stages the simulation's benchmarks. They play an ordinary network match whose
// only peer is this one, so each tick has its lockstep turn, its checksum, its entry in the
// record and a player's fogged frame.
package bench

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/bench/figures"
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
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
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

const (
	battleLength = 60 * fixed.Second
	battleField  = 170 // cells a side, unless the armies need more
	frontGap     = 17  // cells
)

// Battle has two armies of tanks attack-move through each other for a minute.
func Battle(ctx context.Context, battle figures.Battle) (result figures.BattleResult, err error) {
	p, err := stageBattle(battle, nil)
	if err != nil {
		return result, err
	}
	defer p.Close()
	ticks := make([]time.Duration, 0, battleLength)
	began := cputime.Used()
	for p.Tick() < battleLength && !p.Stopped() {
		if err := ctx.Err(); err != nil {
			return result, err
		}
		ticks = append(ticks, p.Step())
		for _, e := range p.Seen.Events {
			if e.Kind == view.Fired {
				result.Shots++
			}
		}
	}
	p.Close()
	result.CPUPerSecond = (cputime.Used() - began) * time.Duration(fixed.Second) / time.Duration(len(ticks))
	slices.Sort(ticks)
	result.TickP99 = ticks[len(ticks)*99/100]
	var snapshot codec.Snapshot
	p.Game().World.Capture(&snapshot)
	result.Survivors = p.count()
	result.SnapshotBytes = len(snapshot.Bytes)
	result.Checksum = snapshot.Sum()
	return result, nil
}

// SaveBattle records the battle's start, from which it can be played.
func SaveBattle(battle figures.Battle, sink record.Sink) error {
	p, err := stageBattle(battle, sink)
	if err == nil {
		p.Close()
	}
	return err
}

// standardTank gives the tank the figures with which other engines are measured on this battle.
func standardTank(r *rules.Rules) rules.TypeID {
	id := r.Find("tank")
	perTick := func(cellsPerSecond float64) fixed.Dist { return distance(cellsPerSecond / float64(fixed.Second)) }
	tank := r.Type(id)
	tank.Health = 1000
	tank.Radius, tank.Sight = distance(0.67/2), distance(10.4)
	tank.Speed = perTick(1.25)
	gun := &tank.Weapons[0]
	gun.Kind = rules.Shell
	gun.Speed, gun.Range = perTick(6.25), distance(6.25)
	gun.Damage, gun.Reload = 50, fixed.Second*3/2
	return id
}

// Ranks are two armies that face each other across a gap.
type Ranks struct {
	Middle       fixed.Vec
	Abreast      int
	Spacing, Gap fixed.Dist
}

// Place returns where a seat's nth unit stands and how it faces, and the mirror image of that place.
func (r Ranks) Place(seat order.Seat, n int) (at fixed.Vec, heading fixed.Angle, mirror fixed.Vec) {
	x := r.Middle.X + fixed.Dist(2*(n%r.Abreast)-r.Abreast+1)*r.Spacing/2
	back, heading := r.Gap/2+fixed.Dist(n/r.Abreast)*r.Spacing, fixed.Quarter
	if seat == 1 {
		back, heading = -back, -heading
	}
	return fixed.Vec{X: x, Y: r.Middle.Y - back}, heading, fixed.Vec{X: x, Y: r.Middle.Y + back}
}

// stageBattle returns the armies in their ranks, each tank with an order to go to the mirror image of its place.
func stageBattle(battle figures.Battle, sink record.Sink) (*Peer, error) {
	r, units := battle.Rules, battle.Units
	abreast := int32(math.Ceil(math.Sqrt(2 * float64(units))))
	ranks := (int32(units+1)/2 + abreast - 1) / abreast
	m := grid.New(max(battleField, abreast+20), max(battleField, 2*ranks+frontGap+20))
	middle := m.Bounds().Centre()
	m.Starts = []fixed.Vec{middle, middle}
	tank := standardTank(r)
	w, err := sim.New(r, m, sim.Setup{Seed: 1, Teams: []order.Team{0, 1}, UnitLimit: sim.MaxUnitLimit, Empty: true})
	if err != nil {
		return nil, err
	}
	layout := Ranks{Middle: middle, Abreast: int(abreast), Spacing: fixed.Cell, Gap: frontGap * fixed.Cell}
	commands := make([]order.Issued, 0, units)
	for seat, count := range []int{(units + 1) / 2, units / 2} {
		for n := range count {
			at, heading, goal := layout.Place(order.Seat(seat), n)
			id, err := w.Place(order.Seat(seat), tank, at, heading)
			if err != nil {
				return nil, err
			}
			attack := order.Command{Kind: order.AttackMove, Units: []order.UnitID{id}, Pos: goal}
			commands = append(commands, order.Issued{Seat: order.Seat(seat), Command: attack})
		}
	}
	return NewPeer(setup.Match{Rules: r, Map: m, Seats: Seats(2)}, w, commands, sink)
}
