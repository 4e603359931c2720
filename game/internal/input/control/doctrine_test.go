package control

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func (p *player) wantChosen(kind order.Kind, want commands.Value, wantMixed bool) {
	p.t.Helper()
	if got, mixed := p.Chosen(kind); got != want || mixed != wantMixed {
		p.t.Errorf("the value is %d, mixed %t; want %d, mixed %t", got, mixed, want, wantMixed)
	}
}

func (p *player) wantPins(want ...Pin) {
	p.t.Helper()
	if got := p.marks().Pins; !slices.Equal(got, want) {
		p.t.Errorf("got pins %+v, want %+v", got, want)
	}
}

func TestAStanceStepsBeforeItsCommandHasRun(t *testing.T) {
	p := newPlayer(t)
	units := p.command("tank", "land_factory", "generator")[:2]
	var want []order.Command
	for _, stance := range []order.Stance{order.HoldPosition, order.Roam, order.Manoeuvre} {
		p.key("O")
		p.wantChosen(order.SetStance, commands.Value(stance), false)
		want = append(want, order.Command{Kind: order.SetStance, Units: units, Stance: stance})
	}
	p.want(want...)
}

func TestUnitsOfOneTypeWithTwoStancesAreMixedUntilOnePress(t *testing.T) {
	p := newPlayer(t)
	units := p.command("tank", "tank", "tank")
	p.frame.Unit(units[1]).Doctrine.Stance = order.Roam
	p.wantChosen(order.SetStance, commands.Value(order.Manoeuvre), true)
	p.PressTile(order.SetStance)
	p.wantChosen(order.SetStance, commands.Value(order.HoldPosition), false)
}

func TestARetreatTakesAShareAndAPlace(t *testing.T) {
	p := newPlayer(t)
	units := p.command("tank", "land_factory")
	p.key("Semicolon", "Semicolon")
	p.in.Shift = true // which neither queues it nor keeps it aimed
	p.left(at(20, 30))
	p.in.Shift = false
	p.wantChosen(order.Retreat, 50, false)
	p.wantPins(Pin{Kind: order.Retreat, Pos: at(20, 30)})
	p.key("Semicolon")
	p.left(at(25, 30))
	p.key("Semicolon", "Semicolon", "Semicolon")
	p.wantPins()
	p.want(order.Command{Kind: order.Retreat, Units: units, Count: 50, Pos: at(20, 30)},
		order.Command{Kind: order.Retreat, Units: units, Count: 50, Pos: at(25, 30)},
		order.Command{Kind: order.Retreat, Units: units})
}

func TestAListClosesOnAPickAndOnAClickThatDoesNothingElse(t *testing.T) {
	p := newPlayer(t)
	units := p.command("tank", "engineer")
	for name, closes := range map[string]func(){
		"its tile":      func() { p.PressTile(order.Prefer) },
		"a left click":  func() { p.left(at(30, 20)) },
		"a right click": func() { p.right(at(30, 20)) },
		"a tap":         func() { p.Tap(Pointer{At: at(30, 20)}) },
	} {
		p.PressTile(order.Prefer)
		if p.Listed() != order.Prefer {
			t.Fatal("the list is not open")
		}
		closes()
		if p.Listed() != order.None {
			t.Errorf("the list stays after %s", name)
		}
		p.want()
		p.wantSelected(units...)
	}
	p.PressTile(order.Prefer)
	p.SetChoice(order.Prefer, commands.Value(order.ArtilleryClass))
	p.wantChosen(order.Prefer, commands.Value(order.ArtilleryClass), false)
	p.want(order.Command{Kind: order.Prefer, Units: units[:1], Class: order.ArtilleryClass})
	if p.Listed() != order.None {
		t.Error("the list stays after a pick")
	}
}

func TestEveryStanceAndClassIsOfferedAndExplained(t *testing.T) {
	for kind, values := range map[order.Kind]int{order.SetStance: int(order.Stances), order.Prefer: int(order.Classes)} {
		choice := commands.Of(kind).Choice
		for v := range commands.Value(values) {
			if option := choice.Option(v); !slices.Contains(choice.Values, v) || option.Name == "" || option.Use == "" {
				t.Errorf("value %d of kind %d is %+v among %v", v, kind, option, choice.Values)
			}
		}
	}
}

func TestTargetsQueueOutlastMovesAndAreClearedByGroundOrStop(t *testing.T) {
	p := newPlayer(t)
	units := p.command("tank", "interceptor")
	first, second := p.add(enemy, "tank", 20, 20), p.add(enemy, "tank", 26, 20)
	p.key("I")
	p.left(p.on(first))
	p.in.Shift = true
	p.key("I")
	p.left(p.on(second))
	p.in.Shift = false
	p.right(at(5, 30))
	p.wantPins(Pin{order.SetTarget, p.on(first), first, false}, Pin{order.SetTarget, p.on(second), second, true})
	if leg := (Line{order.SetTarget, p.on(units[0]), p.on(first), units[0]}); !slices.Contains(p.marks().Lines, leg) {
		t.Errorf("no line leads to the target among %v", p.marks().Lines)
	}
	p.key("S")
	p.wantPins()
	p.key("I")
	p.left(at(9, 9))
	p.want(order.Command{Kind: order.SetTarget, Units: units[:1], Target: first, Pos: p.on(first)},
		order.Command{Kind: order.SetTarget, Units: units[:1], Target: second, Pos: p.on(second), Queue: true},
		order.Command{Kind: order.Move, Units: units, Pos: at(5, 30)},
		order.Command{Kind: order.Stop, Units: units},
		order.Command{Kind: order.SetTarget, Units: units})

	p.in.Shift = true
	p.key("I")
	p.left(at(9, 9))
	p.wantRefusal("Pick an enemy.")
}

func TestAnArmyShowsEachOfItsTargetsOnce(t *testing.T) {
	p := newPlayer(t)
	p.command(slices.Repeat([]string{"tank"}, 2*linesUpTo)...)
	first, second := p.add(enemy, "tank", 20, 20), p.add(enemy, "tank", 26, 20)
	p.right(p.on(first))
	p.in.Shift = true
	p.right(p.on(second))
	p.in.Shift = false
	p.step()
	p.wantPins(Pin{order.Attack, p.on(first), first, false}, Pin{order.Attack, p.on(second), second, true})
	want := []Line{{order.Attack, p.on(first), p.on(second), 0}, {order.Attack, at(96, 3), p.on(first), 0}}
	if got := p.marks().Lines; !slices.Equal(got, want) {
		t.Errorf("the lines are %v", got)
	}
}

func TestADraggedAttackIsACircleWhereverItBegins(t *testing.T) {
	p := newPlayer(t)
	units := p.command("interceptor", "engineer")
	for _, from := range []fixed.Vec{at(9, 20), p.on(p.add(enemy, "tank", 20, 20))} {
		p.key("F")
		p.dragWith(&p.in.Left, from, from.Add(at(0, 6)))
		if got := p.marks().Circles; !slices.Equal(got, []Circle{{order.Attack, from, 6 * fixed.Cell}}) {
			t.Errorf("the circles are %v", got)
		}
		p.want(order.Command{Kind: order.Attack, Units: units[:1], Pos: from, Radius: 6 * fixed.Cell})
	}
}

func TestAnAdvanceOrPatrolOnAnEnemyIsToItsPlace(t *testing.T) {
	p := newPlayer(t)
	units := p.command("tank", "tank")
	targets := ids(p.add(enemy, "tank", 20, 20), p.add(enemy, "land_factory", 30, 20), 90, 91)
	p.frame.Ghosts = []view.Ghost{{ID: 90, Type: p.kind("radar"), Owner: enemy, Pos: at(20, 20)}}
	p.frame.Blips = []view.Blip{{ID: 91, Owner: enemy, Pos: at(20, 20)}}
	for _, kind := range []order.Kind{order.AttackMove, order.Patrol} {
		for _, target := range targets {
			p.in.Pointer.At, p.in.Pointer.Unit = at(20, 20), target
			p.Order(kind)
			p.tap(&p.in.Left)
			p.Order(kind)
			p.Tap(p.in.Pointer)
			want := order.Command{Kind: kind, Units: units, Pos: at(20, 20)}
			p.want(want, want)
		}
	}
}

func TestAFactoryIsPlacedWithItsOpenSideUntilItIsTurned(t *testing.T) {
	p := newPlayer(t)
	units, kind, site := p.command("engineer"), p.kind("land_factory"), at(10.5, 32.5)
	wantDoor := func(want grid.Side) {
		t.Helper()
		if sites := p.marks().Sites; len(sites) != 1 || sites[0].Door != want {
			t.Errorf("the sites are %+v, want one with door %d", sites, want)
		}
	}
	p.pick("land_factory")
	p.hover(site)
	wantDoor(grid.East)
	p.left(site)
	wantDoor(grid.East)
	p.want(order.Command{Kind: order.Build, Units: units, Type: kind, Pos: site})

	p.pick("land_factory")
	p.key("BracketRight", "BracketRight")
	wantDoor(grid.West)
	p.left(site)
	wantDoor(grid.West)
	p.want(order.Command{Kind: order.Build, Units: units, Type: kind, Pos: site, Door: grid.West})

	p.pick("generator")
	p.key("BracketRight")
	p.wantRefusal("That takes a factory.")
}

func TestABuiltFactorysDoorTurnsAtOnce(t *testing.T) {
	p := newPlayer(t)
	units := p.command("land_factory")
	p.key("BracketRight", "BracketRight")
	if got := p.marks().Doors; len(got) != 1 || got[0].Side != grid.North {
		t.Errorf("the doors are %+v", got)
	}
	p.want(order.Command{Kind: order.TurnDoor, Units: units, Door: grid.West},
		order.Command{Kind: order.TurnDoor, Units: units, Door: grid.North})
}
