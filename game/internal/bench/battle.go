package bench

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/bench/figures"
	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	battleLength = 60 * fixed.Second
	battleField  = 170 // cells a side, unless the armies need more
	frontGap     = 17  // cells
)

// Battle has two armies of tanks attack-move through each other for a minute.
func Battle(ctx context.Context, units int) (result figures.BattleResult, err error) {
	p, err := stageBattle(units, nil)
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
func SaveBattle(units int, sink record.Sink) error {
	p, err := stageBattle(units, sink)
	if err == nil {
		p.Close()
	}
	return err
}

// battleRules gives the tank the figures with which other engines are measured on this battle.
func battleRules() (*rules.Rules, rules.TypeID) {
	r := assets.Rules()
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
	return r, id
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
func stageBattle(units int, sink record.Sink) (*Peer, error) {
	abreast := int32(math.Ceil(math.Sqrt(2 * float64(units))))
	ranks := (int32(units+1)/2 + abreast - 1) / abreast
	m := grid.New(max(battleField, abreast+20), max(battleField, 2*ranks+frontGap+20))
	middle := m.Bounds().Centre()
	m.Starts = []fixed.Vec{middle, middle}
	r, tank := battleRules()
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
