package desync

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func at(x, y int32) fixed.Vec { return grid.Cell{X: x, Y: y}.Centre() }

// peer is one player's copy of a match.
type peer struct {
	match *Match
	*play.Game
	trail Trail
}

// battle has Ann, a person, attack the base of a computer player.
func battle() *peer {
	m := &Match{
		ID:      7 << 32,
		Version: "version 1",
		Names:   []string{"Ann", "Bo"},
		Rules:   assets.Rules(),
		Map:     grid.New(96, 64),
	}
	m.Map.Name, m.Map.Starts = "Field", []fixed.Vec{at(4, 58), at(91, 58)}
	p := &peer{match: m, Game: new(play.Game)}
	p.World = must(sim.New(m.Rules, m.Map, sim.Setup{Seed: 1, Teams: []order.Team{0, 1}}))
	p.Minds[1] = ai.New(m.Rules, m.Map, 1, ai.Hard, 1)
	for seat, x := range []int32{8, 88} {
		seat, inwards := order.Seat(seat), 1-2*int32(seat)
		put := func(key string, x, y int32) []order.UnitID {
			return []order.UnitID{must(p.World.Place(seat, m.Rules.Find(key), at(x, y), 0))}
		}
		tell := func(c order.Command) { p.Give(seat, c) }
		put("reactor", x, 6)
		put("radar", x+30*inwards, 20)
		put("shield", x+30*inwards, 40)
		factory, engineer := put("land_factory", x, 20), put("engineer", x, 30)
		tell(order.Command{Kind: order.Produce, Units: factory, Type: m.Rules.Find("raider"), Count: 99})
		tell(order.Command{Kind: order.SetQuota, Units: factory, Type: m.Rules.Find("tank"), Count: 9})
		tell(order.Command{Kind: order.Patrol, Units: factory, Pos: at(48, 5)})
		tell(order.Command{Kind: order.Build, Units: engineer, Type: m.Rules.Find("gun_turret"), Pos: at(x+4*inwards, 30)})
		tell(order.Command{Kind: order.Reclaim, Units: engineer, Queue: true, Pos: at(48, 30), Radius: 60 * fixed.Cell})
		var army []order.UnitID
		for i, kind := range m.Rules.Units {
			if i := int32(i); kind.Speed > 0 && kind.Size < 4 && rules.TypeID(i+1) != m.Rules.Commander {
				army = slices.Concat(
					army,
					put(kind.Key, x+(14+i%5*2)*inwards, 26+i/5*5),
					put(kind.Key, x+(14+i%5*2)*inwards, 28+i/5*5),
				)
			}
		}
		tell(order.Command{Kind: order.AttackMove, Units: army, Pos: at(96-x, 34)})
	}
	return p
}

// twin is another peer of the same match, which has confirmed all so far.
func (p *peer) twin() *peer {
	m := *p.match
	m.Rules = assets.Rules()
	twin := &peer{match: &m, Game: must(m.Load(Capture(p.Game)))}
	twin.trail.Keep(twin.Game, play.Turn{})
	twin.trail.Confirm()
	return twin
}

// step makes a tick, in which fault, unless nil, may change what it likes.
func (p *peer) step(fault func()) {
	turn := p.Step()
	if fault != nil {
		fault()
	}
	p.trail.Keep(p.Game, turn)
}

// run makes ticks that are all confirmed.
func (p *peer) run(ticks fixed.Tick) *peer {
	for range ticks {
		p.step(nil)
		p.trail.Confirm()
	}
	return p
}

// untilApart runs two peers up to the first tick whose checksums differ.
func untilApart(t *testing.T, a, b *peer) *Incident {
	t.Helper()
	for range 60 * fixed.Second {
		a.step(nil)
		b.step(nil)
		if !Capture(a.Game).Equal(Capture(b.Game)) {
			return incidentOf(a, b)
		}
		a.trail.Confirm()
		b.trail.Confirm()
	}
	t.Fatal("the peers never differed")
	return nil
}

func incidentOf(a, b *peer) *Incident {
	first := a.trail.Report(0)
	return (&Incident{Match: a.match, Tick: first.Tick}).With(b.trail.Report(1)).With(first)
}

// corrupted is a desync in which Bo's world lost a point of health.
func corrupted() *Incident {
	a := battle().run(30)
	b := a.twin()
	a.step(nil)
	b.step(func() { b.World.Corrupt() })
	return incidentOf(a, b)
}

func (in *Incident) finding() *Finding { return must(Compare(in.Match, in.Reports[0], in.Reports[1])) }

func (in *Incident) agrees() [2]bool {
	return [2]bool{must(in.Match.Agrees(in.Reports[0])), must(in.Match.Agrees(in.Reports[1]))}
}
