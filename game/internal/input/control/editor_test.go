package control

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// enlist places units in a block, and selects them.
func (m *match) enlist(keys ...string) (units []order.UnitID) {
	for i, key := range keys {
		units = append(units, m.place(me, key, at(8+1.5*float64(i%4), 12+1.5*float64(i/4))))
	}
	m.tick()
	m.replace(units)
	return units
}

// plot gives an order at each place with Shift, by a key or else by right clicks, and takes the pointer away.
func (m *match) plot(key string, places ...fixed.Vec) {
	m.in.Shift = true
	button := &m.in.Right
	if key != "" {
		m.key(key)
		button = &m.in.Left
	}
	for _, place := range places {
		m.hover(place)
		m.tap(button)
	}
	m.in.Shift = false
	m.hover(at(60, 2))
}

func (m *match) plan(key string, places ...fixed.Vec) {
	m.in.Shift = true
	m.pick(key)
	for _, place := range places {
		m.left(place)
	}
	m.in.Shift = false
	m.hover(at(60, 2))
}

// wantWay checks where a unit's orders lead: as the screen shows it at once, and then after they have run.
func (m *match) wantWay(unit order.UnitID, want ...fixed.Vec) {
	m.t.Helper()
	for _, when := range []string{"at once", "after a tick"} {
		got := m.frame.OrdersOf(m.frame.Unit(unit))
		if !slices.EqualFunc(got, want, func(o view.Order, p fixed.Vec) bool { return o.Pos.Within(p, 3*fixed.Cell) }) {
			m.t.Errorf("%s the orders are\n%+v\nand should lead to %v", when, got, want)
		}
		m.tick()
	}
}

func (m *match) grip(near fixed.Vec) fixed.Vec {
	m.t.Helper()
	for _, h := range m.marks().Handles {
		if h.Pos.Within(near, 4*fixed.Cell) {
			return h.Pos
		}
	}
	m.t.Fatalf("no handle is near %v: %v", near, m.marks().Handles)
	return near
}

func (m *match) wantEdit(want Edit, wantWhy string) {
	m.t.Helper()
	if edit, why := m.Editing(); edit != want || why != wantWhy {
		m.t.Errorf("the pointer would do edit %d (%q), want %d (%q)", edit, why, want, wantWhy)
	}
}

func TestOneDragMovesAPointOfAGroupsPatrol(t *testing.T) {
	for _, count := range []int{1, 4, linesUpTo + 4} {
		m := newMatch(t)
		tanks := m.enlist(slices.Repeat([]string{"tank"}, count)...)
		m.plot("P", at(30, 12), at(30, 40))
		m.tick()
		if got := m.marks().Handles; len(got) != 3 {
			t.Fatalf("%d tanks have the handles %v", count, got)
		}
		m.hover(m.grip(at(30, 40)))
		m.wantEdit(MayMove, "")
		m.hold(&m.in.Left, m.grip(at(30, 40)), at(44, 20))
		follows := slices.ContainsFunc(m.marks().Lines, func(l Line) bool { return l.To.Within(at(44, 20), 2*fixed.Cell) })
		if _, box := m.Box(); box || !follows {
			t.Errorf("a box shows: %v; a line follows: %v", box, follows)
		}
		m.letGo(&m.in.Left)
		m.dragWith(&m.in.Left, m.grip(at(9, 14)), at(12, 40)) // where it began, and where the tanks still are
		m.wantSelected(tanks...)
		for _, place := range []fixed.Vec{at(30, 12), at(44, 20), at(12, 40), at(30, 12)} {
			m.await("the tanks at their next point", func() bool { return m.medoid(tanks).Within(place, 5*fixed.Cell) })
		}
	}
}

func TestOrdersGivenInAPauseCanBeEdited(t *testing.T) {
	m := newMatch(t)
	tank := m.enlist("tank")[0]
	m.plot("", at(20, 30), at(30, 40), at(40, 30), at(40, 10))
	m.dragWith(&m.in.Left, at(30, 40), at(30, 50))
	m.dragWith(&m.in.Left, at(30, 50), at(20, 55))
	m.left(at(40, 30))
	m.left(at(40, 30))
	m.key("Backslash")
	m.wantWay(tank, at(20, 55), at(40, 10))
}

func TestOnlyTheSelectedUnitsWaypointMovesAndBecomesAnOrderOfItsOwn(t *testing.T) {
	m := newMatch(t)
	tanks := m.enlist("tank", "tank")
	m.plot("", at(40, 12))
	m.tick()
	m.replace(tanks[:1])
	m.dragWith(&m.in.Left, m.grip(at(40, 12)), at(40, 40))
	m.wantWay(tanks[0], at(40, 40))
	m.wantWay(tanks[1], at(40, 12))
	m.replace(tanks)
	if got := m.marks().Handles; len(got) != 2 {
		t.Errorf("the handles are %v", got)
	}
}

func TestAreasAndGroundAttacksAreDraggedToo(t *testing.T) {
	m := newMatch(t)
	tank := m.enlist("tank")[0]
	m.key("F")
	m.dragWith(&m.in.Left, at(40, 12), at(45, 12))
	m.plot("F", at(40, 40))
	m.dragWith(&m.in.Left, at(40, 12), at(50, 20))
	m.dragWith(&m.in.Left, at(40, 40), at(20, 50))
	m.wantWay(tank, at(50, 20), at(20, 50))
	if got := m.shown.OrdersOf(m.shown.Unit(tank))[0].Radius; got != 5*fixed.Cell {
		t.Errorf("the radius is %v", got)
	}
}

func TestAFactorysRallyRouteIsEditedAlike(t *testing.T) {
	m := newMatch(t)
	factory := m.enlist("land_factory")[0]
	m.plot("", at(20, 20), at(40, 20), at(40, 40))
	m.dragWith(&m.in.Left, at(40, 20), at(20, 40))
	m.hover(at(20, 20))
	m.key("Alt+Backslash")
	m.wantWay(factory, at(20, 40), at(40, 40))
}

func TestAPlannedBuildingIsDraggedWithItsPreviewAndItsDoor(t *testing.T) {
	m := newMatch(t)
	builder := m.enlist("engineer")[0]
	m.plan("radar", at(20, 44))
	m.in.Shift = true
	m.pick("land_factory")
	m.hover(at(40, 12))
	m.key("BracketRight")
	m.left(at(40, 12))
	m.in.Shift = false
	m.hover(at(60, 2))
	m.tick()
	door := m.shown.OrdersOf(m.shown.Unit(builder))[1].Door
	for place, why := range map[fixed.Vec]msg.Code{at(50, 50): "objection.bad_ground", at(20, 44): "objection.planned"} {
		m.hold(&m.in.Left, at(40, 12), place)
		m.wantEdit(Moving, lang.Text(why))
		if !slices.ContainsFunc(m.marks().Sites, func(s Site) bool { return s.Objection == why }) {
			t.Errorf("no preview objects among %+v", m.marks().Sites)
		}
		m.letGo(&m.in.Left)
		m.wantRefusal(lang.Text(why) + ".")
	}
	m.dragWith(&m.in.Left, at(41, 13), at(45, 41))
	m.wantWay(builder, at(20, 44), at(44, 40))
	got := m.shown.OrdersOf(m.shown.Unit(builder))[1]
	if got.Door != door || door == grid.AnySide || !got.Pos.Within(at(44, 40), fixed.Cell) {
		t.Errorf("got %+v, want the door %d", got, door)
	}
}

func TestADraggedExtractorSnapsToASpot(t *testing.T) {
	m := newMatch(t)
	builder := m.enlist("engineer")[0]
	m.plot("", at(36, 30))
	m.dragWith(&m.in.Left, at(36, 30), at(22, 32))
	m.tick()
	if got := m.shown.OrdersOf(m.shown.Unit(builder)); got[0].Pos != at(24, 30) {
		t.Errorf("got %+v", got)
	}
}

func TestAHandleStealsNoClick(t *testing.T) {
	m := newMatch(t)
	other := m.place(me, "tank", at(40, 40))
	builder := m.enlist("engineer")[0]
	m.plot("M", at(30, 12), at(40, 40), at(20, 50))

	m.in.Shift = true
	m.pick("radar")
	m.left(at(30, 12))
	m.key("A")
	m.left(at(20, 50))
	m.Disarm()
	m.right(at(20, 50))
	m.in.Shift = false
	m.wantWay(builder, at(30, 12), at(40, 40), at(20, 50), at(30, 12), at(20, 50), at(20, 50))

	m.left(at(40, 40))
	m.wantSelected(other)
}

func TestAClickThatSlipsOnAUnitLeavesTheWaypointUnderItAlone(t *testing.T) {
	m := newMatch(t)
	other := m.place(me, "tank", at(40, 40))
	tank := m.enlist("tank")[0]
	m.plot("M", at(40, 40))
	m.tick()

	m.dragWith(&m.in.Left, at(40, 40), at(40, 40).Add(fixed.Vec{X: 2 * boxSlop * m.in.Pointer.Point}))
	m.wantSelected(other)
	m.tick()
	if got := m.frame.OrdersOf(m.frame.Unit(tank))[0].Pos; got != at(40, 40) {
		t.Errorf("the waypoint has moved to %v", got)
	}

	m.replace([]order.UnitID{tank})
	m.dragWith(&m.in.Left, at(40, 40), at(50, 40))
	m.wantWay(tank, at(50, 40))
}

func TestBoxesBeginOnAHandleWithControlOrRightAfterTheOrder(t *testing.T) {
	for _, control := range []bool{false, true} {
		m := newMatch(t)
		other := m.place(me, "tank", at(44, 44))
		tank := m.enlist("tank")[0]
		m.right(at(40, 40))
		m.tick()
		if control {
			m.hover(at(2, 30))
			m.in.Control = true
		}
		m.dragWith(&m.in.Left, at(40, 40), at(48, 48))
		m.wantSelected(other)
		m.wantWay(tank, at(40, 40))
	}
}

func TestACrowdOfWaypointsHasHandlesOnlyWithShift(t *testing.T) {
	m := newMatch(t)
	m.enlist("tank")
	for i := range waypointsUpTo + 1 {
		m.plot("", at(float64(20+i), 40))
	}
	without := len(m.marks().Handles)
	m.in.Shift = true
	m.step()
	if with := len(m.marks().Handles); without != 0 || with != waypointsUpTo+1 {
		t.Errorf("there are %d without, and %d with", without, with)
	}
}

func TestADragIsCalledOff(t *testing.T) {
	for name, cancel := range map[string]func(*match){
		"by Esc":           func(m *match) { m.Disarm() },
		"by a right click": func(m *match) { m.tap(&m.in.Right) },
	} {
		t.Run(name, func(t *testing.T) {
			m := newMatch(t)
			tanks := m.enlist("tank")
			m.plot("", at(40, 12))
			m.hold(&m.in.Left, at(40, 12), at(40, 40))
			cancel(m)
			m.letGo(&m.in.Left)
			m.wantWay(tanks[0], at(40, 12))
			m.wantSelected(tanks...)
		})
	}
}

func TestAWaypointThatIsReachedDuringItsDragMovesNoOther(t *testing.T) {
	m := newMatch(t)
	tank := m.enlist("tank")[0]
	m.plot("", at(14, 12), at(55, 12))
	m.hold(&m.in.Left, at(14, 12), at(40, 40))
	m.await("the first waypoint", func() bool { return !m.HasQueues() })
	m.letGo(&m.in.Left)
	m.wantRefusal("That order is no longer in the queue.")
	m.wantWay(tank, at(55, 12))
	m.wantSelected(tank)
}

func TestASlowSkipSparesTheOrderThatAnotherUnitIsAt(t *testing.T) {
	m := newMatch(t)
	tanks := m.enlist("tank", "tank")
	m.replace(tanks[:1])
	m.plot("", at(14, 12))
	m.replace(tanks)
	m.plot("", at(55, 12), at(55, 40))
	m.tick()
	m.key("Backslash")
	late := m.Take().Commands
	m.Settle(len(late))
	m.await("the first waypoint", func() bool { return len(m.shown.OrdersOf(m.shown.Unit(tanks[0]))) == 2 })
	for _, c := range slices.Concat(late, late) {
		m.tick(order.Issued{Seat: me, Command: c})
	}
	m.wantWay(tanks[0], at(55, 12), at(55, 40))
	m.wantWay(tanks[1], at(55, 40))
}

func TestASkippedPatrolPointStaysInTheLoop(t *testing.T) {
	m := newMatch(t)
	tank := m.enlist("tank")[0]
	m.key("Backslash")
	m.wantRefusal("There is no order to skip.")
	m.plot("P", at(40, 12), at(40, 40))
	m.key("Backslash")
	m.wantWay(tank, at(40, 40), at(8, 12), at(40, 12))
}

func TestAnOrderAboutAUnitIsRemovedBesideItOrByTheKey(t *testing.T) {
	m := newMatch(t)
	for _, y := range []float64{12, 30, 48} {
		m.place(foe, "radar", at(44, y))
	}
	tank := m.enlist("tank")[0]
	m.plot("", at(44, 12), at(44, 30), at(44, 48))
	beside := m.grip(at(44, 30))
	m.hover(beside)
	m.wantEdit(MayRemove, "")
	m.left(beside)
	m.left(beside)
	m.wantWay(tank, at(44, 12), at(44, 48))
	m.hover(at(44, 12))
	m.key("Alt+Backslash")
	m.wantWay(tank, at(44, 48))
	m.key("Alt+Backslash")
	m.wantRefusal("Point at a waypoint or a planned building of the selection first.")
}

func TestPlacingABuildingOnItsOwnGhostTakesItBack(t *testing.T) {
	m := newMatch(t)
	builder := m.enlist("engineer")[0]
	m.plan("radar", at(40, 12), at(40, 40), at(40, 40)) // a click that bounces takes nothing back
	m.plan("aa_turret", at(40, 12))                     // nor does another building
	m.wantWay(builder, at(40, 12), at(40, 40))
	m.in.Shift = true
	m.pick("radar")
	m.hover(at(40, 12))
	m.wantEdit(MayTakeBack, "")
	m.tap(&m.in.Left)
	m.wantWay(builder, at(40, 40))
	m.in.Shift = false
	m.right(at(20, 50)) // the building has been put away with Shift
	m.wantWay(builder, at(20, 50))
}

func TestARowPutFirstKeepsItsOrder(t *testing.T) {
	m := newMatch(t)
	builder := m.enlist("engineer")[0]
	m.plot("", at(55, 12))
	m.pick("land_factory")
	m.in.Control = true
	m.dragWith(&m.in.Left, at(20, 44), at(34, 44))
	m.wantWay(builder, at(20, 44), at(27, 44), at(33, 44), at(55, 12))
}

func TestTheLatchDoesWhatControlDoes(t *testing.T) {
	for _, latch := range []bool{false, true} {
		m := newMatch(t)
		tanks := m.enlist("tank")
		m.plot("", at(40, 12), at(40, 44))
		if latch {
			m.key("BracketLeft")
		}
		m.in.Control = !latch
		m.right(at(10, 40))
		if latch {
			m.key("BracketLeft")
		}
		m.in.Shift = !latch
		m.hover(at(45, 25))
		if !slices.Contains(m.marks().Lines, Line{Kind: order.Move, From: at(40, 12), To: at(45, 25)}) {
			t.Errorf("the detour does not show among %v", m.marks().Lines)
		}
		m.tap(&m.in.Right)
		m.wantWay(tanks[0], at(10, 40), at(40, 12), at(45, 25), at(40, 44))

		m.in.Control, m.in.Shift = false, false
		m.replace(tanks)
		m.right(at(55, 55))
		m.wantWay(tanks[0], at(55, 55))
	}
}

func TestATargetIsSetFirst(t *testing.T) {
	m := newMatch(t)
	first, second := m.place(foe, "radar", at(44, 12)), m.place(foe, "radar", at(44, 40))
	tank := m.enlist("tank")[0]
	m.plot("I", m.on(second))
	m.key("I")
	m.in.Control = true
	m.left(m.on(first))
	for range 2 {
		if got := m.frame.TargetsOf(m.frame.Unit(tank)); len(got) != 2 || got[0].Target != first {
			t.Errorf("the targets are %+v", got)
		}
		m.tick()
	}
}

func TestANewControllerNamesNoOrderTwice(t *testing.T) {
	m := newMatch(t)
	tanks := m.enlist("tank")
	m.plot("", at(40, 12), at(40, 40))
	m.tick()
	m.Controller = New(m.rules, m.field) // as after loading a save
	m.tick()
	m.replace(tanks)
	m.plot("", at(20, 50))
	m.hover(at(20, 50))
	m.key("Alt+Backslash")
	m.wantWay(tanks[0], at(40, 12), at(40, 40))
}

// editAtRandom makes one gesture, on the far side of the map.
func (m *match) editAtRandom(random *rand.Rand, mayDetour bool) {
	place := at(28+random.Float64()*18, 36+random.Float64()*18)
	handles := m.handles().list
	switch pick := random.IntN(10); {
	case pick < 6 || len(handles) == 0:
		m.key([]string{"M", "A", "P", "P"}[random.IntN(4)])
		m.in.Control = random.IntN(2) == 0
		m.in.Shift = random.IntN(8) > 0 && !m.in.Control || mayDetour && random.IntN(2) == 0
		m.dragWith(&m.in.Left, place, place.Add(at(float64(random.IntN(2)*5), 0)))
	case pick < 8:
		m.dragWith(&m.in.Left, handles[random.IntN(len(handles))].grip, place)
	case pick < 9:
		m.hover(handles[random.IntN(len(handles))].grip)
		m.key("Alt+Backslash")
	default:
		m.key("Backslash")
	}
	m.in.Control, m.in.Shift = false, false
	m.hover(at(60, 2))
}

func TestTheForecastOfEditedQueuesAgreesWithTheSimulation(t *testing.T) {
	var compared int
	for seed := range uint64(30) {
		m, random := newMatch(t), rand.New(rand.NewPCG(seed, 1))
		units := m.enlist("tank", "tank", "tank", "engineer")
		units = append(units, m.place(me, "land_factory", at(20, 6)))
		m.tick()
		for range 20 {
			from := random.IntN(len(units))
			m.replace(units[from : from+1+random.IntN(len(units)-from)])
			// Until a group's order has run its places are guessed, and so a detour by them would be.
			for i := range 1 + random.IntN(5) {
				m.editAtRandom(random, i == 0 || len(m.Selection()) == 1)
			}
			var foreseen [][]view.Order
			for _, id := range units {
				foreseen = append(foreseen, slices.Clone(m.frame.OrdersOf(m.frame.Unit(id))))
			}
			m.tick()
			for i, id := range units {
				if len(foreseen[i]) > 0 && foreseen[i][0].Pos.Within(m.on(id), 6*fixed.Cell) {
					continue // it may have got there in that tick
				}
				got := m.shown.OrdersOf(m.shown.Unit(id))
				agree := func(a, b view.Order) bool {
					return a.ID == b.ID && a.Kind == b.Kind && a.Home == b.Home && a.Pos.Within(b.Pos, 6*fixed.Cell)
				}
				if !slices.EqualFunc(got, foreseen[i], agree) {
					t.Fatalf("seed %d: unit %d has\n%+v\nand not\n%+v", seed, i, got, foreseen[i])
				}
				compared += len(got)
			}
		}
	}
	if compared < 5000 {
		t.Errorf("only %d orders were compared", compared)
	}
}

func BenchmarkHandlesOfAnArmy(b *testing.B) {
	f := &view.Frame{Players: make([]view.Player, 1)}
	c := New(assets.Rules(), grid.New(64, 64))
	for i := range 10_000 {
		from := int32(len(f.Orders))
		for serial := range uint32(5) {
			f.Orders = append(f.Orders, view.Order{ID: order.NewID(me, order.ByPlayer, 1+serial), Kind: order.Patrol})
		}
		u := view.Unit{ID: order.UnitID(i + 1), Type: c.rules.Find("tank"), Orders: view.Span{From: from, To: from + 5}}
		f.Units = append(f.Units, u)
	}
	c.Observe(f)
	c.replace(c.owned(anyUnit))
	for b.Loop() {
		c.revision++
		c.handles()
	}
}

func TestNoInsertionMakesAGuardOfUnitsThatHaveOrders(t *testing.T) {
	p := newPlayer(t)
	units := p.command("engineer2", "engineer", "engineer", "tank")
	skilled, busy, idle, tank := units[0], units[1], units[2], units[3]
	for _, id := range ids(busy, tank) {
		p.setOrders(id, view.Order{ID: 1, Kind: order.Move, Pos: at(20, 50)})
	}
	damaged := p.add(me, "radar", 10.5, 30.5)
	p.frame.Unit(damaged).Health--
	guards := func() (units []order.UnitID) {
		for _, c := range p.Take().Commands {
			if c.Kind == order.Guard {
				units = append(units, c.Units...)
			}
		}
		return units
	}
	p.pick("reactor")
	p.in.Control = true
	p.left(at(20, 20))
	if got := guards(); !slices.Equal(got, ids(idle)) || len(p.frame.OrdersOf(p.frame.Unit(skilled))) != 1 {
		t.Errorf("for a building, the guards are %v", got)
	}
	p.right(p.on(damaged))
	if got := guards(); got != nil || len(p.frame.OrdersOf(p.frame.Unit(skilled))) != 2 {
		t.Errorf("for a repair, the guards are %v", got)
	}
}

func TestAMissWithControlClearsNoTargets(t *testing.T) {
	p := newPlayer(t)
	p.command("tank")
	p.key("I")
	p.in.Control = true
	p.left(at(20, 20))
	if out := p.Take(); out.Cue != Refused || out.Commands != nil {
		t.Errorf("got %+v", out)
	}
}
