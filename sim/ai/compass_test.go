package ai_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// symmetry mirrors a map from east to west, or not, and then turns it clockwise by quarters.
type symmetry struct {
	size     fixed.Vec // of the map before
	mirrored bool
	quarters int
}

// symmetries returns the seven that change a map.
func symmetries(m *grid.Map) (all []symmetry) {
	for i := 1; i < 8; i++ {
		all = append(all, symmetry{m.Size(), i >= 4, i % 4})
	}
	return all
}

func (s symmetry) String() string {
	return fmt.Sprintf("mirrored %v, %d quarters", s.mirrored, s.quarters)
}

func (s symmetry) place(p fixed.Vec) fixed.Vec {
	size := s.size
	if s.mirrored {
		p.X = size.X - p.X
	}
	for range s.quarters {
		p, size = fixed.Vec{X: size.Y - p.Y, Y: p.X}, fixed.Vec{X: size.Y, Y: size.X}
	}
	return p
}

func (s symmetry) side(side grid.Side) grid.Side {
	if s.mirrored && (side == grid.East || side == grid.West) {
		side = side.Next().Next()
	}
	for i := 0; i < s.quarters && side != grid.AnySide; i++ {
		side = side.Next()
	}
	return side
}

func (s symmetry) ground(m *grid.Map) *grid.Map {
	turned := grid.New(m.Width, m.Height)
	if s.quarters%2 == 1 {
		turned = grid.New(m.Height, m.Width)
	}
	for i := range int32(len(m.Terrain)) {
		to := turned.Index(grid.CellAt(s.place(grid.Cell{X: i % m.Width, Y: i / m.Width}.Centre())))
		turned.Terrain[to], turned.Levels[to] = m.Terrain[i], m.Levels[i]
	}
	turned.Starts = moved(m.Starts, s, func(p *fixed.Vec) *fixed.Vec { return p })
	turned.Spots = moved(m.Spots, s, func(p *fixed.Vec) *fixed.Vec { return p })
	turned.Wrecks = moved(m.Wrecks, s, func(w *grid.Wreck) *fixed.Vec { return &w.Pos })
	slices.Reverse(turned.Spots) // the order of a map's lists must not count either
	slices.Reverse(turned.Wrecks)
	return turned
}

func moved[T any](list []T, s symmetry, place func(*T) *fixed.Vec) []T {
	list = slices.Clone(list)
	for i := range list {
		*place(&list[i]) = s.place(*place(&list[i]))
	}
	return list
}

func (s symmetry) coverage(c view.Coverage) view.Coverage {
	turned := view.Coverage{Width: c.Width, Height: c.Height}
	if s.quarters%2 == 1 {
		turned = view.Coverage{Width: c.Height, Height: c.Width}
	}
	turned.Bits = make([]uint64, turned.Stride()*turned.Height)
	for y := range c.Height {
		for x := range c.Width {
			if c.Tile(x, y) {
				to := grid.CellAt(s.place(grid.Cell{X: 2*x + 1, Y: 2*y + 1}.Corner()))
				turned.Bits[to.Y/2*turned.Stride()+to.X/2/64] |= 1 << (to.X / 2 % 64)
			}
		}
	}
	return turned
}

func (s symmetry) frame(f view.Frame) *view.Frame {
	f.Units = moved(f.Units, s, func(u *view.Unit) *fixed.Vec { return &u.Pos })
	f.Units = moved(f.Units, s, func(u *view.Unit) *fixed.Vec { return &u.WorkAt })
	f.Blips = moved(f.Blips, s, func(b *view.Blip) *fixed.Vec { return &b.Pos })
	f.Ghosts = moved(f.Ghosts, s, func(g *view.Ghost) *fixed.Vec { return &g.Pos })
	f.Orders = moved(f.Orders, s, func(o *view.Order) *fixed.Vec { return &o.Pos })
	f.Wrecks = moved(f.Wrecks, s, func(w *view.Wreck) *fixed.Vec { return &w.Pos })
	slices.Reverse(f.Wrecks)
	f.Sight, f.Radar = s.coverage(f.Sight), s.coverage(f.Radar)
	return &f
}

func (s symmetry) commands(commands []order.Command) []order.Command {
	commands = slices.Clone(commands)
	for i := range commands {
		c := &commands[i]
		if c.Kind.IsOrder() && c.Target == 0 {
			c.Pos = s.place(c.Pos)
		}
		c.Door = s.side(c.Door)
	}
	return commands
}

// Seven twins follow a real match, each on a turned map and with turned frames.
func TestAMindOnATurnedMapGivesTheTurnedCommands(t *testing.T) {
	oblong := field()
	oblong.Terrain[oblong.Index(grid.Cell{X: 40, Y: 20})] = grid.Rock // or it would be its own mirror image
	for _, ground := range []*grid.Map{openMap(t, "cinder-pit"), oblong} {
		t.Run(ground.Name, func(t *testing.T) {
			t.Parallel()
			const seed = 21
			m := newMatch(t, assets.Rules(), ground, seed, ai.Hard, ai.Hard)
			var twins []*ai.Mind
			for _, s := range symmetries(ground) {
				twins = append(twins, ai.New(m.rules, s.ground(ground), 1, ai.Hard, seed))
			}
			var given [order.Kinds]int
			m.thought = func(f *view.Frame, commands []order.Command) {
				if f.Seat != 1 {
					return
				}
				for i, s := range symmetries(ground) {
					if got, want := twins[i].Think(s.frame(*f)), s.commands(commands); !reflect.DeepEqual(got, want) {
						t.Fatalf("%v, at tick %d: got %+v, want %+v", s, f.Tick, got, want)
					}
				}
				for _, c := range commands {
					given[c.Kind]++
				}
			}
			m.playUntil(9 * minute)
			if min(given[order.Build], given[order.Reclaim], given[order.AttackMove], given[order.Move]) == 0 {
				t.Errorf("too little happened: %v", given)
			}
		})
	}
}

// Here the simulation takes part. Its rounding parts the matches once units drive
// along walls, and mirrored ones sooner, since its units keep right on any map.
func TestTheOpeningOnATurnedMapIsTheTurnedOpening(t *testing.T) {
	t.Parallel()
	opening := func(ground *grid.Map, until fixed.Tick) (commands []order.Command) {
		m := newMatch(t, assets.Rules(), ground, 22, ai.Hard, ai.Hard)
		m.thought = func(_ *view.Frame, given []order.Command) { commands = append(commands, given...) }
		m.playUntil(until)
		return commands
	}
	for _, name := range []string{"twin-fords", "red-mesa", "cinder-pit"} {
		ground := openMap(t, name)
		for _, s := range symmetries(ground) {
			until := minute
			if s.mirrored {
				until = 40 * fixed.Second
			}
			got, want := opening(s.ground(ground), until), s.commands(opening(ground, until))
			if len(got) < 4 || !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %v: got %+v, want %+v", name, s, got, want)
			}
		}
	}
}

func TestEverySeatThinksFirstAsOften(t *testing.T) {
	const seeds = 400
	r, ground := assets.Rules(), grid.New(16, 16)
	ground.Starts = make([]fixed.Vec, 4)
	var first [4]int
	for seed := range uint64(seeds) {
		var ticks []fixed.Tick
		for seat := range order.Seat(len(first)) {
			mind, tick := ai.New(r, ground, seat, ai.Hard, seed), fixed.Tick(0)
			for !mind.Due(tick) {
				tick++
			}
			if slices.Contains(ticks, tick) {
				t.Fatalf("with seed %d, two seats think in tick %d", seed, tick)
			}
			ticks = append(ticks, tick)
		}
		first[slices.Index(ticks, slices.Min(ticks))]++
	}
	if slices.Min(first[:]) < seeds/5 {
		t.Errorf("the seats were first %v times", first)
	}
}
