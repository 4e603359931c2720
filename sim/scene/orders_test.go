package scene

import (
	"reflect"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

func TestEveryConstantHasAWordOfItsOwn(t *testing.T) {
	commands, stances, classes, conducts := commandNames(), stanceNames(), classNames(), conductNames()
	for _, names := range [][]string{commands[order.None+1:], stances[:], classes[:], conducts[:]} {
		for i, name := range names {
			if name == "" || slices.Index(names, name) != i {
				t.Errorf("number %d of %q needs a word in names.go", i, names)
			}
		}
	}
}

const everyCommand = `size = [48, 48]
teams = [0, 1, 0]
units = [
  { name = "a", type = "commander", at = [4, 4] },
  { name = "f", type = "land_factory", at = [20.5, 20.5] },
  { name = "foes", seat = 1, type = "tank", at = [40, 40], count = 2 },
  { name = "a", type = "tank", at = [8, 4] },
]
wrecks = [{ type = "tank", at = [2, 9] }, { name = "hulks", type = "tank", at = [4, 9], count = 2 }]
orders = [
  { units = "a", do = "move", at = [1.5, 2], queue = true },
  { units = "a", do = "attack_move", line = [[1, 1], [2, 2], [3, 1]] },
  { units = "f", do = "patrol", at = [-1, 2] },
  { units = "a", do = "attack", target = "foes" },
  { units = "a", do = "attack", at = [1, 2], radius = 3 },
  { units = "a", do = "guard", target = "f" },
  { units = "a", do = "repair", at = [1, 2] },
  { units = "a", do = "reclaim", target = "hulks" },
  { units = "a", do = "build", type = "land_factory", at = [9, 30], door = "west" },
  { units = "a", do = "stop" },
  { units = "a", do = "hold_fire" },
  { units = "f", do = "pause", on = false },
  { units = "f", do = "repeat" },
  { units = "f", do = "produce", type = "heavy_tank" },
  { units = "f", do = "produce", type = "tank", count = -2 },
  { units = "f", do = "cancel" },
  { units = "a", do = "self_destruct" },
  { units = "a", do = "resign" },
  { seat = 0, do = "offer_draw" },
  { units = "a", do = "give_units", to = 2 },
  { seat = 0, do = "give_resources", to = 2, mass = 5 },
  { seat = 0, do = "ping", at = [1, 2] },
  { seat = 0, do = "answer_draw", on = false },
  { units = "a", do = "stance", stance = "roam" },
  { units = "a", do = "retreat", share = 40, at = [1, 2] },
  { units = "a", do = "set_target", target = "foes" },
  { units = "a", do = "prefer", class = "anti_air" },
  { units = "f", do = "turn_door", door = "north" },
  { units = "f", do = "produce", type = "land_factory2", batch = 1, in_turn = true },
  { units = "f", do = "resize_batch", batch = 1, count = -1 },
  { units = "f", do = "move_batch", batch = 1, before = 2 },
  { units = "f", do = "skip_batch", batch = 2 },
  { units = "f", do = "quota", type = "tank", count = 6 },
  { units = "f", do = "copy_factory", target = "f" },
  { units = "a", do = "priority", priority = "low" },
  { units = "a", do = "patrol", at = [1, 2], insert = "least_detour", name = "round" },
  { units = "a", do = "move_order", order = "round", home = true, at = [3, 4] },
  { units = "a", do = "skip", order = "round" },
  { units = "a", do = "remove_order", order = "round" },
  { seat = 0, do = "share_control", to = 2 },
]`

func TestEveryCommandCanBeGiven(t *testing.T) {
	s, r := parse(t, everyCommand), staged(t, everyCommand)
	a, f, foe := r.Cast.units["a"], r.Cast.units["f"], r.frame().Units[2].ID
	one, two := order.BatchID{Author: 255, Serial: 1}, order.BatchID{Author: 255, Serial: 2}
	round := order.NewID(0, order.ByScene, 1)
	want := []order.Command{
		{Kind: order.Move, Units: a, Pos: at(1.5, 2), Queue: true},
		{Kind: order.AttackMove, Units: a, Line: true, Pos: at(1, 1), Bends: []fixed.Vec{at(2, 2)}, End: at(3, 1)},
		{Kind: order.Patrol, Units: f, Pos: at(-1, 2)},
		{Kind: order.Attack, Units: a, Target: foe},
		{Kind: order.Attack, Units: a, Pos: at(1, 2), Radius: 3 * fixed.Cell},
		{Kind: order.Guard, Units: a, Target: f[0]},
		{Kind: order.Repair, Units: a, Pos: at(1, 2), Radius: defaultRadius},
		{Kind: order.Reclaim, Units: a, Wreck: 2},
		{Kind: order.Build, Units: a, Type: s.Rules.Find("land_factory"), Pos: at(9, 30), Door: grid.West},
		{Kind: order.Stop, Units: a},
		{Kind: order.HoldFire, Units: a, On: true},
		{Kind: order.Pause, Units: f},
		{Kind: order.Repeat, Units: f, On: true},
		{Kind: order.Produce, Units: f, Type: s.Rules.Find("heavy_tank"), Count: 1},
		{Kind: order.Produce, Units: f, Type: s.Rules.Find("tank"), Count: -2},
		{Kind: order.Cancel, Units: f},
		{Kind: order.SelfDestruct, Units: a, On: true},
		{Kind: order.Resign},
		{Kind: order.OfferDraw, On: true},
		{Kind: order.GiveUnits, Units: a, To: 2},
		{Kind: order.GiveResources, To: 2, Amount: rules.Resources{Mass: 5 * rules.Whole}},
		{Kind: order.Ping, Pos: at(1, 2)},
		{Kind: order.AnswerDraw},
		{Kind: order.SetStance, Units: a, Stance: order.Roam},
		{Kind: order.Retreat, Units: a, Count: 40, Pos: at(1, 2)},
		{Kind: order.SetTarget, Units: a, Target: foe},
		{Kind: order.Prefer, Units: a, Class: order.AntiAirClass},
		{Kind: order.TurnDoor, Units: f, Door: grid.North},
		{Kind: order.Produce, Units: f, Type: s.Rules.Find("land_factory2"), Count: 1, Batch: one, InTurn: true},
		{Kind: order.ResizeBatch, Units: f, Batch: one, Count: -1},
		{Kind: order.MoveBatch, Units: f, Batch: one, Before: two},
		{Kind: order.SkipBatch, Units: f, Batch: two},
		{Kind: order.SetQuota, Units: f, Type: s.Rules.Find("tank"), Count: 6},
		{Kind: order.CopyFactory, Units: f, Target: f[0]},
		{Kind: order.SetPriority, Units: a, Priority: order.LowPriority},
		{Kind: order.Patrol, Units: a, Pos: at(1, 2), Insert: order.LeastDetour, Order: round},
		{Kind: order.MoveOrder, Units: a, Order: round.Home(), Pos: at(3, 4)},
		{Kind: order.Skip, Units: a, Order: round},
		{Kind: order.RemoveOrder, Units: a, Order: round},
		{Kind: order.Share, To: 2, On: true},
	}
	got := r.Due(1)
	if len(got) != len(want) || len(a) != 2 || len(s.Warnings) > 0 {
		t.Fatalf("got %d commands for %d units, with the warnings %v", len(got), len(a), s.Warnings)
	}
	for i, c := range want {
		if !reflect.DeepEqual(got[i], order.Issued{Command: c}) {
			t.Errorf("got %+v, want %+v", got[i], c)
		}
	}
}

func TestOrdersRunAtTheirSecondAndThenInTheOrderOfTheFile(t *testing.T) {
	r := staged(t, `size = [16, 16]
seconds = 2
units = [{ name = "a", seat = 3, type = "tank", at = [4, 4], hold_fire = true }]
orders = [
  { second = 2, units = "a", do = "stop" },
  { second = 0.1, units = "a", do = "patrol", at = [1, 1] },
  { second = 1.99, units = "a", do = "attack_move", at = [1, 1] },
  { second = 0, units = "a", do = "move", at = [1, 1] },
]`)
	want := map[fixed.Tick][]order.Kind{1: {order.HoldFire, order.Move, order.Patrol}, 20: {order.Stop, order.AttackMove}}
	for tick := fixed.Tick(1); tick <= 21; tick++ {
		var got []order.Kind
		for _, c := range r.Due(tick) {
			if c.Seat == 3 {
				got = append(got, c.Command.Kind)
			}
		}
		if !slices.Equal(got, want[tick]) {
			t.Errorf("tick %d: got %v, want %v", tick, got, want[tick])
		}
	}
}
