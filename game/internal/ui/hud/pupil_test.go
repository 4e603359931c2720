package hud

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const tickTime = time.Second / time.Duration(fixed.Second)

// pupil plays the tutorial with the real world, controller and camera.
// It knows nothing but what the hint says and marks.
type pupil struct {
	*testing.T
	*rand.Rand
	rules    *rules.Rules
	field    *grid.Map
	world    *sim.World
	frame    view.Frame
	hand     *control.Controller
	camera   *camera.Camera
	economy  Economy
	controls Controls
	tutorial *Tutorial
	hint     Hint

	now     time.Duration
	paused  bool
	pending []order.Issued
}

func newPupil(t *testing.T, seed uint64, controls Controls) *pupil {
	field, err := maps.Open("twin-fords")
	if err != nil {
		t.Fatal(err)
	}
	p := &pupil{T: t, Rand: rand.New(rand.NewPCG(seed, 0)), rules: assets.Rules(), field: field, controls: controls}
	if p.world, err = sim.New(p.rules, field, sim.Setup{Seed: 1, Teams: []order.Team{0, 1}}); err != nil {
		t.Fatal(err)
	}
	p.hand, p.camera = control.New(p.rules, field), camera.New(field.Width, field.Height)
	p.tutorial = NewTutorial(p.rules, field)
	p.camera.SetZoom(20)
	p.camera.LookAt(camera.PlaceOf(field.Starts[0]))
	p.wait(tickTime)
	p.hand.SelectCommander()
	return p
}

func (p *pupil) wait(d time.Duration) {
	for range d / tickTime {
		p.now += tickTime
		p.collect()
		if !p.paused {
			p.world.Step(p.pending)
			p.world.Frame(0, &p.frame)
			p.hand.Observe(&p.frame)
			p.hand.Settle(len(p.pending))
			p.economy.Observe(p.frame.Players[0].Economy)
			p.pending = nil
		}
		p.camera.Advance(tickTime.Seconds())
		v := p.camera.View()
		low, high := v.Bounds()
		aim, ghost := p.hand.Aim()
		p.hint = p.tutorial.Next(p.hand.Frame(), Situation{
			Controls: p.controls, Elapsed: tickTime, Centre: v.Centre().Vec(), Low: low.Vec(), High: high.Vec(), Zoom: v.Zoom(),
			Selected: p.hand.Selection(), Aim: aim, Ghost: ghost,
			Paused: p.paused, ShortOfEnergy: p.economy.Energy.Supply == Short,
		})
	}
}

func (p *pupil) collect() {
	out := p.hand.Take()
	for _, c := range out.Commands {
		p.pending = append(p.pending, order.Issued{Command: c})
	}
	if out.Close {
		p.camera.SetZoom(max(p.camera.View().Zoom(), closeZoom+1))
	}
	if out.Look {
		p.camera.LookAt(camera.PlaceOf(out.LookAt))
	}
}

// queue holds or lets go of the key that queues, or flips the switch that fingers have for it.
func (p *pupil) queue(on bool) {
	p.hand.Latches().Queue = on && p.controls.Device == Fingers
	p.hand.Press(control.Input{Now: p.now, Shift: on && p.controls.Device == Mouse})
}

func (p *pupil) pointer(at fixed.Vec) control.Pointer {
	pointer := control.Pointer{At: at, Point: fixed.Cell / 20}
	for _, u := range p.frame.Units {
		if u.Pos.Within(at, p.rules.Type(u.Type).Radius) && (pointer.Unit == 0 || u.Pos == at) {
			pointer.Unit = u.ID
		}
	}
	return pointer
}

// click is the left button or a tap, and with second the right button or a hold.
func (p *pupil) click(at fixed.Vec, second, queued bool) {
	p.queue(queued)
	in := control.Input{Now: p.now, Pointer: p.pointer(at), Shift: queued, Screen: control.Area{High: p.field.Size()}}
	switch button := (control.Button{Pressed: true, Released: true}); {
	case p.controls.Device == Fingers && second:
		p.hand.Direct(in.Pointer)
	case p.controls.Device == Fingers:
		p.hand.Tap(in.Pointer)
	case second:
		in.Right = button
		p.hand.Update(in)
	default:
		in.Left = button
		p.hand.Update(in)
	}
	p.queue(false)
}

func (p *pupil) near(centre fixed.Vec, cells int) fixed.Vec {
	offset := func() fixed.Dist { return fixed.Dist(p.IntN(2*cells+1)-cells) * fixed.Cell }
	return p.field.Clamp(centre.Add(fixed.Vec{X: offset(), Y: offset()}))
}

func (p *pupil) pick(kind rules.TypeID, queued bool) {
	p.queue(queued)
	p.hand.Choose(kind, true)
	if aim, _ := p.hand.Aim(); aim == order.Build {
		p.click(p.near(p.field.Starts[0], 10), false, queued)
	}
	p.queue(false)
}

func (p *pupil) scroll(notches float64, withControl bool) {
	var scrolling control.Scrolling
	pans := p.controls.ScrollPans && p.controls.Device == Mouse
	scroll := control.Scroll{Notches: notches, South: -40 * notches, Control: withControl, Pans: pans}
	east, south, zoom := scrolling.Move(scroll)
	p.camera.Pan(east, south)
	p.camera.Wheel(zoom, camera.Pixel{X: 640, Y: 360})
}

func (p *pupil) reads(phrases ...string) bool {
	text := strings.ToLower(p.hint.Text)
	return slices.ContainsFunc(phrases, func(s string) bool { return strings.Contains(text, strings.ToLower(s)) })
}

// obey does what the hint says, or nothing if it asks for nothing. A forgetful pupil never queues.
func (p *pupil) obey(forgetful bool) {
	h := p.hint
	queued := !forgetful && p.reads("hold "+p.controls.QueueKey(), "turn on Queue", "turn on Five")
	switch {
	case p.reads("Resume at the top"):
		p.paused = false
	case p.reads("put it away"):
		p.hand.Disarm()
	case p.reads("to zoom in"):
		p.scroll(2, p.reads("Ctrl"))
	case p.reads("to zoom out"):
		p.scroll(-2, p.reads("Ctrl"))
	case p.reads("the other way"):
		p.camera.Pan(200, 200)
	case p.reads("to move the view"):
		p.camera.Pan(-200, 0)
	case h.Action == actions.Commander && p.reads("the star", "says Commander"):
		p.hand.SelectCommander()
	case h.Action == actions.WholeArmy:
		p.hand.Do(actions.WholeArmy)
	case h.Action.Row().Kind != order.None:
		p.hand.Do(h.Action)
		if p.reads("then the mark") {
			p.click(h.Mark, false, false)
		}
	case h.Build != rules.NoType:
		p.pick(h.Build, queued)
	case h.Marked && p.reads("right-click", "hold the", "hold it"):
		p.click(h.Mark, true, queued)
	case h.Marked && p.reads("click ", "tap "):
		p.click(h.Mark, false, queued)
	}
}

// blunder does something that no lesson asks for. It stays at home, where the commander cannot get killed.
func (p *pupil) blunder() {
	home, queued := p.field.Starts[0], p.IntN(3) == 0
	mine := slices.Collect(own(&p.frame))
	unit := mine[p.IntN(len(mine))]
	switch p.IntN(12) {
	case 0:
		p.camera.SetZoom(0)
	case 1:
		p.camera.LookAt(camera.Place{})
	case 2:
		p.paused = true
	case 3, 4:
		p.click(unit.Pos, false, queued)
	case 5:
		p.click(unit.Pos, true, queued)
	case 6:
		p.click(p.near(home, 14), p.IntN(3) > 0, queued)
	case 7, 8:
		if menu := p.hand.Menu(); len(menu) > 0 {
			p.pick(menu[p.IntN(len(menu))], queued)
		}
	case 9:
		p.hand.Upgrade(true)
	default:
		kinds := []order.Kind{
			order.Stop, order.Pause, order.Patrol, order.Attack, order.Cancel, order.HoldFire, order.Repeat, order.Guard,
		}
		p.hand.Order(kinds[p.IntN(len(kinds))])
		if p.IntN(2) == 0 {
			p.click(p.near(home, 10), false, queued)
		}
	}
}

// until acts every few seconds until something holds.
func (p *pupil) until(what string, limit time.Duration, holds func() bool, act func()) {
	p.Helper()
	for end := p.now + limit; !holds() && !p.frame.Outcome.Over; p.wait(time.Second + time.Duration(p.IntN(40))*tickTime) {
		if p.now > end {
			p.Fatalf("no %s after %v; the hint is %+v", what, limit, p.hint)
		}
		act()
	}
}
