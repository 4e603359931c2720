// Package siege stages the battle behind the title menu: an army at the gates of a computer player's base.
//
// Only the opening is staged. From there it is an ordinary solo match, in which
// the besieger's few commands are given as a player's would be.
package siege

import (
	"fmt"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// The seats.
const (
	Besieger order.Seat = iota
	Defender
)

// Siege is a match that is ready to start.
type Siege struct {
	Config match.Config
	// Opening are the commands to give for the besieger.
	Opening []order.Command
	// Front is where the armies will meet.
	Front fixed.Vec
}

// rank is a line of units across the way between the two bases.
type rank struct {
	key   string
	count int32
	depth int32 // cells behind the front
}

func army() []rank {
	return []rank{
		{"tank", 14, 6}, {"heavy_tank", 8, 8}, {"riot_tank", 6, 9}, {"assault_walker", 2, 11}, {"skirmisher", 10, 12},
		{"mortar", 6, 13}, {"flak", 2, 14}, {"siege_launcher", 3, 16}, {"gunship", 4, 17}, {"interceptor", 3, 22}, {"bomber", 4, 26},
	}
}

func works() []rank {
	return []rank{{"land_factory3", 3, 25}, {"air_factory2", 2, 33}, {"reactor", 3, 39}, {"storage", 6, 44}}
}

func defences() []rank { return []rank{{"gun_turret", 5, 17}, {"shield", 2, 20}, {"aa_turret", 2, 20}} }

// Stage sets the siege up on a map for two or more, with the built-in rules.
// The armies are scale times as wide as the title's.
func Stage(r *rules.Rules, m *grid.Map, seed uint64, scale int32) (*Siege, error) {
	world, err := sim.New(r, m, sim.Setup{Seed: seed, Teams: []order.Team{0, 1}})
	if err != nil {
		return nil, err
	}
	frontDepth := fixed.Dist(26+6*scale) * fixed.Cell
	home, way := m.Starts[Defender], m.Starts[Besieger].Sub(m.Starts[Defender])
	s := &Siege{Front: home.Add(way.WithLen(frontDepth))}
	st := stager{world: world, rules: r, front: s.Front, chance: seed}

	st.place(Defender, way.Scale(-1, 1), append(works(), defences()...), 1)
	factories := st.place(Besieger, way, works(), 1)
	st.place(Defender, way.Scale(-1, 1), army(), scale)
	troops := st.place(Besieger, way, army(), scale)
	if st.err != nil {
		return nil, st.err
	}

	s.Opening = []order.Command{
		{Kind: order.AttackMove, Units: append(troops, factories...), Pos: home},
		{Kind: order.Repeat, Units: factories, On: true},
	}
	for _, key := range []string{"tank", "raider", "heavy_tank", "skirmisher", "gunship", "bomber"} {
		s.Opening = append(s.Opening, order.Command{Kind: order.Produce, Units: factories, Type: r.Find(key), Count: 2})
	}
	var snapshot codec.Snapshot
	world.Capture(&snapshot)
	s.Config.Setup = match.Setup{Rules: r, Map: m, Seed: seed, World: snapshot.Bytes, Seats: []match.Seat{
		Besieger: {Name: "Blue"},
		Defender: {Name: "Red", Team: 1, Colour: 1, Computer: true, Level: ai.Hard},
	}}
	return s, nil
}

type stager struct {
	world  *sim.World
	rules  *rules.Rules
	front  fixed.Vec
	chance uint64
	err    error
}

// place puts ranks behind the front, in the direction of rear. What finds no room is left out.
func (s *stager) place(seat order.Seat, rear fixed.Vec, ranks []rank, scale int32) []order.UnitID {
	var ids []order.UnitID
	for _, rank := range ranks {
		kind := s.rules.Find(rank.key)
		if kind == rules.NoType {
			s.err = fmt.Errorf("the rules have no %s to stage a siege with", rank.key)
			continue
		}
		count := rank.count * scale
		width := fixed.Dist(18+6*scale) * fixed.Cell
		for i := range count {
			across := width.Scale(int64(2*i+1-count), int64(2*count))
			depth := fixed.Dist(rank.depth)*fixed.Cell + fixed.Dist(i%scale)*fixed.Cell*3/2
			at := s.front.Add(rear.WithLen(depth)).Add(rear.Right().WithLen(across))
			if id, ok := s.near(seat, kind, at, rear.Angle()+fixed.Half); ok {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// near tries a place, and then a spiral around it.
func (s *stager) near(seat order.Seat, kind rules.TypeID, at fixed.Vec, heading fixed.Angle) (order.UnitID, bool) {
	const tries, goldenAngle = 24, 25033
	for try := range fixed.Dist(tries) {
		s.chance++
		offset := fixed.Angle(s.chance * goldenAngle).Vec((try + 2) * fixed.Cell / 4)
		if id, err := s.world.Place(seat, kind, at.Add(offset), heading); err == nil {
			return id, true
		}
	}
	return 0, false
}
