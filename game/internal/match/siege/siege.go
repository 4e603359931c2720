// Package siege sets up the battle behind the title menu: an army at the gates of a computer player's base.
//
// Only the opening is arranged. From there it is an ordinary solo match.
package siege

import (
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// The seats.
const (
	Besieger order.Seat = iota
	Defender
)

// rank is a line of units across the way between the two bases.
type rank struct {
	key   string
	count int32
	depth int32 // cells behind the front
}

var (
	army = []rank{
		{"tank", 14, 6}, {"heavy_tank", 8, 8}, {"riot_tank", 6, 9}, {"assault_walker", 2, 11},
		{"skirmisher", 10, 12}, {"mortar", 6, 13}, {"flak", 2, 14}, {"siege_launcher", 3, 16},
		{"gunship", 4, 17}, {"interceptor", 3, 22}, {"bomber", 4, 26},
	}
	works    = []rank{{"land_factory3", 3, 25}, {"air_factory2", 2, 33}, {"reactor", 3, 39}, {"storage", 6, 44}}
	defences = []rank{{"gun_turret", 5, 17}, {"shield", 2, 20}, {"aa_turret", 2, 20}}
)

// Build sets the siege up with the built-in rules, the map for two or more and the seed of a set-up.
func Build(field setup.Match) (s client.Siege, err error) {
	r, m := field.Rules, field.Map
	world, err := sim.New(r, m, sim.Setup{Seed: field.Seed, Teams: []order.Team{0, 1}})
	if err != nil {
		return s, err
	}
	frontDepth := 32 * fixed.Cell
	home, way := m.Starts[Defender], m.Starts[Besieger].Sub(m.Starts[Defender])
	s.Front = home.Add(way.WithLen(frontDepth))
	p := placer{world: world, rules: r, front: s.Front, seed: field.Seed}

	p.place(Defender, way.Scale(-1, 1), slices.Concat(works, defences))
	factories := p.place(Besieger, way, works)
	p.place(Defender, way.Scale(-1, 1), army)
	troops := p.place(Besieger, way, army)
	if p.err != nil {
		return s, p.err
	}

	opening := []order.Command{
		{Kind: order.AttackMove, Units: append(troops, factories...), Pos: home},
		{Kind: order.Repeat, Units: factories, On: true},
	}
	for _, key := range []string{"tank", "raider", "heavy_tank", "skirmisher", "gunship", "bomber"} {
		opening = append(opening, order.Command{Kind: order.Produce, Units: factories, Type: r.Find(key), Count: 2})
	}
	var snapshot codec.Snapshot
	world.Capture(&snapshot)
	s.Setup = setup.Match{Rules: r, Map: m, Seed: field.Seed, World: snapshot.Bytes, Seats: []setup.Seat{
		Besieger: {Name: "Blue"},
		Defender: {Name: "Red", Team: 1, Colour: 1, Computer: true, Level: ai.Hard},
	}}
	for _, c := range opening {
		s.Setup.Pending = append(s.Setup.Pending, order.Issued{Seat: Besieger, Command: c})
	}
	return s, nil
}

type placer struct {
	world *sim.World
	rules *rules.Rules
	front fixed.Vec
	seed  uint64
	err   error
}

// place puts ranks behind the front, in the direction of rear. What finds no room is left out.
func (p *placer) place(seat order.Seat, rear fixed.Vec, ranks []rank) []order.UnitID {
	var ids []order.UnitID
	for _, rank := range ranks {
		kind := p.rules.Find(rank.key)
		if kind == rules.NoType {
			p.err = fmt.Errorf("the rules have no %s to build a siege with", rank.key)
			continue
		}
		const width = 24 * fixed.Cell
		count := rank.count
		for i := range count {
			across := width.Scale(int64(2*i+1-count), int64(2*count))
			depth := fixed.Dist(rank.depth) * fixed.Cell
			at := p.front.Add(rear.WithLen(depth)).Add(rear.Right().WithLen(across))
			if id, ok := p.near(seat, kind, at, rear.Angle()+fixed.Half); ok {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// near tries a place, and then a spiral around it.
func (p *placer) near(seat order.Seat, kind rules.TypeID, at fixed.Vec, heading fixed.Angle) (order.UnitID, bool) {
	const tries, goldenAngle = 24, 25033
	for try := range fixed.Dist(tries) {
		p.seed++
		offset := fixed.Angle(p.seed * goldenAngle).Vec((try + 2) * fixed.Cell / 4)
		if id, err := p.world.Place(seat, kind, at.Add(offset), heading); err == nil {
			return id, true
		}
	}
	return 0, false
}
