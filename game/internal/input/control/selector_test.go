package control

import (
	"testing"
	"time"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestClickSelectsAndShiftToggles(t *testing.T) {
	p := newPlayer(t)
	a, b := p.add(me, "tank", 5, 5), p.add(me, "raider", 9, 5)
	p.left(p.on(b))
	p.in.Shift = true
	p.left(p.on(a))
	p.wantSelected(a, b)
	p.left(p.on(b))
	p.left(at(20, 20))
	p.wantSelected(a)
	p.in.Shift = false
	p.left(at(20, 20))
	p.wantSelected()
}

func TestBoxTakesFightersThenBuildersThenBuildings(t *testing.T) {
	p := newPlayer(t)
	generator, engineer, tank := p.add(me, "generator", 5, 5), p.add(me, "engineer", 10, 5), p.add(me, "tank", 15, 5)
	p.add(ally, "tank", 6, 8)
	p.dragWith(&p.in.Left, at(20, 10), at(1, 1))
	p.wantSelected(tank)
	p.dragWith(&p.in.Left, at(12, 10), at(1, 1))
	p.wantSelected(engineer)
	p.dragWith(&p.in.Left, at(7, 10), at(1, 1))
	p.wantSelected(generator)
	p.in.Control = true
	p.dragWith(&p.in.Left, at(20, 10), at(1, 1))
	p.wantSelected(engineer, tank)
}

func TestDoubleClickTakesTheTypeOnScreen(t *testing.T) {
	p := newPlayer(t)
	a, b := p.add(me, "tank", 5, 5), p.add(me, "tank", 30, 20)
	p.add(me, "tank", 60, 60)
	p.add(me, "raider", 8, 8)
	p.left(p.on(a))
	p.wait()
	p.left(p.on(a))
	p.wantSelected(a)
	p.left(p.on(a))
	p.wantSelected(a, b)
}

func TestOthersUnitsCanBeLookedAtButNotCommanded(t *testing.T) {
	p := newPlayer(t)
	theirs, mine := p.add(ally, "commander", 5, 5), p.add(me, "tank", 9, 9)
	p.left(p.on(theirs))
	p.wantSelected(theirs)
	p.right(at(20, 20))
	p.key("S", "Q", "Delete")
	p.want()
	p.in.Shift = true
	p.left(p.on(mine))
	p.wantSelected(mine)
}

func TestGroupsRecallCentreAndForgetTheDead(t *testing.T) {
	for _, modifier := range []string{"Control", "Alt"} {
		p := newPlayer(t)
		units := p.command("tank", "tank", "tank", "tank")
		p.in.Control, p.in.Alt = modifier == "Control", modifier == "Alt"
		p.key("Digit3")
		p.in.Control, p.in.Alt = false, false
		p.left(at(20, 20))
		p.frame.Units = p.frame.Units[:3]
		p.Observe(p.frame)
		p.key("Digit3")
		p.wantSelected(units[:3]...)
		if p.Take().Look {
			t.Error("one press moved the camera")
		}
		p.key("Digit3")
		if out := p.Take(); !out.Look || out.LookAt != p.on(units[1]) {
			t.Errorf("two presses gave %+v", out)
		}
	}
}

func TestShiftAddsToAGroupAndAGroupToTheSelection(t *testing.T) {
	p := newPlayer(t)
	first := p.command("tank")[0]
	p.in.Control = true
	p.key("Digit1")
	second := p.command("raider")[0]
	p.in.Shift = true
	p.key("Digit1")
	third := p.command("mortar")[0]
	p.in.Control = false
	p.key("Digit1")
	p.wantSelected(first, second, third)
}

func TestKeysFindCommanderArmyAndIdleEngineers(t *testing.T) {
	p := newPlayer(t)
	units := p.command("commander", "engineer", "engineer", "engineer", "tank", "bomber", "scout_plane", "gun_turret")
	p.setOrders(units[2], view.Order{Kind: order.Move})
	p.key("Home")
	p.wantSelected(units[0])
	p.key("F2")
	p.wantSelected(units[4], units[5])
	for _, want := range ids(units[1], units[3], units[1]) {
		p.key("Period")
		p.wantSelected(want)
		if out := p.Take(); out.LookAt != p.on(want) {
			t.Errorf("looked at %v", out.LookAt)
		}
	}
}

func TestAnIdleFactoryIsFoundAndASecondPressGoesClose(t *testing.T) {
	p := newPlayer(t)
	busy, idle := p.add(me, "land_factory", 10, 10), p.add(me, "air_factory", 20, 10)
	p.setQueue(busy, view.Batch{Type: p.kind("tank"), Count: 1})
	for _, near := range []bool{false, true} {
		p.key("Slash")
		p.wantSelected(idle)
		if out := p.Take(); out.LookAt != p.on(idle) || out.Close != near {
			t.Errorf("got %+v", out)
		}
	}
}

func TestNarrowKeepsOrDropsAType(t *testing.T) {
	p := newPlayer(t)
	units := p.command("tank", "raider", "mortar")
	p.in.Shift = true
	p.step()
	p.Narrow(p.kind("raider"))
	p.wantSelected(units[0], units[2])
	p.in.Shift = false
	p.step()
	p.Narrow(p.kind("mortar"))
	p.wantSelected(units[2])
}

func TestNoClickFallsThroughTheHUD(t *testing.T) {
	p := newPlayer(t)
	units := p.command("tank")
	p.in.Pointer.Covered = true
	p.left(at(20, 20))
	p.right(at(20, 20))
	p.hold(&p.in.Left, at(10, 10), at(20, 20))
	p.in.Pointer.Covered = false
	p.letGo(&p.in.Left)
	p.want()
	p.wantSelected(units...)
}

func TestADragThatLosesItsButtonDoesNothing(t *testing.T) {
	p := newPlayer(t)
	p.add(me, "tank", 5, 5)
	p.hold(&p.in.Left, at(1, 1), at(9, 9))
	if _, dragging := p.Box(); !dragging {
		t.Error("no box")
	}
	p.in.Left = Button{}
	p.step()
	p.wantSelected()
	if p.Dragging() {
		t.Error("the drag is stuck")
	}
}

func TestSteering(t *testing.T) {
	frame := func(x, y float64, change func(*Steer)) Steer {
		in := Steer{Elapsed: 100 * time.Millisecond, X: x, Y: y, Width: 800, Height: 600, Edges: true}
		if change != nil {
			change(&in)
		}
		return in
	}
	grab := func(in *Steer) { in.Grab = true }
	middle, edge, outside := frame(400, 300, nil), frame(799, 300, nil), frame(900, 300, nil)
	for name, c := range map[string]struct {
		frames      []Steer
		east, south float64
	}{
		"arrows": {[]Steer{frame(400, 300,
			func(in *Steer) { in.Left, in.Down = true, true })}, -110, 110},
		"middle drag":               {[]Steer{frame(400, 300, grab), frame(430, 290, grab)}, -30, 10},
		"resting at an edge":        {[]Steer{middle, edge, edge}, 110, 0},
		"crossing an edge":          {[]Steer{middle, edge}, 0, 0},
		"outside the window":        {[]Steer{middle, outside, outside}, 0, 0},
		"a pointer that never came": {[]Steer{frame(0, 0, nil), frame(0, 0, nil), frame(0, 0, nil)}, 0, 0},
		"edges switched off":        {[]Steer{middle, edge, frame(799, 300, func(in *Steer) { in.Edges = false })}, 0, 0},
	} {
		var s Steering
		var east, south float64
		for _, in := range c.frames {
			east, south = s.Pan(in)
		}
		if east != c.east || south != c.south {
			t.Errorf("%s: panned %v, %v; want %v, %v", name, east, south, c.east, c.south)
		}
	}
}
