package sim

import (
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// The seats of a scene. Us and Ally are a team.
const (
	us   order.Seat = 0
	them order.Seat = 1
	ally order.Seat = 2
)

const second = fixed.Second

// scene is a staged world. After every step it checks that no unit is in a wall.
type scene struct {
	*World
	t        testing.TB
	commands []order.Issued
	log      []view.Event
}

func at(x, y float64) fixed.Vec { return fixed.Vec{X: length(x), Y: length(y)} }

func length(cells float64) fixed.Dist { return fixed.Dist(cells * float64(fixed.Cell)) }

func inCells(d fixed.Dist) float64 { return float64(d) / float64(fixed.Cell) }

func plain(width, height int32) *grid.Map {
	m := grid.New(width, height)
	m.Starts = []fixed.Vec{at(0.5, 0.5)}
	return m
}

// paint covers the cells from (x0, y0) up to (x1, y1).
func paint(m *grid.Map, x0, y0, x1, y1 int32, t grid.Terrain, level grid.Level) *grid.Map {
	for y := y0; y < y1; y++ {
		for x := x0; x < x1; x++ {
			i := m.Index(grid.Cell{X: x, Y: y})
			m.Terrain[i], m.Levels[i] = t, level
		}
	}
	return m
}

// drawn makes a map from a picture in which # is water.
func drawn(picture string) *grid.Map {
	rows := strings.Fields(picture)
	m := plain(int32(len(rows[0])), int32(len(rows)))
	for y, row := range rows {
		for x := range row {
			if row[x] == '#' {
				m.Terrain[y*len(row)+x] = grid.Water
			}
		}
	}
	return m
}

func stage(t testing.TB, m *grid.Map, changes ...func(*rules.Rules)) *scene {
	t.Helper()
	r := assets.Rules()
	for _, change := range changes {
		change(r)
	}
	return stageWith(t, r, m, Setup{Seed: 1, Teams: []order.Team{0, 1, 0}, Empty: true})
}

func stageWith(t testing.TB, r *rules.Rules, m *grid.Map, setup Setup) *scene {
	t.Helper()
	w, err := New(r, m, setup)
	if err != nil {
		t.Fatal(err)
	}
	return &scene{World: w, t: t}
}

// tweak changes one unit type in a scene's rules.
func tweak(key string, change func(*rules.Unit)) func(*rules.Rules) {
	return func(r *rules.Rules) { change(r.Type(r.Find(key))) }
}

func (s *scene) typ(key string) rules.TypeID {
	s.t.Helper()
	t := s.rules.Find(key)
	if t == rules.NoType {
		s.t.Fatalf("there is no unit type %q", key)
	}
	return t
}

func (s *scene) kind(key string) *rules.Unit { return s.rules.Type(s.typ(key)) }

// put places a unit. Ours face east, and theirs west.
func (s *scene) put(owner order.Seat, key string, x, y float64) order.UnitID {
	s.t.Helper()
	var heading fixed.Angle
	if owner == them {
		heading = fixed.Half
	}
	id, err := s.Place(owner, s.typ(key), at(x, y), heading)
	if err != nil {
		s.t.Fatal(err)
	}
	return id
}

// target places a unit of theirs that does not shoot back.
func (s *scene) target(key string, x, y float64) order.UnitID {
	s.t.Helper()
	id := s.put(them, key, x, y)
	s.unit(id).switches.Set(order.HoldingFire, true)
	return id
}

// block places count units in files of so many, from a corner towards the south and east.
func (s *scene) block(owner order.Seat, key string, count, file int, x, y, gap float64) (ids []order.UnitID) {
	s.t.Helper()
	for i := range count {
		ids = append(ids, s.put(owner, key, x+float64(i/file)*gap, y+float64(i%file)*gap))
	}
	return ids
}

// tell gives a command in the next step, as the owner of its first unit.
func (s *scene) tell(c order.Command, units ...order.UnitID) {
	c.Units = units
	s.commands = append(s.commands, order.Issued{Seat: s.unit(units[0]).owner, Command: c})
}

func move(x, y float64) order.Command { return order.Command{Kind: order.Move, Pos: at(x, y)} }

func attackMove(x, y float64) order.Command {
	return order.Command{Kind: order.AttackMove, Pos: at(x, y)}
}

func attack(id order.UnitID) order.Command { return order.Command{Kind: order.Attack, Target: id} }

func queued(c order.Command) order.Command {
	c.Queue = true
	return c
}

func (s *scene) building(key string, x, y float64) order.Command {
	return order.Command{Kind: order.Build, Type: s.typ(key), Pos: at(x, y)}
}

func (s *scene) producing(key string, count int32) order.Command {
	return order.Command{Kind: order.Produce, Type: s.typ(key), Count: count}
}

func (s *scene) step() {
	s.t.Helper()
	s.Step(s.commands)
	s.commands, s.log = nil, append(s.log, s.events...)
	if err := s.NoneInAWall(); err != nil {
		s.t.Fatalf("tick %d: %v", s.tick, err)
	}
}

func (s *scene) run(ticks fixed.Tick) {
	s.t.Helper()
	for range ticks {
		s.step()
	}
}

// until steps until something holds, and returns how long that took.
func (s *scene) until(limit fixed.Tick, what string, holds func() bool) fixed.Tick {
	s.t.Helper()
	began := s.tick
	for s.step(); !holds(); s.step() {
		if s.tick-began >= limit {
			s.t.Fatalf("after %d ticks, still not: %s", limit, what)
		}
	}
	return s.tick - began
}

// settle steps until the units have done all that they were told.
func (s *scene) settle(limit fixed.Tick, ids ...order.UnitID) fixed.Tick {
	s.t.Helper()
	return s.until(limit, "all orders done", func() bool {
		for _, id := range ids {
			if u := s.unit(id); u != nil && !u.idle() {
				return false
			}
		}
		return true
	})
}

func (s *scene) gone(id order.UnitID) func() bool { return func() bool { return s.unit(id) == nil } }

// damage returns the health that a unit lacks. A dead one lacks more than any.
func (s *scene) damage(id order.UnitID) int32 {
	if u := s.unit(id); u != nil {
		return u.def.Health - u.health
	}
	return 1 << 30
}

// all returns a seat's finished units of a type.
func (s *scene) all(owner order.Seat, key string) (ids []order.UnitID) {
	for i := range s.units {
		if u := &s.units[i]; u.finished() && u.owner == owner && u.def.Key == key {
			ids = append(ids, u.id)
		}
	}
	return ids
}

func (s *scene) has(owner order.Seat, key string, count int) func() bool {
	return func() bool { return len(s.all(owner, key)) >= count }
}

// count returns how many events of a kind there have been.
func (s *scene) count(kind view.EventKind) (n int) {
	for _, e := range s.log {
		if e.Kind == kind {
			n++
		}
	}
	return n
}

// gaveUp reports whether a unit has dropped an order for a reason.
func (s *scene) gaveUp(id order.UnitID, why view.Reason) bool {
	return slices.ContainsFunc(s.log, func(e view.Event) bool { return e.Unit == id && e.Reason == why })
}

// hits returns how many shots have ended on something.
func (s *scene) hits(struck view.Struck) (n int) {
	for _, e := range s.log {
		if e.Kind == view.Hit && e.Struck == struck {
			n++
		}
	}
	return n
}

func (s *scene) frame(seat order.Seat) *view.Frame {
	var f view.Frame
	s.Frame(seat, &f)
	return &f
}

func (s *scene) wantNear(id order.UnitID, x, y, cells float64) {
	s.t.Helper()
	if pos := s.unit(id).pos; !pos.Within(at(x, y), length(cells)) {
		s.t.Errorf("the unit is at (%.2f, %.2f), want within %v of (%v, %v)", inCells(pos.X), inCells(pos.Y), cells, x, y)
	}
}

// worstOverlap returns the largest share of their distance by which two land units overlap.
func (s *scene) worstOverlap() (worst float64) {
	for _, b := range s.land.bodies {
		for _, o := range s.land.gather(nil, b.pos, fixed.Dist(b.radius), allTeams) {
			if o.slot != b.slot {
				worst = max(worst, 1-float64(b.pos.Sub(o.pos).Len())/float64(b.radius+o.radius))
			}
		}
	}
	return worst
}
