package control

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/blueprint"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// memoryShelf is a shelf without a disk.
type memoryShelf struct {
	all  []*blueprint.Blueprint
	last string
}

func (s *memoryShelf) All() []*blueprint.Blueprint { return s.all }
func (s *memoryShelf) Refresh()                    {}
func (s *memoryShelf) Use(id string)               { s.last = id }
func (s *memoryShelf) LastUsed() string            { return s.last }

func (s *memoryShelf) Keep(b *blueprint.Blueprint) error {
	b.ID = fmt.Sprint(len(s.all))
	s.all = append(s.all, b)
	return nil
}

// ownBlueprints gives the player blueprints, each from the rows of its file.
func (p *player) ownBlueprints(rows ...string) *memoryShelf {
	p.t.Helper()
	shelf := &memoryShelf{}
	for _, buildings := range rows {
		b, err := blueprint.Parse([]byte("version = 1\nbuildings = [" + buildings + "]"))
		if err != nil || shelf.Keep(&b) != nil {
			p.t.Fatal(err)
		}
	}
	p.UseShelf(shelf)
	return shelf
}

// newBuildingMatch has an engineer in hand, for which buildings cost nothing and take a moment.
func newBuildingMatch(t *testing.T, at fixed.Vec) (*match, order.UnitID) {
	m := newMatchUnder(t, func(r *rules.Rules) {
		for i := range r.Units {
			r.Units[i].Cost, r.Units[i].Work = rules.Resources{Mass: rules.Whole, Energy: rules.Whole}, 1000
		}
	})
	engineer := m.place(me, "engineer", at)
	m.tick()
	m.left(at)
	m.wait()
	return m, engineer
}

// finished waits until a builder has no orders, and returns the player's buildings. It must give none up.
func (m *match) finished(builder order.UnitID) (buildings []Site) {
	m.t.Helper()
	m.await("the end of the work", func() bool {
		if i := slices.IndexFunc(m.shown.Events, func(e view.Event) bool { return e.Kind == view.GaveUp }); i >= 0 {
			m.t.Fatalf("an order was given up: %+v", m.shown.Events[i])
		}
		return len(m.shown.OrdersOf(m.shown.Unit(builder))) == 0
	})
	for _, u := range m.shown.Units {
		if t := m.rules.Type(u.Type); u.Owner == me && t.IsBuilding() && u.Built == view.Full {
			buildings = append(buildings, Site{Type: u.Type, Pos: u.Pos})
			if t.IsFactory() {
				buildings[len(buildings)-1].Door = grid.DoorOf(u.Heading)
			}
		}
	}
	return buildings
}

func (p *player) wantRemarks(want ...string) {
	p.t.Helper()
	if got := p.Survey().Remarks; !slices.Equal(got, want) {
		p.t.Errorf("the remarks are %q, want %q", got, want)
	}
}

func (p *player) wantNotice(want string) {
	p.t.Helper()
	if got := p.asked.Notice; got != want {
		p.t.Errorf("the notice is %q, want %q", got, want)
	}
}

func TestASavedBlockIsBuiltAgainTurned(t *testing.T) {
	m, engineer := newBuildingMatch(t, at(20, 50))
	shelf := m.ownBlueprints()
	factory := m.place(me, "land_factory", at(12.5, 12.5))
	m.place(me, "generator", at(16, 11))
	m.place(me, "storage", at(11.5, 17.5))
	m.tick(order.Issued{Seat: me, Command: order.Command{Kind: order.TurnDoor, Units: ids(factory), Door: grid.North}})
	m.dragWith(&m.in.Left, at(8, 8), at(20, 20))
	m.key("Alt+O")
	m.wantNotice("Saved the blueprint “Land factory + 2”.")
	m.key("Alt+O")
	if len(shelf.all) != 1 {
		t.Fatalf("saving it twice made %d", len(shelf.all))
	}

	m.left(m.on(engineer))
	m.key("Alt+P", "BracketRight")
	m.left(at(24.5, 43.5))
	built := m.finished(engineer)
	for _, want := range []Site{
		{Type: m.kind("land_factory"), Pos: at(26.5, 42.5), Door: grid.East},
		{Type: m.kind("generator"), Pos: at(28, 46)},
		{Type: m.kind("storage"), Pos: at(21.5, 41.5)},
	} {
		if !slices.Contains(built, want) {
			t.Errorf("want %+v among %+v", want, built)
		}
	}
}

func TestABoxThatTookAUnitStillSavesItsBuildings(t *testing.T) {
	p := newPlayer(t)
	shelf := p.ownBlueprints()
	buildings := ids(p.add(me, "generator", 11, 11), p.add(me, "generator", 13, 11))
	tank := p.add(me, "tank", 12, 14)
	p.dragWith(&p.in.Left, at(8, 8), at(16, 16))
	p.left(p.on(tank))
	p.key("Alt+O")
	p.wantRefusal("Select buildings, or builders that plan some.")
	p.dragWith(&p.in.Left, at(8, 8), at(16, 16))
	p.wantSelected(tank)
	p.key("Alt+O")
	p.wantSelected(buildings...)
	if len(shelf.all) != 1 || len(shelf.all[0].Buildings) != 2 {
		t.Errorf("the shelf has %v", shelf.all)
	}
}

func TestPlansAreSavedOnceEachAndInTheirOrder(t *testing.T) {
	p := newPlayer(t)
	shelf := p.ownBlueprints()
	p.command("engineer", "engineer")
	p.key("Alt+O")
	p.wantRefusal("Select buildings, or builders that plan some.")
	p.in.Shift = true
	p.pick("land_factory")
	p.left(at(20.5, 20.5))
	p.pick("generator")
	p.dragWith(&p.in.Left, at(14, 12), at(10, 12))
	p.key("Alt+O")
	var got []string
	for _, b := range shelf.all[0].Buildings {
		got = append(got, fmt.Sprint(b.Unit, b.Corner, b.Door != grid.AnySide))
	}
	want := []string{"land_factory{9 7} true", "generator{4 0} false", "generator{2 0} false", "generator{0 0} false"}
	if !slices.Equal(got, want) || !p.HasBlock() {
		t.Errorf("got %q", got)
	}
}

const (
	twoGenerators = `{unit='generator',at=[0,0],size=2}, {unit='generator',at=[2,0],size=2}`
	guardedSpot   = `{unit='extractor2',at=[0,0],size=2}, {unit='gun_turret',at=[0,2],size=2}`
)

func TestTheKeyTakesTheLastUsedBlueprintAndThenTheNext(t *testing.T) {
	p := newPlayer(t)
	p.ownBlueprints()
	p.key("Alt+P")
	p.wantRefusal("You have no blueprint. Select buildings, and save them.")
	shelf := p.ownBlueprints(guardedSpot, twoGenerators)
	p.key("Alt+P")
	p.wantRefusal("That takes an engineer or the commander.")
	units := p.command("engineer")
	p.key("Alt+P", "Alt+P")
	p.left(at(10, 20))
	p.want(p.builds(units, "generator", at(9, 20), at(11, 20))...)
	p.key("Alt+P")
	if p.Blueprint() != shelf.all[1] {
		t.Errorf("%+v is in hand", p.Blueprint())
	}
	shelf.all = nil
	p.left(at(10, 30))
	p.wantRefusal("These builders can build none of it.")
}

func TestABlueprintIsRepeatedByShiftAndByADrag(t *testing.T) {
	m, engineer := newBuildingMatch(t, at(10, 40))
	m.ownBlueprints(twoGenerators)
	m.key("Alt+P", "Alt+G")
	m.in.Shift = true
	m.left(at(10, 44))
	m.dragWith(&m.in.Left, at(12, 44), at(16, 46))
	m.wantNotice("7 ordered  ·  1 left out: something is planned here")
	if got := m.finished(engineer); len(got) != 9 {
		t.Errorf("got %+v", got)
	}
}

func TestWhatCannotBeLaidIsLeftOutWithAWord(t *testing.T) {
	p := newPlayer(t)
	p.ownBlueprints(twoGenerators + `, {unit='reactor',at=[0,2],size=4}, {unit='wall',at=[4,0],size=1}`)
	units := p.command("engineer")
	p.key("Alt+P")
	p.hover(at(49, 50))
	p.wantRemarks("1 × Reactor left out: these builders lack the plans", "1 × wall left out: not in these rules",
		"1 left out: needs open, dry ground")
	p.left(at(49, 50))
	p.want(p.builds(units, "generator", at(48, 50))...)
}

func TestABlueprintsExtractorFindsASpotAndACircleFindsThemAll(t *testing.T) {
	m, engineer := newBuildingMatch(t, at(20, 36))
	m.ownBlueprints(guardedSpot)
	m.key("Alt+P")
	m.hover(at(10, 50))
	m.wantRemarks("1 × Extractor in place of Extractor II", "1 left out: needs a mass spot")
	m.left(at(22.4, 32.7))
	want := []Site{{Type: m.kind("extractor"), Pos: at(24, 30)}, {Type: m.kind("gun_turret"), Pos: at(24, 32)}}
	if got := m.finished(engineer); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
	m.key("Alt+P")
	m.dragWith(&m.in.Left, at(30, 30), at(30, 40))
	if got := m.finished(engineer); len(got) != 6 {
		t.Errorf("got %+v", got)
	}
}

func TestTheShapeChangesInMidDragAndThePointerCounts(t *testing.T) {
	p := newPlayer(t)
	p.command("engineer")
	p.key("Alt+G")
	p.wantRefusal("Pick a building or a blueprint first.")
	p.pick("generator")
	p.hold(&p.in.Left, at(10, 10), at(16, 14))
	for _, want := range []int{4, 12, 10, 4} {
		cost := p.rules.Type(p.kind("generator")).Cost.Mass * rules.Amount(want)
		if s := p.Survey(); s.Count != want || s.Cost.Mass != cost || len(p.marks().Sites) != want {
			t.Errorf("shape %d has %+v, want %d", p.Shape(), s, want)
		}
		p.key("Alt+G")
	}
}

func TestABuilderInTheMiddleFinishesAShapeAndGetsOut(t *testing.T) {
	for _, c := range []struct {
		keys []string
		want int
	}{{[]string{"Alt+G"}, 49}, {[]string{"Alt+G", "Alt+G"}, 24}} {
		m, engineer := newBuildingMatch(t, at(16, 46))
		m.pick("generator")
		m.key(c.keys...)
		m.dragWith(&m.in.Left, at(10, 40), at(22, 52))
		if got := len(m.finished(engineer)); got != c.want {
			t.Errorf("%d are built, want %d", got, c.want)
		}
		m.right(at(40, 40))
		m.await("the engineer outside", func() bool { return m.on(engineer).Within(at(40, 40), 2*fixed.Cell) })
	}
}

func TestWhatLiesDeepWithinARingIsBuiltBeforeThatCloses(t *testing.T) {
	var ring string
	for c := range (grid.Rect{Max: grid.Cell{X: 9, Y: 9}}).Cells() {
		if c.X%8 == 0 || c.Y%8 == 0 {
			ring += fmt.Sprintf("{unit='generator',at=[%d,%d],size=2},", 2*c.X, 2*c.Y)
		}
	}
	m, engineer := newBuildingMatch(t, at(4, 36))
	m.ownBlueprints(ring + "{unit='radar',at=[8,8],size=2}")
	m.key("Alt+P")
	m.left(at(18, 48))
	if got := len(m.finished(engineer)); got != 33 {
		t.Errorf("%d are built", got)
	}
}

func TestEveryFactoryOfAGridSendsItsUnitOut(t *testing.T) {
	m, engineer := newBuildingMatch(t, at(10, 36))
	m.pick("land_factory")
	m.key("Alt+G")
	m.hold(&m.in.Left, at(12.5, 40.5), at(26.5, 54.5))
	shown := m.marks().Sites
	m.letGo(&m.in.Left)
	if got := m.finished(engineer); len(got) != 9 || !slices.Equal(got, shown) {
		t.Fatalf("got %+v, but the draft was %+v", got, shown)
	}
	m.replace(m.owned(isBuilding))
	m.right(at(50, 20))
	m.pick("tank")
	arrived := func(u *view.Unit, t *rules.Unit) bool {
		return isFighter(u, t) && u.Pos.Within(at(50, 20), 6*fixed.Cell)
	}
	m.await("nine tanks at the rally point", func() bool { return len(m.owned(arrived)) == 9 })
}

func TestSitesBeyondTheQueueAreLeftOutWithAWord(t *testing.T) {
	m, engineer := newBuildingMatch(t, at(4, 34))
	m.right(at(4, 60))
	m.in.Shift = true
	m.pick("generator")
	m.key("Alt+G")
	m.dragWith(&m.in.Left, at(8, 36), at(46, 60))
	m.wantNotice("254 ordered  ·  6 left out: the queue of orders is full")
	m.tick()
	if got := len(m.shown.OrdersOf(m.shown.Unit(engineer))); got != maxQueued {
		t.Errorf("the engineer has %d orders", got)
	}
	m.left(at(50, 10))
	m.wantRefusal("The queue of orders is full.")
}

func TestAHugeGestureStaysWithinWhatTheNetworkCarries(t *testing.T) {
	p := newPlayer(t)
	p.command(slices.Repeat([]string{"engineer"}, 1024)...)
	p.pick("generator")
	p.key("Alt+G")
	p.hold(&p.in.Left, at(1, 1), at(63, 63))
	p.wantRemarks("One drag has up to 512 sites", "468 left out: too many builders for so many sites",
		"12 left out: would cover a mass spot")
	p.letGo(&p.in.Left)
	if got := len(p.Take().Commands); got != maxNamed/1024 {
		t.Errorf("got %d commands", got)
	}
}

func TestAPauseShowsAWholeGridOfManyBuildersAndCountsItAgainstTheirQueues(t *testing.T) {
	p := newPlayer(t)
	p.command(slices.Repeat([]string{"engineer"}, 40)...)
	p.in.Shift = true
	p.pick("generator")
	p.key("Alt+G")
	p.dragWith(&p.in.Left, at(8, 36), at(46, 58))
	p.dragWith(&p.in.Left, at(2, 10), at(40, 10))
	p.wantNotice("15 ordered  ·  5 left out: the queue of orders is full")
	p.Disarm()
	if got := len(p.marks().Sites); got != maxQueued {
		t.Errorf("%d sites show", got)
	}
}

func TestRandomInputNeverOrdersSitesThatOverlapOrCannotStand(t *testing.T) {
	p := newPlayer(t)
	shelf := p.ownBlueprints(twoGenerators, guardedSpot, `{unit='wall',at=[0,0],size=1}`,
		`{unit='air_factory',at=[0,0],size=3,door='north'}, {unit='reactor',at=[3,0],size=4}`)
	units := p.command("engineer", "engineer2", "radar")
	random, laid := rand.New(rand.NewPCG(1, 2)), 0
	button := func(odds int) Button {
		return Button{random.IntN(4) > 0, random.IntN(odds) == 0, random.IntN(odds) == 0}
	}
	keys := []actions.Action{
		actions.PickBlueprint, actions.PickBlueprint, actions.SaveBlueprint, actions.DragShape, actions.Of(order.TurnDoor),
	}
	for range 3000 {
		if !p.Can(order.Build) {
			p.replace(slices.Clone(units[random.IntN(2):]))
		}
		p.in.Left, p.in.Right = button(3), button(30)
		p.in.Shift, p.in.Control = random.IntN(2) == 0, random.IntN(9) == 0
		other := actions.All[random.IntN(len(actions.All))].Action
		p.in.Actions = []actions.Action{append(keys, other, other)[random.IntN(len(keys)+2)]}[:random.IntN(2)]
		p.hover(at(random.Float64()*80-8, random.Float64()*80-8))
		p.Cursor()
		p.marks()
		shelf.all = shelf.all[:min(len(shelf.all), 4+random.IntN(3))]
		var sites []grid.Rect
		for _, c := range p.Take().Commands {
			if c.Kind != order.Build {
				continue
			}
			kind := p.rules.Type(c.Type)
			site := grid.Footprint(c.Pos, kind.Size)
			if slices.ContainsFunc(sites, site.Overlaps) || p.field.Site(site, kind.OnSpot) != grid.NoObstacle {
				t.Fatalf("gave %+v after %v", c, sites)
			}
			sites = append(sites, site)
		}
		laid += len(sites)
		p.Settle(max(0, len(p.pending)-8))
	}
	if laid < 1000 {
		t.Errorf("only %d sites were laid", laid)
	}
}

func BenchmarkADraggedGridAmong40000Units(b *testing.B) {
	p := newPlayer(nil)
	p.command(slices.Repeat([]string{"engineer"}, 20)...)
	for i := range 40_000 {
		p.add(enemy, []string{"tank", "radar"}[i%2], float64(i%60), 62)
	}
	p.Choose(p.kind("generator"), true)
	p.key("Alt+G")
	p.hold(&p.in.Left, at(2, 2), at(50, 40))
	var m Marks
	for b.Loop() {
		p.in.Pointer.At.X ^= 1
		p.revision++
		p.step()
		p.Marks(&m)
	}
}
