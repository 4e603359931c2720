package framebench

import (
	"math"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/bench"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// army is the make-up of both sides, in units of a hundred.
var army = [...]struct {
	key   string
	count int
}{
	{"tank", 29}, {"raider", 12}, {"riot_tank", 8}, {"skirmisher", 10}, {"mortar", 7}, {"mobile_aa", 6},
	{"heavy_tank", 10}, {"siege_launcher", 4}, {"flak", 3}, {"assault_walker", 2}, {"lancer", 1},
	{"interceptor", 2}, {"bomber", 2}, {"gunship", 3}, {"engineer", 1},
}

const (
	spacing      = fixed.Cell * 5 / 4
	frontGap     = 14 * fixed.Cell
	margin       = 24 // cells
	spotterSight = 64 * fixed.Cell

	// FightingFrom is the tick by which the armies have met.
	FightingFrom = 4 * fixed.Second
)

// Battle is two armies that attack each other, in the proportions of a screen. It is a match that moves
// only when it is told to step. Its frames are the first seat's, whose spotters show it every enemy.
type Battle struct {
	*client.Feed
	peer    *bench.Peer
	hundred []rules.TypeID
	ranks   bench.Ranks
	units   []order.UnitID // by their place in the ranks
}

// Stage returns a battle of so many units, with a frame ready.
func Stage(units int) (*Battle, error) {
	r := assets.Rules()
	spotter := r.Find("scout_plane")
	r.Type(spotter).Sight, r.Type(spotter).Health = spotterSight, 1_000_000
	b := &Battle{Feed: client.NewFeed(client.Status{}), units: make([]order.UnitID, units)}
	abreast := int(math.Ceil(math.Sqrt(float64(units) * 16 / 9)))
	ranks := (units/2 + abreast) / abreast
	side := func(n int) int32 { return int32(fixed.Dist(n)*spacing/fixed.Cell) + 2*margin }
	m := grid.New(side(abreast), side(2*ranks))
	b.ranks = bench.Ranks{Middle: m.Bounds().Centre(), Abreast: abreast, Spacing: spacing, Gap: frontGap}
	m.Starts = []fixed.Vec{b.ranks.Middle, b.ranks.Middle}
	field := setup.Match{Rules: r, Map: m, Seats: bench.Seats(2)}
	for _, kind := range army {
		for range kind.count {
			b.hundred = append(b.hundred, r.Find(kind.key))
		}
	}
	world, err := sim.New(r, m, sim.Setup{Seed: 1, Teams: []order.Team{0, 1}, UnitLimit: sim.MaxUnitLimit, Empty: true})
	if err != nil {
		return nil, err
	}
	for y := margin * fixed.Cell; y < fixed.Dist(m.Height)*fixed.Cell; y += spotterSight {
		for x := margin * fixed.Cell; x < fixed.Dist(m.Width)*fixed.Cell; x += spotterSight {
			if _, err := world.Place(0, spotter, fixed.Vec{X: x, Y: y}, 0); err != nil {
				return nil, err
			}
		}
	}
	if b.peer, err = bench.NewPeer(field, world, nil, nil); err != nil {
		return nil, err
	}
	return b, b.Reinforce()
}

// Reinforce is a step that first fills the ranks, and sends all against the enemy's.
func (b *Battle) Reinforce() (err error) {
	var all view.Frame
	b.peer.Frame(view.Everyone, &all)
	for i := range b.units {
		seat, n := order.Seat(i%2), i/2
		at, heading, goal := b.ranks.Place(seat, n)
		if all.Unit(b.units[i]) == nil {
			// A stride that shares no factor with 100 mixes the types.
			kind := b.hundred[(n*37+n/100)%len(b.hundred)]
			if b.units[i], err = b.peer.Game().World.Place(seat, kind, at, heading); err != nil {
				return err
			}
		}
		b.peer.Game().Give(seat, order.Command{Kind: order.AttackMove, Units: b.units[i : i+1], Pos: goal})
	}
	b.Step()
	return nil
}

// Step queues the next frame.
func (b *Battle) Step() {
	b.peer.Step()
	f := b.Blank()
	f.Frame, b.peer.Seen = b.peer.Seen, f.Frame
	f.Period = setup.NormalSpeed.Period()
	b.Show(f)
	b.Update(func(s *client.Status) { *s = b.peer.Status(0) })
}

// Army returns the ids that the first seat's units had when they were placed.
func (b *Battle) Army() (ids []order.UnitID) {
	for i := 0; i < len(b.units); i += 2 {
		ids = append(ids, b.units[i])
	}
	return ids
}
