package formation_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/formation"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/nav"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

func at(x, y float64) fixed.Vec {
	return fixed.Vec{X: fixed.Dist(x * float64(fixed.Cell)), Y: fixed.Dist(y * float64(fixed.Cell))}
}

// ground is a square map with water in some rectangles.
func ground(side int32, water ...grid.Rect) formation.Ground {
	m := grid.New(side, side)
	for _, r := range water {
		r = r.Intersect(m.Bounds())
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				m.Terrain[m.Index(grid.Cell{X: x, Y: y})] = grid.Water
			}
		}
	}
	paths := nav.New(m)
	return formation.Ground{Map: m, Fits: func(t *rules.Unit, p fixed.Vec) bool {
		return paths.Space(t.Terrain, t.Size).Fits(p)
	}}
}

func rect(x0, y0, x1, y1 int32) grid.Rect {
	return grid.Rect{Min: grid.Cell{X: x0, Y: y0}, Max: grid.Cell{X: x1, Y: y1}}
}

// army scatters count units round a place, of the types in turn.
func army(count int, round fixed.Vec, keys ...string) (members []formation.Member) {
	r, chance := assets.Rules(), fixed.Rand(count)
	for i := range count {
		members = append(members, formation.Member{
			ID:   order.UnitID(i + 1),
			Type: r.Type(r.Find(keys[i%len(keys)])),
			From: round.Add(chance.Scatter(8 * fixed.Cell)),
		})
	}
	return members
}

func mixed(count int, round fixed.Vec) []formation.Member {
	return army(count, round, "tank", "mortar", "tank", "mobile_aa", "heavy_tank", "skirmisher", "tank", "engineer",
		"raider", "assault_walker", "tank", "siege_launcher", "tank")
}

func through(points ...fixed.Vec) *order.Command {
	last := len(points) - 1
	return &order.Command{Kind: order.Move, Line: true, Pos: points[0], Bends: points[1:last], End: points[last]}
}

// arc is a line round a centre, between two angles in degrees.
func arc(centre fixed.Vec, radius, from, to float64) *order.Command {
	var points []fixed.Vec
	for i := range 41 {
		sin, cos := math.Sincos((from + (to-from)*float64(i)/40) * math.Pi / 180)
		points = append(points, centre.Add(at(radius*cos, radius*sin)))
	}
	return through(points...)
}

// span returns the least and the greatest of a measure, over the places of one type.
func span(members []formation.Member, key string, measure func(fixed.Vec) fixed.Dist) (low, high fixed.Dist) {
	low = math.MaxInt32
	for _, m := range members {
		if m.Type.Key == key {
			low, high = min(low, measure(m.Place)), max(high, measure(m.Place))
		}
	}
	return low, high
}

func east(p fixed.Vec) fixed.Dist  { return p.X }
func south(p fixed.Vec) fixed.Dist { return p.Y }

func wantSound(t *testing.T, members []formation.Member, g formation.Ground) {
	t.Helper()
	for i, m := range members {
		if m.Place != g.Map.Clamp(m.Place) || m.Type.Drives() && !g.Fits(m.Type, m.Place) {
			t.Fatalf("a %s cannot stand at %v", m.Type.Key, m.Place)
		}
		for _, o := range members[:i] {
			if m.Type.Flies() == o.Type.Flies() && m.Place.Within(o.Place, m.Type.Radius+o.Type.Radius-1) {
				t.Fatalf("a %s at %v overlaps a %s at %v", m.Type.Key, m.Place, o.Type.Key, o.Place)
			}
		}
	}
}

func TestTheLineIsTheFrontRankAndRolesFollowInOrder(t *testing.T) {
	members := army(120, at(20, 64), "tank", "tank", "tank", "skirmisher", "mobile_aa", "mortar", "engineer")
	formation.Along(members, through(at(80, 50), at(80, 78)), ground(128))
	before := 80*fixed.Cell + 1
	for i, key := range []string{"tank", "skirmisher", "mobile_aa", "mortar", "engineer"} {
		rear, front := span(members, key, east)
		if front >= before || i == 0 && front != 80*fixed.Cell {
			t.Errorf("the foremost %s is at x=%d, and what should be ahead of it at %d", key, front, before)
		}
		if left, right := span(members, key, south); left != 50*fixed.Cell || right != 78*fixed.Cell {
			t.Errorf("the %ss stand from y=%d to %d, and not along the whole line", key, left, right)
		}
		before = rear
	}
}

func TestRolesFollowFromPartsAndNotFromNames(t *testing.T) {
	members := army(20, at(20, 64), "tank", "mortar")
	tank, mortar := members[0].Type, members[1].Type
	tank.Weapons, mortar.Weapons = mortar.Weapons, tank.Weapons
	formation.Along(members, through(at(80, 50), at(80, 78)), ground(128))
	if _, front := span(members, "tank", east); front >= 80*fixed.Cell {
		t.Error("tanks that have the mortar's weapon stand in front")
	}
}

func TestARankKeepsItsOrderFromLeftToRight(t *testing.T) {
	members := army(25, at(20, 64), "tank", "raider", "heavy_tank")
	formation.Along(members, through(at(80, 100), at(80, 20)), ground(128))
	slices.SortFunc(members, func(a, b formation.Member) int { return cmp.Compare(a.From.Y, b.From.Y) })
	if !slices.IsSortedFunc(members, func(a, b formation.Member) int { return cmp.Compare(a.Place.Y, b.Place.Y) }) {
		t.Error("ways cross")
	}
}

func TestRanksFollowACurveOnTheSideThatTheGroupComesFrom(t *testing.T) {
	centre := at(64, 64)
	for name, c := range map[string]struct {
		from   fixed.Vec
		line   *order.Command
		inside bool
	}{
		"a ring, from afar":   {at(10, 10), arc(centre, 20, 0, 355), false},
		"a ring, from within": {centre, arc(centre, 20, 360, 0), true},
		"a cup":               {at(10, 64), arc(centre, 20, -90, 90), true},
		"a bulge":             {at(10, 64), arc(centre, 20, 100, 260), false},
	} {
		t.Run(name, func(t *testing.T) {
			members, g := army(150, c.from, "tank", "tank", "mortar"), ground(128)
			formation.Along(members, c.line, g)
			wantSound(t, members, g)
			depth := func(p fixed.Vec) fixed.Dist {
				if c.inside {
					return 21*fixed.Cell - p.Sub(centre).Len()
				}
				return p.Sub(centre).Len() - 19*fixed.Cell
			}
			front, rear := span(members, "tank", depth)
			first, last := span(members, "mortar", depth)
			if fixed.Abs(front-fixed.Cell) > fixed.Cell/8 || first <= rear || last > 6*fixed.Cell {
				t.Errorf("tanks stand at depths %d to %d, and mortars at %d to %d", front, rear, first, last)
			}
		})
	}
}

func TestFewUnitsShareARingEvenlyAndGoOutwards(t *testing.T) {
	members := army(6, at(64, 64), "tank")
	formation.Along(members, arc(at(64, 64), 20, 0, 360), ground(128))
	for i, m := range members {
		for _, o := range members[:i] {
			if m.Place.Within(o.Place, 18*fixed.Cell) {
				t.Errorf("%v and %v are nearer than the corners of a hexagon", m.Place, o.Place)
			}
		}
	}
}

func TestALineInALakeMovesToTheNearShore(t *testing.T) {
	members, g := mixed(80, at(10, 64)), ground(128, rect(50, 0, 84, 128))
	formation.Along(members, through(at(80, 50), at(80, 78)), g)
	wantSound(t, members, g)
	if _, front := span(members, "assault_walker", east); front > 50*fixed.Cell || front < 46*fixed.Cell {
		t.Errorf("the front is at x=%d", front)
	}
}

func TestRearRanksStayOnTheSideOfTheWallsThatTheFrontIsOn(t *testing.T) {
	// The line is at the mouth of a valley, whose walls part it from the plains on both sides.
	g := ground(128, rect(0, 54, 79, 56), rect(0, 72, 79, 74), rect(77, 0, 79, 56), rect(77, 72, 79, 128))
	members := army(200, at(20, 64), "tank")
	formation.Along(members, through(at(80, 44), at(80, 84)), g)
	wantSound(t, members, g)
	for _, m := range members {
		if m.Place.X < 79*fixed.Cell && fixed.Abs(m.Place.Y-64*fixed.Cell) > 8*fixed.Cell {
			t.Fatalf("%v is beyond a wall", m.Place)
		}
	}
}

func TestAircraftFormUpApartFromLandUnits(t *testing.T) {
	members := army(6, at(20, 64), "tank", "gunship")
	formation.Along(members, through(at(80, 50), at(80, 78)), ground(128))
	for _, key := range []string{"tank", "gunship"} {
		if left, right := span(members, key, south); left != 50*fixed.Cell || right != 78*fixed.Cell {
			t.Errorf("the %ss stand from y=%d to %d", key, left, right)
		}
	}
}

func TestAClickFormsRanksUnlessTheRolesAreRight(t *testing.T) {
	for tanksAt, keeps := range map[float64]bool{22: true, 18: false} {
		members := army(6, fixed.Vec{}, "tank", "mortar")
		for i := range members {
			members[i].From = at([]float64{tanksAt, 20}[i%2], 60+float64(i)*0.75)
		}
		formation.Around(members, at(80, 62), 0, 0, ground(128))
		shift := members[0].Place.Sub(members[0].From)
		kept := !slices.ContainsFunc(members, func(m formation.Member) bool { return m.Place != m.From.Add(shift) })
		tanks, _ := span(members, "tank", east)
		if _, mortars := span(members, "mortar", east); kept != keeps || mortars >= tanks {
			t.Errorf("tanks at x=%v: kept its shape: %v; tanks end at %d and mortars at %d", tanksAt, kept, tanks, mortars)
		}
	}
}

// anyLine returns a line of any shape: a dot, a stroke or a scribble, at times far off the map.
func anyLine(chance *fixed.Rand) *order.Command {
	points := []fixed.Vec{at(64, 64).Add(chance.Scatter(50 * fixed.Cell))}
	stride := []fixed.Dist{0, 3, fixed.Cell, 6 * fixed.Cell, 60 * fixed.Cell}[chance.Below(5)]
	for range 1 + chance.Below(2)*chance.Below(order.MaxBends+1) {
		points = append(points, points[len(points)-1].Add(chance.Scatter(stride)))
	}
	if chance.Below(8) == 0 {
		points[chance.Below(int32(len(points)))] = fixed.Vec{X: fixed.Dist(chance.Next()), Y: fixed.Dist(chance.Next())}
	}
	return through(points...)
}

func TestAnyOrderGivesFreePlacesWhateverTheOrderOfTheMembers(t *testing.T) {
	for seed := range 300 {
		chance := fixed.Rand(seed)
		var lakes []grid.Rect
		for range chance.Below(12) {
			x, y := chance.Below(128), chance.Below(128)
			lakes = append(lakes, rect(x, y, x+1+chance.Below(16), y+1+chance.Below(16)))
		}
		g, line, facing := ground(128, lakes...), anyLine(&chance), chance.Angle()
		members := mixed(2+int(chance.Below(200)), at(64, 64).Add(chance.Scatter(50*fixed.Cell)))
		lay := func() []formation.Member {
			laid := slices.Clone(members)
			if seed%3 == 0 {
				formation.Around(laid, g.Map.Clamp(line.Pos), 0, facing, g)
			} else {
				formation.Along(laid, line, g)
			}
			slices.SortFunc(laid, func(a, b formation.Member) int { return cmp.Compare(a.ID, b.ID) })
			return laid
		}
		t.Run("", func(t *testing.T) {
			first := lay()
			wantSound(t, first, g)
			slices.Reverse(members)
			if !slices.Equal(first, lay()) {
				t.Error("the places depend on the order of the members")
			}
		})
	}
}

func TestAGroupWithoutRoomStaysOnTheMap(t *testing.T) {
	members, g := mixed(3000, at(8, 8)), ground(32)
	formation.Along(members, through(at(20, -5), at(20, 40)), g)
	for _, m := range members {
		if m.Place != g.Map.Clamp(m.Place) {
			t.Fatalf("%v is off the map", m.Place)
		}
	}
}

func BenchmarkTenThousand(b *testing.B) {
	g, members, chance := ground(512), mixed(10_000, at(40, 256)), fixed.Rand(1)
	var scribble []fixed.Vec
	for range order.MaxBends + 2 {
		scribble = append(scribble, at(300, 256).Add(chance.Scatter(150*fixed.Cell)))
	}
	for name, line := range map[string]*order.Command{
		"line": through(at(400, 100), at(400, 400)), "arc": arc(at(256, 256), 150, -90, 90), "scribble": through(scribble...),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				formation.Along(members, line, g)
			}
		})
	}
}
