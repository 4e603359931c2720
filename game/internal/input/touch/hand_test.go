package touch

import (
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	me, enemy order.Seat = 0, 1

	density       = 3
	width, height = 844 * density, 390 * density
	frameTime     = 20 * time.Millisecond
)

// phone shows the cells from about (79, 90) to (121, 110) of open ground, with mass spots at (110, 95) and (114, 95).
type phone struct {
	*control.Controller
	t       *testing.T
	rules   *rules.Rules
	frame   *view.Frame
	camera  *camera.Camera
	hand    Hand
	fingers gesture.Recogniser
	now     time.Duration
	covered bool
}

func at(x, y float64) fixed.Vec { return camera.Place{X: x, Y: y}.Vec() }

func newPhone(t *testing.T) *phone {
	m := grid.New(200, 200)
	m.Spots = []fixed.Vec{at(110, 95), at(114, 95)}
	p := &phone{t: t, rules: assets.Rules(), camera: camera.New(200, 200),
		frame: &view.Frame{Seat: me, Players: []view.Player{{Team: 0}, {Team: 1}}}}
	p.Controller = control.New(p.rules, m)
	p.Observe(p.frame)
	p.camera.Resize(width, height, density)
	p.camera.SetZoom(20)
	return p
}

func (p *phone) Pick(pixel gesture.Point, reach float64) control.Pointer {
	v := p.camera.View()
	found := control.Pointer{At: v.Place(camera.Pixel(pixel)).Vec(), Point: fixed.Dist(float64(fixed.Cell) / v.Zoom())}
	for _, u := range p.frame.Units {
		if u.Pos.Within(found.At, max(p.rules.Type(u.Type).Radius, fixed.Dist(reach)*found.Point)) {
			found.Unit = u.ID
		}
	}
	return found
}

func (p *phone) Pan(way gesture.Point)                  { p.camera.Pan(way.X, way.Y) }
func (p *phone) Pinch(factor float64, at gesture.Point) { p.camera.Pinch(factor, camera.Pixel(at)) }

func (p *phone) add(owner order.Seat, key string, x, y float64) order.UnitID {
	id, kind := order.UnitID(len(p.frame.Units)+1), p.rules.Find(key)
	p.frame.Units = append(p.frame.Units,
		view.Unit{ID: id, Type: kind, Owner: owner, Pos: at(x, y), Built: view.Full, Health: p.rules.Type(kind).Health})
	return id
}

func (p *phone) step(touches ...gesture.Touch) {
	p.now += frameTime
	for i := range touches {
		touches[i].When = p.now
	}
	low, high := p.camera.View().Bounds()
	p.Press(control.Input{Now: p.now})
	p.Lift(control.Area{Low: low.Vec(), High: high.Vec()})
	g := p.fingers.Next(p.now, density, touches)
	p.hand.Update(Input{frameTime, g, p.covered, gesture.Point{X: width, Y: height}, density}, p.Controller, p)
}

func (p *phone) wait(d time.Duration) {
	for range d / frameTime {
		p.step()
	}
}

func (p *phone) pixel(place fixed.Vec) gesture.Point {
	return gesture.Point(p.camera.View().Pixel(camera.PlaceOf(place)))
}

func finger(phase gesture.Phase, id int, at gesture.Point) gesture.Touch {
	return gesture.Touch{Phase: phase, Finger: id, At: at}
}

// tap lands and lifts within one frame.
func (p *phone) tap(place fixed.Vec) {
	p.step(finger(gesture.Down, 1, p.pixel(place)), finger(gesture.Up, 1, p.pixel(place)))
}

// stroke rests, moves in ten frames, and rests again before it lifts.
func (p *phone) stroke(from, to fixed.Vec, before, after time.Duration) {
	start, end := p.pixel(from), p.pixel(to)
	p.step(finger(gesture.Down, 1, start))
	p.wait(before)
	for i := range 10 {
		p.step(finger(gesture.Move, 1, start.Add(end.Sub(start).Times(float64(i+1)/10))))
	}
	p.wait(after)
	p.step(finger(gesture.Up, 1, end))
}

func (p *phone) drag(from, to fixed.Vec)  { p.stroke(from, to, 0, 10*frameTime) }
func (p *phone) trace(from, to fixed.Vec) { p.stroke(from, to, time.Second, 0) }

func (p *phone) want(commands ...order.Command) {
	p.t.Helper()
	got := p.Take().Commands
	p.Settle(len(got))
	for i := range got {
		if got[i].Kind.IsOrder() {
			got[i].Order = 0 // only counts up
		}
	}
	if !reflect.DeepEqual(got, commands) {
		p.t.Errorf("got commands\n%+v\nwant\n%+v", got, commands)
	}
}

func (p *phone) wantSelected(units ...order.UnitID) {
	p.t.Helper()
	if got := p.Selection(); !slices.Equal(got, units) {
		p.t.Errorf("selected %v, want %v", got, units)
	}
}

func (p *phone) wantUnder(pixel gesture.Point, place fixed.Vec) {
	p.t.Helper()
	if got := p.pixel(place); got.Sub(pixel).Len() > 0.5 {
		p.t.Errorf("the place is at %v, want %v", got, pixel)
	}
}

func ids(units ...order.UnitID) []order.UnitID { return units }

func TestADragKeepsTheGroundUnderTheFingerAndOrdersNothing(t *testing.T) {
	p := newPhone(t)
	tank := p.add(me, "tank", 100, 100)
	p.tap(at(100, 100))
	p.Order(order.AttackMove)
	end := p.pixel(at(90, 104))
	p.drag(at(100, 100), at(90, 104))
	p.wait(time.Second)
	p.wantUnder(end, at(100, 100))
	p.want()
	p.tap(at(120, 100))
	p.want(order.Command{Kind: order.AttackMove, Units: ids(tank), Pos: at(120, 100)})
}

func TestAPinchKeepsTheGroundUnderBothFingers(t *testing.T) {
	p := newPhone(t)
	left, right := gesture.Point{X: 1300, Y: 400}, gesture.Point{X: 2260, Y: 400}
	p.step(finger(gesture.Down, 1, p.pixel(at(104, 100))), finger(gesture.Down, 2, p.pixel(at(112, 100))))
	p.step(finger(gesture.Move, 1, left), finger(gesture.Move, 2, right))
	p.step(finger(gesture.Up, 1, left), finger(gesture.Up, 2, right))
	p.wait(time.Second)
	p.wantUnder(left, at(104, 100))
	p.wantUnder(right, at(112, 100))
}

func TestAFlingGlidesAndATapOnlyStopsIt(t *testing.T) {
	p := newPhone(t)
	p.add(me, "tank", 100, 100)
	p.tap(at(100, 100))
	east := func() float64 { return p.camera.View().Centre().X }
	p.stroke(at(110, 100), at(100, 100), 0, 0)
	p.wait(200 * time.Millisecond)
	p.tap(at(115, 100))
	stopped := east()
	p.wait(time.Second)
	if stopped < 115 || math.Abs(east()-stopped) > 1e-9 {
		t.Errorf("a drag to 110 glided to %v, and after a tap to %v", stopped, east())
	}
	p.want()
}

func TestWhatBeginsOnTheHUDLeavesTheMapAlone(t *testing.T) {
	p := newPhone(t)
	p.add(me, "tank", 100, 100)
	before := p.camera.View()
	p.covered = true
	p.tap(at(100, 100))
	p.drag(at(90, 100), at(110, 100))
	p.trace(at(90, 95), at(110, 105))
	p.wantSelected()
	if p.camera.View() != before {
		t.Error("the camera has moved")
	}
}

func TestATapSelectsOwnUnitsAndOrdersAboutAllElse(t *testing.T) {
	p := newPhone(t)
	tank, engineer, foe := p.add(me, "tank", 100, 100), p.add(me, "engineer", 90, 100), p.add(enemy, "tank", 110, 105)
	p.tap(at(110, 105))
	p.wantSelected(foe)
	p.tap(at(101, 100)) // 20 points off
	p.wantSelected(tank)
	p.tap(at(91, 100)) // as far off, but now it may mean the ground
	p.tap(at(111, 105))
	p.want(order.Command{Kind: order.Move, Units: ids(tank), Pos: at(91, 100)},
		order.Command{Kind: order.Attack, Units: ids(tank), Target: foe, Pos: at(110, 105)})
	p.tap(at(90, 100))
	p.tap(at(110.5, 95))
	p.want(order.Command{Kind: order.Build, Units: ids(engineer), Type: p.rules.Find("extractor"), Pos: at(110, 95)})
}

func TestAHoldOrdersAboutAnOwnUnit(t *testing.T) {
	p := newPhone(t)
	engineer, factory := p.add(me, "engineer", 90, 100), p.add(me, "land_factory", 100, 100)
	p.tap(at(90, 100))
	p.trace(at(100, 100), at(100, 100))
	p.want(order.Command{Kind: order.Guard, Units: ids(engineer), Target: factory, Pos: at(100, 100)})
}

func TestSelectingMany(t *testing.T) {
	p := newPhone(t)
	a, b, raider := p.add(me, "tank", 100, 100), p.add(me, "tank", 104, 100), p.add(me, "raider", 90, 100)
	p.tap(at(100, 100))
	p.tap(at(100, 100))
	p.wantSelected(a, b)
	p.trace(at(85, 95), at(102, 105))
	p.wantSelected(a, raider)
	p.Latches().Add = true
	p.tap(at(104, 100))
	p.tap(at(90, 100))
	p.wantSelected(a, b)
	p.tap(at(110, 105))
	p.want(order.Command{Kind: order.Move, Units: ids(a, b), Pos: at(110, 105)})
	p.tap(at(90, 100))
	p.wantSelected(raider)
}

func TestATapOfTwoPutsAwayTheOrderAndThenTheSelection(t *testing.T) {
	p := newPhone(t)
	tank := p.add(me, "tank", 100, 100)
	p.tap(at(100, 100))
	p.Order(order.Patrol)
	for _, want := range [][]order.UnitID{{tank}, nil} {
		here, there := gesture.Point{X: 500, Y: 500}, gesture.Point{X: 700, Y: 500}
		p.step(finger(gesture.Down, 1, here), finger(gesture.Down, 2, there))
		p.step(finger(gesture.Up, 1, here), finger(gesture.Up, 2, there))
		p.wantSelected(want...)
	}
	p.want()
}

func TestASecondFingerTakesABoxBack(t *testing.T) {
	p := newPhone(t)
	p.add(me, "tank", 100, 100)
	from, to := p.pixel(at(95, 95)), p.pixel(at(105, 105))
	p.step(finger(gesture.Down, 1, from))
	p.wait(time.Second)
	p.step(finger(gesture.Move, 1, to))
	p.step(finger(gesture.Down, 2, from))
	p.step(finger(gesture.Up, 1, to), finger(gesture.Up, 2, from))
	if _, boxing := p.Box(); boxing {
		t.Error("the box stays")
	}
	p.wantSelected()
}

func TestABoxAtTheEdgeGrowsBeyondTheScreen(t *testing.T) {
	p := newPhone(t)
	far := p.add(me, "tank", 135, 100)
	p.stroke(at(100, 95), at(120.5, 105), time.Second, time.Second)
	p.wantSelected(far)
}

func TestQueueLastsUntilAnotherSelection(t *testing.T) {
	p := newPhone(t)
	tank, factory := p.add(me, "tank", 100, 100), p.add(me, "land_factory", 90, 100)
	p.tap(at(100, 100))
	p.Latches().Queue = true
	p.Order(order.Patrol)
	p.tap(at(105, 100))
	p.tap(at(105, 105))
	p.tap(at(90, 100))
	p.want(order.Command{Kind: order.Patrol, Units: ids(tank), Pos: at(105, 100), Queue: true},
		order.Command{Kind: order.Patrol, Units: ids(tank), Pos: at(105, 105), Queue: true},
		order.Command{Kind: order.Patrol, Units: ids(tank), Pos: at(90, 100), Queue: true})
	p.Disarm()
	p.tap(at(90, 100))
	p.tap(at(95, 105))
	p.want(order.Command{Kind: order.Move, Units: ids(factory), Pos: at(95, 105)})
}

func TestLinesAndCircles(t *testing.T) {
	p := newPhone(t)
	engineers := ids(p.add(me, "engineer", 100, 100), p.add(me, "engineer", 102, 100))
	p.trace(at(95, 95), at(105, 105))
	p.Order(order.Move)
	p.trace(at(110, 95), at(110, 105))
	p.Order(order.Reclaim)
	p.trace(at(90, 100), at(96, 100))
	p.want(order.Command{Kind: order.Move, Units: engineers, Pos: at(110, 95), End: at(110, 105), Line: true},
		order.Command{Kind: order.Reclaim, Units: engineers, Pos: at(90, 100), Radius: 6 * fixed.Cell})
}

func (p *phone) aimBuilding(key string) (build func(x, y float64, queued bool) order.Command) {
	engineer, kind := p.add(me, "engineer", 85, 105), p.rules.Find(key)
	p.tap(at(85, 105))
	p.Choose(kind, true)
	return func(x, y float64, queued bool) order.Command {
		return order.Command{Kind: order.Build, Units: ids(engineer), Type: kind, Pos: at(x, y), Queue: queued}
	}
}

func TestABuildingWaitsForASecondTap(t *testing.T) {
	p := newPhone(t)
	build := p.aimBuilding("generator")
	p.tap(at(95, 100))
	p.tap(at(100, 100))
	p.drag(at(110, 105), at(105, 105))
	p.want()
	p.tap(at(100.5, 100.5))
	p.want(build(100, 100, false))
}

func TestADraftIsCarriedAboveTheFingerAndStaysWhereItDoesNotFit(t *testing.T) {
	p := newPhone(t)
	build := p.aimBuilding("generator")
	before := p.camera.View()
	p.tap(at(110, 95))
	p.tap(at(110, 95))
	if out := p.Take(); out.Refusal != "Would cover a mass spot." {
		t.Errorf("got %+v, want a refusal", out)
	}
	p.drag(at(110, 95), at(100, 103))
	p.Commit()
	p.want(build(100, 100, false))
	if p.camera.View() != before {
		t.Error("the camera has moved")
	}
}

func TestRowsAndCirclesOfBuildingsWaitToo(t *testing.T) {
	p := newPhone(t)
	build := p.aimBuilding("generator")
	p.trace(at(100, 100), at(104, 100))
	p.want()
	p.tap(at(102, 100))
	p.want(build(100, 100, false), build(102, 100, true), build(104, 100, true))

	p = newPhone(t)
	build = p.aimBuilding("extractor")
	p.trace(at(112, 97), at(112, 103))
	p.Commit()
	p.want(build(110, 95, false), build(114, 95, true))
}

func TestATapPings(t *testing.T) {
	p := newPhone(t)
	p.AimPing()
	p.tap(at(90, 95))
	if out := p.Take(); !out.Ping || out.PingAt != at(90, 95) || p.AimsPing() {
		t.Errorf("got %+v", out)
	}
}

func TestAFingerDrawsACurve(t *testing.T) {
	p := newPhone(t)
	tanks := ids(p.add(me, "tank", 100, 100), p.add(me, "tank", 102, 100))
	p.trace(at(95, 95), at(105, 105))
	p.Order(order.AttackMove)
	p.step(finger(gesture.Down, 1, p.pixel(at(110, 95))))
	p.wait(time.Second)
	p.step(finger(gesture.Move, 1, p.pixel(at(115, 100))))
	p.step(finger(gesture.Move, 1, p.pixel(at(110, 105))))
	p.step(finger(gesture.Up, 1, p.pixel(at(110, 105))))
	p.want(order.Command{
		Kind: order.AttackMove, Units: tanks,
		Line: true, Pos: at(110, 95), Bends: []fixed.Vec{at(115, 100)}, End: at(110, 105),
	})
}

func TestAHeldWaypointIsDraggedOrPickedAndNoOtherGestureTakesIt(t *testing.T) {
	p := newPhone(t)
	tank, id := p.add(me, "tank", 90, 100), order.NewID(me, order.BySimulation, 1)
	p.frame.Orders = []view.Order{{ID: id, Kind: order.Patrol, Pos: at(105, 100)}}
	p.frame.Units[0].Orders.To = 1
	p.tap(at(90, 100))

	p.trace(at(105.5, 100), at(110.5, 105))
	moved := order.NewID(me, order.ByPlayer, 1)
	p.want(order.Command{Kind: order.MoveOrder, Units: ids(tank), Order: id, Becomes: moved, Pos: at(110, 105)})

	p.trace(at(105, 100), at(105, 100))
	if _, picked := p.Picked(); !picked {
		t.Error("a hold has not picked it")
	}
	p.RemoveOrder()
	p.want(order.Command{Kind: order.RemoveOrder, Units: ids(tank), Order: id})

	p.tap(at(105, 100))
	p.want(order.Command{Kind: order.Move, Units: ids(tank), Pos: at(105, 100)})
	p.drag(at(105, 100), at(110, 105))
	p.want()
}
