package control

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestRightClickMovesWithAMarkerAndShiftQueues(t *testing.T) {
	p := newPlayer(t)
	units := p.command("tank", "land_factory", "generator")
	p.right(at(20, 20))
	if m := p.marks().Markers; len(m) != 1 || m[0].Pos != at(20, 20) || p.asked.Cue != Ordered {
		t.Errorf("markers %v, cue %v", m, p.asked.Cue)
	}
	p.in.Shift = true
	p.right(at(-5, 20))
	p.want(order.Command{Kind: order.Move, Units: units[:2], Pos: at(20, 20)},
		order.Command{Kind: order.Move, Units: units[:2], Pos: at(0, 20), Queue: true})
}

func TestRightDragSpreadsAlongALineButASlipDoesNot(t *testing.T) {
	p := newPlayer(t)
	units := p.command("tank", "tank")
	p.dragWith(&p.in.Right, at(10, 20), at(20, 22))
	p.dragWith(&p.in.Right, at(10, 20), at(10.4, 20))
	p.want(order.Command{Kind: order.Move, Units: units, Line: true, Pos: at(10, 20), End: at(20, 22)},
		order.Command{Kind: order.Move, Units: units, Pos: at(10, 20)})
}

func TestRightClickOnAnEnemyAttacksAndTheRestComeAlong(t *testing.T) {
	p := newPlayer(t)
	units := p.command("tank", "mobile_aa", "engineer")
	foe := p.add(enemy, "tank", 20, 20)
	p.right(p.on(foe))
	p.want(order.Command{Kind: order.Attack, Units: units[:1], Target: foe, Pos: at(20, 20)},
		order.Command{Kind: order.AttackMove, Units: units[1:2], Pos: at(20, 20)})
}

func TestBlipsAndGhostsCanBeAttacked(t *testing.T) {
	p := newPlayer(t)
	units := p.command("tank")
	p.frame.Blips = []view.Blip{{ID: 70, Owner: enemy, Layer: rules.Surface, Pos: at(40, 40)}}
	p.frame.Ghosts = []view.Ghost{{ID: 71, Owner: enemy, Type: p.kind("radar"), Pos: at(40, 40)}}
	for _, id := range ids(70, 71) {
		p.in.Pointer.Unit = id
		p.tap(&p.in.Right)
		p.want(order.Command{Kind: order.Attack, Units: units, Target: id, Pos: at(40, 40)})
	}
}

func TestABuildersRightClickDoesTheObviousThing(t *testing.T) {
	p := newPlayer(t)
	units := p.command("engineer")
	factory, hurt := p.add(ally, "land_factory", 10, 20), p.add(me, "tank", 20, 20)
	p.frame.Unit(hurt).Health--
	p.right(p.on(factory))
	p.right(p.on(hurt))
	p.right(at(30.5, 29.5))
	p.in.Pointer.Wreck = 9
	p.right(at(40, 40))
	p.want(order.Command{Kind: order.Guard, Units: units, Target: factory, Pos: at(10, 20)},
		order.Command{Kind: order.Repair, Units: units, Target: hurt, Pos: at(20, 20)},
		order.Command{Kind: order.Build, Units: units, Type: p.kind("extractor"), Pos: at(30, 30)},
		order.Command{Kind: order.Reclaim, Units: units, Wreck: 9, Pos: at(40, 40)})
}

func TestTheCursorTellsWhatAClickWillDo(t *testing.T) {
	p := newPlayer(t)
	p.command("tank")
	for want, place := range map[order.Kind]fixed.Vec{
		order.Move: p.on(p.add(enemy, "bomber", 20, 10)), order.Attack: p.on(p.add(enemy, "tank", 20, 20)),
		order.Guard: p.on(p.add(me, "engineer", 10, 20)),
	} {
		p.hover(place)
		if got, _ := p.Cursor(); got != want {
			t.Errorf("at %v: got %v, want %v", place, got, want)
		}
	}
}

func TestAimedOrders(t *testing.T) {
	p := newPlayer(t)
	units := p.command("commander", "engineer")
	friend, foe := p.add(me, "tank", 10, 20), p.add(enemy, "tank", 20, 20)
	p.frame.Unit(friend).Health--
	for _, c := range []struct {
		key      string
		from, to fixed.Vec
		want     order.Command
	}{
		{"M", p.on(foe), p.on(foe), order.Command{Kind: order.Move, Units: units, Pos: at(20, 20)}},
		{"A", at(9, 9), at(9, 9), order.Command{Kind: order.AttackMove, Units: units, Pos: at(9, 9)}},
		{"A", at(9, 9), at(19, 9), order.Command{Kind: order.AttackMove, Units: units, Pos: at(9, 9), End: at(19, 9),
			Line: true}},
		{"A", p.on(foe), p.on(foe), order.Command{Kind: order.AttackMove, Units: units, Pos: at(20, 20)}},
		{"P", at(9, 9), at(9, 9), order.Command{Kind: order.Patrol, Units: units, Pos: at(9, 9)}},
		{"F", at(9, 9), at(9, 9), order.Command{Kind: order.Attack, Units: units[:1], Pos: at(9, 9)}},
		{"G", p.on(friend), p.on(friend), order.Command{Kind: order.Guard, Units: units, Target: friend, Pos: at(10, 20)}},
		{"J", p.on(friend), p.on(friend), order.Command{Kind: order.Repair, Units: units, Target: friend, Pos: at(10, 20)}},
		{"J", at(9, 9), at(14, 9), order.Command{Kind: order.Repair, Units: units, Pos: at(9, 9), Radius: 5 * fixed.Cell}},
		{"D", at(9, 9), at(9, 17), order.Command{Kind: order.Reclaim, Units: units, Pos: at(9, 9), Radius: 8 * fixed.Cell}},
	} {
		p.key(c.key)
		p.dragWith(&p.in.Left, c.from, c.to)
		p.want(c.want)
		if kind, _ := p.Aim(); kind != order.None {
			t.Errorf("%s is still aimed", c.key)
		}
	}
}

func TestAnOrderWithoutItsTargetSaysWhyAndStaysAimed(t *testing.T) {
	p := newPlayer(t)
	p.command("commander")
	plane := p.add(enemy, "bomber", 20, 20)
	for key, why := range map[string]string{
		"G": "Pick a friendly unit.", "J": "Pick a damaged unit, or drag a circle.",
		"D": "Pick a wreck, or drag a circle.", "F": "None of these can hit that.",
	} {
		p.key(key)
		p.left(p.on(plane))
		p.wantRefusal(why)
		p.right(at(9, 9)) // only drops the aim
		p.want()
	}
}

func TestShiftKeepsAnOrderAimedUntilItIsLetGo(t *testing.T) {
	p := newPlayer(t)
	units := p.command("tank")
	p.key("P")
	p.in.Shift = true
	p.left(at(9, 9))
	p.left(at(19, 9))
	p.in.Shift = false
	p.left(at(19, 19))
	p.want(order.Command{Kind: order.Patrol, Units: units, Pos: at(9, 9), Queue: true},
		order.Command{Kind: order.Patrol, Units: units, Pos: at(19, 9), Queue: true})
}

func TestASwitchIsOnOnlyIfItIsForAllOfAType(t *testing.T) {
	p := newPlayer(t)
	units := p.command("tank", "tank")
	p.frame.Unit(units[0]).Switches = order.HoldingFire
	p.key("H")
	p.want(order.Command{Kind: order.HoldFire, Units: units, On: true})
}

func TestSwitchesFlipForTheUnitsThatHaveThem(t *testing.T) {
	p := newPlayer(t)
	units := p.command("tank", "land_factory", "generator")
	p.frame.Unit(units[1]).Switches = order.Paused
	p.frame.Unit(units[2]).Built = 400
	p.key("S", "H", "K", "L", "Backspace", "Delete")
	p.want(order.Command{Kind: order.Stop, Units: units[:2]},
		order.Command{Kind: order.HoldFire, Units: units[:1], On: true},
		order.Command{Kind: order.Pause, Units: units[1:2]},
		order.Command{Kind: order.Repeat, Units: units[1:2], On: true},
		order.Command{Kind: order.Cancel, Units: units[2:]},
		order.Command{Kind: order.SelfDestruct, Units: units[:2], On: true})
}

func TestTheCommanderSelfDestructsOnlyWhenAskedTwice(t *testing.T) {
	p := newPlayer(t)
	units := p.command("commander")
	p.key("Delete")
	p.wait()
	p.key("Delete")
	p.want()
	p.key("Delete")
	p.want(order.Command{Kind: order.SelfDestruct, Units: units, On: true})
	p.frame.Unit(units[0]).Countdown = 30
	p.wait()
	p.key("Delete")
	p.want(order.Command{Kind: order.SelfDestruct, Units: units})
}

func TestShiftShowsEveryQueueAsLines(t *testing.T) {
	p := newPlayer(t)
	id := p.add(me, "engineer", 5, 5)
	p.setOrders(id, view.Order{Kind: order.Move, Pos: at(9, 9)},
		view.Order{Kind: order.Build, Pos: at(15, 9), Type: p.kind("radar")})
	m := p.marks()
	if len(m.Lines) != 0 || !slices.Equal(m.Sites, []Site{{Type: p.kind("radar"), Pos: at(15, 9), Planned: true}}) {
		t.Errorf("without Shift: %+v", m)
	}
	p.in.Shift = true
	p.step()
	want := []Line{{order.Move, at(5, 5), at(9, 9), id}, {order.Build, at(9, 9), at(15, 9), 0}}
	if got := p.marks().Lines; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Gifts, and the commands that name no units, are given in dialogs.
func TestRandomInputReachesEveryCommandAndOnlyOwnUnits(t *testing.T) {
	p := newPlayer(t)
	for i, def := range p.rules.Units {
		for seat := range enemy + 1 {
			id := p.add(seat, def.Key, float64(4+6*(i%9)), float64(4+4*(i/9)+18*int(seat)))
			p.frame.Unit(id).Built -= view.Share(i % 4 / 3)
		}
	}
	random, seen := rand.New(rand.NewPCG(1, 2)), map[order.Kind]bool{}
	button := func() Button { return Button{random.IntN(2) == 0, random.IntN(5) == 0, random.IntN(5) == 0} }
	for range 50000 {
		p.in.Left = button()
		p.in.Right = button()
		p.in.Shift = random.IntN(4) == 0
		p.in.Control = random.IntN(9) == 0
		p.in.Actions = []actions.Action{actions.All[random.IntN(len(actions.All))].Action}[:random.IntN(2)]
		p.in.Pointer.Wreck = order.WreckID(random.IntN(2))
		p.hover([]fixed.Vec{at(random.Float64()*80-8, random.Float64()*80-8),
			p.frame.Units[random.IntN(len(p.frame.Units))].Pos}[random.IntN(2)])
		if handles := p.marks().Handles; len(handles) > 0 && random.IntN(4) == 0 {
			p.hover(at(-8, -8))
			p.dragWith(&p.in.Left, handles[0].Pos, at(random.Float64()*80-8, random.Float64()*80-8))
		}
		if random.IntN(500) == 0 {
			p.runFactories(random)
		}
		p.Cursor()
		p.marks()
		p.Settle(max(0, len(p.pending)-3))
		for _, c := range p.Take().Commands {
			seen[c.Kind] = true
			foreign := slices.ContainsFunc(c.Units, func(id order.UnitID) bool { return p.frame.Unit(id).Owner != me })
			if foreign || c.Pos != p.field.Clamp(c.Pos) || c.Kind == order.Build && c.Type == rules.NoType {
				t.Fatalf("gave %+v", c)
			}
		}
	}
	for kind := range order.Kinds {
		if heeds := kind.Spec().Heeds; !seen[kind] && heeds != order.NoUnits && kind != order.GiveUnits {
			t.Errorf("never gave a command of kind %d", kind)
		}
	}
}

func TestAnOrderThatNothingSelectedTakesSaysWhy(t *testing.T) {
	p := newPlayer(t)
	p.key("A")
	p.wantRefusal("Select some of your units first.")
	p.command("generator")
	for key, why := range map[string]string{
		"H": "Nothing selected is armed.",
		"D": "That takes an engineer or the commander.",
		"P": "Nothing selected can move.",
	} {
		p.key(key)
		p.wantRefusal(why)
	}
	p.right(at(20, 20))
	p.wantRefusal("Nothing selected can move.")
}

func TestNoKeyThatBrowsersKeepIsBound(t *testing.T) {
	p := newPlayer(t)
	factory := p.command("land_factory3")[0]
	for _, kind := range p.Grid() {
		p.setQueue(factory, view.Batch{Type: kind, Count: 3})
		p.in.Control = true
		p.key("W", "T", "N", "Q")
		p.want()
	}
}

func TestARallyPointOnAnotherFactoryIsAnOrderToAssistIt(t *testing.T) {
	p := newPlayer(t)
	units, other := p.command("land_factory"), p.add(me, "air_factory", 20, 20)
	p.right(p.on(other))
	p.want(order.Command{Kind: order.Guard, Units: units, Target: other, Pos: at(20, 20)})
}
