package control

import (
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func (p *player) pick(key string) {
	p.t.Helper()
	tile := slices.Index(p.Grid(), p.kind(key))
	if tile < 0 {
		p.t.Fatalf("the grid has no %s", key)
	}
	p.key(actions.BuildTile.At(tile + 1).Row().Key)
}

// builds returns the commands of a gesture: the first replaces the orders, and the rest follow it.
func (p *player) builds(units []order.UnitID, key string, places ...fixed.Vec) []order.Command {
	var commands []order.Command
	for i, place := range places {
		commands = append(commands, order.Command{Kind: order.Build, Units: units, Type: p.kind(key), Pos: place,
			Queue: i > 0})
	}
	return commands
}

func TestAGhostSnapsToCellsAndIsPlannedAtOnce(t *testing.T) {
	p := newPlayer(t)
	units := p.command("commander")
	p.pick("generator")
	p.left(at(10.3, 19.8))
	got, want := p.marks().Sites, []Site{{Type: p.kind("generator"), Pos: at(10, 20), Planned: true}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	p.want(p.builds(units, "generator", at(10, 20))...)
}

func TestAPlanOutlastsAPauseButNotANewOrder(t *testing.T) {
	p := newPlayer(t)
	p.command("commander")
	p.pick("generator")
	p.left(at(10, 20))
	p.wait()
	p.step()
	planned := len(p.marks().Sites)
	p.key("S")
	if left := len(p.marks().Sites); planned != 1 || left != 0 {
		t.Errorf("%d sites in the pause, and %d after Stop", planned, left)
	}
}

func TestAGhostSaysWhyItDoesNotFit(t *testing.T) {
	p := newPlayer(t)
	units := p.command("commander")
	p.add(me, "radar", 10, 20)
	p.setOrders(units[0], view.Order{Kind: order.Build, Type: p.kind("radar"), Pos: at(20, 10)})
	p.in.Shift = true
	for _, c := range []struct {
		key   string
		place fixed.Vec
		why   string
	}{
		{"generator", at(50, 50), "Needs open, dry ground"},
		{"generator", at(30, 31), "Would cover a mass spot"},
		{"generator", at(11, 20), "A building is in the way"},
		{"generator", at(21, 10), "Something is planned here"},
		{"extractor", at(10, 50), "Needs a mass spot"},
	} {
		p.pick(c.key)
		p.hover(c.place)
		if _, why := p.Cursor(); why != c.why {
			t.Errorf("the cursor says %q, want %q", why, c.why)
		}
		p.left(c.place)
		p.wantRefusal(c.why + ".")
	}
}

func TestADragBuildsARowAroundObstacles(t *testing.T) {
	p := newPlayer(t)
	units := p.command("engineer")
	p.add(me, "radar", 14, 20)
	p.pick("generator")
	p.dragWith(&p.in.Left, at(10, 20), at(18, 20.2))
	p.want(p.builds(units, "generator", at(10, 20), at(12, 20), at(16, 20), at(18, 20))...)
}

func TestExtractorsSnapToSpotsAndACircleCoversThem(t *testing.T) {
	p := newPlayer(t)
	units := p.command("engineer")
	p.pick("extractor")
	p.left(at(37.5, 32))
	p.want(p.builds(units, "extractor", at(36, 30))...)
	p.pick("extractor")
	p.dragWith(&p.in.Left, at(32, 30), at(32, 40))
	p.want(p.builds(units, "extractor", at(24, 30), at(30, 30), at(36, 30))...)
}

func TestBuildersWithoutThePlansAssist(t *testing.T) {
	p := newPlayer(t)
	units := p.command("engineer", "engineer2")
	p.pick("reactor")
	p.left(at(10, 20))
	p.want(order.Command{Kind: order.Guard, Units: units[:1], Target: units[1]},
		p.builds(units[1:], "reactor", at(10, 20))[0])
}

func TestFactoryQueues(t *testing.T) {
	p := newPlayer(t)
	units, tank := p.command("land_factory", "land_factory", "air_factory"), p.kind("tank")
	p.setQueue(units[1], view.Batch{Type: tank, Count: 7})
	p.pick("tank")
	p.in.Shift = true
	p.pick("tank")
	p.want(order.Command{Kind: order.Produce, Units: units[:2], Type: tank, Count: 1, Batch: named(1)},
		order.Command{Kind: order.Produce, Units: units[:2], Type: tank, Count: 5, Batch: named(2)})
	p.Choose(tank, false)
	p.want(order.Command{Kind: order.Produce, Units: units[1:2], Type: tank, Count: -5})
}

func TestAnUpgradeIsQueuedOnceAndCanBeTakenBack(t *testing.T) {
	p := newPlayer(t)
	units, next := p.command("extractor", "extractor"), p.kind("extractor2")
	p.setQueue(units[0], view.Batch{Type: next, Count: 1})
	p.key("U")
	p.want(order.Command{Kind: order.Produce, Units: units[1:], Type: next, Count: 1, Batch: named(1)})
	p.Upgrade(false)
	p.want(order.Command{Kind: order.Produce, Units: units[:1], Type: next, Count: -1})
}

func TestALongMenuHasPages(t *testing.T) {
	p := newPlayer(t)
	p.command("land_factory3", "air_factory")
	p.key("Tab")
	menu := slices.Concat(p.rules.Type(p.kind("land_factory3")).Builds, p.rules.Type(p.kind("air_factory")).Builds)
	if got, want := p.Grid(), menu[GridSize:]; len(got) == 0 || !slices.Equal(got, want) {
		t.Errorf("the second page is %v, want %v", got, want)
	}
}

func TestTheWholeRosterCanBeOrderedByKey(t *testing.T) {
	r := newPlayer(t).rules
	ordered := map[rules.TypeID]bool{r.Commander: true}
	for _, maker := range r.Units {
		p := newPlayer(t)
		units := p.command(maker.Key)
		for _, key := range strings.Fields("Q W E R T Y Z X C V B N Comma U") {
			for _, place := range []fixed.Vec{at(30, 30), at(10, 50)} {
				p.replace(units)
				p.key(key)
				p.left(place)
			}
		}
		for _, c := range p.Take().Commands {
			ordered[c.Type] = true
		}
	}
	for i, unit := range r.Units {
		if !ordered[rules.TypeID(i+1)] {
			t.Errorf("no key orders %s", unit.Key)
		}
	}
}

func TestABuilderCanClaimTheSpotThatItStandsOn(t *testing.T) {
	p := newPlayer(t)
	units := p.command("engineer")
	p.frame.Unit(units[0]).Pos = at(30, 30)
	p.right(at(30, 30))
	p.want(p.builds(units, "extractor", at(30, 30))...)
}
